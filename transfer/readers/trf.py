"""A TRF file as an event: its entrants, its settings and its dates. `trf_rounds` reads what was played."""

import datetime as dt
import hashlib
import json
import re
from collections import Counter
from contextlib import suppress
from itertools import combinations
from typing import Any

from clubs import names
from clubs.speech import gettext as _
from clubs.speech import grouped
from games.engines import get_engine
from tournaments.pairing import MAX_PLAYERS, MAX_ROUNDS
from tournaments.pairing.trf_request import away_from, first_colour, stated_rounds
from tournaments.scoring import TIEBREAKS
from tournaments.scoring.trf import Tournament, TrfError, read_trf
from tournaments.scoring.trf_report import BLACK, WHITE

from .chess_players import ENGINE, elo, federation_id, person
from .dates import Dates, looks_like_a_date
from .events import BYE, FileEntrant, FileEvent
from .history import BadRow, FileSeat, History, Options, UnreadableFile
from .text import clean, fold
from .trf_rounds import RoundReader

_PLAYER_LINE = re.compile(r"(?:^|[\r\n])[ \t]*001[ \xa0][ \xa00-9]{3}[0-9][ \xa0]([^\r\n]{70})?")
_NAME_LINE = re.compile(r"(?:^|[\r\n])[ \t]*012\s")
_ROUND_DATE = re.compile(r"([0-9]{2,4})[./-]([0-9]{2})[./-]([0-9]{2})")
_FIRST_ROUND_DATE, _ROUND_WIDTH = 91, 10
_USUAL_ROUNDS, _USUAL_HALF_BYES = 5, 2


def is_trf(start: str) -> bool:
    """A sheet's row may begin with 001 too, but it has no fixed columns."""
    found = _PLAYER_LINE.search(start)
    return bool(found and (_NAME_LINE.search(start) or re.search(r" [0-9]+[.,][0-9]\b| {9}", found[1] or "")))


def read_event(text: str, options: Options) -> History:
    try:
        file = read_trf(text.encode(errors="replace"))
    except TrfError as error:
        raise UnreadableFile(str(error)) from None
    if len(file.names) > MAX_PLAYERS or max(file.rounds, stated_rounds(file)) > MAX_ROUNDS:
        raise UnreadableFile(
            _("The event is over the limit of %(limit)s players or %(other_limit)s rounds.")
            % {"limit": grouped(MAX_PLAYERS), "other_limit": MAX_ROUNDS}
        )
    history = History(_("a TRF file"), notes=list(file.notes))
    history.event = event = _heading(file, options, history.notes)
    history.engines[event.game] = ENGINE
    event.entrants = _entrants(file, event.name)
    reader = RoundReader(file, event)
    event.rounds = [reader.read(number) for number in range(1, file.rounds + 1)]
    history.matches.extend(reader.matches)
    history.notes += reader.notes
    event.settings = _settings(file, event)
    event.is_finished = _is_played_out(file, event, options) and not reader.has_tables_out
    if not event.is_finished and any(_line(file, key) for key in ("XXA", "250", "XXP", "260")):
        history.notes.append(
            _("Its accelerated or forbidden pairings do not apply to the rounds still to come.")
        )
    return history


def _line(file: Tournament, key: str) -> str:
    return next((clean(line[3:]) for line in file.lines if line.startswith(key) and line[3:].strip()), "")


def _heading(file: Tournament, options: Options, notes: list[str]) -> FileEvent:
    written = [text for key in ("042", "052") if looks_like_a_date(text := _line(file, key))]
    dates, days = Dates(written, options), []
    for text in written:
        with suppress(BadRow):
            days.append(dates.read(text)[0])
    notes += dates.notes
    round_dates = _round_dates(file, near=min(days, default=None))
    if not (days := days or list(round_dates.values())):
        given = options.undated if isinstance(options.undated, dt.date) else None
        days = [given or dt.datetime.now(options.time_zone).date()]
        notes.append(
            _("The file has no date, so the event was dated %(given)s.") % {"given": given}
            if given
            else _("The file has no date, so the event was dated today.")
        )
    game = options.game or get_engine(ENGINE).name
    name = _line(file, "012")[: names.MAX_LENGTH].strip() or f"{game[:80]}, {days[0]}"
    # The sections of a congress share a name and a date, but not their first games.
    opening = sorted(
        sorted(fold(file.names[each]) for each in (start, str(cells[0].opponent)))
        for start, cells in file.cells.items()
        if cells and cells[0].opponent
    )
    identity = json.dumps([fold(_line(file, "012")), _line(file, "042"), opening])
    return FileEvent(
        id=hashlib.blake2b(identity.encode(), digest_size=12).hexdigest(),
        game=game,
        name=name,
        date=days[0],
        last_date=max(*days, *round_dates.values(), days[0]),
        round_dates=round_dates,
    )


def _round_dates(file: Tournament, near: dt.date | None) -> dict[int, dt.date]:
    """Line 132 should have the year first, and some programs put the day there."""
    line = next((line for line in file.lines if line.startswith("132")), "")
    found = list(_ROUND_DATE.finditer(line))[:MAX_ROUNDS]
    is_aligned = bool(found) and found[0].start() >= _FIRST_ROUND_DATE - 2
    numbers = [(each.start() - _FIRST_ROUND_DATE + 2) // _ROUND_WIDTH + 1 for each in found]
    readings = []
    for order in ("%y %m %d", "%Y %m %d", "%d %m %y"):
        with suppress(ValueError):
            days = [dt.datetime.strptime(" ".join(each.groups()), order).date() for each in found]  # noqa: DTZ007
            readings.append(dict(zip(numbers if is_aligned else range(1, len(days) + 1), days, strict=True)))
    if near and found:
        readings = [each for each in readings if abs((min(each.values()) - near).days) < 200]
    return readings[0] if readings else {}


def _entrants(file: Tournament, event_name: str) -> dict[int, FileEntrant]:
    ids = {start: federation_id(written) for start, written in file.ids.items()}
    holders, namesakes = Counter(ids.values()), Counter(fold(person(name)) for name in file.names.values())
    to_come = range(file.rounds + 1, MAX_ROUNDS + 1)
    excused = {number: away_from(file, number) for number in to_come}
    entrants = {}
    for start, written in file.names.items():
        seat = FileSeat(person(written) or f"No. {start} of {event_name[:80]}")
        seat.start_rating = elo(str(file.ratings.get(start, "")))
        seat.federation_id = ids[start] if holders[ids.get(start, "")] == 1 and start in ids else ""
        if namesakes[fold(seat.name)] > 1 and not seat.federation_id:
            seat.player_id = f"no. {start}"
        booked = {number: cell.code for number, cell in enumerate(file.cells[start], 1)}
        skips = [n for n in to_come if booked.get(n, " ") != " " or int(start) in excused[n]]
        entrants[int(start)] = FileEntrant(seat, skips, [n for n in skips if booked.get(n, " ") in "H=½D"])
    return entrants


def _settings(file: Tournament, event: FileEvent) -> dict[str, Any]:
    settings: dict[str, Any] = {"table_sizes": [2]}
    if file.points["WW"] != 1 or file.points["WL"] != 0:
        settings["points_by_place"] = {"2": [str(file.points["WW"]), str(file.points["WL"])]}
    if not file.rules.round_robin or any(BYE in each.unseated.values() for each in event.rounds):
        settings["bye_points"] = str(file.points["PAB"])
    stated = (_line(file, "212") or _line(file, "202")).upper().replace("/", "-").replace(",", " ").split()
    codes = [code for code in dict.fromkeys(stated) if code != "PTS"]
    if codes and all(code in TIEBREAKS for code in codes):
        settings["tiebreaks"] = codes
    if file.rules.round_robin:
        format_ = "double_round_robin" if _meetings_planned(file, event) == 2 else "round_robin"
        return settings | {"format": format_, "early_leavers": "stay"}
    return settings | {
        "format": "dutch",
        "planned_rounds": max(stated_rounds(file), file.rounds) or _USUAL_ROUNDS,
        "first_colour": {WHITE: "white", BLACK: "black"}.get(first_colour(file), "lot"),
        "half_byes_allowed": _USUAL_HALF_BYES,
    }


def _meetings(event: FileEvent) -> Counter[frozenset[int]]:
    return Counter(frozenset(table.entries) for each in event.rounds for table in each.tables)


def _meetings_planned(file: Tournament, event: FileEvent) -> int:
    is_double = "double" in f"{_line(file, '092')} {_line(file, '192')}".lower()
    has_return_games = max(_meetings(event).values(), default=0) > 1
    return 1 + (is_double or has_return_games or stated_rounds(file) > len(event.entrants))


def _is_played_out(file: Tournament, event: FileEvent, options: Options) -> bool:
    if planned := stated_rounds(file):
        return file.rounds >= planned
    if file.rules.round_robin:
        met, owed = _meetings(event), _meetings_planned(file, event)
        return all(met[frozenset(pair)] >= owed for pair in combinations(event.entrants, 2))
    has_ended = bool(_line(file, "052")) and event.last_date < dt.datetime.now(options.time_zone).date()
    return has_ended and file.rounds > 0

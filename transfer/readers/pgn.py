"""A club's archive in PGN. Each game is replayed, but its result counts whatever the replay shows."""

import datetime as dt
import re
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from clubs import names
from clubs.speech import gettext as _
from clubs.speech import grouped, in_a_sentence
from games import notation
from games.engines import get_engine
from games.notation import Status, Verdict

from .checks import check_seats, why_unrated
from .chess_players import ENGINE, elo, federation_id, is_bye, person, settle_ids
from .dates import Dates, looks_like_a_date, time_of
from .history import (
    BadRow,
    FileSeat,
    History,
    LeftOut,
    Match,
    NotAMatch,
    Options,
    Scoresheet,
    competition_ranks,
)
from .partial_dates import first_day, start_of_year
from .text import clean, fold, quote

_DATE_TAGS = ("date", "utcdate", "enddate", "eventdate")
_NOT_KEPT = (notation.TOO_DEEP, notation.TOO_LARGE, notation.TOO_MANY_MOVES, "not-text")
# A record is as public as its club, and a federation id is for organisers alone.
_ID_TAG = re.compile(r"\[\s*(white|black)fideid\s[^\]\n]*\][^\S\n]*\n?", re.IGNORECASE)
# With no round to tell them apart, two games this short between the same players may both have been played.
_HALF_MOVES_THAT_IDENTIFY = 10


class _Game(NamedTuple):
    match: Match
    written_date: str


class Archive:
    """Takes a file's games one at a time, so that no replay is held for longer than it is needed."""

    def __init__(self, history: History, options: Options) -> None:
        self._history, self._options = history, options
        self._games: list[_Game] = []
        self._seen: dict[tuple[object, ...], str] = {}
        self._count = 0

    def add(self, verdict: Verdict) -> None:
        if not verdict.tags and not verdict.record:
            reason = _("this text is no game")
            self._history.left_out.append(
                LeftOut(_("Line %(first_line)s") % {"first_line": verdict.first_line}, reason, is_fault=False)
            )
            return
        self._count += 1
        # Translators: must end with a space and the number, by which an import orders the rows
        where = _("Game %(count)s, line %(first_line)s") % {
            "count": self._count,
            "first_line": verdict.first_line,
        }
        try:
            game = _Game(self._match(where, verdict), _written_date(verdict.tags))
            self._refuse_repeat(game, verdict.tags)
        except BadRow as error:
            self._history.left_out.append(
                LeftOut(f"{where} ({_pairing(verdict)})", str(error), is_fault=False)
            )
        else:
            self._games.append(game)

    def finish(self) -> None:
        """Put the games into the history."""
        matches = [game.match for game in self._games]
        self._date_games()
        settle_ids(matches)
        self._history.matches.extend(matches)
        if matches:
            self._history.engines[matches[0].game] = ENGINE

    def _match(self, where: str, verdict: Verdict) -> Match:
        tags = verdict.tags
        if not (scores := _result(verdict)):
            raise NotAMatch(_("it has no result"))
        ranks = competition_ranks(Decimal(-score) for score in scores)
        seats = [
            _seat(tags, colour, number, rank, score)
            for number, (colour, rank, score) in enumerate(
                zip(("white", "black"), ranks, scores, strict=True), 1
            )
        ]
        check_seats(seats)
        game = self._options.game or get_engine(ENGINE).name
        match = Match(where, dt.date.min, seats, game, unrated=why_unrated(seats))
        match.time = time_of(tags.get("utctime") or tags.get("time") or "")
        _add_moves(match, verdict)
        return match

    def _refuse_repeat(self, game: _Game, tags: Mapping[str, str]) -> None:
        """Files that are joined together overlap."""
        match, round_ = game.match, tags.get("round", "").strip("?-")
        assert match.scoresheet
        if match.scoresheet.half_moves < _HALF_MOVES_THAT_IDENTIFY and not round_:
            return
        occasion = (
            game.written_date,
            match.time,
            round_,
            *(fold(tags.get(tag, "")) for tag in ("event", "site")),
        )
        same = (match.fingerprint, *occasion, *((fold(seat.name), seat.rank) for seat in match.seats))
        if not match.fingerprint and (match.record or match.unrated):
            return  # nothing shows that it is the same game
        if (first := self._seen.setdefault(same, match.where)) != match.where:
            raise NotAMatch(_("it repeats %(first)s") % {"first": in_a_sentence(first)})

    def _date_games(self) -> None:
        written = dict.fromkeys(game.written_date for game in self._games)
        days = {text: found for text in written if (found := first_day(text))}
        spelt_out = [text for text in written if text not in days and looks_like_a_date(text)]
        dates = Dates(spelt_out, self._options)
        for text in spelt_out:
            with suppress(BadRow):
                days[text] = dates.read(text)[0], True
        days |= {text: (day, False) for text in written if text not in days and (day := start_of_year(text))}
        self._history.notes += dates.notes
        partial = [game for game in self._games if not days.get(game.written_date, (None, True))[1]]
        if partial:
            self._history.notes.append(
                _(
                    "Games whose date is only partly known: %(count)s. Each takes the first day that its "
                    "date allows, in the file's order: %(written_date)s is %(days)s."
                )
                % {
                    "count": grouped(len(partial)),
                    "written_date": quote(partial[0].written_date),
                    "days": days[partial[0].written_date][0],
                }
            )
        for game in partial:
            game.match.time = None
        self._set_dates({text: day for text, (day, _is_exact) in days.items()})

    def _set_dates(self, days: Mapping[str, dt.date]) -> None:
        """Dated today, an old game would count as its players' latest, so it goes with its neighbour."""
        given = self._options.undated if isinstance(self._options.undated, dt.date) else None
        first = next((days[game.written_date] for game in self._games if game.written_date in days), None)
        latest, undated = first or dt.datetime.now(self._options.time_zone).date(), 0
        for match, written in self._games:
            if written in days:
                match.date = latest = days[written]
            elif match.scoresheet:
                match.date, match.time = given or latest, None
                match.scoresheet = match.scoresheet._replace(is_dated=False)
                undated += 1
        if undated:
            if given:
                note = _("Games with no date, which were dated %(date)s: %(count)s.")
            elif first:
                note = _(
                    "Games with no date, which were dated as the game before them in the file: %(count)s."
                )
            else:
                note = _("Games with no date, which were dated today: %(count)s.")
            self._history.notes.append(note % {"date": given, "count": grouped(undated)})


def _pairing(verdict: Verdict) -> str:
    return " – ".join(clean(verdict.tags.get(colour, ""))[:60] or "?" for colour in ("white", "black"))


def _result(verdict: Verdict) -> tuple[float, ...] | None:
    """The one claimed, or else the board's."""
    if verdict.record:
        return verdict.claimed or verdict.scores
    last_word = "".join(verdict.text.rsplit(maxsplit=1)[-1:])
    return notation.read_result(verdict.tags.get("result", "")) or notation.read_result(last_word)


def _written_date(tags: Mapping[str, str]) -> str:
    return next((clean(tags[tag]) for tag in _DATE_TAGS if re.search("[1-9]", tags.get(tag, ""))), "")


def _seat(tags: Mapping[str, str], colour: str, number: int, rank: int, score: float) -> FileSeat:
    name = person(tags.get(colour, ""))
    if is_bye(name):
        raise NotAMatch(_("it is a bye"))
    seat = FileSeat(name, rank, Decimal(score), number)
    if name:
        seat.federation_id = federation_id(tags.get(f"{colour}fideid", ""))
        seat.start_rating = elo(tags.get(f"{colour}elo", ""))
    return seat


def _add_moves(match: Match, verdict: Verdict) -> None:
    """Moves that are not verified are kept too, so that they can be mended."""
    record, code = verdict.record, verdict.error.code if verdict.error else ""
    half_moves = len(record.legs[0]) if record else 0
    doubt = "" if verdict.status is Status.VERIFIED else verdict.message
    round_ = re.match("[0-9]{1,3}", verdict.tags.get("round", ""))
    match.scoresheet = Scoresheet(
        verdict.status.value, code, doubt, half_moves, int(round_[0]) if round_ else 0
    )
    if code == "unknown-variant":
        match.variant = clean(verdict.tags["variant"])[: names.MAX_LENGTH]
    if (half_moves or not record) and code not in _NOT_KEPT:
        match.record, match.fingerprint = (
            _ID_TAG.sub("", verdict.text).strip() + "\n",
            verdict.fingerprint or "",
        )
        match.edition = record.edition if record else 0

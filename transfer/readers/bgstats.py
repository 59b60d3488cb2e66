"""Backups of the app BG Stats. Gamut's counting rule for them is in docs/importing.md."""

import json
import re
from decimal import Decimal
from typing import Any

from clubs.speech import gettext as _
from games.results import LOST, UNORDERED, WON

from . import limits
from .checks import check_seats, in_order_played, why_unrated
from .dates import Dates
from .history import (
    BadRow,
    FileSeat,
    History,
    LeftOut,
    Match,
    NotAMatch,
    Options,
    UnreadableFile,
    competition_ranks,
)
from .numbers import add_up
from .sides import settle_sides
from .text import clean, fold, quote

_Object = dict[str, Any]

# A play's `scoringSetting`. With any other value, it is scored as its game is.
_HIGHEST_WINS, _LOWEST_WINS, _COOPERATIVE = 1, 2, (4, 6)
_NOT_A_PLAYER = re.compile(r'"isNpc"\s*:\s*"?(1|true)\b')


def read_bgstats(text: str, options: Options) -> History:
    backup = _load(text)
    players, games = (
        {_text(item.get("id")): item for item in _objects(backup, key)} for key in ("players", "games")
    )
    plays = _objects(backup, "plays")
    limits.check_rows(len(plays))
    dates = Dates((_text(play.get("playDate")) for play in plays), options)
    history = History(_("a BG Stats export"), notes=dates.notes)
    seen = set()
    for count, play in enumerate(plays, 1):
        # Translators: must end with a space and the number, by which an import orders the rows
        where = _("Play %(count)s") % {"count": count}
        try:
            game = _referred(games, play, "gameRefId")
            match = _match(where, play, game, players, dates)
            if match.uuid and match.uuid in seen:
                raise NotAMatch(_("it repeats an earlier play"))
        except BadRow as error:
            history.left_out.append(LeftOut.because(where, error))
            continue
        seen.add(match.uuid)
        match.game = match.game or options.game
        history.matches.append(match)
        if not _flag(game, "noPoints") or any(seat.score is not None for seat in match.seats):
            history.scoring[match.game] = "highest" if _highest_wins(game) else "lowest"
        history.scoring.setdefault(match.game, "places")
    history.matches = in_order_played(history.matches)
    return history


def _load(text: str) -> _Object:
    limits.check_json_shape(text)
    try:
        backup = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise UnreadableFile(
            _(
                "The file is not valid JSON at line %(line)s, column %(column)s: %(cause)s. Export it "
                "from BG Stats again."
            )
            % {"line": error.lineno, "column": error.colno, "cause": error.msg}
        ) from None
    except ValueError:
        raise UnreadableFile(_("The file holds a number that is too long to read.")) from None
    if not isinstance(backup, dict) or not all(
        isinstance(backup.get(key), list) for key in ("plays", "players", "games")
    ):
        raise UnreadableFile(
            _("This JSON is not a BG Stats export, which has lists of plays, players and games.")
        )
    return backup


def _objects(parent: _Object, key: str) -> list[_Object]:
    items = parent.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise UnreadableFile(
            _("This is not a BG Stats export: %(key)s is not a list of objects.") % {"key": quote(key)}
        )
    return items


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return clean(str(value)) if isinstance(value, str | int | float) else ""


def _flag(item: _Object, key: str) -> bool:
    return _text(item.get(key)).lower() in ("true", "1")


def _highest_wins(game: _Object) -> bool:
    return game.get("highestWins") is None or _flag(game, "highestWins")


def _sign(play: _Object, game: _Object) -> int:
    """Times this, the best score is the lowest."""
    of_game = -1 if _highest_wins(game) else 1
    return {_HIGHEST_WINS: -1, _LOWEST_WINS: 1}.get(_count(play, "scoringSetting"), of_game)


def _is_cooperative(play: _Object, game: _Object) -> bool:
    return _flag(game, "cooperative") or _count(play, "scoringSetting") in _COOPERATIVE


def _is_npc(item: _Object) -> bool:
    """Of a player, a bot. Of a score, someone who only taught or watched. The mark is JSON in a string."""
    about = item.get("metaData")
    return _flag(about, "isNpc") if isinstance(about, dict) else bool(_NOT_A_PLAYER.search(_text(about)))


def _count(item: _Object, key: str) -> int:
    text = _text(item.get(key))
    return int(text) if text.isdecimal() and len(text) < 5 else 0


def _referred(known: dict[str, _Object], item: _Object, key: str) -> _Object:
    reference = _text(item.get(key))
    if reference not in known:
        if key == "gameRefId":
            raise BadRow(
                _("the file has no game with the id %(reference)s") % {"reference": quote(reference)}
            )
        raise BadRow(_("the file has no player with the id %(reference)s") % {"reference": quote(reference)})
    return known[reference]


def _match(where: str, play: _Object, game: _Object, players: dict[str, _Object], dates: Dates) -> Match:
    entries = [
        entry
        for entry in _objects(play, "playerScores")
        if not _is_npc(entry) or _is_npc(_referred(players, entry, "playerRefId"))
    ]
    if not entries:
        raise NotAMatch(_("it has no players"))
    seats = [_seat(entry, _referred(players, entry, "playerRefId"), play) for entry in entries]
    won = [_flag(entry, "winner") for entry in entries]
    unrated = _why_unrated(play, game, seats, won)
    has_teams = _flag(play, "usesTeams") and unrated not in ("ignored", "solo", "cooperative")
    if unrated or has_teams:  # One person may play several hands of a solo or cooperative game.
        _keep_first_seats(seats)
    check_seats(seats)
    others = [seat for seat, winner in zip(seats, won, strict=True) if not winner]
    by_rank, by_score = all(seat.rank for seat in others), all(seat.score is not None for seat in others)
    sign = _sign(play, game)
    keys = [
        (0, 0) if winner else (1, seat.rank if by_rank else sign * (seat.score or 0) if by_score else 0)
        for seat, winner in zip(seats, won, strict=True)
    ]
    for seat, rank in zip(seats, competition_ranks(keys), strict=True):
        seat.rank = rank
    for seat in () if by_rank or by_score else others:
        seat.outcome = UNORDERED
    outcome = WON if all(won) else "" if any(won) else LOST
    settle_sides(seats, together=len(seats) == 1 or _is_cooperative(play, game), outcome=outcome)
    date, time = dates.read(_text(play.get("playDate")))
    name = _text(game.get("name")) or _text(game.get("bggName"))
    uuid, unrated = fold(_text(play.get("uuid"))), unrated or why_unrated(seats)
    return Match(where, date, seats, name, unrated=unrated, has_teams=has_teams, time=time, uuid=uuid)


def _keep_first_seats(seats: list[FileSeat]) -> None:
    seen = set()
    for seat in seats:
        if seat.player_id in seen:
            seat.name = seat.player_id = ""
        seen.add(seat.player_id)


def _seat(entry: _Object, player: _Object, play: _Object) -> FileSeat:
    seat = FileSeat("", _count(entry, "rank"), _score(entry.get("score")), _count(entry, "seatOrder") or None)
    seat.role = _text(entry.get("role"))
    if _flag(play, "usesTeams"):
        seat.team = _text(entry.get("team"))
    if not _flag(player, "isAnonymous") and not _is_npc(player):
        seat.player_id = fold(_text(player.get("uuid"))) or _text(player.get("id"))
        # The same in every language, so that the next file finds this player again.
        seat.name = _text(player.get("name")) or f"Player {_text(player.get('id'))}"
    return seat


def _score(value: object) -> Decimal | None:
    typed = _text(value).replace(" ", "").replace(",", ".")
    return add_up(typed[:-1] if typed.endswith(("+", "-")) else typed)


def _why_unrated(play: _Object, game: _Object, seats: list[FileSeat], won: list[bool]) -> str:
    reasons = {
        "ignored": _flag(play, "ignored"),
        "solo": len(seats) < 2,
        "cooperative": _is_cooperative(play, game),
        "no winner": not any(won),
        "everyone won": all(won) and any(seat.score is None for seat in seats),
        "anonymous": sum(not seat.is_guest for seat in seats) < 2,
    }
    return next((reason for reason, fits in reasons.items() if fits), "")

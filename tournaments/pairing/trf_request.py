"""What a TRF file asks of the `pair` command: its next round, by FIDE's Dutch system."""

import re
from collections.abc import Iterator

from clubs.speech import gettext as _
from tournaments.scoring.trf import Tournament, TrfError
from tournaments.scoring.trf_report import BLACK, BLANK, WHITE, Ban, Cell, PlayerLine, Report, can_state

from .model import MAX_PLAYERS

_COLOURS = {"W": WHITE, "WHITE": WHITE, "WHITE1": WHITE, "B": BLACK, "BLACK": BLACK, "BLACK1": BLACK}
_WITHOUT_OPPONENT = dict.fromkeys("U+", "U") | dict.fromkeys("F1W", "F") | dict.fromkeys("H=½D", "H")


def next_round(file: Tournament) -> tuple[Report, int]:
    """The tournament so far, and the number of the round to pair."""
    number = file.rounds + 1
    planned = stated_rounds(file) or number + 1  # unless it says so, this round is not the last
    _check(file, number, planned)
    players = {int(start): PlayerLine(list(_cells(file, start, number))) for start in file.cells}
    for start in away_from(file, number) & players.keys():
        players[start] = PlayerLine([*players[start].cells, Cell()][:number])
    return Report(players, planned, first_colour(file), file.points, list(_bans(file, number))), number


def stated_rounds(file: Tournament) -> int:
    """How many are planned. 0 if the file does not say."""
    return next((each for numbers in _numbers(file, "142") + _numbers(file, "XXR") for each in numbers), 0)


def away_from(file: Tournament, number: int) -> set[int]:
    """Those whom a line of its own excuses from a round that is still to come."""
    away = {start for numbers in _numbers(file, "XXZ") for start in numbers if number == file.rounds + 1}
    return away | {start for each in _numbers(file, "240") if each[:1] == [number] for start in each[1:]}


def _check(file: Tournament, number: int, planned: int) -> None:
    if number > planned:
        raise TrfError(
            _("All %(planned)s of its rounds are paired already. Line 142 says how many there are.")
            % {"planned": planned}
        )
    if file.rules.round_robin:
        raise TrfError(_("This is a round robin, by line 092 or 192, and the Dutch system pairs a Swiss."))
    if _texts(file, "XXA") or _texts(file, "250") or any("BAKU" in text for text in _texts(file, "192")):
        raise TrfError(_("It asks for accelerated pairings, which Gamut does not make."))
    if len(file.cells) > MAX_PLAYERS:
        raise TrfError(_("It has more than %(limit)s players.") % {"limit": MAX_PLAYERS})
    if not can_state(file.points):
        raise TrfError(
            _(
                "Its points must lie between 0 and 99.9, in tenths, and be the same for either "
                "colour, for a forfeit won as for a win, and for a half-point bye as for a draw."
            )
        )


def _cells(file: Tournament, start: str, number: int) -> Iterator[Cell]:
    """The rounds played, and then a bye if one is booked for the round to pair."""
    for index, cell in enumerate((file.cells[start] + [BLANK] * number)[:number], 1):
        if cell.opponent:
            yield _game(file, start, index, cell)
        elif index < number or cell.code != " ":
            yield Cell(code=_WITHOUT_OPPONENT.get(cell.code, "Z"))


def _game(file: Tournament, start: str, number: int, cell: Cell) -> Cell:
    where = _("No. %(start)s against no. %(opponent)s in round %(number)s") % {
        "start": start,
        "opponent": cell.opponent,
        "number": number,
    }
    reply = next(iter(file.cells[str(cell.opponent)][number - 1 :]), Cell())
    if cell.code in " *?":
        raise TrfError(
            _("%(where)s has no result yet, so the next round cannot be paired.") % {"where": where}
        )
    if reply.opponent != int(start):
        return Cell(code=_WITHOUT_OPPONENT.get(cell.code, "Z"))
    if {cell.colour, reply.colour} == {WHITE, BLACK}:
        return cell._replace(code=cell.code.replace("½", "="))
    if cell.code not in "+-":
        raise TrfError(_("%(where)s: one of them must have White, and the other Black.") % {"where": where})
    return cell._replace(
        colour=WHITE if int(start) < cell.opponent else BLACK
    )  # a forfeit's counts for nothing


def first_colour(file: Tournament) -> str:
    words = " ".join(_texts(file, "152") + _texts(file, "XXC")).split()
    return next((_COLOURS[word] for word in words if word in _COLOURS), "")


def _bans(file: Tournament, number: int) -> Iterator[Ban]:
    yield from (Ban(players, number, number) for players in _numbers(file, "XXP"))
    for text in _texts(file, "260"):
        first, last = (int(part) if part.strip().isdecimal() else 0 for part in (text[1:4], text[5:8]))
        if first <= number <= (last or first):
            yield Ban([*map(int, re.findall("[0-9]{1,4}", text[8:]))], number, number)


def _texts(file: Tournament, key: str) -> list[str]:
    return [line[3:].upper() for line in file.lines if line.startswith(key)]


def _numbers(file: Tournament, key: str) -> list[list[int]]:
    return [[*map(int, re.findall("[0-9]{1,4}", text))] for text in _texts(file, key)]

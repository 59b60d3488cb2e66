"""Reading FIDE's Tournament Report File (TRF), whose fields lie in fixed columns."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from clubs.speech import gettext as _
from clubs.speech import grouped

from .field import Rules
from .outcomes import ONE, Kind, Meeting, Outcome
from .points import Par
from .trf_points import CODES, STANDARD, Points, Statement, is_played, result_of
from .trf_report import Cell

_START, _NAME, _RATING, _POINTS = slice(4, 8), slice(14, 47), slice(48, 52), slice(80, 84)
_ID = slice(57, 68)
_FIRST_ROUND, _ROUND_WIDTH = 89, 10
_ROUND = re.compile(r"  (?P<opponent>[ 0-9]{4}) (?P<colour>[wb\- ]) (?P<code>.)", re.IGNORECASE)
_FIXED_PAIRINGS = re.compile("robin|berger|schiller|scheveningen", re.IGNORECASE)
_COMMON_SYSTEMS = {"3-1-0": "162 W3 D1", "2-1-0": "162 W2 D1", "3-2-1": "162 W3 D2 L1"}


class TrfError(ValueError):
    """The file cannot be read. The message says where and why."""


@dataclass(frozen=True)
class Tournament:
    """Names and cards by starting number, in that order."""

    names: dict[str, str]
    cards: dict[str, list[Outcome]]
    ratings: dict[str, Fraction]
    rules: Rules
    #: What a reader should know about how the file was taken.
    notes: list[str]
    #: The last in which anyone has an opponent.
    rounds: int
    #: Each player's rounds as written, with any byes booked ahead.
    cells: dict[str, list[Cell]]
    #: As written, for those who have one.
    ids: dict[str, str]
    points: Points
    #: The file as written, for what is not read here.
    lines: list[str] = field(compare=False)


class _Round(NamedTuple):
    opponent: int  # 0 for none
    result: str  # a key of `Points`
    is_played: bool
    cell: Cell = Cell()


_BLANK = _Round(0, "ZPB", is_played=False)


class _Player(NamedTuple):
    line: int
    name: str
    rating: int  # 0 for none
    card: list[_Round]
    total: Fraction  # as the file has it
    id: str


def is_trf(data: bytes) -> bool:
    return any(line.startswith("001") for line in _lines(data))


def read_trf(data: bytes) -> Tournament:
    lines = _lines(data)
    players = _read_players(lines)
    _check_opponents(players)
    # Byes may be booked ahead, so the last round is the last in which anyone has an opponent.
    paired = (index for each in players.values() for index, met in enumerate(each.card, 1) if met.opponent)
    rounds = max(paired, default=0)
    points, notes = _find_points(lines, players, rounds)
    if any(line.startswith("299") for line in lines):
        notes.append(_("Line 299 gives special points, which were left out."))
    starts = sorted(players, key=int)
    cards = {start: (players[start].card + [_BLANK] * rounds)[:rounds] for start in starts}
    return Tournament(
        names={start: players[start].name for start in starts},
        cards={start: [_outcome(each, points) for each in card] for start, card in cards.items()},
        ratings={start: Fraction(each.rating) for start, each in players.items() if each.rating},
        rules=Rules(par=Par(points["WW"], points["WD"]), round_robin=_is_round_robin(lines), by_points=True),
        notes=notes,
        rounds=rounds,
        cells={start: [each.cell for each in players[start].card] for start in starts},
        ids={start: each.id for start, each in players.items() if each.id},
        points=points,
        lines=lines,
    )


def _read_players(lines: list[str]) -> dict[str, _Player]:
    players: dict[str, _Player] = {}
    has_points = False
    for number, line in enumerate(lines, 1):
        if line.startswith("001"):
            start, player = _read_player(number, line)
            if start in players:
                raise TrfError(
                    _("Lines %(line)s and %(number)s both have starting number %(start)s.")
                    % {"line": players[start].line, "number": number, "start": start}
                )
            players[start] = player
            has_points |= len(line.rstrip()) > _POINTS.start
    if not players:
        raise TrfError(_("This is not a TRF file: it has no player lines, which start with 001."))
    if not has_points:
        raise TrfError(
            _("No player line reaches the points, in columns 81 to 84. TRF fields have fixed columns.")
        )
    return players


def _is_round_robin(lines: list[str]) -> bool:
    """Whether the pairings were fixed beforehand. Line 192 has a code for it, and line 092 only free text."""
    kinds = {line[:3]: line for line in lines if line[3:].strip()}
    return bool(_FIXED_PAIRINGS.search(kinds.get("192") or kinds.get("092", "")))


def _find_points(lines: list[str], players: dict[str, _Player], rounds: int) -> tuple[Points, list[str]]:
    """The points that the file states or, failing that, those that add up to its totals; and any notes."""

    def misfits(points: Points) -> list[str]:
        def fits(player: _Player) -> bool:
            earned = [points[each.result] for each in player.card]
            return player.total in (0, sum(earned), sum(earned[:rounds]))  # some programs leave it at 0

        return [start for start, player in players.items() if not fits(player)]

    statement = Statement()
    for number, line in enumerate(lines, 1):
        try:
            statement.read(line)
        except ValueError as error:
            raise TrfError(
                _("Line %(number)s states a points system, but “%(error)s” is no part of one.")
                % {"number": number, "error": error}
            ) from None
    if not (wrong := misfits(statement.points)):
        return statement.points, []
    for name, line in () if statement.stated else _COMMON_SYSTEMS.items():
        if not misfits(points := Statement(line).points):
            return points, [
                _("The file states no points system. Its totals fit %(name)s, so that was used.")
                % {"name": name}
            ]
    listed, more = wrong[0], len(wrong) - 1
    if more:
        listed = _("%(listed)s and %(more)s more") % {"listed": listed, "more": grouped(more)}
    return statement.points, [
        _("The file's total for no. %(listed)s differs. The results were counted.") % {"listed": listed}
    ]


def _lines(data: bytes) -> list[str]:
    return [line.lstrip("\ufeff \t") for line in re.split(r"\r\n|\r|\n", _decode(data))]


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _read_player(number: int, line: str) -> tuple[str, _Player]:
    start = line[_START].strip()
    if not re.fullmatch("[0-9]+", start) or not int(start):
        raise TrfError(
            _("Line %(number)s: columns 5 to 8 should hold a starting number, not “%(start)s”.")
            % {"number": number, "start": start}
        )
    errors = []
    for aligned in _alignments(line.replace("\xa0", " ").rstrip()):
        try:
            card = _read_card(number, aligned)
        except TrfError as error:
            errors.append(error)
        else:
            name = unicodedata.normalize("NFC", aligned[_NAME].strip())
            total = Fraction(aligned[_POINTS].strip().replace(",", ".") or 0)
            rating = aligned[_RATING].strip()
            return str(int(start)), _Player(
                number, name, int(rating) if rating.isdecimal() else 0, card, total, aligned[_ID].strip()
            )
    raise errors[0]


def _alignments(line: str) -> Iterator[str]:
    """The line as it is, and then as meant by programs that count columns in letters or in bytes."""
    yield line.expandtabs()
    yield unicodedata.normalize("NFC", line)
    name = line.encode()[_NAME].decode(errors="ignore")
    yield line[: _NAME.start] + name.ljust(_NAME.stop - _NAME.start) + line[_NAME.start + len(name) :]


def _read_card(number: int, line: str) -> list[_Round]:
    points = line[_POINTS.start - 1 : _POINTS.stop + 1].ljust(6)
    if not re.fullmatch(r" +(-?[0-9]*[.,]?[0-9]+)? +", points):
        raise TrfError(
            _(
                "Line %(number)s: columns 81 to 84 should hold the points, not “%(points)s”. Every "
                "field of a TRF line has fixed columns."
            )
            % {"number": number, "points": points.strip()}
        )
    card = []
    for index, column in enumerate(range(_FIRST_ROUND, len(line), _ROUND_WIDTH), 1):
        text = line[column : column + _ROUND_WIDTH].ljust(_ROUND_WIDTH)
        found = _ROUND.fullmatch(text)
        if not found or found["code"].upper() not in CODES or " " in found["opponent"].strip():
            raise TrfError(
                _(
                    "Line %(number)s, round %(index)s: columns %(column)s to %(other_column)s should hold "
                    "an opponent, a colour and a result, such as “  12 w 1”, not “%(text)s”."
                )
                % {
                    "number": number,
                    "index": index,
                    "column": column + 3,
                    "other_column": column + _ROUND_WIDTH,
                    "text": text.strip(),
                }
            )
        opponent, code = int(found["opponent"].strip() or 0), found["code"].upper()
        cell = Cell(opponent, found["colour"].lower().replace(" ", "-"), code)
        card.append(_Round(opponent, result_of(code, cell.colour.upper()), is_played(code), cell))
    return card


def _outcome(played: _Round, points: Points) -> Outcome:
    usual, earned = STANDARD[played.result], points[played.result]
    if not played.opponent:
        return Outcome(Kind.BYE if usual == ONE else Kind.ABSENT, earned)
    kind = Kind.PLAYED if played.is_played else Kind.FORFEIT_WIN if usual == ONE else Kind.FORFEIT_LOSS
    win = Fraction(played.is_played and usual == ONE)
    return Outcome(kind, earned, (Meeting(str(played.opponent), usual),), win=win)


def _check_opponents(players: dict[str, _Player]) -> None:
    for start, player in players.items():
        for index, played in enumerate(player.card):
            if not played.opponent:
                continue
            opponent, where = (
                str(played.opponent),
                _("Line %(line)s, round %(index)s") % {"line": player.line, "index": index + 1},
            )
            if opponent == start:
                raise TrfError(
                    _("%(where)s: no. %(start)s is paired with themselves.")
                    % {"where": where, "start": start}
                )
            if opponent not in players:
                raise TrfError(
                    _("%(where)s: the opponent, no. %(opponent)s, is not in the file.")
                    % {"where": where, "opponent": opponent}
                )
            replies = players[opponent].card[index : index + 1]
            if played.is_played and [reply.opponent for reply in replies] != [int(start)]:
                raise TrfError(
                    _(
                        "%(where)s: no. %(start)s plays no. %(opponent)s, but line %(line)s does not have "
                        "that game."
                    )
                    % {"where": where, "start": start, "opponent": opponent, "line": players[opponent].line}
                )

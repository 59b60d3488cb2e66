"""Reading FIDE's Tournament Report File (TRF), whose fields lie in fixed columns."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .outcomes import HALF, ONE, ZERO, Kind, Meeting, Outcome

_START, _NAME, _POINTS = slice(4, 8), slice(14, 47), slice(80, 84)
_FIRST_ROUND, _ROUND_WIDTH = 89, 10
_ROUND = re.compile(r"  (?P<opponent>[ 0-9]{4}) [wb\- ] (?P<code>.)", re.IGNORECASE)
_POINTS_FOR = dict.fromkeys("1W+FU", ONE) | dict.fromkeys("=DH½", HALF) | dict.fromkeys("0L-ZA*? ", ZERO)
_PLAYED = "1=½0WDL"


class TrfError(ValueError):
    """The file cannot be read. The message says where and why."""


@dataclass(frozen=True)
class Tournament:
    """Names and cards by starting number, in that order."""

    names: dict[str, str]
    cards: dict[str, list[Outcome]]
    round_robin: bool


class _Player(NamedTuple):
    line: int
    name: str
    card: list[Outcome]


def read_trf(data: bytes) -> Tournament:
    players: dict[str, _Player] = {}
    round_robin = has_points = False
    for number, line in enumerate(re.split(r"\r\n|\r|\n", _decode(data)), 1):
        line = line.lstrip("\ufeff \t")
        if line.startswith("092"):
            round_robin = bool(re.search("robin|berger", line, re.IGNORECASE))
        elif line.startswith("001"):
            start, player = _read_player(number, line)
            if start in players:
                raise TrfError(f"Lines {players[start].line} and {number} both have starting number {start}.")
            players[start] = player
            has_points |= len(line.rstrip()) > _POINTS.start
    if not players:
        raise TrfError("This is not a TRF file: it has no player lines, which start with 001.")
    if not has_points:
        raise TrfError(
            "No player line reaches the points, in columns 81 to 84. TRF fields have fixed columns."
        )
    _check_opponents(players)

    # Byes may be booked ahead, so the last round is the last in which anyone has an opponent.
    paired = (
        index for each in players.values() for index, played in enumerate(each.card, 1) if played.meetings
    )
    rounds = max(paired, default=0)
    starts = sorted(players, key=int)
    return Tournament(
        names={start: players[start].name for start in starts},
        cards={start: (players[start].card + [Outcome(Kind.ABSENT)] * rounds)[:rounds] for start in starts},
        round_robin=round_robin,
    )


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
        raise TrfError(f"Line {number}: columns 5 to 8 should hold a starting number, not “{start}”.")
    errors = []
    for aligned in _alignments(line.replace("\xa0", " ").rstrip()):
        try:
            card = _read_card(number, aligned)
        except TrfError as error:
            errors.append(error)
        else:
            name = unicodedata.normalize("NFC", aligned[_NAME].strip())
            return str(int(start)), _Player(number, name, card)
    raise errors[0]


def _alignments(line: str) -> Iterator[str]:
    """The line as it is, and then as meant by programs that count columns in letters or in bytes."""
    yield line.expandtabs()
    yield unicodedata.normalize("NFC", line)
    name = line.encode()[_NAME].decode(errors="ignore")
    yield line[: _NAME.start] + name.ljust(_NAME.stop - _NAME.start) + line[_NAME.start + len(name) :]


def _read_card(number: int, line: str) -> list[Outcome]:
    points = line[_POINTS.start - 1 : _POINTS.stop + 1].ljust(6)
    if not re.fullmatch(r" +(-?[0-9]*[.,]?[0-9]+)? +", points):
        raise TrfError(
            f"Line {number}: columns 81 to 84 should hold the points, not “{points.strip()}”. "
            "Every field of a TRF line has fixed columns."
        )
    card = []
    for index, column in enumerate(range(_FIRST_ROUND, len(line), _ROUND_WIDTH), 1):
        text = line[column : column + _ROUND_WIDTH].ljust(_ROUND_WIDTH)
        found = _ROUND.fullmatch(text)
        if not found or found["code"].upper() not in _POINTS_FOR or " " in found["opponent"].strip():
            raise TrfError(
                f"Line {number}, round {index}: columns {column + 3} to {column + _ROUND_WIDTH} should hold "
                f"an opponent, a colour and a result, such as “  12 w 1”, not “{text.strip()}”."
            )
        card.append(_outcome(int(found["opponent"].strip() or 0), found["code"].upper()))
    return card


def _outcome(opponent: int, code: str) -> Outcome:
    points = _POINTS_FOR[code]
    if not opponent:
        return Outcome(Kind.BYE if points == ONE else Kind.ABSENT, points)
    kind = Kind.PLAYED if code in _PLAYED else Kind.FORFEIT_WIN if points == ONE else Kind.FORFEIT_LOSS
    return Outcome(kind, points, (Meeting(str(opponent), points),))


def _check_opponents(players: dict[str, _Player]) -> None:
    for start, player in players.items():
        for index, outcome in enumerate(player.card):
            for opponent, _ in outcome.meetings:
                where = f"Line {player.line}, round {index + 1}"
                if opponent == start:
                    raise TrfError(f"{where}: no. {start} is paired with themselves.")
                if opponent not in players:
                    raise TrfError(f"{where}: the opponent, no. {opponent}, is not in the file.")
                replies = players[opponent].card[index : index + 1]
                named_back = any(met.opponent == start for reply in replies for met in reply.meetings)
                if outcome.kind is Kind.PLAYED and not named_back:
                    raise TrfError(
                        f"{where}: no. {start} plays no. {opponent}, "
                        f"but line {players[opponent].line} does not have that game."
                    )

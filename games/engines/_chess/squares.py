"""The board's geometry, worked out once.

A square is a number, from 0 for a1 and 1 for b1 to 63 for h8. A piece is its letter in FEN: upper case for
White, lower case for Black, and "" for none. Tables by player are keyed 1 for White and 2 for Black.
"""

from collections.abc import Iterable
from typing import NamedTuple

from clubs.speech import gettext_noop

WHITE, BLACK = 1, 2
FILES, RANKS = "abcdefgh", "12345678"
NAMES = [file + rank for rank in RANKS for file in FILES]
SQUARES = {name: square for square, name in enumerate(NAMES)}

COLOURS = {WHITE: gettext_noop("White"), BLACK: gettext_noop("Black")}
PIECE_NAMES = {
    "K": gettext_noop("king"),
    "Q": gettext_noop("queen"),
    "R": gettext_noop("rook"),
    "B": gettext_noop("bishop"),
    "N": gettext_noop("knight"),
    "P": gettext_noop("pawn"),
}
PIECES = {WHITE: frozenset("KQRBNP"), BLACK: frozenset("kqrbnp")}
FORWARD = {WHITE: 8, BLACK: -8}

Board = list[str]
Squares = tuple[int, ...]

_STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
_DIAGONAL = [(1, 1), (1, -1), (-1, -1), (-1, 1)]
_JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def piece_of(player: int, kind: str) -> str:
    return kind if player == WHITE else kind.lower()


def _walk(square: int, right: int, up: int, most: int = 7) -> Squares:
    places = [(square % 8 + right * step, square // 8 + up * step) for step in range(1, most + 1)]
    return tuple(8 * rank + file for file, rank in places if 0 <= file < 8 and 0 <= rank < 8)


def _reach(directions: Iterable[tuple[int, int]], most: int) -> list[Squares]:
    return [
        tuple(target for right, up in directions for target in _walk(square, right, up, most))
        for square in range(64)
    ]


ATTACKS: dict[str, list[Squares]] = {
    **dict.fromkeys("Kk", _reach(_STRAIGHT + _DIAGONAL, 1)),
    **dict.fromkeys("Qq", _reach(_STRAIGHT + _DIAGONAL, 7)),
    **dict.fromkeys("Rr", _reach(_STRAIGHT, 7)),
    **dict.fromkeys("Bb", _reach(_DIAGONAL, 7)),
    **dict.fromkeys("Nn", _reach(_JUMPS, 1)),
    "P": _reach([(-1, 1), (1, 1)], 1),
    "p": _reach([(-1, -1), (1, -1)], 1),
}
"""What each piece attacks from each square of an empty board."""


Ray = tuple[Squares, dict[int, frozenset[str]]]
"""The squares from one square outwards to the edge, and each player's pieces that slide along them.

Python unpacks a plain tuple much faster than a named one.
"""


def _rays(square: int) -> list[Ray]:
    return [
        (squares, {WHITE: frozenset(kinds), BLACK: frozenset(kinds.lower())})
        for directions, kinds in ((_STRAIGHT, "QR"), (_DIAGONAL, "QB"))
        for right, up in directions
        if (squares := _walk(square, right, up))
    ]


RAYS = [_rays(square) for square in range(64)]
RAY_THROUGH = [{other: ray for ray in rays for other in ray[0]} for rays in RAYS]
"""From a square, the ray on which another lies, if any."""
BETWEEN = [
    [rays[other][0][: rays[other][0].index(other)] if other in rays else () for other in range(64)]
    for rays in RAY_THROUGH
]


class Castling(NamedTuple):
    right: str  # its letter in FEN
    king: int
    king_to: int
    rook: int
    rook_to: int


CASTLINGS = {
    WHITE: {"O-O": Castling("K", 4, 6, 7, 5), "O-O-O": Castling("Q", 4, 2, 0, 3)},
    BLACK: {"O-O": Castling("k", 60, 62, 63, 61), "O-O-O": Castling("q", 60, 58, 56, 59)},
}
RIGHTS_LOST = {4: "KQ", 7: "K", 0: "Q", 60: "kq", 63: "k", 56: "q"}
"""The castling rights that end when a piece leaves or is taken on a square."""

# A square is attacked by a knight, pawn or king from where the other side's would attack.
_STEPPERS = {
    player: [(piece, ATTACKS[piece.swapcase()]) for piece in piece_of(player, "NPK")] for player in COLOURS
}


def attackers(board: Board, square: int, player: int) -> list[int]:
    """Where the player's pieces stand that attack a square, pinned or not."""
    found = []
    for piece, origins in _STEPPERS[player]:
        for origin in origins[square]:
            if board[origin] == piece:
                found.append(origin)
    for squares, sliders in RAYS[square]:
        for origin in squares:
            if piece := board[origin]:
                if piece in sliders[player]:
                    found.append(origin)
                break
    return found

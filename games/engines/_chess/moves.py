"""What a written move says, before any position is looked at."""

import re
from functools import lru_cache, partial
from typing import Final, NamedTuple

from clubs.speech import gettext as _
from games.engines._chess.squares import ATTACKS, COLOURS, FORWARD, NAMES, SQUARES, WHITE, Squares, piece_of
from games.engines._errors import Unreadable

NULL_MOVE: Final = "--"
"""A turn that a PGN file skips, where its moves were not all known. No player may choose it."""

_REMEMBERED_MOVES = 8192
_SIGNS = str.maketrans(
    dict(zip("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, strict=True))
    | dict.fromkeys("♙♟\ufe0e\ufe0f", "")
    | dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("×:X", "x")
)
_ENDING = r"[+#†‡]{0,2}(?: ?e\.?p\.?)?[+#†‡]{0,2}[!?]{0,2}"
_CASTLING = re.compile(rf"(?:[O0o]-[O0o](-[O0o])?|OO(O)?){_ENDING}")
_MOVE = re.compile(
    r"(?P<kind>[KQRBN]?)(?P<origin>[a-h]?[1-8]?)[-x]?(?P<target>[a-h][1-8])x?"
    rf"(?:[=/]?(?P<promotion>[QRBNqrbn])|\((?P<bracketed>[QRBN])\))?{_ENDING}"
)


class Move(NamedTuple):
    """A move on the board. Castling is the king's move, and `promotion` is Q, R, B, N or empty."""

    origin: str
    target: str
    promotion: str = ""


class Pattern(NamedTuple):
    """What a move asks for. `piece` is empty if only its squares are given, as in g1f3."""

    piece: str
    origins: Squares  # where on an empty board such a piece could come from
    target: int
    promotion: str
    hint: str  # the file, rank or square that it is said to leave


def read_move(text: str) -> str:
    """A move without its decoration: Ng1-f3+ is Ng1f3. Only a position can tell that this is Nf3."""
    text = text if text.isascii() and ":" not in text and "X" not in text else text.translate(_SIGNS)
    if castling := _CASTLING.fullmatch(text):
        return "O-O-O" if castling.lastindex else "O-O"
    parts = _MOVE.fullmatch(text)
    if not parts or (not parts["kind"] and parts["origin"].isdigit()):
        raise Unreadable(_("A move is written like e4, Nf3, exd5, O-O or e8=Q."))
    promotion = (parts["promotion"] or parts["bracketed"] or "").upper()
    return parts["kind"] + parts["origin"] + parts["target"] + (promotion and f"={promotion}")


@lru_cache(_REMEMBERED_MOVES)
def pattern_of(move: str, player: int) -> Pattern | None:
    """None for castling, and for whatever else does not name a square."""
    if not (parts := _MOVE.fullmatch(move)):
        return None
    kind, hint, target = parts["kind"], parts["origin"], SQUARES[parts["target"]]
    promotion = piece_of(player, (parts["promotion"] or "").upper())
    if not kind and len(hint) == 2:
        return Pattern("", (), target, promotion, hint)
    piece = piece_of(player, kind or "P")
    if kind:
        origins = ATTACKS[piece][target]
    else:
        origins = pawn_origins(target, player)
        hint = hint or NAMES[target][0]
    return Pattern(piece, tuple(at for at in origins if hint in NAMES[at]), target, promotion, hint)


def promotes(piece: str, target: int) -> bool:
    return piece in ("P", "p") and not 8 <= target < 56


Search = tuple[str, Squares, int, str]
"""A pattern's piece, origins, target and promotion."""


def _search_for(player: int, move: str) -> Search | None:
    pattern = pattern_of(move, player)
    if pattern and pattern.piece and bool(pattern.promotion) == promotes(pattern.piece, pattern.target):
        return pattern[:4]
    return None


SEARCHES = {player: lru_cache(_REMEMBERED_MOVES)(partial(_search_for, player)) for player in COLOURS}
"""For each player, what to look for on the board to make an ordinary move; None for any other."""


def pawn_origins(target: int, player: int) -> Squares:
    """Where a pawn could come from, by a step, a double step or a capture."""
    behind = target - FORWARD[player]
    if not 8 <= behind < 56:
        return ()
    double_step = (behind - FORWARD[player],) if target // 8 == (3 if player == WHITE else 4) else ()
    return (behind, *double_step, *ATTACKS[piece_of(3 - player, "P")][target])


def hint_for(origin: int, movers: list[int]) -> str:
    """The least that tells one piece from the others that can make its move: a file, a rank or both."""
    name, others = NAMES[origin], [NAMES[other] for other in movers if other != origin]
    return next(hint for hint in ("", *name, name) if not any(hint in other for other in others))

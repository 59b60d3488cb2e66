"""Reads and writes positions in Forsyth-Edwards Notation."""

import re
from functools import lru_cache
from typing import NamedTuple

from clubs.speech import gettext as _
from games.engines._chess.squares import (
    BLACK,
    CASTLINGS,
    COLOURS,
    FORWARD,
    NAMES,
    SQUARES,
    WHITE,
    attackers,
    piece_of,
)
from games.engines._errors import Unreadable

OPENING = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

# People often leave out the last fields.
_FEN = re.compile(
    r"([KQRBNPkqrbnp1-8/]{15,71}) ([wb])(?: (-|[KQkq]{1,4}))?(?: (-|[a-h][36]))?"
    r"(?: ([0-9]{1,4}))?(?: ([0-9]{1,4}))?"
)
_EMPTY_RUN = re.compile(r"1{2,}")


class Fields(NamedTuple):
    board: tuple[str, ...]
    turn: int
    castling: str
    en_passant: int | None  # the square that a pawn has just passed over
    quiet_moves: int  # half-moves since a capture or a pawn's move
    move_number: int


@lru_cache(maxsize=16)
def read_fen(text: str) -> Fields:
    """A position that can be played on, or `Unreadable`. Rights that the board rules out are dropped."""
    if not (parts := _FEN.fullmatch(" ".join(text.split()))):
        raise Unreadable(
            _("The FEN tag is no position. The opening one is %(opening)s.") % {"opening": OPENING}
        )
    board = _read_board(parts[1])
    turn = WHITE if parts[2] == "w" else BLACK
    for player, colour in COLOURS.items():
        if (kings := board.count(piece_of(player, "K"))) != 1:
            raise Unreadable(
                _("The FEN tag gives %(colour)s %(kings)s kings.") % {"colour": _(colour), "kings": kings}
            )
    if {"P", "p"} & {*board[:8], *board[56:]}:
        raise Unreadable(_("The FEN tag has a pawn on the first or the last rank."))
    if attackers(board, board.index(piece_of(3 - turn, "K")), turn):
        raise Unreadable(
            _("The FEN tag has %(colour)s in check with %(other_colour)s to move.")
            % {"colour": _(COLOURS[3 - turn]), "other_colour": _(COLOURS[turn])}
        )
    castling = "".join(
        way.right
        for player, ways in CASTLINGS.items()
        for way in ways.values()
        if way.right in (parts[3] or "") and board[way.king] + board[way.rook] == piece_of(player, "KR")
    )
    passed = SQUARES.get(parts[4])
    if passed is not None and not _was_passed_over(board, passed, 3 - turn):
        passed = None
    return Fields(tuple(board), turn, castling, passed, int(parts[5] or 0), max(1, int(parts[6] or 1)))


def _read_board(placement: str) -> list[str]:
    ranks = [
        [piece for char in rank for piece in ([""] * int(char) if char.isdigit() else [char])]
        for rank in placement.split("/")
    ]
    if [len(rank) for rank in ranks] != [8] * 8:
        raise Unreadable(_("The FEN tag needs eight ranks of eight squares."))
    return [piece for rank in reversed(ranks) for piece in rank]


def _was_passed_over(board: list[str], square: int, player: int) -> bool:
    step = FORWARD[player]
    return (
        square // 8 == (2 if player == WHITE else 5)
        and board[square + step] == piece_of(player, "P")
        and not (board[square] or board[square - step])
    )


def write_fen(fields: Fields) -> str:
    squares = "".join([piece or "1" for piece in fields.board])
    placement = "/".join([squares[start : start + 8] for start in range(56, -1, -8)])
    placement = _EMPTY_RUN.sub(lambda run: str(len(run[0])), placement)
    turn = "w" if fields.turn == WHITE else "b"
    passed = "-" if fields.en_passant is None else NAMES[fields.en_passant]
    return f"{placement} {turn} {fields.castling or '-'} {passed} {fields.quiet_moves} {fields.move_number}"

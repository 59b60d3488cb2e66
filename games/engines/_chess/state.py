"""A game of chess in play: finds the move that is written, and writes the move that is found."""

from clubs.speech import gettext as _
from games.engines._chess import refusals
from games.engines._chess.fen import write_fen
from games.engines._chess.moves import NULL_MOVE, SEARCHES, Move, Pattern, hint_for, pattern_of, promotes
from games.engines._chess.position import KINGS, PAWNS, Play, Position
from games.engines._chess.squares import ATTACKS, CASTLINGS, NAMES, PIECES, SQUARES, WHITE
from games.engines._errors import IllegalMove
from games.engines._interface import State


class ChessState(Position, State):
    """Only checkmate and stalemate end it. Until then both scores are 0."""

    @property
    def is_over(self) -> bool:
        return next(self.plays(), None) is None

    def scores(self) -> tuple[float, ...]:
        if not self.is_over:
            return 0, 0
        if not self.in_check:
            return 0.5, 0.5
        return (0, 1) if self.turn == WHITE else (1, 0)

    def legal_moves(self) -> list[str]:
        return [self._san(play) for play in self.plays()]

    def play(self, move: str) -> None:
        if move != NULL_MOVE:
            self.make(self._find(move))
        elif self.in_check or self.is_over:
            raise refusals.of_skipping(self)
        else:
            self.skip_turn()

    def name_move(self, move: str) -> str:
        return move if move == NULL_MOVE else self._san(self._find(move))

    def readings(self, move: str) -> list[str]:
        """The legal moves that this could be: several if it is ambiguous, and none if it is illegal."""
        pattern = pattern_of(move, self.turn)
        if pattern and pattern.piece and pattern.hint not in SQUARES:
            piece, origins, target, promotion, _ = pattern
            if bool(promotion) != promotes(piece, target):
                return []
            return [self._san((origin, target, promotion)) for origin in self.movers(piece, origins, target)]
        try:
            return [self._san(self._find(move))]
        except IllegalMove:
            return []

    def find_move(self, move: str) -> Move:
        """The squares of a move that could be played now, or `IllegalMove`."""
        return _as_move(self._find(move))

    @property
    def last_move(self) -> Move | None:
        play = self.history[-1] if self.history else None
        return _as_move(play) if play else None

    @property
    def pieces(self) -> dict[str, str]:
        """Each piece by its square, as in {"e1": "K", "e8": "k"}: White's are in upper case."""
        return {NAMES[square]: piece for square, piece in enumerate(self.board) if piece}

    @property
    def checked_king(self) -> str | None:
        """The square of a king that is in check."""
        return NAMES[self.kings[self.turn]] if self.in_check else None

    def fen(self) -> str:
        return write_fen(self.fields())

    def __str__(self) -> str:
        return self.fen()

    def _find(self, move: str) -> Play:
        if search := SEARCHES[self.turn](move):
            piece, origins, target, promotion = search
            found = self.movers(piece, origins, target)
            if len(found) == 1:
                return found[0], target, promotion
        if pattern := pattern_of(move, self.turn):
            return self._find_unusual(pattern)
        return self._find_castling(move.rstrip("+#"))

    def _find_unusual(self, pattern: Pattern) -> Play:
        """A move that is given by its squares alone, or castling as the king's move, or an illegal one."""
        origin = SQUARES.get(pattern.hint)
        piece = "" if origin is None else self.board[origin]
        if origin is not None and piece in PIECES[self.turn]:
            if piece in KINGS and pattern.piece in ("", piece) and not pattern.promotion:
                for name, way in CASTLINGS[self.turn].items():
                    if (origin, pattern.target) == (way.king, way.king_to):
                        return self._find_castling(name)
            if not pattern.piece:
                return self._find_by_squares(piece, origin, pattern)
        raise refusals.of_move(self, pattern)

    def _find_by_squares(self, piece: str, origin: int, pattern: Pattern) -> Play:
        start = pattern.hint[0] if piece in PAWNS else piece.upper() + pattern.hint
        named = pattern_of(start + NAMES[pattern.target], self.turn)
        assert named
        origins = (origin,) if origin in named.origins else ()
        found = self.movers(piece, origins, pattern.target)
        if found and bool(pattern.promotion) == promotes(piece, pattern.target):
            return origin, pattern.target, pattern.promotion
        raise refusals.of_move(self, pattern._replace(piece=piece, origins=origins))

    def _find_castling(self, name: str) -> Play:
        way = CASTLINGS[self.turn].get(name)
        if way and self.may_castle(way):
            return way.king, way.king_to, ""
        if self.is_over:
            raise refusals.after_the_end(self)
        if way:
            raise refusals.of_castling(self, way)
        raise IllegalMove("pass-not-allowed", _("is not allowed: a piece must be moved"))

    def _san(self, play: Play) -> str:
        after = self.copy()
        after.make(play)
        check = "" if not after.in_check else "#" if after.is_over else "+"
        origin, target, promotion = play
        piece = self.board[origin]
        if piece in KINGS and abs(target - origin) == 2:
            return ("O-O" if target > origin else "O-O-O") + check
        if piece in PAWNS:
            capture = f"{NAMES[origin][0]}x" if (target - origin) % 8 else ""
            return capture + NAMES[target] + (promotion and f"={promotion.upper()}") + check
        hint = hint_for(origin, self.movers(piece, ATTACKS[piece][target], target))
        return piece.upper() + hint + ("x" if self.board[target] else "") + NAMES[target] + check


def _as_move(play: Play) -> Move:
    return Move(NAMES[play[0]], NAMES[play[1]], play[2].upper())

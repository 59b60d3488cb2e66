"""Says why a move cannot be made. Each refusal's `at` has the squares that show it."""

from clubs.speech import all_of, gettext_noop, one_of
from clubs.speech import gettext as _
from games.engines._chess.moves import Pattern, hint_for
from games.engines._chess.position import KINGS, PAWNS, Position
from games.engines._chess.squares import (
    BETWEEN,
    COLOURS,
    FILES,
    FORWARD,
    NAMES,
    PIECE_NAMES,
    PIECES,
    SQUARES,
    Castling,
    attackers,
    piece_of,
)
from games.engines._errors import IllegalMove

_PIECE_ON = {
    "K": gettext_noop("the king on %(square)s"),
    "Q": gettext_noop("the queen on %(square)s"),
    "R": gettext_noop("the rook on %(square)s"),
    "B": gettext_noop("the bishop on %(square)s"),
    "N": gettext_noop("the knight on %(square)s"),
    "P": gettext_noop("the pawn on %(square)s"),
}


def _refusal(rule: str, reason: str, *squares: int) -> IllegalMove:
    return IllegalMove(rule, reason, tuple(dict.fromkeys(NAMES[square] for square in squares)))


def _the(position: Position, *squares: int, either: bool = False) -> str:
    """Such as "the knight on f3 and the rook on e1"."""
    pieces = [_(_PIECE_ON[position.board[at].upper()]) % {"square": NAMES[at]} for at in squares]
    return one_of(pieces) if either else all_of(pieces)


def _is_over(position: Position) -> bool:
    return next(position.plays(), None) is None


def after_the_end(position: Position) -> IllegalMove:
    reason = _("comes after checkmate") if position.in_check else _("comes after stalemate")
    return _refusal("game-over", reason, position.kings[position.turn])


def of_skipping(position: Position) -> IllegalMove:
    if _is_over(position):
        return after_the_end(position)
    king = position.kings[position.turn]
    return _still_in_check(position, attackers(position.board, king, 3 - position.turn))


def of_castling(position: Position, way: Castling) -> IllegalMove:
    board, enemy = position.board, 3 - position.turn
    if way.right not in position.castling:
        reason = _(
            "is no longer allowed: castling is lost once the king or the %(square)s rook has moved"
        ) % {"square": NAMES[way.rook]}
        if board[way.rook] != piece_of(position.turn, "R") and board[way.king] in KINGS:
            reason = _("is no longer allowed: castling is lost, as the rook is gone from %(square)s") % {
                "square": NAMES[way.rook]
            }
        return _refusal("castling-lost", reason, way.king, way.rook)
    if blockers := [square for square in BETWEEN[way.king][way.rook] if board[square]]:
        return _refusal(
            "castling-blocked",
            _("is blocked by %(pieces)s") % {"pieces": _the(position, *blockers)},
            *blockers,
        )
    reasons = {
        way.king: _("castles out of check: %(square)s is attacked by %(pieces)s"),
        way.rook_to: _("castles through check: %(square)s is attacked by %(pieces)s"),
        way.king_to: _("castles into check: %(square)s is attacked by %(pieces)s"),
    }
    square = next(square for square in reasons if attackers(board, square, enemy))
    checkers = attackers(board, square, enemy)
    reason = reasons[square] % {"square": NAMES[square], "pieces": _the(position, *checkers)}
    return _refusal("castling-in-check", reason, square, *checkers)


def of_move(position: Position, pattern: Pattern) -> IllegalMove:
    """Of the pieces that it may mean, the one that comes nearest to making the move is explained."""
    board, target = position.board, pattern.target
    movers = position.movers(pattern.piece, pattern.origins, target)
    if len(movers) > 1:
        return _ambiguous(position, pattern, sorted(movers))
    if movers and pattern.promotion:
        return _refusal(
            "bad-promotion", _("promotes, which only a pawn on the last rank does"), *movers, target
        )
    if movers:
        reason = _("does not say what the pawn becomes, as in %(square)s=Q") % {"square": NAMES[target]}
        return _refusal("bad-promotion", reason, *movers, target)
    if _is_over(position):
        return after_the_end(position)
    in_range = [origin for origin in pattern.origins if board[origin] == pattern.piece]
    if not in_range:
        return _out_of_reach(position, pattern)
    if board[target] in PIECES[position.turn]:
        piece = _(PIECE_NAMES[board[target].upper()])
        reason = _("lands on %(colour)s’s own %(piece)s") % {
            "colour": _(COLOURS[position.turn]),
            "piece": piece,
        }
        return _refusal("occupied", reason, target)
    blockers = {origin: [at for at in BETWEEN[origin][target] if board[at]] for origin in in_range}
    origin = min(in_range, key=lambda origin: len(blockers[origin]))
    if blockers[origin]:
        return _blocked(position, origin, blockers[origin][0])
    if pattern.piece in PAWNS and not position.suits_a_pawn(origin, target):
        return _blocked(position, origin, target) if board[target] else _no_capture(position, origin, target)
    return _unsafe(position, origin, target)


def _ambiguous(position: Position, pattern: Pattern, movers: list[int]) -> IllegalMove:
    capture = "x" if position.board[pattern.target] else ""
    ways = [pattern.piece.upper() + hint_for(at, movers) + capture + NAMES[pattern.target] for at in movers]
    reason = _("is ambiguous: %(pieces)s can make it. Write %(ways)s") % {
        "pieces": _the(position, *movers, either=True),
        "ways": one_of(ways),
    }
    return _refusal("ambiguous", reason, *movers, pattern.target)


def _out_of_reach(position: Position, pattern: Pattern) -> IllegalMove:
    colour, hint, target = _(COLOURS[position.turn]), pattern.hint, pattern.target
    kind = _(PIECE_NAMES[pattern.piece.upper()]) if pattern.piece else _("piece")
    pieces = [
        square
        for square, piece in enumerate(position.board)
        if piece and piece == pattern.piece and hint in NAMES[square]
    ]
    if pieces:
        reason = _("is no move for %(pieces)s, which cannot reach %(square)s") % {
            "pieces": _the(position, *pieces, either=True),
            "square": NAMES[target],
        }
        return _refusal("out-of-reach", reason, *pieces, target)
    if hint in SQUARES:
        reason = _("needs a %(piece)s on %(square)s, and %(colour)s has none there")
        return _refusal(
            "no-such-piece", reason % {"piece": kind, "square": hint, "colour": colour}, SQUARES[hint]
        )
    if not hint:
        reason = _("needs a %(piece)s, and %(colour)s has none")
    elif hint in FILES:
        reason = _("needs a %(piece)s on the %(line)s-file, and %(colour)s has none")
    else:
        reason = _("needs a %(piece)s on rank %(line)s, and %(colour)s has none")
    return _refusal("no-such-piece", reason % {"piece": kind, "line": hint, "colour": colour}, target)


def _blocked(position: Position, origin: int, blocker: int) -> IllegalMove:
    reason = _("is blocked: %(pieces)s stands in the way of %(other_pieces)s") % {
        "pieces": _the(position, blocker),
        "other_pieces": _the(position, origin),
    }
    return _refusal("blocked", reason, origin, blocker)


def _no_capture(position: Position, origin: int, target: int) -> IllegalMove:
    reason = _("has nothing to capture on %(square)s") % {"square": NAMES[target]}
    beside = target - FORWARD[position.turn]
    if position.board[beside] == piece_of(3 - position.turn, "P") and target // 8 in (2, 5):
        reason = _(
            "has nothing to capture on %(square)s: en passant is allowed only straight after a "
            "pawn’s double step"
        ) % {"square": NAMES[target]}
    return _refusal("nothing-to-capture", reason, origin, target)


def _unsafe(position: Position, origin: int, target: int) -> IllegalMove:
    king, checkers = position.kings[position.turn], position.checkers_after(origin, target)
    if origin == king:
        return _refusal(
            "into-check",
            _("puts the king in check from %(pieces)s") % {"pieces": _the(position, *checkers)},
            target,
            *checkers,
        )
    if unanswered := [at for at in attackers(position.board, king, 3 - position.turn) if at in checkers]:
        return _still_in_check(position, unanswered)
    reason = _("moves %(pieces)s, which is pinned to its king by %(other_pieces)s") % {
        "pieces": _the(position, origin),
        "other_pieces": _the(position, *checkers),
    }
    return _refusal("pinned", reason, origin, king, *checkers)


def _still_in_check(position: Position, checkers: list[int]) -> IllegalMove:
    reason = _("leaves the king in check from %(pieces)s") % {"pieces": _the(position, *checkers)}
    return _refusal("in-check", reason, position.kings[position.turn], *checkers)

"""The chessboard. A move is tapped as its two squares, and then the new piece if it promotes."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.boards import svg
from games.boards.interface import Board, Scene
from games.engines._chess import PIECE_NAMES, ChessState
from games.seat_names import COLOURS

SQUARE = 45
_FILES, _RANKS = "abcdefgh", "12345678"
_PROMOTIONS = "QRBN"
_WORDS = {
    "K": gettext_lazy("king"),
    "Q": gettext_lazy("queen"),
    "R": gettext_lazy("rook"),
    "B": gettext_lazy("bishop"),
    "N": gettext_lazy("knight"),
    "P": gettext_lazy("pawn"),
}
_WRITTEN_MOVE = re.compile(r"(?P<kind>[KQRBN]?)(?P<origin>.*)(?P<target>[a-h][1-8])")

Places = dict[str, tuple[float, float]]


class ChessBoard(Board[ChessState]):
    turns_round = True

    def draw(self, scene: Scene[ChessState]) -> str:
        state, places = scene.state, _places(from_black=scene.viewer == 2)
        parts = [_squares(from_black=scene.viewer == 2)]
        if scene.last_move and (move := state.last_move):
            parts += [svg.at(*places[name], "", svg.square("moved", SQUARE / 2)) for name in move[:2]]
        if king := state.checked_king:
            parts.append(svg.at(*places[king], "", svg.tag("circle", "checked", r=SQUARE / 2 - 1)))
        pieces = state.pieces
        for name, place in places.items():
            if scene.recording:
                parts.append(_target(name, place, pieces.get(name, ""), state.turn))
            elif name in pieces:
                parts.append(svg.at(*place, "", svg.title(_label(name, pieces[name])), _piece(pieces[name])))
        parts += _bad_move(scene, places)
        for name in state.find_move(scene.hint)[:2] if scene.hint else ():
            parts.append(svg.at(*places[name], "", svg.suggested(SQUARE / 2 - 2)))
        box = (0, 0, 8 * SQUARE, 8 * SQUARE)
        return svg.svg("drawing chess", box, *parts, role="group", aria_label=_("The board"))

    def draw_hands(self, scene: Scene[ChessState]) -> str:
        """What a pawn may become. The page shows these once a pawn is tapped to the last rank."""
        if not scene.recording:
            return ""
        return svg.tag("div", "choices", *(_promotion(kind, scene.state.turn) for kind in _PROMOTIONS))

    def taps(self, state: ChessState, move: str) -> Sequence[str]:
        origin, target, promotion = state.find_move(move)
        return (origin, target, PIECE_NAMES[promotion]) if promotion else (origin, target)

    def meant(self, state: ChessState, taps: Sequence[str]) -> Sequence[str]:
        own = [name for name, piece in state.pieces.items() if piece == _of_player(piece.upper(), state.turn)]
        if taps[-1] in own:
            return [taps[-1] + target for target in _places(from_black=False) if target != taps[-1]]
        return [taps[0] + taps[-1]] if taps[0] in own else []

    def describe(self, before: ChessState, move: str, after: ChessState, names: Sequence[str]) -> str:
        if not after.last_move:
            return super().describe(before, move, after, names)
        (origin, target, promotion), pieces, left = after.last_move, before.pieces, after.pieces
        facts = {"name": names[before.turn - 1], "move": move, "origin": origin, "target": target}
        if move.startswith("O-O"):
            return _("%(name)s castled: %(move)s.") % facts
        words = _("%(name)s played %(move)s: the %(piece)s from %(origin)s to %(target)s.")
        said = [words % {**facts, "piece": _WORDS[pieces[origin].upper()]}]
        for square, piece in pieces.items():
            if square != origin and left.get(square) != piece:
                taken = {"piece": _WORDS[piece.upper()], "square": square}
                said.append(_("It takes the %(piece)s on %(square)s.") % taken)
        if promotion:
            said.append(_("It becomes a %(piece)s.") % {"piece": _WORDS[promotion]})
        return " ".join(said)

    def remark(self, state: ChessState) -> str:
        if state.is_over:
            return _("Checkmate.") if state.checked_king else _("Stalemate.")
        return _("Check.") if state.checked_king else ""


@cache
def _places(*, from_black: bool) -> Places:
    """Each square's centre, in reading order."""
    files, ranks = (_FILES[::-1], _RANKS) if from_black else (_FILES, _RANKS[::-1])
    return {
        file + rank: ((column + 0.5) * SQUARE, (row + 0.5) * SQUARE)
        for row, rank in enumerate(ranks)
        for column, file in enumerate(files)
    }


@cache
def _squares(*, from_black: bool) -> str:
    """The files and ranks are named inside the squares, which leaves these as large as a phone allows."""
    parts = [svg.tag("rect", "light", width=8 * SQUARE, height=8 * SQUARE)]
    for (file, rank), (x, y) in ((tuple(name), at) for name, at in _places(from_black=from_black).items()):
        if (_FILES.index(file) + _RANKS.index(rank)) % 2 == 0:
            parts.append(svg.at(x, y, "", svg.square("dark", SQUARE / 2)))
        if x < SQUARE:
            parts.append(svg.text(rank, x - 18.5, y - 16.5, "coordinate", 8.5))
        if y > 7 * SQUARE:
            parts.append(svg.text(file, x + 18.5, y + 16.5, "coordinate", 8.5))
    return svg.tag("g", "", *parts, aria_hidden="true")


@cache
def _piece(piece: str) -> str:
    """Centred on the origin. White's are in upper case."""
    return svg.tag(
        "use",
        "man white" if piece.isupper() else "man black",
        href=f"{static('games/chessmen.svg')}#{PIECE_NAMES[piece.upper()]}",
        transform=f"scale({SQUARE / 100:g}) translate(-50 -49)",
    )


def _of_player(kind: str, player: int) -> str:
    return kind if player == 1 else kind.lower()


def _label(square: str, piece: str) -> str:
    if not piece:
        return square
    colour = _(COLOURS[piece.islower()])
    return _("%(square)s: %(colour)s’s %(piece)s") % {
        "square": square,
        "colour": colour,
        "piece": _WORDS[piece.upper()],
    }


def _target(name: str, place: tuple[float, float], piece: str, turn: int) -> str:
    """A square to tap. One that the picked piece can reach shows a dot, or a ring round what it takes."""
    parts = [svg.square("reach", SQUARE / 2)]
    if not piece:
        parts.append(svg.tag("circle", "dot", r=7))
    elif piece == _of_player(piece.upper(), turn):
        parts.append(_piece(piece))
    else:
        parts += [svg.tag("circle", "ring", r=SQUARE / 2 - 2.5), _piece(piece)]
    return svg.at(*place, "target", *parts, data_tap=name, aria_label=_label(name, piece))


def _promotion(kind: str, player: int) -> str:
    half = SQUARE / 2
    picture = svg.svg(
        "drawing chess",
        (-half, -half, SQUARE, SQUARE),
        svg.square("light", half, 5),
        _piece(_of_player(kind, player)),
        aria_hidden="true",
    )
    caption = svg.tag("small", "", str(_WORDS[kind]))
    return svg.tag("button", "choice promotion", picture, caption, type="button", data_tap=PIECE_NAMES[kind])


def _bad_move(scene: Scene[ChessState], places: Places) -> Iterator[str]:
    """The piece, faint, where it was written to go, and a ring round each that shows why it may not."""
    written, pieces = _WRITTEN_MOVE.match(scene.bad_move), scene.state.pieces
    target = written["target"] if written else ""
    if written:
        piece = pieces.get(written["origin"]) or _of_player(written["kind"] or "P", scene.state.turn)
        ghost = "" if target in pieces else svg.tag("g", "ghost", _piece(piece))
        yield svg.at(*places[target], "tried", svg.square("outline", SQUARE / 2 - 2, 3), ghost)
    for name in scene.bad_places:
        if name != target or name in pieces:
            yield svg.at(*places[name], "", svg.fault(SQUARE / 2 - 2))

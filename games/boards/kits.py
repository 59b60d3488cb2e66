"""The built-in games as sheets to print and cut out. A sheet is in millimetres, and fits A4 and Letter."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards import continuum, svg, zodiac_zoo
from games.engines import State
from games.engines._continuum import Block, ContinuumState
from games.engines._zodiac_zoo import ZooState

WIDTH, HEIGHT = 188, 252
_SCALE = 0.66  # millimetres to a unit of the drawings
_CUBE = 19


class Sheet(NamedTuple):
    name: str
    instructions: str  # printed above the drawing, where there is room for three lines
    markup: str


def sheets_for(state: State) -> list[Sheet]:
    """All that is needed to play from this opening position; nothing for a plug-in's game."""
    if isinstance(state, ZooState):
        return list(_zodiac_zoo(state))
    return list(_continuum(state)) if isinstance(state, ContinuumState) else []


def _zodiac_zoo(state: ZooState) -> Iterator[Sheet]:
    grid = zodiac_zoo.Grid(state)
    places = [
        svg.at(*grid.places[card.name], "", svg.square("cut", zodiac_zoo.CARD, 6)) for card in grid.cards
    ]
    spots = [
        svg.at(*grid.places[name], "", zodiac_zoo.empty_spot(outer=len(spot.cards) == 1))
        for name, spot in state.spots().items()
    ]
    yield from _in_halves("zoo", grid.box, grid.table() + "".join(places + spots))

    cards = sorted(grid.cards, key=lambda card: (not card.value, card.value))
    faces = [zodiac_zoo.card_face(card) + svg.square("cut", zodiac_zoo.CARD, 6) for card in cards]
    how = _("Cut out each card along its grey line. Shuffle them, and deal one face up to each square.")
    yield from _tiled(_("Cards"), how, [_scaled(face, 0.62) for face in faces], 37.5, 37.5)

    pieces = [
        zodiac_zoo.chip(player, face)
        for player in (1, 2)
        for face, count in state.hand(player).items()
        for _copy in range(count)
    ]
    pieces += [zodiac_zoo.marker(player) for player in (1, 2) for _card in cards]
    pieces += [zodiac_zoo.marker(None)] * 8
    how = _(
        "Cut along the grey lines. Each player takes the numbered chips of one shape. "
        "A tick marks a card as won, and = as tied."
    )
    squares = [_scaled(piece + svg.square("cut", 13)) for piece in pieces]
    yield from _tiled(_("Chips and markers"), how, squares, 17.2, 17.2)


def _continuum(state: ContinuumState) -> Iterator[Sheet]:
    sides = [
        svg.at(0, 0, "", svg.text(_(side), 45, 172, "coordinate", 9), turned=turns)
        for turns, side in enumerate(continuum.SIDES)
    ]
    yield from _in_halves("continuum", continuum.BOX, continuum.Grid(state).table() + "".join(sides))
    how = _(
        "Cut round each block with its lid and its tab. Fold along the inner lines, with the pictures "
        "outside. Glue the tab under the first face, and fold the lid down. The bottom stays open."
    )
    for player, _place in sorted(state.seating):
        blocks = [state.blocks_of(f"{name}@a1sw")[0] for name in state.hand(player)]
        nets = [_net(block._replace(player=player)) for block in blocks]
        yield from _tiled(_("Blocks for player %(number)d") % {"number": player}, how, nets, 94, 42)


def _net(block: Block) -> str:
    """The faces as met on walking round the block to the right, a lid over the first, and a tab."""
    half, left = _CUBE / 2, -1.5 * _CUBE - 3
    parts = []
    for index, side in enumerate(("South", "East", "North", "West")):
        face = continuum.face_picture(block.faces[side], 0, 14, is_head=block.is_head)
        mark = svg.at(0, -8, "", svg.seat_shape(block.player, 1.3))
        parts.append(svg.at(left + index * _CUBE, half, "", svg.square("panel", half), face, mark))
    lid = svg.tag("g", "", continuum.block_from(0, block), transform="scale(.31)")
    parts.append(svg.at(left, -half, "", svg.square("panel", half), lid))
    parts.append(svg.tag("path", "cut", d=f"M{left + 3.5 * _CUBE} 0l6 2v{_CUBE - 4}l-6 2"))
    parts.append(svg.text(block.name, left - half + 3.2, 1.8 - _CUBE, size=2.4))
    return svg.tag("g", f"seat-{block.player}", *parts)


def _in_halves(classes: str, box: Sequence[float], drawing: str) -> Iterator[Sheet]:
    left, top, width, height = box
    size = {"width": width * _SCALE / 2, "height": height * _SCALE}
    left_half = _("The board: left half"), _("Cut off the margin to the right of the board.")
    right_half = _("The board: right half"), _("Lay the left half against this one, and tape them together.")
    for words, start in ((left_half, left), (right_half, left + width / 2)):
        half = svg.svg(classes, (start, top, width / 2, height), drawing, x=30, y=2, **size)
        yield Sheet(*words, _sheet(half))


def _tiled(name: str, how: str, pieces: Sequence[str], width: float, height: float) -> Iterator[Sheet]:
    across = int(WIDTH // width)
    per_sheet = across * int(HEIGHT // height)
    for start in range(0, len(pieces), per_sheet):
        tiles = [
            svg.at((index % across + 0.5) * width, (index // across + 0.5) * height, "", piece)
            for index, piece in enumerate(pieces[start : start + per_sheet])
        ]
        yield Sheet(name, how, _sheet(*tiles))


def _scaled(drawing: str, scale: float = _SCALE) -> str:
    return svg.tag("g", "", drawing, transform=f"scale({scale})")


def _sheet(*parts: str) -> str:
    return svg.svg("drawing", (0, 0, WIDTH, HEIGHT), *parts, aria_hidden="true")

"""Continuum's board, from above.

No two pieces are ever side by side, so a block has room to be drawn with its four faces folded out, each
with its feet towards the seat that sees it. The viewer's face is the large one, on a pointer.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from django.utils.translation import gettext as _

from clubs.speech import in_a_row
from games.boards import svg
from games.boards.interface import Board, Scene
from games.engines import PASS
from games.engines._continuum import Animal, Block, ContinuumState, Face, Space
from games.engines._continuum.board import CORNERS
from games.engines._continuum.moves import CAPTURE, PLACE, SWAP
from games.engines._continuum.state import POINTS_PER_PIECE_IN_HAND

CELL = 30
SIDES = ("South", "West", "North", "East")  # clockwise
ANIMALS = {"l": "lion", "m": "moose", "t": "tiger", "z": "zebra"}
BOX = (-190, -182, 372, 372)
_OUTLINE = "M-7-22.5q7-7 14 0L22.5-7q7 7 0 14L7 22.5q-7 7-14 0L-22.5 7q-7-7 0-14z"
_POINTER = "M-20 12L-6.9 2.2A12 12 0 1 1-6.9 21.8z"  # a disc with a point, the way that its animal faces


class ContinuumBoard(Board[ContinuumState]):
    turns_round = True

    def draw(self, scene: Scene[ContinuumState]) -> str:
        state = scene.state
        viewer, side = _point_of_view(scene)
        grid, blocks = Grid(state, side), state.blocks()
        last = [block.space for block in state.blocks_of(scene.last_move)] if scene.last_move else []
        parts = [grid.table(), *_seats(state, side)]
        parts += [svg.at(*grid.places[name], "", svg.tag("path", "last halo", d=_OUTLINE)) for name in last]
        parts += [_standing(block, grid) for block in blocks.values()]
        parts += [_animal(animal, viewer, grid) for animal in state.animals(viewer)]
        if scene.bad_move:
            tried = [block for block in state.blocks_of(scene.bad_move) if block.space not in blocks]
            parts += [_standing(block, grid, "tried") for block in tried]
        parts += [svg.at(*grid.places[name], "", svg.fault(27)) for name in scene.bad_places]
        for block in state.blocks_of(scene.hint) if scene.hint else ():
            parts.append(svg.at(*grid.places[block.space], "", svg.suggested(29, block_from(side, block))))
        if scene.recording:
            parts += [_target(space, *grid.places[space.name]) for space in grid.spaces if space.colour]
        label = _("The board, seen from the %(side)s") % {"side": _(SIDES[side])}
        return svg.svg("drawing continuum", BOX, *parts, role="group", aria_label=label)

    def draw_hands(self, scene: Scene[ContinuumState]) -> str:
        state = scene.state
        if scene.recording:
            return _hand(state, state.turn, "tray", tappable=True) + _choices(state, _point_of_view(scene)[1])
        if scene.waiting:
            return _hand(state, scene.waiting, "tray")
        return "".join(_hand(state, seat.player, "hand") for seat in sorted(state.seating))

    def taps(self, state: ContinuumState, move: str) -> Sequence[str]:
        if move == PASS:
            return (move,)
        blocks = state.blocks_of(move)
        return blocks[0].name, blocks[0].space, _choice_name(blocks)

    def meant(self, state: ContinuumState, taps: Sequence[str]) -> Sequence[str]:
        held, blocks = state.hand(state.turn), state.blocks()
        if taps[-1] in held:
            name, colour = taps[-1], "red" if taps[-1][0] == "H" else "black"
            places = [
                each.name for each in state.spaces() if each.colour == colour and each.name not in blocks
            ]
        elif taps[0] in held:
            name, places = taps[0], [taps[-1]]
        else:
            return []
        standing = blocks.get(taps[-1])
        sign = PLACE if not standing else SWAP if standing.player == state.turn else CAPTURE
        if standing and sign == CAPTURE and not (standing.is_head and name[0] == "H"):
            sign = PLACE
        return [f"{name}{sign}{place}{corner}" for place in places for corner in CORNERS]

    def describe(self, before: ContinuumState, move: str, after: ContinuumState, names: Sequence[str]) -> str:
        mover, earlier, said = before.turn, before.blocks(), []
        for block in before.blocks_of(move):
            old, animal = earlier.get(block.space), block.faces[dict(before.seating)[mover]].animal
            facts = {"name": names[mover - 1], "animal": _(animal), "space": block.space}
            if old and old.player != mover:
                words = _("%(name)s captured %(owner)s’s head on %(space)s.")
                facts["owner"] = names[old.player - 1]
            elif old:
                words = _("%(name)s swapped the block on %(space)s.")
            elif block.is_head:
                words = _("%(name)s put a %(animal)s’s head on %(space)s.")
            else:
                words = _("%(name)s completed a %(animal)s with a body on %(space)s.")
            said.append(words % facts)
        for player, name in enumerate(names, 1):
            had, has = _scoring(before, player), _scoring(after, player)
            for words, changed in (
                (_("%(name)s loses the %(animal)s on %(space)s."), had - has),
                (_("%(name)s gains a %(animal)s on %(space)s."), has - had),
            ):
                said += [
                    words % {"name": name, "animal": _(animal), "space": head}
                    for animal, head, body in sorted(changed)
                    if player != mover or body in earlier  # the mover's new body has been told already
                ]
        return " ".join(said)

    def legend(self) -> Sequence[str]:
        return [
            _("A block’s large picture is what your seat sees. The small ones are what the others see."),
            _("A solid link is an animal that faces your seat, with its points. A dotted one is blocked."),
            _("Heads go on the red circles, and bodies on the black squares."),
        ]

    def remark(self, state: ContinuumState) -> str:
        if state.is_over or len(state.blocks()) >= len(state.seating):
            return ""
        words = _("A block in hand costs %(points)d: all start at −%(start)d.")
        return words % {
            "points": -POINTS_PER_PIECE_IN_HAND,
            "start": -POINTS_PER_PIECE_IN_HAND * len(_all_blocks()),
        }


def _scoring(state: ContinuumState, player: int) -> set[tuple[str, str, str]]:
    return {(animal.animal, animal.head, animal.body) for animal in state.animals(player) if animal.points}


class Grid:
    """Where each space is drawn, round the centre, when one side of the table is nearest."""

    def __init__(self, state: ContinuumState, side: int = 0) -> None:
        self.side = side
        self.spaces = state.spaces()
        self.places = {}
        for space in self.spaces:
            right, up = space.file - 5, space.rank - 5
            for _turn in range(side):
                right, up = -up, right
            self.places[space.name] = right * CELL, -up * CELL

    def table(self) -> str:
        x, y, width, height = BOX
        edge = 11 * CELL // 2
        lines = "".join(f"M{at} {-edge}V{edge}M{-edge} {at}H{edge}" for at in range(-edge, edge + 1, CELL))
        parts = [svg.tag("rect", "wood", x=x, y=y, width=width, height=height, rx=10)]
        parts.append(svg.tag("path", "lines", d=lines))
        for space in self.spaces:
            x, y = self.places[space.name]
            across, down = (
                (space.name[1:], space.name[0]) if self.side % 2 else (space.name[0], space.name[1:])
            )
            if space.colour:
                parts.append(svg.at(x, y, f"space {space.colour}", _space(space)))
            if y == 5 * CELL:
                parts.append(svg.text(across, x, 183, "coordinate", 10.5))
            if x == -5 * CELL:
                parts.append(svg.text(down, -183, y, "coordinate", 10.5))
        return svg.tag("g", "", *parts, aria_hidden="true")


def _space(space: Space) -> str:
    return svg.tag("circle", r=8) if space.colour == "red" else svg.square("", 6.5, 2)


def face_picture(face: Face, y: float, size: float, *, is_head: bool) -> str:
    name = f"{face.animal}-{'head' if is_head else 'body'}"
    return svg.picture(name, 0, y, size, mirrored=face.facing == "right")


def block_from(side: int, block: Block) -> str:
    """A block as it is drawn when this side of the table is nearest."""
    faces = tuple(block.faces[seat] for seat in SIDES[side:] + SIDES[:side])
    return _block(block.player, block.is_head, faces)


def _standing(block: Block, grid: Grid, classes: str = "") -> str:
    words = _("%(space)s: player %(number)d's %(name)s.")
    label = words % {"space": block.space, "number": block.player, "name": block.name}
    title = svg.title(f"{label} {_seen(block, SIDES[grid.side])}")
    return svg.at(*grid.places[block.space], classes, title, block_from(grid.side, block))


@cache
def _block(player: int, is_head: bool, faces: tuple[Face, ...]) -> str:
    near, scale = faces[0], 1 if is_head else 0.86
    far = [
        svg.at(0, -2, "", face_picture(face, 15, 14 * scale, is_head=is_head), turned=turns)
        for turns, face in enumerate(faces[1:], 1)
    ]
    return "".join(
        [
            svg.tag("path", f"block seat-{player}", d=_OUTLINE),
            svg.tag("g", "far", *far),
            svg.tag("path", "near", d=_POINTER, transform="scale(-1 1)" if near.facing == "right" else None),
            face_picture(near, 12, 21 * scale, is_head=is_head),
            svg.at(0, -5, "", svg.seat_shape(player, 4.8)),
        ]
    )


def _seen(block: Block, seat: str) -> str:
    return _("%(seat)s sees a %(animal)s facing %(facing)s.") % {
        "seat": _(seat),
        **block.faces[seat].in_words(),
    }


def _point_of_view(scene: Scene[ContinuumState]) -> tuple[int, int]:
    sides = {seat.player: SIDES.index(seat.place) for seat in scene.state.seating}
    viewer = scene.viewer or min(sides, key=sides.__getitem__)
    return viewer, sides[viewer]


def _seats(state: ContinuumState, side: int) -> Iterator[str]:
    """A bar along each player's edge, with their shape."""
    for player, place in state.seating:
        bar = svg.tag("path", f"edge seat-{player}", d="M-140 172H140")
        shape = svg.at(0, 171, "", svg.seat_shape(player, 7))
        yield svg.at(0, 0, "", svg.title(_(place)), bar, shape, turned=SIDES.index(place) - side)


def _animal(animal: Animal, viewer: int, grid: Grid) -> str:
    """A link from head to body, which runs between any blocks in its way, with the points or a cross."""
    (head_x, head_y), (body_x, body_y) = grid.places[animal.head], grid.places[animal.body]
    line = f"M{head_x} {head_y + 26}L{body_x} {body_y - 26}"
    facts = {**animal._asdict(), "animal": _(animal.animal), "blockers": in_a_row(animal.blocked_by)}
    if animal.blocked_by:
        label = _("The %(animal)s on %(head)s and %(body)s is blocked by %(blockers)s.") % facts
        sign = svg.tag("circle", r=7) + svg.cross("barred-cross", 3)
    else:
        label = _("The %(animal)s on %(head)s and %(body)s scores %(points)d.") % facts
        sign = svg.tag("circle", r=9) + svg.text(animal.points, classes="on-solid", size=10.5)
    return svg.tag(
        "g",
        "animal blocked" if animal.blocked_by else f"animal seat-{viewer}",
        svg.title(label),
        svg.tag("path", "link-casing", d=line),
        svg.tag("path", "link", d=line),
        svg.at((head_x + body_x) / 2, (head_y + body_y) / 2, "", sign),
    )


@cache
def _target(space: Space, x: float, y: float) -> str:
    reach = svg.tag("path", "reach", d="M0-30L30 0L0 30L-30 0z")
    hint = svg.tag("circle", "hint", r=15)
    return svg.at(x, y, "target", reach, hint, data_tap=space.name, aria_label=space.name)


def _hand(state: ContinuumState, player: int, look: str, *, tappable: bool = False) -> str:
    held, tiles = state.hand(player), []
    for name in _all_blocks():
        part = "head" if name[0] == "H" else "body"
        first, second = ANIMALS[name[1]], ANIMALS[name[2]]
        words = _("Head: %(first)s, %(second)s") if part == "head" else _("Body: %(first)s, %(second)s")
        pictures = [
            svg.svg("", (-11, -11, 22, 22), svg.picture(f"{animal}-{part}", 0, 0, 22))
            for animal in (first, second)
        ]
        tile = svg.tag(
            "button" if tappable else "span",
            "piece",
            *pictures,
            svg.tag("small", "", name),
            type="button" if tappable else None,
            role=None if tappable else "img",
            data_tap=name if tappable else None,
            aria_label=words % {"first": _(first), "second": _(second)} + f", {name}",
        )
        if name in held:
            tiles.append(tile)
        elif look == "tray":  # so that each block keeps its place under the finger
            tiles.append(svg.tag("span", "piece spent"))
    label = _("Player %(number)d's hand") % {"number": player}
    mark = "" if look == "tray" else svg.tag("i", f"mark seat-{player}")
    classes = f"{look} blocks seat-{player}"
    return svg.tag("div", classes, mark, *tiles, role="group", aria_label=label)


def _all_blocks() -> list[str]:
    return [
        kind + first + second for kind in "HB" for first in ANIMALS for second in ANIMALS if first < second
    ]


def _choice_name(blocks: Sequence[Block]) -> str:
    return "+".join(f"{block.name}:{block.corner}" for block in blocks)


def _choices(state: ContinuumState, side: int) -> str:
    """A button for each way to turn a block and to capture with it. The mover's face is the large one."""
    place = next(seat.place for seat in state.seating if seat.player == state.turn)
    mover = SIDES.index(place)
    ways = {_choice_name(blocks): blocks for move in state.legal_moves() if (blocks := state.blocks_of(move))}
    buttons = []
    for name, blocks in ways.items():
        pictures = [
            svg.svg(
                "drawing", (-29, -29, 58, 58), svg.at(0, 0, "", block_from(mover, block), turned=mover - side)
            )
            for block in blocks
        ]
        words = f"{_(blocks[0].faces[place].animal)}, {blocks[0].corner}"
        if len(blocks) > 1:
            words = _("capture: %(name)s") % blocks[1]._asdict()
        label = f"{blocks[0].name}: {words}. {_seen(blocks[0], place)}"
        caption = svg.tag("small", "", words)
        buttons.append(
            svg.tag("button", "choice", *pictures, caption, type="button", data_tap=name, aria_label=label)
        )
    return svg.tag("div", "choices", *buttons)

"""The board and the blocks: what each side of the table sees, and what can hide it.

A space is `rank * 11 + file`. Sets of spaces and of blocks are bit masks.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

from clubs.speech import gettext_noop

SIZE = 11
SPACE_NAMES = [f"{file}{rank}" for rank in range(1, SIZE + 1) for file in "abcdefghijk"]
SPACES = {name: space for space, name in enumerate(SPACE_NAMES)}
OFF_BOARD = len(SPACE_NAMES)  # It counts as filled, and so blocks any animal whose body would stand there.

_RIM = frozenset(rank * SIZE + file for rank in range(0, SIZE, 2) for file in range(0, SIZE, 2))
_INNER = frozenset(rank * SIZE + file for rank in range(1, SIZE, 2) for file in range(1, SIZE, 2))
RED_AND_BLACK = {"standard": (_INNER, _RIM), "red-rim": (_RIM, _INNER)}

# Clockwise, and in step: each corner is on the left of the side with the same index.
SIDES = (gettext_noop("South"), gettext_noop("West"), gettext_noop("North"), gettext_noop("East"))
CORNERS = ("sw", "nw", "ne", "se")
_AHEAD = ((0, 1), (1, 0), (0, -1), (-1, 0))

ANIMALS = (gettext_noop("lion"), gettext_noop("moose"), gettext_noop("tiger"), gettext_noop("zebra"))
PAIRS = list(combinations(range(len(ANIMALS)), 2))
# Blocks 0 to 5 are the heads and 6 to 11 the bodies.
BLOCK_NAMES = [f"{kind}{ANIMALS[first][0]}{ANIMALS[second][0]}" for kind in "HB" for first, second in PAIRS]
BLOCKS = range(len(BLOCK_NAMES))
HEADS = (1 << len(PAIRS)) - 1
BODIES = HEADS << len(PAIRS)

# A picture is `2 * animal`, plus one if it faces the viewer's right.
PICTURES = range(2 * len(ANIMALS))
BLOCKS_SHOWING = [
    sum(1 << block for block in BLOCKS if picture // 2 in PAIRS[block % len(PAIRS)]) for picture in PICTURES
]


View = tuple[int, int, int]
"""How one side sees a standing block: its picture, the space where the other half of its animal would
stand, and that animal's lane, the spaces where a piece blocks it."""


@dataclass(slots=True)
class Piece:
    """A block on a space, turned one way."""

    block: int
    space: int
    corner: int  # of the block's first animal
    is_head: bool
    pictures: tuple[int, ...]  # by side
    views: tuple[View, ...]


def _step(space: int, side: int, ahead: int, right: int) -> int:
    files, ranks = _AHEAD[side]
    file = space % SIZE + ahead * files + right * ranks
    rank = space // SIZE + ahead * ranks - right * files
    return rank * SIZE + file if 0 <= file < SIZE and 0 <= rank < SIZE else OFF_BOARD


@cache
def _lane(body: int, side: int) -> int:
    in_front = [_step(body, side, -distance, 0) for distance in range(1, SIZE)]
    diagonal = [_step(body, side, -1, aside) for aside in (-1, 1)]
    return sum(1 << space for space in in_front + diagonal if space != OFF_BOARD)


@cache
def view(is_head: bool, space: int, side: int, picture: int) -> View:
    behind = -1 if picture % 2 else 1
    if not is_head:
        return picture, _step(space, side, 3, -behind), _lane(space, side)
    body = _step(space, side, -3, behind)
    return picture, body, 1 << OFF_BOARD if body == OFF_BOARD else _lane(body, side)


@cache
def _pictures(block: int, corner: int) -> tuple[int, ...]:
    return tuple(_picture(block, corner, side) for side in range(len(SIDES)))


def _picture(block: int, corner: int, side: int) -> int:
    first, second = PAIRS[block % len(PAIRS)]
    turns = (corner - side) % 4  # 0: the first animal's corner is on the viewer's left; 3: on their right
    animal = first if turns in (0, 3) else second
    corner_on_right = turns % 2
    # Heads look towards their corner and bodies away from it.
    return 2 * animal + (corner_on_right if block < len(PAIRS) else 1 - corner_on_right)


@cache
def piece(block: int, space: int, corner: int) -> Piece:
    is_head = block < len(PAIRS)
    pictures = _pictures(block, corner)
    views = tuple([view(is_head, space, side, picture) for side, picture in enumerate(pictures)])
    return Piece(block, space, corner, is_head, pictures, views)


@cache
def ways_to_show(picture: int, side: int, hand: int) -> list[tuple[int, int]]:
    """Each block of a hand of one kind that can show a side this picture, with the corner that does it."""
    return [
        (block, corner)
        for block in members(hand & BLOCKS_SHOWING[picture])
        for corner in range(len(CORNERS))
        if _pictures(block, corner)[side] == picture
    ]


Site = tuple[int, int, int, int]


@cache
def head_sites(variant: str, side: int) -> list[Site]:
    """Where a head has its body's space on the board: its space, direction, body's space and lane.

    The head's own space is added to the lane, as a piece there rules the site out too.
    """
    red, _ = RED_AND_BLACK[variant]
    sites = [(space, *view(True, space, side, direction)) for space in sorted(red) for direction in (0, 1)]
    return [(space, way, body, lane | 1 << space) for space, way, body, lane in sites if body != OFF_BOARD]


def members(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]

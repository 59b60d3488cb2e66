"""Continuum's notation. A move is one step, or a placed body and a capture joined by `+`."""

import re
from functools import cache
from itertools import product

from clubs.speech import gettext as _
from games.engines._continuum.board import BLOCK_NAMES, CORNERS, SPACE_NAMES, SPACES, Piece, piece
from games.engines._errors import Unreadable

PLACE, CAPTURE, SWAP = "@", "x", "="

_STEP = re.compile(r"([hb][lmtz]{2})([@x=]?)([a-z][0-9]{1,3})([ns][ew])")
# Naming the animals the other way round names the opposite corner: two quarter turns.
_BLOCKS = {name.lower(): (block, 0) for block, name in enumerate(BLOCK_NAMES)} | {
    (name[0] + name[2] + name[1]).lower(): (block, 2) for block, name in enumerate(BLOCK_NAMES)
}


def write_step(block: int, sign: str, space: int, corner: int) -> str:
    return f"{BLOCK_NAMES[block]}{sign}{SPACE_NAMES[space]}{CORNERS[corner]}"


def _parse_step(text: str) -> tuple[int, str, int, int]:
    match = _STEP.fullmatch(text)
    if not match:
        raise Unreadable(_("A step is a block, a sign, a space and a corner, such as Hlz@f8sw."))
    name, sign, space, corner = match.groups()
    if name not in _BLOCKS:
        raise Unreadable(_("A block has two different animals."))
    if space not in SPACES:
        raise Unreadable(_("The board has no space %(space)s.") % {"space": space})
    block, turns = _BLOCKS[name]
    return block, sign or PLACE, SPACES[space], (CORNERS.index(corner) + turns) % 4


def canonical(text: str) -> str:
    sign, first, new_head = parse_move(text)
    step = write_step(first.block, sign, first.space, first.corner)
    if not new_head:
        return step
    return f"{step}+{write_step(new_head.block, CAPTURE, new_head.space, new_head.corner)}"


def parse_move(move: str) -> tuple[str, Piece, Piece | None]:
    """A move's first sign, the piece that it stands on the board, and the head that captures with it."""
    first, plus, second = move.partition("+")
    sign, standing = _read_step(first)
    if not plus:
        return sign, standing, None
    second_sign, new_head = _read_step(second)
    if standing.is_head or sign != PLACE or second_sign != CAPTURE:
        raise Unreadable(_("Only a placed body and a capture are joined by +, as in Blt@g5se+Hlmxf8sw."))
    return sign, standing, new_head


@cache  # Only readable steps are kept, and there are only so many.
def _read_step(step: str) -> tuple[str, Piece]:
    block, sign, space, corner = _parse_step(step.lower())
    return sign, piece(block, space, corner)


def spellings(move: str) -> list[str]:
    return ["+".join(steps) for steps in product(*map(_step_spellings, move.split("+")))]


def _step_spellings(step: str) -> list[str]:
    opposite = CORNERS[CORNERS.index(step[-2:]) - 2]
    both = [step, f"{step[0]}{step[2]}{step[1]}{step[3:-2]}{opposite}"]
    return both + [text.replace(PLACE, "") for text in both] if step[3] == PLACE else both

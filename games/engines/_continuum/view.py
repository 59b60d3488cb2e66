"""A Continuum position in plain words, for drawings."""

from typing import NamedTuple

from clubs.speech import gettext as _
from clubs.speech import pgettext
from games.engines._continuum.board import ANIMALS, BLOCK_NAMES, CORNERS, SIDES, SPACE_NAMES, Piece


class Space(NamedTuple):
    name: str  # "f8"
    file: int  # from 0 in the west
    rank: int  # from 0 in the south
    colour: str  # "red", "black", or empty where no piece stands


class Face(NamedTuple):
    animal: str  # "lion"
    facing: str  # "left" or "right", as the player on that side sees it

    def in_words(self) -> dict[str, str]:
        """Both fields in the reader's language, for a sentence's placeholders."""
        facing = pgettext("facing", "left") if self.facing == "left" else pgettext("facing", "right")
        return {"animal": _(self.animal), "facing": facing}


class Block(NamedTuple):
    name: str  # "Hlz"
    is_head: bool
    space: str
    corner: str  # of the animal named first
    player: int
    faces: dict[str, Face]  # by side: "South", "West", "North", "East"


class Animal(NamedTuple):
    """A head and a body that line up for one player."""

    animal: str
    facing: str
    head: str
    body: str
    blocked_by: tuple[str, ...]  # the spaces of the pieces that block it
    points: int  # 0 when blocked


def face(picture: int) -> Face:
    return Face(ANIMALS[picture // 2], "right" if picture % 2 else "left")


def block(piece: Piece, player: int) -> Block:
    faces = {side: face(picture) for side, picture in zip(SIDES, piece.pictures, strict=True)}
    return Block(
        BLOCK_NAMES[piece.block],
        piece.is_head,
        SPACE_NAMES[piece.space],
        CORNERS[piece.corner],
        player,
        faces,
    )

"""Finds an engine's board: the built-in ones here, the others by entry point."""

import logging
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from games.boards.chess import ChessBoard
from games.boards.continuum import ContinuumBoard
from games.boards.interface import Board
from games.boards.zodiac_zoo import ZooBoard
from games.engines import Engine
from games.engines._registry import is_built_in

logger = logging.getLogger(__name__)

BUILT_IN: dict[str, Board[Any]] = {
    "zodiac-zoo": ZooBoard(),
    "continuum": ContinuumBoard(),
    "chess": ChessBoard(),
}
ENTRY_POINT_GROUP = "gamut.boards"


@cache
def board_of(engine: Engine) -> Board[Any]:
    if is_built_in(engine):
        return BUILT_IN[engine.slug]
    for entry_point in entry_points(group=ENTRY_POINT_GROUP, name=engine.slug):
        try:
            board = entry_point.load()()
            if not isinstance(board, Board):
                raise TypeError("it is not a Board")
        except Exception as error:  # The game can still be recorded on the plain board.
            logger.error("The board plug-in %s is left out: %r", entry_point.value, error)
        else:
            return board
    return Board()

"""The levels, and the one way to ask for a move."""

import time
from collections.abc import Sequence
from enum import StrEnum
from random import Random

from games.computer.budget import Budget, Clock
from games.computer.search import Search
from games.engines import Engine, State


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class NoMove(ValueError):
    """The computer has no move to make, as when the leg is over. Its argument is a sentence."""


# The levels differ only in how much they think. Easy glances at two moves, medium plays some twenty
# games out, and hard uses all that it is given.
MOST_WORK = {Level.EASY: 7, Level.MEDIUM: 1000}


def check_plays(engine: Engine) -> None:
    if not engine.computer_plays:
        raise NoMove(f"The computer does not play {engine.name}.")


def choose_move(
    engine: Engine,
    legs: Sequence[State],
    *,
    level: Level = Level.HARD,
    seconds: float | None = None,
    work: int | None = None,
    seed: int | str = 0,
    clock: Clock = time.monotonic,
) -> str:
    """A legal move for the player on turn in the last of `legs`, which are left as they are."""
    if seconds is None and work is None:
        raise TypeError("The search needs a bound: seconds, work or both.")
    check_plays(engine)
    if level in MOST_WORK and (work is None or work > MOST_WORK[level]):
        work = MOST_WORK[level]
    budget = Budget(seconds, work, clock)
    moves = legs[-1].legal_moves()
    if not moves:
        raise NoMove("The leg is over.")
    return moves[0] if len(moves) == 1 else Search(engine, legs, budget, Random(seed)).best_of(moves)

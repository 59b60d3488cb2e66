"""Chooses a move."""

import time
from collections.abc import Sequence
from enum import StrEnum
from math import ceil, log2
from random import Random

from games.computer.budget import Budget, Clock
from games.engines import Engine, State


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class NoMove(ValueError):
    """The computer has no move to make: the leg is over, or the engine has opted out."""


_MOST_WORK = {Level.EASY: 100, Level.MEDIUM: 5000}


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
    if not engine.computer_plays:
        raise NoMove(f"The computer does not play {engine.name}.")
    if level in _MOST_WORK:
        work = min(_MOST_WORK[level], _MOST_WORK[level] if work is None else work)
    budget, rng, state = Budget(seconds, work, clock), Random(seed), legs[-1]
    moves = list(state.legal_moves())
    if not moves:
        raise NoMove("The leg is over.")
    rng.shuffle(moves)
    results: dict[str, list[float]] = {move: [] for move in moves}
    rounds = ceil(log2(len(moves)))
    for number in range(1, rounds + 1):
        while budget.used() < number / rounds:
            move = min(moves, key=lambda move: len(results[move]))
            after = state.copy()
            after.play(move)
            budget.work_done += 1
            while not after.is_over and budget.used() < 1:
                after.play(rng.choice(after.legal_moves()))
                budget.work_done += 1
            scores = [-s if engine.lowest_wins else s for s in engine.outcome([*legs[:-1], after]).scores]
            results[move].append(scores.pop(state.turn - 1) - max(scores, default=0))
        moves.sort(key=lambda move: -sum(results[move]) / len(results[move]) if results[move] else 1e18)
        del moves[ceil(len(moves) / 2) :]
    return moves[0]

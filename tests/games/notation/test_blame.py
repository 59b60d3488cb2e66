"""A played game says who made each move, so a move that is then spoilt has a known owner."""

from collections import Counter
from itertools import groupby
from random import Random

import pytest

from games.engines import PASS, get_engine
from games.notation import Status, random_record, verify, write_record


def mistyped(move, rng):
    step, plus, capture = move.partition("+")
    return f"{step[:4]}{rng.choice('abcdefghijk')}{step[5:]}{plus}{capture}"


def misplaced(move, rng):
    return f"{move[:4]}{rng.choice('abcdefghijk')}{rng.randint(1, 11)}{rng.choice(['ne', 'nw', 'se', 'sw'])}"


def blames(players, spoil, seed, *, goes_on):
    """For each spoilt move that more than one player might have made, whether its owner is named."""
    rng, engine = Random(seed), get_engine("Continuum")
    whole = verify(random_record(engine, players, seed=seed))
    earlier = []
    for _, steps in groupby(whole.steps, key=lambda step: step.leg):
        made = [step for step in steps if step.move != PASS]
        moves = [step.move for step in made]
        for at in range(len(made) - 12, len(made)):
            leg = [*moves[:at], spoil(moves[at], rng), *(moves[at + 1 :] if goes_on else [])]
            verdict = verify(write_record(engine, whole.record.setup, players, [*earlier, leg]))
            is_open = verdict.status is Status.ILLEGAL and len(verdict.replays[-1].refusals) > 1
            if is_open and verdict.error.move == at + 1:
                yield verdict.error.player == made[at].player
        earlier.append(moves)


@pytest.mark.parametrize(("spoil", "goes_on"), [(mistyped, True), (mistyped, False), (misplaced, True)])
def test_with_passes_left_out_a_bad_move_is_nearly_always_blamed_on_its_owner(spoil, goes_on):
    right = Counter()
    for seed, players in enumerate(["ABC", "ABCD", "ABCD"]):
        right.update(blames(players, spoil, seed, goes_on=goes_on))
    assert right.total() > 30
    assert right[True] >= 0.85 * right.total()

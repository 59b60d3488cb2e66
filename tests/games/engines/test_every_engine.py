"""What holds for every engine, in seeded random play."""

import doctest
from contextlib import suppress
from random import Random

import pytest

import games.engines
import games.notation
from games.engines import PASS, IllegalMove, Setup, Unreadable, all_engines
from games.notation import Status, verify, write_record

KINDS = [
    pytest.param(engine, variant, players, id=f"{engine.slug}-{variant}-{players}")
    for engine in all_engines()
    for variant in engine.variants
    for players in engine.player_counts
]
LONGEST_LEG = 1000


def near_misses(engine, variant, moves, rng):
    """Moves spliced from two others, so that they are readable but often just wrong."""
    for _ in range(40):
        first, second = rng.choice(moves), rng.choice(moves)
        cut = rng.randrange(len(first))
        with suppress(Unreadable):
            yield engine.read_move((first[:cut] + second[cut:]).lower(), variant)


def check_position(engine, setup, state, met, rng):
    legal, scores = state.legal_moves(), state.scores()
    assert len(set(legal)) == len(legal)
    assert bool(legal) != state.is_over
    for move in legal:
        state.copy().play(move)
    met += rng.sample(legal, min(len(legal), 20))
    for move in rng.sample(legal, min(len(legal), 3)):
        if move != PASS:
            spellings = engine.spellings(move, setup.variant)
            assert spellings[0] == move
            assert {engine.read_move(text.lower(), setup.variant) for text in spellings} == {move}
    tried = {PASS, *rng.choices(met, k=40), *near_misses(engine, setup.variant, legal + met[-40:], rng)}
    for move in sorted(tried - set(legal)):
        with pytest.raises(IllegalMove):
            state.play(move)
    assert (state.legal_moves(), state.scores()) == (legal, scores)
    items = state.score_items()
    assert scores == tuple(sum(i.points for i in items if i.player == n + 1) for n in range(setup.players))


@pytest.mark.parametrize(("engine", "variant", "players"), KINDS)
def test_random_play(engine, variant, players):
    rng = Random(f"{engine.slug} {variant} {players}")
    setup = Setup(variant, players, engine.deal(variant, rng), engine.editions[-1])
    legs, states, met = [], [], []
    for leg in range(1, engine.legs(players) + 1):
        state, moves = engine.start(setup, leg), []
        seating = engine.seating(players, leg)
        assert sorted(seat.player for seat in seating) == list(range(1, players + 1))
        assert state.turn == seating[0].player
        while not state.is_over:
            assert len(moves) < LONGEST_LEG
            check_position(engine, setup, state, met, rng)
            moves.append(rng.choice(state.legal_moves()))
            state.play(moves[-1])
        check_position(engine, setup, state, met, rng)
        legs.append(moves)
        states.append(state)

    outcome = engine.outcome(states)
    names = ["Ana", "Ben", "Zoë", "Dai", "Eve", "Flo"][:players]
    verdict = verify(write_record(engine, setup, names, legs, result=outcome.scores))
    assert verdict.status is Status.VERIFIED
    assert (verdict.scores, verdict.ranks) == outcome
    assert (verdict.record.setup, verdict.record.legs, list(verdict.record.players)) == (setup, legs, names)


@pytest.mark.parametrize("module", [games.engines, games.notation])
def test_the_examples_in_the_docstrings_run(module):
    failed, tried = doctest.testmod(module)
    assert tried
    assert not failed

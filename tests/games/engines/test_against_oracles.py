from random import Random

import pytest

from games.engines import Setup, get_engine
from tests.games.engines.oracles import ContinuumOracle, ZooOracle


def play_both(state, oracle, players, rng):
    while True:
        options = oracle.options()
        assert sorted(state.legal_moves()) == sorted(options)
        assert state.scores() == tuple(oracle.score(player) for player in range(1, players + 1))
        if not options:
            assert state.is_over
            return
        assert state.turn == oracle.turn
        # Choosing the kind of move first gives captures and swaps their share.
        kind = rng.choice(sorted({(move[0], move[3], "+" in move) for move in options}))
        move = rng.choice(sorted(move for move in options if (move[0], move[3], "+" in move) == kind))
        options[move]()
        state.play(move)


@pytest.mark.parametrize("variant", ["standard", "small", "two-pandas"])
def test_zodiac_zoo_agrees_with_its_oracle(variant):
    engine, rng = get_engine("zodiac-zoo"), Random(variant)
    for _ in range(6):
        deal = engine.deal(variant, rng)
        play_both(engine.start(Setup(variant, 2, deal)), ZooOracle(variant, deal["Layout"]), 2, rng)


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("variant", ["standard", "red-rim"])
def test_continuum_agrees_with_its_oracle(variant, players):
    engine, rng = get_engine("continuum"), Random(f"{variant} {players}")
    for leg in range(1, players + 1):
        state = engine.start(Setup(variant, players), leg)
        play_both(state, ContinuumOracle(variant, players, leg), players, rng)

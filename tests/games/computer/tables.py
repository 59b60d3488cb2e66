"""Games for the computer to play, and the exhaustive search that judges it."""

import runpy
from random import Random

from games.engines import Setup, get_engine
from tests.games.engines.nim import Nim
from tests.processes import ROOT

ZOO, CONTINUUM, NIM = get_engine("zodiac-zoo"), get_engine("continuum"), Nim()
DOTS = runpy.run_path(str(ROOT / "examples/dots-and-boxes/gamut_dots/engine.py"))["DotsAndBoxes"]()


def opening(engine, variant="standard", players=2, seed=0, leg=1):
    return engine.start(Setup(variant, players, engine.deal(variant, Random(seed))), leg)


def after(state, *moves):
    state = state.copy()
    for move in moves:
        state.play(move)
    return state


def random_leg(state, seed):
    """The moves of a whole leg, passes included."""
    state, rng, moves = state.copy(), Random(seed), []
    while not state.is_over:
        moves.append(rng.choice(state.legal_moves()))
        state.play(moves[-1])
    return moves


def perfect_lead(engine, state):
    """By how much player 1 of two wins if both play perfectly."""
    if state.is_over:
        first, second = state.scores()
        return second - first if engine.lowest_wins else first - second
    leads = [perfect_lead(engine, after(state, move)) for move in state.legal_moves()]
    return max(leads) if state.turn == 1 else min(leads)

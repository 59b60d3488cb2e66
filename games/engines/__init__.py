"""The rules of the games, in pure Python behind one small interface.

An `Engine` is a game and a `State` is one leg of it in play. A move is its own canonical notation.
Players and legs count from 1, as in a record; scores and ranks are tuples in player order.

>>> engine = get_engine("Continuum")
>>> state = engine.start(Setup("standard", players=3))
>>> state.play(engine.read_move("hzl@F8ne", "standard"))
>>> state.turn, state.scores()
(2, (-110, -120, -120))

The names in `__all__` are public, and nothing else here is: not the built-in games' own classes, nor what
their states have beyond `State`. Another package adds a game by naming its `Engine` subclass in the
entry-point group `gamut.engines`.
"""

from games.engines._errors import IllegalMove, UnknownGame, Unreadable
from games.engines._interface import PASS, RESIGN, Engine, Outcome, ScoreItem, Seat, Setup, State
from games.engines._registry import all_engines, get_engine

__all__ = [
    "PASS",
    "RESIGN",
    "Engine",
    "IllegalMove",
    "Outcome",
    "ScoreItem",
    "Seat",
    "Setup",
    "State",
    "UnknownGame",
    "Unreadable",
    "all_engines",
    "get_engine",
]

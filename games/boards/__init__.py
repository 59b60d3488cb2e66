"""Drawings of the games, made from their engines' states.

Another package supplies a board by naming its `Board` subclass in the entry-point group `gamut.boards`, under
its engine's slug. These two names are public; the modules beside this one are not.
"""

from games.boards.interface import Board, Scene

__all__ = ["Board", "Scene"]

"""Continuum: three or four players line up heads and bodies, each as seen from their own side."""

from games.engines.continuum._engine import Continuum
from games.engines.continuum._state import ContinuumState
from games.engines.continuum._view import Animal, Block, Face, Space

__all__ = ["Animal", "Block", "Continuum", "ContinuumState", "Face", "Space"]

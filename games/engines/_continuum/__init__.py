"""Continuum: three or four players line up heads and bodies, each as seen from their own side."""

from games.engines._continuum.engine import Continuum
from games.engines._continuum.state import ContinuumState
from games.engines._continuum.view import Animal, Block, Face, Space

__all__ = ["Animal", "Block", "Continuum", "ContinuumState", "Face", "Space"]

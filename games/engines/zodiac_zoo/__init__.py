"""Zodiac Zoo: two players bid chips for animal cards."""

from games.engines.zodiac_zoo._engine import ZodiacZoo
from games.engines.zodiac_zoo._state import Card, Chip, Spot, ZooState

__all__ = ["Card", "Chip", "Spot", "ZodiacZoo", "ZooState"]

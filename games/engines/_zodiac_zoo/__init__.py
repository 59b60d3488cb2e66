"""Zodiac Zoo: two players bid chips for animal cards."""

from games.engines._zodiac_zoo.engine import ZodiacZoo
from games.engines._zodiac_zoo.state import Card, Chip, Spot, ZooState

__all__ = ["Card", "Chip", "Spot", "ZodiacZoo", "ZooState"]

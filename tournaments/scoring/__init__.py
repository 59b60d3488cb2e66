"""Standings and season tables from plain data. Every figure is a Fraction, so equal means equal."""

from .outcomes import Kind, Meeting, Outcome, Placing, Scheme, even_points, format_points
from .season import SeasonResult, SeasonRow, season_table
from .standings import Row, Run, Separation, standings
from .tiebreaks import Rules, TieBreak

__all__ = [
    "Kind",
    "Meeting",
    "Outcome",
    "Placing",
    "Row",
    "Rules",
    "Run",
    "Scheme",
    "SeasonResult",
    "SeasonRow",
    "Separation",
    "TieBreak",
    "even_points",
    "format_points",
    "season_table",
    "standings",
]

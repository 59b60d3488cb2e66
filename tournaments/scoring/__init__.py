"""Standings and season tables from plain data. Every figure is a Fraction, so equal means equal.

A `PointsRule` turns tables into outcomes, which make each player's card, and `standings` ranks the cards.
"""

from clubs.numbers import format_points

from .cards import RoundResult, round_cards, table_cards, without
from .field import Rules
from .ladder import climb, first_order
from .outcomes import Cards, Kind, Meeting, Outcome, Placing, TableResult
from .points import Par, PointsRule
from .season import SeasonResult, SeasonRow, season_table
from .standings import RankedRow, Run, Separation, numbered, standings, team_standings
from .tiebreaks import TIEBREAKS, Figure, TieBreak, Words, listed_codes

__all__ = [
    "TIEBREAKS",
    "Cards",
    "Figure",
    "Kind",
    "Meeting",
    "Outcome",
    "Par",
    "Placing",
    "PointsRule",
    "RankedRow",
    "RoundResult",
    "Rules",
    "Run",
    "SeasonResult",
    "SeasonRow",
    "Separation",
    "TableResult",
    "TieBreak",
    "Words",
    "climb",
    "first_order",
    "format_points",
    "listed_codes",
    "numbered",
    "round_cards",
    "season_table",
    "standings",
    "table_cards",
    "team_standings",
    "without",
]

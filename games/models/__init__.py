from games.models.game import Game
from games.models.match import Match, Seat
from games.models.report import Record, Report

__all__ = ["Game", "Match", "Record", "Report", "Seat"]

from games.models.game import Game
from games.models.match import Match, Seat
from games.models.play import Participant, Play
from games.models.practice import Practice
from games.models.record import Move, Record
from games.models.report import Objection, Report

__all__ = [
    "Game",
    "Match",
    "Move",
    "Objection",
    "Participant",
    "Play",
    "Practice",
    "Record",
    "Report",
    "Seat",
]

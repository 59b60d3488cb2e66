"""Reads a club's results from a file into plain data. Nothing here touches Django or the database.

>>> history = read(b"Date,Winner,Loser\\n2025-01-14,Ana,Ben\\n")
>>> [(seat.name, seat.rank) for seat in history.matches[0].seats]
[('Ana', 1), ('Ben', 2)]
"""

from .brought import brought_ratings
from .files import attempt, encodings, load, marks_in, read, read_path
from .history import FileSeat, History, LeftOut, Match, Options, Outline, UnreadableFile

__all__ = [
    "FileSeat",
    "History",
    "LeftOut",
    "Match",
    "Options",
    "Outline",
    "UnreadableFile",
    "attempt",
    "brought_ratings",
    "encodings",
    "load",
    "marks_in",
    "read",
    "read_path",
]

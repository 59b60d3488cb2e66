"""Game records: reading, verifying, writing and mending them, for any engine.

>>> from games.engines import get_engine
>>> text = random_record(get_engine("Zodiac Zoo"), ["Ana", "Ben"], seed=1)
>>> verify(text).status
<Status.VERIFIED: 'verified'>
"""

from games.notation.files import decode, verify_file
from games.notation.mending import Suggestion, suggest
from games.notation.problems import MAX_BYTES, MAX_MOVES, TOO_LARGE, TOO_MANY_MOVES, Problem
from games.notation.random_play import random_record
from games.notation.records import Record, WrittenMove
from games.notation.replay import Position, Step
from games.notation.verdicts import Status, Verdict, verify
from games.notation.writing import rename_players, replace_move, write_record

__all__ = [
    "MAX_BYTES",
    "MAX_MOVES",
    "TOO_LARGE",
    "TOO_MANY_MOVES",
    "Position",
    "Problem",
    "Record",
    "Status",
    "Step",
    "Suggestion",
    "Verdict",
    "WrittenMove",
    "decode",
    "random_record",
    "rename_players",
    "replace_move",
    "suggest",
    "verify",
    "verify_file",
    "write_record",
]

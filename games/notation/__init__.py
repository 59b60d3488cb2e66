"""Game records: reading, verifying, writing and mending them, for any engine.

>>> from games.engines import Setup, get_engine
>>> text = random_record(get_engine("Zodiac Zoo"), ["Ana", "Ben"], seed=1)
>>> verify(text).status
<Status.VERIFIED: 'verified'>

A record is `.gamut` or PGN, as its content shows, and everything here takes both. A game in progress has
no result. One that ends off the board has one of its engine's `declared_results`:

>>> chess, setup = get_engine("Chess"), Setup("standard", 2)
>>> verify(write_record(chess, setup, ["Ana", "Ben"], [["e4", "e5"]])).status
<Status.INCOMPLETE: 'incomplete'>
>>> verdict = verify(write_record(chess, setup, ["Ana", "Ben"], [["e4 {solid}", "g8f6"]], result=(0.5, 0.5)))
>>> verdict.scores, verdict.ranks, verdict.is_declared
((0.5, 0.5), (1, 1), True)
>>> [(step.move, step.written.comment) for step in verdict.steps]
[('e4', 'solid'), ('Nf6', '')]
>>> verdict.positions[-1].state.pieces["f6"]
'n'

`verify_file` reads an archive lazily. Each verdict has its `text`, `first_line`, `tags` and `format`, even
if it is unreadable. `claimed` and `fingerprint` need a `record`; without one, `read_result` reads PGN's tag.
"""

from games.notation.files import decode, split_file, verify_file
from games.notation.formats import read_record
from games.notation.mending import suggest
from games.notation.pgn.results import read_result
from games.notation.problems import (
    MAX_BYTES,
    MAX_MOVES,
    TOO_DEEP,
    TOO_LARGE,
    TOO_MANY_MOVES,
    Problem,
    UnreadableRecord,
)
from games.notation.random_play import random_record
from games.notation.records import Concession, Record, WrittenMove
from games.notation.replay import Position, Step
from games.notation.suggestions import Suggestion
from games.notation.verdicts import Status, Verdict, outcome_after, ranks_of, verify
from games.notation.writing import export_record, rename_players, replace_move, replace_result, write_record

__all__ = [
    "MAX_BYTES",
    "MAX_MOVES",
    "TOO_DEEP",
    "TOO_LARGE",
    "TOO_MANY_MOVES",
    "Concession",
    "Position",
    "Problem",
    "Record",
    "Status",
    "Step",
    "Suggestion",
    "UnreadableRecord",
    "Verdict",
    "WrittenMove",
    "decode",
    "export_record",
    "outcome_after",
    "random_record",
    "ranks_of",
    "read_record",
    "read_result",
    "rename_players",
    "replace_move",
    "replace_result",
    "split_file",
    "suggest",
    "verify",
    "verify_file",
    "write_record",
]

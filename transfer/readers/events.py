"""An event as a file has it. Its people are known by their starting numbers."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .history import FileSeat

# The kinds of `tournaments.models.Entry`.
SEATED, BYE, HALF_BYE = "seated", "bye", "half_bye"
FORFEIT_WIN, FORFEIT_LOSS = "forfeit_win", "forfeit_loss"


class FileEntrant(NamedTuple):
    person: "FileSeat"
    #: The rounds to come that they sit out, and those of them that earn half a point.
    skips: Sequence[int]
    half_byes: Sequence[int]


class FileTable(NamedTuple):
    #: Each player's kind of entry, in seat order.
    entries: Mapping[int, str]
    #: Its match's `uuid`. Empty after a forfeit, and while there is no result.
    match: str = ""


@dataclass
class FileRound:
    tables: list[FileTable] = field(default_factory=list)
    #: The kinds of entry of those who have no table. Whoever has neither is absent.
    unseated: dict[int, str] = field(default_factory=dict)
    #: What the file gives a player beyond what the event's rules do.
    extra_points: dict[int, Fraction] = field(default_factory=dict)


@dataclass
class FileEvent:
    #: Starts the `uuid` of each of its matches, and is the same in a later copy of the file.
    id: str
    game: str
    name: str
    date: dt.date
    last_date: dt.date
    #: By round number, where the file has them.
    round_dates: dict[int, dt.date]
    #: As `tournaments.setups` describes them.
    settings: dict[str, Any] = field(default_factory=dict)
    entrants: dict[int, FileEntrant] = field(default_factory=dict)
    rounds: list[FileRound] = field(default_factory=list)
    is_finished: bool = False

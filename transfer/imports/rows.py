"""A file's matches and the club's, in the form in which they are compared, and their keys."""

import hashlib
import json
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from transfer.imports.facts import Facts, SeatFacts
from transfer.readers.history import Scoresheet
from transfer.readers.packed import Packed

#: Where a row stands in its file, and the values of each of its seats.
Details = tuple[str, list[tuple[Any, ...]]]
_seat = lru_cache(maxsize=2**14)(SeatFacts)  # so that the matches which are being compared share them

SCORESHEET_KEY = "s:"  # starts the key of a match whose seats are known to be in the order of play


class Source(NamedTuple):
    """What a row keeps of its `readers.Match`. Most rows have none of it, and share one."""

    id: str
    uuid: str
    record: str
    fingerprint: str
    edition: int
    scoresheet: Scoresheet | None
    aliases: tuple[str, ...]  # the ids of those by which it names players

    @property
    def doubt(self) -> str:
        return self.scoresheet.doubt if self.scoresheet else ""

    @property
    def is_verified(self) -> bool:
        return bool(self.record) and not self.doubt


class Occasion(NamedTuple):
    """A match's `Facts` without its seats. The rows of a day mostly share one."""

    game: str
    date: str
    variant: str
    unrated: str


class FileRow:
    """One of the file's matches, in the club's terms. Most of it lies packed with the other rows' details."""

    __slots__ = ("_at", "_details", "_reseated", "key", "occasion", "source")

    def __init__(
        self,
        where: str,
        source: Source,
        occasion: Occasion,
        seats: tuple[SeatFacts, ...],
        key: str,
        details: Packed[Details],
    ) -> None:
        self.source, self.occasion, self.key = source, occasion, key
        self._details, self._at = details, len(details)
        self._reseated: tuple[SeatFacts, ...] = ()
        details.append((where, list(map(tuple, seats))))

    @property
    def where(self) -> str:
        return self._details[self._at][0]

    @property
    def seats(self) -> tuple[SeatFacts, ...]:
        return self._reseated or tuple([_seat(*values) for values in self._details[self._at][1]])

    @seats.setter
    def seats(self, seats: tuple[SeatFacts, ...]) -> None:
        self._reseated = seats

    @property
    def facts(self) -> Facts:
        return Facts(*self.occasion, self.seats)

    @property
    def is_editable(self) -> bool:
        """It has neither a uuid nor verified moves to be known by."""
        return not (self.source.uuid or self.source.is_verified)


class Change(NamedTuple):
    row: FileRow
    match_id: str
    before: Facts
    can_correct: bool = True  # not if the match is void, or has a table or a record
    is_rival: bool = False  # another row is more like the match, but may not be it

    @property
    def id(self) -> str:
        """Its key in `Choices.changes`."""
        return f"{self.match_id}-{self.row.key.replace('#', '-')}" if self.is_rival else self.match_id

    @property
    def after(self) -> Facts:
        return self.row.facts.correcting(self.before)


class Keys:
    """`uuid/digest` where the source has a uuid, or else `digest#n` for the nth of equal matches.

    Matches must come in order of date. Equal ones have the same date, so only one day's are remembered.
    """

    def __init__(self) -> None:
        self._date = ""
        self._equals: Counter[str] = Counter()

    def next(self, uuid: str, date: str, content: object) -> str:
        # Keys are stored, so this text must never change. `repr` does, with Python's Unicode tables.
        digest = hashlib.blake2b(json.dumps(content).encode(), digest_size=12).hexdigest()
        if uuid:
            return f"{uuid if len(uuid) <= 64 else hashlib.sha256(uuid.encode()).hexdigest()}/{digest}"
        if date != self._date:
            self._date, self._equals = date, Counter()
        first = f"{digest}#1"  # Counting under the key itself saves a string for nearly every match.
        self._equals[first] += 1
        return first if self._equals[first] == 1 else f"{digest}#{self._equals[first]}"

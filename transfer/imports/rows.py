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


class Change(NamedTuple):
    row: FileRow
    match_id: str
    before: Facts
    can_correct: bool = True  # not if the match is void, or has a table or a record

    @property
    def after(self) -> Facts:
        return self.row.facts.correcting(self.before)


class Stored(NamedTuple):
    id: str
    key: str
    state: str
    game: str
    date: str
    sequence: int
    batch: str | None
    scheduled: bool
    verified: bool
    has_record: bool  # a verified one, though the result may not rest on it

    @property
    def is_fixed(self) -> bool:
        """Its table or its record settles it, and a file cannot."""
        return self.scheduled or self.verified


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

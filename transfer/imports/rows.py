"""A file's matches and the club's, in the form in which they are compared, and their keys."""

import hashlib
import json
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any, NamedTuple

from transfer.imports.facts import Facts, SeatFacts
from transfer.readers.history import Scoresheet
from transfer.readers.packed import Packed

#: Where a row stands in its file, its key, and the values of each of its seats.
Details = tuple[str, str, Sequence[tuple[Any, ...]]]
_seat = lru_cache(maxsize=2**14)(SeatFacts)  # so that the matches which are being compared share them

_LINES_A_PAGE = 256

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


class _Page(NamedTuple):
    """Rows count from the top of a shared page, since each number above 256 would be an object of its own."""

    details: Sequence[Details]
    top: int


class DetailsOfRows:
    def __init__(self) -> None:
        self._packed = Packed[Details]()
        self._page = _Page(self._packed, 0)

    def add(self, details: Details) -> tuple[_Page, int]:
        """Returns the page and the line where they lie."""
        if (line := len(self._packed) % _LINES_A_PAGE) == 0:
            self._page = _Page(self._packed, len(self._packed))
        self._packed.append(details)
        return self._page, line


class FileRow:
    """One of the file's matches, in the club's terms. Most of it lies packed with the other rows' details."""

    __slots__ = ("_line", "_page", "occasion", "source")

    def __init__(
        self,
        where: str,
        source: Source,
        occasion: Occasion,
        seats: tuple[SeatFacts, ...],
        key: str,
        details: DetailsOfRows,
    ) -> None:
        self.source, self.occasion = source, occasion
        self._page, self._line = details.add((where, key, list(map(tuple, seats))))

    @property
    def _details(self) -> Details:
        return self._page.details[self._page.top + self._line]

    @property
    def where(self) -> str:
        return self._details[0]

    @property
    def key(self) -> str:
        return self._details[1]

    @key.setter
    def key(self, key: str) -> None:
        self._change(key, self.seats)

    @property
    def seats(self) -> tuple[SeatFacts, ...]:
        return tuple([_seat(*values) for values in self._details[2]])

    @seats.setter
    def seats(self, seats: tuple[SeatFacts, ...]) -> None:
        self._change(self.key, seats)

    def _change(self, key: str, seats: tuple[SeatFacts, ...]) -> None:
        """What is packed cannot change, so the few rows that do get details of their own."""
        if (key, seats) != (self.key, self.seats):
            self._page, self._line = _Page([(self.where, key, seats)], 0), 0

    @property
    def facts(self) -> Facts:
        return Facts(*self.occasion, self.seats)

    @property
    def is_editable(self) -> bool:
        """It has neither a uuid nor verified moves to be known by."""
        return not (self.source.uuid or self.source.is_verified)


class KeyIndex:
    """Finds a row's place by its key. A dict would unpack every key, into eight times the memory."""

    def __init__(self, rows: Sequence[FileRow]) -> None:
        self._rows = rows
        self._hashes = array("q", (hash(row.key) for row in rows))
        self._slots = array("i", [-1]) * (2 * len(rows) + 1)
        #: For each place, whether its row is still in the index. Of rows with one key, only the first is.
        self._is_in = bytearray(len(rows))
        for at, row in enumerate(rows):
            if self._slots[slot := self._slot_of(row.key)] < 0:
                self._slots[slot], self._is_in[at] = at, True

    def find(self, key: str) -> int | None:
        at = self._slots[self._slot_of(key)]
        return at if at >= 0 and self._is_in[at] else None

    def take(self, at: int) -> FileRow:
        self._is_in[at] = False
        return self._rows[at]

    def left(self) -> Iterator[FileRow]:
        return compress(self._rows, self._is_in)

    def _slot_of(self, key: str) -> int:
        """The slot that has the key, or else the empty one where it belongs."""
        slot = (wanted := hash(key)) % len(self._slots)
        while (at := self._slots[slot]) >= 0 and (self._hashes[at] != wanted or self._rows[at].key != key):
            slot = (slot + 1) % len(self._slots)
        return slot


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

"""The club's matches as a file finds them: those that its rows have claimed, and those still free.

A grown sheet claims nearly all of them by their keys, so a claimed match is only counted, and not kept.
"""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from clubs.models import Club
from games.models import Match, Record, Seat
from games.results import LOST, WON
from transfer.imports.rows import SCORESHEET_KEY, FileRow, KeyIndex
from transfer.models import RowKey

#: What made a match's key. One that was entered by hand has none.
Origin = Literal["", "row", "uuid", "scoresheet"]


class Standing(NamedTuple):
    """What a file may do with a match. Most matches of an import share one."""

    origin: Origin
    state: str
    game: str
    batches: tuple[str, ...]  # of the imports that have had it, its own first
    batch: str | None
    scheduled: bool
    verified: bool
    has_record: bool  # a verified one, though the result may not rest on it
    is_revised: bool

    @property
    def is_confirmed(self) -> bool:
        return self.state == Match.State.CONFIRMED

    @property
    def is_fixed(self) -> bool:
        """Its table or its record settles it, and a file cannot."""
        return self.scheduled or self.verified


class Stored(NamedTuple):
    id: str
    date: str
    standing: Standing


def uuid_in(key: str) -> str:
    return key.rpartition("/")[0]


def _origin(key: str) -> Origin:
    return "uuid" if "/" in key else "scoresheet" if key.startswith(SCORESHEET_KEY) else "row" if key else ""


class Holdings:
    """Making it claims every match whose key a row has. A match is claimed once at most."""

    def __init__(self, club: Club, rows: Sequence[FileRow], *, is_own_export: bool) -> None:
        self.club = club
        self.free: dict[str, Stored] = {}  # in the order played
        #: Matches that a row may name: by a uuid, by verified moves, or by a number of the club's export.
        self.by_uuid: dict[str, Stored] = {}
        self.by_sequence: dict[str, str] = {}
        #: For each batch: its claimed matches, those claimed by their keys, and the date of the last.
        self.claimed, self.keyed = Counter[str](), Counter[str]()
        self.last_claimed: dict[str, str] = {}
        records = Record.objects.filter(club_id=club.pk, verdict=Record.Verdict.VERIFIED).exclude(match=None)
        self.verified_moves: dict[str, str] = dict(records.values_list("match", "fingerprint"))
        theirs = Seat.objects.filter(player__club=club.pk, player__erased=True)
        #: The matches of erased people, each with the row that has its key, if any does.
        self.of_the_erased: dict[str, FileRow | None] = dict.fromkeys(theirs.values_list("match", flat=True))
        if rows and Match.objects.filter(club_id=club.pk).exists():
            _part_won_from_lost(club, rows)
            self.unknown = self._claim_by_keys(rows, is_own_export)
        else:
            self.unknown = list(rows)

    def _claim_by_keys(self, rows: Sequence[FileRow], is_own_export: bool) -> list[FileRow]:
        """Returns the rows that claim nothing."""
        by_other_keys, batches = [""] * len(rows), dict[str, tuple[str, ...]]()
        joined = lru_cache(maxsize=4096)(lambda earlier, batch: (*earlier, batch))  # which most matches share
        kept = RowKey.objects.filter(batch__club=self.club.pk, batch__published=True).order_by("pk")
        index = KeyIndex(rows)
        for key, match_id, batch in kept.values_list("key", "match", "batch").iterator():
            batches[match_id] = joined(batches.get(match_id, ()), batch)
            if (at := index.find(key)) is not None:
                by_other_keys[at] = match_id
        for match, key, sequence in self._matches(batches):
            self.free[match.id] = match
            if uuid := uuid_in(key):
                self.by_uuid.setdefault(uuid, match)
            if moves := self.verified_moves.get(match.id):
                self.by_uuid[moves] = match
            if (at := index.find(key)) is not None:
                self._claim_by_key(match, index.take(at))
                by_other_keys[at] = ""
            elif is_own_export:
                self.by_sequence[str(sequence)] = match.id
        for at, match_id in enumerate(by_other_keys):
            if found := self.free.get(match_id):
                self._claim_by_key(found, index.take(at))
        return list(index.left())

    def _matches(self, later_batches: dict[str, tuple[str, ...]]) -> Iterator[tuple[Stored, str, int]]:
        standing_of, day_of = lru_cache(maxsize=4096)(Standing), lru_cache(dt.date.isoformat)
        matches = Match.objects.filter(club_id=self.club.pk).values_list(
            "pk",
            "import_key",
            "sequence",
            "date",
            "state",
            "game",
            "batch",
            "scheduled",
            "verified",
            "revision",
        )
        for pk, key, sequence, date, state, game, batch, scheduled, verified, revision in matches.iterator():
            batches = (*filter(None, [batch]), *later_batches.pop(pk, ()))
            has_record = pk in self.verified_moves
            standing = standing_of(
                _origin(key), state, game, batches, batch, scheduled, verified, has_record, revision > 0
            )
            yield Stored(pk, day_of(date), standing), key, sequence

    def _claim_by_key(self, match: Stored, row: FileRow) -> None:
        self.claim(match)
        self.keyed[match.standing.batch or ""] += 1
        if match.id in self.of_the_erased:
            self.of_the_erased[match.id] = row

    def claim(self, match: Stored) -> None:
        if self.free.pop(match.id, None):
            for batch in match.standing.batches:
                self.claimed[batch] += 1
                self.last_claimed[batch] = max(match.date, self.last_claimed.get(batch, ""))

    def confirmed(self) -> Iterator[Stored]:
        return (match for match in self.free.values() if match.standing.is_confirmed)

    def answering(self) -> Iterator[Stored]:
        """A void match answers only if a file has had it, so that no copy brings it back."""
        for match in self.free.values():
            it = match.standing
            if it.is_confirmed or (it.state == Match.State.VOID and (it.origin or it.batches)):
                yield match


def _part_won_from_lost(club: Club, rows: Sequence[FileRow]) -> None:
    """A key does not say won or lost. So a row gets a longer one, if a match with the other has its key.

    A match that the club has changed since may be why the two differ, and goes on answering for the row.
    """
    if not (decided := [row for row in rows if row.facts.outcome]):
        return
    untouched = Seat.objects.filter(match__club=club.pk, match__revision=0, outcome__in=[WON, LOST])
    outcomes = dict(untouched.values_list("match__import_key", "outcome"))
    longer = Match.objects.filter(club=club.pk, import_key__regex=f":({WON}|{LOST})$")
    longer_keys = set(longer.values_list("import_key", flat=True))
    for row in decided:
        key = f"{row.key}:{row.facts.outcome}"
        if key in longer_keys or outcomes.get(row.key) not in (None, row.facts.outcome):
            row.key = key

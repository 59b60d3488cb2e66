"""Rows that may be matches of which the file is no copy: entered by hand, or from another or a tiny sheet.

No log bears such a likeness out, so the row and the match must be of about one day, and differ in one way.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from clubs.models import Player
from transfer.imports.facts import Facts, stored_facts
from transfer.imports.holdings import Holdings, Stored
from transfer.imports.likeness import Slips
from transfer.imports.lineage import Lineage
from transfer.imports.rows import FileRow

_MOST_COMPARED = 10_000  # matches of each kind, with twice as many rows, which bounds the memory
_DAYS_APART = 3  # A result is often entered a day or two late, while next week's may well be the same.
_TINY = 4  # matches in a sheet. A longer one is known by its repeats.


def _around(dates: Collection[str]) -> set[str]:
    days = {dt.date.fromisoformat(date).toordinal() for date in dates}
    near = {day + by for day in days for by in range(-_DAYS_APART, _DAYS_APART + 1)}
    return {dt.date.fromordinal(day).isoformat() for day in near if 0 < day <= dt.date.max.toordinal()}


class Unaccounted:
    """Pairs the `new` rows with the club's matches that no row is, and that are not `asked` about yet."""

    def __init__(
        self, held: Holdings, lineage: Lineage, new: Sequence[FileRow], asked: Collection[str]
    ) -> None:
        self._held, self._lineage, self._new, self._asked = held, lineage, new, asked
        self._days = {row.occasion[:2] for row in new}
        self._dates = {date for _game, date in self._days}
        # A uuid or a list of moves already tells a row from another file's matches.
        self._is_a_sheet = all(row.is_editable and not row.source.scoresheet for row in new)

    def pairs(self, whole_file: Sequence[FileRow]) -> Iterator[tuple[int, str, Facts]]:
        """A row's index, and the match's id and facts."""
        by_hand, of_files, tiny = self._by_hand(), self._of_files(), self._tiny_sheets()
        matches = [*by_hand, *of_files, *(match for sheet in tiny for match in sheet)]
        if not matches:
            return
        dates = _around({match.date for match in by_hand}) | {match.date for match in matches}
        near = (at for at, row in enumerate(self._new) if not at or row.occasion.date in dates)
        rows = {at: self._new[at].facts for at in islice(near, 2 * _MOST_COMPARED)}
        stored = stored_facts({match.id for match in matches})
        slips = Slips(rows, {match.id: stored[match.id] for match in matches})
        slips.in_the_result()
        entered = [match.id for match in by_hand]
        slips.in_the_game([*([match.id for match in sheet] for sheet in tiny), *([pk] for pk in entered)])
        slips.in_the_date(entered, lambda row, match: row.date in _around([match.date]))
        slips.in_a_player(entered)
        club = set(Player.all_objects.filter(club=self._held.club.pk).values_list("pk", flat=True))
        in_the_file = {seat.player for row in whole_file for seat in row.seats}
        slips.in_spelling([*entered, *(m.id for sheet in tiny for m in sheet)], club, in_the_file)
        if lone := [sheet[0].id for sheet in tiny if len(sheet) == 1 and self._is_the_latest(sheet[0])]:
            # With a later date, it is what the next evening's file would be.
            slips.in_the_date(lone, lambda row, match: row is rows[0] and row.date < match.date)
        yield from ((at, pk, stored[pk]) for at, pk in sorted(slips.pairs.items()))

    def _free(self) -> Iterator[Stored]:
        return (m for m in self._held.confirmed() if not (m.id in self._asked or m.id in self._lineage.gone))

    def _by_hand(self) -> list[Stored]:
        dates = _around(self._dates)
        near = (match for match in self._free() if not match.standing.batches and match.date in dates)
        return list(
            islice((m for m in near if self._is_a_sheet or not m.standing.has_record), _MOST_COMPARED)
        )

    def _of_files(self) -> list[Stored]:
        found = (m for m in self._free() if m.standing.batches and (m.standing.game, m.date) in self._days)
        return list(islice(found, _MOST_COMPARED * self._is_a_sheet))

    def _tiny_sheets(self) -> list[list[Stored]]:
        """The file has none of their matches as they were."""
        sheets = defaultdict[frozenset[str], list[Stored]](list)
        for match in self._free() if self._is_a_sheet else ():
            if match.standing.batches:
                sheet = sheets[self._lineage.sheet_of(match.standing.batches[0])]
                sheet += [match] * (len(sheet) <= _TINY)
        found = (
            matches
            for batches, matches in sheets.items()
            if len(matches) <= _TINY
            and not any(self._held.claimed[batch] for batch in batches)
            and (matches[0].date in self._dates or self._is_the_latest(matches[0]))
        )
        return list(islice(found, _MOST_COMPARED // _TINY))

    def _is_the_latest(self, match: Stored) -> bool:
        """Whether it is of the sheet that was imported last."""
        return any(match.standing.batches[0] in sheet for sheet in self._lineage.sheets[:1])

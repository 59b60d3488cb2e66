"""Where a table's headings are, and which of its rows hold results."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from clubs.speech import gettext as _

from .columns import Columns
from .dates import looks_like_a_date
from .description import Role
from .headings import parse
from .history import Outline, UnreadableFile
from .numbers import is_blank
from .packed import Packed
from .profiles import rarely_filled, sample
from .recognising import is_a_crosstable
from .tables import Cells, Grid, Row, padded
from .text import fold
from .unfolding import FOLDED, Unfolding, recognise_folded

_ROWS_ABOVE_HEADINGS = 30


@dataclass
class Sheet:
    table: Grid
    columns: Columns
    #: The index in `table.rows` of the first row below the headings.
    start: int

    @classmethod
    def find(cls, table: Grid) -> "Sheet":
        """The table under the row of headings that explains it best."""
        top = [cells for _, cells in table.rows[:_ROWS_ABOVE_HEADINGS]]
        found = []
        for index, cells in enumerate(top):
            if (
                sum(map(bool, cells)) > 1
                and cells not in top[:index]
                and not any(map(looks_like_a_date, cells))
            ):
                headings = _with_upper_line(cells, top[index - 1]) if index else cells
                columns, merit = recognise_folded(headings, sample(table.rows, index + 1, cells))
                if merit:
                    used = sum(label.role is not Role.IGNORE for label in columns.labels)
                    is_wide = sum(map(bool, cells)) >= used / 2
                    found.append(((is_wide, merit, used, sum(map(bool, cells)), -index), headings, index + 1))
        if found:
            _merit, headings, start = max(found)
        else:
            filled = [sum(map(bool, cells)) for cells in top]
            index = next(index for index, count in enumerate(filled) if count >= 0.6 * max(filled))
            headings, start = top[index], index + 1
            if any(map(looks_like_a_date, headings)):  # There are no headings at all.
                headings, start = ("",) * max(map(len, top)), index
        return cls._under(table, headings, start)

    @classmethod
    def at_row(cls, table: Grid, heading_row: int) -> "Sheet":
        """The table under the row of this number. With 0 it has no headings."""
        start = sum(number <= heading_row for number, _ in table.rows)
        if not heading_row:
            return cls._under(table, ("",) * max(len(cells) for _, cells in table.rows), start)
        if not start or table.rows[start - 1][0] != heading_row:
            raise UnreadableFile(
                _("%(where)s is empty.") % {"where": table.where(heading_row)}, option="heading_row"
            )
        return cls._under(table, table.rows[start - 1][1], start)

    @classmethod
    def _under(cls, table: Grid, headings: Cells, start: int) -> "Sheet":
        rows = sample(table.rows, start, headings)
        rows += rarely_filled(table.rows, start, rows, len(headings))
        return cls(table, recognise_folded(headings, rows)[0], start)

    def unfolded(self, *, has_a_year: bool) -> "Sheet":
        """With the date in one column, and each name in its own. A year that was chosen still holds."""
        if not self.columns.all(*FOLDED):
            return self
        unfolding = Unfolding.of(self.columns, self.cells(Role.VERSUS))
        if has_a_year and Role.DAY not in unfolding.at:
            unfolding.at.pop(Role.YEAR, None)
        rows = Packed((number, unfolding.row(cells)) for number, cells in self.table.rows)
        return Sheet(replace(self.table, rows=rows), unfolding.columns(self.columns), self.start)

    @property
    def is_a_crosstable(self) -> bool:
        rows = self.table.rows[: self.start + _ROWS_ABOVE_HEADINGS]
        return is_a_crosstable(self.columns.headings, [cells for _, cells in rows[self.start :]])

    @property
    def rows(self) -> Iterator[Row]:
        return islice(self.table.rows, self.start, None)

    def cells(self, *roles: Role) -> Iterator[str]:
        if indexes := self.columns.all(*roles):
            yield from (cells[index] for _, cells in self.rows for index in indexes if index < len(cells))

    @cached_property
    def unused(self) -> list[int]:
        """The columns that are ignored and hold nothing."""
        empty = self.columns.all(Role.IGNORE)
        for _number, cells in self.rows:
            if not (empty := [at for at in empty if at >= len(cells) or is_blank(cells[at])]):
                break
        return empty

    def outline(self, tables: Sequence[Grid]) -> Outline:
        width = len(self.columns.headings)
        return Outline(
            sheets=[table.name for table in tables if table.name and table.rows],
            headings=[heading[:100] for heading in self.columns.headings],
            roles=[label.role.value for label in self.columns.labels],
            rows=[[cell[:40] for cell in padded(cells, width)] for _, cells in islice(self.rows, 5)],
            columns=self.columns.description,
            doubts=[str(self.columns.doubts.get(index, "")) for index in range(width)],
            questioned=sorted(self.columns.questioned),
            unused=self.unused,
        )


def _with_upper_line(headings: Cells, above: Cells) -> Cells:
    """Headings that repeat are told apart by the line above, as with `Team 1` over `Player 1, Player 2`."""
    times = Counter(map(fold, filter(None, headings)))
    joined, upper = [], ""
    for cell, heading in zip(padded(above, len(headings)), headings, strict=True):
        upper = cell or upper
        joined.append(f"{upper} {heading}".strip() if times[fold(heading)] > 1 else heading)
    is_told_apart = len(set(filter(None, joined))) == times.total()
    are_headings = all(parse(heading).role for heading, count in times.items() if count > 1)
    is_a_line = is_told_apart and are_headings and not any(map(looks_like_a_date, above))
    return tuple(joined) if is_a_line else headings

"""A league table with a column for each date is turned on its side, so that each match is a row."""

from dataclasses import replace
from itertools import zip_longest

from clubs.speech import gettext as _
from clubs.speech import in_a_row

from . import words
from .dates import looks_like_a_date
from .numbers import is_blank, number
from .packed import Packed
from .tables import Cells, Grid
from .text import plain, quote

_MOST_ROWS, _ROWS_ABOVE_DATES = 500, 10


def upright(tables: list[Grid]) -> tuple[list[Grid], list[str]]:
    """With notes. Only a table that stands alone is turned: beside another, it may be that log's summary."""
    filled = [table for table in tables if table.rows]
    if len(filled) == 1 and len(filled[0].rows) <= _MOST_ROWS:
        for index, (_number, cells) in enumerate(filled[0].rows[:_ROWS_ABOVE_DATES]):
            if sum(map(looks_like_a_date, cells)) > 1:
                return _turned(filled[0], index) or (tables, [])
    return tables, []


def _turned(table: Grid, start: int) -> tuple[list[Grid], list[str]] | None:
    """Nothing, unless there is one column of different names, and then figures under the dates."""
    columns = list(zip_longest(*(cells for _number, cells in table.rows[start:]), fillvalue=""))
    filled = [at for at, column in enumerate(columns) if any(column[1:])]
    dated = [at for at in filled if looks_like_a_date(columns[at][0])]
    if not dated or any(_holds_text(columns[at]) for at in dated):
        return None
    naming = [at for at in filled if at < dated[0] and _holds_text(columns[at])]
    names = list(filter(None, columns[naming[0]][1:])) if len(naming) == 1 else []
    if len(set(names)) < max(2, len(names)) or any(map(looks_like_a_date, names)):
        return None
    # After the last date come totals and ranks, but perhaps also a date that is missing or mistyped.
    kept = [at for at in filled if at >= dated[0] and (at <= dated[-1] or not columns[at][0][:1].isalpha())]
    # The table may be sorted anew each week, and must still be known as the same sheet.
    keys = [(plain(name) in words.SUMMARY, plain(name)) for name in columns[naming[0]]]
    order = [0, *sorted(range(1, len(keys)), key=keys.__getitem__)]
    columns[naming[0]] = ("Date", *columns[naming[0]][1:])
    rows = [(at + 1, tuple(columns[at][row] for row in order)) for at in naming + kept]
    notes = [_("The table has a column for each date, so it is shown turned on its side.")]
    if ignored := [quote(columns[at][0]) for at in sorted({*filled} - {*kept, *naming}) if columns[at][0]]:
        notes.append(_("Columns ignored: %(ignored)s.") % {"ignored": in_a_row(ignored)})
    return [replace(table, rows=Packed(rows), is_turned=True)], notes


def _holds_text(column: Cells) -> bool:
    cells = [cell for cell in column[1:] if not is_blank(cell)]
    return 2 * sum(number(cell) is None or looks_like_a_date(cell) for cell in cells) > len(cells)

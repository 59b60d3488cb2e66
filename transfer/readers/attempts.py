"""What can be shown of a spreadsheet that leaves a question open."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from .history import History, Options, Outline, UnreadableFile
from .packed import Packed
from .sheets import choose_sheets, read_tables
from .tables import Grid

_FIRST_ROWS = 300
_SOME_DAY = dt.date(2000, 1, 1)


def attempt_tables(tables: Sequence[Grid], options: Options) -> tuple[Outline, History | None]:
    """The best guess at the columns, and the first rows as it reads them. Their dates mean nothing."""
    sheet = choose_sheets(tables, options)[0]
    outline = sheet.outline(tables)
    if sheet.is_a_crosstable and not options.columns:
        return outline, None
    answered = replace(
        options,
        columns=options.columns or outline.columns,
        sheets=(),
        date_order=options.date_order or "dmy",
        year=_SOME_DAY.year,
        undated=_SOME_DAY,
        decimal_mark=options.decimal_mark or ".",
        result_from=options.result_from or "scores",
    )
    top = replace(sheet.table, rows=Packed(sheet.table.rows[:_FIRST_ROWS]), hidden=False)
    with suppress(UnreadableFile):
        return outline, read_tables([top], answered)
    return outline, None

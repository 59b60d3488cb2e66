"""Dates without a year, such as "8 Jan". The year is asked for, and a log may run over New Year."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, islice, pairwise

from clubs.speech import gettext as _

from .dates import Dates, looks_like_a_date, time_of
from .history import BadRow, Options, UnreadableFile
from .packed import Packed
from .tables import Grid
from .text import quote

_LEAP_YEAR = 2000  # in which any day will do
_HALF_A_YEAR = 183
_DAY_AND_MONTH = re.compile(
    r"(?P<day>\D{0,20}\d{1,2}(?:[^\d:]{1,20}|[./-]\d{1,2}\.?)?)(?P<time> \d\d?:\d\d(?!.* \d{4}).*)?"
)


def add_years(table: Grid, start: int, column: int, options: Options) -> list[str]:
    """Complete such dates in a column of the rows from `start`, and say how."""

    def cells() -> Iterator[str]:
        return ("".join(row[column : column + 1]) for _number, row in islice(table.rows, start, None))

    in_a_leap_year = lru_cache(maxsize=4096)(_in_a_leap_year)
    if not (yearless := {cell: whole for cell in cells() if (whole := in_a_leap_year(cell))}):
        return []
    if options.year is None:
        if len(yearless) <= len(set(filter(None, cells()))) / 2:
            return []  # A stray one is a bad row.
        raise UnreadableFile(
            _("Dates such as %(yearless)s have no year.") % {"yearless": quote(next(iter(yearless)))},
            option="year",
        )
    dates, days = Dates(yearless.values(), options), {}
    for cell, whole in yearless.items():
        with suppress(BadRow):
            days[cell] = dates.read(whole)[0]
    found = list(map(days.get, cells()))
    later = _years_later([day for day in found if day])
    years, rows = iter(later), Packed(table.rows[:start])
    for day, (number, row) in zip(found, islice(table.rows, start, None), strict=True):
        if day:
            date = f"{options.year + next(years)}-{day:%m-%d} {time_of(row[column]) or ''}".strip()
            row = (*row[:column], date, *row[column + 1 :])
        rows.append((number, row))
    table.rows = rows
    last = options.year + max(later, default=0)
    if last == options.year:
        return [*dates.notes, _("Dates without a year were put in %(year)s.") % {"year": options.year}]
    return [
        *dates.notes,
        _("Dates without a year were put in %(year)s and on over New Year, to %(last)s.")
        % {"year": options.year, "last": last},
    ]


def _in_a_leap_year(cell: str) -> str:
    """Empty unless the year is all that the cell lacks."""
    found = _DAY_AND_MONTH.fullmatch(cell)
    if not found:
        return ""
    whole = f"{found['day'].removesuffix('.')}{'.' if '.' in cell else ' '}{_LEAP_YEAR}"
    return whole if looks_like_a_date(whole) else ""


def _years_later(days: Sequence[dt.date]) -> list[int]:
    """For each day, the New Years since the earliest. A log runs down or up; rows in no order have none."""
    steps = [(after - before).days for before, after in pairwise(days)]
    forwards = sum(0 < step < _HALF_A_YEAR for step in steps)
    backwards = sum(0 < -step < _HALF_A_YEAR for step in steps)
    if not days or min(forwards, backwards) > max(1, (forwards + backwards) / 4):
        return [0] * len(days)
    if backwards > forwards:
        return _years_later(days[::-1])[::-1]
    # A late entry, of 30 December below 2 January, goes back a year. A long break in a log does not.
    turns = ((step <= -_HALF_A_YEAR) - (step > 366 - 31) for step in steps)
    return list(accumulate(turns, lambda years, turn: max(0, years + turn), initial=0))

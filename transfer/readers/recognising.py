"""Weighs the ways in which a sheet's columns can be read, and takes the one that explains them best."""

import re
from collections.abc import Sequence

from .columns import Columns
from .description import Doubt, Role
from .own_columns import read_own_columns
from .profiles import Profile
from .readings import Evidence, Reading, about_the_match
from .row_a_player import read_row_a_player
from .side_by_side import read_side_by_side
from .tables import Cells
from .text import fold, loose

_ROUND = re.compile(
    r"\d{1,4} ?[wbs] ?[01½+=-]|[+=-] ?[wb]?\d{1,4}[wb]?|[wld] ?\d{1,4}|\d{1,4}[+=-](?:/[wb]\d?)?"
)


def recognise(headings: Sequence[str], rows: Sequence[Cells]) -> tuple[Columns, int]:
    """The best reading of a sample of rows, and its merit, which is 0 for a mere guess."""
    profiles = Profile.of_each(headings, rows)
    common = about_the_match(profiles)
    readings = [read(common.copy()) for read in (read_side_by_side, read_row_a_player, read_own_columns)]
    for reading in readings:
        reading.doubt_names_left_over()
    whole = [reading for reading in readings if reading.columns().layout]
    if not whole:
        return max(readings, key=lambda reading: len(reading.labels)).columns(), 0
    best, *others = sorted(whole, key=lambda reading: (-reading.merit, -len(reading.labels)))
    if others and others[0].merit == best.merit:
        best.doubt(Doubt.GUESSED, best.people ^ others[0].people)
    best.doubt_names_set_aside()
    is_a_guess = not rows or best.for_result is Evidence.GUESS or _is_a_row_of_results(best)
    return best.columns(), 0 if is_a_guess else max(best.merit, 1)


def _is_a_row_of_results(reading: Reading) -> bool:
    """Whether what was taken for the headings is like the cells below."""
    people = set[str]().union(*(column.everyone for column in reading.people))
    return any(
        not column.heading.role and (loose(column.title) in people or column.heading.joined.isdigit())
        for column in reading.labels
        if column.title
    ) or any(column.heading.joined.isdigit() and column.is_numeric for column in reading.labels)


def is_a_crosstable(headings: Sequence[str], rows: Sequence[Cells]) -> bool:
    """A row for each entrant, with a cell such as `4w1` for each round, or a column for each opponent."""
    profiles = Profile.of_each(headings, rows)
    entrants = [
        c for c in profiles if c.is_text and len(c.filled) > 2 and len(set(c.filled)) == len(c.filled)
    ]
    entrants = [column for column in entrants if column.heading.role is not Role.WINNER]
    if not entrants or any(column.is_dates for column in profiles):
        return False
    rounds = [c for c in profiles if not c.is_numeric and c.mostly(lambda cell: _ROUND.fullmatch(fold(cell)))]
    if len(rounds) > 1:
        return True
    by_title = {loose(column.title): column for column in profiles}
    for opponents in ([loose(cell) for cell in entrants[0].cells], map(str, range(1, len(rows) + 1))):
        diagonal = [by_title[name].numbers[row] for row, name in enumerate(opponents) if name in by_title]
        if len(diagonal) >= max(3, len(rows) - 1) and not any(diagonal):
            return True
    return False

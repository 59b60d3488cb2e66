"""Rows that sum up other rows, and so are no matches."""

import re
from functools import lru_cache

from . import words
from .columns import Columns, Layout
from .dates import looks_like_a_date
from .description import Role
from .tables import Cells
from .text import plain

_TOTALS = words.TOTAL - {"sum", "suma"}  # which are also names


class Totals:
    """Rows are padded with one empty cell at the end, so that a column that is absent reads as index -1."""

    def __init__(self, columns: Columns, at: dict[Role, int]) -> None:
        self._date, self._category = at[Role.DATE], at[Role.CATEGORY]
        self._labels = columns.all(Role.DATE, Role.ID) or [0]
        players = columns.all(Role.PLAYER) if columns.layout is Layout.ROW_A_PLAYER else []
        # An export has no totals, whatever its players and games are called.
        has_ids = at[Role.PLAYER_ID] >= 0
        self._titles = [] if has_ids else columns.all(Role.ID, Role.GROUP, Role.GAME) + players

    def is_labelled(self, cells: Cells) -> bool:
        """Whether it has a date or a number, as most rows of results do."""
        return cells[self._date][:1].isdigit() or cells[self._labels[0]][:1].isdigit()

    def is_summary(self, cells: Cells) -> bool:
        """One without a date, whose first word is such as `Average`."""
        index = next(index for index, cell in enumerate(cells) if cell or index == len(cells) - 1)
        label = _word(cells[index])
        is_a_name = index == self._category or (index not in self._labels and label in ("max", "min"))
        return label in words.SUMMARY and not is_a_name and not looks_like_a_date(cells[self._date])

    def is_total(self, cells: Cells) -> bool:
        """An evening's total may have its date, and stand in place of a round, a game or a player."""
        return any(not cells[index].isdigit() and _word(cells[index]) in _TOTALS for index in self._titles)


@lru_cache(maxsize=4096)
def _word(cell: str) -> str:
    return re.sub(r"\W", "", plain(cell))

"""What a column's cells are like, judged by a sample of the rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice, pairwise

from . import words
from .dates import looks_like_a_date
from .headings import Heading, parse, parse_all
from .names import split_names
from .numbers import is_blank, number, score_pair
from .tables import Cells, Row
from .text import fold, loose, plain

_SAMPLE_CELLS = 40_000
_SAMPLE_ROWS = 400
_CELLS_TESTED = 50
#: Comparing each column with every other must stay quick in the widest sheet.
MOST_COMPARED = 150
_MARKS = words.WON | words.LOST | words.DRAWN | words.YES | words.NO
_NOT_A_NAME = re.compile(r"^[\W\d]*$|^\d+[:.-]\d|^https?:|^.{61}|(?: \S+){8}")
_number = lru_cache(maxsize=4096)(number)


def sample(rows: Sequence[Row], start: int, headings: Cells) -> list[Cells]:
    """The first rows, which show how one follows from the last, then some from all over the sheet."""
    half = max(10, min(_SAMPLE_ROWS, _SAMPLE_CELLS // len(headings)) // 2)
    step = max(1, (len(rows) - start - half) // half)
    chosen = [cells for _, cells in (*rows[start : start + half], *rows[start + half :: step])]
    summaries = words.SUMMARY if chosen and chosen[0][0][:1].isdigit() else ()
    chosen = [cells for cells in chosen if not all(map(is_blank, cells))]
    return [cells for cells in chosen if cells != headings and plain(cells[0]) not in summaries]


def rarely_filled(rows: Sequence[Row], start: int, seen: Sequence[Cells], width: int) -> list[Cells]:
    """A row for each column that the sample shows empty: a player may have come only once."""
    empty = [at for at in range(width) if all(is_blank(cells[at]) for cells in seen if at < len(cells))]
    found = []
    for _, cells in islice(rows, start, None) if empty else ():
        if filled := {at for at in empty if at < len(cells) and cells[at] and not is_blank(cells[at])}:
            found.append(cells)
            empty = [at for at in empty if at not in filled]
    return found


@dataclass(eq=False)
class Profile:
    index: int
    title: str
    heading: Heading
    #: One for each row of the sample, and empty where the cell is blank.
    cells: list[str]
    #: Whether it only says yes or no, and sometimes yes. An `x` is such a tick, and a blank among scores.
    is_ticked: bool

    @classmethod
    def of_each(cls, headings: Sequence[str], rows: Sequence[Cells]) -> list["Profile"]:
        profiles = []
        for at, (title, heading) in enumerate(zip(headings, parse_all(headings), strict=True)):
            cells = [row[at] if at < len(row) else "" for row in rows]
            said = set(map(plain, set(cells))) - words.NO
            is_ticked = bool(said) and said <= words.TICKS
            profiles.append(cls(at, title, heading, ["" if is_blank(c) else c for c in cells], is_ticked))
        return profiles

    def __post_init__(self) -> None:
        # Over names, `player1_winner` is the first of the winners. Over yes and no, it is player 1's result.
        *first, last = self.heading.words or ("",)
        if self.heading.side.isdigit() and last in words.WINNER | words.LOSER and self.is_text:
            self.heading = parse(" ".join([last, *first]))
        elif self.heading.joined in ("for", "against") and self.is_numeric:
            self.heading = parse(f"score {last}")

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def mostly(self, test: Callable[[str], object]) -> bool:
        tested = self.filled[:_CELLS_TESTED]
        return sum(bool(test(cell)) for cell in tested) > len(tested) / 2

    @cached_property
    def numbers(self) -> list[Decimal | None]:
        return [_number(cell) if cell else None for cell in self.cells]

    @cached_property
    def values(self) -> list[Decimal]:
        return sorted(value for value in self.numbers if value is not None)

    @cached_property
    def is_numeric(self) -> bool:
        return self.mostly(lambda cell: _number(cell) is not None)

    @cached_property
    def is_dates(self) -> bool:
        return self.mostly(looks_like_a_date)

    @cached_property
    def is_pairs(self) -> bool:
        """Results such as `3-1`."""
        return self.mostly(lambda cell: ":" not in cell[2:3] and score_pair(cell)) or (
            self.mostly(score_pair) and not self.mostly(lambda cell: re.fullmatch(r"[012]\d:[0-5][05]", cell))
        )

    @cached_property
    def is_marks(self) -> bool:
        """Won and lost, or yes and no."""
        return bool(self.filled) and all(plain(cell) in _MARKS for cell in self.filled)

    @cached_property
    def is_text(self) -> bool:
        return self.mostly(lambda cell: not _NOT_A_NAME.search(cell)) and not (
            self.is_numeric or self.is_dates or self.is_marks
        )

    @cached_property
    def names(self) -> list[set[str]]:
        """Whom each cell may name."""
        return [{loose(cell), *map(loose, split_names(cell[:200]))} if cell else set() for cell in self.cells]

    @cached_property
    def everyone(self) -> set[str]:
        return set[str]().union(*self.names)

    def share_among(self, people: set[str]) -> float:
        """How many of the cells name one of these people, from 0 to 1."""
        return sum(not names.isdisjoint(people) for names in self.names) / max(len(self.filled), 1)

    def share_repeating(self, others: Sequence["Profile"]) -> float:
        """How many of the cells name someone whom these columns name in the same row, from 0 to 1."""
        repeats = sum(
            any(not names.isdisjoint(other.names[row]) for other in others if other is not self)
            for row, names in enumerate(self.names)
        )
        return repeats / max(len(self.filled), 1)

    @property
    def counts_rows(self) -> bool:
        counts = [value or 0 for value in self.numbers]
        return len(counts) > 3 and counts[3] == counts[0] + 3 and all(a < b for a, b in pairwise(counts))

    def adds_up(self, points: "Profile", player: "Profile | None" = None) -> bool:
        """Whether this is the running total of `points`, down the sheet or up it, perhaps for each player."""
        by_player = defaultdict(list)
        for row, (total, gained) in enumerate(zip(self.numbers[:40], points.numbers, strict=False)):
            if total is not None:
                by_player[fold(player.cells[row]) if player else ""].append((total, gained or 0))
        steps = [step for rows in by_player.values() for step in pairwise(rows)]
        if sum(before[0] != after[0] for before, after in steps) < (1 if player else 2):
            return False
        return all(after[0] - after[1] == before[0] for before, after in steps) or all(
            before[0] - before[1] == after[0] for before, after in steps
        )

    def follows_from(self, others: Sequence["Profile"], *ways: Callable[[list[Decimal]], object]) -> bool:
        """Whether one of these ways, such as `sum`, gives each cell from the others in its row."""

        def is_given_by(way: Callable[[list[Decimal]], object], row: int) -> bool:
            figures = [n for other in others if other is not self and (n := other.numbers[row]) is not None]
            return len(figures) > 1 and way(figures) == self.numbers[row]

        rows = [row for row, value in enumerate(self.numbers) if value is not None]
        return len(set(self.values)) > 2 and any(all(is_given_by(way, row) for row in rows) for way in ways)


def pools(columns: Sequence[Profile]) -> list[list[Profile]]:
    """Columns among which the same names recur, though not within a row. The largest pool comes first."""
    found: list[list[Profile]] = []
    for column in columns[:MOST_COMPARED]:
        met = [pool for pool in found if any(not column.everyone.isdisjoint(each.everyone) for each in pool)]
        joined = [each for pool in met for each in pool]
        if column.share_repeating(joined) < 0.5:
            found = [pool for pool in found if pool not in met] + [[*joined, column]]
    ordered = [sorted(pool, key=lambda column: column.index) for pool in found if len(pool) > 1]
    return sorted(ordered, key=len, reverse=True)

"""Among the players' own columns, one that holds something else, such as the temperature."""

import math
import re
from collections import defaultdict
from decimal import Decimal
from itertools import pairwise
from statistics import median

from . import words
from .description import Doubt, Role
from .headings import player_in
from .numbers import are_placings
from .profiles import MOST_COMPARED, Profile
from .readings import Reading
from .text import loose, plain


def is_like(column: Profile, others: list[Profile]) -> bool:
    """Whether its usual figure lies near the others'."""
    ends = [
        value for other in others if other is not column for value in other.values[:1] + other.values[-1:]
    ]
    if not (ends and column.values):
        return not (ends or column.values)
    margin = max(max(ends) - min(ends), abs(max(ends)) / 2)
    return min(ends) - margin <= median(column.values) <= max(ends) + margin


def names_the_best(column: Profile, own: list[Profile]) -> bool:
    """Whether the cells name whoever has their row's highest score, or always whoever has the lowest."""
    for pick in max, min:
        rows = [
            (names, {loose(player_in(c.title)): n for c in own if (n := c.numbers[row]) is not None})
            for row, names in enumerate(column.names[:20])
            if names
        ]
        if len(rows) > 2 and all(
            any(s.get(n) == pick(s.values(), default=0) for n in names) for names, s in rows
        ):
            return pick is max
    return False


def without_outscorers(reading: Reading, own: list[Profile], winner: Profile) -> list[Profile]:
    """A column that never wins, though it mostly beats a winner who beats the other winners, is no player.

    One that does so now and then is asked about.
    """
    champions = {loose(player_in(c.title)): c for c in own if loose(player_in(c.title)) in winner.everyone}
    if len(champions) < 2 or not names_the_best(winner, list(champions.values())):
        return own
    best = [
        max((n for n in row if n is not None), default=0) if named else math.inf
        for named, *row in zip(winner.cells, *(c.numbers for c in champions.values()), strict=True)
    ]
    upsets = {c: sum(n is not None and n > top for n, top in zip(c.numbers, best, strict=True)) for c in own}
    strangers = [column for column in own if upsets[column] > max(2, len(column.values) / 2)]
    reading.doubt(Doubt.UNLIKE, [column for column in own if upsets[column] > 1 and column not in strangers])
    reading.doubt(Doubt.UNLIKE, strangers, ask=False)
    return [column for column in own if column not in strangers]


def doubt_strangers(reading: Reading, own: list[Profile]) -> None:
    """A temperature lies apart from the scores, or spoils rows that would be places or sum to 0."""
    reading.doubt(Doubt.UNLIKE, filter(_is_a_measure, own))
    if not 2 < len(own) <= MOST_COMPARED:
        return
    rows = [{c: n for c in own if (n := c.numbers[row]) is not None} for row in range(len(own[0].cells[:20]))]

    def is_regular(without: Profile | None) -> bool:
        figures = [[n for column, n in row.items() if column is not without] for row in rows]
        return len(rows) > 2 and any(
            all(len(row) > 1 and test(row) for row in figures)
            for test in (are_placings, lambda row: not sum(row))
        )

    is_irregular = not is_regular(None)
    sometimes_absent = [column for column in own if len(column.filled) < len(column.cells)]
    fractional = [column for column in own if any(value * 2 % 1 for value in column.values)]
    for column in own:
        stands_out = len(rows) > 4 and len(sometimes_absent) > 1 and column not in sometimes_absent
        others = [other for other in (sometimes_absent if stands_out else own) if other is not column]
        ends = sorted(value for other in others for value in other.values[:1] + other.values[-1:])
        if not (ends and len(column.values) > 1):
            continue
        gap = max(ends[0] - column.values[-1], column.values[0] - ends[-1])
        is_apart = gap > 0 or not is_like(column, others)
        is_far = gap > ends[-1] - ends[0] and len(set(column.values)) > 2
        is_a_phrase = len(player_in(column.title).replace("_", " ").split()) > 2
        spoils = (is_irregular and is_regular(column)) or any(
            test(reading, column, own) for test in (_stands_alone, _is_the_evenings, _ignores_the_game)
        )
        spoils = spoils or _counts_each_day(reading, column)
        if is_far or spoils or (stands_out and (is_a_phrase or not is_like(column, others))):
            reading.doubt(Doubt.UNLIKE, [column])
        elif is_apart or (stands_out and len(sometimes_absent) == len(own) - 1) or fractional == [column]:
            reading.doubt(Doubt.UNLIKE, [column], ask=False)


def _is_a_measure(column: Profile) -> bool:
    """Its figures may be just like the scores, and then only the heading or a unit can tell."""
    title = plain(column.title)
    has_a_unit = words.UNITS.intersection(re.findall(r"\w+", title)[1:]) or re.search(
        r"[°%€£$]|km/h|m/s", title
    )
    return bool(has_a_unit) or column.heading.has(words.MEASURES)


def _stands_alone(reading: Reading, column: Profile, own: list[Profile]) -> bool:
    """Players' columns stand together. A newcomer's may be added further off, but is empty at first."""
    others = [other.index for other in own if other is not column]
    if others[-1] - others[0] >= len(others) or len(column.filled) < len(column.cells):
        return False
    between = (
        reading.profiles[column.index + 1 : others[0]] or reading.profiles[others[-1] + 1 : column.index]
    )
    return any(other.title for other in between)


def _is_the_evenings(reading: Reading, column: Profile, own: list[Profile]) -> bool:
    """It changes from day to day but never within one, while the scores do."""

    def repeats(of: Profile) -> list[bool]:
        by_day: dict[str, list[Decimal]] = defaultdict(list)
        for day in reading.having(Role.DATE):
            for date, figure in zip(day.cells[:100], of.numbers, strict=False):
                by_day[date] += [figure] if date and figure is not None else []
        return [before == after for figures in by_day.values() for before, after in pairwise(figures)]

    if len(found := repeats(column)) < 3 or not all(found) or len(set(column.values)) < 2:
        return False
    others = [is_same for other in own if other is not column for is_same in repeats(other)]
    return sum(others) < len(others) / 4


def _ignores_the_game(reading: Reading, column: Profile, own: list[Profile]) -> bool:
    """Scores are all low in one game and all high in another. This column is often far from its row's."""
    far = near = 0
    for row, figure in enumerate(column.numbers[:40]):
        others = [n for other in own if other is not column and (n := other.numbers[row]) is not None]
        if figure is not None and len(others) > 1 and min(others) > 0:
            is_far = max(others) < 2 * min(others) and not min(others) / 3 < figure < 2 * max(others)
            far, near = far + is_far, near + (not is_far)
    return far >= max(2, near / 2) and any(len(set(game.filled)) > 1 for game in reading.having(Role.GAME))


def _counts_each_day(reading: Reading, column: Profile) -> bool:
    """As the holes of a round of golf do, or the games of an evening: 1, 2, 3, and from 1 again."""
    counts = column.numbers[:100]
    steps = all(after in (1, (before or 0) + 1) for before, after in pairwise(counts))
    days = [day.cells for day in reading.having(Role.DATE)]
    starts = [row for row, count in enumerate(counts) if count == 1 and row]
    is_by_day = all(cells[row] != cells[row - 1] for cells in days for row in starts)
    return counts[0] == 1 and 3 in counts and len(counts) > 4 and steps and is_by_day

"""Which rows make one match, in a sheet with a row for each player, or on a score pad."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .columns import Columns, Layout
from .description import Role
from .limits import MAX_SEATS
from .names import split_names
from .numbers import number, whole
from .tables import Row
from .text import fold, loose


@dataclass
class _Gaps:
    """Empty rows may part the matches of a day, but one may also have strayed into a match."""

    at: dict[Role, int]
    #: Whether most rows stand alone, as in a log of solo games.
    are_solo: bool
    note: Callable[[int, bool], None]

    @classmethod
    def between_matches(
        cls, rows: Sequence[Row], day: int, at: dict[Role, int], note: Callable[[int, bool], None]
    ) -> "_Gaps | None":
        """None if some day follows another without a gap."""
        if any(b[0] == a[0] + 1 and a[1][day] != b[1][day] for a, b in pairwise(rows)):
            return None
        return cls(at, sum(end - start == 1 for start, end in _runs(rows)) > len(rows) / 2, note)

    def starts(self, group: list[Row]) -> list[int]:
        starts = [0]
        for start, end in _runs(group)[1:]:
            joined = group[starts[-1] : end]
            is_certain = len(joined) > MAX_SEATS or self._has_repeats(joined)
            is_a_start = is_certain or self.are_solo or min(start - starts[-1], end - start) > 1
            if is_a_start:
                starts.append(start)
            if not is_certain:
                self.note(group[start][0], is_a_start)
        return starts[1:]

    def _has_repeats(self, rows: list[Row]) -> bool:
        """A name, a first seat or a first place that comes twice."""
        names = [loose(cells[self.at[Role.PLAYER]]) for _, cells in rows]
        return len(set(names)) < len(names) or any(
            sum(number(cells[self.at[role]]) == 1 for _, cells in rows) > 1 for role in (Role.SEAT, Role.RANK)
        )


def _runs(rows: Sequence[Row]) -> list[tuple[int, int]]:
    """Where each stretch without a gap starts and ends."""
    starts = [n for n, (above, row) in enumerate(pairwise(rows), 1) if row[0] > above[0] + 1]
    return list(pairwise([0, *starts, len(rows)]))


def rows_of_each_match(
    rows: Sequence[Row], columns: Columns, at: dict[Role, int], note_gap: Callable[[int, bool], None]
) -> Iterator[list[Row]]:
    """`note_gap` hears of each row below a gap that could be read either way."""
    if columns.layout is not Layout.ROW_A_PLAYER and at[Role.CATEGORY] >= 0:
        yield from _pads(rows, at)
        return
    if columns.layout is not Layout.ROW_A_PLAYER or _lists_players(rows, columns, at):
        yield from ([row] for row in rows)
        return
    numbered, game = at[Role.ID] >= 0, at[Role.GAME]
    keys = [at[Role.ID]] if numbered else [at[Role.DATE], at[Role.GAME]]
    keys += columns.all(Role.GROUP)
    if not numbered:
        keys.append(at[Role.TIME])
    # Some sheets write a match's number or date on its first row only.
    first_rows_only = all(not (a[keys[0]] and a[keys[0]] == b[keys[0]]) for (_, a), (_, b) in pairwise(rows))
    gaps = None if numbered else _Gaps.between_matches(rows, keys[0], at, note_gap)
    matches: list[str | None] = []
    match = None
    for _, cells in rows:
        if not first_rows_only or cells[keys[0]] or any(cells[index] for index in keys[1:] if not numbered):
            written = "\n".join([(loose if index == game else whole)(cells[index]) for index in keys])
            match = match if written == match else written  # one copy for a run of rows
        matches.append(match)
    # Each group is handed on at its last row, so that few are held at once.
    sizes, groups = Counter(matches), defaultdict(list)
    for match, row in zip(matches, rows, strict=True):
        groups[match].append(row)
        if len(groups[match]) == sizes[match]:
            group = groups.pop(match)
            yield from _split_by_day(group, at) if numbered else _split_by_count(group, at, gaps)


def _lists_players(rows: Sequence[Row], columns: Columns, at: dict[Role, int]) -> bool:
    """Whether each row is a whole match: its `Players` in one cell, and one of them as its winner."""
    players, winner = at[Role.PLAYER], at[Role.WINNER]
    if winner < 0 or not columns.headings[players].lower().endswith("s"):
        return False
    lists = [(split_names(fold(cells[players])), fold(cells[winner])) for _, cells in rows[:50]]
    return sum(len(names) > 1 and won in names for names, won in lists) > len(lists) / 2


def _pads(rows: Sequence[Row], at: dict[Role, int]) -> Iterator[list[Row]]:
    """A pad ends where a line comes again, or another date, game or number is written."""
    keys = [at[Role.ID], at[Role.DATE], at[Role.GAME]]
    pad: list[Row] = []
    lines: set[str] = set()
    for row in rows:
        cells, line = row[1], fold(row[1][at[Role.CATEGORY]])
        if pad and (
            line in lines or any(loose(cells[key]) not in ("", loose(pad[0][1][key])) for key in keys)
        ):
            yield pad
            pad, lines = [], set()
        pad.append(row)
        lines.add(line)
    if pad:
        yield pad


def _split_by_day(group: list[Row], at: dict[Role, int]) -> list[list[Row]]:
    """Numbers may start again on each day, or for each game."""
    parts: dict[tuple[str, str], list[Row]] = defaultdict(list)
    date = game = ""
    for row in group:
        date, game = row[1][at[Role.DATE]] or date, row[1][at[Role.GAME]] or game
        parts[date, loose(game)].append(row)
    return list(parts.values()) if min(map(len, parts.values())) > 1 else [group]


def _split_by_count(group: list[Row], at: dict[Role, int], gaps: _Gaps | None) -> list[list[Row]]:
    """Without numbers, a match starts at a written date, after a gap, or where seats or ranks restart."""
    dated = [bool(cells[at[Role.DATE]]) for _, cells in group]
    starts = [n for n, flag in enumerate(dated) if flag] if not all(dated) else []
    if gaps and not starts:
        starts = gaps.starts(group)
    for role in (Role.SEAT, Role.RANK):
        counts = [number(cells[at[role]]) or 0 for _, cells in group]
        if not starts and counts[0] == 1 and all(b == 1 or a <= b for a, b in pairwise(counts)):
            starts = [n for n in range(1, len(counts)) if counts[n] < counts[n - 1]]
    return [group[start:end] for start, end in pairwise(sorted({0, *starts, len(group)}))]

"""Exact search for rounds without any repeat, which local search misses when they are scarce."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from operator import or_

from .field import Field, Round, Steps, members_of

MOST_ROUNDS_LISTED = 30_000


class Undecided(Exception):
    """The question is too big to settle by listing every round."""


def complete(field: Field, rounds: int, steps: Steps) -> list[Round] | None:
    """So many more rounds with no repeat, or None if there are none. Raises `Undecided`."""
    due = [player for player in field.players if field.byes[player] == min(field.byes)]
    if field.wishful or rounds * field.layout.byes > len(due):
        raise Undecided
    found = _Packing(field, steps).solve(due, rounds)
    return None if found is None else [sorted(tables, key=len, reverse=True) for tables in found]


class _Packing:
    """A round is a mask of the pairs that meet in it, so rounds fit together if their masks are disjoint.

    Bit `a * size + b`, with `a < b`, is the pair of `a` and `b`. Bit `a * size + a` is a bye for `a`.
    """

    def __init__(self, field: Field, steps: Steps) -> None:
        self.field, self.steps, self.size = field, steps, field.size
        self.stars = [
            sum(1 << (min(a, b) * self.size + max(a, b)) for b in field.players if b != a)
            for a in field.players
        ]
        self.strangers = [~known for known in field.known]
        self.tables: dict[tuple[int, int], list[tuple[int, int]]] = {}
        self.listed: dict[tuple[int, tuple[int, ...]], list[int]] = {}

    def solve(self, due: list[int], rounds: int) -> list[Round] | None:
        layout = self.field.layout
        for player in self.field.players:
            self.tables[player, 1] = [(1 << player, 1 << player * (self.size + 1))] if player in due else []
            for size in set(layout.tables):
                self.tables[player, size] = list(self._cliques([player], size))
        options = self._rounds((1 << self.size) - 1, layout.tables + (1,) * layout.byes)
        chosen = self._pack(options, rounds)
        return None if chosen is None else [self._decode(pairs) for pairs in chosen]

    def _cliques(self, table: list[int], size: int) -> Iterator[tuple[int, int]]:
        """Each table of strangers that extends this one with later players: its players, and its pairs."""
        self._spend(3)
        if len(table) == size:
            pairs = sum(1 << (a * self.size + b) for a in table for b in table if a < b)
            yield sum(1 << player for player in table), pairs
            return
        later = (1 << self.size) - (2 << table[-1])
        for player in table:
            later &= self.strangers[player]
        for player in members_of(later):
            yield from self._cliques([*table, player], size)

    def _rounds(self, waiting: int, sizes: tuple[int, ...]) -> list[int]:
        if not waiting:
            return [0]
        if (found := self.listed.get((waiting, sizes))) is None:
            found = []
            first = (waiting & -waiting).bit_length() - 1
            for size in Counter(sizes):
                index = sizes.index(size)
                rest = sizes[:index] + sizes[index + 1 :]
                self._spend(3 + len(self.tables[first, size]) // 12)
                for players, pairs in self.tables[first, size]:
                    if players & waiting == players:
                        found += [pairs | more for more in self._rounds(waiting ^ players, rest)]
                        if len(found) > MOST_ROUNDS_LISTED:
                            raise Undecided
            self._spend(len(found) // 8)
            self.listed[waiting, sizes] = found
        return found

    def _pack(self, options: list[int], rounds: int) -> list[int] | None:
        if rounds <= 1:
            return options[:rounds] if len(options) >= rounds else None
        layout = self.field.layout
        needed = (rounds - bool(layout.byes)) * (layout.tables[-1] - 1)
        while len(options) >= rounds:
            self._spend(8 + len(options) // 5)
            usable = reduce(or_, options)
            tightest = min((usable & star for star in self.stars), key=int.bit_count)
            if tightest.bit_count() < needed or usable.bit_count() < rounds * (layout.meetings + layout.byes):
                return None
            # Either some round has this pair, or none has.
            pair = tightest & -tightest or usable & -usable
            having = [option for option in options if option & pair]
            options = [option for option in options if not option & pair]
            for option in having:
                self._spend(1 + len(options) // 20)
                rest = self._pack([other for other in options if not other & option], rounds - 1)
                if rest is not None:
                    return [option, *rest]
        return None

    def _decode(self, pairs: int) -> Round:
        tables: Round = []
        for player in self.field.players:
            mates = [p for p in members_of(pairs >> player * self.size & (1 << self.size) - 1) if p != player]
            if mates and not any(player in table for table in tables):
                tables.append([player, *mates])
        return tables

    def _spend(self, steps: int) -> None:
        self.steps.spend(steps)
        if not self.steps:
            raise Undecided

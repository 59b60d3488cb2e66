"""Every possible round of a small field, cheapest first."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import combinations, count
from math import comb

from .costs import Costs
from .field import Field, Round, mask_of, members_of
from .planner import SMALL_FIELD

NEVER = 1 << 256
Sizes = tuple[int, ...]


def can_rank(field: Field) -> bool:
    tables = sum(comb(field.size, size) for size in set(field.layout.tables))
    return field.size <= SMALL_FIELD and tables <= 7000


class Ranking:
    """Dynamic programming finds the cheapest way to seat any set of players, and guides an A* search."""

    def __init__(self, costs: Costs) -> None:
        field = costs.field
        certain, possible = field.bye_candidates()
        players = [player for player in field.players if player not in certain]
        self.start = mask_of(players), field.layout.tables + (1,) * (field.layout.byes - len(certain))
        self.fixed = sum(map(costs.bye, certain))
        self.tables: dict[tuple[int, int], list[tuple[int, int]]] = {}
        """By first player and size, the cost and mask of each table, cheapest first."""
        for size in set(self.start[1]):
            for table in combinations(possible if size == 1 else players, size):
                self.tables.setdefault((table[0], size), []).append((costs.table(table), mask_of(table)))
        for options in self.tables.values():
            options.sort()
        self.least: dict[tuple[int, Sizes], int] = {(0, ()): 0}

    def __iter__(self) -> Iterator[tuple[int, Round]]:
        """Each round with its cost."""
        # The newest entry wins a tie, so the search dives to a whole round before it looks at others.
        age = count(0, -1)
        heap: list[tuple[int, int, int, int, Sizes, tuple[int, ...]]] = [(0, 0, self.fixed, *self.start, ())]
        while heap:
            estimate, _, spent, waiting, sizes, chosen = heappop(heap)
            exact = spent + self._cheapest(waiting, sizes)
            if exact >= NEVER:
                continue
            if exact > estimate:
                heappush(heap, (exact, next(age), spent, waiting, sizes, chosen))
            elif not waiting:
                yield spent, sorted((members_of(m) for m in chosen if m & (m - 1)), key=len, reverse=True)
            else:
                for options, rest in self._choices(waiting, sizes):
                    for cost, mask in options:
                        if mask & waiting == mask:
                            entry = (spent + cost, waiting ^ mask, rest, (*chosen, mask))
                            heappush(heap, (max(exact, spent + cost), next(age), *entry))

    def _choices(self, waiting: int, sizes: Sizes) -> Iterator[tuple[list[tuple[int, int]], Sizes]]:
        """The tables of each size for the first player waiting, with the sizes then left."""
        first = (waiting & -waiting).bit_length() - 1
        for size in dict.fromkeys(sizes):
            index = sizes.index(size)
            yield self.tables.get((first, size), []), sizes[:index] + sizes[index + 1 :]

    def _cheapest(self, waiting: int, sizes: Sizes) -> int:
        least = self.least.get((waiting, sizes))
        if least is None:
            least = NEVER
            for options, rest in self._choices(waiting, sizes):
                for cost, mask in options:
                    if mask & waiting == mask:
                        if cost >= least:
                            break
                        least = min(least, cost + self._cheapest(waiting ^ mask, rest))
            self.least[waiting, sizes] = least
        return least

"""Swiss rounds at larger tables, for fields too big to rank every round."""

from functools import lru_cache

from .costs import Costs
from .field import Round, Steps, Table, cut, mask_of
from .planner import fewest_faults
from .search import Faults

STAGES = 30
NEAR = 24
"""A swap is between players at most this far apart in the standings, or further once they have met many."""


def anneal(costs: Costs, start: Round | None = None, effort: int = 100) -> Round:
    """A good round, at least as good as `start`. `effort` is a percentage of the usual search."""
    field = costs.field
    tries = effort * max(1000, 5 * field.size)
    search = _Annealing(costs, start or _by_points(costs))
    if start or any(costs.points) or any(field.known) or field.wishful:
        search.cool(tries, strict=start is not None)
        search.descend()
    tables = search.tables()
    if start:
        return min(start, tables, key=costs.round)
    faults = Faults(sum(map(field.unmet_wishes, tables)), sum(map(field.repeats, tables)))
    if any(faults):
        # Rounds without a repeat are scarce here. Find one first, and only then bring points closer.
        plan = fewest_faults(field, 1, Faults(0, 0), Steps(3 * tries), [[tables]])
        if plan.faults[:2] < faults[:2]:
            return anneal(costs, plan.rounds[0], effort)
    return tables


def _by_points(costs: Costs) -> Round:
    field = costs.field
    out = sorted(field.players, key=lambda player: (field.byes[player], costs.bye(player)))[
        : field.layout.byes
    ]
    playing = [player for player in field.players if player not in out]
    playing.sort(key=lambda player: (-costs.points[player], costs.homes.get(player, field.size)))
    return cut(playing, field.layout.tables)


@lru_cache(maxsize=1 << 16)
def _unseated(choices: tuple[int, ...]) -> int:
    """How many players cannot have a seat of their choice, each choice being a mask of seats."""
    taken = {0}
    missed = 0
    for choice in choices:
        seats = [1 << seat for seat in range(len(choices)) if choice >> seat & 1]
        more = {used | seat for used in taken for seat in seats if not used & seat}
        missed += not more
        taken = more or taken
    return missed


class _Annealing:
    """Byes are held as tables of one."""

    def __init__(self, costs: Costs, start: Round) -> None:
        self.costs, self.field = costs, costs.field
        field = self.field
        self._hold(start)
        self.order = sorted(field.players, key=lambda p: (costs.points[p], costs.homes.get(p, 0)))
        self.reach = min(field.size - 1, max(NEAR, 2 * max(known.bit_count() for known in field.known)))
        self.may_rest = set(field.bye_candidates()[1])
        self.choices: dict[int, list[int]] = {}
        """By table size, each player's least stuck seats, as a mask."""
        self.stuck: dict[int, list[int]] = {}
        """By table size, how stuck each player is even in those seats."""
        for size in set(field.layout.tables):
            rows = [row[:size] for row in costs.stuck_seats]
            self.choices[size] = [mask_of(s for s in range(size) if row[s] == min(row)) for row in rows]
            turns = [turns[size < field.full_size] for turns in costs.stuck_turns]
            self.stuck[size] = [min(row) + more for row, more in zip(rows, turns, strict=True)]

    def _hold(self, start: Round) -> None:
        field = self.field
        self.groups = [table.copy() for table in start] + [[player] for player in field.sitting_out(start)]
        self.where = [0] * field.size
        for index, group in enumerate(self.groups):
            for player in group:
                self.where[player] = index
        self.masks = [mask_of(group) for group in self.groups]

    def tables(self) -> Round:
        return [group.copy() for group in self.groups if len(group) > 1]

    def cool(self, tries: int, *, strict: bool) -> None:
        """Anneal on the gaps in points, with ever dearer faults. If `strict`, never add a repeat."""
        points = self.costs.points
        ranked = sorted(points)
        steps = [ranked[min(i + self.reach, len(ranked) - 1)] - ranked[i] for i in range(len(ranked))]
        scale = max(1.0, sum(steps) / len(steps))
        heat, weight = 0.5 * scale, 0.8 * scale
        best = self.tables()
        least = self.costs.round(best)
        for stage in range(STAGES):
            self._stage(tries // STAGES, heat, 1e9 if strict else 2 * weight, weight)
            heat *= 0.9
            weight *= 1.2 if stage > STAGES * 2 // 3 else 1.0
            if stage > STAGES // 2 and (cost := self.costs.round(tables := self.tables())) < least:
                best, least = tables, cost
        self._hold(best)

    def _stage(self, tries: int, heat: float, repeat: float, stuck: float) -> None:
        field, groups, where, masks, order = self.field, self.groups, self.where, self.masks, self.order
        random, known, size, reach = field.random.random, field.known, field.size, self.reach
        point = self.costs.points.__getitem__
        gaps = [max(map(point, group)) - min(map(point, group)) for group in groups]
        faults = [self._faults(group) for group in groups]
        for _ in range(tries):
            rank = int(random() * size)
            one, other = order[rank], order[rank - 1 - int(random() * random() * reach)]
            a, b = where[one], where[other]
            here, there = groups[a], groups[b]
            if a == b or ((len(here) == 1 or len(there) == 1) and not self._allowed(one, other)):
                continue
            mates, others = masks[a] ^ (1 << one), masks[b] ^ (1 << other)
            # Products of random numbers give a long tail, and unlike a logarithm are alike on any machine.
            slack = 3 * heat * random() * random() + stuck * (faults[a] + faults[b]) + gaps[a] + gaps[b]
            slack -= repeat * (
                (known[one] & others).bit_count()
                + (known[other] & mates).bit_count()
                - (known[one] & mates).bit_count()
                - (known[other] & others).bit_count()
            )
            if slack < 0:
                continue
            here, there = here.copy(), there.copy()
            here[here.index(one)], there[there.index(other)] = other, one
            low, high = sorted(map(point, here)), sorted(map(point, there))
            gap_a, gap_b = low[-1] - low[0], high[-1] - high[0]
            if (slack := slack - gap_a - gap_b) < 0:
                continue
            faults_a, faults_b = self._faults(here), self._faults(there)
            if stuck * (faults_a + faults_b) <= slack:
                groups[a], groups[b], where[one], where[other] = here, there, b, a
                masks[a], masks[b] = mates | 1 << other, others | 1 << one
                gaps[a], gaps[b], faults[a], faults[b] = gap_a, gap_b, faults_a, faults_b

    def _faults(self, group: Table) -> int:
        """All but repeats and gaps, in units of one stuck player."""
        size = len(group)
        if size == 1:
            return self.costs.standing[group[0]]
        choices, stuck = self.choices[size], self.stuck[size]
        faults = _unseated(tuple(sorted([choices[p] for p in group]))) + sum([stuck[p] for p in group])
        return faults + 3 * self.field.unmet_wishes(group) if self.field.wishful else faults

    def _allowed(self, one: int, other: int) -> bool:
        """A bye may pass only between two players who both may have it."""
        return one in self.may_rest and other in self.may_rest

    def descend(self) -> None:
        """Take every single swap that lowers the exact cost."""
        costs, groups, where, order = self.costs, self.groups, self.where, self.order
        now = [costs.table(group) for group in groups]
        seats = [sum(min(costs.seat_costs[p]) for p in group) for group in groups]
        steps = Steps(400_000 + 1000 * self.field.size)
        waiting = set(order)
        while waiting and steps:
            todo, waiting = waiting, set()
            for rank, one in enumerate(order):
                if one not in todo or not steps:
                    continue
                reach = len(order) if now[where[one]] >= costs.stuck and len(order) < 300 else NEAR
                for other in order[max(0, rank - reach) : rank + reach]:
                    a, b = where[one], where[other]
                    if a == b or (1 in (len(groups[a]), len(groups[b])) and not self._allowed(one, other)):
                        continue
                    here = [other if player == one else player for player in groups[a]]
                    there = [one if player == other else player for player in groups[b]]
                    steps.spend(3 * len(here))
                    bound = seats[a] + seats[b] + costs.meeting(here) + costs.meeting(there)
                    if len(here) > 1 and len(there) > 1 and bound >= now[a] + now[b]:
                        continue
                    steps.spend(len(here) ** 2)
                    cost_a, cost_b = costs.table(here), costs.table(there)
                    if cost_a + cost_b < now[a] + now[b]:
                        groups[a], groups[b], where[one], where[other] = here, there, b, a
                        now[a], now[b] = cost_a, cost_b
                        seats[a], seats[b] = (sum(min(costs.seat_costs[p]) for p in g) for g in (here, there))
                        waiting.update(here, there)

"""Swiss rounds at larger tables, for fields too big to rank every round."""

from collections.abc import Iterator
from functools import lru_cache

from .costs import Costs
from .field import Round, Steps, Table, cut, mask_of
from .planner import fewest_faults, share_turns
from .search import ANY_UNEVENNESS, Plan, Search, ideal_faults
from .teams import part_teammates

STAGES = 60
COOLING = 0.96
PENALTY_STEP = 1.15
NEAR = 24
"""A swap is between players at most this far apart in the standings, or further once they have met many."""


def anneal(costs: Costs, start: Round | None = None, effort: int = 100) -> Round:
    """A good round, at least as good as `start`. `effort` is a percentage of the usual search."""
    field = costs.field
    tries = effort * (900 + field.size)
    search = _Annealing(costs, start or _by_points(costs))
    if start or any(costs.points) or any(field.known) or field.wishful:
        search.cool(tries, strict=start is not None)
        search.descend()
    tables = search.tables()
    if start:
        return min(start, tables, key=costs.round)
    ideal = ideal_faults(field, 1)._replace(repeats=0, uneven=ANY_UNEVENNESS)
    found = Plan(Search(field, [tables]).faults(), [tables])
    if found.faults.serious > ideal.serious:
        # Rounds without a fault are scarce here. Find one first, and only then bring points closer.
        steps = Steps(3 * tries)
        plan = share_turns(field, fewest_faults(field, 1, ideal, steps, [[tables]]), ideal, steps)
        if plan.faults.serious < found.faults.serious:
            return min(tables, anneal(costs, plan.rounds[0], effort), key=costs.round)
    return tables


def _by_points(costs: Costs) -> Round:
    field = costs.field
    in_line = sorted(field.players, key=lambda player: (field.byes[player], costs.bye(player)))
    playing = sorted(set(in_line).difference(field.next_byes(in_line)))
    playing.sort(key=lambda player: (-costs.points[player], costs.preferred_tables.get(player, field.size)))
    return part_teammates(field, cut(playing, field.layout.tables))


@lru_cache(maxsize=1 << 16)
def _unseated(choices: tuple[int, ...]) -> int:
    """How many players cannot have a seat of their choice, each choice being a mask of seats."""
    holder: dict[int, int] = {}
    taken = tried = 0

    def find_seat(choice: int) -> bool:
        nonlocal taken, tried
        while options := choice & ~taken or choice & ~tried:
            seat = options & -options
            tried |= seat
            if not seat & taken or find_seat(holder[seat]):
                holder[seat] = choice
                taken |= seat
                return True
        return False

    for choice in choices:
        tried = 0
        find_seat(choice)
    return len(choices) - len(holder)


class _Annealing:
    """Byes are held as tables of one."""

    def __init__(self, costs: Costs, start: Round) -> None:
        self.costs, self.field = costs, costs.field
        field = self.field
        self._hold(start)
        self.order = sorted(field.players, key=lambda p: (costs.points[p], costs.preferred_tables.get(p, 0)))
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
        """Anneal on the gaps in points, and end on the best round seen. If `strict`, never add a repeat."""
        costs = self.costs
        ranked = sorted(costs.points)
        steps = [ranked[min(i + self.reach, len(ranked) - 1)] - ranked[i] for i in range(len(ranked))]
        scale = max(1.0, sum(steps) / len(steps))
        heat = weight = 0.55 * scale
        self.descend()
        best = self.tables()
        least = costs.round(best)
        # With equal tables, nothing is closer than the standings cut into tables.
        closest = sum(map(self._gap, _by_points(costs))) * (len(self.choices) == 1)
        for _ in range(STAGES):
            if least < costs.gap * (closest + 1):
                break
            tables = self._stage(tries // STAGES, heat, 1e9 if strict else weight, weight / 2)
            if (cost := costs.round(tables)) < least:
                best, least = tables, cost
            heat *= COOLING
            # The closest rounds lie at the edge of those with faults, so keep the search near that edge.
            faulty = cost // costs.stuck > least // costs.stuck or cost >= costs.repeat
            faulty = faulty or any(map(self._clashes, tables))
            weight *= PENALTY_STEP if faulty else 1 / PENALTY_STEP
        self._hold(best)

    def _stage(self, tries: int, heat: float, repeat: float, stuck: float) -> Round:
        """Try so many swaps at one temperature, and return the best round on the way."""
        field, groups, where, masks, order = self.field, self.groups, self.where, self.masks, self.order
        random, known, size, reach = field.random.random, field.known, field.size, self.reach
        point = self.costs.points.__getitem__
        gaps = [self._gap(group) for group in groups]
        faults = [self._faults(group) for group in groups]
        change = least = (0, 0, 0)
        best = groups.copy()
        for _ in range(tries):
            rank = int(random() * size)
            one, other = order[rank], order[rank - 1 - int(random() * random() * reach)]
            a, b = where[one], where[other]
            if a == b:
                continue
            mates, others = masks[a] ^ (1 << one), masks[b] ^ (1 << other)
            repeats = (
                (known[one] & others).bit_count()
                + (known[other] & mates).bit_count()
                - (known[one] & mates).bit_count()
                - (known[other] & others).bit_count()
            )
            old_faults, old_gaps = faults[a] + faults[b], gaps[a] + gaps[b]
            # Products of random numbers give a long tail, and unlike a logarithm are alike on any machine.
            slack = (
                6 * heat * random() * random() * random() + stuck * old_faults + old_gaps - repeat * repeats
            )
            if slack < 0 or not ((mates and others) or self._may_trade_bye(one, other)):
                continue
            here, there = groups[a].copy(), groups[b].copy()
            here[here.index(one)], there[there.index(other)] = other, one
            low, high = sorted(map(point, here)), sorted(map(point, there))
            gap_a, gap_b = low[-1] - low[0], high[-1] - high[0]
            if (slack := slack - gap_a - gap_b) < 0:
                continue
            faults_a, faults_b = self._faults(here), self._faults(there)
            if stuck * (faults_a + faults_b) > slack:
                continue
            groups[a], groups[b], where[one], where[other] = here, there, b, a
            masks[a], masks[b] = mates | 1 << other, others | 1 << one
            gaps[a], gaps[b], faults[a], faults[b] = gap_a, gap_b, faults_a, faults_b
            change = (
                change[0] + repeats,
                change[1] + faults_a + faults_b - old_faults,
                change[2] + gap_a + gap_b - old_gaps,
            )
            if change < least:
                least, best = change, groups.copy()
        return [group for group in best if len(group) > 1]

    def _gap(self, group: Table) -> int:
        points = [self.costs.points[player] for player in group]
        return max(points) - min(points)

    def _clashes(self, table: Table) -> int:
        """The players left stuck because others here need the same seats."""
        return _unseated(tuple(sorted(map(self.choices[len(table)].__getitem__, table))))

    def _faults(self, group: Table) -> int:
        """All but repeats and gaps, in units of one stuck player."""
        size = len(group)
        if size == 1:
            return self.costs.standing[group[0]]
        faults = self._clashes(group) + sum(map(self.stuck[size].__getitem__, group))
        return faults + 3 * self.field.unmet_wishes(group) if self.field.wishful else faults

    def _may_trade_bye(self, one: int, other: int) -> bool:
        return one in self.may_rest and other in self.may_rest

    def descend(self) -> None:
        """Take every single swap that lowers the exact cost."""
        costs, groups, where, order = self.costs, self.groups, self.where, self.order
        now = [costs.table(group) for group in groups]
        steps = Steps(200_000 + 200 * self.field.size)
        waiting = set(order)
        while waiting and steps:
            # The worst tables go first, in case the steps run out.
            todo = sorted((-now[where[one]], rank, one) for rank, one in enumerate(order) if one in waiting)
            waiting.clear()
            for _, rank, one in todo:
                forced = sum(min(row[p] for row in self.stuck.values()) for p in groups[where[one]])
                reach = 150 if now[where[one]] >= costs.stuck * (forced + 1) else NEAR // 2
                for other in self._neighbours(rank, reach if steps else 0):
                    a, b = where[one], where[other]
                    steps.spend(2)
                    if a == b or not self._may_gain(one, other, now[a] + now[b]):
                        continue
                    here = [other if player == one else player for player in groups[a]]
                    there = [one if player == other else player for player in groups[b]]
                    steps.spend(2 * len(here))
                    if costs.gap * (self._gap(here) + self._gap(there)) >= now[a] + now[b]:
                        continue
                    steps.spend(3 * len(here) ** 2)
                    cost_a, cost_b = costs.table(here), costs.table(there)
                    if cost_a + cost_b < now[a] + now[b]:
                        groups[a], groups[b], where[one], where[other] = here, there, b, a
                        self.masks[a], self.masks[b] = mask_of(here), mask_of(there)
                        now[a], now[b] = cost_a, cost_b
                        waiting.update(here, there)
                        break

    def _neighbours(self, rank: int, reach: int) -> Iterator[int]:
        """The players around this place in the standings, nearest first."""
        for distance in range(1, min(reach, len(self.order)) + 1):
            yield from (
                self.order[at] for at in (rank - distance, rank + distance) if 0 <= at < len(self.order)
            )

    def _may_gain(self, one: int, other: int, cost: int) -> bool:
        """False if the swap breaks the rule for byes, or brings a repeat to tables that now cost less."""
        mates, others = (self.masks[self.where[player]] ^ (1 << player) for player in (one, other))
        if not (mates and others) and not self._may_trade_bye(one, other):
            return False
        known = self.field.known
        return cost >= self.costs.repeat or not (known[one] & others or known[other] & mates)

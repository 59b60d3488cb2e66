"""The named penalties of a Swiss round, weighted so that each outranks all that follow it."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import lcm

from .field import Field, Round, Table
from .seats import MOST_APART, cheapest_order, stuck_by

POINT_STEPS = 2000
"""Points are measured exactly if this many steps span the field, and otherwise to the nearest step."""


class Costs:
    """What each possible table or bye would cost. A round costs the sum of its tables and byes."""

    def __init__(self, field: Field, fewest_turns: int, preferred_tables: Mapping[int, int]) -> None:
        """`fewest_turns` is the bottom of the band in which all turns at a smaller table should lie.

        `preferred_tables` says where each player should sit if nothing else is at stake.
        """
        self.field, self.preferred_tables = field, preferred_tables
        self.points = _scaled_points(field)
        levels = {points: rank for rank, points in enumerate(sorted({e.points for e in field.entrants}))}
        self.standing = [levels[entrant.points] for entrant in field.entrants]
        self._weigh()
        self.stuck_seats = [_stuck_seats(field, player) for player in field.players]
        self.stuck_turns = [
            [max(0, fewest_turns - count, count - fewest_turns - MOST_APART) for count in (turns, turns + 1)]
            for turns in field.turns
        ]
        """How far outside the band each player is after a full table or a bye, and after a smaller one."""
        self.seat_costs = [self._seat_costs(player) for player in field.players]
        self._orders: dict[tuple[tuple[int, ...], ...], int] = {}

    def _weigh(self) -> None:
        field = self.field
        seats, span = field.layout.tables[0], max(self.points)
        pairs, played = seats * (seats - 1), max(map(len, field.seats)) + 1
        # Room for sixteen tables at their worst is exact in small fields and ample in large ones, and
        # keeps the weights within the 128 bits that the matching allows.
        tables = min(len(field.layout.tables) + field.layout.byes, 16)
        self.same_seat = tables * (len(field.layout.tables) + 1 if self.preferred_tables else 0) + 1
        self.uneven = self.same_seat * (tables * seats + 1)
        self.gap_squared = self.uneven * (tables * seats * 4 * played + 1)
        self.gap = self.gap_squared * (tables * span * span + 1)
        self.repeated_again = self.gap * (tables * span + 1)
        self.third_running = self.repeated_again * (tables * pairs * played + 1)
        self.stuck = self.third_running * (tables * 2 + 1)
        self.high_bye = self.stuck * (tables * seats * 2 * played + 1)
        self.repeat = self.high_bye * (field.layout.byes * max(self.standing) + 1)
        self.unmet_wish = self.repeat * (tables * pairs + 1)

    def _seat_costs(self, player: int) -> tuple[int, ...]:
        counts, past = self.field.seat_counts(player), self.field.seats[player]
        return tuple(
            self.stuck * self.stuck_seats[player][seat]
            + self.third_running * (self.field.layout.tables[0] == 2 and past[-2:] == [seat, seat])
            + self.uneven * (2 * count + 1)
            + self.same_seat * (past[-1:] == [seat] and self.field.width == 2)
            for seat, count in enumerate(counts)
        )

    def bye(self, player: int) -> int:
        counts = self.field.seat_counts(player)
        stuck = stuck_by(counts) + self.stuck_turns[player][False]
        return self.high_bye * self.standing[player] + self.stuck * stuck + (player in self.preferred_tables)

    def meeting(self, table: Sequence[int]) -> int:
        """The cost of a table, apart from its seats."""
        field = self.field
        cost = self.unmet_wish * field.unmet_wishes(table)
        for one, other in combinations(table, 2):
            if met := field.met[one][other]:
                cost += self.repeat + self.repeated_again * (met - 1)
        points = [self.points[player] for player in table]
        gap = max(points) - min(points)
        cost += gap * (self.gap + gap * self.gap_squared)
        smaller = len(table) < field.full_size
        for player in table:
            cost += self.stuck * self.stuck_turns[player][smaller]
            if smaller:
                cost += self.uneven * (2 * field.turns[player] + 1)
        preferred = self.preferred_tables
        if preferred and (numbers := [preferred[player] for player in table if player in preferred]):
            cost += max(numbers) - min(numbers)
        return cost

    def seating(self, table: Sequence[int]) -> int:
        """The cost of a table's seats, in their best order."""
        rows = tuple(sorted([self.seat_costs[player] for player in table]))
        if (cost := self._orders.get(rows)) is None:
            cost = self._orders[rows] = sum(rows[row][seat] for seat, row in enumerate(cheapest_order(rows)))
        return cost

    def table(self, table: Sequence[int]) -> int:
        """The cost of a table. A table of one is a bye."""
        return self.bye(table[0]) if len(table) == 1 else self.meeting(table) + self.seating(table)

    def round(self, tables: Round) -> int:
        return sum(map(self.table, tables)) + sum(map(self.bye, self.field.sitting_out(tables)))

    def as_seated(self, tables: Round) -> int:
        """The cost of a round without byes, with its seats as they stand."""
        seats = sum(self.seat_costs[player][seat] for table in tables for seat, player in enumerate(table))
        return seats + sum(map(self.meeting, tables))

    def in_seat_order(self, table: Table) -> Table:
        players = sorted(table)
        return [players[row] for row in cheapest_order([self.seat_costs[player] for player in players])]


def possible_fewest_turns(field: Field) -> list[int]:
    """The values of `fewest_turns` worth trying: the fewest now, or one more if all those can catch up."""
    fewest = min(field.turns)
    places = sum(size for size in field.layout.tables if size < field.full_size)
    if max(field.turns) < fewest + MOST_APART or field.turns.count(fewest) > places:
        return [fewest]
    return [fewest + 1] if places == field.size else [fewest, fewest + 1]


def _stuck_seats(field: Field, player: int) -> list[int]:
    """How far each seat would leave a player's counts beyond the limit."""
    counts = field.seat_counts(player)
    return [stuck_by([*counts[:seat], count + 1, *counts[seat + 1 :]]) for seat, count in enumerate(counts)]


def _scaled_points(field: Field) -> list[int]:
    lowest = min(entrant.points for entrant in field.entrants)
    points = [entrant.points - lowest for entrant in field.entrants]
    span = max(points)
    scale = lcm(*(value.denominator for value in points))
    if span * scale <= POINT_STEPS:
        return [int(value * scale) for value in points]
    return [round(value * POINT_STEPS / span) for value in points]

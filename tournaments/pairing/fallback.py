"""A plan that a Swiss event at mixed tables can always fall back on, so that no one ends up stuck.

Plans with the fewest repeats and no one stuck can be too scarce to find twice, and a draw remembers nothing.
So the searches here ignore points and seeds, and a later draw can repeat them exactly. A round is played only
if such a search finds a good way on from it, or if it comes from the plan that was found before.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .annealing import anneal
from .costs import Costs, possible_fewest_turns
from .field import Field, Round, Steps
from .foresight import LARGEST_FIELD, best_opening
from .layout import Layout
from .model import NO_WISHES, Entrant, Seating
from .planner import fewest_faults, share_turns
from .schedule import plan_schedule
from .search import ANY_UNEVENNESS, ideal_faults
from .seats import share_seats, stuck_by

STEPS_A_SEARCH = 300_000
STEPS_IN_ALL = 1_800_000
"""For repeating the searches of all earlier rounds."""


class Outlook(NamedTuple):
    faults: tuple[int, int]
    """At the end of the event: the repeats, and how far players are stuck."""
    rounds: tuple[Seating, ...]


class _Position(NamedTuple):
    ids: tuple[str, ...]
    table_sizes: tuple[int, ...]
    history: tuple[Seating, ...]
    rounds_left: int

    def field(self, more: Sequence[Seating] = ()) -> Field:
        return Field(list(map(Entrant, self.ids)), self.table_sizes, [*self.history, *more], NO_WISHES, 0)

    def after(self, seating: Seating) -> "_Position":
        return self._replace(history=(*self.history, _plain(seating)), rounds_left=self.rounds_left - 1)

    def outlook(self, rounds: Iterable[Seating]) -> Outlook:
        planned = tuple(map(_plain, rounds))
        end = self.field(planned)
        stuck = stuck_by(end.turns) + sum(stuck_by(end.seat_counts(player)) for player in end.players)
        return Outlook((_repeats(end), stuck), planned)

    def ideal(self) -> tuple[int, int]:
        field = self.field()
        faults = ideal_faults(field, self.rounds_left)
        return _repeats(field) + faults.repeats, faults.stuck


def keeps_fallback(layout: Layout) -> bool:
    return len(set(layout.tables)) > 1 and not layout.byes and sum(layout.tables) <= LARGEST_FIELD


def safeguard(costs: Costs, history: Sequence[Seating], rounds: int, drawn: Round) -> Round:
    """`drawn`, unless the plan to fall back on ends better. Then a round of that plan, or one like it."""
    field = costs.field
    now = _Position(tuple(sorted(field.number)), field.table_sizes, tuple(map(_plain, history)), rounds)

    def ending(tables: Round) -> tuple[int, int]:
        return _search(now.after(field.seating(tables))).faults

    if ending(drawn) <= now.ideal() or ending(drawn) <= (known := _best_known(now)).faults:
        return drawn
    planned = [[field.numbers(table) for table in seating.tables] for seating in known.rounds]
    closer = [costs.in_seat_order(table) for table in best_opening(costs, planned)[0]]
    return closer if ending(closer) <= known.faults else min(planned, key=costs.as_seated)


def _best_known(now: _Position) -> Outlook:
    """The best of a search from here, and what is left of the plan that was known a round ago."""
    *earlier, last = now.history
    if sorted(last.players) != list(now.ids):
        return _search(now)
    if not earlier:
        return _fixed_schedule(now) or _search(now)
    if _search(now).faults <= now.ideal():
        return _search(now)
    before = list(_best_known(now._replace(history=tuple(earlier), rounds_left=now.rounds_left + 1)).rounds)
    if last not in before:
        return _search(now)
    before.remove(last)
    return min(_search(now), now.outlook(before), key=lambda found: found.faults)


def _fixed_schedule(now: _Position) -> Outlook | None:
    """A rotation's schedule, with the players renamed so that it starts with the one round played."""
    entrants = list(map(Entrant, now.ids))
    first, *rest = plan_schedule(entrants, table_sizes=now.table_sizes, rounds=now.rounds_left + 1).rounds
    first, played = _plain(first), now.history[0]
    if list(map(len, first.tables)) != list(map(len, played.tables)):
        return None
    name = dict(zip(first.players, played.players, strict=True))
    renamed = now.outlook(Seating(tuple(tuple(name[p] for p in t) for t in each.tables)) for each in rest)
    if renamed.faults <= now.ideal():
        return renamed
    return min(renamed, _search(now), key=lambda found: found.faults)


@lru_cache(maxsize=256)
def _search(now: _Position) -> Outlook:
    if not now.rounds_left:
        return now.outlook(())
    allowance = min(STEPS_A_SEARCH, STEPS_IN_ALL // (len(now.history) + now.rounds_left))
    field, steps, ideal = now.field(), Steps(allowance), now.ideal()
    goal = ideal_faults(field, now.rounds_left)._replace(uneven=ANY_UNEVENNESS)
    found = []
    if now.rounds_left == 1:
        # No later round can make up for a seat, so the tables have to be chosen with their seats in mind.
        for fewest in possible_fewest_turns(field):
            costs = Costs(field, fewest, {})
            tables = [costs.in_seat_order(table) for table in anneal(costs, effort=30)]
            found.append(now.outlook([field.seating(tables)]))
    else:
        while steps and not (found and found[-1].faults <= ideal):
            plan = fewest_faults(field, now.rounds_left, goal, steps.part(allowance * 2 // 3))
            rounds = share_turns(field, plan, goal, steps).rounds
            share_seats(field, rounds, allowance // 10)
            steps.spend(allowance // 10)
            found.append(now.outlook(map(field.seating, rounds)))
    return min(found, key=lambda each: each.faults)


def _repeats(field: Field) -> int:
    return sum(sum(row) - known.bit_count() for row, known in zip(field.met, field.known, strict=True)) // 2


def _plain(seating: Seating) -> Seating:
    """The same round, whatever numbers its tables had."""
    return Seating(tuple(sorted(seating.tables, key=lambda table: (-len(table), table))), seating.byes)

"""Keeping a Swiss event out of dead ends: rounds that look good now and force repeats later."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from itertools import islice

from .annealing import anneal
from .bounds import fewest_repeats
from .completion import Undecided, complete
from .costs import Costs
from .field import Field, Round, Steps
from .matching import match
from .planner import SMALL_FIELD, fewest_faults
from .search import Faults, Plan

LARGEST_FIELD = 64


def is_crowded(field: Field, rounds: int) -> bool:
    """Whether the next `rounds` rounds use up so many strangers that the first of them needs care."""
    if rounds < 2 or field.size > LARGEST_FIELD or field.layout.tables == (field.size,):
        return False
    if not any(field.known):
        return False  # All first rounds are alike.
    most_met = max(known.bit_count() for known in field.known) + (rounds - 1) * (field.layout.tables[0] - 1)
    # While everyone has yet to meet half the field, pairs can always be found (Dirac's theorem).
    return field.size <= SMALL_FIELD or 2 * most_met > (
        field.size - 2 if field.width == 2 else field.size * 0.8
    )


def look_ahead(costs: Costs, candidates: Iterator[Round], rounds: int) -> Round:
    """The first of the candidates, which come best first, that leads to the fewest repeats in all."""
    field = costs.field
    steps = Steps(2_500_000)
    floor = Faults(0, fewest_repeats(field, rounds))
    first = next(candidates)
    best = _follow(field, first, rounds, floor, steps.part(500_000))
    if best.faults <= floor:
        return first
    free = fewest_faults(field, rounds, floor, steps.part(600_000), [best.rounds])
    goal = Faults(*free.faults[:2])
    for tables in islice(candidates, 3000):
        if not steps or (best.faults <= goal and (best.faults <= floor or goal.repeats > 1)):
            break
        target = goal if best.faults > goal else floor
        plan = _follow(field, tables, rounds, target, steps.part(max(30_000, steps.left // 12)))
        if plan.faults < best.faults:
            best = plan
    if best.faults <= goal:
        return best.rounds[0]
    return _best_opening(costs, free.rounds)


def _follow(field: Field, tables: Round, rounds: int, goal: Faults, steps: Steps) -> Plan:
    """The best plan found that starts with these tables. It gives up early if `goal` is out of reach."""
    later = field.after(tables)
    wishes, repeats = sum(map(field.unmet_wishes, tables)), sum(map(field.repeats, tables))
    floor = fewest_repeats(later, rounds - 1)
    steps.spend(200)
    if not floor and field.size <= SMALL_FIELD and repeats >= goal.repeats:
        with suppress(Undecided):
            if rest := complete(later, rounds - 1, steps.part(steps.left * 3 // 4)):
                return Plan(Faults(wishes, repeats), [tables, *rest])
            floor = 1
    if (wishes, repeats + floor) > goal[:2]:
        steps = steps.part(0)
    target = Faults(max(0, goal.wishes - wishes), max(floor, goal.repeats - repeats))
    plan = fewest_faults(later, rounds - 1, target, steps)
    return Plan(Faults(wishes + plan.faults.wishes, repeats + plan.faults.repeats), [tables, *plan.rounds])


def _best_opening(costs: Costs, plan: list[Round]) -> Round:
    """The round of a plan that is best to play now, improved as far as the plan's other rounds allow."""
    field = costs.field
    due = sorted(field.byes)[: field.layout.byes]
    openings = [tables for tables in plan if sorted(field.byes[p] for p in field.sitting_out(tables)) == due]
    opening = min(openings, key=costs.round)
    if field.layout.byes:
        return opening
    fenced = copy(costs)
    for tables in plan:
        if tables is not opening:
            fenced.field = fenced.field.after(tables)
    fenced.field.turns = field.turns
    better = match(fenced) if field.layout.tables[0] == 2 else anneal(fenced, opening, effort=30)
    return min(opening, better, key=costs.round)

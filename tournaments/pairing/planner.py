"""Choosing who shares a table in each of many rounds."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from .completion import Undecided, complete
from .field import Field, Round, Steps
from .model import NO_WISHES, Entrant
from .search import Faults, Plan, Search, setting_up
from .starts import design_starts, random_start

SMALL_FIELD = 16
"""Up to this many players, exact methods are quick enough."""


def fewest_faults(
    field: Field, rounds: int, goal: Faults, steps: Steps, starts: Iterable[list[Round]] = ()
) -> Plan:
    """Search for the fewest unmet wishes and repeats: briefly from each start, then at length."""
    allowance = steps.left
    best: Plan | None = None

    def improve(start: list[Round], limit: int) -> Plan:
        search = Search(field, start)
        steps.spend(setting_up(field, rounds))
        found = search.run(goal, steps.part(limit), share_turns=False)
        return found if best is None or found.faults < best.faults else best

    rated = []
    for start in starts:
        rated.append(Plan(Search(field, start).faults(), start))
        steps.spend(setting_up(field, rounds))
        if rated[-1].faults.serious <= goal.serious or not steps:
            break
    for _, start in sorted(rated):
        best = improve(start, allowance // 25)
        if best.faults.in_meetings <= goal.in_meetings or not steps:
            return best
    # Small schedules gain more from fresh starts, with other byes, than from one long search.
    run = min(allowance // 2, 4 * (field.size * rounds) ** 2 + 1000)
    best = improve(random_start(field, rounds), run)
    if best.faults.repeats > goal.repeats == 0 and field.size <= SMALL_FIELD:
        with suppress(Undecided):
            if exact := complete(field, rounds, steps.part(allowance // 3)):
                return improve(exact, 0)
            goal = goal._replace(repeats=1)
    for attempt in range(max(60, allowance // 20_000)):
        if best.faults.in_meetings <= goal.in_meetings or not steps:
            break
        best = improve(random_start(field, rounds) if attempt % 4 else best.rounds, run)
    return best


@lru_cache(maxsize=256)
def has_schedule(players: int, table_sizes: tuple[int, ...], rounds: int) -> bool:
    """Whether a short search finds a schedule without repeats for a field that has yet to play."""
    field = Field([Entrant(str(number)) for number in range(players)], table_sizes, (), NO_WISHES, 0)
    plan = fewest_faults(field, rounds, Faults(0, 0), Steps(400_000), design_starts(field, rounds))
    return not plan.faults.repeats


def share_turns(field: Field, plan: Plan, ideal: Faults, steps: Steps) -> Plan:
    """Even out the turns at smaller tables, without adding a repeat."""
    rounds = len(plan.rounds)
    run = min(steps.left // 2, 8 * (field.size * rounds) ** 2 + 1000)
    for attempt in range(20):
        if plan.faults.in_turns <= ideal.in_turns or not steps:
            break
        goal = ideal._replace(wishes=plan.faults.wishes, repeats=plan.faults.repeats)
        search = Search(field, random_start(field, rounds) if attempt % 2 else plan.rounds)
        steps.spend(setting_up(field, rounds))
        plan = min(plan, search.run(goal, steps.part(run), share_turns=True), key=lambda found: found.faults)
    return plan

"""Groups that play side by side, each among themselves."""

from collections.abc import Callable, Collection, Sequence

from clubs.speech import gettext as _

from .checks import check_players
from .model import NO_WISHES, Entrant, PairingError, Schedule, Seating, Wishes
from .numbering import number_tables
from .round_robin import plan_round_robin

Planner = Callable[..., Schedule]
"""It takes entrants, `history`, `previous`, `wishes` and `seed`, as `plan_round_robin` does."""


def deal_groups(seeds: Sequence[str], count: int) -> list[list[str]]:
    """Deal the seeds in a snake: A B C C B A A. Someone added at the end moves nobody else."""
    check_players(seeds)
    if not 1 <= count <= len(seeds) // 2:
        raise PairingError(
            "too_few_players",
            _("%(count)s players cannot make %(other_count)s groups of at least two each.")
            % {"count": len(seeds), "other_count": count},
        )
    groups: list[list[str]] = [[] for _ in range(count)]
    for index, player in enumerate(seeds):
        row, column = divmod(index, count)
        groups[-1 - column if row % 2 else column].append(player)
    return groups


def plan_groups(
    groups: Sequence[Sequence[Entrant]],
    *,
    planner: Planner = plan_round_robin,
    fewest: int = 2,
    history: Sequence[Seating] = (),
    previous: Sequence[Seating] = (),
    wishes: Wishes = NO_WISHES,
    seed: int = 0,
) -> Schedule:
    """Plan all the groups in the same rounds. One that has finished, or has under `fewest`, has byes."""
    plans = []
    for group in (group for group in groups if len(group) >= fewest):
        members = {entrant.id for entrant in group}
        plan = planner(
            group,
            history=[_among(members, each) for each in history],
            previous=[_among(members, each) for each in previous],
            wishes=Wishes(apart=wishes.apart, teams=wishes.teams),
            seed=seed,
        )
        plans.append(plan.rounds)
    rounds = []
    for index in range(max(map(len, plans), default=0)):
        tables = [table for plan in plans if index < len(plan) for table in plan[index].tables]
        seated = {player for table in tables for player in table}
        byes = tuple(entrant.id for group in groups for entrant in group if entrant.id not in seated)
        rounds.append(Seating(number_tables(tables, wishes.at_table), byes))
    return Schedule(tuple(rounds), 0, 0)


def _among(members: Collection[str], seating: Seating) -> Seating:
    tables = tuple(table for table in seating.tables if any(player in members for player in table))
    return Seating(tables, tuple(player for player in seating.byes if player in members))

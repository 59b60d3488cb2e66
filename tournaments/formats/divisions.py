"""A league in divisions: of duels, or at larger tables."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from clubs.errors import Conflict, Refusal
from clubs.speech import in_a_row
from tournaments import pairing
from tournaments.formats import advice
from tournaments.formats.base import Advice, Cards, Draw, Field, Ranker, Rounds
from tournaments.formats.grouped import Grouped, GroupedRoundRobin
from tournaments.formats.rotation import Rotation
from tournaments.formats.round_robin import EARLY_LEAVERS
from tournaments.models import Entrant, Stage
from tournaments.options.divisions import DIVISIONS, RETURN_MATCHES, UP_AND_DOWN
from tournaments.options.fixtures import ANY_ORDER
from tournaments.options.seating import GAME_EACH_ROUND, ROUNDS, TABLE_SIZES
from tournaments.scoring import RankedRow, Run, divisions
from tournaments.scoring.divisions import Movement

if TYPE_CHECKING:
    from tournaments.selectors import RoundView


class Divided(Grouped):
    """Its groups are in order, and each entrant says which is theirs. One who does not is in the lowest."""

    has_divisions = True
    can_follow = False
    ends_by_play = True  # its divisions are known only from all the entrants

    why_further = _("Plays in a higher division.")
    why_placed = _("Placed higher in their division.")

    @property
    def can_lead_on(self) -> bool:
        return False

    def groups(self, seeds: Sequence[str]) -> dict[str, list[str]]:
        lowest = self.option(DIVISIONS)
        groups: dict[str, list[str]] = {str(number): [] for number in range(1, lowest + 1)}
        for pk in filter(self.entrants.__contains__, seeds):
            groups[str(min(self.entrants[pk].division or lowest, lowest))].append(pk)
        return groups

    def part_name(self, part: str) -> str:
        return gettext("Division %(number)s") % {"number": part}

    def draw(self, field: Field, rounds: Rounds) -> Draw:
        fewest = min(self.table_sizes)
        for part, group in self.groups([entrant.id for entrant in field.entrants]).items():
            if len(group) < fewest and not rounds:
                message = gettext(
                    "%(division)s has too few for a table: %(count)d checked in, and it needs %(fewest)d. "
                    "Change who is in it, or have fewer divisions."
                )
                facts = {"division": self.part_name(part), "count": len(group), "fewest": fewest}
                raise Conflict("small-division", message % facts)
        return super().draw(field, rounds)

    def seeds_after_swap(self, draft: "RoundView", rounds: Rounds, one: str, other: str) -> Sequence[str]:
        group_of = self.group_of(draft.round.seeds)
        if group_of[one] != group_of[other]:
            raise Refusal(
                "bad-swap", gettext("They are in different divisions. Change the divisions instead.")
            )
        return super().seeds_after_swap(draft, rounds, one, other)

    def runs(self, rounds: Rounds, cards: Cards, rank: Ranker) -> dict[str, Run]:
        lowest_first = reversed(self.groups(rounds[-1].round.seeds).values())
        return {
            row.player: Run(height, row.rank, row.points)
            for height, group in enumerate(lowest_first, 1)
            for row in rank(group)
        }

    def movements(self, part: str, rows: Sequence[RankedRow]) -> Mapping[str, Movement]:
        if not any(outcome.meetings for row in rows for outcome in row.card):
            return {}
        entrants = [self.entrants[row.player] for row in rows]
        rank = {row.player: row.rank for row in rows}
        entrants.sort(key=lambda each: (rank[each.pk], -(each.rating or 0), each.entered_at))
        return divisions.movements(
            [each.pk for each in entrants],
            up=self.option(UP_AND_DOWN) if int(part) > 1 else 0,
            down=self.option(UP_AND_DOWN) if int(part) < self.option(DIVISIONS) else 0,
            gone={each.pk for each in entrants if each.status == Entrant.Status.WITHDRAWN},
        )

    def terms(self) -> list[str]:
        count = self.option(UP_AND_DOWN)
        if not count or self.option(DIVISIONS) == 1:
            return super().terms()
        text = ngettext(
            "Between each division and the next, %d goes up and as many down.",
            "Between each division and the next, %d go up and as many down.",
            count,
        )
        tie = gettext("A tie for that goes by the tie-breaks, then by rating at the start, then by entry.")
        return [f"{text % count} {tie}", *super().terms()]

    def _sizes(self, players: int) -> list[int]:
        """As its entrants are placed or, until they are, as they would be by rating."""
        placed = [pk for pk, each in self.entrants.items() if each.can_be_drawn]
        if len(placed) == players and any(each.division for each in self.entrants.values()):
            return [*map(len, self.groups(placed).values())]
        return [*map(len, divisions.split([""] * players, self.option(DIVISIONS)))]

    def advice(self, players: int, team_sizes: Sequence[int]) -> list[Advice]:
        sizes = self._sizes(players)
        text = gettext("Players in each division: %(sizes)s.") % {"sizes": in_a_row(sizes)}
        if min(sizes) < min(self.table_sizes):
            return [Advice(text + " " + gettext("That leaves one with too few for a table."), warning=True)]
        return [Advice(text)]


class Divisions(Divided, GroupedRoundRobin):
    """A round robin in each division."""

    code = "divisions"
    label = _("Divisions, for two")
    options = (DIVISIONS, UP_AND_DOWN, RETURN_MATCHES, EARLY_LEAVERS, ANY_ORDER)
    fixed_once_begun = (DIVISIONS, RETURN_MATCHES)

    def __init__(self, stage: Stage, settings: Mapping[str, Any]) -> None:
        super().__init__(stage, settings)
        self.meetings_allowed = 2 if self.option(RETURN_MATCHES) else 1

    def describe(self) -> str:
        text = ngettext(
            "%d division, in which everyone plays everyone.",
            "%d divisions, in each of which everyone plays everyone.",
            self.option(DIVISIONS),
        )
        return text % self.option(DIVISIONS)

    def advice(self, players: int, team_sizes: Sequence[int]) -> list[Advice]:
        largest = max(2, *self._sizes(players))
        rounds = pairing.round_robin_rounds(largest, double=self.meetings_allowed == 2)
        return [*super().advice(players, team_sizes), advice.on_length(largest, rounds)]


class TableDivisions(Divided, Rotation):
    """A rotation in each division."""

    code = "table_divisions"
    label = _("Divisions, at larger tables")
    options = (DIVISIONS, UP_AND_DOWN, ROUNDS, TABLE_SIZES, GAME_EACH_ROUND, ANY_ORDER)
    fixed_once_begun = (DIVISIONS,)

    def planner(self) -> pairing.Planner:
        return partial(pairing.plan_schedule, table_sizes=self.table_sizes, rounds=self.option(ROUNDS))

    def describe(self) -> str:
        text = ngettext(
            "%(count)d division, in which the tables rotate. Rounds: %(rounds)d.",
            "%(count)d divisions, in each of which the tables rotate. Rounds: %(rounds)d.",
            self.option(DIVISIONS),
        )
        return text % {"count": self.option(DIVISIONS), "rounds": self.option(ROUNDS)}

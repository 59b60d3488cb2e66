from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from string import ascii_uppercase
from typing import TYPE_CHECKING

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from clubs.errors import Refusal
from clubs.speech import in_a_row, with_full_stop
from tournaments import pairing
from tournaments.formats import advice
from tournaments.formats.base import Advice, Cards, Format, Ranker, Rounds
from tournaments.formats.grouped import GroupedRoundRobin
from tournaments.formats.round_robin import RoundRobin
from tournaments.options.kinds import Number
from tournaments.scoring import Run

if TYPE_CHECKING:
    from tournaments.selectors import RoundView, Standing

GROUPS = Number("groups", _("Groups"), 2, least=2, most=len(ascii_uppercase))


class Groups(GroupedRoundRobin):
    """A round robin in each group. The groups are dealt from the seeds."""

    code = "groups"
    label = _("Groups")
    options = (*RoundRobin.options, GROUPS)
    fixed_once_begun = (GROUPS,)

    why_further = _("Has a place in a group.")
    why_placed = _("Placed higher in their group.")

    def check(self) -> None:
        super().check()
        if not self.is_first:
            self.groups([str(seed) for seed in range(self.stage.size)])

    def groups(self, seeds: Sequence[str]) -> dict[str, list[str]]:
        return dict(zip(ascii_uppercase, pairing.deal_groups(seeds, self.option(GROUPS)), strict=False))

    def part_name(self, part: str) -> str:
        return gettext("Group %(letter)s") % {"letter": part}

    def seeds_after_swap(self, draft: "RoundView", rounds: Rounds, one: str, other: str) -> Sequence[str]:
        group_of = self.group_of(draft.round.seeds)
        if rounds and group_of[one] != group_of[other]:
            message = gettext("They are in different groups, and groups cannot change once play has begun.")
            raise Refusal("bad-swap", message)
        exchanged = {one: other, other: one} if group_of[one] != group_of[other] else {}
        return [exchanged.get(pk, pk) for pk in draft.round.seeds]

    def runs(self, rounds: Rounds, cards: Cards, rank: Ranker) -> dict[str, Run]:
        groups = self.groups(rounds[-1].round.seeds).values()
        return {row.player: Run(1, row.rank, row.points) for group in groups for row in rank(group)}

    def qualifying_order(self, rounds: Rounds, rows: list["Standing"]) -> list["Standing"]:
        """The best of each group, then each one's next. Groups can differ in size, so by points a match."""
        if not rounds:
            return rows
        group_of = self.group_of(rounds[-1].round.seeds)
        rows = [row for row in rows if row.entrant.pk in group_of]
        tiers = _tiers([row.entrant.pk for row in rows], group_of)
        tier_of = {pk: number for number, tier in enumerate(tiers) for pk in tier}

        def points_a_match(row: "Standing") -> Fraction:
            own = row.outcomes[rounds[0].number - 1 :]
            points = row.points if self.is_first else sum((outcome.points for outcome in own), Fraction(0))
            return points / max(1, sum(bool(outcome.meetings) for outcome in own))

        return sorted(rows, key=lambda row: (tier_of[row.entrant.pk], -points_a_match(row)))

    def seed_next(self, rounds: Rounds, qualifiers: list[str], following: Format) -> list[str]:
        if not (bracket := following.bracket(qualifiers, ())):
            return qualifiers
        group_of = self.group_of(rounds[-1].round.seeds)
        return pairing.keep_groupmates_apart(_tiers(qualifiers, group_of), group_of, bracket)

    def describe(self) -> str:
        text = gettext("%(count)d groups, in each of which everyone plays everyone.")
        return text % {"count": self.option(GROUPS)}

    def terms(self) -> list[str]:
        order = gettext("Group winners rank first, then runners-up, and so on.")
        going_on = gettext("Among those, any places in a next stage go by points a match.")
        return [f"{order} {going_on}", *super().terms()]

    def advice(self, players: int, team_sizes: Sequence[int]) -> list[Advice]:
        sizes = Counter(len(group) for group in self.groups([str(seed) for seed in range(players)]).values())
        parts = [
            ngettext("%(count)d group of %(size)d", "%(count)d groups of %(size)d", count)
            % {"count": count, "size": size}
            for size, count in sorted(sizes.items(), reverse=True)
        ]
        length = advice.on_length(players, pairing.round_robin_rounds(max(sizes)))
        return [Advice(with_full_stop(in_a_row(parts))), length]


def _tiers(best_first: Sequence[str], group_of: dict[str, str]) -> list[list[str]]:
    """The first of each group, the second of each, and so on."""
    seen, tiers = Counter[str](), dict[int, list[str]]()
    for pk in best_first:
        tiers.setdefault(seen[group_of[pk]], []).append(pk)
        seen[group_of[pk]] += 1
    return list(tiers.values())

"""An event's lists of standings: everyone's and, where it has them, the teams' and each category's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from clubs import names
from clubs.errors import Refusal
from tournaments import scoring, wording
from tournaments.models import Entrant
from tournaments.options.scoring import TEAM_TIEBREAKS, TIEBREAKS
from tournaments.selectors.overview import Overview
from tournaments.selectors.standings import Standing, StandingsLine, among_themselves, group_standings


@dataclass(frozen=True)
class TeamStanding(StandingsLine):
    #: Best first, as they stand among everyone.
    members: Sequence[Standing]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.row.player

    @property
    def entrants(self) -> list[Entrant]:
        return [member.entrant for member in self.members]


@dataclass(frozen=True)
class StandingsList:
    """Everyone's, unless it is `of_teams` or has a `category`."""

    state: Overview
    everyone: list[Standing]
    of_teams: bool = False
    category: str = ""

    @property
    def title(self) -> str:
        return _("Teams") if self.of_teams else self.category or _("Everyone")

    @property
    def query(self) -> dict[str, str | None]:
        """What asks a page or a download for this list."""
        return {"teams": "true" if self.of_teams else None, "category": self.category or None}

    @property
    def is_everyone(self) -> bool:
        return not self.of_teams and not self.category

    @property
    def tiebreaks(self) -> list[scoring.Words]:
        return wording.tiebreaks(self._codes)

    @property
    def _codes(self) -> list[str]:
        return self.state.stages[0].format.option(TEAM_TIEBREAKS if self.of_teams else TIEBREAKS)

    @cached_property
    def rows(self) -> Sequence[Standing] | Sequence[TeamStanding]:
        if self.of_teams:
            return team_standings(self.state, self.everyone)
        if self.category:
            return among_themselves([row for row in self.everyone if self.category in row.entrant.categories])
        return self.everyone

    @cached_property
    def sections(self) -> list[Sequence[StandingsLine]]:
        """What a page shows. Groups replace everyone's list while they play, and follow it afterwards."""
        stages = self.state.stages if self.is_everyone else []
        groups = [
            rows for each in stages for rows in group_standings(self.state, each, self.everyone).values()
        ]
        return [*groups] if groups and self.state.stage.groups else [self.rows, *groups]


def team_standings(state: Overview, everyone: Sequence[Standing]) -> list[TeamStanding]:
    members = defaultdict(list)
    for each in everyone:
        if each.entrant.team:
            members[each.entrant.team].append(each)
    by_name = {team: [each.row for each in members[team]] for team in sorted(members, key=names.plain)}
    rows = scoring.team_standings(by_name, state.stages[0].format.option(TEAM_TIEBREAKS))
    return [TeamStanding(row, members[row.player]) for row in rows]


def standings_lists(state: Overview, everyone: list[Standing]) -> list[StandingsList]:
    """Everyone's comes first."""
    lists = [StandingsList(state, everyone)]
    if any(row.entrant.team for row in everyone):
        lists.append(StandingsList(state, everyone, of_teams=True))
    categories = sorted({name for row in everyone for name in row.entrant.categories}, key=names.plain)
    return lists + [StandingsList(state, everyone, category=name) for name in categories]


def find_list(lists: Sequence[StandingsList], *, teams: bool = False, category: str = "") -> StandingsList:
    """A category may be named in any case."""
    if teams and category:
        raise Refusal("no-such-list", _("Ask for the teams or for a category, not for both."))
    for each in lists:
        if (each.of_teams, names.key(each.category)) == (teams, names.key(category)):
            return each
    if teams:
        raise Refusal("no-such-list", _("Nobody in these standings has a team."))
    message = _("Nobody in these standings has the category “%(name)s”.")
    raise Refusal("no-such-list", message % {"name": category[:100]})


def left_out(state: Overview, everyone: Sequence[Standing]) -> list[Entrant]:
    """Those who were in a round, and whom the format has taken out of the standings."""
    missing = {pk for each in state.rounds for pk in each.entries} - {row.entrant.pk for row in everyone}
    return [entrant for pk, entrant in state.entrants.items() if pk in missing]

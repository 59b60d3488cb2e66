"""How a change moves the standings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tournaments.models import Entrant
from tournaments.selectors.lists import TeamStanding, team_standings
from tournaments.selectors.overview import Overview
from tournaments.selectors.standings import Standing, StandingsLine, event_standings


class Move(NamedTuple):
    """`who` is an entrant, or a team's name. A row is None where they are not in the standings."""

    who: Entrant | str
    before: StandingsLine | None
    after: StandingsLine | None

    @property
    def entrant_id(self) -> str | None:
        return self.who.pk if isinstance(self.who, Entrant) else None

    @property
    def key(self) -> str:
        return self.entrant_id or str(self.who)


def moves(before: Sequence[Standing], after: Sequence[Standing]) -> list[Move]:
    """The entrants whose rank or points differ, in their new order."""
    return _compared({row.entrant: row for row in before}, {row.entrant: row for row in after})


def team_moves(before: Sequence[TeamStanding], after: Sequence[TeamStanding]) -> list[Move]:
    return _compared({row.name: row for row in before}, {row.name: row for row in after})


def moves_with_teams(before: Overview, after: Overview) -> list[Move]:
    """The teams come first."""
    old, new = event_standings(before), event_standings(after)
    return team_moves(team_standings(before, old), team_standings(after, new)) + moves(old, new)


def _compared(
    old: Mapping[Entrant | str, StandingsLine], new: Mapping[Entrant | str, StandingsLine]
) -> list[Move]:
    found = [Move(who, old.get(who), new.get(who)) for who in {**new, **old}]
    return [move for move in found if _figures(move.before) != _figures(move.after)]


def _figures(row: StandingsLine | None) -> object:
    return row and (row.rank, row.points)

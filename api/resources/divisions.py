"""A league's divisions, and its next season. Their tables are among the event's `groups/`."""

from collections.abc import Sequence
from typing import Any

from rest_framework import serializers

from api.fields import Id, Input, Name, Output
from api.resources.entrants import EntrantSerializer
from api.resources.events import EVENT, EventSerializer
from api.routes import Routes
from clubs.access import Actor, Role, writing
from clubs.models import Player
from tournaments import selectors
from tournaments.models import Entrant, Event
from tournaments.options.divisions import MOST_DIVISIONS
from tournaments.pairing import MAX_PLAYERS
from tournaments.selectors import divisions
from tournaments.selectors.divisions import Candidate
from tournaments.services.divisions import divide_by_rating, set_divisions
from tournaments.services.next_season import next_season_of, start_next_season

routes = Routes("Divisions")


class DivisionsSerializer(Output):
    divisions = serializers.ListField(child=EntrantSerializer(many=True), help_text="Highest first.")


class PlacementSerializer(Input):
    entrant = Id(Entrant)
    division = serializers.IntegerField(help_text="1 is the highest.")


class DivisionsChangeSerializer(Input):
    by_rating = serializers.BooleanField(default=False, help_text="First make equal divisions, by rating.")
    placements = serializers.ListField(child=PlacementSerializer(), max_length=MAX_PLAYERS, default=list)


class Players(serializers.ListField):
    def __init__(self, **options: Any) -> None:
        super().__init__(child=Id(Player), max_length=MAX_PLAYERS, **options)


class ComingsAndGoingsSerializer(Input):
    leavers = Players(required=False, help_text="Players' ids, beside those who have withdrawn.")
    joiners = Players(required=False, help_text="Players' ids. One who has withdrawn comes back.")


class CandidateSerializer(Output):
    player = serializers.CharField(source="key", help_text="Of a pair, its first member.")
    name = serializers.CharField(source="__str__")
    last_division = serializers.IntegerField(source="division", allow_null=True)
    last_rank = serializers.IntegerField(source="rank", allow_null=True)


class ProposalSerializer(Output):
    divisions = serializers.ListField(child=CandidateSerializer(many=True), help_text="Highest first.")
    leavers = CandidateSerializer(many=True)
    event = serializers.CharField(allow_null=True, help_text="The next season's id, once it is made.")


class NextSeasonSerializer(ComingsAndGoingsSerializer):
    name = Name(required=False)
    date = serializers.DateField(required=False)
    divisions = serializers.ListField(
        child=Players(),
        source="placed",
        max_length=MOST_DIVISIONS,
        required=False,
        help_text="Players' ids, highest first, instead of the proposal. A member stands for a pair.",
    )


@routes.get(EVENT + "divisions/", Role.VISITOR, gives=DivisionsSerializer)
def get_divisions(actor: Actor, event: Event) -> dict[str, Any]:
    """Until anyone is placed, they are as the first draw would make them: by rating."""
    return {"divisions": divisions.current(selectors.overview(event))}


@routes.post(EVENT + "divisions/", Role.ORGANISER, takes=DivisionsChangeSerializer, gives=DivisionsSerializer)
def change_divisions(
    actor: Actor, event: Event, by_rating: bool, placements: list[dict[str, Any]]
) -> dict[str, Any]:
    """An entrant can move until their fixtures are published."""
    with writing(actor, Role.ORGANISER):
        if by_rating:
            divide_by_rating(event, actor=actor)
        set_divisions(event, {each["entrant"].pk: each["division"] for each in placements}, actor=actor)
    return {"divisions": divisions.current(selectors.overview(event))}


@routes.get(
    EVENT + "next-season/", Role.ORGANISER, takes=ComingsAndGoingsSerializer, gives=ProposalSerializer
)
def propose_next_season(
    actor: Actor, event: Event, leavers: Sequence[Player] = (), joiners: Sequence[Player] = ()
) -> dict[str, Any]:
    """The new divisions, as the tables stand. It changes nothing."""
    made = next_season_of(event)
    return _propose(selectors.overview(event), leavers, joiners)._asdict() | {"event": made and made.pk}


@routes.post(EVENT + "next-season/", Role.ORGANISER, takes=NextSeasonSerializer, gives=EventSerializer)
def make_next_season(
    actor: Actor,
    event: Event,
    leavers: Sequence[Player] = (),
    joiners: Sequence[Player] = (),
    placed: list[list[Player]] | None = None,
    **changes: Any,
) -> Event:
    """Of a finished league: an event with the same rules. Asking again gives that event, unchanged."""
    state = selectors.overview(event)
    chosen = _propose(state, leavers, joiners).divisions
    if placed is not None:
        known = {
            pk: Candidate(each.members, each) for each in state.entrants.values() for pk in each.member_ids
        }
        chosen = [[known.get(player.pk) or Candidate([player]) for player in division] for division in placed]
    return start_next_season(event, chosen, actor=actor, **changes)


def _propose(
    state: selectors.Overview, leavers: Sequence[Player], joiners: Sequence[Player]
) -> divisions.Proposal:
    leaving = divisions.withdrawn(state, but=joiners) | {player.pk for player in leavers}
    return divisions.propose(state, leaving=leaving, joining=joiners)

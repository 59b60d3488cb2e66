"""The standings of events and of seasons."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Id, OfPlayer, Output
from api.paging import PageQuery
from api.resources.events import EVENT
from api.resources.seasons import SEASON
from api.routes import Routes
from clubs.access import Actor, Role
from clubs.errors import Conflict
from clubs.models import Player
from tournaments import selectors
from tournaments.models import Event, Season
from tournaments.scoring import Kind

routes = Routes("Standings")


class StandingQuery(PageQuery):
    player = Id(Player, required=False)


class EventStandingQuery(StandingQuery):
    category = serializers.CharField(required=False, help_text="Rank only this category, among themselves.")


class MeetingSerializer(Output):
    entrant = serializers.CharField(source="opponent")
    result = serializers.FloatField(help_text="1, 0.5 or 0: ahead of them, level or behind.")


class OutcomeSerializer(Output):
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    half_bye = serializers.BooleanField(
        source="is_half_bye", help_text="An absence that was asked for as one."
    )
    points = serializers.FloatField()
    rank = serializers.IntegerField(allow_null=True)
    score = serializers.FloatField(allow_null=True, help_text="Their side's, after any cap.")
    spread = serializers.FloatField(allow_null=True)
    partners = serializers.ListField(child=serializers.CharField(), help_text="The entrants on their side.")
    meetings = MeetingSerializer(many=True)


class StandingSerializer(Output):
    rank = serializers.IntegerField()
    entrant = serializers.CharField(source="entrant.pk")
    player = serializers.CharField(source="entrant.player_id")
    partner = serializers.CharField(source="entrant.partner_id", allow_null=True)
    name = serializers.CharField(source="entrant")
    team = serializers.CharField(source="entrant.team")
    categories = serializers.ListField(child=serializers.CharField(), source="entrant.categories")
    points = serializers.FloatField(help_text="After any penalty.")
    penalty = serializers.FloatField()
    own_value = serializers.IntegerField(allow_null=True, help_text="On a ladder. It is part of `points`.")
    played = serializers.IntegerField(help_text="Matches, with those won or lost by forfeit.")
    tiebreaks = serializers.DictField(
        child=serializers.FloatField(allow_null=True), help_text="By code. Null where one did not apply."
    )
    why = serializers.CharField(help_text="Why this row stands above the next.")
    finalist = serializers.BooleanField(source="is_finalist")
    outcomes = OutcomeSerializer(many=True, help_text="For each round, or each table of an open night.")


class TeamMemberSerializer(Output):
    entrant = serializers.CharField(source="entrant.pk")
    name = serializers.CharField(source="entrant")
    points = serializers.FloatField()


class TeamStandingSerializer(Output):
    rank = serializers.IntegerField()
    team = serializers.CharField(source="name")
    points = serializers.FloatField(help_text="Its members', added up.")
    tiebreaks = serializers.DictField(child=serializers.FloatField(allow_null=True), help_text="By code.")
    why = serializers.CharField(help_text="Why this row stands above the next.")
    members = TeamMemberSerializer(many=True)


class StartNumberSerializer(Output):
    number = serializers.IntegerField()
    entrant = serializers.CharField(source="entrant.pk")
    name = serializers.CharField(source="entrant")
    rating = serializers.FloatField(source="entrant.rating", allow_null=True, help_text="When first drawn.")


class CutSerializer(Output):
    finalists = StandingSerializer(many=True)
    reserves = StandingSerializer(many=True, help_text="Those next in line, should a finalist decline.")
    tied = serializers.BooleanField(help_text="The last place goes by the event's `cut_tie`.")


class PlacingSerializer(Output):
    event = serializers.CharField(source="event.pk")
    rank = serializers.IntegerField(source="result.rank")
    points = serializers.FloatField(source="result.points")
    dropped = serializers.BooleanField(source="result.dropped", help_text="It is not among their best.")


class SeasonStandingSerializer(OfPlayer):
    rank = serializers.IntegerField()
    points = serializers.FloatField(help_text="With those for attendance.")
    attendance = serializers.FloatField()
    placings = PlacingSerializer(many=True)


@routes.get(EVENT + "standings/", Role.VISITOR, takes=EventStandingQuery, gives=StandingSerializer)
def list_standings(
    actor: Actor, event: Event, player: Player | None = None, category: str = ""
) -> list[selectors.StandingsLine]:
    """Best first, from the confirmed results."""
    lists = selectors.snapshot(event.club_id, event.pk).lists
    return [
        row
        for row in selectors.find_list(lists, category=category).rows
        if not player or player in row.players
    ]


@routes.get(EVENT + "team-standings/", Role.VISITOR, takes=StandingQuery, gives=TeamStandingSerializer)
def list_team_standings(
    actor: Actor, event: Event, player: Player | None = None
) -> list[selectors.StandingsLine]:
    """Best first. It is empty unless entrants have teams."""
    lists = selectors.snapshot(event.club_id, event.pk).lists
    return [
        row for each in lists if each.of_teams for row in each.rows if not player or player in row.players
    ]


@routes.get(EVENT + "start-numbers/", Role.VISITOR, takes=PageQuery, gives=StartNumberSerializer)
def list_start_numbers(actor: Actor, event: Event) -> list[dict[str, Any]]:
    """As in its TRF file. A late entry goes in by rating, and moves those below down by one."""
    state = selectors.snapshot(event.club_id, event.pk).state
    return [
        {"number": number, "entrant": state.entrants[pk]}
        for pk, number in selectors.start_numbers(state).items()
    ]


@routes.get(EVENT + "cut/", Role.SCORER, gives=CutSerializer)
def get_cut(actor: Actor, event: Event) -> selectors.Cut:
    """Who qualifies for the final as things stand. Once it has begun, the standings mark each `finalist`."""
    state = selectors.overview(event)
    if not state.stage_to_come:
        raise Conflict("no-cut", _("This event has no final to come."))
    return selectors.cut(state)


@routes.get(SEASON + "standings/", Role.VISITOR, takes=StandingQuery, gives=SeasonStandingSerializer)
def list_season_standings(actor: Actor, season: Season, player: Player | None = None) -> list[dict[str, Any]]:
    """Best first, from the finished events."""
    events, rows = selectors.season_table(season)

    def placings(row: selectors.SeasonStanding) -> list[dict[str, Any]]:
        attended = zip(events, row.results, strict=True)
        return [{"event": event, "result": result} for event, result in attended if result]

    return [{**vars(row), "placings": placings(row)} for row in rows if player in (None, row.player)]

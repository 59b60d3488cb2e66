"""The shape of an event's stages: their groups, and the bracket."""

from typing import Any

from rest_framework import serializers

from api.fields import Output
from api.paging import PageQuery
from api.resources.events import EVENT
from api.resources.standings import StandingSerializer
from api.routes import Routes
from clubs.access import Actor, Role
from tournaments import selectors
from tournaments.models import Event
from tournaments.pairing import Part
from tournaments.scoring.divisions import Movement
from tournaments.selectors.brackets import BracketMatch

routes = Routes("Brackets and groups")


class BracketSeatSerializer(Output):
    entrant = serializers.CharField(
        source="entrant.pk", allow_null=True, help_text="Null until it is known, or if nobody came through."
    )
    name = serializers.CharField(source="entrant", allow_null=True)
    from_number = serializers.IntegerField(allow_null=True, help_text="The `number` that fills this seat.")
    from_place = serializers.IntegerField(
        source="source.place", allow_null=True, help_text="1 for its winner."
    )
    won = serializers.BooleanField(help_text="By the result as it now stands, whoever went on.")


class BracketMatchSerializer(Output):
    number = serializers.IntegerField(help_text="From 1, through the whole bracket.")
    round = serializers.IntegerField(help_text="The round's number in the event.")
    part = serializers.ChoiceField([part.value for part in Part], source="heat.part")
    table = serializers.CharField(
        source="table.table.pk", allow_null=True, help_text="Null until it is published, or for a walkover."
    )
    decided = serializers.BooleanField(source="is_decided")
    seats = BracketSeatSerializer(many=True)


class GroupSerializer(Output):
    stage_number = serializers.IntegerField()
    part = serializers.CharField(help_text="As its tables have it. Empty for a whole stage.")
    name = serializers.CharField()
    entrants = serializers.ListField(child=serializers.CharField(), help_text="Their ids, best seed first.")
    standings = StandingSerializer(many=True, help_text="Ranked within the group, by its stage alone.")
    going_up = serializers.ListField(
        child=serializers.CharField(), help_text="Of a division, as things stand."
    )
    going_down = serializers.ListField(child=serializers.CharField(), help_text="Entrants' ids, likewise.")


@routes.get(EVENT + "bracket/", Role.VISITOR, takes=PageQuery, gives=BracketMatchSerializer)
def list_bracket(actor: Actor, event: Event) -> list[BracketMatch]:
    """Every match of the bracket, those to come included. Empty until its first round is published."""
    return selectors.bracket(selectors.snapshot(event.club_id, event.pk).state)


@routes.get(EVENT + "groups/", Role.VISITOR, takes=PageQuery, gives=GroupSerializer)
def list_groups(actor: Actor, event: Event) -> list[dict[str, Any]]:
    """Each published stage's groups. A later stage that is played for points is one group."""
    snapshot = selectors.snapshot(event.club_id, event.pk)
    return [
        {
            "stage_number": stage.format.stage.number,
            "part": part,
            "name": stage.name_of(part),
            "entrants": stage.ranked_apart[part],
            "standings": rows,
            "going_up": [row.entrant.pk for row in rows if row.movement is Movement.UP],
            "going_down": [row.entrant.pk for row in rows if row.movement is Movement.DOWN],
        }
        for stage in snapshot.state.stages
        for part, rows in selectors.group_standings(snapshot.state, stage, snapshot.standings).items()
    ]

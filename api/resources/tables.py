"""Tables, and what happens at them. A table's result is reported on its match."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from api.errors import NotFound
from api.fields import Id, Input, Name, Output
from api.paging import PageQuery
from api.resources.events import EVENT
from api.resources.matches import EnteredResults, MatchRevision, Outcome, SideNumber, SumReason, as_results
from api.routes import Routes
from clubs.access import Actor, Role
from clubs.models import Player
from games.models import Game, Match
from games.services.lineups import MOST_SEATS
from tournaments import selectors
from tournaments.models import Entry, Event, Round, Table
from tournaments.selectors import TableView
from tournaments.services import tables

routes = Routes("Tables")

_TABLE, _ENTRY = "tables/<slug:table_id>/", "entries/<slug:entry_id>/"


class Minutes(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=1440, **options)


class EntrySerializer(Output):
    """What an entrant does in a round, or at a table of an open night."""

    id = serializers.CharField()
    entrant = serializers.CharField(source="entrant_id")
    player = serializers.CharField(source="entrant.player_id")
    partner = serializers.CharField(source="entrant.partner_id", allow_null=True)
    name = serializers.CharField(source="entrant")
    table = serializers.CharField(source="table_id", allow_null=True)
    kind = serializers.ChoiceField(Entry.Kind.values)
    left = serializers.BooleanField(help_text="In mid-match, and so places last.")


class PlaceSerializer(Output):
    entry = serializers.CharField(source="entry.pk")
    entrant = serializers.CharField(source="entrant.pk")
    player = serializers.CharField(source="player_id")
    partner = serializers.CharField(
        source="partner_id", allow_null=True, help_text="In a pair. These two are who sat here."
    )
    name = serializers.CharField(source="__str__")
    kind = serializers.ChoiceField(Entry.Kind.values, source="entry.kind")
    left = serializers.BooleanField(source="entry.left")
    seat = serializers.IntegerField(allow_null=True, help_text="From 1, among those who play.")
    rank = serializers.IntegerField(allow_null=True, help_text="Once confirmed.")
    score = serializers.FloatField(allow_null=True)
    outcome = Outcome()
    side = serializers.IntegerField(allow_null=True, help_text="Null where everyone plays alone.")


class LegSeatSerializer(Output):
    place = serializers.CharField(help_text="Where they sit, if the game's `engine` names its seats.")
    seat_name = serializers.CharField(help_text="The same by its `record_engine`: in chess, White or Black.")
    entrant = serializers.CharField(source="chair.place.entrant.pk")
    player = serializers.CharField(source="chair.player.pk")


class LegSerializer(Output):
    number = serializers.IntegerField()
    seats = LegSeatSerializer(many=True, help_text="In order of play, so the first opens.")

    def to_representation(self, leg: Any) -> dict[str, Any]:
        seats = [
            {"place": name if leg.is_strict else "", "seat_name": name, "chair": chair}
            for name, chair in leg.seats
        ]
        return super().to_representation({"number": leg.number, "seats": seats})


class TableSerializer(Output):
    id = serializers.CharField(source="table.pk")
    event = serializers.CharField(source="table.event_id")
    round = serializers.CharField(
        source="table.round_id", allow_null=True, help_text="Null on an open night."
    )
    number = serializers.IntegerField()
    part = serializers.CharField(source="table.part", help_text="Its group or its part of a bracket, if any.")
    part_name = serializers.CharField()
    match = serializers.CharField(
        source="match.pk", allow_null=True, help_text="Null in a draft or walkover."
    )
    state = serializers.ChoiceField(Match.State.values, source="match.state", allow_null=True)
    disputed = serializers.BooleanField(source="is_disputed")
    deal = serializers.DictField(child=serializers.CharField(), source="table.deal")
    extra_minutes = serializers.IntegerField(source="table.extra_minutes")
    places = PlaceSerializer(many=True)
    legs = LegSerializer(many=True)


class TableQuery(PageQuery):
    round = Id(Round, source="round_", required=False)
    player = Id(Player, required=False)


class NewTableSerializer(Input):
    game = Id(Game)
    players = serializers.ListField(child=Id(Player), max_length=MOST_SEATS, help_text="In order of play.")
    variant = Name(allow_blank=True, default="")
    sides = serializers.ListField(child=SideNumber(), max_length=MOST_SEATS, required=False)


class ExtensionSerializer(Input):
    minutes = Minutes()


class AdjudicationSerializer(Input):
    results = EnteredResults()
    reason = serializers.CharField(max_length=300)
    record = serializers.CharField(allow_blank=True, trim_whitespace=False, default="", help_text="So far.")
    sum_reason = SumReason()
    revision = MatchRevision()


class ForfeitSerializer(Input):
    no_show = serializers.BooleanField(default=False, help_text="Check them out as well.")


class LeavingSerializer(Input):
    left = serializers.BooleanField(default=True, help_text="False takes it back.")


class ConfirmedSerializer(Output):
    confirmed = serializers.IntegerField()


@routes.get(EVENT + "tables/", Role.VISITOR, takes=TableQuery, gives=TableSerializer)
def list_tables(
    actor: Actor, event: Event, round_: Round | None = None, player: Player | None = None
) -> list[TableView]:
    """By round and number. Only organisers see a draft's."""
    state = selectors.overview(event, with_draft=actor.is_organiser)
    return [
        table
        for table in state.tables + (state.draft.tables if state.draft else [])
        if not round_ or table.table.round_id == round_.pk
        if not player or table.has_any([player.pk])
    ]


@routes.post(EVENT + "tables/", Role.PLAYER, takes=NewTableSerializer, gives=TableSerializer, status=201)
def start_table(actor: Actor, event: Event, **lineup: Any) -> TableView:
    """On an open night, some of those present sit down to a game."""
    return get_table(actor, tables.start_table(event, actor=actor, **lineup))


@routes.post(EVENT + "confirm-reports/", Role.SCORER, gives=ConfirmedSerializer)
def confirm_undisputed_reports(actor: Actor, event: Event) -> dict[str, int]:
    return {"confirmed": tables.confirm_undisputed(event, actor=actor)}


@routes.get(_TABLE, Role.VISITOR, gives=TableSerializer)
def get_table(actor: Actor, table: Table) -> TableView:
    for shown in list_tables(actor, table.event):
        if shown.table == table:
            return shown
    raise NotFound("not-found", _("This table has just been taken back or reseated."))


@routes.delete(_TABLE, Role.PLAYER)
def cancel_table(actor: Actor, table: Table) -> None:
    """Remove an open night's table that has no result."""
    tables.cancel_table(table, actor=actor)


@routes.post(_TABLE + "extend/", Role.SCORER, takes=ExtensionSerializer, gives=TableSerializer)
def extend_table(actor: Actor, table: Table, minutes: int) -> TableView:
    """Give one table more time than the round's clock."""
    tables.extend_table(table, minutes, actor=actor)
    return get_table(actor, table)


@routes.post(_TABLE + "adjudicate/", Role.ORGANISER, takes=AdjudicationSerializer, gives=TableSerializer)
def adjudicate(actor: Actor, table: Table, results: list[dict[str, Any]], **ruling: Any) -> TableView:
    """Decide an unfinished match."""
    tables.adjudicate(table, as_results(results), actor=actor, **ruling)
    return get_table(actor, table)


@routes.post(_ENTRY + "forfeit/", Role.SCORER, takes=ForfeitSerializer, gives=EntrySerializer)
def forfeit(actor: Actor, entry: Entry, no_show: bool) -> Entry:
    """The entrant loses unplayed. The others play on in a new match or, if too few are left, win."""
    tables.forfeit(entry, actor=actor, no_show=no_show)
    return entry


@routes.post(_ENTRY + "undo-forfeit/", Role.SCORER, gives=EntrySerializer)
def undo_forfeit(actor: Actor, entry: Entry) -> Entry:
    tables.undo_forfeit(entry, actor=actor)
    return entry


@routes.post(_ENTRY + "leave/", Role.SCORER, takes=LeavingSerializer, gives=EntrySerializer)
def leave_match(actor: Actor, entry: Entry, left: bool) -> Entry:
    """Someone who leaves in mid-match places last, whatever is reported."""
    tables.leave_match(entry, actor=actor, left=left)
    return entry

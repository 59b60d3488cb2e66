"""Events that run over weeks: rounds' dates, fixtures, and what is overdue."""

import datetime
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Id, Input, Output
from api.paging import PageQuery
from api.resources.events import EVENT
from api.routes import Routes
from clubs.access import Actor, Role
from clubs.errors import Refusal
from clubs.models import Player
from tournaments import selectors
from tournaments.models import Event, RoundDate, Table
from tournaments.pairing import MAX_ROUNDS
from tournaments.selectors.fixtures import overdue
from tournaments.services import dates, fixtures

routes = Routes("Leagues")


class RoundDateSerializer(Output):
    number = serializers.IntegerField(help_text="The round's, which need not be drawn yet.")
    day = serializers.DateField(help_text="In the club's time zone, as is the time.")
    time = serializers.TimeField(allow_null=True)
    deadline = serializers.BooleanField(
        source="is_deadline", help_text="Played by then, and not at that time."
    )
    due_at = serializers.DateTimeField(help_text="From then on, a table without a report is overdue.")


class RoundDatesSerializer(Output):
    dates = RoundDateSerializer(many=True, help_text="All of the event's.")


class NewRoundDatesSerializer(Input):
    number = serializers.IntegerField(min_value=1, help_text="The first round to date.")
    day = serializers.DateField(allow_null=True, help_text="Null takes the dates away.")
    time = serializers.TimeField(allow_null=True, default=None)
    deadline = serializers.BooleanField(default=False)
    rounds = serializers.IntegerField(min_value=1, max_value=MAX_ROUNDS, default=1, help_text="How many.")
    every_days = serializers.IntegerField(min_value=0, max_value=dates.MOST_DAYS_APART, default=7)


class FixtureSerializer(Output):
    table = serializers.CharField(source="view.table.pk")
    match = serializers.CharField(source="view.table.match_id")
    round = serializers.IntegerField(source="view.table.round.number", help_text="Its number.")
    entrants = serializers.ListField(child=serializers.CharField(), help_text="In seat order.")
    reported = serializers.BooleanField(source="view.is_reported", help_text="It awaits confirmation.")
    date = RoundDateSerializer(allow_null=True)
    overdue = serializers.BooleanField()


class FixtureQuery(PageQuery):
    player = Id(Player, required=False)
    only_overdue = serializers.BooleanField(default=False)


class SettlingSerializer(Input):
    even_if_not_due = serializers.BooleanField(default=False, help_text="Every table without a report.")


class SettledSerializer(Output):
    settled = serializers.IntegerField(help_text="How many tables.")


class FixturesLeftSerializer(Output):
    left = serializers.IntegerField(help_text="How many tables now owe a result.")


@routes.get(EVENT + "round-dates/", Role.VISITOR, takes=PageQuery, gives=RoundDateSerializer)
def list_round_dates(actor: Actor, event: Event) -> list[RoundDate]:
    return list(event.dates.values())


@routes.post(
    EVENT + "round-dates/", Role.ORGANISER, takes=NewRoundDatesSerializer, gives=RoundDatesSerializer
)
def set_round_dates(
    actor: Actor,
    event: Event,
    number: int,
    day: datetime.date | None,
    time: datetime.time | None,
    deadline: bool,
    rounds: int,
    every_days: int,
) -> dict[str, Any]:
    """Date one round, or several at even steps. The others keep their dates."""
    numbers = range(number, number + rounds)
    if time and not day:
        raise Refusal("bad-day", _("A time needs a day."))
    wanted = dates.series(dates.When(day, time, deadline), numbers, every_days) if day else {}
    dates.set_dates(event, {each: wanted.get(each) for each in numbers}, actor=actor)
    return {"dates": list(event.dates.values())}


@routes.get(EVENT + "fixtures/", Role.VISITOR, takes=FixtureQuery, gives=FixtureSerializer)
def list_fixtures(
    actor: Actor, event: Event, only_overdue: bool, player: Player | None = None
) -> list[dict[str, Any]]:
    """The rounds' tables that owe a result, in the order of the rounds."""
    state = selectors.snapshot(event.club_id, event.pk).state
    late = {each.table for each in overdue(state)}
    return [
        {
            "view": view,
            "entrants": [place.entrant.pk for place in view.seated],
            "date": event.dates.get(round_.number),
            "overdue": view.table in late,
        }
        for round_ in state.rounds
        for view in round_.tables_out
        if (not player or view.has_any([player.pk])) and (not only_overdue or view.table in late)
    ]


@routes.post(EVENT + "fixtures/update/", Role.ORGANISER, gives=FixturesLeftSerializer)
def update_fixtures(actor: Actor, event: Event) -> dict[str, int]:
    """Where they are played in any order: fit in those who have joined, and take out those who have gone."""
    fixtures.update_fixtures(event, actor=actor)
    return {"left": len(selectors.overview(event).tables_out)}


@routes.post(EVENT + "settle/", Role.ORGANISER, takes=SettlingSerializer, gives=SettledSerializer)
def settle_overdue(actor: Actor, event: Event, even_if_not_due: bool) -> dict[str, int]:
    """Settle every overdue table by the event's `overdue_rule`."""
    return {"settled": fixtures.settle_all(event, actor=actor, even_if_not_due=even_if_not_due)}


@routes.post("tables/<slug:table_id>/settle/", Role.ORGANISER, gives=SettledSerializer)
def settle_table(actor: Actor, table: Table) -> dict[str, int]:
    """Settle one table that has no report by the event's `overdue_rule`, be it overdue or not."""
    fixtures.settle_table(table, actor=actor)
    return {"settled": 1}

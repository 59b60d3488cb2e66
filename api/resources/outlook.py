"""Looking ahead: an event's concerns, and a preview of each write that can touch its rounds or standings."""

from functools import wraps
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Output
from api.operations import Operation
from api.paging import PageQuery
from api.resources import entrants, events, fixtures, matches, members, reports, rounds, tables
from api.resources.events import EVENT, MovesSerializer
from api.routes import Routes
from clubs.access import Actor, Role
from clubs.errors import Conflict
from games.models import Match
from tournaments import outlook, selectors
from tournaments.models import Entrant, Entry, Event, Penalty, Round, Table
from tournaments.outlook import Action, Concern, Forecast, Step

routes = Routes("Looking ahead")

_REQUESTS: dict[Action, tuple[str, str, dict[str, Any]]] = {
    Action.NO_SHOW: ("POST", "forfeit", {"no_show": True}),
    Action.PUT_BACK: ("POST", "undo_forfeit", {}),
    Action.LEFT: ("POST", "leave_match", {}),
    Action.CHECK_IN: ("POST", "check_in", {}),
    Action.WITHDRAW: ("POST", "withdraw_entrant", {}),
    Action.PLAY: ("PATCH", "get_entrant", {}),
    Action.RESEAT: ("POST", "reseat_tables", {}),
    Action.REDRAW: ("POST", "redraw_round", {}),
    Action.TAKE_BACK: ("POST", "take_back_round", {}),
    Action.UPDATE_FIXTURES: ("POST", "update_fixtures", {}),
    Action.SETTLE: ("POST", "settle_overdue", {}),
    Action.SHOW_OVERDUE: ("GET", "list_fixtures", {}),
    Action.SHOW_ENTRANT: ("GET", "get_entrant", {}),
    Action.SHOW_MATCH: ("GET", "get_match", {}),
    Action.SHOW_RECORD: ("GET", "get_record", {}),
}
_PREVIEWED = {
    *(entrants.check_in, entrants.check_out, entrants.withdraw_entrant),
    *(entrants.give_penalty, entrants.lift_penalty, events.finish_event, members.substitute),
    *(fixtures.update_fixtures, fixtures.settle_overdue, fixtures.settle_table),
    *(matches.void_match, matches.restore_match, reports.report_result),
    *(rounds.take_back_round, rounds.redraw_round, rounds.reseat_tables),
    *(tables.forfeit, tables.undo_forfeit, tables.leave_match, tables.adjudicate),
}
_FROM_EVENT: dict[type[Model], str] = {
    Event: "pk",
    Entrant: "entrants",
    Entry: "entrants__entries",
    Penalty: "entrants__penalties",
    Round: "rounds",
    Table: "tables",
    Match: "tables__match",
}


class ConcernStepSerializer(Output):
    """A request that would settle a concern. A GET only shows what someone has to decide."""

    action = serializers.ChoiceField([action.value for action in Action])
    text = serializers.CharField(help_text="For its button.")
    method = serializers.CharField()
    path = serializers.CharField()
    body = serializers.DictField()

    def to_representation(self, step: Any) -> dict[str, Any]:
        return super().to_representation(_as_request(step, self.context["actor"]))


class ConcernSerializer(Output):
    code = serializers.CharField()
    message = serializers.CharField()
    grave = serializers.BooleanField(source="is_grave", help_text="Left alone, it makes the standings wrong.")
    table = serializers.CharField(source="table.table.pk", allow_null=True)
    entrants = serializers.SerializerMethodField()
    steps = ConcernStepSerializer(many=True, help_text="The likeliest first.")

    def get_entrants(self, concern: Concern) -> list[str]:
        return [entrant.pk for entrant in concern.entrants]


class ForecastSerializer(MovesSerializer):
    warnings = serializers.ListField(child=serializers.CharField(), help_text="The desk would ask first.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="What else happens at the tables.")
    concerns = ConcernSerializer(many=True, help_text="Those that it would raise.")


@routes.get(EVENT + "concerns/", Role.SCORER, takes=PageQuery, gives=ConcernSerializer)
def list_concerns(actor: Actor, event: Event) -> list[Concern]:
    """What the desk asks about, the most pressing first."""
    return outlook.concerns(selectors.overview(event))


def _as_request(step: Step, actor: Actor) -> dict[str, Any]:
    method, operation, body = _REQUESTS[step.action]
    if step.action == Action.RESEAT:
        body = {"tables": step.numbers}
    elif step.action == Action.PLAY and isinstance(step.subject, Entrant):
        body = {"skips": [number for number in step.subject.skips if number not in step.numbers]}
    return {
        "action": step.action.value,
        "text": step.label,
        "method": method,
        "path": reverse(f"api:{operation}", args=[actor.club.slug, step.subject.pk]),
        "body": body,
    }


def _add_preview(route: str, operation: Operation) -> None:
    @wraps(operation.handler)
    def preview(actor: Actor, **given: Any) -> Forecast:
        row = next(iter(given.values()))  # the one in the path
        if not (event := actor.club.events.filter(**{_FROM_EVENT[type(row)]: row.pk}).first()):
            raise Conflict("no-event", _("This match belongs to no event, so there is nothing to preview."))
        with transaction.atomic():
            with outlook.foreseeing(event, actor) as forecast:
                operation.handler(actor, **given)
            transaction.set_rollback(True)
        return forecast

    name = operation.handler.__name__
    preview.__name__ = f"preview_{name}"
    preview.__doc__ = f"What would follow from `{name}`. It refuses what that would, and changes nothing."
    role = max(operation.role, Role.SCORER)
    routes.post(f"{route}preview/", role, takes=operation.takes, gives=ForecastSerializer)(preview)


for section in (entrants, events, fixtures, matches, members, reports, rounds, tables):
    for route, operation in section.routes.operations:
        if operation.handler in _PREVIEWED:
            _add_preview(route, operation)

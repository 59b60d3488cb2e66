"""The reports that give matches their results, and the objections to them."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, prefetch_related_objects
from rest_framework import serializers

from api.fields import Input, Output, Reason
from api.paging import PageQuery
from api.resources.matches import (
    MATCH,
    EnteredResults,
    MatchRevision,
    MatchSerializer,
    ReasonSerializer,
    ResultSerializer,
    SumReason,
    as_results,
    get_match,
)
from api.routes import Routes
from clubs.access import Actor, Role
from games.models import Match, Objection, Report
from games.services import reports

routes = Routes("Matches and reports")

_REPORT, _OBJECTION = "reports/<slug:report_id>/", "objections/<slug:objection_id>/"
_DISPUTED = "disputed"  # a report that waits or counts shows this while an objection to it is open
_LIVE = (Report.State.PENDING, Report.State.CONFIRMED)
_STATES = [Report.State.values[0], _DISPUTED, *Report.State.values[1:]]


class ReportSerializer(Output):
    id = serializers.CharField()
    match = serializers.CharField(source="match_id")
    record = serializers.CharField(source="record_id", allow_null=True)
    player = serializers.CharField(source="player_id", allow_null=True, help_text="Null if staff reported.")
    state = serializers.ChoiceField(_STATES)
    results = ResultSerializer(many=True, help_text="In the order of the match's seats.")
    objection = serializers.CharField(
        source="latest_objection", help_text="The text of the latest objection to it."
    )
    created_at = serializers.DateTimeField()

    def to_representation(self, report: Report) -> dict[str, Any]:
        prefetch_related_objects([report], "objections")
        shown = super().to_representation(report)
        if report.state in _LIVE and any(
            each.state == Objection.State.OPEN for each in report.objections.all()
        ):
            shown["state"] = _DISPUTED
        return shown


class ReportQuery(PageQuery):
    state = serializers.ChoiceField(_STATES, required=False)


class NewReportSerializer(Input):
    results = EnteredResults()
    reason = Reason(help_text="Why a scorer corrects or decides the result.")
    sum_reason = SumReason()
    revision = MatchRevision()
    date = serializers.DateField(
        source="day", required=False, help_text="When it was played, where its event leaves that open."
    )


class ConfirmationSerializer(ReasonSerializer):
    sum_reason = SumReason()


class ObjectionSerializer(Output):
    id = serializers.CharField()
    match = serializers.CharField(source="match_id")
    report = serializers.CharField(
        source="report_id", allow_null=True, help_text="Null if the result has none."
    )
    player = serializers.CharField(source="player_id", allow_null=True, help_text="Null if staff objected.")
    text = serializers.CharField()
    state = serializers.ChoiceField(Objection.State.values)
    created_at = serializers.DateTimeField()


@routes.get(MATCH + "reports/", Role.VISITOR, takes=ReportQuery, gives=ReportSerializer)
def list_reports(actor: Actor, match: Match, state: str = "") -> QuerySet[Report]:
    found = match.reports.prefetch_related("objections").order_by("created_at", "id")
    objected = Exists(Objection.objects.filter(report=OuterRef("pk"), state=Objection.State.OPEN))
    if state == _DISPUTED:
        return found.filter(objected, state__in=_LIVE)
    if state in _LIVE:
        found = found.exclude(objected)
    return found.filter(state=state) if state else found


@routes.post(MATCH + "reports/", Role.PLAYER, takes=NewReportSerializer, gives=ReportSerializer, status=201)
def report_result(actor: Actor, match: Match, results: list[dict[str, Any]], **options: Any) -> Report:
    """A scorer's report counts at once, and corrects any earlier result.

    A player's counts once someone from another side confirms it, or reports what can be true as well.
    """
    return reports.report_result(match, as_results(results), actor=actor, **options)


@routes.get(_REPORT, Role.VISITOR, gives=ReportSerializer)
def get_report(actor: Actor, report: Report) -> Report:
    return report


@routes.post(_REPORT + "confirm/", Role.PLAYER, takes=ConfirmationSerializer, gives=ReportSerializer)
def confirm_report(actor: Actor, report: Report, **reasons: str) -> Report:
    """An opponent or a scorer gives the match this result. Confirming twice changes nothing."""
    reports.confirm_report(report, actor=actor, **reasons)
    return Report.objects.get(pk=report.pk)


@routes.post(_REPORT + "dispute/", Role.PLAYER, takes=ReasonSerializer, gives=ReportSerializer)
def dispute_report(actor: Actor, report: Report, reason: str) -> Report:
    """Object to it, which sends the match to the scorers."""
    reports.dispute_report(report, reason, actor=actor)
    return report


@routes.post(_REPORT + "withdraw/", Role.PLAYER, gives=ReportSerializer)
def withdraw_report(actor: Actor, report: Report) -> Report:
    """An objection to it stays open, unless a scorer withdraws it."""
    reports.withdraw_report(report, actor=actor)
    return Report.objects.get(pk=report.pk)


@routes.get(MATCH + "objections/", Role.VISITOR, takes=PageQuery, gives=ObjectionSerializer)
def list_objections(actor: Actor, match: Match) -> QuerySet[Objection]:
    return match.objections.order_by("created_at", "id")


@routes.post(
    MATCH + "objections/", Role.PLAYER, takes=ReasonSerializer, gives=ObjectionSerializer, status=201
)
def object_to_result(actor: Actor, match: Match, reason: str) -> Objection:
    """The result goes on counting until a scorer decides."""
    return reports.object_to(match, reason, actor=actor)


@routes.post(_OBJECTION + "withdraw/", Role.PLAYER, gives=ObjectionSerializer)
def withdraw_objection(actor: Actor, objection: Objection) -> Objection:
    """Its author takes it back, or a scorer dismisses it."""
    reports.withdraw_objection(objection, actor=actor)
    return Objection.objects.get(pk=objection.pk)


@routes.post(MATCH + "uphold/", Role.SCORER, takes=ReasonSerializer, gives=MatchSerializer)
def uphold_result(actor: Actor, match: Match, reason: str) -> Match:
    """End a dispute by letting the result that counts stand."""
    reports.uphold_result(match, reason, actor=actor)
    return get_match(actor, match)

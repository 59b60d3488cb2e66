"""Matches, and the reports that give them their results."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from api.fields import Id, Input, Name, Output, Reason
from api.operations import Routes
from api.paging import PageQuery
from clubs.access import Actor, Role
from clubs.models import Player
from games.models import Game, Match, Report
from games.models.match import SCORE_DECIMALS, SCORE_DIGITS, MatchQuerySet
from games.results import Result
from games.services import matches, reports
from games.services.matches import MOST_SEATS, Lineup
from tournaments.models import Event, Round

routes = Routes("Matches and reports")

MATCH, REPORT = "matches/<slug:match_id>/", "reports/<slug:report_id>/"


class Unrated(serializers.ChoiceField):
    def __init__(self, reasons: Sequence[str] = ("friendly", "teams", "cooperative"), **options: Any) -> None:
        why = "Why the match is not rated. Empty if it is."
        super().__init__(reasons, allow_blank=True, help_text=why, **options)


class ResultSerializer(Output):
    rank = serializers.IntegerField(allow_null=True, help_text="1, 1, 3. It holds even against the scores.")
    score = serializers.FloatField(allow_null=True)


class SeatSerializer(ResultSerializer):
    player = serializers.CharField(source="player_id", allow_null=True, help_text="Null for a guest.")
    name = serializers.CharField(source="__str__")
    number = serializers.IntegerField(allow_null=True, help_text="In the order of play, where that is known.")
    team = serializers.CharField()


class MatchSerializer(Output):
    id = serializers.CharField()
    game = serializers.CharField(source="game_id")
    variant = serializers.CharField()
    date = serializers.DateField(help_text="In the club's time zone.")
    state = serializers.ChoiceField(Match.State.values)
    disputed = serializers.BooleanField(
        help_text="A scorer must decide. A confirmed result counts meanwhile."
    )
    verified = serializers.BooleanField(help_text="The result comes from a replayed record.")
    unrated = serializers.CharField(help_text="Why the match is not rated. Empty if it is.")
    note = serializers.CharField(help_text="Why it was adjudicated, corrected or voided.")
    deal = serializers.DictField(child=serializers.CharField(), help_text="Tags that its record must have.")
    event = serializers.CharField(source="table.event_id", allow_null=True)
    round = serializers.CharField(source="table.round_id", allow_null=True)
    table = serializers.CharField(source="table.pk", allow_null=True)
    seats = SeatSerializer(many=True)


class MatchQuery(PageQuery):
    game = Id(Game, required=False)
    player = Id(Player, source="seats__player", required=False)
    event = Id(Event, source="table__event", required=False)
    round = Id(Round, source="table__round", required=False)
    state = serializers.ChoiceField(Match.State.values, required=False)
    disputed = serializers.BooleanField(required=False)
    verified = serializers.BooleanField(required=False)
    since = serializers.DateField(source="date__gte", required=False, help_text="On or after this date.")
    until = serializers.DateField(source="date__lte", required=False, help_text="On or before this date.")


class EnteredResultSerializer(Input):
    """Give the scores, the ranks, or the winner's rank alone."""

    rank = serializers.IntegerField(min_value=1, max_value=MOST_SEATS, allow_null=True, default=None)
    score = serializers.DecimalField(SCORE_DIGITS, SCORE_DECIMALS, allow_null=True, default=None)


class EnteredResults(serializers.ListField):
    def __init__(self) -> None:
        about = "In the order of the match's seats."
        super().__init__(child=EnteredResultSerializer(), max_length=MOST_SEATS, help_text=about)


class NewSeatSerializer(EnteredResultSerializer):
    player = Id(Player, allow_null=True, help_text="The player's id, or null for a guest.")
    team = Name(allow_blank=True, default="")


class NewMatchSerializer(Input):
    game = Id(Game)
    seats = serializers.ListField(child=NewSeatSerializer(), min_length=1, max_length=MOST_SEATS)
    in_order_of_play = serializers.BooleanField(default=False, help_text="Whether `seats` are in that order.")
    variant = Name(allow_blank=True, default="")
    date = serializers.DateField(source="day", required=False, help_text="Today, unless given.")
    unrated = Unrated(default="")


class MatchChangeSerializer(Input):
    game = Id(Game, required=False)
    variant = Name(allow_blank=True, required=False)
    date = serializers.DateField(source="day", required=False)
    unrated = Unrated(Match.Unrated.values, required=False)
    players = serializers.ListField(
        child=Id(Player, allow_null=True),
        max_length=MOST_SEATS,
        required=False,
        help_text="One for each seat.",
    )


class ReasonSerializer(Input):
    reason = Reason()


class ReportSerializer(Output):
    id = serializers.CharField()
    match = serializers.CharField(source="match_id")
    record = serializers.CharField(source="record_id", allow_null=True)
    player = serializers.CharField(source="player_id", allow_null=True, help_text="Null if staff reported.")
    state = serializers.ChoiceField(Report.State.values)
    results = ResultSerializer(many=True, help_text="In the order of the match's seats.")
    objection = serializers.CharField()
    created_at = serializers.DateTimeField()


class ReportQuery(PageQuery):
    state = serializers.ChoiceField(Report.State.values, required=False)


class NewReportSerializer(Input):
    results = EnteredResults()
    reason = Reason(help_text="Why a scorer corrects or decides the result.")


def as_results(entered: list[dict[str, Any]]) -> list[Result]:
    return [Result(each["rank"], each["score"]) for each in entered]


def _loaded() -> MatchQuerySet:
    return Match.objects.with_seats().select_related("table")


@routes.get("matches/", Role.VISITOR, takes=MatchQuery, gives=MatchSerializer)
def list_matches(actor: Actor, **filters: Any) -> QuerySet[Match]:
    """The latest first."""
    found = _loaded().filter(**filters)
    # Each of these is already the club's, and naming the club too makes SQLite read all of its matches.
    if not filters.keys() & {"seats__player", "table__event", "table__round"}:
        found = found.filter(club=actor.club)
    if filters.get("disputed") or filters.get("state") == Match.State.REPORTED:
        found = found.needing_attention()  # which has an index of its own
    return found.order_by("-date", "-sequence")


@routes.post("matches/", Role.PLAYER, takes=NewMatchSerializer, gives=MatchSerializer, status=201)
def report_casual_match(
    actor: Actor,
    game: Game,
    seats: list[dict[str, Any]],
    in_order_of_play: bool,
    variant: str,
    unrated: str,
    day: date | None = None,
) -> Match:
    """A match outside any event, with its result. A player's waits for a tablemate to confirm its report."""
    lineup = Lineup([seat["player"] for seat in seats], in_order_of_play, [seat["team"] for seat in seats])
    report = reports.report_casual(
        game, lineup, as_results(seats), actor=actor, variant=variant, day=day, unrated=unrated
    )
    return get_match(actor, report.match)


@routes.get(MATCH, Role.VISITOR, gives=MatchSerializer)
def get_match(actor: Actor, match: Match) -> Match:
    return _loaded().filter(pk=match.pk).first() or match


@routes.patch(MATCH, Role.ORGANISER, takes=MatchChangeSerializer, gives=MatchSerializer)
def edit_match(actor: Actor, match: Match, **changes: Any) -> Match:
    """Anything but the result, which a new report corrects."""
    matches.edit_match(match, actor=actor, **changes)
    return get_match(actor, match)


@routes.post(MATCH + "void/", Role.ORGANISER, takes=ReasonSerializer, gives=MatchSerializer)
def void_match(actor: Actor, match: Match, reason: str) -> Match:
    """The match stays on file and counts for nothing."""
    matches.void_match(match, reason, actor=actor)
    return get_match(actor, match)


@routes.post(MATCH + "restore/", Role.ORGANISER, gives=MatchSerializer)
def restore_match(actor: Actor, match: Match) -> Match:
    matches.restore_match(match, actor=actor)
    return get_match(actor, match)


@routes.get(MATCH + "reports/", Role.VISITOR, takes=ReportQuery, gives=ReportSerializer)
def list_reports(actor: Actor, match: Match, **filters: Any) -> QuerySet[Report]:
    return match.reports.filter(**filters).order_by("created_at", "id")


@routes.post(MATCH + "reports/", Role.PLAYER, takes=NewReportSerializer, gives=ReportSerializer, status=201)
def report_result(actor: Actor, match: Match, results: list[dict[str, Any]], reason: str) -> Report:
    """A scorer's report counts at once, and corrects any earlier result.

    A player's counts once a tablemate confirms it or reports the same.
    """
    return reports.report_result(match, as_results(results), actor=actor, reason=reason)


@routes.get(REPORT, Role.VISITOR, gives=ReportSerializer)
def get_report(actor: Actor, report: Report) -> Report:
    return report


@routes.post(REPORT + "confirm/", Role.PLAYER, gives=ReportSerializer)
def confirm_report(actor: Actor, report: Report) -> Report:
    """A tablemate or a scorer gives the match this result. Confirming twice changes nothing."""
    reports.confirm_report(report, actor=actor)
    return report


@routes.post(REPORT + "dispute/", Role.PLAYER, takes=ReasonSerializer, gives=ReportSerializer)
def dispute_report(actor: Actor, report: Report, reason: str) -> Report:
    """Send the match to the scorers."""
    reports.dispute_report(report, reason, actor=actor)
    return report


@routes.post(REPORT + "withdraw/", Role.PLAYER, gives=ReportSerializer)
def withdraw_report(actor: Actor, report: Report) -> Report:
    reports.withdraw_report(report, actor=actor)
    return report

"""Matches, with their seats and results."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Id, Input, Name, Output, Reason
from api.paging import PageQuery
from api.routes import Routes
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict
from clubs.models import Player
from games.models import Game, Match, Seat
from games.models.match import SCORE_DECIMALS, SCORE_DIGITS, MatchQuerySet
from games.results import Result
from games.services import matches, reports
from games.services.entered import checked_results
from games.services.lineups import MOST_SEATS, Lineup
from games.services.look_alikes import look_alike
from tournaments.models import Event, Round

routes = Routes("Matches and reports")

MATCH = "matches/<slug:match_id>/"


class Unrated(serializers.ChoiceField):
    def __init__(self, reasons: Sequence[str] = ("friendly", "teams", "cooperative"), **options: Any) -> None:
        why = "Why the match is not rated. Empty if it is."
        super().__init__(reasons, allow_blank=True, help_text=why, **options)


class Outcome(serializers.ChoiceField):
    def __init__(self, **options: Any) -> None:
        about = (
            "`won` or `lost` in a cooperative or solo match. `unordered` where the place is not known: "
            "such seats share a rank, and did not tie."
        )
        super().__init__(Seat.Outcome.values, allow_blank=True, help_text=about, **options)


class SumReason(Reason):
    def __init__(self) -> None:
        super().__init__(help_text="Why a scorer accepts scores that miss the match's `required_sum`.")


class ResultSerializer(Output):
    rank = serializers.IntegerField(allow_null=True, help_text="1, 1, 3. It holds even against the scores.")
    score = serializers.FloatField(allow_null=True)
    outcome = Outcome()
    role = serializers.CharField(
        allow_null=True, help_text="Such as a faction. Null where a report gives none."
    )


class SeatSerializer(ResultSerializer):
    player = serializers.CharField(source="player_id", allow_null=True, help_text="Null for a guest.")
    name = serializers.CharField(source="__str__")
    number = serializers.IntegerField(allow_null=True, help_text="In the order of play, where that is known.")
    side = serializers.IntegerField(allow_null=True, help_text="From 1. Null where everyone plays alone.")
    team = serializers.CharField(help_text="A label. Teams that each share a rank are the match's sides.")


class MatchSerializer(Output):
    id = serializers.CharField()
    game = serializers.CharField(source="game_id")
    variant = serializers.CharField()
    date = serializers.DateField(help_text="In the club's time zone.")
    state = serializers.ChoiceField(Match.State.values)
    revision = serializers.IntegerField(help_text="Rises with every change to the match or its reports.")
    disputed = serializers.BooleanField(
        help_text="A scorer must decide. A confirmed result counts meanwhile."
    )
    verified = serializers.BooleanField(help_text="The result comes from a replayed record.")
    unrated = serializers.CharField(help_text="Why the match is not rated. Empty if it is.")
    ruled = serializers.BooleanField(help_text="A scorer decided or corrected the result.")
    note = serializers.CharField(help_text="Why it was adjudicated, corrected or voided.")
    needs_scores = serializers.BooleanField(help_text="Whether its event's standings rest on its scores.")
    required_sum = serializers.FloatField(allow_null=True, help_text="What its sides' scores must add up to.")
    sum_reason = serializers.CharField(help_text="Why a scorer accepted another sum.")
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
    """Give the scores, the ranks, or the winner's rank alone.

    What is given for one seat holds for its side.
    """

    rank = serializers.IntegerField(min_value=1, max_value=MOST_SEATS, allow_null=True, default=None)
    score = serializers.DecimalField(SCORE_DIGITS, SCORE_DECIMALS, allow_null=True, default=None)
    outcome = Outcome(default="")
    role = Name(allow_blank=True, allow_null=True, default=None, help_text="Null leaves it as it is.")


class EnteredResults(serializers.ListField):
    def __init__(self) -> None:
        about = "In the order of the match's seats."
        super().__init__(child=EnteredResultSerializer(), max_length=MOST_SEATS, help_text=about)


class SideNumber(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        about = "Seats with one number play together, and share a rank. Null plays alone."
        super().__init__(min_value=1, max_value=MOST_SEATS, allow_null=True, help_text=about, **options)


class NewSeatSerializer(EnteredResultSerializer):
    player = Id(Player, allow_null=True, help_text="The player's id, or null for a guest.")
    side = SideNumber(default=None)
    team = Name(
        allow_blank=True, default="", help_text="A label, in place of `side`. Each seat is ranked apart."
    )


class NewMatchSerializer(Input):
    game = Id(Game)
    seats = serializers.ListField(child=NewSeatSerializer(), min_length=1, max_length=MOST_SEATS)
    in_order_of_play = serializers.BooleanField(default=False, help_text="Whether `seats` are in that order.")
    variant = Name(allow_blank=True, default="")
    date = serializers.DateField(source="day", required=False, help_text="Today, unless given.")
    unrated = Unrated(default="")
    unless_entered = serializers.BooleanField(
        default=False,
        help_text="Answer 409 `look-alike` if this may be a table's match, or one entered already.",
    )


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
    sides = serializers.ListField(child=SideNumber(), max_length=MOST_SEATS, required=False)
    roles = serializers.ListField(child=Name(allow_blank=True), max_length=MOST_SEATS, required=False)


class ReasonSerializer(Input):
    reason = Reason()


class MatchRevision(serializers.IntegerField):
    def __init__(self) -> None:
        about = (
            "The match's, as a scorer last saw it. If a result that differs, or a dispute, has come since, "
            "the answer is 409 `result-changed`. One that can be true as well is combined with this."
        )
        super().__init__(min_value=0, required=False, help_text=about)


def as_results(entered: list[dict[str, Any]]) -> list[Result]:
    return [Result(each["rank"], each["score"], each["outcome"], each["role"]) for each in entered]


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
    unless_entered: bool,
    day: date | None = None,
) -> Match:
    """A match outside any event, with its result. A player's waits for someone to confirm its report."""
    players, teams, sides = ([seat[name] for seat in seats] for name in ("player", "team", "side"))
    lineup, results = Lineup(players, in_order_of_play, teams, sides=sides), as_results(seats)
    with writing(actor, Role.PLAYER):
        if unless_entered:
            ranked = checked_results(results, game, lineup.groups)
            if found := look_alike(game, lineup, ranked, day or actor.club.today(), actor):
                message = _("This looks like the match %(id)s. Report on that, if it is the same.")
                raise Conflict("look-alike", message % {"id": found.match.pk})
        report = reports.report_casual(
            game, lineup, results, actor=actor, variant=variant, day=day, unrated=unrated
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

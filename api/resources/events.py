"""Events and their settings."""

from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Echo, Id, Input, Name, Output, Search
from api.options import option_fields
from api.paging import PageQuery
from api.routes import Routes
from api.visibility import visible
from clubs import addresses
from clubs.access import Actor, Role
from clubs.errors import Refusal
from clubs.models import Player
from clubs.search import named
from games.models import Game
from tournaments import formats, selectors, wording
from tournaments.formats import FORMATS
from tournaments.models import Entrant, Event, Round, RoundGame, SavedPreset, Season
from tournaments.pairing import MAX_PLAYERS
from tournaments.presets import PRESETS
from tournaments.services import events
from tournaments.setups import MOST_QUALIFIERS, MOST_STAGES, Setup

routes = Routes("Events")

EVENT = "events/<slug:event_id>/"


def _number(least: int, most: int, about: str, *, allow_null: bool = False) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=least, max_value=most, allow_null=allow_null, required=False, help_text=about
    )


def _flag(about: str) -> serializers.BooleanField:
    return serializers.BooleanField(required=False, help_text=about)


def _choice(choices: list[str], about: str) -> serializers.ChoiceField:
    return serializers.ChoiceField(choices, required=False, help_text=about)


class WithOptions(Input):
    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | option_fields()


class LaterStageSerializer(WithOptions):
    """An option that it leaves out is as in the stage before."""

    format = _choice(sorted(FORMATS), "A knockout, unless given. One whose players fit a table is a final.")
    size = serializers.IntegerField(
        min_value=2, max_value=MOST_QUALIFIERS, help_text="How many come from the stage before."
    )


class EventChangeSerializer(WithOptions):
    name = Name(required=False)
    date = serializers.DateField(required=False)
    season = Id(Season, allow_null=True, required=False)
    game = Id(Game, allow_null=True, required=False, help_text="The game's id. Only an open night has none.")
    variant = Name(allow_blank=True, required=False)
    format = _choice(
        sorted(FORMATS), "The first stage's. `open` is an open night, with tables and no rounds."
    )
    later_stages = serializers.ListField(
        child=LaterStageSerializer(), max_length=MOST_STAGES - 1, required=False, help_text="Such as a final."
    )
    finalists = _number(0, MOST_QUALIFIERS, "Short for the second stage's `size`; 0 for no later stage.")
    score_as_points = _flag("Short for: the game's scores are the points, and places earn none.")
    in_pairs = _flag("Entrants are fixed pairs, and table sizes count pairs.")
    same_deal = _flag("The same deal at every table.")
    round_minutes = _number(1, 1440, "For the clock.", allow_null=True)
    carry_points = _flag("Points carry into the final.")
    cut_tie = _choice(Event.Order.values, "How a tie at the cut breaks.")
    rated = _flag("Its matches count for the ratings.")
    one_report_enough = _flag("A player's report needs no confirming.")
    signup_open = _flag("Players may sign up by the event's link.")
    capacity = _number(2, MAX_PLAYERS, "Later entrants go on the waiting list.", allow_null=True)


class NewEventSerializer(EventChangeSerializer):
    name = Name()
    preset = _choice(list(PRESETS), "Settings to start from.")
    saved_preset = Id(SavedPreset, required=False, help_text="The id of one of the club's own, instead.")


class CopySerializer(EventChangeSerializer):
    with_entrants = serializers.BooleanField(default=False, help_text="They will have yet to check in.")


class EventSerializer(Echo, EventChangeSerializer):
    id = serializers.CharField()
    season = serializers.CharField(source="season_id", allow_null=True)  # type: ignore[assignment]
    game = serializers.CharField(source="game_id", allow_null=True)  # type: ignore[assignment]
    check_in_open = serializers.BooleanField(help_text="Players may check themselves in.")
    finished_at = serializers.DateTimeField(allow_null=True)
    version = serializers.IntegerField(help_text="Rises with every change in the event: poll this.")

    def to_representation(self, event: Event) -> dict[str, Any]:
        return super().to_representation(vars(event) | Setup.of(event).settings)


class MovedRowSerializer(Output):
    entrant = serializers.CharField(source="entrant_id", allow_null=True, help_text="Null for a team.")
    name = serializers.CharField(source="who")
    rank_before = serializers.IntegerField(source="before.rank", allow_null=True)
    points_before = serializers.FloatField(source="before.points", allow_null=True)
    rank = serializers.IntegerField(source="after.rank", allow_null=True)
    points = serializers.FloatField(source="after.points", allow_null=True)


class MovesSerializer(Output):
    moves = MovedRowSerializer(many=True, help_text="Those whose rank or points would change.")


class EventQuery(PageQuery):
    q = Search(source="search")
    game = Id(Game, required=False, help_text="The id of the event's game, or of one of its rounds'.")
    season = Id(Season, required=False)
    player = Id(Player, required=False)
    unfinished = serializers.BooleanField(source="finished_at__isnull", required=False)
    since = serializers.DateField(source="date__gte", required=False, help_text="On or after this date.")
    until = serializers.DateField(source="date__lte", required=False, help_text="On or before this date.")


class ProgressSerializer(Output):
    round = serializers.CharField(allow_null=True, help_text="The id of the latest published round.")
    total_rounds = serializers.IntegerField(allow_null=True, help_text="Before any final; null until known.")
    next_stage = serializers.ChoiceField(
        Round.Kind.values, allow_null=True, help_text="Null if none is left."
    )
    next_stage_number = serializers.IntegerField(allow_null=True, help_text="The first stage is 1.")
    tables_out = serializers.ListField(child=serializers.CharField(), help_text="Those that owe a result.")
    too_late = serializers.ListField(child=serializers.CharField(), help_text="Entrants who cannot be drawn.")
    terms = serializers.ListField(child=serializers.CharField(), help_text="The scoring and final, in words.")


class AdviceQuery(PageQuery):
    players = _number(2, MAX_PLAYERS, "How many are expected. Those present, unless given.")


class AdviceSerializer(Output):
    message = serializers.CharField()
    warning = serializers.BooleanField()


class SignupLinkSerializer(Output):
    url = serializers.CharField(help_text="While `signup_open` is set, whoever has this can enter.")


@routes.get("events/", Role.VISITOR, takes=EventQuery, gives=EventSerializer)
def list_events(
    actor: Actor, search: str = "", game: Game | None = None, player: Player | None = None, **filters: Any
) -> QuerySet[Event]:
    """The latest first."""
    if player:
        filters["pk__in"] = Entrant.objects.of(player).values("event")
    found = (
        visible(actor, Event).filter(**filters).select_related("game", "season").prefetch_related("stages")
    )
    if game:
        found = found.filter(Q(game=game) | Q(pk__in=RoundGame.objects.filter(game=game).values("event")))
    return named(found, search).order_by("-date", "-created_at", "id")


@routes.post("events/", Role.ORGANISER, takes=NewEventSerializer, gives=EventSerializer, status=201)
def create_event(actor: Actor, saved_preset: SavedPreset | None = None, **settings: Any) -> Event:
    """The date is today, and the table sizes are the game's, unless given."""
    if saved_preset:
        if "preset" in settings:
            raise Refusal("bad-preset", _("Give `preset` or `saved_preset`, not both."))
        settings["preset"] = saved_preset.pk
    return events.create_event(actor=actor, **settings)


@routes.get(EVENT, Role.VISITOR, gives=EventSerializer)
def get_event(actor: Actor, event: Event) -> Event:
    return event


@routes.patch(EVENT, Role.ORGANISER, takes=EventChangeSerializer, gives=EventSerializer)
def edit_event(actor: Actor, event: Event, **settings: Any) -> Event:
    """New points and tie-breaks apply to the rounds already played too."""
    events.edit_event(event, actor=actor, **settings)
    return event


@routes.post(EVENT + "preview/", Role.ORGANISER, takes=EventChangeSerializer, gives=MovesSerializer)
def preview_edit(actor: Actor, event: Event, **settings: Any) -> dict[str, Any]:
    """How these settings would move the standings. It changes nothing."""
    return {"moves": events.preview_edit(event, actor=actor, **settings)}


@routes.delete(EVENT, Role.ORGANISER)
def delete_event(actor: Actor, event: Event) -> None:
    """Only one that has not begun."""
    events.delete_event(event, actor=actor)


@routes.get(EVENT + "progress/", Role.VISITOR, gives=ProgressSerializer)
def get_progress(actor: Actor, event: Event) -> dict[str, Any]:
    state = selectors.overview(event)
    stage = selectors.next_stage(state)
    return {
        "round": state.current and state.current.round.pk,
        "total_rounds": selectors.total_rounds(state),
        "next_stage": stage and (Round.Kind.KNOCKOUT if stage.format.eliminates else Round.Kind.MAIN),
        "next_stage_number": stage and stage.format.stage.number,
        "tables_out": [table.table.pk for table in state.tables_out],
        "too_late": sorted(state.too_late),
        "terms": wording.terms(event),
    }


@routes.get(EVENT + "advice/", Role.SCORER, takes=AdviceQuery, gives=AdviceSerializer)
def list_advice(actor: Actor, event: Event, players: int | None = None) -> list[dict[str, Any]]:
    """How the event's format suits its number of players."""
    present = event.entrants.filter(status=Entrant.Status.PRESENT)
    teams = [] if players else list(present.values_list("team", flat=True))
    return [
        advice._asdict()
        for advice in wording.advice(
            formats.of(event)[0], players or len(teams), teams, in_pairs=event.in_pairs
        )
    ]


@routes.get(EVENT + "signup-link/", Role.ORGANISER, gives=SignupLinkSerializer)
def get_signup_link(actor: Actor, event: Event) -> dict[str, str]:
    path = reverse("tournaments:signup", args=[actor.club.slug, event.signup_secret])
    return {"url": addresses.site_address() + path}


@routes.post(EVENT + "copy/", Role.ORGANISER, takes=CopySerializer, gives=EventSerializer, status=201)
def copy_event(actor: Actor, event: Event, **changes: Any) -> Event:
    """A new event like this one, dated today."""
    return events.copy_event(event, actor=actor, **changes)


@routes.post(EVENT + "finish/", Role.ORGANISER, gives=EventSerializer)
def finish_event(actor: Actor, event: Event) -> Event:
    """Make the standings final, even with rounds unplayed."""
    events.finish_event(event, actor=actor)
    return event


@routes.post(EVENT + "reopen/", Role.ORGANISER, gives=EventSerializer)
def reopen_event(actor: Actor, event: Event) -> Event:
    events.reopen_event(event, actor=actor)
    return event

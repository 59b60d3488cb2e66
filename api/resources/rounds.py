"""Rounds: drawn by a job as a draft, which only organisers see, and then published."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Id, Input, Output
from api.paging import PageQuery
from api.resources.events import EVENT
from api.resources.jobs import JobSerializer
from api.resources.tables import EntrySerializer, Minutes
from api.routes import Routes
from api.visibility import visible
from clubs.access import Actor, Role
from clubs.errors import Conflict
from clubs.models import Job
from tournaments import selectors, wording
from tournaments.models import Entrant, Entry, Event, Round
from tournaments.pairing import MAX_PLAYERS
from tournaments.pairing.model import TABLE_SIZES
from tournaments.selectors import reseats
from tournaments.services import by_hand, reseating, rounds

routes = Routes("Rounds")

_ROUND = "rounds/<slug:round_id>/"


class RoundSerializer(Output):
    id = serializers.CharField()
    event = serializers.CharField(source="event_id")
    number = serializers.IntegerField()
    stage = serializers.ChoiceField(Round.Kind.values, source="kind")
    stage_number = serializers.IntegerField(source="stage.number", help_text="Which of the event's stages.")
    game = serializers.CharField(source="game.pk", help_text="Its own, or else the event's.")
    variant = serializers.CharField()
    published_at = serializers.DateTimeField(allow_null=True, help_text="Null for a draft.")
    clock_ends_at = serializers.DateTimeField(allow_null=True)
    clock_paused_at = serializers.DateTimeField(allow_null=True)


class RoundQuery(PageQuery):
    number = serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS, required=False)
    draft = serializers.BooleanField(source="published_at__isnull", required=False)


class EntryQuery(PageQuery):
    kind = serializers.ChoiceField(Entry.Kind.values, required=False)


class DrawSerializer(Input):
    again = serializers.BooleanField(default=False, help_text="Replace even a draft that is not stale.")


class ByHandSerializer(Input):
    tables = serializers.ListField(
        child=serializers.ListField(child=Id(Entrant), max_length=max(TABLE_SIZES)),
        max_length=MAX_PLAYERS // 2,
        help_text="Each one's entrants, in seat order. Whoever else is due to play has a bye.",
    )
    number = serializers.IntegerField(required=False, help_text="Refuse them unless this is the next round.")


class ReviewSerializer(Output):
    stale = serializers.BooleanField(help_text="The field or the results have changed since this draft.")
    reasons = serializers.ListField(child=serializers.CharField(), help_text="Repeats, byes, unmet wishes.")
    latecomers = serializers.ListField(child=serializers.CharField(), help_text="Entrants who lack a seat.")
    tables_to_reseat = serializers.ListField(child=serializers.IntegerField(), help_text="To fit them in.")


class PublishSerializer(Input):
    even_if_stale = serializers.BooleanField(default=False, help_text="If it still seats those who are here.")


class SwapSerializer(Input):
    entrants = serializers.ListField(child=Id(Entrant), min_length=2, max_length=2)


class ReseatSerializer(Input):
    tables = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS),
        max_length=MAX_PLAYERS,
        help_text="Their numbers.",
    )


class ClockSerializer(Input):
    action = serializers.ChoiceField(rounds.CLOCK_ACTIONS)
    minutes = Minutes(required=False, help_text="To `add`, or to `start` with instead of the event's own.")


@routes.post(EVENT + "draw/", Role.ORGANISER, takes=DrawSerializer, gives=JobSerializer, status=202)
def draw_round(actor: Actor, event: Event, again: bool) -> Job:
    """Have the next round drawn as a draft. The job's `result.round` is its id."""
    return rounds.request_draw(event, actor=actor, again=again)


@routes.post(
    EVENT + "pair-by-hand/", Role.ORGANISER, takes=ByHandSerializer, gives=RoundSerializer, status=201
)
def pair_by_hand(actor: Actor, event: Event, tables: list[list[Entrant]], number: int | None = None) -> Round:
    """Make these tables the next round's draft, as when a draw has failed with `no-legal-round`."""
    return by_hand.pair_by_hand(event, tables, actor=actor, number=number)


@routes.get(EVENT + "rounds/", Role.VISITOR, takes=RoundQuery, gives=RoundSerializer)
def list_rounds(actor: Actor, event: Event, **filters: Any) -> QuerySet[Round]:
    found = visible(actor, Round).filter(event=event, **filters).select_related("stage")
    return found.prefetch_related("event__game", "event__round_games__game").order_by("number")


@routes.get(_ROUND, Role.VISITOR, gives=RoundSerializer)
def get_round(actor: Actor, round_: Round) -> Round:
    return round_


@routes.get(_ROUND + "entries/", Role.VISITOR, takes=EntryQuery, gives=EntrySerializer)
def list_entries(actor: Actor, round_: Round, **filters: Any) -> QuerySet[Entry]:
    """Who is seated, has a bye or forfeits. Whoever has no entry is absent."""
    found = visible(actor, Entry).filter(round=round_, **filters)
    return found.select_related("entrant__player", "entrant__partner").order_by("id")


@routes.get(_ROUND + "review/", Role.ORGANISER, gives=ReviewSerializer)
def review_round(actor: Actor, round_: Round) -> dict[str, Any]:
    """What an organiser should know before publishing or reseating."""
    state = selectors.overview(round_.event, with_draft=True)
    shown = next((each for each in (*state.rounds, state.draft) if each and each.round == round_), None)
    if not shown:
        raise Conflict("gone", _("This round has just been drawn again."))
    centred = state.centred_on(shown) if state.round_in_play(round_) else None
    late = reseats.latecomers(centred) if centred else []
    return {
        "stale": round_.is_stale,
        "reasons": wording.reasons(selectors.round_reasons(state, shown), state.entrants),
        "latecomers": [entrant.pk for entrant in late],
        "tables_to_reseat": (centred and late and reseats.suggest_tables(centred)) or [],
    }


@routes.post(_ROUND + "swap/", Role.ORGANISER, takes=SwapSerializer, gives=RoundSerializer)
def swap_players(actor: Actor, round_: Round, entrants: list[Entrant]) -> Round:
    """Exchange two entrants' seats, or a seat and a bye, in a draft."""
    rounds.swap_players(round_, entrants[0], entrants[1], actor=actor)
    return round_


@routes.post(_ROUND + "publish/", Role.ORGANISER, takes=PublishSerializer, gives=RoundSerializer)
def publish_round(actor: Actor, round_: Round, even_if_stale: bool) -> Round:
    """Show a draft's tables to the players, and open their matches. Publishing twice changes nothing.

    With `any_order`, all the stage's rounds are published with it.
    """
    rounds.publish_round(round_, actor=actor, even_if_stale=even_if_stale)
    return round_


@routes.post(_ROUND + "take-back/", Role.ORGANISER, gives=RoundSerializer)
def take_back_round(actor: Actor, round_: Round) -> Round:
    """Make the latest round a draft again, while nobody has reported on it.

    With `any_order` it can be any round of the stage, and those after it go too.
    """
    rounds.take_back_round(round_, actor=actor)
    return round_


@routes.post(_ROUND + "redraw/", Role.ORGANISER, gives=JobSerializer, status=202)
def redraw_round(actor: Actor, round_: Round) -> Job:
    """Take the latest round back, and have it drawn again from the results and the field as they now are."""
    return rounds.redraw_round(round_, actor=actor)


@routes.post(_ROUND + "reseat/", Role.ORGANISER, takes=ReseatSerializer, gives=RoundSerializer)
def reseat_tables(actor: Actor, round_: Round, tables: list[int]) -> Round:
    """Seat afresh the latecomers, the byes and those at these tables, which must have no report."""
    reseating.reseat_tables(round_, tables, actor=actor)
    return round_


@routes.post(_ROUND + "clock/", Role.SCORER, takes=ClockSerializer, gives=RoundSerializer)
def set_clock(actor: Actor, round_: Round, action: str, minutes: int | None = None) -> Round:
    """`start` also resumes a paused clock."""
    rounds.set_clock(round_, action, minutes, actor=actor)
    return round_

"""An event's field: entering, checking in, wishes and penalties."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Id, Input, Name, OfPlayer, Output, Points, Reason, Search
from api.paging import PageQuery
from api.resources.events import EVENT, EventSerializer
from api.routes import Routes
from api.visibility import visible
from clubs import search
from clubs.access import Actor, Role, writing
from clubs.models import Player
from clubs.services.players import ensure_players
from tournaments.models import Apart, Entrant, Event, Penalty
from tournaments.pairing import MAX_PLAYERS, MAX_ROUNDS
from tournaments.services import entrants, labels
from tournaments.services.admitting import Applicant

routes = Routes("Entrants")

ENTRANT = "entrants/<slug:entrant_id>/"


class EntrantSerializer(OfPlayer):
    id = serializers.CharField()
    name = serializers.CharField(source="__str__", help_text="A pair's is `Ana & Ben`.")
    partner = serializers.CharField(source="partner_id", allow_null=True, help_text="A pair's second player.")
    team = serializers.CharField(allow_blank=True)
    categories = serializers.ListField(child=serializers.CharField())
    event = serializers.CharField(source="event_id")
    status = serializers.ChoiceField(
        Entrant.Status.values, help_text="Only those `present` are drawn, and in pairs only with a partner."
    )
    skips = serializers.ListField(child=serializers.IntegerField(), help_text="The rounds that they sit out.")
    half_byes = serializers.ListField(
        child=serializers.IntegerField(), help_text="Those of `skips` that are half-point byes."
    )
    declined_final = serializers.BooleanField()


class EntrantQuery(PageQuery):
    status = serializers.ChoiceField(Entrant.Status.values, required=False)
    player = Id(Player, required=False)
    team = Name(required=False)
    q = Search(source="key")


class Categories(serializers.ListField):
    def __init__(self, **options: Any) -> None:
        super().__init__(child=Name(), max_length=labels.MOST_CATEGORIES, **options)


class ApplicantSerializer(Input):
    """One player, or the two of a pair, by id or by name."""

    players = serializers.ListField(child=Id(Player), max_length=2, default=list)
    names = serializers.ListField(child=Name(), max_length=2, default=list)
    team = Name(allow_blank=True, default="")
    categories = Categories(default=list)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if len(given["players"]) + len(given["names"]) not in (1, 2):
            raise serializers.ValidationError({"players": _("An entrant is one player, or a pair of two.")})
        return given


class JoinSerializer(Input):
    partner = Name(allow_blank=True, default="", help_text="The name of someone who is not entered yet.")


class NewEntrantsSerializer(Input):
    entrants = serializers.ListField(
        child=ApplicantSerializer(),
        source="applicants",
        max_length=MAX_PLAYERS,
        default=list,
        help_text="For pairs, teams and categories. In the answer they follow `players` and `names`.",
    )
    players = serializers.ListField(child=Id(Player), max_length=MAX_PLAYERS, default=list)
    names = serializers.ListField(
        child=Name(), max_length=MAX_PLAYERS, default=list, help_text="The club gains those whom it lacks."
    )
    checked_in = serializers.BooleanField(default=True)


class EntrantsSerializer(Output):
    results = EntrantSerializer(many=True)


class EntrantChangeSerializer(Input):
    skips = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_ROUNDS),
        max_length=MAX_ROUNDS,
        required=False,
    )
    half_byes = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_ROUNDS),
        max_length=MAX_ROUNDS,
        required=False,
        help_text="The rounds to sit out for a half point. One taken off is played, unless in `skips`.",
    )
    declined_final = serializers.BooleanField(required=False)
    team = Name(allow_blank=True, required=False, help_text="For scorers, as are `categories`.")
    categories = Categories(required=False)


class OpenCheckInSerializer(Input):
    afresh = serializers.BooleanField(default=False, help_text="Those who are present must check in again.")


class WishesSerializer(Output):
    table = serializers.IntegerField(allow_null=True, help_text="The number of the table that they stay at.")
    apart_from = serializers.ListField(child=serializers.CharField(), help_text="Other entrants' ids.")


class WishesChangeSerializer(Input):
    table = serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS, allow_null=True, required=False)
    apart_from = serializers.ListField(child=Id(Entrant), max_length=100, required=False)


class PenaltySerializer(Output):
    id = serializers.CharField()
    entrant = serializers.CharField(source="entrant_id")
    round = serializers.CharField(source="round_id", allow_null=True)
    points = Points()
    reason = serializers.CharField()


class PenaltyQuery(PageQuery):
    entrant = Id(Entrant, required=False)


class NewPenaltySerializer(Input):
    points = Points()
    reason = Reason(max_length=200)


@routes.get(EVENT + "entrants/", Role.VISITOR, takes=EntrantQuery, gives=EntrantSerializer)
def list_entrants(
    actor: Actor, event: Event, key: str = "", player: Player | None = None, **filters: Any
) -> QuerySet[Entrant]:
    """In order of entry. `player` and `q` find either member of a pair."""
    found = event.entrants.of(player) if player else event.entrants.all()
    if key:
        found = found.of_any(search.players(actor.club, key))
    return found.filter(**filters).with_players().order_by("entered_at", "id")


@routes.post(
    EVENT + "entrants/", Role.SCORER, takes=NewEntrantsSerializer, gives=EntrantsSerializer, status=201
)
def enter_players(
    actor: Actor,
    event: Event,
    players: list[Player],
    names: list[str],
    applicants: list[dict[str, Any]],
    checked_in: bool,
) -> dict[str, Any]:
    """By id or by name, at any time. Those over the event's capacity go on the waiting list."""
    with writing(actor, Role.SCORER):
        everyone = [*map(Applicant, players + ensure_players(names, actor=actor))]
        for each in applicants:
            members = each["players"] + ensure_players(each["names"], actor=actor)
            everyone.append(Applicant.of(members, each["team"], each["categories"]))
        return {"results": entrants.enter(event, everyone, actor=actor, checked_in=checked_in)}


@routes.post(EVENT + "join/", Role.PLAYER, takes=JoinSerializer, gives=EntrantSerializer)
def join_event(actor: Actor, event: Event, partner: str) -> Entrant:
    """A player enters by their private link, and is checked in too if check-in is open."""
    return entrants.join(event, actor=actor, partner=partner)


@routes.post(EVENT + "open-check-in/", Role.ORGANISER, takes=OpenCheckInSerializer, gives=EventSerializer)
def open_check_in(actor: Actor, event: Event, afresh: bool) -> Event:
    """Let players check themselves in, until the next round is published."""
    entrants.open_check_in(event, actor=actor, afresh=afresh)
    return event


@routes.post(EVENT + "close-check-in/", Role.ORGANISER, gives=EventSerializer)
def close_check_in(actor: Actor, event: Event) -> Event:
    entrants.close_check_in(event, actor=actor)
    return event


@routes.post(EVENT + "check-in-all/", Role.SCORER, gives=EventSerializer)
def check_in_all(actor: Actor, event: Event) -> Event:
    entrants.check_in_all(event, actor=actor)
    return event


@routes.get(ENTRANT, Role.VISITOR, gives=EntrantSerializer)
def get_entrant(actor: Actor, entrant: Entrant) -> Entrant:
    return entrant


@routes.patch(ENTRANT, Role.PLAYER, takes=EntrantChangeSerializer, gives=EntrantSerializer)
def edit_entrant(
    actor: Actor,
    entrant: Entrant,
    skips: list[int] | None = None,
    half_byes: list[int] | None = None,
    declined_final: bool | None = None,
    **labelled: Any,
) -> Entrant:
    """A player may change only their own."""
    with writing(actor, Role.PLAYER):
        entrant.refresh_from_db()
        _set_skips(actor, entrant, skips, half_byes)
        if declined_final not in (None, entrant.declined_final):
            entrants.decline_final(entrant, actor=actor, declined=bool(declined_final))
        if labelled:
            labels.label_entrant(entrant, actor=actor, **labelled)
    return entrant


def _set_skips(actor: Actor, entrant: Entrant, skips: list[int] | None, half_byes: list[int] | None) -> None:
    old_skips, old_halves = {*entrant.skips}, {*entrant.half_byes}
    away = old_skips if skips is None else {*skips}
    halves = old_halves & away if half_byes is None else {*half_byes}
    away = (away - old_halves if skips is None else away) | halves
    # Those that are given up go first, to make room under the limit.
    for number in sorted((away ^ old_skips) | (halves ^ old_halves), key=lambda each: (each in halves, each)):
        entrants.skip_round(entrant, number, actor=actor, skip=number in away, half=number in halves)


@routes.delete(ENTRANT, Role.ORGANISER)
def remove_entrant(actor: Actor, entrant: Entrant) -> None:
    """For someone entered by mistake. One who has been in a round can only withdraw."""
    entrants.remove_entrant(entrant, actor=actor)


@routes.post(ENTRANT + "check-in/", Role.PLAYER, gives=EntrantSerializer)
def check_in(actor: Actor, entrant: Entrant) -> Entrant:
    """Also brings back one who withdrew. A scorer can admit someone from the waiting list."""
    entrants.check_in(entrant, actor=actor)
    return entrant


@routes.post(ENTRANT + "check-out/", Role.SCORER, gives=EntrantSerializer)
def check_out(actor: Actor, entrant: Entrant) -> Entrant:
    """They keep their place, and are not drawn."""
    entrants.check_out(entrant, actor=actor)
    return entrant


@routes.post(ENTRANT + "withdraw/", Role.PLAYER, gives=EntrantSerializer)
def withdraw_entrant(actor: Actor, entrant: Entrant) -> Entrant:
    """Leave the rounds to come. A published table stays, until it is played or forfeited."""
    entrants.withdraw(entrant, actor=actor)
    return entrant


def _kept_apart(entrant: Entrant) -> QuerySet[Entrant]:
    wishes = Apart.objects.filter(Q(first=entrant) | Q(second=entrant))
    either = Q(pk__in=wishes.values("first")) | Q(pk__in=wishes.values("second"))
    return Entrant.objects.filter(either).exclude(pk=entrant.pk)


@routes.get(ENTRANT + "wishes/", Role.ORGANISER, gives=WishesSerializer)
def get_wishes(actor: Actor, entrant: Entrant) -> dict[str, Any]:
    """What the draw tries to grant."""
    return {"table": entrant.fixed_table, "apart_from": [other.pk for other in _kept_apart(entrant)]}


@routes.patch(ENTRANT + "wishes/", Role.ORGANISER, takes=WishesChangeSerializer, gives=WishesSerializer)
def edit_wishes(actor: Actor, entrant: Entrant, **wishes: Any) -> dict[str, Any]:
    with writing(actor, Role.ORGANISER):
        if "table" in wishes:
            entrants.keep_at_table(entrant, wishes["table"], actor=actor)
        if (others := wishes.get("apart_from")) is not None:
            for other in {*others} ^ {*_kept_apart(entrant)}:
                entrants.keep_apart(entrant, other, actor=actor, apart=other in others)
    return get_wishes(actor, entrant)


@routes.get(EVENT + "penalties/", Role.ORGANISER, takes=PenaltyQuery, gives=PenaltySerializer)
def list_penalties(actor: Actor, event: Event, **filters: Any) -> QuerySet[Penalty]:
    return visible(actor, Penalty).filter(entrant__event=event, **filters).order_by("id")


@routes.post(
    ENTRANT + "penalties/", Role.ORGANISER, takes=NewPenaltySerializer, gives=PenaltySerializer, status=201
)
def give_penalty(actor: Actor, entrant: Entrant, points: str, reason: str) -> Penalty:
    """Take points off in the current round. A negative number gives them."""
    return entrants.give_penalty(entrant, points, reason, actor=actor)


@routes.delete("penalties/<slug:penalty_id>/", Role.ORGANISER)
def lift_penalty(actor: Actor, penalty: Penalty) -> None:
    entrants.lift_penalty(penalty, actor=actor)

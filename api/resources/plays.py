"""Games at a distance."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Id, Input, Name, Output
from api.paging import PageQuery
from api.resources.matches import MATCH, Unrated
from api.resources.recorder import (
    EndingSerializer,
    MoveSerializer,
    SeenSerializer,
    StepSerializer,
    told_field,
)
from api.routes import Routes
from clubs.access import Actor, Role, writing
from clubs.models import Player
from games import thinking
from games.computer import Level
from games.distance import computer, holding, inviting, offers, playing
from games.engines import Engine, UnknownGame, get_engine
from games.models import Game, Match, Play
from games.recording import Recording
from games.services.catalogue import game_of
from games.services.lineups import MOST_SEATS

routes = Routes("At a distance")

_PLAY = "plays/<slug:play_id>/"
_BY_NUMBER = "A player's `number`."


class ParticipantSerializer(Output):
    number = serializers.IntegerField(help_text="From 1, in the order of play.")
    player = serializers.CharField(source="player_id", allow_null=True, help_text="Null for the computer.")
    name = serializers.CharField(source="*")


class PlaySummarySerializer(Output):
    id = serializers.CharField()
    state = serializers.ChoiceField(Play.State.values)
    game = serializers.CharField(source="game_id")
    variant = serializers.CharField()
    unrated = serializers.CharField(source="why_unrated", help_text="Why it is not rated. Empty if it is.")
    days_a_move = serializers.IntegerField()
    level = serializers.CharField(help_text="The computer's, if it plays.")
    match = serializers.CharField(source="match_id", allow_null=True, help_text="A casual one's, once begun.")
    record = serializers.CharField(source="record_id", allow_null=True)
    revision = serializers.IntegerField(allow_null=True, help_text="It rises with each move and take-back.")
    players = ParticipantSerializer(many=True, source="seated")
    host = serializers.IntegerField(help_text=f"Who invited. {_BY_NUMBER}")
    turn = serializers.IntegerField(source="on_turn.number", allow_null=True, help_text=_BY_NUMBER)
    your_move = serializers.SerializerMethodField()
    deadline = serializers.DateTimeField(allow_null=True, help_text="From then, the others may claim.")
    offer = serializers.ChoiceField(Play.Offer.values, source="open_offer", allow_blank=True)
    offered_by = serializers.IntegerField(allow_null=True, help_text=_BY_NUMBER)
    declined_by = serializers.IntegerField(
        allow_null=True, help_text=f"Who ended the invitation, or the last offer. {_BY_NUMBER}"
    )
    awaited = serializers.SerializerMethodField(
        help_text="Who has yet to answer the invitation or the offer."
    )
    ending = EndingSerializer(allow_null=True, help_text="Unless it was played to its end.")
    created_at = serializers.DateTimeField()

    def get_your_move(self, play: Play) -> bool:
        return bool(play.on_turn) and play.on_turn == play.place_of(self.context["actor"].player)

    def get_awaited(self, play: Play) -> list[int]:
        return [each.number for each in play.awaited]


class PlayPositionSerializer(Output):
    deal = serializers.DictField(child=serializers.CharField(), source="setup.deal")
    leg = serializers.IntegerField()
    legs = serializers.IntegerField()
    scores = serializers.ListField(child=serializers.FloatField(), source="totals")
    steps = StepSerializer(many=True)
    told = told_field()
    legal_moves = serializers.ListField(child=serializers.CharField(), help_text="Of the player on turn.")


class PlaySerializer(PlaySummarySerializer):
    position = PlayPositionSerializer(allow_null=True)
    computer = serializers.ChoiceField(
        thinking.Progress.values, allow_null=True, help_text="While it is the computer's turn."
    )


class _WithPosition:
    def __init__(self, play: Play) -> None:
        self._play = play

    def __getattr__(self, name: str) -> Any:
        return getattr(self._play, name)

    @cached_property
    def position(self) -> Recording | None:
        return holding.recording_of(self._play)

    @property
    def computer(self) -> str | None:
        return computer.progress(self._play)


class PlayQuery(PageQuery):
    player = Id(Player, required=False)
    state = serializers.ChoiceField(Play.State.values, required=False)
    match = Id(Match, required=False)


class PlayTermsSerializer(Input):
    days_a_move = serializers.IntegerField(
        min_value=1, max_value=inviting.MOST_DAYS, default=inviting.USUAL_DAYS
    )


class NewPlaySerializer(PlayTermsSerializer):
    game = Id(Game, required=False)
    engine = Name(required=False, help_text="In place of `game`, such as `chess`. The club gains its game.")
    players = serializers.ListField(
        child=Id(Player, allow_null=True),
        max_length=MOST_SEATS,
        help_text="In order of play, with the caller among them. Null is the computer.",
    )
    draw_lots = serializers.BooleanField(default=False, help_text="For the order of play.")
    variant = Name(allow_blank=True, default="")
    unrated = Unrated(["friendly"], default="")
    level = serializers.ChoiceField([each.value for each in Level], default=Level.MEDIUM.value)

    def validate_engine(self, slug: str) -> Engine:
        try:
            return get_engine(slug)
        except UnknownGame:
            raise serializers.ValidationError(
                _("This server does not know the rules of that game.")
            ) from None

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if ("game" in given) == ("engine" in given):
            raise serializers.ValidationError({"game": _("Give `game` or `engine`, and not both.")})
        return given


class OfferSerializer(SeenSerializer):
    offer = serializers.ChoiceField(Play.Offer.values, source="kind")


@routes.get("plays/", Role.VISITOR, takes=PlayQuery, gives=PlaySummarySerializer)
def list_plays(actor: Actor, player: Player | None = None, **filters: Any) -> QuerySet[Play]:
    """The latest first. An invitation is listed only for its players, and for scorers."""
    found = Play.objects.seen_by(actor).filter(**filters).whole().defer("record__text")
    return (found.of(player) if player else found).order_by("-created_at", "-id")


@routes.post("plays/", Role.PLAYER, takes=NewPlaySerializer, gives=PlaySerializer, status=201)
def invite_to_play(actor: Actor, engine: Engine | None = None, **terms: Any) -> _WithPosition:
    """Like every write in this section, it needs a player's link. With the computer, it is not rated."""
    with writing(actor, Role.PLAYER):
        game = game_of(engine, actor.club) if engine else terms.pop("game")
        play = inviting.invite(game, actor=actor, **terms)
    return get_play(actor, play)


@routes.post(MATCH + "play/", Role.PLAYER, takes=PlayTermsSerializer, gives=PlaySerializer)
def invite_table_to_play(actor: Actor, match: Match, days_a_move: int) -> _WithPosition:
    """Propose to play an event's table on the screen. If it has a play already, that is the answer."""
    return get_play(actor, inviting.invite_table(match, actor=actor, days_a_move=days_a_move))


@routes.get(_PLAY, Role.VISITOR, gives=PlaySerializer)
def get_play(actor: Actor, play: Play) -> _WithPosition:
    """Poll this until it is `your_move`."""
    return _WithPosition(Play.objects.whole().filter(pk=play.pk).first() or play)


@routes.post(_PLAY + "accept/", Role.PLAYER, gives=PlaySerializer)
def accept_play(actor: Actor, play: Play) -> _WithPosition:
    """The game begins when everyone has accepted."""
    inviting.accept(play, actor=actor)
    return get_play(actor, play)


@routes.post(_PLAY + "decline/", Role.PLAYER, gives=PlaySerializer)
def decline_play(actor: Actor, play: Play) -> _WithPosition:
    """Decline an invitation, or cancel your own."""
    inviting.decline(play, actor=actor)
    return get_play(actor, play)


@routes.post(_PLAY + "move/", Role.PLAYER, takes=MoveSerializer, gives=PlaySerializer)
def move_in_play(actor: Actor, play: Play, move: str, revision: int) -> _WithPosition:
    """On your own turn. A move that is sent twice is made once. The last makes the result count."""
    playing.play_move(play, move, revision=revision, actor=actor)
    return get_play(actor, play)


@routes.post(_PLAY + "resign/", Role.PLAYER, gives=PlaySerializer)
def resign_play(actor: Actor, play: Play) -> _WithPosition:
    """Whoever is on turn. The game ends, and you place last."""
    playing.resign(play, actor=actor)
    return get_play(actor, play)


@routes.post(_PLAY + "claim/", Role.PLAYER, takes=SeenSerializer, gives=PlaySerializer)
def claim_play(actor: Actor, play: Play, revision: int) -> _WithPosition:
    """After the `deadline`. The game ends, and the player on turn places last."""
    playing.claim(play, revision=revision, actor=actor)
    return get_play(actor, play)


@routes.post(_PLAY + "offer/", Role.PLAYER, takes=OfferSerializer, gives=PlaySerializer)
def make_offer(actor: Actor, play: Play, kind: str, revision: int) -> _WithPosition:
    """It takes effect when all the others have accepted it."""
    offers.make_offer(play, kind, revision=revision, actor=actor)
    return get_play(actor, play)


@routes.post(_PLAY + "offer/accept/", Role.PLAYER, takes=OfferSerializer, gives=PlaySerializer)
def accept_offer(actor: Actor, play: Play, kind: str, revision: int) -> _WithPosition:
    offers.accept_offer(play, kind, revision=revision, actor=actor)
    return get_play(actor, play)


@routes.post(_PLAY + "offer/decline/", Role.PLAYER, takes=OfferSerializer, gives=PlaySerializer)
def decline_offer(actor: Actor, play: Play, kind: str, revision: int) -> _WithPosition:
    """Or withdraw your own."""
    offers.decline_offer(play, kind, revision=revision, actor=actor)
    return get_play(actor, play)


@routes.post(_PLAY + "retry/", Role.PLAYER, gives=PlaySerializer)
def retry_computer_in_play(actor: Actor, play: Play) -> _WithPosition:
    """Ask the computer for its move again, after it has `failed`."""
    computer.ask_again(play, actor=actor)
    return get_play(actor, play)

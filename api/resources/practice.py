"""Games against the computer."""

from typing import Any, NamedTuple

from rest_framework import serializers

from api.fields import Id, Input, Name, Output
from api.resources.recorder import StepSerializer
from api.routes import Routes
from clubs.access import Actor, Role
from games.models import Practice, Record
from games.models.practice import LEVELS
from games.play_page import moves_told
from games.practice import services
from games.practice.positions import playable_engine, recording_of
from games.practice.services import Learner
from games.recording import Recording
from games.thinking import Progress

routes = Routes("Practice")

_PRACTICE = "practice/<slug:practice_id>/"
_WITHHELD = "withheld"


class _Position(NamedTuple):
    game: Practice
    play: Recording
    awaits: dict[str, str] | None

    @property
    def ranks(self) -> tuple[int, ...] | None:
        return self.play.outcome.ranks if self.play.is_finished else None

    @property
    def told(self) -> list[str]:
        leg = self.play.steps[-1].leg if self.play.steps else 1
        return [line.words for line in reversed(moves_told(self.play, leg, self.game.seat))]

    @property
    def hint(self) -> str | None:
        return self.game.hint or None


class AwaitedSerializer(Output):
    what = serializers.ChoiceField(Practice.Awaits.values)
    state = serializers.ChoiceField(
        [*Progress.values, _WITHHELD],
        help_text="After `failed`, or `withheld` for a rated game's sake, nothing comes without a retry.",
    )
    message = serializers.CharField()


class PracticeSerializer(Output):
    """Poll a game while it `awaits` the computer. Players count from 1."""

    id = serializers.CharField(source="game.pk")
    revision = serializers.IntegerField(source="game.revision")
    engine = serializers.CharField(source="game.engine_slug")
    variant = serializers.CharField(source="game.variant")
    players = serializers.IntegerField(source="game.players")
    seat = serializers.IntegerField(source="game.seat", help_text="Yours. The computer has the others.")
    level = serializers.ChoiceField(list(LEVELS), source="game.level")
    deal = serializers.DictField(child=serializers.CharField(), source="game.deal")
    leg = serializers.IntegerField(source="play.leg")
    legs = serializers.IntegerField(source="play.legs")
    turn = serializers.IntegerField(source="play.state.turn")
    scores = serializers.ListField(child=serializers.FloatField(), source="play.totals")
    finished = serializers.BooleanField(source="play.is_finished")
    ranks = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    steps = StepSerializer(many=True, source="play.steps")
    told = serializers.ListField(
        child=serializers.CharField(), help_text="What your last move did, and each one since, in words."
    )
    legal_moves = serializers.ListField(child=serializers.CharField(), source="play.legal_moves")
    hint = serializers.CharField(allow_null=True, help_text="For this position, once it has come.")
    awaits = AwaitedSerializer(allow_null=True)


class NewPracticeSerializer(Input):
    engine = Name(help_text="Such as `zodiac-zoo`.")
    variant = Name(required=False)
    players = serializers.IntegerField(required=False, min_value=1, help_text="The fewest, unless given.")
    seat = serializers.IntegerField(default=1)
    level = serializers.ChoiceField(list(LEVELS), default="easy")


class PlayOnSerializer(Input):
    record = Id(Record)
    at = serializers.IntegerField(
        help_text="The position, from 0, as in the replay's address. Each move and each new leg adds one."
    )
    level = serializers.ChoiceField(list(LEVELS), default="medium")
    hint = serializers.BooleanField(default=False, help_text="Ask for one at once.")


class PracticeSeenSerializer(Input):
    revision = serializers.IntegerField(min_value=0, help_text="The game's, as last seen.")


class PracticeMoveSerializer(PracticeSeenSerializer):
    move = serializers.CharField(max_length=100)


@routes.post("practice/", Role.PLAYER, takes=NewPracticeSerializer, gives=PracticeSerializer, status=201)
def start_practice(actor: Actor, engine: str, **choices: Any) -> _Position:
    """A game against the computer, which is never rated. A caller's sixth pushes out an earlier one."""
    return get_practice(actor, services.start(playable_engine(engine), by=Learner(actor), **choices))


@routes.post("practice/from/", Role.PLAYER, takes=PlayOnSerializer, gives=PracticeSerializer, status=201)
def play_on(actor: Actor, **choices: Any) -> _Position:
    """Take the seat that is on turn in a position of a finished record."""
    return get_practice(actor, services.play_on(by=Learner(actor), **choices))


@routes.get(_PRACTICE, Role.VISITOR, gives=PracticeSerializer)
def get_practice(actor: Actor, practice: Practice) -> _Position:
    awaits = None
    if practice.withheld:
        awaits = {"what": practice.awaits, "state": _WITHHELD, "message": services.WouldHelp().message}
    elif progress := services.progress(practice):
        awaits = {"what": practice.awaits, "state": progress.value, "message": str(progress.label)}
    return _Position(practice, recording_of(practice), awaits)


@routes.post(_PRACTICE + "move/", Role.PLAYER, takes=PracticeMoveSerializer, gives=PracticeSerializer)
def play_practice_move(actor: Actor, practice: Practice, move: str, revision: int) -> _Position:
    """An illegal move is refused with the code of the rule that it breaks. A repeat changes nothing."""
    services.play_move(practice, move, revision=revision, by=Learner(actor))
    return get_practice(actor, practice)


@routes.post(_PRACTICE + "undo/", Role.PLAYER, takes=PracticeSeenSerializer, gives=PracticeSerializer)
def undo_practice_move(actor: Actor, practice: Practice, revision: int) -> _Position:
    """Take back your last move, and the computer's since."""
    services.undo(practice, revision=revision, by=Learner(actor))
    return get_practice(actor, practice)


@routes.post(_PRACTICE + "hint/", Role.PLAYER, takes=PracticeSeenSerializer, gives=PracticeSerializer)
def ask_for_hint(actor: Actor, practice: Practice, revision: int) -> _Position:
    """Refused with `rated-game` in a position of a rated game in progress."""
    services.ask_for_hint(practice, revision=revision, by=Learner(actor))
    return get_practice(actor, practice)


@routes.post(_PRACTICE + "retry/", Role.PLAYER, gives=PracticeSerializer)
def retry_practice(actor: Actor, practice: Practice) -> _Position:
    """Ask the computer again for whatever the game awaits."""
    services.retry(practice, by=Learner(actor))
    return get_practice(actor, practice)

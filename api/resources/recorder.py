"""Recording a match move by move."""

from typing import Any, NamedTuple

from rest_framework import serializers

from api.fields import Id, Input, Name, Output
from api.resources.matches import MATCH, Unrated
from api.resources.records import RecordSerializer, Revision
from api.routes import Routes
from api.visibility import find
from clubs.access import Actor, Role
from clubs.models import Player
from games.endings import Ending, How
from games.models import Game, Match, Record
from games.recording import Recording
from games.services import recorder
from games.services.lineups import MOST_SEATS

routes = Routes("The recorder")

_RECORDING = "recordings/<slug:record_id>/"


class _Position(NamedTuple):
    record: Record
    play: Recording


class StepSerializer(Output):
    leg = serializers.IntegerField()
    player = serializers.IntegerField(help_text="From 1, in the order of `players`.")
    move = serializers.CharField()


def told_field(**options: Any) -> serializers.ListField:
    words = "What the last `steps` did, in words for people: as many as there are players, in order."
    return serializers.ListField(child=serializers.CharField(), help_text=words, **options)


class EndingSerializer(Output):
    how = serializers.ChoiceField(list(map(str, How)))
    loser = serializers.IntegerField(allow_null=True, help_text="Null in a draw.")


class RecordingSerializer(Output):
    id = serializers.CharField(source="record.pk", help_text="Also the id of its record.")
    match = serializers.CharField(source="record.match_id", allow_null=True)
    revision = serializers.IntegerField(source="record.revision")
    players = serializers.ListField(child=serializers.CharField(), source="play.players", help_text="Names.")
    deal = serializers.DictField(child=serializers.CharField(), source="play.setup.deal")
    leg = serializers.IntegerField(source="play.leg")
    legs = serializers.IntegerField(source="play.legs")
    turn = serializers.IntegerField(source="play.state.turn", help_text="From 1, in the order of `players`.")
    scores = serializers.ListField(
        child=serializers.IntegerField(), source="play.totals", help_text="Without their fractions."
    )
    exact_scores = serializers.ListField(child=serializers.FloatField(), source="play.totals")
    ending = EndingSerializer(source="play.ending", allow_null=True, help_text="If the players ended it.")
    interrupted = serializers.BooleanField(
        source="record.interrupted",
        help_text="Its match got a result. It takes no moves until it is joined again.",
    )
    finished = serializers.BooleanField(source="play.is_finished")
    steps = StepSerializer(many=True, source="play.steps")
    told = told_field(source="play.told")
    legal_moves = serializers.ListField(child=serializers.CharField(), source="play.legal_moves")


class DealSerializer(Input):
    deal = serializers.DictField(
        child=serializers.CharField(max_length=1000),
        required=False,
        help_text="What lies on the table, as record tags. Unless given, it is the table's or is drawn.",
    )


class NewRecordingSerializer(DealSerializer):
    game = Id(Game)
    players = serializers.ListField(
        child=Id(Player, allow_null=True),
        max_length=MOST_SEATS,
        help_text="In order of play. Null is a guest.",
    )
    variant = Name(allow_blank=True, default="")
    unrated = Unrated(default="")


class SeenSerializer(Input):
    revision = Revision()


class MoveSerializer(SeenSerializer):
    move = serializers.CharField(max_length=100)


class EndSerializer(SeenSerializer):
    how = serializers.ChoiceField(list(map(str, How)))
    loser = serializers.IntegerField(
        allow_null=True,
        default=None,
        min_value=1,
        max_value=MOST_SEATS,
        help_text="From 1, in the order of `players`. Null in a draw.",
    )


@routes.post(MATCH + "recording/", Role.PLAYER, takes=DealSerializer, gives=RecordingSerializer)
def record_match(actor: Actor, match: Match, **options: Any) -> _Position:
    """Start recording a match, or join the recording in progress."""
    return get_recording(actor, recorder.start_recording(match, actor=actor, **options))


@routes.post("recordings/", Role.PLAYER, takes=NewRecordingSerializer, gives=RecordingSerializer, status=201)
def record_casual_match(actor: Actor, **options: Any) -> _Position:
    """A recording that becomes a casual match when it is finished."""
    return get_recording(actor, recorder.start_casual_recording(actor=actor, **options))


@routes.get(_RECORDING, Role.VISITOR, gives=RecordingSerializer)
def get_recording(actor: Actor, record: Record) -> _Position:
    """The position and the legal moves. Any `incomplete` record can be carried on from here."""
    return _Position(record, recorder.recording_of(record))


@routes.post(_RECORDING + "move/", Role.PLAYER, takes=MoveSerializer, gives=RecordingSerializer)
def play_move(actor: Actor, record: Record, move: str, revision: int) -> _Position:
    """For the player on turn. An illegal move is refused with the code of the rule that it breaks."""
    return _Position(record, recorder.play_move(record, move, revision=revision, actor=actor))


@routes.post(_RECORDING + "end/", Role.PLAYER, takes=EndSerializer, gives=RecordingSerializer)
def end_game(actor: Actor, record: Record, how: str, loser: int | None, revision: int) -> _Position:
    """End a game of chess off the board. This can be undone until the game is handed in."""
    return _Position(record, recorder.end_game(record, Ending(how, loser), revision=revision, actor=actor))


@routes.post(_RECORDING + "undo/", Role.PLAYER, takes=SeenSerializer, gives=RecordingSerializer)
def undo_move(actor: Actor, record: Record, revision: int) -> _Position:
    return _Position(record, recorder.undo_move(record, revision=revision, actor=actor))


@routes.post(_RECORDING + "finish/", Role.PLAYER, takes=SeenSerializer, gives=RecordSerializer)
def finish_recording(actor: Actor, record: Record, revision: int) -> Record:
    """Hand a finished game in: it is verified and reported."""
    recorder.finish_recording(record, revision=revision, actor=actor)
    return find(actor, Record, record.pk)

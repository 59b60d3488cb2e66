"""Records: submitting and mending them."""

from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from rest_framework import serializers

from api.fields import Id, Input, Output
from api.paging import PageQuery
from api.parsing import MOST_BODY_BYTES
from api.resources.matches import Unrated
from api.routes import Routes
from api.visibility import find, visible
from clubs.access import Actor, Role
from clubs.services.players import players_called
from games import notation
from games.models import Match, Record
from games.services import records
from games.services.lineups import MOST_SEATS

routes = Routes("Records")

RECORD = "records/<slug:record_id>/"


class RecordText(serializers.CharField):
    def __init__(self) -> None:
        about = "One record. In a `multipart/form-data` body it may be a file, in any usual encoding."
        super().__init__(trim_whitespace=False, help_text=about)

    def run_validation(self, *data: Any) -> Any:
        [text] = data
        return super().run_validation(
            notation.decode(text.read()) if isinstance(text, UploadedFile) else text
        )


class Revision(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        about = "The record's, as last seen. If someone has changed it since, the answer is 409."
        super().__init__(min_value=0, help_text=about, **options)


class WholeScores(serializers.ListField):
    """Programs were promised whole numbers here."""

    child = serializers.IntegerField()

    def to_representation(self, scores: Any) -> Any:
        return None if any(score % 1 for score in scores) else super().to_representation(scores)


class RecordSummarySerializer(Output):
    id = serializers.CharField()
    match = serializers.CharField(
        source="match_id", allow_null=True, help_text="A casual one's, once verified."
    )
    report = serializers.CharField(
        source="report.pk", allow_null=True, help_text="A verified record has one."
    )
    player = serializers.CharField(source="player_id", allow_null=True, help_text="Null if staff sent it.")
    verdict = serializers.ChoiceField(Record.Verdict.values)
    scores = WholeScores(allow_null=True, help_text="The engine's. Null if one has a fraction.")
    exact_scores = serializers.ListField(
        child=serializers.FloatField(),
        source="scores",
        allow_null=True,
        help_text="With 0.5 for half a point.",
    )
    revision = serializers.IntegerField()
    in_recorder = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class ProblemSerializer(Output):
    code = serializers.CharField(help_text="The rule broken, or the kind of unreadable text.")
    line = serializers.IntegerField()
    leg = serializers.IntegerField(allow_null=True)
    move = serializers.IntegerField(allow_null=True)
    player = serializers.IntegerField(allow_null=True, help_text="From 1, in the record's order.")


class RecordSerializer(RecordSummarySerializer):
    message = serializers.CharField(source="replay.message", help_text="The verdict in words.")
    problem = ProblemSerializer(source="replay.error", allow_null=True)
    format = serializers.CharField(source="replay.format", help_text="`gamut` or `pgn`.")
    text = serializers.CharField()
    exported_text = serializers.CharField(help_text="As other programs expect it: PGN in its export form.")
    first_text = serializers.CharField(help_text="As first submitted. Empty unless it has been mended.")


class RecordQuery(PageQuery):
    match = Id(Match, required=False)
    verdict = serializers.ChoiceField(Record.Verdict.values, required=False)
    in_recorder = serializers.BooleanField(required=False)


class NewRecordSerializer(Input):
    text = RecordText()
    match = Id(Match, required=False, help_text="The id of a table's match. Leave it out for a casual one.")
    unrated = Unrated(default="")
    add_players = serializers.BooleanField(
        default=True, help_text="False refuses a casual record with a name that the club does not know."
    )


class RevisionSerializer(Input):
    revision = Revision(required=False)


class MendSerializer(RevisionSerializer):
    text = RecordText()


class SuggestionSerializer(Output):
    leg = serializers.IntegerField()
    move = serializers.IntegerField()
    text = serializers.CharField(help_text="The move to write. In PGN it may be several, or none.")
    replaces = serializers.CharField()
    message = serializers.CharField()


class ReplacementSerializer(RevisionSerializer):
    leg = serializers.IntegerField(min_value=1, max_value=notation.MAX_MOVES, default=1)
    move = serializers.IntegerField(min_value=1, max_value=notation.MAX_MOVES)
    text = serializers.CharField(
        max_length=100, allow_blank=True, help_text="In PGN, none strikes out this move and the next."
    )


class ScoresSerializer(RevisionSerializer):
    scores = serializers.ListField(
        child=serializers.FloatField(),
        max_length=MOST_SEATS,
        default=list,
        help_text="Only for a game of chess that lacks its result: `[1, 0]`, `[0.5, 0.5]` or `[0, 1]`.",
    )


@routes.get("records/", Role.VISITOR, takes=RecordQuery, gives=RecordSummarySerializer)
def list_records(actor: Actor, **filters: Any) -> QuerySet[Record]:
    """The latest first, without their text."""
    found = visible(actor, Record).filter(**filters).select_related("report").defer("text", "first_text")
    return found.order_by("-created_at", "-id")


@routes.post(
    "records/",
    Role.PLAYER,
    takes=NewRecordSerializer,
    gives=RecordSerializer,
    status=201,
    upload_bytes=MOST_BODY_BYTES,
)
def submit_record(
    actor: Actor, text: str, unrated: str, add_players: bool, match: Match | None = None
) -> Record:
    """The record is replayed and kept, whatever its `verdict`. A verified one is also a report."""
    if not add_players and not match and (parsed := notation.verify(text).record):
        players_called(parsed.players, actor=actor)
    return records.submit_record(text, actor=actor, match=match, unrated=unrated)


@routes.get(RECORD, Role.VISITOR, gives=RecordSerializer)
def get_record(actor: Actor, record: Record) -> Record:
    return record


@routes.patch(RECORD, Role.PLAYER, takes=MendSerializer, gives=RecordSerializer, upload_bytes=MOST_BODY_BYTES)
def mend_record(actor: Actor, record: Record, text: str, revision: int | None = None) -> Record:
    """Replace the text of a record that is not verified."""
    records.mend_record(record, text, actor=actor, revision=revision)
    return find(actor, Record, record.pk)


@routes.delete(RECORD, Role.PLAYER)
def discard_record(actor: Actor, record: Record) -> None:
    """Only one that is not verified."""
    records.discard_record(record, actor=actor)


@routes.get(RECORD + "suggestions/", Role.PLAYER, takes=PageQuery, gives=SuggestionSerializer)
def list_suggestions(actor: Actor, record: Record) -> list[notation.Suggestion]:
    """Up to three changes that each make the whole record legal, best first."""
    return notation.suggest(record.replay)


@routes.post(RECORD + "replace-move/", Role.PLAYER, takes=ReplacementSerializer, gives=RecordSerializer)
def replace_move(actor: Actor, record: Record, **replacement: Any) -> Record:
    """Mend one move, as a suggestion proposes."""
    records.accept_suggestion(record, actor=actor, **replacement)
    return find(actor, Record, record.pk)


@routes.post(RECORD + "accept-scores/", Role.PLAYER, takes=ScoresSerializer, gives=RecordSerializer)
def accept_scores(actor: Actor, record: Record, **choice: Any) -> Record:
    """Write the `Result` tag: the engine's scores to mend a mismatch, or those given."""
    records.accept_scores(record, actor=actor, **choice)
    return find(actor, Record, record.pk)

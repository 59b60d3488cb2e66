"""Importing results: upload a file, change the choices until the preview is right, then start."""

from typing import Any, get_args

from django.core.files.base import ContentFile, File
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.fields import Details, Input, Name, Output
from api.paging import PageQuery
from api.resources.jobs import JobSerializer
from api.routes import Routes
from api.visibility import find, visible
from clubs.access import Actor, Role
from clubs.errors import Conflict
from clubs.models import Job
from transfer.imports import services
from transfer.imports.choices import Action, Choices
from transfer.imports.events import event_of
from transfer.models import Import
from transfer.readers import UnreadableFile
from transfer.readers.description import OF_A_SIDE, Label
from transfer.readers.description import Role as ColumnRole
from transfer.readers.history import DateOrder, Scoring
from transfer.readers.limits import MAX_BYTES, MAX_COLUMNS

routes = Routes("Imports")

_IMPORT = "imports/<slug:import_id>/"


def _choice(*choices: str, about: str) -> serializers.ChoiceField:
    return serializers.ChoiceField(choices, allow_blank=True, required=False, help_text=about)


def _list_of(child: "serializers.Field[Any, Any, Any, Any]", about: str) -> serializers.ListField:
    return serializers.ListField(child=child, max_length=MAX_COLUMNS, required=False, help_text=about)


@extend_schema_field(OpenApiTypes.BINARY)
class Sheet(serializers.FileField):
    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(
            ContentFile(data.encode(), "text") if isinstance(data, str) else data
        )


@extend_schema_field(
    {
        "anyOf": [
            {"type": "string", "enum": [role.value for role in ColumnRole]},
            {"type": "string", "pattern": f"^({'|'.join(OF_A_SIDE)}):[1-9][0-9]*$"},
        ]
    }
)
class ColumnWord(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        try:
            return str(Label.parse(super().to_internal_value(data)))
        except UnreadableFile as error:
            raise serializers.ValidationError(str(error)) from None


class ChoicesSerializer(Input):
    """An empty value leaves the matter to the file."""

    game = Name(allow_blank=True, required=False, help_text="A name, for a file that names no game.")
    date_order = _choice(*get_args(DateOrder), about="For dates such as 03/04/2025.")
    undated = Name(allow_blank=True, required=False, help_text="A date for undated rows, or `above`.")
    year = serializers.IntegerField(
        allow_null=True, required=False, help_text="Of the earliest date that has none, such as `8 Jan`."
    )
    decimal_mark = _choice(".", ",", about="In scores.")
    encoding = Name(allow_blank=True, required=False)
    scoring = _choice(*get_args(Scoring), about="Which score wins.")
    result_from = _choice("ranks", "scores", about="Where the two disagree.")
    sheets = _list_of(serializers.CharField(max_length=200), "The names of the sheets to read.")
    heading_row = Name(allow_blank=True, required=False, help_text="The row's number, or `none`.")
    columns = _list_of(ColumnWord(max_length=30), "What each column is, as in `preview.outline.columns`.")
    skip_bad = serializers.BooleanField(required=False, help_text="Leave out the rows that cannot be read.")
    players = serializers.DictField(child=Name(), required=False, help_text="The file's names to the club's.")
    games = serializers.DictField(child=Name(), required=False, help_text="The file's names to the club's.")
    changed = _choice(*get_args(Action), about="For rows that have changed since an earlier import.")
    changes = serializers.DictField(
        child=serializers.ChoiceField(get_args(Action)), required=False, help_text="Likewise, by match id."
    )


class NewImportSerializer(ChoicesSerializer):
    file = Sheet(help_text="A file in a `multipart/form-data` body or, in JSON, its text or a pasted table.")


class ImportSummarySerializer(Output):
    id = serializers.CharField()
    state = serializers.ChoiceField(Import.State.values)
    created_at = serializers.DateTimeField()
    job = serializers.CharField(source="job_id", allow_null=True, help_text="The latest to work on it.")
    counts = Details(help_text="What was saved.")


class ImportSerializer(ImportSummarySerializer):
    choices = Details(source="file.choices", allow_null=True)
    preview = Details(
        source="file.preview",
        allow_null=True,
        help_text=(
            "What would be saved. Unless `problem` is empty the import cannot start, and `choice` names "
            "what would settle it. Null while `job` reads a large file, and once the import is over."
        ),
    )

    event = serializers.CharField(
        source="event_id", allow_null=True, help_text="The event that it made or added to, once it is done."
    )

    def to_representation(self, import_: Any) -> dict[str, Any]:
        import_.event_id = getattr(event_of(import_), "pk", None)
        import_.file = services.upload_of(import_)
        return super().to_representation(import_)


class ImportQuery(PageQuery):
    state = serializers.ChoiceField(Import.State.values, required=False)


@routes.get("imports/", Role.ORGANISER, takes=ImportQuery, gives=ImportSummarySerializer)
def list_imports(actor: Actor, **filters: Any) -> QuerySet[Import]:
    """The latest first."""
    return visible(actor, Import).filter(**filters).defer("corrections").order_by("-created_at", "id")


@routes.post(
    "imports/",
    Role.ORGANISER,
    takes=NewImportSerializer,
    gives=ImportSerializer,
    status=201,
    upload_bytes=MAX_BYTES + 2**19,  # and room for the rest of the form
)
def upload_file(actor: Actor, file: "File[bytes]", **choices: Any) -> Import:
    """Keep a file as a draft, and preview it. Nothing else in the club changes."""
    return services.upload(file.name or "", file.read(), Choices.of(choices), actor=actor)


@routes.get(_IMPORT, Role.ORGANISER, gives=ImportSerializer)
def get_import(actor: Actor, import_: Import) -> Import:
    return import_


@routes.patch(_IMPORT, Role.ORGANISER, takes=ChoicesSerializer, gives=ImportSerializer)
def change_choices(actor: Actor, import_: Import, **changes: Any) -> Import:
    """Preview a draft again."""
    file = services.upload_of(import_)
    services.choose(import_, Choices.of({**(file.choices if file else {}), **changes}), actor=actor)
    return import_


@routes.delete(_IMPORT, Role.ORGANISER)
def discard_import(actor: Actor, import_: Import) -> None:
    """Delete a draft, or stop an import that is under way."""
    services.discard(import_, actor=actor)


@routes.post(_IMPORT + "start/", Role.ORGANISER, gives=JobSerializer, status=202)
def start_import(actor: Actor, import_: Import) -> Job:
    """Save the whole file or nothing."""
    services.start(import_, actor=actor)
    if not import_.job:
        raise Conflict("import-done", _("This import finished long ago."))
    return import_.job


@routes.post(_IMPORT + "undo/", Role.ORGANISER, gives=ImportSerializer)
def undo_import(actor: Actor, import_: Import) -> Import:
    """Remove its matches and take back its corrections."""
    services.undo(import_, actor=actor)
    return find(actor, Import, import_.pk)

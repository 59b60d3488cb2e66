"""Which tables a backup holds. This follows from the models: a new table goes where its parent goes."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import AutoField, BinaryField, Field, ForeignKey, Model, Q, QuerySet

APPS = ("api", "clubs", "games", "ratings", "tournaments", "transfer")

# Credentials, rights, and work to be done or undone: a file from someone else must bring none of them.
NEVER_MOVED = {"clubs.user", "clubs.link", "clubs.token", "clubs.job", "transfer.import"}

NEVER_SAVED = {
    # Worked out again from the matches.
    "ratings.stalemark",
    "ratings.ratinglist",
    # Short-lived.
    "clubs.attempts",
    "clubs.notice",
    "clubs.receipt",
    "clubs.version",
    "clubs.worker",
    "games.practice",
    # Its absence keeps a club from sending notices wherever it arrives.
    "clubs.permit",
}

# Columns that stay behind when a club leaves, and take their defaults where it arrives.
STAYING = {"clubs.club.link_address", "clubs.receiver.secret", "tournaments.event.signup_secret"}

# Rows that stay behind, in a table that moves. These belong to accounts.
STAYING_ROWS = {"clubs.receiver": Q(user__isnull=False)}

MODELS = {
    model._meta.label_lower: model
    for model in apps.get_models(include_auto_created=True)
    if model._meta.app_label in APPS
}


def references(model: type[Model]) -> dict["ForeignKey[Any, Any]", str]:
    """Each foreign key, with the table that it points to."""
    keys = [field for field in model._meta.concrete_fields if isinstance(field, ForeignKey)]
    return {key: key.target_field.model._meta.label_lower for key in keys}


def _with_descendants(label: str, without: set[str]) -> dict[str, str]:
    """A table and all whose rows cannot exist without it, nearest first, each with its way to that table."""
    ways, queue = {label: "pk"}, [label]
    for parent in queue:
        for child, model in MODELS.items():
            keys = [key for key, target in references(model).items() if target == parent and not key.null]
            if keys and child not in ways and child not in without:
                ways[child] = f"{keys[0].name}__{ways[parent]}".removesuffix("__pk")
                queue.append(child)
    return ways


LEFT_OUT = {label for root in NEVER_SAVED for label in _with_descendants(root, set())}
_UNMOVED = {label for root in NEVER_MOVED for label in _with_descendants(root, LEFT_OUT)}
# What a club takes with it, and the way from each row to its club.
OF_A_CLUB = _with_descendants("clubs.club", LEFT_OUT | _UNMOVED)
OF_THE_INSTALLATION = [label for label in MODELS if label not in LEFT_OUT and label not in OF_A_CLUB]

# A club's tables whose ids the database counts up, and to which others point. See `renumbering`.
RENUMBERED = {
    target
    for label in OF_A_CLUB
    for target in references(MODELS[label]).values()
    if target in OF_A_CLUB and isinstance(MODELS[target]._meta.pk, AutoField)
}


@dataclass(frozen=True)
class SavedTable:
    fields: list["Field[Any, Any]"]
    rows: QuerySet[Any]

    @property
    def rows_at_once(self) -> int:
        return 1 if any(isinstance(field, BinaryField) for field in self.fields) else 1000


def stored_fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if not field.generated]


def of_installation() -> list[SavedTable]:
    return [
        SavedTable(stored_fields(model), model._base_manager.order_by())
        for label, model in MODELS.items()
        if label not in LEFT_OUT
    ]


def of_club(club_id: str) -> list[SavedTable]:
    """Counted ids mean nothing elsewhere, so such rows go in their order, and if they can without them."""
    return [
        SavedTable(
            [field for field in stored_fields(model) if _travels(field)],
            club_rows(model, club_id)
            .exclude(STAYING_ROWS.get(model._meta.label_lower, Q()))
            .order_by(*["pk"] * isinstance(model._meta.pk, AutoField)),
        )
        for model in map(MODELS.__getitem__, OF_A_CLUB)
    ]


def club_rows(model: type[Model], club_id: str) -> QuerySet[Any]:
    return model._base_manager.filter(**{OF_A_CLUB[model._meta.label_lower]: club_id})


def _travels(field: "Field[Any, Any]") -> bool:
    label = field.model._meta.label_lower
    if isinstance(field, AutoField):
        return label in RENUMBERED
    if isinstance(field, ForeignKey):
        return references(field.model)[field] in OF_A_CLUB
    return f"{label}.{field.name}" not in STAYING

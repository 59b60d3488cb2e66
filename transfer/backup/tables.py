"""Which tables a backup holds. A test fails for a model that is in none of these lists."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import AutoField, BinaryField, Field, Model, QuerySet

APPS = ("api", "clubs", "games", "ratings", "tournaments", "transfer")

# What a club takes with it, and the way from each row to its club. No step of a way may be null.
OF_A_CLUB = {
    "clubs.club": "pk",
    "clubs.batch": "club",
    "clubs.player": "club",
    "clubs.auditline": "club",
    "games.game": "club",
    "games.match": "club",
    "games.seat": "match__club",
    "games.record": "club",
    "games.report": "match__club",
    "ratings.systemchoice": "game__club",
    "tournaments.season": "club",
    "tournaments.event": "club",
    "tournaments.entrant": "event__club",
    "tournaments.apart": "first__event__club",
    "tournaments.round": "event__club",
    "tournaments.table": "event__club",
    "tournaments.entry": "entrant__event__club",
    "tournaments.penalty": "entrant__event__club",
    "transfer.merge": "alias__club",
    "transfer.sourceid": "player__club",
}

# Credentials, rights, and work to be done or undone: a file from someone else must bring none of them.
OF_THE_INSTALLATION = (
    "clubs.user",
    "clubs.membership",
    "clubs.link",
    "clubs.token",
    "clubs.job",
    "transfer.import",
    "transfer.upload",
    "transfer.chunk",
)

# Columns that stay behind when a club leaves, and take their defaults where it arrives.
STAYING = {"clubs.club.link_address", "tournaments.event.signup_secret"}

LEFT_OUT = {
    # Worked out again from the matches.
    "ratings.change",
    "ratings.edition",
    "ratings.line",
    "ratings.ratinglist",
    "ratings.step",
    # Short-lived.
    "api.receipt",
    "clubs.attempts",
    "clubs.worker",
    "sessions.session",
    # Django fills these itself, and Gamut uses none.
    "auth.group",
    "auth.permission",
    "contenttypes.contenttype",
}


@dataclass(frozen=True)
class Table:
    fields: list["Field[Any, Any]"]
    rows: QuerySet[Any]

    @property
    def rows_at_once(self) -> int:
        return 1 if any(isinstance(field, BinaryField) for field in self.fields) else 1000


def of_installation() -> list[Table]:
    return [
        Table(list(model._meta.concrete_fields), model._base_manager.order_by())
        for model in map(apps.get_model, (*OF_THE_INSTALLATION, *OF_A_CLUB))
    ]


def of_club(club_id: str) -> list[Table]:
    """Counted ids mean nothing elsewhere, so such rows go without them, in their order."""
    return [
        Table(
            [field for field in model._meta.concrete_fields if _travels(field)],
            club_rows(model, club_id).order_by(*["pk"] * isinstance(model._meta.pk, AutoField)),
        )
        for model in map(apps.get_model, OF_A_CLUB)
    ]


def club_rows(model: type[Model], club_id: str) -> QuerySet[Any]:
    return model._base_manager.filter(**{OF_A_CLUB[model._meta.label_lower]: club_id})


def _travels(field: "Field[Any, Any]") -> bool:
    if isinstance(field, AutoField) or f"{field.model._meta.label_lower}.{field.name}" in STAYING:
        return False
    return not isinstance(field.related_model, type) or field.related_model._meta.label_lower in OF_A_CLUB

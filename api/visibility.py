"""The rows that an actor may know of. Every id in a path, a filter or a body is looked up here."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext as _

from api.errors import NotFound
from clubs.access import Actor
from clubs.models import Link, Receiver
from clubs.notices.channels.webhooks import FORMATS
from games.models import Objection, Play, Report
from tournaments.models import Entrant, Entry, Penalty, Round, Table
from transfer.models import Merge

Row = TypeVar("Row", bound=Model)


def _no_drafts(actor: Actor, to_round: str = "") -> Q:
    if actor.is_organiser:
        return Q()
    if not to_round:
        return Q(published_at__isnull=False)
    return Q(**{to_round: None}) | Q(**{f"{to_round}__published_at__isnull": False})


# Any other model has a `club` of its own, and a default manager that hides what an import has yet to publish.
_CONDITIONS: dict[type[Model], Callable[[Actor], Q]] = {
    Link: lambda actor: Q(club=actor.club, kind=Link.Kind.INVITATION),
    Receiver: lambda actor: Q(club=actor.club, channel__in=FORMATS),  # never a mailbox
    Merge: lambda actor: Q(into__club=actor.club),
    Objection: lambda actor: Q(match__club=actor.club),
    Play: lambda actor: Q(pk__in=Play.objects.seen_by(actor).values("pk")),
    Report: lambda actor: Q(match__club=actor.club),
    Entrant: lambda actor: Q(event__club=actor.club),
    Penalty: lambda actor: Q(entrant__event__club=actor.club),
    Round: lambda actor: Q(event__club=actor.club) & _no_drafts(actor),
    Table: lambda actor: Q(event__club=actor.club) & _no_drafts(actor, "round"),
    Entry: lambda actor: Q(entrant__event__club=actor.club) & _no_drafts(actor, "round"),
}


def visible(actor: Actor, model: type[Row]) -> QuerySet[Row]:
    condition = _CONDITIONS[model](actor) if model in _CONDITIONS else Q(club=actor.club)
    return model._default_manager.filter(condition)


def find(actor: Actor, model: type[Row], pk: Any) -> Row:
    """A hidden row gets the very answer that a missing one does."""
    try:
        return visible(actor, model).get(pk=pk)
    except model.DoesNotExist:  # type: ignore[attr-defined]
        raise NotFound("not-found", _("This club has no such %s.") % model._meta.verbose_name) from None

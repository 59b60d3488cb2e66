"""The audit log: writing a line, and wording it when it is shown."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Field, Model, Q, QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import names, search
from clubs.access import Actor
from clubs.changes import Change, note
from clubs.models import AuditLine, Club, Player, Receiver, Role, Token, User
from clubs.speech import in_a_row

_ID = re.compile(r"\b[0-9a-v]{12}\b")
_SEARCHED_AT_ONCE = 900

# Each app adds its own codes, as the rest of a sentence that begins with the actor's name.
WORDING: dict[str, str | Promise] = {
    "address.accepted": gettext_lazy("ended the warning of a changed address"),
    "calendar.issued": gettext_lazy("made a new calendar address for"),
    "calendar.revoked": gettext_lazy("turned off the calendar address of"),
    "club.created": gettext_lazy("created the club"),
    "club.edited": gettext_lazy("changed the club's settings"),
    "invitation.created": gettext_lazy("made an invitation"),
    "invitation.revoked": gettext_lazy("revoked an invitation"),
    "link.revoked": gettext_lazy("revoked the private link of"),
    "member.joined": gettext_lazy("accepted an invitation"),
    "member.changed": gettext_lazy("changed the role of"),
    "member.removed": gettext_lazy("removed the role of"),
    "notices.allowed": gettext_lazy("allowed notices to be sent from this server"),
    "player.added": gettext_lazy("added players"),
    "player.renamed": gettext_lazy("renamed"),
    "webhook.added": gettext_lazy("added a webhook"),
    "webhook.changed": gettext_lazy("changed a webhook"),
    "webhook.readdressed": gettext_lazy("gave a new address to a webhook"),
    "webhook.removed": gettext_lazy("removed a webhook"),
    "webhook.secret-replaced": gettext_lazy("replaced the secret of a webhook"),
}
# For a line whose subject is no longer there to end the sentence.
WORDING_WITHOUT_SUBJECT: dict[str, str | Promise] = {}
_ARRIVALS = ("club.loaded", "club.replaced")
_NEVER_BY_PEOPLE = ("entrant.admitted", "round.drawn")
# What lines log besides their subject's own fields.
LABELS: dict[str, str | Promise] = {
    "action": gettext_lazy("action"),
    "afresh": gettext_lazy("everyone checks in again"),
    "alias": gettext_lazy("alias"),
    "date": gettext_lazy("date"),
    "extra minutes": gettext_lazy("extra minutes"),
    "format": gettext_lazy("format"),
    "left early": gettext_lazy("left early"),
    "matches": gettext_lazy("matches"),
    "name": gettext_lazy("name"),
    "notices": gettext_lazy("notices"),
    "partner": gettext_lazy("partner"),
    "player": gettext_lazy("player"),
    "players": gettext_lazy("players"),
    "points": gettext_lazy("points"),
    "reason": gettext_lazy("reason"),
    "result": gettext_lazy("result"),
    "role": gettext_lazy("role"),
    "roles": gettext_lazy("roles"),
    "round": gettext_lazy("round"),
    "seconds left": gettext_lazy("seconds left"),
    "sides": gettext_lazy("sides"),
    "state": gettext_lazy("state"),
    "status": gettext_lazy("status"),
    "sum": gettext_lazy("sum"),
    "system": gettext_lazy("rating system"),
    "table": gettext_lazy("table"),
    "tables": gettext_lazy("tables"),
    "took the table": gettext_lazy("took over the table"),
    "verdict": gettext_lazy("verdict"),
    "webhook": gettext_lazy("webhook"),
}
# The names that Django makes up for logged fields that have none, marked here so that they are translated.
_FIELD_NAMES = (
    gettext_lazy("check in open"),
    gettext_lazy("declined final"),
    gettext_lazy("fixed table"),
    gettext_lazy("half byes"),
    gettext_lazy("kind"),
    gettext_lazy("link address"),
    gettext_lazy("rates sides"),
    gettext_lazy("rating"),
    gettext_lazy("season"),
    gettext_lazy("game"),
    gettext_lazy("skips"),
    gettext_lazy("unrated"),
    gettext_lazy("variant"),
    gettext_lazy("engine slug"),
)
# The words for those whose values are codes.
CHOICES: dict[str, Mapping[str, str | Promise]] = {
    "role": {role.name.lower(): role.label for role in Role},
    "state": dict(Receiver.State.choices),
}


def log(
    actor: Actor,
    code: str,
    subject: Model,
    *,
    before: Mapping[str, Any] | None = None,
    after: Mapping[str, Any] | None = None,
) -> None:
    """Write a line about a change that has been saved, and tell `clubs.changes` of it.

    Give players by their ids: the log shows their names, and forgets them when they are erased.
    """
    AuditLine.objects.create(
        club=actor.club,
        user=actor.user,
        player=actor.player,
        token=actor.token,
        code=code,
        subject_model=subject._meta.label_lower,
        subject_id=str(subject.pk),
        before=before or {},
        after=after or {},
    )
    note(Change(actor.club.pk, code, subject, before or {}, after or {}))


def save_changes(actor: Actor, code: str, subject: Model, changes: Mapping[str, Any]) -> bool:
    """Save the fields that differ from the stored row, and log them. Returns whether any did."""
    subject.refresh_from_db()
    after = {name: value for name, value in changes.items() if getattr(subject, name) != value}
    before = {name: getattr(subject, name) for name in after}
    if after:
        for name, value in after.items():
            setattr(subject, name, value)
        subject.save()
        log(actor, code, subject, before=before, after=after)
    return bool(after)


@dataclass(frozen=True)
class WordedLine:
    line: AuditLine
    who: str
    action: str
    subject: Model | None
    changes: list[tuple[str, str, str]]  # what, from, to


class _BareLine(NamedTuple):
    """What is worded of a line. It loads several times as fast as an `AuditLine` with its relations."""

    id: int
    club_id: str
    user_id: int | None
    player_id: str | None
    token_id: str | None
    code: str
    subject_model: str
    subject_id: str
    before: dict[str, Any]
    after: dict[str, Any]


_Line = AuditLine | _BareLine


def word(lines: Iterable[AuditLine]) -> list[WordedLine]:
    lines, words = list(lines), _Words()
    words.load(lines)
    return list(map(words.worded, lines))


def saying(key: str, lines: QuerySet[AuditLine], club: Club) -> Iterator[WordedLine]:
    """The lines that hold `key`, or name a player whose alias holds it, newest first.

    A line has no words until it is shown, so the database cannot search it. Lines are read only as far as the
    caller goes.
    """
    aliased = search.players(club, key).exclude(plain_name__contains=key)
    wanted = re.compile("|".join([re.escape(key), *(_as_a_word(player.plain_name) for player in aliased)]))
    words = _Words()
    rest = lines = lines.order_by("-id")
    while some := list(map(_BareLine._make, rest.values_list(*_BareLine._fields)[:_SEARCHED_AT_ONCE])):
        words.load(some)
        found = [line.id for line in some if wanted.search(names.plain(words.text(line)))]
        yield from map(words.worded, lines.filter(id__in=found))
        rest = lines.filter(id__lt=some[-1].id)


class _Words:
    """Words one batch of lines after another, and looks up or translates only once what they share."""

    def __init__(self) -> None:
        self._names: dict[tuple[type[Model], Any], str] = {}
        self._mentioned: dict[str, str] = {}
        self._subjects: dict[tuple[str, str], Model] = {}
        self._arrived: dict[str, int] = {}
        self._action, self._heading, self._choices = cache(_action), cache(_heading), cache(_choices)

    def load(self, lines: Sequence[_Line]) -> None:
        """Call this before wording any of `lines`."""
        clubs = {line.club_id for line in lines}
        arrivals = AuditLine.objects.filter(subject_id__in=clubs, code__in=_ARRIVALS)
        self._arrived = dict(arrivals.order_by("id").values_list("club", "id"))
        self._subjects = _subjects(lines)
        actors = defaultdict(set)
        for model, pk in set(filter(None, map(_actor, lines))) - self._names.keys():
            actors[model].add(pk)
        for model, ids in actors.items():
            self._names |= {(model, pk): str(row) for pk, row in model._base_manager.in_bulk(ids).items()}
        for model, ids in _mentioned(lines).items():
            ours = Q(club__in=clubs) if model is Player else Q()  # typed text may hold another club's id
            rows = model._base_manager.filter(ours).in_bulk(ids - self._mentioned.keys())
            self._mentioned |= {pk: str(row) for pk, row in rows.items()}

    def worded(self, line: AuditLine) -> WordedLine:
        subject = self._subjects.get((line.subject_model, line.subject_id))
        action = self._action(line.code, subject is not None)
        return WordedLine(line, self._who(line), action, subject, self._changes(line))

    def text(self, line: _Line) -> str:
        subject = self._subjects.get((line.subject_model, line.subject_id))
        action = self._action(line.code, subject is not None)
        return " ".join([self._who(line), action, str(subject or ""), *chain(*self._changes(line))])

    def _who(self, line: _Line) -> str:
        """Accounts and tokens stay behind when a club moves, so its earlier lines have lost them."""
        if (actor := _actor(line)) and actor in self._names:
            return self._names[actor]
        is_lost = line.id < self._arrived.get(line.club_id, 0) and line.code not in _NEVER_BY_PEOPLE
        return _("Someone (before the move)") if is_lost else "Gamut"

    def _changes(self, line: _Line) -> list[tuple[str, str, str]]:
        changes = []
        for name in {**line.before, **line.after}:
            labels = self._choices(line.subject_model, name)
            before, after = self._show(line.before.get(name)), self._show(line.after.get(name))
            what = self._heading(line.subject_model, name, name in line.after)
            changes.append((what, labels.get(before, before), labels.get(after, after)))
        return changes

    def _show(self, value: Any) -> str:
        if isinstance(value, dict):
            return "; ".join(f"{self._show(name)}: {self._show(item)}" for name, item in value.items())
        if isinstance(value, list):
            return in_a_row(map(self._show, value))
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if value is None:
            return ""
        return _ID.sub(lambda found: self._mentioned.get(found[0], found[0]), str(value))


def _actor(line: _Line) -> tuple[type[Model], Any] | None:
    if line.user_id:
        return User, line.user_id
    if line.player_id:
        return Player, line.player_id
    return (Token, line.token_id) if line.token_id else None


def _action(code: str, has_subject: bool) -> str:
    whole = not has_subject and WORDING_WITHOUT_SUBJECT.get(code)
    return str(whole or WORDING.get(code, re.sub(r"[._-]", " ", code)))


def _heading(label: str, name: str, is_set: bool) -> str:
    """What a deletion logs is not of its subject, which is then the club."""
    field = _field(label, name)
    heading = field.verbose_name if field and is_set else LABELS.get(name, name)
    return _(heading) if isinstance(heading, str) else str(heading)


def _choices(label: str, name: str) -> dict[str, str]:
    field = _field(label, name)
    choices = field.flatchoices if field else CHOICES.get(name, {}).items()
    return {str(value): str(text) for value, text in choices}


def _as_a_word(name: str) -> str:
    return rf"(?<!\w){re.escape(name)}(?!\w)"


@lru_cache(maxsize=1024)
def _field(label: str, name: str) -> "Field[Any, Any] | None":
    fields = apps.get_model(label)._meta.fields
    return next((field for field in fields if name in (field.name, field.attname)), None)


def _mentioned(lines: Sequence[_Line]) -> dict[Any, set[str]]:
    """By model: the players' ids anywhere in the lines' values, and those that changed relations point to."""
    wanted: dict[Any, set[str]] = defaultdict(set)
    for line in lines:
        for name, value in (*line.before.items(), *line.after.items()):
            field = _field(line.subject_model, name)
            wanted[(field and field.related_model) or Player].update(_ID.findall(str(value)))
    return wanted


def _subjects(lines: Sequence[_Line]) -> dict[tuple[str, str], Model]:
    wanted = defaultdict(set)
    for line in lines:
        wanted[line.subject_model].add(line.subject_id)
    found = {}
    for label, ids in wanted.items():
        model = apps.get_model(label)
        parents = [field.name for field in model._meta.fields if field.is_relation and not field.null]
        for row in model._base_manager.filter(pk__in=ids).prefetch_related(*parents):
            found[label, str(row.pk)] = row
    return found

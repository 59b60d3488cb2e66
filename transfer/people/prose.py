"""Every column that people type into, and whom each text concerns. Erasing searches all of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import Model, Q, QuerySet
from django.utils.translation import pgettext_lazy

from clubs.models import AuditLine
from transfer.imports import correcting

_AT_ONCE = 500  # ids in one query
_HOLDERS = {
    "audit line": pgettext_lazy("where a name is written", "audit line"),
    "entrant": pgettext_lazy("where a name is written", "entrant"),
    "event": pgettext_lazy("where a name is written", "event"),
    "game": pgettext_lazy("where a name is written", "game"),
    "import": pgettext_lazy("where a name is written", "import"),
    "job": pgettext_lazy("where a name is written", "job"),
    "match": pgettext_lazy("where a name is written", "match"),
    "objection": pgettext_lazy("where a name is written", "objection"),
    "penalty": pgettext_lazy("where a name is written", "penalty"),
    "record": pgettext_lazy("where a name is written", "record"),
    "report": pgettext_lazy("where a name is written", "report"),
    "saved preset": pgettext_lazy("where a name is written", "saved preset"),
    "season": pgettext_lazy("where a name is written", "season"),
    "seat": pgettext_lazy("where a name is written", "seat"),
    "token": pgettext_lazy("where a name is written", "token"),
}

Way = str | tuple[str, ...]  # from a row to players. Those at the ends of several ways are concerned alike.


def _members(entrant: str) -> Way:
    return f"{entrant}__player", f"{entrant}__partner"


@dataclass(frozen=True)
class Prose:
    name: str  # app.model.column
    club: str  # the way from a row to its club
    about: tuple[Way, ...] = ()  # to the players whom a row concerns, the most closely concerned first

    @property
    def model(self) -> type[Model]:
        return apps.get_model(self.name.rpartition(".")[0])

    @property
    def where(self) -> str:
        """What kind of thing holds the text, for people."""
        name = str(self.model._meta.verbose_name)
        return str(_HOLDERS.get(name, name))

    @property
    def column(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def field(self) -> Any:
        return self.model._meta.get_field(self.column)

    @property
    def rows(self) -> QuerySet[Any]:
        return self.model._base_manager.order_by("pk")

    def texts_in(self, value: Any) -> Iterator[str]:
        return _texts_in(value)

    def with_texts(self, value: Any, change: Callable[[str], str]) -> Any:
        return _with_texts(value, change)

    def circles(self, values: dict[Any, Any]) -> dict[Any, list[set[str]]]:
        """For rows' values by their ids: see `Cell.circles`."""
        return _circles_of_subjects(list(values)) if self.model is AuditLine else _circles(self, list(values))


class _Corrections(Prose):
    """Most of it is ids and codes, which must stay as they are even if someone is called Solo."""

    def texts_in(self, value: Any) -> Iterator[str]:
        return correcting.texts_in(value)

    def with_texts(self, value: Any, change: Callable[[str], str]) -> Any:
        return correcting.with_texts(value, change)

    def circles(self, values: dict[Any, Any]) -> dict[Any, list[set[str]]]:
        return {pk: [correcting.players_in(value)] for pk, value in values.items()}


# A new column of text or JSON joins with one line here. A test fails for one that is forgotten.
PROSE = [
    Prose("games.match.note", "club", ("seats__player",)),
    Prose("games.match.sum_reason", "club", ("seats__player",)),
    Prose("games.record.text", "club", ("match__seats__player", "player")),
    Prose("games.record.first_text", "club", ("match__seats__player", "player")),
    Prose("games.objection.text", "match__club", ("match__seats__player",)),
    Prose("games.report.roles", "match__club", ("match__seats__player",)),
    Prose("games.seat.role", "match__club", ("match__seats__player",)),
    Prose("games.game.roles", "club"),
    Prose("games.seat.team", "match__club", ("match__seats__player",)),
    Prose("tournaments.event.name", "club", (_members("entrants"),)),
    # Each row with a label concerns the whole field alike, so that a team's name stays one name.
    Prose("tournaments.entrant.team", "event__club", (_members("event__entrants"),)),
    Prose("tournaments.entrant.categories", "event__club", (_members("event__entrants"),)),
    Prose(
        "tournaments.penalty.reason",
        "entrant__event__club",
        (_members("entrant"), _members("entrant__event__entrants")),
    ),
    Prose("tournaments.savedpreset.name", "club"),
    Prose("tournaments.season.name", "club", (_members("events__entrants"),)),
    _Corrections("transfer.import.corrections", "club"),
    Prose("clubs.token.name", "club"),
    Prose("clubs.job.payload", "club"),
    Prose("clubs.job.result", "club"),
    Prose("clubs.job.error", "club"),
    # An audit line concerns whomever its subject does.
    Prose("clubs.auditline.before", "club"),
    Prose("clubs.auditline.after", "club"),
]


@dataclass(frozen=True)
class Cell:
    """One row's value in a column of prose."""

    prose: Prose
    pk: Any
    value: Any
    circles: list[set[str]]  # the ids of the players whom it concerns, one set for each way in `Prose.about`


def _texts_in(value: Any) -> Iterator[str]:
    """The value itself, or every text within a JSON value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(item)


def _with_texts(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, list):
        return [_with_texts(item, change) for item in value]
    if isinstance(value, dict):
        return {key: _with_texts(item, change) for key, item in value.items()}
    return value


class Search:
    """Finds the cells with a text that `is_wanted`. The first search is slow, and later ones are quick."""

    def __init__(self, club_id: str, is_wanted: Callable[[str], object]) -> None:
        self._club_id, self._is_wanted = club_id, is_wanted
        self._verdicts: dict[int, bool] = {}  # by the text's hash, since a club's records are many and long
        self._lines_to_read = Q()

    def cells(self) -> list[Cell]:
        newest_line = AuditLine.objects.filter(club=self._club_id).values_list("pk", flat=True).first() or 0
        cells = [cell for prose in PROSE for cell in self._cells_of(prose)]
        # The log is long, and only ever added to.
        found = {cell.pk for cell in cells if cell.prose.model is AuditLine}
        self._lines_to_read = Q(pk__gt=newest_line) | Q(pk__in=found)
        return cells

    def _cells_of(self, prose: Prose) -> list[Cell]:
        is_log = prose.model is AuditLine
        rows = prose.rows.filter(self._lines_to_read if is_log else Q(), **{prose.club: self._club_id})
        written = rows.exclude(**{prose.column: prose.field.get_default()})
        found = {}
        for pk, value in written.values_list("pk", prose.column).iterator():
            if any(map(self._verdict, prose.texts_in(value))):
                found[pk] = value
        circles = prose.circles(found)
        return [Cell(prose, pk, value, circles.get(pk, [])) for pk, value in found.items()]

    def _verdict(self, text: str) -> bool:
        if (key := hash(text)) not in self._verdicts:
            self._verdicts[key] = bool(self._is_wanted(text))
        return self._verdicts[key]


def _circles(prose: Prose, ids: list[Any]) -> dict[Any, list[set[str]]]:
    circles: dict[Any, list[set[str]]] = {pk: [set() for _way in prose.about] for pk in ids}
    for index, way in enumerate(prose.about):
        for pk, *player_ids in _values(prose.rows, ids, *([way] if isinstance(way, str) else way)):
            circles[pk][index].update(filter(None, player_ids))
    return circles


def _circles_of_subjects(line_ids: list[int]) -> dict[Any, list[set[str]]]:
    lines = list(_values(AuditLine.objects.all(), line_ids, "subject_model", "subject_id"))
    circles: dict[Any, list[set[str]]] = {}
    for label, prose in {prose.model._meta.label_lower: prose for prose in PROSE if prose.about}.items():
        subjects = {pk: subject_id for pk, model, subject_id in lines if model == label and subject_id}
        of_subjects = _circles(prose, list(set(subjects.values())))
        circles |= {pk: of_subjects[subject_id] for pk, subject_id in subjects.items()}
    return circles


def _values(rows: QuerySet[Any], ids: list[Any], *columns: str) -> Iterator[tuple[Any, ...]]:
    for start in range(0, len(ids), _AT_ONCE):
        yield from rows.filter(pk__in=ids[start : start + _AT_ONCE]).values_list("pk", *columns)

"""The part of the import page that says which column is which."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.receipts import digest
from transfer.imports.choices import Choices
from transfer.readers.description import NAMING, OF_A_SIDE, Doubt, Label, Role
from transfer.readers.limits import MAX_COLUMNS

_ROLES = {
    Role.IGNORE: _("Ignore"),
    Role.DATE: _("Date"),
    Role.YEAR: _("Year"),
    Role.MONTH: _("Month"),
    Role.DAY: _("Day of the month"),
    Role.TIME: _("Time of day"),
    Role.ID: _("Match number"),
    Role.GROUP: _("Round or table"),
    Role.GAME: _("Game"),
    Role.VARIANT: _("Variant"),
    Role.VERSUS: _("Sides, as Ana vs Ben"),
    Role.WINNER: _("The winner"),
    Role.LOSER: _("The loser"),
    Role.DRAW: _("Drawn? Yes or no"),
    Role.CATEGORY: _("Line of a score pad"),
    Role.RATED: _("Rated? Yes or no"),
    Role.UNRATED: _("Why it is unrated"),
    Role.CANCELLED: _("Cancelled? Yes or no"),
    Role.PLAYER: _("Name"),
    Role.PLAYER_AS: _("Name, under its role"),
    Role.SURNAME: _("Surname"),
    Role.PLACE: _("Name, in finishing order"),
    Role.OWN_SCORE: _("Own scores"),
    Role.SCORE: _("Score"),
    Role.RANK: _("Place"),
    Role.RESULT: _("Result, as 1-0 or won"),
    Role.SET: _("Set, as 6-4"),
    Role.MARGIN: _("Margin, as +3 or -3"),
    Role.STAKE: _("Money paid in"),
    Role.ROLE: _("Role or faction"),
    Role.TEAM: _("Team"),
    Role.SEAT: _("Seat"),
    Role.START_RATING: _("Starting rating"),
    Role.PLAYER_ID: _("Player's id"),
}
_ROLE_CHOICES = [
    (_("Of the match"), [(role, text) for role, text in _ROLES.items() if role not in OF_A_SIDE]),
    (_("Of a player or side"), [(role, text) for role, text in _ROLES.items() if role in OF_A_SIDE]),
]
_DOUBTS = {
    Doubt.NAMES: _("These look like names. Are they players?"),
    Doubt.ASIDE: _("Left out. Does it name players?"),
    Doubt.UNLIKE: _("Unlike the others. Is this a player?"),
    Doubt.LIKE_A_PLAYER: _("Is this a player?"),
    Doubt.SIDE: _("Whose side is this on?"),
    Doubt.GUESSED: _("This is a guess."),
}


@dataclass
class Column:
    heading: str
    doubt: Any
    role: forms.BoundField
    side: forms.BoundField
    #: Only where each player has a column.
    tick: forms.BoundField | None


class ColumnsForm(forms.Form):
    """Its hidden fields say what the page showed, which a later change or another tab may have outdated."""

    table = forms.CharField(required=False, widget=forms.HiddenInput)
    ticked = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, *, outline: dict[str, Any], chosen: Choices) -> None:
        super().__init__(data)
        self.chosen, self.rows, headings = chosen.columns, outline["rows"], outline["headings"]
        words = (
            self.chosen if len(self.chosen) == len(headings) else outline.get("columns") or outline["roles"]
        )
        self.labels = [Label.parse(word) for word in words]
        own = [at for at, label in enumerate(self.labels) if label.role is Role.OWN_SCORE]
        self.has_ticks = bool(own)
        self.initial["ticked"] = " ".join(map(str, own))
        self.initial["table"] = digest([len(headings), chosen.sheets, chosen.heading_row])
        doubts = outline.get("doubts") or [""] * len(headings)
        self.columns = [
            self._column(at, *about) for at, about in enumerate(zip(headings, doubts, strict=True))
        ]

    @property
    def doubted(self) -> list[Column]:
        return [column for column in self.columns if column.doubt]

    def _column(self, at: int, heading: str, doubt: str) -> Column:
        label, name = self.labels[at], heading or _("Column %d") % (at + 1)
        role = forms.ChoiceField(
            choices=_ROLE_CHOICES, required=False, widget=forms.Select({"aria-label": name})
        )
        about_side = {"aria-label": _("Side of %s") % name, "placeholder": "–"}
        side = forms.IntegerField(
            min_value=1, max_value=MAX_COLUMNS, required=False, widget=forms.NumberInput(about_side)
        )
        has_text = any(row[at] and not any(map(str.isdigit, row[at])) for row in self.rows)
        is_offered = doubt == Doubt.LIKE_A_PLAYER or (label.role is Role.IGNORE and heading and not has_text)
        is_own, tick = label.role is Role.OWN_SCORE, None
        if is_own or (self.has_ticks and is_offered):
            tick = self._add(f"tick-{at}", forms.BooleanField(required=False), is_own)
        return Column(
            name,
            _DOUBTS[Doubt(doubt)] if doubt else "",
            self._add(f"column-{at}", role, label.role.value),
            self._add(f"side-{at}", side, label.side or None),
            tick,
        )

    def _add(self, key: str, field: forms.Field, initial: object) -> forms.BoundField:
        self.fields[key], self.initial[key] = field, initial
        return self[key]

    def words(self) -> list[str]:
        """Empty while the columns are left to the file."""
        data = self.cleaned_data
        if "guess" in self.data:
            return []
        roles = [data[column.role.name] for column in self.columns]
        if not all(roles) or data["table"] != self.initial["table"]:
            return self.chosen
        labels = [
            Label(Role(role), data[column.side.name] or 0) if role in OF_A_SIDE else Label(Role(role))
            for role, column in zip(roles, self.columns, strict=True)
        ]
        were_ticked = data["ticked"].split()
        for at in range(len(labels)):
            if (is_ticked := f"tick-{at}" in self.data) != (str(at) in were_ticked):
                labels = _with_player(labels, at) if is_ticked else _without_player(labels, at)
        return list(map(str, labels)) if labels != self.labels or "agree" in self.data else self.chosen


def _with_player(labels: list[Label], at: int) -> list[Label]:
    last_side = max(label.side for label in labels)
    return [*labels[:at], Label(Role.OWN_SCORE, last_side and last_side + 1), *labels[at + 1 :]]


def _without_player(labels: list[Label], at: int) -> list[Label]:
    """The other columns of a side go with its last player."""
    rest = [*labels[:at], Label(Role.IGNORE), *labels[at + 1 :]]
    sides = {0, *(label.side for label in rest if label.role in NAMING)}
    return [label if label.side in sides else Label(Role.IGNORE) for label in rest]

"""The kinds of option: how each is checked, and how it is typed into a form."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from django import forms
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from clubs.errors import Refusal
from clubs.speech import in_a_row
from games.forms import SizesField
from tournaments.options.fields import PlacesField, TieBreaksField
from tournaments.scoring import TIEBREAKS, TieBreak, listed_codes
from tournaments.services.common import checked_points

T = TypeVar("T")
Words = str | Promise


@dataclass(frozen=True, eq=False)
class Option(Generic[T]):
    name: str
    label: Words
    default: T
    help: Words = ""
    #: For the event's rules, where the value is not the default. It may hold `%(value)s`.
    sentence: Words = ""

    def clean(self, value: Any) -> T:
        """The value as it is stored, or a `Refusal` that names the cause."""
        raise NotImplementedError

    def form_field(self) -> forms.Field:
        raise NotImplementedError

    def in_words(self, value: T) -> str:
        return str(self.sentence) % {"value": value} if value != self.default else ""

    def _refusal(self, message: str) -> Refusal:
        return Refusal("bad-" + self.name.replace("_", "-"), f"{self.label}: {message}")

    @property
    def _wording(self) -> dict[str, Any]:
        return {"label": self.label, "help_text": self.help, "required": False}


class Flag(Option[bool]):
    def clean(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise self._refusal(_("Say yes or no."))
        return value

    def form_field(self) -> forms.Field:
        return forms.BooleanField(**self._wording)


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Option[int]):
    least: int
    most: int

    def clean(self, value: Any) -> int:
        if type(value) is not int or not self.least <= value <= self.most:
            limits = {"least": self.least, "most": self.most}
            raise self._refusal(_("Give a whole number from %(least)d to %(most)d.") % limits)
        return value

    def form_field(self) -> forms.Field:
        # The limits are left to `clean`: a browser would refuse to send a form for a field that is hidden.
        return forms.IntegerField(widget=forms.TextInput({"inputmode": "numeric"}), **self._wording)


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Option[str]):
    choices: Mapping[str, Words]

    def clean(self, value: Any) -> str:
        if not isinstance(value, str) or value not in self.choices:
            raise self._refusal(_("The choices are: %(known)s.") % {"known": in_a_row(self.choices)})
        return str(value)

    def form_field(self) -> forms.Field:
        return forms.ChoiceField(choices=list(self.choices.items()), **self._wording)

    def in_words(self, value: str) -> str:
        """Players need to know the choice, whichever it is."""
        return str(self.sentence) % {"value": self.choices[value]}


class Points(Option[str]):
    """Kept as text, such as "1/3", to stay exact. It may be left empty only if its default is."""

    def clean(self, value: Any) -> str:
        return "" if value == self.default == "" else checked_points(value)

    def form_field(self) -> forms.Field:
        return forms.CharField(max_length=20, empty_value=self.default, **self._wording)


class Sizes(Option[list[int]]):
    def clean(self, value: Any) -> list[int]:
        sizes = value or []
        if not isinstance(sizes, list | tuple) or any(type(n) is not int or not 2 <= n <= 8 for n in sizes):
            raise Refusal("bad-table-sizes", _("Tables hold 2 to 8 players. Give the sizes like 4, 3."))
        return list(dict.fromkeys(sizes))

    def form_field(self) -> forms.Field:
        return SizesField(max_length=40, **self._wording)


class Places(Option[dict[str, list[str]]]):
    """Points for each place at each size of table, such as {"3": ["3", "1", "0"]}."""

    def clean(self, value: Any) -> dict[str, list[str]]:
        if not isinstance(value or {}, dict):
            raise Refusal("bad-points", _("Give the points by place as a list for each size of table."))
        return {str(size): self._of_table(str(size), points) for size, points in (value or {}).items()}

    def _of_table(self, size: str, points: object) -> list[str]:
        if not isinstance(points, list | tuple) or str(len(points)) != size or len(points) < 2:
            message = _("A table of %(size)s needs points for each of its places, first to last.")
            raise Refusal("bad-points", message % {"size": size[:10]})
        checked = [checked_points(each) for each in points]
        if checked != sorted(checked, key=Fraction, reverse=True):
            message = _("At a table of %(size)s, a lower place earns more than a higher one.")
            raise Refusal("bad-points", message % {"size": size})
        return checked

    def form_field(self) -> forms.Field:
        widget = forms.Textarea({"rows": 3, "placeholder": "3 2 1 0\n3 1.5 0"})
        return PlacesField(max_length=1000, widget=widget, **self._wording)


@dataclass(frozen=True, eq=False, kw_only=True)
class TieBreaks(Option[list[str]]):
    for_teams: bool = False

    @property
    def choices(self) -> dict[str, TieBreak]:
        return {code: each for code, each in TIEBREAKS.items() if each.suits_teams or not self.for_teams}

    def clean(self, value: Any) -> list[str]:
        codes, offered = value or [], list(self.choices)
        if not isinstance(codes, list | tuple) or any(code not in offered for code in codes):
            known = {"known": listed_codes(self.choices.values())}
            raise Refusal("bad-" + self.name.replace("_", "-"), _("The tie-breaks are: %(known)s.") % known)
        return list(dict.fromkeys(codes))

    def form_field(self) -> forms.Field:
        listed = {code: each.words(_) for code, each in self.choices.items() if each.is_listed}
        return TieBreaksField(listed, **self._wording)

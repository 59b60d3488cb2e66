"""The forms of an event's settings. They only read: `tournaments.services.events` checks and saves.

A form starts from a `Setup`, and takes only what the organiser has changed from the values shown. So
two tabs do not undo each other's changes, and whatever was left alone follows the game and the format.
"""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from clubs.errors import Refusal
from games.models import Game
from games.services.catalogue import game_meant
from tournaments import formats, wording
from tournaments.formats.base import Advice
from tournaments.options.fixtures import OVERDUE_RULE
from tournaments.options.scoring import POINTS_OPTIONS, TIEBREAK_OPTIONS
from tournaments.options.seating import ROUNDS, TABLE_SIZES
from tournaments.setups import EVENT_FIELDS, MOST_STAGES, Setup
from tournaments.views.desk import setup_fields
from tournaments.views.desk.setup_fields import NEW_GAME, later_name
from tournaments.views.room import words

_COMPARED_AS_SENT = ("game", "date", "season")  # these clean to objects


class SettingsForm(forms.Form):
    shown = forms.JSONField(widget=forms.HiddenInput, required=False)  # the value of each field on the page
    touched = forms.JSONField(widget=forms.HiddenInput, required=False)  # those changed before it was shown

    def __init__(self, data: QueryDict | None, start: Setup) -> None:
        super().__init__(data)
        self.start = start
        self.fields |= setup_fields.all_fields(start)
        self.game: tuple[Game | None, str] = start.event.game, start.event.variant
        #: By field, as cleaned: what the organiser has changed.
        self.typed: dict[str, Any] = {}
        # What the form comes to, and the fields that then apply.
        self.setup = start
        self.problems: list[str] = []
        self.question_names: list[str] = []
        self.section_names: list[setup_fields.Section] = []

    # Reading

    def clean(self) -> None:
        self._read()
        for name in self.errors.keys() - self._lay_out():  # what no longer applies cannot stand in the way
            del self.errors[name]

    def _read(self) -> None:
        self.typed = {name: self.cleaned_data[name] for name in self._on_the_page if self._is_typed(name)}
        options = formats.all_options()
        for name, value in list(self.typed.items()):
            if option := options.get(setup_fields.option_name(name)):
                try:
                    self.typed[name] = None if value is None else option.clean(value)
                except Refusal as refusal:
                    self.add_error(name, refusal.message)
                    del self.typed[name]
        if self.cleaned_data.get("game"):
            self.game = self.cleaned_data["game"]
            if not self.game[0] and self.cleaned_data.get("game_name"):
                self.game = self._game_named(self.cleaned_data["game_name"]), ""

    @property
    def _shown(self) -> Mapping[str, Any]:
        shown = self.cleaned_data.get("shown")
        return shown if isinstance(shown, dict) else {}

    @property
    def _on_the_page(self) -> list[str]:
        sent = self._shown or self.data
        return [name for name in self.fields if name in sent and name not in ("shown", "touched")]

    def _is_typed(self, name: str) -> bool:
        if name not in self.cleaned_data:
            return False
        value = self.data.get(name) if name in _COMPARED_AS_SENT else self.cleaned_data[name]
        is_new = name not in self._shown or _or_none(value) != _or_none(self._shown[name])
        return is_new or self._was_touched(name)

    def _was_touched(self, name: str) -> bool:
        touched = self.cleaned_data.get("touched")
        return isinstance(touched, list) and name in touched

    def _game_named(self, name: str) -> Game:
        club, scoring = self.start.event.club, self.cleaned_data.get("game_scoring") or Game.Scoring.HIGHEST
        return game_meant(club, name) or Game(club=club, name=name, scoring=scoring)

    @property
    def changes(self) -> dict[str, Any]:
        """The settings to revise `start` by. What has no use in the formats now chosen is left out."""
        own = {name: value for name, value in self.typed.items() if name in EVENT_FIELDS}
        own["game"], own["variant"] = self.game
        own["date"] = own.get("date") or self.start.event.date
        first = formats.FORMATS[self.typed.get("format") or self.start.stages[0].format]
        sizes = {TABLE_SIZES.name: [first.only_size]} if first.only_size else {}
        return own | self._of_stage(first, "") | sizes | {"later_stages": self._later_stages()}

    def _later_stages(self) -> list[dict[str, Any]]:
        before = dict(enumerate(self.start.rules["later_stages"], 2))
        stages = []
        for number in range(2, MOST_STAGES + 1):
            stage, prefix = before.get(number, {"format": formats.USUAL_FINAL}), later_name(number, "")
            if not (size := self.typed.get(prefix + "size", stage.get("size"))):
                break
            format_ = formats.FORMATS[self.typed.get(prefix + "format") or stage["format"]]
            stages.append(stage | {"size": size} | self._of_stage(format_, prefix))
            if format_.only_size:
                stages[-1].pop(TABLE_SIZES.name, None)
        return stages

    def _of_stage(self, format_: type[formats.Format], prefix: str) -> dict[str, Any]:
        """A number that was cleared stays as it was."""
        usable = (*format_.options, *POINTS_OPTIONS, *TIEBREAK_OPTIONS, OVERDUE_RULE)
        typed = {option.name: self.typed.get(prefix + option.name) for option in usable}
        return {"format": format_.code} | {name: value for name, value in typed.items() if value is not None}

    # Showing

    def show(self) -> "SettingsForm":
        """Get ready for the page, with the fields that now apply. Typed ones keep their text and errors."""
        self.problems = [str(error) for error in self.non_field_errors()]
        names = self._lay_out()
        values = {
            name: value for name, value in (dict.fromkeys(names) | self._values()).items() if name in names
        }
        sent = {name: self[name].data for name in names if name in self.typed or name in self.errors}
        self.initial = values | sent | {"shown": values, "touched": list(sent)}
        self.is_bound = False
        return self

    def _lay_out(self) -> list[str]:
        self.setup = self.start.revised(self.changes).filled()
        self.question_names = self._questions()
        self.section_names = list(setup_fields.sections(self.setup))
        return [*self.question_names, *(name for section in self.section_names for name in section.names)]

    def _values(self) -> dict[str, Any]:
        return setup_fields.values_of(self.setup)

    def _questions(self) -> list[str]:
        return ["name", "date", *self._about_the_game, *self._about_the_rounds]

    @property
    def _about_the_rounds(self) -> list[str]:
        return [ROUNDS.name] if ROUNDS in self.setup.formats[0].options else []

    @property
    def _about_the_game(self) -> list[str]:
        if not self.setup.formats[0].has_rounds:
            return []
        return ["game", "game_name", "game_scoring"] if self._is_game_typed_in else ["game"]

    @property
    def _is_game_typed_in(self) -> bool:
        return not self.game[0] or self.data.get("game") == NEW_GAME

    @property
    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.question_names]

    @property
    def sections(self) -> list[tuple[setup_fields.Section, list[forms.BoundField], bool]]:
        """Each with its fields, and whether one of them has an error."""
        listed = [
            (section, [self[name] for name in section.names if name not in self.question_names])
            for section in self.section_names
        ]
        return [
            (section, fields, any(field.errors for field in fields)) for section, fields in listed if fields
        ]

    @property
    def rules(self) -> list[str]:
        return words.summary(self.setup.event, self.setup.formats)

    @property
    def advice(self) -> list[Advice]:
        try:
            self.setup.check_rules()
        except Refusal as refusal:
            return [] if refusal.message in self.problems else [Advice(refusal.message, warning=True)]
        return wording.advice(
            self.setup.formats[0], self.typed.get("players") or 0, in_pairs=self.setup.event.in_pairs
        )


def _or_none(value: Any) -> Any:
    return None if value == "" else value

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.computer import Level
from games.engines import Engine
from games.models.practice import LEVELS
from games.record_forms import MoveForm


class StartForm(forms.Form):
    """Only the level must be sent: the other choices have the game's defaults."""

    level = forms.ChoiceField(label=_("Level"), choices=LEVELS, initial=Level.EASY)

    def __init__(self, *args: Any, engine: Engine, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seats = range(1, max(engine.player_counts) + 1)
        self._offer("variant", _("Variant"), engine.variants, str)
        self._offer("players", _("Players"), sorted(engine.player_counts), int)
        self._offer("seat", _("Your seat"), seats, int, help_text=_("Seat 1 moves first."))

    def _offer(self, name: str, label: Any, values: Any, kind: Any, **options: Any) -> None:
        if len(values) > 1:
            choices = [(value, value) for value in values]
            self.fields[name] = forms.TypedChoiceField(
                label=label, choices=choices, coerce=kind, required=False, **options
            )

    @property
    def choices(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value}


class PlayOnForm(forms.Form):
    at = forms.IntegerField()
    level = forms.ChoiceField(choices=LEVELS)
    hint = forms.BooleanField(required=False)


class ActionForm(MoveForm):
    action = forms.ChoiceField(
        choices=[(name, name) for name in ("play", "undo", "hint", "retry")], required=False
    )

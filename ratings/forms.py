from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs import names
from clubs.errors import Refusal
from clubs.models import Club, Player
from clubs.services.players import find_player
from games.models import Game
from ratings.models import System
from ratings.selectors import TABLE_SIZES


class AsOfForm(forms.Form):
    as_of = forms.DateField(label=_("As of"), required=False, widget=forms.DateInput({"type": "date"}))


class SystemForm(forms.Form):
    system = forms.ChoiceField(label=_("Rating system"), choices=System, widget=forms.RadioSelect)


class TableForm(forms.Form):
    """Who sits at an imagined table."""

    game = forms.ModelChoiceField(
        Game.objects.none(), label=_("Game"), required=False, empty_label=_("All games")
    )
    in_seat_order = forms.BooleanField(label=_("They play in this order"), required=False)

    def __init__(self, club: Club, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.club = club
        self.fields["game"].queryset = club.games.all()  # type: ignore[attr-defined]
        for seat in range(1, TABLE_SIZES.stop):
            self.fields[f"player{seat}"] = forms.CharField(
                label=_("Player %d") % seat,
                required=False,
                max_length=names.MAX_LENGTH + len(" (9999)"),
                widget=forms.TextInput({"list": "players", "autocomplete": "off"}),
            )

    def seats(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("player")]

    def typed(self) -> list[str]:
        return [name for field in self.seats() if (name := self.cleaned_data[field.name])]

    def players(self) -> list[Player]:
        players = []
        for name in self.typed():
            if not (player := find_player(self.club, name)):
                raise Refusal("no-player", _("The club has no player called “%(name)s”.") % {"name": name})
            players.append(player)
        return players

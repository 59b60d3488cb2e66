from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs import names
from clubs.access import Actor
from clubs.errors import Refusal
from clubs.models import Player
from clubs.services.players import find_player
from games.computer import Level
from games.distance import inviting
from games.forms import rated_or_friendly
from games.models import Game, Play
from games.wording import LEVEL_NAMES

BY_LOT, FIRST, LAST = "lot", "first", "last"
_OPPONENTS = (_("Opponent"), _("Second opponent"), _("Third opponent"))


class TableForm(forms.Form):
    days_a_move = forms.IntegerField(
        label=_("Days for a move"),
        help_text=_("After that, the others may claim the game."),
        initial=inviting.USUAL_DAYS,
        min_value=1,
        max_value=inviting.MOST_DAYS,
    )


class InvitationForm(TableForm):
    """For one game, so that it asks only what that game allows."""

    order = forms.ChoiceField(
        label=_("Order of play"),
        choices=[(BY_LOT, _("Drawn by lot")), (FIRST, _("I move first")), (LAST, _("I move last"))],
    )
    unrated = rated_or_friendly()

    def __init__(self, *args: Any, game: Game, actor: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        engine, self.actor = game.engine, actor
        assert engine
        self.others = range(1, max(engine.player_counts))
        for number in self.others:
            self.fields[f"opponent{number}"] = forms.CharField(
                label=_OPPONENTS[number - 1] if number <= len(_OPPONENTS) else _("Another opponent"),
                max_length=names.MAX_LENGTH + 7,
                required=False,
                widget=forms.TextInput({"list": "players", "autocomplete": "off"}),
            )
        if len(engine.variants) > 1:
            self.fields["variant"] = forms.ChoiceField(
                label=_("Variant"), choices=[(each, each) for each in engine.variants]
            )
        if engine.computer_plays:
            self.fields["computers"] = forms.TypedChoiceField(
                label=_("Seats for the computer"),
                help_text=_("A game with the computer in it is not rated."),
                choices=[(count, count) for count in (0, *self.others)],
                coerce=int,
            )
            self.fields["level"] = forms.ChoiceField(
                label=_("The computer's level"), choices=list(LEVEL_NAMES.items()), initial=Level.MEDIUM
            )
        self.order_fields([*(f"opponent{number}" for number in self.others), "variant", "order", "unrated"])

    @property
    def players(self) -> list[Player | None]:
        typed = self.cleaned_data
        others: list[Player | None] = []
        for name in filter(None, (typed[f"opponent{number}"] for number in self.others)):
            if not (player := find_player(self.actor.club, name)):
                raise Refusal("no-player", _("The club has no player called “%(name)s”.") % {"name": name})
            others.append(player)
        others += [None] * typed.get("computers", 0)
        if not others:
            raise Refusal("bad-seats", _("Name someone to play with."))
        return [*others, self.actor.player] if typed["order"] == LAST else [self.actor.player, *others]

    @property
    def terms(self) -> dict[str, Any]:
        typed = self.cleaned_data
        given = {
            name: typed[name] for name in ("variant", "days_a_move", "unrated", "level") if name in typed
        }
        return given | {"draw_lots": typed["order"] == BY_LOT}


class ActForm(forms.Form):
    """What a play's page sends."""

    revision = forms.IntegerField(min_value=0, max_value=10**9, required=False)
    move = forms.CharField(required=False)  # typed, and given back if it is refused
    tapped = forms.CharField(required=False)
    action = forms.CharField(required=False)
    offer = forms.ChoiceField(choices=Play.Offer.choices, required=False)
    accept = forms.ChoiceField(choices=Play.Offer.choices, required=False)
    decline = forms.ChoiceField(choices=Play.Offer.choices, required=False)

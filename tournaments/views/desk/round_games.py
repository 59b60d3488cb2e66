"""Choosing each round's game."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs import names
from clubs.access import Actor
from clubs.models import Role
from clubs.pages import ClubRequest, club_page, refusals_to
from games.forms import GameField
from games.models import Game
from games.services.catalogue import add_game, game_meant
from tournaments import selectors
from tournaments.models import Event
from tournaments.selectors.round_games import PlannedRound, planned_rounds
from tournaments.services.round_games import set_round_game
from tournaments.views.desk.common import back, find_event
from tournaments.views.desk.setup_fields import NEW_GAME, GameOrNew


class RoundGamesForm(forms.Form):
    """Only what was changed on this page is saved, so an old tab undoes nothing."""

    def __init__(self, *args: Any, event: Event, rounds: Sequence[PlannedRound]) -> None:
        super().__init__(*args)
        self.rounds = rounds
        games = GameOrNew(event.club, also=event.chosen_games.values())
        games.required, games.show_hidden_initial = False, True
        for each in rounds:
            field = self.fields[f"game{each.number}"] = copy(games)
            field.widget = forms.Select()
            field.label = _("Round %(number)d") % {"number": each.number}
            usual = _("%(game)s, the event's game") % {"game": event.game}
            field.choices = [("", _("Choose…") if each.needs_its_own else usual), *games.choices]  # type: ignore[misc]
            if each.is_chosen:
                self.initial[f"game{each.number}"] = GameField.value_of(each.game.pk, each.variant)
            self.fields[f"name{each.number}"] = forms.CharField(
                label=_("Its name"), max_length=names.MAX_LENGTH, required=False
            )
            self.fields[f"scoring{each.number}"] = forms.ChoiceField(
                label=_("Its scoring"), choices=Game.Scoring.choices, required=False
            )

    @property
    def rows(self) -> Iterator[tuple[Any, ...]]:
        for each in self.rounds:
            yield each, *(self[f"{name}{each.number}"] for name in ("game", "name", "scoring"))

    def clean(self) -> None:
        numbers = {f"game{each.number}": each.number for each in self.rounds}
        for name, value in self.data.items():
            if name in numbers and value == NEW_GAME and not self.cleaned_data.get(f"name{numbers[name]}"):
                self.add_error(f"name{numbers[name]}", _("Type the game's name."))
            elif (
                name.startswith("game") and name not in numbers and value != self.data.get(f"initial-{name}")
            ):
                self.add_error(None, _("The event's rounds have changed meanwhile. Nothing was saved."))

    def save(self, event: Event, actor: Actor) -> None:
        for each, chosen, name, scoring in self.rows:
            if chosen.name in self.changed_data:
                game, variant = self.cleaned_data[chosen.name] or (None, "")
                if chosen.value() == NEW_GAME:
                    game = game_meant(actor.club, name.value()) or add_game(
                        name.value(), scoring.value() or Game.Scoring.HIGHEST, actor=actor
                    )
                set_round_game(event, each.number, game, variant, actor=actor)


@never_cache
@club_page(Role.ORGANISER)
def choose_games(request: ClubRequest, event_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    if not event.has_rounds:
        return back(request, event_id)
    rounds = planned_rounds(selectors.overview(event, with_draft=True))
    form = RoundGamesForm(request.POST or None, event=event, rounds=rounds)
    if form.is_valid():
        with refusals_to(form), transaction.atomic():
            form.save(event, request.actor)
            messages.success(request, _("The rounds' games are saved."))
            return back(request, event_id)
        event.refresh_from_db()
    return render(request, "tournaments/desk/round_games.html", {"event": event, "form": form})

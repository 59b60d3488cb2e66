"""Making an event, changing its settings, and ending it."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import Actor
from clubs.models import Club, Role
from clubs.pages import ClubRequest, club_page, refusals_to
from clubs.views.settings import show_log
from games.services.catalogue import add_game, checked_variant
from tournaments import drawing, wording
from tournaments.models import Entry, Event
from tournaments.presets import PRESETS, usual_table_sizes
from tournaments.services import events
from tournaments.views.desk.common import back, find_event
from tournaments.views.desk.forms import EventForm


@club_page(Role.ORGANISER)
def new_event(request: ClubRequest) -> HttpResponse:
    source = find_event(request, request.GET["copy"]) if request.GET.get("copy") else None
    preset = request.GET["preset"] if request.GET.get("preset") in PRESETS else next(iter(PRESETS))
    latest = request.club.events.select_related("game").first()
    model = source or Event(name=str(PRESETS[preset].name), **PRESETS[preset].settings)
    if not source:
        _suggest_game(model, request.club, latest)
    initial = {**events.settings_of(model), "date": request.club.today()}
    form = EventForm(request.POST or None, club=request.club, initial=initial)
    if form.is_valid():
        with refusals_to(form), transaction.atomic():
            settings = _settings(form, request.actor)
            if source:
                with_entrants = "with_entrants" in request.POST
                event = events.copy_event(
                    source, actor=request.actor, with_entrants=with_entrants, **settings
                )
            else:
                event = events.create_event(actor=request.actor, **settings)
            return back(request, event.pk)
    context = {"form": form, "presets": PRESETS, "preset": preset, "source": source, "latest": latest}
    return render(request, "tournaments/desk/new.html", context)


@club_page(Role.ORGANISER)
def edit_event(request: ClubRequest, event_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    form = EventForm(request.POST or None, club=request.club, initial=events.settings_of(event))
    if form.is_valid():
        with refusals_to(form), transaction.atomic():
            events.edit_event(event, actor=request.actor, **_settings(form, request.actor))
            messages.success(request, _("The settings are saved."))
            return back(request, event.pk)
    context = {"form": form, "event": event, "has_begun": events.has_begun(event)}
    return render(request, "tournaments/desk/settings.html", context)


def _suggest_game(model: Event, club: Club, latest: Event | None) -> None:
    """The last event's game, or else the first that suits the format."""
    choices = [(latest.game, latest.variant)] if latest and latest.game else []
    choices += [(game, checked_variant(game, "")) for game in club.games.all()]
    for game, variant in choices:
        model.game, model.variant = game, variant
        if not model.is_round_robin or drawing.can_play(model, 2):
            return


def _settings(form: EventForm, actor: Actor) -> dict[str, Any]:
    """A game that was typed in joins the club."""
    settings = form.settings
    if new_game := form.new_game:
        settings["game"] = add_game(*new_game, actor=actor)
    return settings


@club_page(Role.ORGANISER)
def advice(request: ClubRequest) -> HttpResponse:
    """Advice on a form that is still being filled in."""
    fields = EventForm(club=request.club, initial=events.settings_of(Event())).fields
    lines = []
    with suppress(ValidationError):
        wanted = ("game", "format", "planned_rounds", "table_sizes", "players")
        (game, _variant), format_, rounds, sizes, players = (
            fields[n].clean(request.GET.get(n)) for n in wanted
        )
        event = Event(format=format_, planned_rounds=rounds, table_sizes=sizes or usual_table_sizes(game))
        lines = wording.advice(event, players or 0)
    return render(request, "tournaments/desk/_advice.html", {"advice": lines})


@club_page(Role.ORGANISER)
def event_log(request: ClubRequest, event_id: str) -> HttpResponse:
    """The audit log of an event, its entrants, their rounds and their results."""
    event = find_event(request, event_id)
    about = (
        Q(subject_id=event.pk)
        | Q(subject_id__in=event.entrants.values("pk"))
        | Q(subject_id__in=Entry.objects.filter(entrant__event=event).values("pk"))
        | Q(subject_id__in=event.tables.values("match"))
    )
    return show_log(request, request.club.audit_lines.filter(about), event)


@club_page(Role.ORGANISER)
@require_POST
def finish(request: ClubRequest, event_id: str) -> HttpResponse:
    events.finish_event(find_event(request, event_id), actor=request.actor)
    return back(request, event_id)


@club_page(Role.ORGANISER)
@require_POST
def reopen(request: ClubRequest, event_id: str) -> HttpResponse:
    events.reopen_event(find_event(request, event_id), actor=request.actor)
    return back(request, event_id)


@club_page(Role.ORGANISER)
@require_POST
def delete(request: ClubRequest, event_id: str) -> HttpResponse:
    events.delete_event(find_event(request, event_id), actor=request.actor)
    messages.success(request, _("The event is deleted."))
    return redirect("tournaments:events", request.club.slug)

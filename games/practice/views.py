"""The pages of practice games. A busy server takes these last: see `config/queueing.py`."""

from typing import Any

from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs import live, speech
from clubs.errors import Refusal
from clubs.pages import ClubRequest, club_page, refusals_to
from games.engines import PASS
from games.models import Practice, Record
from games.models.practice import LEVELS
from games.play_page import play_context
from games.practice import services
from games.practice.forms import ActionForm, PlayOnForm, StartForm
from games.practice.positions import own_last_choice, playable_engines, recording_of
from games.recording import Recording

# Their services count each visitor's writes. Counted for the whole club, they would use up its sign-ups.
practice_page = club_page(guards_itself=True)


@never_cache
@practice_page
def index(request: ClubRequest) -> HttpResponse:
    engines = {engine.slug: engine for engine in playable_engines()}
    own = _learner(request).games.filter(engine_slug__in=engines, actions__gt=0).order_by("-acted_at")
    context = {
        "engines": engines.values(),
        "own": [(each, engines[each.engine_slug], LEVELS[each.level]) for each in own],
    }
    return render(request, "games/practice/index.html", context)


@practice_page
def new(request: ClubRequest, engine_slug: str) -> HttpResponse:
    if not (engine := next((each for each in playable_engines() if each.slug == engine_slug), None)):
        raise Http404
    form = StartForm(request.POST or None, engine=engine, initial=request.GET.dict())
    if form.is_valid():
        with refusals_to(form):
            return redirect(services.start(engine, by=_learner(request), **form.choices))
    return render(request, "games/practice/new.html", {"form": form, "engine": engine})


@practice_page
@require_POST
def from_record(request: ClubRequest, record_id: str) -> HttpResponse:
    record, form = get_object_or_404(request.club.records, pk=record_id), PlayOnForm(request.POST)
    if not form.is_valid():
        return redirect(record)
    practice = services.play_on(record, by=_learner(request), **form.cleaned_data)
    if not form.cleaned_data["hint"]:
        return redirect(practice)
    services.retry(practice, by=_learner(request))  # it may be the game of a hint that has just failed
    return redirect(f"{record.get_absolute_url()}?at={form.cleaned_data['at']}&hint={practice.pk}#replay")


@never_cache
@practice_page
def hint_progress(request: ClubRequest, practice_id: str) -> HttpResponse:
    """What a replay shows until its hint has come."""
    practice = get_object_or_404(request.club.practices, pk=practice_id)
    return render(request, "games/practice/_awaited_hint.html", _waiting(practice))


def replay_context(request: ClubRequest, record: Record, at: int) -> dict[str, Any]:
    """What a stop of a record's replay offers. The address's `hint` names the game that has its hint."""
    if not services.offers_help(record):
        return {}
    positions = record.replay.positions
    if positions[at].state.is_over and at == len(positions) - 1:
        return {}
    has_choice = positions[at].state.legal_moves() not in ([], [PASS])
    context = {
        "learn_url": reverse("games:practice_from", args=[request.club.slug, record.pk]),
        "offers_hint": has_choice,
    }
    if has_choice and "hint" in request.GET:
        practice = request.club.practices.filter(pk=request.GET["hint"]).first()
        if practice and services.is_hint_for(practice, record, at):
            context |= {"hint": practice.hint, **_waiting(practice)}
    return context


@never_cache
@practice_page
def page(request: ClubRequest, practice_id: str) -> HttpResponse:
    return _show(request, practice_id)


@practice_page
@require_POST
def act(request: ClubRequest, practice_id: str) -> HttpResponse:
    practice, form = request.club.practices.filter(pk=practice_id).first(), ActionForm(request.POST)
    if not practice or not form.is_valid():
        return _show(request, practice_id)
    sent, by = form.cleaned_data, _learner(request)
    try:
        match sent["action"]:
            case "undo":
                services.undo(practice, revision=sent["revision"], by=by)
            case "hint":
                services.ask_for_hint(practice, revision=sent["revision"], by=by)
            case "retry":
                services.retry(practice, by=by)
            case _:
                services.play_move(practice, sent["tapped"] or sent["move"], revision=sent["revision"], by=by)
    except Refusal as refusal:
        return _show(request, practice_id, refusal.message, sent["move"])
    return _show(request, practice_id) if live.is_scripted(request) else redirect(practice)


def _show(request: ClubRequest, practice_id: str, problem: str = "", typed: str = "") -> HttpResponse:
    if not (practice := request.club.practices.filter(pk=practice_id).first()):
        return render(request, "games/practice/gone.html", status=404)
    recording = recording_of(practice)
    context = play_context(
        recording,
        here=practice.get_absolute_url(),
        act=reverse("games:practice_act", args=[request.club.slug, practice.pk]),
        revision=practice.revision,
        view=request.GET.get("view", ""),
        may_move=recording.state.turn == practice.seat,
        own_seat=practice.seat,
        hint=practice.hint,
        problem=problem,
        typed=typed,
    )
    context |= {
        **_waiting(practice),
        "level": LEVELS[practice.level],
        "may_undo": own_last_choice(practice, recording),
        "verdict": recording.is_finished and _verdict(recording, practice.seat),
    }
    return render(request, f"games/practice/{'_game' if live.is_scripted(request) else 'game'}.html", context)


def _waiting(practice: Practice) -> dict[str, Any]:
    withheld = services.WouldHelp().message if practice.withheld else ""
    return {"practice": practice, "progress": services.progress(practice), "withheld": withheld}


def _verdict(recording: Recording, seat: int) -> str:
    ranks = recording.outcome.ranks
    if ranks[seat - 1] == 1:
        return _("You win!") if ranks.count(1) == 1 else _("You share first place.")
    if len(ranks) == 2:
        return _("The computer wins.")
    return _("The computer wins. You come %(place)s.") % {"place": speech.ordinal(ranks[seat - 1])}


def _learner(request: ClubRequest) -> services.Learner:
    """A visitor is known by the cookie that forms need anyway, so playing makes no session."""
    get_token(request)
    return services.Learner(request.actor, browser=request.META["CSRF_COOKIE"])

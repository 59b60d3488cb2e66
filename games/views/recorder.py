"""Starting a recording, and the recorder itself."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from clubs.errors import NotAllowed, Refusal
from clubs.models import Role
from clubs.pages import ClubRequest, club_page, refusals_to
from clubs.services.players import find_player, players_called
from games.engines import Engine, all_engines
from games.frames import Frame, chosen_viewer
from games.models import Record
from games.record_forms import CasualRecordingForm, DealForm, MoveForm
from games.recording import Recording
from games.services import recorder, records
from games.services.catalogue import checked_variant, game_of
from games.services.matches import require_seat
from games.views.matches import announce, match_or_404
from games.views.records import record_or_404

_NAMES_OFFERED = 500
_RECORDINGS_OFFERED = 10
FOLLOW_THE_TURN = "turn"


@club_page(Role.PLAYER)
def new(request: ClubRequest, match_id: str | None = None) -> HttpResponse:
    if match_id:
        return _for_match(request, match_id)
    for engine in all_engines():
        if engine.slug == request.GET.get("game") and request.GET.get("variant") in engine.variants:
            return _casual(request, engine, request.GET["variant"])
    latest = request.club.records.filter(in_recorder=True, match=None).reverse()[:_RECORDINGS_OFFERED]
    in_progress = [record for record in latest if records.may_mend(record, request.actor)]
    return render(request, "games/recorder_games.html", {"engines": all_engines(), "records": in_progress})


def _for_match(request: ClubRequest, match_id: str) -> HttpResponse:
    match = match_or_404(request, match_id)
    require_seat(match, request.actor)
    if record := recorder.recording_in_progress(match):
        return _to_recorder(request, record)
    engine = recorder.engine_of(match.game)
    posted = request.POST if request.method == "POST" else None
    form = DealForm(posted, tags=() if match.deal else engine.deal_tags)
    if form.is_valid():
        with refusals_to(form):
            return _to_recorder(request, recorder.start_recording(match, actor=request.actor, deal=form.deal))
    context = {
        "form": form,
        "match": match,
        "engine": engine,
        "variant": checked_variant(match.game, match.variant),
    }
    return render(request, "games/recorder_new.html", context)


def _casual(request: ClubRequest, engine: Engine, variant: str) -> HttpResponse:
    actor = request.actor
    form = CasualRecordingForm(request.POST or None, engine=engine, actor=actor)
    if form.is_valid():
        with refusals_to(form), transaction.atomic():
            players = players_called(form.names, actor=actor, add_new=form.cleaned_data.get("add_new", False))
            record = recorder.start_casual_recording(
                game_of(engine, request.club),
                players,
                actor=actor,
                variant=variant,
                deal=form.deal,
                unrated=form.cleaned_data["unrated"],
            )
            return _to_recorder(request, record)
    known = request.club.players.filter(erased=False)[:_NAMES_OFFERED]
    context = {"form": form, "engine": engine, "variant": variant, "players": known}
    return render(request, "games/recorder_new.html", context)


@club_page(Role.PLAYER)
def page(request: ClubRequest, record_id: str) -> HttpResponse:
    """Other phones poll this with the revision that they show."""
    record = record_or_404(request, record_id)
    if _is_partial(request) and request.GET.get("since") == str(record.revision):
        return HttpResponse(status=204)
    return _show(request, record)


@club_page(Role.PLAYER)
@require_POST
def act(request: ClubRequest, record_id: str) -> HttpResponse:
    record, form = record_or_404(request, record_id), MoveForm(request.POST)
    if not form.is_valid():
        return _show(request, record)
    action, sender = (
        form.cleaned_data["action"],
        {"revision": form.cleaned_data["revision"], "actor": request.actor},
    )
    try:
        if action == "play":
            recording = recorder.play_move(record, form.cleaned_data["move"], **sender)
        elif action == "undo":
            recording = recorder.undo_move(record, **sender)
        else:
            recorder.finish_recording(record, **sender)
            assert record.match
            announce(request, record.match)
            return _show(request, record)
    except NotAllowed:
        raise
    except Refusal as refusal:
        return _show(request, record_or_404(request, record_id), refusal.message)
    return _draw(request, record, recording) if _is_partial(request) else _to_recorder(request, record)


def _show(request: ClubRequest, record: Record, problem: str = "") -> HttpResponse:
    if not (recorder.can_carry_on(record) and records.may_mend(record, request.actor)):
        address = record.get_absolute_url()
        return HttpResponseClientRedirect(address) if _is_partial(request) else redirect(address)
    return _draw(request, record, recorder.recording_of(record), problem)


def _draw(request: ClubRequest, record: Record, recording: Recording, problem: str = "") -> HttpResponse:
    view = request.GET.get("view") or _own_seat(request, recording.players)
    viewer = recording.state.turn if view == FOLLOW_THE_TURN else chosen_viewer(view, len(recording.players))
    latest = recording.since_last_choice
    this_leg = [step for step in latest if step.leg == recording.leg]
    frame = Frame(
        recording.record,
        recording.positions[-1],
        viewer=viewer,
        last_move=this_leg[0].move if this_leg else "",
        recording=not recording.is_finished,
    )
    context = {
        "record": record,
        "recording": recording,
        "frame": frame,
        "view": view if viewer else "",
        "problem": problem,
        "latest": [(recording.players[step.player - 1], step.move) for step in this_leg],
        "leg_opens": not this_leg,
        "last_leg": recording.leg > 1 and zip(recording.players, recording.states[-2].scores(), strict=True),
        "may_discard": records.may_discard(record, request.actor),
    }
    return render(request, "games/_recorder.html" if _is_partial(request) else "games/recorder.html", context)


def _own_seat(request: ClubRequest, names: tuple[str, ...]) -> str:
    for number, name in enumerate(names if request.actor.player else (), 1):
        if find_player(request.club, name) == request.actor.player:
            return str(number)
    return ""


def _to_recorder(request: ClubRequest, record: Record) -> HttpResponse:
    return redirect("games:recorder", request.club.slug, record.pk)


def _is_partial(request: ClubRequest) -> bool:
    return "HX-Request" in request.headers

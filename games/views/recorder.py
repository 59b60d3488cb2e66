"""Starting a recording, and the recorder itself."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs import live
from clubs.errors import NotAllowed, Refusal
from clubs.models import Role
from clubs.pages import ClubRequest, club_page, refusals_to
from clubs.services.players import find_player, players_called
from games.endings import Ending
from games.engines import Engine, all_engines
from games.models import Record, Report
from games.play_page import play_context
from games.record_forms import CasualRecordingForm, DealForm, MoveForm
from games.services import recorder, records
from games.services.catalogue import checked_variant, find_game_of, game_of
from games.services.lineups import Lineup
from games.services.look_alikes import look_alike, open_tables
from games.services.matches import require_seat
from games.views.matches import match_or_404
from games.views.questions import about_look_alike
from games.views.records import record_or_404, stamped_record

_NAMES_OFFERED = 500
_RECORDINGS_OFFERED = 10


@club_page(Role.PLAYER)
def new(request: ClubRequest, match_id: str | None = None) -> HttpResponse:
    if match_id:
        return _for_match(request, match_id)
    for engine in all_engines():
        if engine.slug == request.GET.get("game") and request.GET.get("variant") in engine.variants:
            return _casual(request, engine, request.GET["variant"])
    actor = request.actor
    if actor.player and not actor.is_scorer:
        going = records.recordings_of(actor.player)
    else:
        going = list(
            request.club.records.filter(in_recorder=True, match=None).reverse()[:_RECORDINGS_OFFERED]
        )
    context = {
        "engines": [each for each in all_engines() if each.is_strict or find_game_of(each, request.club)],
        "recordings": going[:_RECORDINGS_OFFERED],
        "tables": [match for match in open_tables(actor) if match.engine],
    }
    return render(request, "games/recorder_games.html", context)


def _for_match(request: ClubRequest, match_id: str) -> HttpResponse:
    match = match_or_404(request, match_id)
    require_seat(match, request.actor)
    if record := recorder.recording_in_progress(match):
        is_resumed = request.method == "POST"
        return _to_recorder(
            request, recorder.start_recording(match, actor=request.actor) if is_resumed else record
        )
    if match.verified or match.reports.filter(state=Report.State.PENDING, record__isnull=False).exists():
        messages.warning(request, _("This match already has a verified record."))
        return redirect(match)
    engine = recorder.engine_of(match.game, len(match.seats.all()))
    posted = request.POST if request.method == "POST" else None
    form = DealForm(posted, tags=() if match.deal else engine.deal_tags)
    if form.is_valid():
        with refusals_to(form):
            return _to_recorder(request, recorder.start_recording(match, actor=request.actor, deal=form.deal))
    context = {
        "form": form,
        "match": match,
        "engine": engine,
        "variant": checked_variant(match.game, match.variant) or engine.variants[0],
    }
    return render(request, "games/recorder_new.html", context)


def _casual(request: ClubRequest, engine: Engine, variant: str) -> HttpResponse:
    actor = request.actor
    form, question = CasualRecordingForm(request.POST or None, engine=engine, actor=actor), {}
    if form.is_valid():
        with refusals_to(form), transaction.atomic():
            typed, game = form.cleaned_data, game_of(engine, request.club)
            players = players_called(form.names, actor=actor, add_new=typed.get("add_new", False))
            found = look_alike(game, Lineup(players), None, request.club.today(), actor)
            table = found if found and found.match.scheduled else None
            if table and typed["answer"] == table.match.pk:
                return redirect("games:recorder_new", request.club.slug, table.match.pk)
            if not (question := about_look_alike(table, typed["answer"], actor)):
                record = recorder.start_casual_recording(
                    game, players, actor=actor, variant=variant, deal=form.deal, unrated=typed["unrated"]
                )
                return _to_recorder(request, record)
    known = request.club.players.filter(erased=False)[:_NAMES_OFFERED]
    context = {"form": form, "engine": engine, "variant": variant, "players": known, **question}
    return render(request, "games/recorder_new.html", context)


@never_cache
@club_page(Role.PLAYER)
def page(request: ClubRequest, record_id: str) -> HttpResponse:
    try:
        return _show(request, *stamped_record(request, record_id))
    except Http404:
        return render(request, "games/recording_gone.html", status=404)


@club_page(Role.PLAYER)
@require_POST
def act(request: ClubRequest, record_id: str) -> HttpResponse:
    record, form = record_or_404(request, record_id), MoveForm(request.POST)
    if not form.is_valid():
        return _show(request, *stamped_record(request, record_id))
    typed = form.cleaned_data
    sender = {"revision": typed["revision"], "actor": request.actor}
    try:
        if typed["action"] == "finish":
            recorder.finish_recording(record, **sender)
        elif typed["action"] == "undo":
            recorder.undo_move(record, **sender)
        elif typed["ending"]:
            recorder.end_game(record, Ending.from_code(typed["ending"]), **sender)
        else:
            recorder.play_move(record, typed["tapped"] or typed["move"], **sender)
    except NotAllowed:
        raise
    except recorder.SavedAlready:
        pass
    except Refusal as refusal:
        return _show(request, *stamped_record(request, record_id), refusal.message, typed["move"])
    if live.is_scripted(request) or typed["action"] == "finish":
        return _show(request, *stamped_record(request, record_id))
    return _to_recorder(request, record)


def _show(
    request: ClubRequest, record: Record, stamp: str, problem: str = "", typed: str = ""
) -> HttpResponse:
    if not (recorder.can_carry_on(record) and records.may_mend(record, request.actor)):
        is_handed_in = record.verdict == Record.Verdict.VERIFIED
        return redirect(record.match if record.match and is_handed_in else record)
    recording, stopped = recorder.recording_of(record), recorder.why_stopped(record)
    context = play_context(
        recording,
        here=reverse("games:recorder", args=[request.club.slug, record.pk]),
        act=reverse("games:recorder_act", args=[request.club.slug, record.pk]),
        revision=record.revision,
        stamp=stamp,
        view=request.GET.get("view") or _own_seat(request, recording.players),
        may_move=not stopped,
        problem="" if stopped else problem,
        typed=typed,
    )
    context |= {
        "record": record,
        "stopped": stopped,
        "may_discard": records.may_discard(record, request.actor),
    }
    return render(
        request, "games/_recorder.html" if live.is_scripted(request) else "games/recorder.html", context
    )


def _own_seat(request: ClubRequest, names: tuple[str, ...]) -> str:
    for number, name in enumerate(names if request.actor.player else (), 1):
        if find_player(request.club, name) == request.actor.player:
            return str(number)
    return ""


def _to_recorder(request: ClubRequest, record: Record) -> HttpResponse:
    return redirect("games:recorder", request.club.slug, record.pk)

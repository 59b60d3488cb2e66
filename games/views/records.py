"""Submitting a record, stepping through it, and mending it."""

import re
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import capfirst, slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs import live
from clubs.models import Role
from clubs.pages import ClubRequest, club_page, refusals_to
from games import notation
from games.frames import chosen_viewer
from games.mend_preview import MendPreview, preview_of
from games.models import Match, Record
from games.practice.views import replay_context
from games.record_forms import MendForm, RecordForm, ScoresForm, SuggestionForm
from games.record_names import names_nobody, with_players
from games.replay import Replay
from games.services import recorder, records
from games.services.look_alikes import open_tables
from games.views import questions
from games.views.matches import match_or_404

_LINES_NUMBERED = 1000
_NAMES_OFFERED = 500


def record_or_404(request: ClubRequest, record_id: str) -> Record:
    return get_object_or_404(request.club.records.select_related("match", "player", "user"), pk=record_id)


def stamped_record(request: ClubRequest, record_id: str) -> tuple[Record, str]:
    """A record's pages follow its match too."""
    match_id = request.club.records.filter(pk=record_id).values_list("match", flat=True).first()
    stamp = live.stamp(request.club.pk, record_id, *filter(None, [match_id]))
    return record_or_404(request, record_id), stamp


@club_page(Role.PLAYER)
def submit(request: ClubRequest, match_id: str | None = None) -> HttpResponse:
    actor, match = request.actor, match_or_404(request, match_id) if match_id else None
    form, question = RecordForm(request.POST or None, request.FILES or None), {}
    if form.is_valid() and _has_its_players(form, match):
        with refusals_to(form):
            typed, target = form.cleaned_data, match
            if not match:
                verdict = notation.verify(typed["text"])
                found = questions.same_match(verdict, actor)
                question = questions.about_tags(verdict, actor, add_new=typed["add_new"])
                question = question or questions.about_look_alike(found, typed["answer"], actor)
                target = found.match if found and typed["answer"] == found.match.pk else None
            if not question:
                unrated = "" if target else typed["unrated"]
                return redirect(
                    records.submit_record(typed["text"], actor=actor, match=target, unrated=unrated)
                )
    context = {
        "form": form,
        "match": match,
        "heading": records.heading_for(match) if match else "",
        "tables": [] if match or form.is_bound else [each for each in open_tables(actor) if each.engine],
        "takes_bare_moves": match and match.engine and match.engine.declared_results,
        "players": request.club.players.filter(erased=False)[:_NAMES_OFFERED] if form.player_fields else [],
        **question,
    }
    return render(request, "games/record_submit.html", context)


def _has_its_players(form: RecordForm, match: Match | None) -> bool:
    """Where bare moves have no table to name their players, the form asks, and writes them in."""
    verdict = notation.verify(form.cleaned_data["text"])
    if not (verdict.record and names_nobody(verdict)) or records.knows_its_players(match):
        return True
    if named := form.ask_for_players(verdict.record):
        form.cleaned_data["text"] = with_players(verdict.text, named)
    return bool(named)


@never_cache
@club_page()
def record_page(request: ClubRequest, record_id: str) -> HttpResponse:
    record, stamp = stamped_record(request, record_id)
    return _show(request, record, stamp)


@club_page()
def frame(request: ClubRequest, record_id: str) -> HttpResponse:
    """The part of the record's page that changes from one move to the next."""
    record = record_or_404(request, record_id)
    if not (context := _replay(request, record, preview_of(record, request.GET, request.actor))):
        raise Http404
    return render(request, "games/_replay_frame.html", context)


@club_page()
def download(request: ClubRequest, record_id: str) -> HttpResponse:
    record = record_or_404(request, record_id)
    is_first = "first" in request.GET and record.first_text
    text = record.first_text if is_first else record.exported_text
    parsed = record.replay.record
    name = slugify(" ".join([parsed.engine.slug, *parsed.players]) if parsed else "record")[:80]
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.{record.replay.format}")
    media_type = parsed.media_type if parsed else "text/plain"
    return HttpResponse(text, f"{media_type}; charset=utf-8", headers={"Content-Disposition": disposition})


@club_page(Role.PLAYER)
@require_POST
def mend(request: ClubRequest, record_id: str) -> HttpResponse:
    form = MendForm(request.POST)
    record, question = record_or_404(request, record_id), {}
    if form.is_valid():
        with refusals_to(form):
            text, revision = form.cleaned_data["text"], form.cleaned_data["revision"]
            if not record.match:
                add_new = form.cleaned_data["add_new"]
                question = questions.about_tags(notation.verify(text), request.actor, add_new=add_new)
            if not question:
                records.mend_record(record, text, actor=request.actor, revision=revision)
                return redirect(record)
    record, stamp = stamped_record(request, record_id)
    form.data = {"text": request.POST.get("text", ""), "revision": record.revision}
    return _show(request, record, stamp, form, **question)


@club_page(Role.PLAYER)
@require_POST
def accept_suggestion(request: ClubRequest, record_id: str) -> HttpResponse:
    record = record_or_404(request, record_id)
    if (form := SuggestionForm(request.POST)).is_valid():
        typed, before = form.cleaned_data, record.replay.record
        records.accept_suggestion(record, actor=request.actor, **typed)
        assert before
        place = capfirst(before.place_of(before.moves[typed["leg"] - 1][typed["move"] - 1]))
        said = (
            _("%(place)s is now %(text)s.") if typed["text"] else _("%(place)s and the next are struck out.")
        )
        messages.success(request, said % {"place": place, "text": before.spell(typed["text"])})
    return redirect(record)


@club_page(Role.PLAYER)
@require_POST
def accept_scores(request: ClubRequest, record_id: str) -> HttpResponse:
    record = record_or_404(request, record_id)
    if (form := ScoresForm(request.POST)).is_valid():
        typed = form.cleaned_data
        scores = dict(enumerate(records.results_on_offer(record))).get(typed["choice"], ())
        records.accept_scores(record, actor=request.actor, revision=typed["revision"], scores=scores)
    return redirect(record)


@club_page(Role.PLAYER)
@require_POST
def discard(request: ClubRequest, record_id: str) -> HttpResponse:
    record = record_or_404(request, record_id)
    records.discard_record(record, actor=request.actor)
    return redirect(record.match) if record.match else redirect("games:matches", request.club.slug)


def _show(
    request: ClubRequest, record: Record, stamp: str, form: MendForm | None = None, **question: Any
) -> HttpResponse:
    if preview := preview_of(record, request.GET, request.actor):
        shown = {"record": record, "stamp": stamp, "verdict": preview.verdict, "preview": preview}
        return render(request, "games/mend_preview.html", shown | _replay(request, record, preview))
    may_mend = records.may_mend(record, request.actor)
    context = {
        "record": record,
        "stamp": stamp,
        "verdict": record.replay,
        "form": form or MendForm(initial={"text": record.text, "revision": record.revision}),
        "may_mend": may_mend,
        "may_discard": may_mend and records.may_discard(record, request.actor),
        "may_carry_on": may_mend and recorder.can_carry_on(record),
        "results_on_offer": records.results_on_offer(record) if may_mend else (),
        "suggestions": notation.suggest(record.replay) if may_mend else [],
        **_replay(request, record),
        **question,
    }
    if not record.replay.record:
        context["lines"] = re.split("\r\n|\r|\n", record.text, maxsplit=_LINES_NUMBERED)
    return render(request, "games/record.html", context)


def _replay(request: ClubRequest, record: Record, preview: MendPreview | None = None) -> dict[str, Any]:
    verdict = preview.verdict if preview else record.replay
    if not (parsed := verdict.record):
        return {}
    replay = Replay(verdict)
    at = replay.stop(request.GET.get("at", str(preview.stop) if preview else ""))
    error = verdict.error if at == replay.last else None
    viewer = chosen_viewer(request.GET.get("view", ""), len(parsed.players))
    offered = {} if preview else replay_context(request, record, at)
    return {
        **offered,
        "replay": replay,
        "at": at,
        "previous": max(at - 1, 0),
        "following": min(at + 1, replay.last),
        "frame": replay.frame(at, viewer, offered.get("hint", "")),
        "move": replay.move_at(at),
        "said": replay.said_at(at),
        "error": error,
        "ending": replay.ending if at == replay.last else "",
    }

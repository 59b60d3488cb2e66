"""The desk: the next thing to do, and the tables still out."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from clubs import addresses, jobs
from clubs.errors import Refusal
from clubs.models import Job, Role
from clubs.pages import ClubRequest, club_page, paged
from games.models import Match, Record, Report
from tournaments import drawing, selectors, wording
from tournaments.models import Entrant, Event, Round
from tournaments.selectors import Overview, RoundView, TableView
from tournaments.services import reseating, rounds
from tournaments.views.desk.common import find_event, searched


@club_page(Role.SCORER)
def desk(request: ClubRequest, event_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    job, address = selectors.draw_job(event), addresses.site_address()
    if request.headers.get("X-Address", address) != address:  # the whole page warns of that
        return HttpResponse(headers={"HX-Refresh": "true"})
    version = f"{event.version}-{job and job.state}"
    if request.headers.get("X-Seen") == version:
        return HttpResponse(status=204)

    state = selectors.overview(event, with_draft=request.actor.is_organiser)
    shown = next(
        (each for each in state.rounds if str(each.number) == request.GET.get("round")), state.current
    )
    tables = shown.tables if shown else state.open_tables[::-1]
    page = paged(request, sorted(searched(request, tables), key=_urgency), 48)
    page[:] = _with_claims(event, page)
    context = {
        "event": event,
        "state": state,
        "version": version,
        "address": address,
        "reaches_phones": addresses.reaches_phones(),
        "club_players": request.club.players.filter(erased=False)[:500],
        "number": len(state.rounds) + 1,
        "total": selectors.total_rounds(state),
        "expected": state.with_status(Entrant.Status.EXPECTED),
        "waiting": state.with_status(Entrant.Status.WAITING),
        "shown": shown,
        "page": page,
        **_next_step(state, job),
        **_attention(state),
    }
    if state.draft:
        context |= _draft(state, state.draft)
    if not state.rounds and not event.is_open_night:
        context |= {
            "advice": [] if state.draft else wording.advice(event, len(state.present or context["expected"])),
            "terms": wording.scoring_terms(event) + wording.final_terms(event),
        }
    live_part = "X-Seen" in request.headers
    return render(request, f"tournaments/desk/{'_live' if live_part else 'desk'}.html", context)


def _next_step(state: Overview, job: Job | None) -> dict[str, Any]:
    event, stage = state.event, selectors.next_stage(state)
    if event.is_finished:
        return {"step": "finished", "leaders": selectors.event_standings(state)[:3]}
    if state.tables_out:
        return {"step": "playing"}
    if not state.entrants:
        return {"step": "enter"}
    if event.is_open_night:
        return {"step": "open"}
    if job and job.state in jobs.UNFINISHED:
        return {"step": "drawing"}
    failure = job.error if job and job.state == Job.State.FAILED else ""
    try:
        drawing.check_drawable(state)
    except Refusal as refusal:
        if refusal.code == "no-rounds-left":
            return {"step": "finish", "leaders": selectors.event_standings(state)[:3]}
        return {"step": "blocked", "failure": refusal.message}
    is_cut = stage == Round.Stage.KNOCKOUT and not event.is_knockout and not state.bracket_rounds
    step = "draw" if not state.draft else "stale" if state.draft.round.is_stale else "publish"
    return {"step": step, "failure": failure, "cut": selectors.cut(state) if is_cut else None}


def _attention(state: Overview) -> dict[str, Any]:
    tables, current = state.tables, state.current
    disputed = [table for table in tables if table.is_disputed]
    in_play = current and not state.event.is_finished
    records = Record.objects.filter(match__table__event=state.event, match__state=Match.State.OPEN)
    sound = [Record.Verdict.VERIFIED, Record.Verdict.INCOMPLETE]
    faulty = dict(records.exclude(verdict__in=sound).values_list("match", "pk"))
    return {
        "disputed": disputed,
        "to_mend": [(t, faulty[t.table.match_id]) for t in tables if t.table.match_id in faulty],
        "reported": [t for t in state.tables_out if t.is_reported and not t.is_disputed],
        "unscored": [
            table
            for table in tables
            if state.event.score_as_points and table.has_result and any(p.score is None for p in table.seated)
        ],
        "latecomers": reseating.latecomers(state) if current and current.tables_out else [],
        "may_take_back": in_play
        and current
        and not any(t.has_result or t.is_reported for t in current.tables),
        "may_reseat": in_play
        and current
        and current.round.stage == Round.Stage.MAIN
        and any(table.is_untouched for table in current.tables),
    }


def _draft(state: Overview, draft: RoundView) -> dict[str, Any]:
    reasons = selectors.round_reasons(state, draft)
    points = {row.entrant: row.points for row in selectors.event_standings(state)} if state.rounds else {}
    return {
        "draft_tables": [
            (table, [(place, points.get(place.entrant)) for place in table.places]) for table in draft.tables
        ],
        "draft_byes": [(entrant, points.get(entrant)) for entrant in draft.byes],
        "warnings": wording.reasons([each for each in reasons if each.is_warning], state.entrants),
        "notes": wording.reasons([each for each in reasons if not each.is_warning], state.entrants),
        "still_fits": rounds.still_fits(state),
        "left_out": [entrant for entrant in state.present if draft.number in entrant.skips],
    }


def _with_claims(event: Event, tables: list[TableView]) -> list[TableView]:
    """Copies that carry an undisputed report's result, so that nobody confirms it unseen."""
    reports = Report.objects.filter(
        match__table__event=event, match__disputed=False, state=Report.State.PENDING
    )
    claims = {report.match_id: report.results for report in reports}
    shown = []
    for table in tables:
        claim = dict(enumerate(claims.get(table.table.match_id or "", []), 1))
        places = [
            replace(place, rank=result.rank, score=result.score)
            if (result := claim.get(place.seat or 0))
            else place
            for place in table.places
        ]
        shown.append(replace(table, places=places))
    return shown


def _urgency(table: TableView) -> tuple[bool, bool]:
    return not table.is_disputed, not table.is_out

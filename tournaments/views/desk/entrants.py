"""The list at the door, and one entrant's rounds, wishes and penalties."""

from collections import Counter

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy
from django.views.decorators.http import require_POST

from clubs import live, names, search
from clubs.errors import Refusal
from clubs.models import Role
from clubs.pages import ClubRequest, club_page, paged, refusals_to, search_key
from tournaments import selectors
from tournaments.models import Apart, Entrant, Event, Penalty
from tournaments.services import entrants, events
from tournaments.views.desk import entering, members
from tournaments.views.desk.common import back, find_event, unknown_action, whole_number
from tournaments.views.desk.forms import EnterForm, PenaltyForm
from tournaments.views.desk.looking_ahead import looks_ahead

_TABS = {
    Entrant.Status.WAITING: ngettext_lazy(
        "%(count)d on the waiting list", "%(count)d on the waiting list", "count"
    ),
    Entrant.Status.EXPECTED: ngettext_lazy("%(count)d not checked in", "%(count)d not checked in", "count"),
    Entrant.Status.PRESENT: ngettext_lazy("%(count)d checked in", "%(count)d checked in", "count"),
    Entrant.Status.WITHDRAWN: ngettext_lazy("%(count)d withdrawn", "%(count)d withdrawn", "count"),
}


@club_page(Role.SCORER)
def entrant_list(request: ClubRequest, event_id: str) -> HttpResponse:
    stamp = live.stamp(request.club.pk, event_id)
    event = find_event(request, event_id)
    form = EnterForm(request.POST or None)
    if form.is_valid():
        with refusals_to(form):
            return entering.enter_pasted(request, event, form)

    key, status = search_key(request), request.GET.get("status", "")
    found = event.entrants.with_players()
    if key:
        found = found.of_any(search.players(request.club, key)) | found.filter(pk__in=_labelled(event, key))
    if status in Entrant.Status.values:
        found = found.filter(status=status)
    if status != Entrant.Status.WAITING:
        found = found.order_by("player")
    counts = Counter(event.entrants.values_list("status", flat=True))
    others = (
        search.players(request.club, key)
        .filter(erased=False)
        .exclude(entrants__event=event)
        .exclude(partnered__event=event)
    )
    context = {
        "event": event,
        "form": form,
        "page": paged(request, found, 100),
        "stamp": stamp,
        "status": status,
        "statuses": [
            (value, label % {"count": counts[value]}) for value, label in _TABS.items() if counts[value]
        ],
        "counts": dict(counts),
        "total": counts.total(),
        "others": list(others[:24]),
        "state": selectors.snapshot(event.club_id, event.pk).state,
        "has_begun": events.has_begun(event),
    }
    return render(request, "tournaments/desk/entrants.html", context)


def _labelled(event: Event, key: str) -> list[str]:
    rows = event.entrants.values_list("pk", "team", "categories")
    return [pk for pk, team, categories in rows if key in names.plain(" ".join([team, *categories]))]


@club_page(Role.SCORER)
@require_POST
@looks_ahead("pk")
def check_in(request: ClubRequest, event_id: str) -> HttpResponse:
    event, actor = find_event(request, event_id), request.actor
    match request.POST.get("action"):
        case "all":
            entrants.check_in_all(event, actor=actor)
        case "open" | "afresh" as action:
            entrants.open_check_in(event, actor=actor, afresh=action == "afresh")
        case "next-round":
            entrants.call_the_roll(event, actor=actor)
        case "close":
            entrants.close_check_in(event, actor=actor)
        case "name":
            entering.enter_arrival(request, event, request.POST.get("name", ""))
        case "player":
            player = get_object_or_404(request.club.players, pk=request.POST.get("player"))
            entering.announce(request, entrants.enter_players(event, [player], actor=actor))
        case _:
            raise unknown_action()
    return back(request, event_id)


@club_page(Role.SCORER)
@looks_ahead("entrants")
def entrant_page(request: ClubRequest, entrant_id: str) -> HttpResponse:
    entrant = _find(request, entrant_id)
    event = entrant.event
    form = PenaltyForm(request.POST or None)
    if form.is_valid():
        with refusals_to(form):
            entrants.give_penalty(entrant, **form.cleaned_data, actor=request.actor)
            return redirect(request.path)
    state = selectors.overview(event)
    upcoming = len(state.rounds) + 1
    may_sit_out = selectors.may_sit_out(state)
    wishes = Apart.objects.filter(Q(first=entrant) | Q(second=entrant)).values_list("first", "second")
    apart = {pk for pair in wishes for pk in pair}
    others = sorted((e for e in state.entrants.values() if e != entrant), key=lambda e: e.player.sort_key)
    missing_now = (
        [upcoming - 1] if upcoming - 1 in entrant.skips and state.tables_out and not state.is_closed else []
    )
    to_come = range(upcoming, (selectors.total_rounds(state) or upcoming) + 1) if may_sit_out else []
    context = {
        "event": event,
        "entrant": entrant,
        "form": form,
        "rounds": [*missing_now, *to_come],
        "gives_half_byes": state.stage.format.half_byes_allowed,
        "missed": [each for each in _missed(state, entrant) if each.number not in missing_now],
        "table": next((t for t in state.tables_out if any(p.entrant == entrant for p in t.seated)), None),
        "is_too_late": entrant.pk in state.too_late,
        "may_decline": bool(state.stage_to_come),
        "apart": [other for other in others if other.pk in apart],
        "others": [other for other in others if other.pk not in apart],
        "penalties": [penalty for penalty in state.penalties if penalty.entrant == entrant],
        "has_played": any(entrant.pk in each.entries for each in state.rounds),
        **members.members_context(request, entrant, state),
    }
    return render(request, "tournaments/desk/entrant.html", context)


@club_page(Role.SCORER)
@require_POST
@looks_ahead("entrants")
def change(request: ClubRequest, entrant_id: str) -> HttpResponse:
    entrant, actor, posted = _find(request, entrant_id), request.actor, request.POST
    match posted.get("action"):
        case "check-in":
            entrants.check_in(entrant, actor=actor)
        case "check-out":
            entrants.check_out(entrant, actor=actor)
        case "withdraw":
            entrants.withdraw(entrant, actor=actor)
        case "remove":
            entrants.remove_entrant(entrant, actor=actor)
            return redirect("tournaments:entrants", request.club.slug, entrant.event_id)
        case "skip" | "half" | "play" as action:
            number = whole_number(posted.get("round", ""))
            entrants.skip_round(entrant, number, actor=actor, skip=action != "play", half=action == "half")
        case "decline" | "accept" as action:
            entrants.decline_final(entrant, actor=actor, declined=action == "decline")
        case "table":
            table = posted.get("table", "").strip()
            entrants.keep_at_table(entrant, whole_number(table) if table else None, actor=actor)
            messages.success(request, _("The wish is saved."))
        case "apart" | "together" as action:
            if not (other := entrant.event.entrants.filter(pk=posted.get("other", "")).first()):
                raise Refusal("bad-wish", _("Choose the other player."))
            entrants.keep_apart(entrant, other, actor=actor, apart=action == "apart")
        case _:
            raise unknown_action()
    return back(request, entrant.event_id)


@club_page(Role.ORGANISER)
@require_POST
@looks_ahead("entrants__penalties")
def lift_penalty(request: ClubRequest, penalty_id: str) -> HttpResponse:
    penalty = get_object_or_404(Penalty, pk=penalty_id, entrant__event__club=request.club)
    entrants.lift_penalty(penalty, actor=request.actor)
    return redirect("tournaments:entrant", request.club.slug, penalty.entrant_id)


def _missed(state: selectors.Overview, entrant: Entrant) -> list[selectors.RoundView]:
    """The rounds since they were last drawn, if those can be given a half-point bye."""
    if state.event.is_finished or not state.stage.format.half_byes_allowed:
        return []
    drawn = [
        each.number for each in state.rounds if entrant.pk in each.entries and entrant not in each.half_byes
    ]
    return state.rounds[max(drawn, default=0) :]


def _find(request: ClubRequest, entrant_id: str) -> Entrant:
    found = Entrant.objects.select_related("event__game").with_players()
    return get_object_or_404(found, pk=entrant_id, event__club=request.club)

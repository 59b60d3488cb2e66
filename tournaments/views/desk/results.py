"""Typing a whole round's results on one page."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs import live
from clubs.models import Role
from clubs.pages import ClubRequest, club_page, paged, refusals_to
from games.loading import load
from games.models import Match
from games.result_forms import ResultForm
from games.services.changing import holding
from games.services.reports import UNSEEN, report_result
from tournaments import selectors
from tournaments.services import tables
from tournaments.views.desk.common import back, find_event, searched

_TABLES_A_PAGE = 50  # of eight seats and two fields each, which stays under Django's limit on fields


@never_cache
@club_page(Role.SCORER)
def type_results(request: ClubRequest, event_id: str) -> HttpResponse:
    """Tables left blank are skipped, sound ones are saved, and the rest come back with what was typed."""
    event = find_event(request, event_id)
    refused = _save_results(request, event_id) if request.method == "POST" else {}
    stamp = live.stamp(request.club.pk, event_id)
    state = selectors.overview(event)
    if request.method == "POST" and not refused:
        return redirect(request.path) if state.tables_out else back(request, event_id)

    # An open page keeps its tables as their results come in, so that none goes from under the scorer's hands.
    kept = set(refused or request.GET.getlist("keep"))
    shown = [table for table in state.tables if table.table.match_id in kept]
    page = paged(request, searched(request, state.tables_out), _TABLES_A_PAGE)
    if not any(table.is_out for table in shown) and not refused:
        shown += page
    wanted = Match.objects.filter(pk__in=[table.table.match_id for table in shown]).select_related("game")
    matches = {loaded.match.pk: loaded for loaded in load(wanted)}
    rows = [
        (table, refused.get(pk) or ResultForm(loaded=matches[pk], actor=request.actor, prefix=pk, blank=True))
        for table in shown
        if (pk := str(table.table.match_id)) in matches
    ]
    query = QueryDict(request.GET.urlencode(), mutable=True)
    query.setlist("keep", list(matches)[-2 * _TABLES_A_PAGE :])
    context = {
        "event": event,
        "rows": rows,
        "page": page if not refused else None,
        "stamp": stamp,
        "live_address": f"{request.path}?{query.urlencode()}",
    }
    return render(request, "tournaments/desk/results.html", context)


def _save_results(request: ClubRequest, event_id: str) -> dict[str, ResultForm]:
    typed = {
        name.partition("-")[0]
        for name, value in request.POST.items()
        if "-" in name and value and not name.endswith("revision")
    }
    found = list(Match.objects.filter(table__event=event_id, pk__in=typed))
    refused = {}
    for match in found:
        with holding(match, request.actor, Role.SCORER) as loaded:
            form = ResultForm(request.POST, loaded=loaded, actor=request.actor, prefix=match.pk, blank=True)
            if form.is_valid():
                with refusals_to(form), form.asking_if_overtaken():
                    seen = form.cleaned_data["revision"]
                    report_result(
                        match,
                        form.results,
                        actor=request.actor,
                        sum_reason=form.cleaned_data["sum_reason"],
                        day=form.cleaned_data["day"],
                        revision=UNSEEN if seen is None else seen,
                    )
        if form.errors:
            refused[match.pk] = form
    if saved := len(found) - len(refused):
        text = ngettext("%(count)d result is saved.", "%(count)d results are saved.", saved)
        messages.success(request, text % {"count": saved})
    if len(typed) > len(found):
        messages.error(
            request, _("A table has been reseated or taken back meanwhile, so its result was not saved.")
        )
    return refused


@club_page(Role.SCORER)
@require_POST
def confirm_all(request: ClubRequest, event_id: str) -> HttpResponse:
    count = tables.confirm_undisputed(find_event(request, event_id), actor=request.actor)
    text = ngettext("%(count)d report is confirmed.", "%(count)d reports are confirmed.", count)
    messages.success(request, text % {"count": count})
    return back(request, event_id)

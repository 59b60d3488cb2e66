"""One table's troubles, and a whole round's results."""

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from clubs.models import Role
from clubs.pages import ClubRequest, club_page, paged, refusals_to
from games.forms import ResultForm
from games.models import Match
from tournaments import selectors
from tournaments.models import Entry, Table
from tournaments.services import tables
from tournaments.views.desk.common import back, find_event, searched, unknown_action, whole_number
from tournaments.views.desk.forms import AdjudicationForm

_NO_DRAFT = Q(round=None) | Q(round__published_at__isnull=False)
_TABLES_A_PAGE = 50  # of eight seats and two fields each, which stays under Django's limit on fields


@club_page(Role.SCORER)
def table_page(request: ClubRequest, table_id: str) -> HttpResponse:
    table = _find(request, table_id)
    match = Match.objects.with_seats().filter(pk=table.match_id).first()
    form = AdjudicationForm(request.POST or None, match=match) if match else None
    if form and form.is_valid():
        with refusals_to(form):
            reason, record = form.cleaned_data["reason"], form.cleaned_data["record"]
            tables.adjudicate(table, form.results, reason, actor=request.actor, record=record)
            return back(request, table.event_id)
    state = selectors.overview(table.event)
    if not (shown := next((each for each in state.tables if each.table == table), None)):
        raise Http404
    context = {
        "event": table.event,
        "table": shown,
        "form": form,
        "records": list(match.records.all()) if match else [],
        "may_forfeit": state.current and state.current.round == table.round and not shown.has_result,
    }
    return render(request, "tournaments/desk/table.html", context)


@club_page(Role.SCORER)
@require_POST
def extend(request: ClubRequest, table_id: str) -> HttpResponse:
    table = _find(request, table_id)
    tables.extend_table(table, whole_number(request.POST.get("minutes", "")), actor=request.actor)
    return back(request, table.event_id)


@club_page(Role.SCORER)
@require_POST
def change_entry(request: ClubRequest, entry_id: str) -> HttpResponse:
    entry = get_object_or_404(Entry, _NO_DRAFT, pk=entry_id, entrant__event__club=request.club)
    match request.POST.get("action"):
        case "forfeit" | "no-show" as action:
            tables.forfeit(entry, actor=request.actor, no_show=action == "no-show")
        case "undo":
            tables.undo_forfeit(entry, actor=request.actor)
        case "left" | "stayed" as action:
            tables.leave_match(entry, actor=request.actor, left=action == "left")
            if action == "stayed" and Match.objects.confirmed().filter(table=entry.table_id).exists():
                messages.warning(
                    request, _("The table's result still places them last. Correct it if need be.")
                )
        case _:
            raise unknown_action()
    return back(request, entry.entrant.event_id)


@club_page(Role.SCORER)
def type_results(request: ClubRequest, event_id: str) -> HttpResponse:
    """Tables left blank are skipped, sound ones are saved, and the rest come back with what was typed."""
    event = find_event(request, event_id)
    refused = _save_results(request, event_id) if request.method == "POST" else {}
    state = selectors.overview(event)
    if request.method == "POST" and not refused:
        return redirect(request.path) if state.tables_out else back(request, event_id)

    wanted = [t for t in state.tables if t.table.match_id in refused] or searched(request, state.tables_out)
    page = paged(request, wanted, _TABLES_A_PAGE) if not refused else wanted
    matches = Match.objects.with_seats().in_bulk([table.table.match_id for table in page])
    rows = [
        (table, refused.get(match.pk) or ResultForm(match=match, prefix=match.pk))
        for table in page
        if (match := matches.get(table.table.match_id))
    ]
    return render(request, "tournaments/desk/results.html", {"event": event, "rows": rows, "page": page})


def _save_results(request: ClubRequest, event_id: str) -> dict[str, ResultForm]:
    typed = {name.partition("-")[0] for name, value in request.POST.items() if "-" in name and value}
    matches = Match.objects.with_seats().filter(table__event=event_id, pk__in=typed)
    refused = {}
    for match in matches:
        form = ResultForm(request.POST, match=match, prefix=match.pk)
        if form.is_valid():
            with refusals_to(form):
                tables.enter_result(match, form.results, actor=request.actor)
        if form.errors:
            refused[match.pk] = form
    if saved := len(matches) - len(refused):
        text = ngettext("%(count)d result is saved.", "%(count)d results are saved.", saved)
        messages.success(request, text % {"count": saved})
    if len(typed) > len(matches):
        messages.error(request, _("A table has been reseated meanwhile, so its result was not saved."))
    return refused


@club_page(Role.SCORER)
@require_POST
def confirm_all(request: ClubRequest, event_id: str) -> HttpResponse:
    count = tables.confirm_undisputed(find_event(request, event_id), actor=request.actor)
    text = ngettext("%(count)d report is confirmed.", "%(count)d reports are confirmed.", count)
    messages.success(request, text % {"count": count})
    return back(request, event_id)


def _find(request: ClubRequest, table_id: str) -> Table:
    found = Table.objects.select_related("event__game", "round")
    return get_object_or_404(found, _NO_DRAFT, pk=table_id, event__club=request.club)

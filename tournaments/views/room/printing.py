"""An event on paper."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from clubs.models import Role
from clubs.pages import ClubRequest, club_page, in_club_language, paged
from clubs.services.links import player_links
from tournaments import selectors
from tournaments.models import Entrant
from tournaments.views.room import bracket, by_round, fixtures, loading, seating, words

_SHEETS = {
    "tables": _("Table list"),
    "cards": _("Table cards"),
    "scores": _("Score sheets"),
    "bracket": _("Bracket"),
    "standings": _("Standings"),
    "crosstable": _("Cross-table"),
    "fixtures": _("Fixtures"),
    "grid": _("Grid"),
    "slips": _("QR slips"),
}
_SLIPS_AT_ONCE = 84  # seven sheets of twelve


@club_page()
@never_cache
@in_club_language
def print_page(request: ClubRequest, event_id: str) -> HttpResponse:
    event, sheet = loading.event_or_404(request, event_id), request.GET.get("sheet", "tables")
    if sheet not in _SHEETS:
        raise Http404
    snapshot = selectors.snapshot(event.club_id, event.pk)
    state = snapshot.state
    round_ = loading.asked_round(request, state)
    tables = seating.in_the_room(state, round_)
    hidden = {"slips": not request.actor.is_organiser, "bracket": not state.stage.format.eliminates}
    hidden |= dict.fromkeys(["fixtures", "grid"], not state.event.runs_over_weeks)
    context = {
        "event": state.event,
        "state": state,
        "round": round_,
        "progress": words.progress(state),
        "title": _SHEETS[sheet],
        "sheet": sheet,
        "sheets": [item for item in _SHEETS.items() if not hidden.get(item[0])],
        "cards": [seating.TableSeating(table) for table in tables if table.match],
    }
    if sheet == "tables":
        context["names"] = seating.whereabouts(tables, round_)
    elif sheet == "bracket":
        context["bracket"] = bracket.for_paper(state)
    elif sheet == "fixtures":
        context["lines"] = fixtures.listed(state)
    elif sheet == "grid":
        context["grids"] = fixtures.grids(snapshot)
    elif sheet == "standings":
        asked = loading.asked_list(request, snapshot)
        context |= {**asked, "tiebreaks": asked["shown"].tiebreaks}
    elif sheet == "crosstable":
        context |= {
            "lines": by_round.lines(state, snapshot.standings),
            "tiebreaks": snapshot.lists[0].tiebreaks,
        }
    elif sheet == "slips":
        request.actor.require(Role.ORGANISER)
        entered = (each for each in state.entrants.values() if each.status != Entrant.Status.WITHDRAWN)
        players = [member for entrant in entered for member in entrant.members if not member.erased]
        players.sort(key=lambda player: player.sort_key)
        page = paged(request, loading.searched(request, players, lambda each: [each]), _SLIPS_AT_ONCE)
        links = player_links(page, actor=request.actor)
        context |= {"page": page, "slips": list(zip(page, links, strict=True))}
    return render(request, f"tournaments/room/print/{sheet}.html", context)

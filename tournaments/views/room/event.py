"""An event's own page, its projector, and the tables of an open night."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs.models import Role
from clubs.pages import ClubRequest, club_page, go_next, in_club_language, paged, refusals_to
from tournaments import selectors
from tournaments.models import Entrant, Table
from tournaments.selectors import Overview
from tournaments.services import tables
from tournaments.views.room import bracket, loading, seating, words
from tournaments.views.room.forms import TableForm


@never_cache
@club_page()
def event_page(request: ClubRequest, event_id: str) -> HttpResponse:
    snapshot, context = loading.watched_event(request, event_id)
    state = snapshot.state
    round_ = loading.asked_round(request, state)
    player_id = request.actor.player.pk if request.actor.player else None
    if round_ or state.open_tables:
        shown = (
            round_.tables if round_ else sorted(state.open_tables, key=lambda t: (not t.is_out, -t.number))
        )
        found = loading.searched(
            request, shown, lambda table: (one for place in table.places for one in place.players)
        )
        context |= {
            "page": paged(request, [*map(seating.TableSeating, found)], 24),
            "is_long": len(shown) > 6,
        }
    else:
        entered = [each for each in state.entrants.values() if each.status != Entrant.Status.WITHDRAWN]
        entered.sort(
            key=lambda each: (1,) if each.status == Entrant.Status.WAITING else (0, loading.by_name(each))
        )
        listed = loading.searched(request, entered, lambda entrant: entrant.members)
        context |= {"page": paged(request, listed, 100), "is_long": len(entered) > 24}
    pictures, is_cut_short = bracket.for_page(state)
    context |= {
        "round": round_,
        "progress": words.progress(state),
        "bracket": pictures,
        "bracket_is_cut_short": is_cut_short,
        "rules": words.rules(state.event, in_teams=bool(state.teams)),
        "tiebreaks": words.tiebreaks(state.event),
        "free": [] if state.event.has_rounds else _free(state),
        "entrant": next((each for each in state.entrants.values() if player_id in each.member_ids), None),
    }
    return render(request, "tournaments/room/event.html", context)


@never_cache
@club_page()
@in_club_language
def projector(request: ClubRequest, event_id: str) -> HttpResponse:
    snapshot, context = loading.watched_event(request, event_id)
    state = snapshot.state
    round_ = loading.asked_round(request, state) if state.in_any_order else state.current
    shown = seating.in_the_room(state, round_)
    names = seating.whereabouts(shown, round_)
    has_results = any(table.has_result for table in state.tables)
    context |= {
        "round": round_,
        "progress": words.progress(state),
        "show": request.GET.get("show", "standings" if state.event.is_finished else ""),
        "tables": seating.by_table(shown, names),
        "names": names,
        "present": sorted(state.present, key=loading.by_name),
        "extended": [seating.TableSeating(table) for table in state.tables_out if table.table.extra_minutes],
        "bracket": bracket.for_projector(state),
        **loading.asked_list(request, snapshot),
    }
    standings = [context["shown"]]
    if context["show"] == "standings" and context["shown"].is_everyone:  # there is room for the teams too
        standings += [each for each in snapshot.lists if each.of_teams]
    context["standings"] = standings if has_results else []
    return render(request, "tournaments/room/projector.html", context)


@club_page(Role.PLAYER)
def start_table(request: ClubRequest, event_id: str) -> HttpResponse:
    event = loading.event_or_404(request, event_id)
    if event.has_rounds:
        return redirect(event)
    state = selectors.snapshot(event.club_id, event.pk).state
    # A refused form offers everyone, so that someone who has just sat down elsewhere is named as the cause.
    offered = sorted(state.entrants.values(), key=loading.by_name) if request.POST else _free(state)
    form = TableForm(request.POST or None, actor=request.actor, offered=offered)
    if form.is_valid():
        with refusals_to(form):
            game, variant = form.cleaned_data["game"]
            table = tables.start_table(
                event, game, form.players, actor=request.actor, variant=variant, sides=form.sides
            )
            messages.success(request, _("%(table)s has started.") % {"table": table})
            if request.actor.player in form.players:
                return redirect("tournaments:me", request.club.slug)
            return go_next(request, event)
    return render(request, "tournaments/room/table_start.html", {"event": event, "form": form})


@club_page(Role.PLAYER)
@require_POST
def cancel_table(request: ClubRequest, table_id: str) -> HttpResponse:
    table = get_object_or_404(Table, pk=table_id, event__club=request.club, round=None)
    tables.cancel_table(table, actor=request.actor)
    messages.success(request, _("%(table)s is cancelled.") % {"table": table})
    return go_next(request, table.event)


def _free(state: Overview) -> list[Entrant]:
    playing = {
        place.entrant
        for table in state.open_tables
        if table.is_untouched
        for place in table.places
        if not place.entry.left
    }
    return sorted(set(state.present) - playing, key=loading.by_name)

"""Entering a casual match, and answering someone's report."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.models import Role
from clubs.pages import ClubRequest, club_page, go_next, refusals_to
from clubs.services.players import players_called
from games.forms import CasualForm, GameField, ReasonForm
from games.models import Report
from games.services import reports
from games.services.matches import Lineup
from games.views.matches import announce

_SEATS_AT_FIRST = 4
_NAMES_OFFERED = 500


@club_page(Role.PLAYER)
def casual(request: ClubRequest) -> HttpResponse:
    actor = request.actor
    seats = max(_SEATS_AT_FIRST, sum(name.startswith("player") for name in request.POST))
    if request.method == "POST" and "more" not in request.POST:
        form = CasualForm(request.POST, actor=actor, seats=seats)
    else:
        initial = request.POST.dict() or {
            "day": str(request.club.today()),
            "player0": str(actor.player or ""),
        }
        if not request.POST and (latest := request.club.matches.last()):
            initial["game"] = GameField.value_of(latest.game_id, latest.variant)
        form = CasualForm(initial=initial, actor=actor, seats=seats + 2 * ("more" in request.POST))
    if form.is_valid():
        with refusals_to(form), transaction.atomic():
            typed = form.cleaned_data
            names = [typed[f"player{position}"] for position in form.filled]
            players = players_called(names, actor=actor, add_new=typed.get("add_new", False))
            game, variant = typed["game"]
            report = reports.report_casual(
                game,
                Lineup(players, in_order_of_play=typed["in_order"]),
                [form.result(position) for position in form.filled],
                actor=actor,
                variant=variant,
                day=typed["day"],
                unrated=typed["unrated"],
            )
            announce(request, report.match)
            return redirect(report.match)
    known = request.club.players.filter(erased=False)[:_NAMES_OFFERED]
    return render(request, "games/casual.html", {"form": form, "players": known})


def _report_or_404(request: ClubRequest, report_id: str) -> Report:
    return get_object_or_404(Report.objects.select_related("match"), pk=report_id, match__club=request.club)


@club_page(Role.PLAYER)
@require_POST
def confirm(request: ClubRequest, report_id: str) -> HttpResponse:
    report = _report_or_404(request, report_id)
    reports.confirm_report(report, actor=request.actor)
    messages.success(request, _("The result counts."))
    return go_next(request, report.match)


@club_page(Role.PLAYER)
@require_POST
def dispute(request: ClubRequest, report_id: str) -> HttpResponse:
    report = _report_or_404(request, report_id)
    form = ReasonForm(request.POST)
    reports.dispute_report(
        report, form.cleaned_data["reason"] if form.is_valid() else "", actor=request.actor
    )
    messages.warning(request, _("Disputed. A scorer will decide."))
    return go_next(request, report.match)


@club_page(Role.PLAYER)
@require_POST
def withdraw(request: ClubRequest, report_id: str) -> HttpResponse:
    report = _report_or_404(request, report_id)
    reports.withdraw_report(report, actor=request.actor)
    messages.success(request, _("The report is withdrawn."))
    return go_next(request, report.match)

"""The club's list of players, and their private links."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs import search
from clubs.forms import NameForm, RosterForm
from clubs.models import Player, Role
from clubs.models.base import PUBLISHED
from clubs.pages import ClubRequest, club_page, next_path, paged, refusals_to, search_key
from clubs.services import links, players
from clubs.views import rosters


@club_page()
def player_list(request: ClubRequest) -> HttpResponse:
    found = search.players(request.club, search_key(request)).filter(erased=False)
    context: dict[str, object] = {"page": paged(request, found, 60)}
    if request.actor.is_organiser:
        context["called_guest"] = players.called_guest(request.club)
    return render(request, "clubs/players.html", context)


@club_page(Role.SCORER)
def add_players(request: ClubRequest) -> HttpResponse:
    form = RosterForm(request.POST or None)
    if form.is_valid():
        with refusals_to(form), transaction.atomic():
            roster = rosters.pasted_roster(request, form)
            if not rosters.is_accepted(request, roster):
                return rosters.check_page(request, form, roster, button=_("Add them"), draft_id="new-players")
            if form.cleaned_data["namesakes"]:
                for name in roster.names:
                    players.add_namesake(name, actor=request.actor)
            else:
                known = set(request.club.players.values_list("pk", flat=True))
                listed = players.ensure_players(roster.names, actor=request.actor)
                rosters.warn_of_twins(request, [player for player in listed if player.pk not in known])
            messages.success(request, _("They are in the club."))
            rosters.say_left_out(request, roster)
            return redirect("clubs:players", request.club.slug)
    intro = _(
        "For a list with ratings, use “Starting ratings” on the game's page, or paste it into an event."
    )
    context = {"form": form, "title": _("Add players"), "intro": intro, "button": _("Add")}
    return render(request, "layout/form_page.html", context)


@club_page(Role.ORGANISER)
def edit_player(request: ClubRequest, player_id: str) -> HttpResponse:
    player = get_object_or_404(request.club.players, pk=player_id, erased=False)
    form = NameForm(request.POST or None, initial={"name": player.name})
    if form.is_valid():
        with refusals_to(form):
            players.rename_player(player, form.cleaned_data["name"], actor=request.actor)
            messages.success(request, _("The name is saved."))
            return redirect(request.path)
    aliases = Player.all_objects.filter(PUBLISHED, merged_into=player)
    return render(request, "clubs/player_edit.html", {"form": form, "player": player, "aliases": aliases})


@club_page(Role.ORGANISER)
@never_cache
def player_link(request: ClubRequest, player_id: str) -> HttpResponse:
    player = get_object_or_404(request.club.players, pk=player_id, erased=False)
    if request.method == "POST":
        links.revoke_player_link(player, actor=request.actor)
        messages.success(request, _("The old link no longer works. This is the new one."))
        return redirect(request.get_full_path())
    [link] = links.player_links([player], actor=request.actor)
    back = next_path(request) or reverse("clubs:player_edit", args=[request.club.slug, player.pk])
    return render(request, "clubs/player_link.html", {"player": player, "link": link, "back": back})

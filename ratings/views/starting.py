"""Entering the ratings that players bring."""

from collections.abc import Sequence

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.errors import Refusal
from clubs.models import Player, Role
from clubs.pages import ClubRequest, club_page, go_next, paged, refusals_to
from clubs.rosters import Person
from clubs.services.players import ensure_players
from clubs.views import rosters
from games.models import Game, Match
from ratings import starting
from ratings.forms import RatingFileForm, RatingListForm, StartingRatingForm
from ratings.models import StartingRating


@club_page(Role.ORGANISER)
def of_game(request: ClubRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(request.club.games, pk=game_id)
    is_upload = "upload" in request.POST
    upload = RatingFileForm(request.POST, request.FILES) if is_upload else RatingFileForm()
    form = RatingListForm(None if is_upload else request.POST or None)
    if upload.is_valid():
        form = RatingListForm({"roster": upload.cleaned_data["file"]})
    if form.is_valid():
        with refusals_to(form), transaction.atomic():
            roster = rosters.pasted_roster(request, form, starting.COLUMNS)
            if not roster.columns and not roster.questions:
                raise Refusal("no-rating", _("That list has no rating or id. Write lines like “Ana, 1620”."))
            if not rosters.is_accepted(request, roster):
                notes = [] if form.cleaned_data["rerate"] else _about_those_who_have_played(game)
                return rosters.check_page(
                    request, form, roster, button=_("Save them"), draft_id="ratings", notes=notes
                )
            players = ensure_players(roster.names, actor=request.actor)
            if not keep_pasted(request, players, roster.people, game, rerate=form.cleaned_data["rerate"]):
                messages.success(request, _("The list is saved."))
            rosters.say_left_out(request, roster)
            return redirect(request.path)
    rows = StartingRating.objects.filter(game=game, player__merged_into=None, player__erased=False)
    page = paged(request, rows.select_related("player").order_by("player__plain_name", "player_id"), 100)
    context = {"game": game, "form": form, "upload": upload, "page": page}
    return render(request, "ratings/starting.html", context)


def _about_those_who_have_played(game: Game) -> list[str]:
    note = _(
        "Anyone who has already played %(game)s here keeps their rating, "
        "unless you tick the box under “Change the list”."
    )
    return [note % {"game": game}] if Match.objects.rated().filter(game=game).exists() else []


def keep_pasted(
    request: ClubRequest,
    players: Sequence[Player],
    people: Sequence[Person],
    game: Game,
    *,
    rerate: bool = False,
) -> list[Player]:
    """As `starting.take_from_list`, and it says whose ratings were passed over."""
    if passed_over := starting.take_from_list(players, people, game, actor=request.actor, rerate=rerate):
        message = _("These have already played %(game)s here, so their ratings stay as they are: %(names)s.")
        messages.warning(request, message % {"game": game, "names": rosters.shortened(passed_over)})
    return passed_over


@club_page(Role.ORGANISER)
def of_player(request: ClubRequest, player_id: str, game_id: str = "") -> HttpResponse:
    player = get_object_or_404(request.club.players, pk=player_id, erased=False)
    game = get_object_or_404(request.club.games, pk=game_id) if game_id else None
    form = StartingRatingForm(player, game, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_to(form):
            typed = form.cleaned_data
            brought = starting.Brought(player, typed["rating"], typed["federation_id"])
            starting.set_starting_rating(brought, typed["game"], actor=request.actor)
            messages.success(request, _("Saved."))
            return go_next(request, reverse("clubs:player_edit", args=[request.club.slug, player.pk]))
    intro = _("It counts from their first match of the game, so any that they have played are rated again.")
    title = _("The rating that %(player)s brings") % {"player": player}
    return render(request, "layout/form_page.html", {"form": form, "title": title, "intro": intro})

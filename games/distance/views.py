"""Inviting to a game at a distance, and the page on which it is played."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs import live
from clubs.access import Actor, writing
from clubs.errors import NotAllowed, Refusal
from clubs.models import Role
from clubs.pages import ClubRequest, club_page, refusals_to
from games.distance import computer, holding, inviting, offers, playing, selectors, wording
from games.distance.forms import ActForm, InvitationForm, TableForm
from games.models import Play
from games.play_page import play_context
from games.services.catalogue import game_of
from games.views.matches import match_gone, match_or_404

_NAMES_OFFERED = 500
_SECONDS_BETWEEN_LOOKS = 4  # at the computer's job, whose failure raises no version


@club_page(Role.PLAYER)
def new(request: ClubRequest) -> HttpResponse:
    actor = request.actor
    games = selectors.games_on_offer(request.club)
    asked = request.GET.get("game", "")
    game = games.get(asked) or next((each for each in games.values() if each.engine_slug == asked), None)
    context: dict[str, Any] = {"games": games.items(), "game": game}
    if game and actor.player:
        form = InvitationForm(request.POST or None, game=game, actor=actor)
        if form.is_valid():
            with refusals_to(form), writing(actor, Role.PLAYER):
                if not game.club_id and game.engine:
                    game = game_of(game.engine, request.club)
                return redirect(inviting.invite(game, form.players, actor=actor, **form.terms))
        known = request.club.players.filter(erased=False).exclude(pk=actor.player.pk)
        context |= {"form": form, "players": known[:_NAMES_OFFERED]}
    return render(request, "games/distance/new.html", context)


@club_page()
def table(request: ClubRequest, match_id: str) -> HttpResponse:
    """A match's game on the screen or, until it has one, the form that proposes it."""
    match, actor = match_or_404(request, match_id), request.actor
    if play := Play.objects.seen_by(actor).filter(pk=getattr(inviting.play_of(match), "pk", "")).first():
        return redirect(play)
    if not actor.player or not match.seats.filter(player=actor.player).exists():
        return redirect(match)
    form = TableForm(request.POST or None)
    if form.is_valid():
        with refusals_to(form):
            return redirect(inviting.invite_table(match, actor=actor, **form.cleaned_data))
    return render(request, "games/distance/table.html", {"form": form, "match": match})


@never_cache
@club_page()
def page(request: ClubRequest, play_id: str) -> HttpResponse:
    return _show(request, play_id)


@club_page(Role.PLAYER)
@require_POST
def act(request: ClubRequest, play_id: str) -> HttpResponse:
    if not (play := Play.objects.seen_by(request.actor).filter(pk=play_id).first()):
        return match_gone(request)
    form, had_board = ActForm(request.POST), bool(play.record_id)
    try:
        if not form.is_valid():
            raise Refusal("bad-form", _("That could not be read, so nothing has changed."))
        _do(play, form.cleaned_data, request.actor)
    except NotAllowed:
        raise
    except Refusal as refusal:
        if not had_board:
            raise
        return _show(request, play_id, refusal.message, form.cleaned_data.get("move", ""))
    return _show(request, play_id) if had_board and live.is_scripted(request) else redirect(play)


def _do(play: Play, sent: dict[str, Any], actor: Actor) -> None:
    seen: dict[str, Any] = {"revision": -1 if sent["revision"] is None else sent["revision"], "actor": actor}
    at_any_time = {
        "accept": inviting.accept,
        "decline": inviting.decline,
        "resign": playing.resign,
        "retry": computer.ask_again,
    }
    if service := at_any_time.get(sent["action"]):
        service(play, actor=actor)
    elif sent["action"] == "claim":
        playing.claim(play, **seen)
    elif sent["offer"]:
        offers.make_offer(play, sent["offer"], **seen)
    elif sent["accept"]:
        offers.accept_offer(play, sent["accept"], **seen)
    elif sent["decline"]:
        offers.decline_offer(play, sent["decline"], **seen)
    else:
        playing.play_move(play, sent["tapped"] or sent["move"], **seen)


def _show(request: ClubRequest, play_id: str, problem: str = "", typed: str = "") -> HttpResponse:
    plays = Play.objects.seen_by(request.actor).filter(pk=play_id)
    stamp = live.stamp(request.club.pk, play_id, *filter(None, plays.values_list("match", flat=True)))
    if not (play := plays.whole().first()):
        return match_gone(request)
    own, recording = play.place_of(request.actor.player), holding.recording_of(play)
    context: dict[str, Any] = {
        "play": play,
        "own": own,
        "mine": own and selectors.OwnPlay(play, own),
        "stamp": stamp,
        "act": reverse("distance:act", args=[request.club.slug, play.pk]),
        "ending": wording.ending(play),
        "outcome": wording.outcome(play, own),
        "stopped": "" if play.is_going else holding.WHY_NOT_GOING[Play.State(play.state)],
    }
    if not recording:
        if request.method == "POST":
            return redirect(play)
        context |= {"terms": wording.terms(play), "unreachable": selectors.without_links(play)}
        return render(request, "games/distance/invitation.html", context)
    board = play_context(
        recording,
        here=play.get_absolute_url(),
        act=context["act"],
        revision=play.revision or 0,
        view=request.GET.get("view", ""),
        may_move=bool(own and own == play.on_turn),
        own_seat=own.number if own else None,
        problem=problem,
        typed=typed,
    )
    progress = computer.progress(play)
    kinds = Play.Offer.values if own and play.is_going else []
    context |= {
        "offer": wording.offer(play),
        "may_offer": [kind for kind in kinds if own and not offers.why_not_offer(play, recording, kind, own)],
        "progress": progress,
        "lasts": _SECONDS_BETWEEN_LOOKS if progress else _seconds_left(play),
    }
    if live.is_scripted(request):
        return render(request, "games/distance/_play.html", board | context)
    return render(request, "games/distance/play.html", board | context | {"terms": wording.terms(play)})


def _seconds_left(play: Play) -> int | None:
    """The page is drawn again then, to offer the claim."""
    if not play.deadline or play.is_overdue:
        return None
    return int((play.deadline - timezone.now()).total_seconds()) + 1

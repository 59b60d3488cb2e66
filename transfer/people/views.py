from django import forms
from django.contrib import messages
from django.db.models import Case, When
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from clubs import names, search
from clubs.errors import Refusal
from clubs.models import Player, Role
from clubs.models.base import PUBLISHED
from clubs.pages import ClubRequest, club_page, paged, refusals_to, search_key
from clubs.services.players import twins_of
from transfer.people import erasing, merging


class EraseForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("To be sure, type their name"), widget=forms.TextInput({"autocomplete": "off"})
    )


@club_page(Role.ORGANISER)
def merge(request: ClubRequest, player_id: str) -> HttpResponse:
    players = request.club.players.filter(erased=False)
    player = get_object_or_404(players, pk=player_id)
    if request.method == "POST":
        duplicate = get_object_or_404(players, pk=request.POST.get("duplicate", ""))
        merging.merge_players(duplicate, player, actor=request.actor)
        message = _("%(alias)s is now another name of %(player)s.")
        messages.success(request, message % {"alias": duplicate, "player": player})
        return redirect("clubs:player_edit", request.club.slug, player.pk)
    others = search.players(request.club, search_key(request)).filter(erased=False).exclude(pk=player.pk)
    twins_first = Case(When(pk__in=twins_of(request.club, [player]), then=0), default=1)
    others = others.order_by(twins_first, "plain_name", "number", "id")
    return render(request, "transfer/merge.html", {"player": player, "page": paged(request, others, 30)})


@club_page(Role.ORGANISER)
@require_POST
def undo(request: ClubRequest, player_id: str) -> HttpResponse:
    others = Player.all_objects.filter(PUBLISHED, club=request.club).exclude(merged_into=None)
    alias = get_object_or_404(others, pk=player_id, erased=False)
    holder_id = alias.merged_into_id
    merging.part_alias(alias, actor=request.actor)
    messages.success(request, _("%(alias)s is a player of their own again.") % {"alias": alias})
    return redirect("clubs:player_edit", request.club.slug, holder_id)


@club_page(Role.ORGANISER)
def erase(request: ClubRequest, player_id: str) -> HttpResponse:
    player = get_object_or_404(request.club.players, pk=player_id, erased=False)
    form, also = EraseForm(request.POST or None), set(request.POST.getlist("also"))
    if form.is_valid():
        with refusals_to(form):
            if names.key(form.cleaned_data["name"]) not in (player.name_key, names.key(str(player))):
                raise Refusal("other-name", _("That is not this player's name, so nothing was erased."))
            erasing.erase_player(player, actor=request.actor, also=also)
            messages.success(
                request, _("The name is erased. Backups and copies made before now still hold it.")
            )
            return redirect("clubs:players", request.club.slug)
    context = {
        "form": form,
        "player": player,
        "aliases": Player.all_objects.filter(merged_into=player),
        "preview": erasing.preview(player, actor=request.actor),
        "namesakes": erasing.namesakes(player),
        "also": also,
    }
    return render(request, "transfer/erase.html", context)

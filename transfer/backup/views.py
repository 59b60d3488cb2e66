from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from clubs.models import Role, User
from clubs.pages import ClubRequest, club_page, operator_page, refusals_to
from transfer.backup.file import Reader
from transfer.backup.moving import load_club
from transfer.backup.saving import club_download


class LoadForm(forms.Form):
    file = forms.FileField(
        label=_("The club's file"), help_text=_("Its owner downloads it under Manage, Import and export.")
    )
    slug = forms.SlugField(
        label=_("Short name"),
        required=False,
        help_text=_("The slug in the club's address. Leave it empty to keep the one that it has."),
    )
    replace = forms.BooleanField(
        label=_("Replace the club if it is already here"),
        required=False,
        help_text=_(
            "Its players, matches and events become those of the file. Its settings, roles, private links "
            "and audit log stay, and a copy of the club as it was is kept on the server."
        ),
    )


@club_page(Role.OWNER)
@require_POST
def download(request: ClubRequest) -> FileResponse:
    return club_download(actor=request.actor).response()


@operator_page
def load(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = LoadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_to(form):
            chosen = form.cleaned_data
            backup = Reader(chosen["file"])
            club = load_club(backup, operator=request.user, slug=chosen["slug"], replace=chosen["replace"])
            messages.success(request, _("The club is loaded, and its ratings are being worked out."))
            return redirect(club)
    page = {
        "title": _("Load a club"),
        "intro": _("Bring a club here from another Gamut."),
        "button": _("Load"),
    }
    return render(request, "layout/form_page.html", {"form": form, **page})

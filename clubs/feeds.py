"""What other sites and programs fetch from a club. It is the same for everyone, whoever is signed in."""

from collections.abc import Iterable
from functools import wraps
from typing import Any

from django import forms
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt

from clubs.access import Actor, Role
from clubs.models import Club
from clubs.pages import ClubRequest, Page, View, in_club_language, paged

MOST_ROWS = 200


def feed(view: View) -> View:
    """As `club_page`, but it never reads the session: a private club is missing even to its owner."""

    @never_cache  # so that nothing lingers once a club has become private
    @wraps(view)
    def page(request: ClubRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        try:
            club = get_object_or_404(Club, slug=slug, is_public=True)
            request.club, request.actor = club, Actor(club, Role.VISITOR)
            with timezone.override(club.zone):
                return in_club_language(view)(request, **kwargs)
        except Http404:
            return render(request, "layout/embed_gone.html", status=404)

    page.access_rule = Role.VISITOR  # type: ignore[attr-defined]
    return page


def embed(view: View) -> View:
    """A feed that another site may show in a frame. It has no form, and its template no script."""
    return xframe_options_exempt(feed(view))


class EmbedOptions(forms.Form):
    """What an embed's address may ask for. A value that makes no sense is ignored."""

    rows = forms.IntegerField(label=_("Rows on a page"), min_value=1, max_value=MOST_ROWS, required=False)
    theme = forms.ChoiceField(
        label=_("Colours"),
        choices=[("", _("Light")), ("auto", _("Light or dark, as the reader prefers"))],
        required=False,
    )


def embedded_page(request: ClubRequest, items: Iterable[Any]) -> Page:
    options = EmbedOptions(request.GET)
    options.full_clean()
    return paged(request, items, options.cleaned_data.get("rows") or 50)

"""The page on which organisers make and revoke tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from api.tokens import services
from clubs import names
from clubs.models import Role
from clubs.pages import ClubRequest, club_page, paged, refusals_to


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("What it is for"),
        max_length=names.MAX_LENGTH,
        help_text=_("The audit log shows this name beside all that the token does."),
    )
    may_write = forms.BooleanField(label=_("It may change things too, as far as I may"), required=False)


@club_page(Role.ORGANISER)
@never_cache
def token_list(request: ClubRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST or None), ""
    if form.is_valid():
        with refusals_to(form):
            secret = services.create_token(**form.cleaned_data, actor=request.actor)
            form = TokenForm()
    tokens = request.club.tokens.filter(revoked_at=None).select_related("created_by").order_by("-created_at")
    context = {"form": form, "secret": secret, "page": paged(request, tokens)}
    return render(request, "api/tokens.html", context)


@club_page(Role.ORGANISER)
@require_POST
def revoke(request: ClubRequest, token_id: str) -> HttpResponse:
    services.revoke_token(get_object_or_404(request.club.tokens, pk=token_id), actor=request.actor)
    messages.success(request, _("The token no longer works."))
    return redirect("api-tokens:list", request.club.slug)

"""What happens when a private link is opened."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import SetPasswordForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs import limits
from clubs.errors import Refusal
from clubs.forms import NewClubForm, NewUserForm
from clubs.models import Club, Link, Role, User
from clubs.pages import SESSION_LINKS, open_page, show_refusal
from clubs.services import links
from clubs.services.clubs import create_club


@open_page
@never_cache
def follow(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        link = Link.objects.live().filter(secret=secret).first()
        if not link:
            limits.UNKNOWN_LINK.count("")
            return render(request, "clubs/link_gone.html", status=404)
        limits.LINK.count(link.pk)
        return _BY_KIND[link.kind](request, link)
    except Refusal as refusal:
        return show_refusal(request, refusal)


def _sign_in_player(request: HttpRequest, link: Link) -> HttpResponse:
    assert link.club
    request.session.cycle_key()
    request.session[SESSION_LINKS] = {**request.session.get(SESSION_LINKS, {}), link.club.pk: link.pk}
    return redirect("tournaments:me", link.club.slug)


def _sign_in_user(request: HttpRequest, link: Link) -> HttpResponse:
    login(request, link.user)
    return redirect(link.club or "clubs:index")


def _set_up(request: HttpRequest, link: Link) -> HttpResponse:
    user_form = NewUserForm(request.POST or None)
    club_form = (
        None if Club.objects.exists() else NewClubForm(request.POST or None)
    )  # a command may have made one
    if user_form.is_valid() and (not club_form or club_form.is_valid()):
        with transaction.atomic():
            links.use_up(link)
            user_form.instance.is_operator = True
            user = user_form.save()
            club = club_form and create_club(owner=user, **club_form.cleaned_data)
        login(request, user)
        return redirect(club or "clubs:index")
    return render(request, "clubs/set_up.html", {"user_form": user_form, "club_form": club_form})


def _join(request: HttpRequest, link: Link) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    form = None if user else NewUserForm(request.POST or None)
    if request.method == "POST" and (not form or form.is_valid()):
        with transaction.atomic():
            member = form.save() if form else user
            assert member
            links.accept_invitation(link, member)
        login(request, member)
        return redirect(link.club or "clubs:index")
    return render(
        request, "clubs/invitation.html", {"form": form, "link": link, "role": Role(link.role).label}
    )


def _recover(request: HttpRequest, link: Link) -> HttpResponse:
    assert link.user
    form = SetPasswordForm(link.user, request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            links.use_up(link)
            form.save()
        login(request, link.user)
        messages.success(request, _("Your password is changed."))
        return redirect("clubs:index")
    title = _("A new password for %(name)s") % {"name": link.user}
    return render(request, "layout/form_page.html", {"form": form, "title": title})


_BY_KIND = {
    Link.Kind.PLAYER.value: _sign_in_player,
    Link.Kind.SIGN_IN.value: _sign_in_user,
    Link.Kind.SETUP.value: _set_up,
    Link.Kind.INVITATION.value: _join,
    Link.Kind.RECOVERY.value: _recover,
}

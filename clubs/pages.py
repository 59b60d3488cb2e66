"""What every page shares: its access rule, its actor, and how a refusal is shown."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial, wraps
from itertools import islice
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from clubs import languages, limits, live, names, receipts
from clubs.access import Actor, Role, locked, role_of
from clubs.errors import NotAllowed, Refusal
from clubs.models import Club, Link, User

SESSION_LINKS = "links"  # club id -> the id of the player's link that this phone has opened

View = Callable[..., HttpResponseBase]
AnyView = TypeVar("AnyView", bound=View)


class ClubRequest(HttpRequest):
    club: Club
    actor: Actor
    is_in_club_language = False


def open_page(view: AnyView) -> AnyView:
    """State that a page belongs to no club, and that anyone may ask for it."""
    view.access_rule = "open"  # type: ignore[attr-defined]
    return view


def operator_page(view: View) -> View:
    """State that a page is for whoever runs the installation."""

    @wraps(view)
    def page(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not isinstance(request.user, User):
            return redirect_to_login(request.get_full_path())
        if not request.user.is_operator:
            return show_refusal(request, NotAllowed("not-allowed", _("This is for whoever runs the server.")))
        return view(request, **kwargs)

    page.access_rule = "operator"  # type: ignore[attr-defined]
    return page


def club_page(
    role: Role = Role.VISITOR, *, by_secret: bool = False, guards_itself: bool = False
) -> Callable[[View], View]:
    """State the lowest role that may use a page under `c/<slug>/`, and set `request.club` and `.actor`.

    To outsiders a private club looks like one that does not exist, unless the page checks a secret of its
    own (`by_secret`). A page that `guards_itself` has its own rate limit and its own way with repeats,
    and so never takes the club's lock.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: ClubRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            actor = _actor_in(request, slug)
            if not actor or not (actor.sees_club or by_secret):
                return render(request, "404.html", status=404)
            request.club, request.actor = actor.club, actor
            if actor.role < role and not actor.user and not actor.player:
                if live.is_scripted(request):  # which would take a redirect to mean that its form was filed
                    return show_refusal(request, NotAllowed("signed-out", _("You are no longer signed in.")))
                return redirect_to_login(request.get_full_path())
            try:
                actor.require(role)
                with timezone.override(actor.club.zone):
                    answer = partial(view, request, **kwargs)
                    response = answer() if guards_itself else _answer(request, answer)
            except Refusal as refusal:
                return show_refusal(request, refusal)
            patch_cache_control(response, private=True)
            return response

        page.access_rule = role  # type: ignore[attr-defined]
        return page

    return decorate


def in_club_language(view: View) -> View:
    """For what a whole room reads, such as the projector or a printed sheet. It goes below `club_page`."""

    @wraps(view)
    def page(request: ClubRequest, **kwargs: Any) -> HttpResponseBase:
        request.is_in_club_language = True
        with languages.speaking(request.club.language):
            response = view(request, **kwargs)
            response["Content-Language"] = languages.current()
        return response

    return page


def _answer(request: ClubRequest, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    is_keyed = receipts.FORM_KEY in request.POST
    # A keyed form, its count and its receipt are one transaction, and so wait for the disk only once.
    with locked(request.club.pk) if is_keyed else nullcontext():
        try:
            if request.method not in ("GET", "HEAD"):
                limits.count_write(request.actor)
            response = receipts.file_form_once(request, request.club, view) if is_keyed else view()
        except Refusal as refusal:
            return show_refusal(request, refusal)
    # Drawn here, where the club's lock has been let go and its time zone still applies.
    return response.render() if isinstance(response, TemplateResponse) else response


def _actor_in(request: HttpRequest, slug: str) -> Actor | None:
    """None if there is no such club. A player's link brings its club along, which saves a query."""
    role: int = Role.VISITOR
    club = player = None
    if link_ids := request.session.get(SESSION_LINKS, {}).values():
        for link in Link.objects.select_related("club", "player").filter(pk__in=link_ids, club__slug=slug):
            if link.player:
                role, club, player = Role.PLAYER, link.club, link.player.merged_into or link.player
    if not (club := club or Club.objects.filter(slug=slug).first()):
        return None
    user = request.user if isinstance(request.user, User) else None
    if user:
        role = max(role, role_of(user, club))
    return Actor(club, role, user, player)


def show_refusal(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """A refused button goes back to its page with the reason. Anything else gets a page of its own."""
    referrer = request.headers.get("Referer", "")
    if request.method == "POST" and refusal.status in (400, 409) and _is_ours(request, referrer):
        messages.error(request, refusal.message)
        return redirect(referrer)
    title = _("Not allowed") if isinstance(refusal, NotAllowed) else _("That cannot be done")
    return render(request, "refusal.html", {"title": title, "refusal": refusal}, status=refusal.status)


@contextmanager
def refusals_to(form: BaseForm) -> Iterator[None]:
    """Put a service's refusal on the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, refusal.message)


def next_path(request: HttpRequest) -> str | None:
    """The request's `next`, if that is a page of this site."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    return wanted if wanted.startswith("/") and _is_ours(request, wanted) else None


def go_next(request: HttpRequest, default: Any) -> HttpResponse:
    return redirect(next_path(request) or default)


class Page(list[Any]):
    """One page of a list. Unlike Django's it never counts the rest, which costs more as a club grows."""

    number: int
    offset: int
    has_next: bool


def paged(request: HttpRequest, items: Iterable[Any], size: int = 50) -> Page:
    """The page that `?page=` asks for. `layout/pages.html` links to its neighbours."""
    asked = request.GET.get("page", "")
    number = int(asked) if re.fullmatch("[1-9][0-9]{0,6}", asked) else 1
    offset = (number - 1) * size
    end = offset + size + 1
    found = list(items[offset:end] if isinstance(items, QuerySet) else islice(items, offset, end))
    page = Page(found[:size])
    page.number, page.offset, page.has_next = number, offset, len(found) > size
    return page


def search_key(request: HttpRequest) -> str:
    """What was typed in `layout/search.html`, for `clubs.search` or `plain_name__contains`."""
    return names.plain(request.GET.get("q", ""))


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "club": getattr(request, "club", None),
        "actor": getattr(request, "actor", None),
        "is_refresh": live.is_refresh(request),
    }


def _is_ours(request: HttpRequest, url: str) -> bool:
    return url_has_allowed_host_and_scheme(url, {request.get_host()})

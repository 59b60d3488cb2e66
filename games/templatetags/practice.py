"""The ways in to a game against the computer: `{% load practice %}`."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.db.models import Q
from django.http import HttpRequest

from clubs.models import Club
from clubs.pages import SESSION_LINKS
from games.engines import Engine
from games.practice.positions import playable_engines

register = template.Library()
register.simple_tag(playable_engines)


@register.simple_tag
def club_to_practise_in(request: HttpRequest) -> Club | None:
    """For a page of no club: one of the reader's own, or else a public one. `?club=` says which."""
    is_own = Q(links__in=request.session.get(SESSION_LINKS, {}).values())
    if request.user.is_authenticated:
        is_own |= Q(pk__isnull=False) if request.user.is_operator else Q(memberships__user=request.user)
    own, public = Club.objects.filter(is_own), Club.objects.filter(is_public=True)
    asked = (own | public).filter(slug=request.GET["club"]).first() if "club" in request.GET else None
    return asked or own.order_by("slug").first() or public.order_by("slug").first()


@register.simple_tag
def engines_to_offer(*shown: Iterable[Any]) -> list[Engine]:
    """For a front page that shows these matches and events. It offers only the games among them."""
    played = {each.game.engine_slug for listed in shown for each in listed if each.game}
    return [engine for engine in playable_engines() if engine.slug in played]

"""Who is calling, and what they are in the club that they ask about."""

from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from api.errors import NotFound, Unauthenticated
from api.tokens.services import find_token
from clubs import limits
from clubs.access import Actor, Role
from clubs.errors import NotAllowed
from clubs.models import Club, Link


class BearerAuthentication(BaseAuthentication):
    """Makes `request.auth` the actor that a token, or the secret of a player's link, stands for."""

    def authenticate(self, request: Request) -> tuple[None, Actor] | None:
        if not (header := request.headers.get("Authorization")):
            return None
        scheme, _space, secret = header.partition(" ")
        if scheme.lower() != "bearer":
            raise Unauthenticated("bad-token", _("Send the token as “Authorization: Bearer TOKEN”."))
        if not (actor := _holder_of(secret.strip())):
            limits.UNKNOWN_LINK.count("api")
            raise Unauthenticated("bad-token", _("That token is unknown, or has been revoked."))
        return None, actor


def _holder_of(secret: str) -> Actor | None:
    if not secret.isascii() or not secret.isprintable():
        return None
    if token := find_token(secret):
        return Actor(token.club, token.role, token=token)
    links = Link.objects.filter(kind=Link.Kind.PLAYER).select_related("club", "player__merged_into")
    if (link := links.filter(secret=secret).first()) and link.club and link.player:
        return Actor(link.club, Role.PLAYER, player=link.player.merged_into or link.player)
    return None


def require_caller(caller: Actor | None) -> None:
    if not caller:
        raise Unauthenticated("no-token", _("This needs a token. Send “Authorization: Bearer TOKEN”."))


def admit(caller: Actor | None, slug: str, role: Role) -> Actor:
    """The caller as an actor of at least `role`. A private club answers outsiders as a missing one does."""
    if role > Role.VISITOR:
        require_caller(caller)
    if caller and caller.club.slug == slug:
        caller.require(role)
        return caller
    if not (club := Club.objects.filter(slug=slug, is_public=True).first()):
        raise NotFound("not-found", _("There is no such club, or it is private."))
    if role > Role.VISITOR:
        raise NotAllowed("other-club", _("That token belongs to another club."))
    return Actor(club, Role.VISITOR)

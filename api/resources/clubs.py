"""Clubs, and who may act in them."""

from typing import Any

from django.db.models import Q, QuerySet
from rest_framework import serializers

from api.fields import Input, Name, Output, RoleField, Search
from api.paging import PageQuery
from api.routes import Routes
from api.tokens import services as tokens
from api.visibility import visible
from clubs import addresses
from clubs.access import Actor, Role
from clubs.models import Club, Link, Membership, Token
from clubs.models.club import STAFF_ROLES
from clubs.search import named
from clubs.services import clubs, links

routes = Routes("Clubs", prefix="clubs/")


class ClubSerializer(Output):
    slug = serializers.CharField()
    name = serializers.CharField()
    time_zone = serializers.CharField()
    language = serializers.CharField(help_text="Of its projector, printed sheets, calendars and webhooks.")
    public = serializers.BooleanField(source="is_public")


class ClubQuery(PageQuery):
    q = Search(source="search")


class ClubChangeSerializer(Input):
    name = Name(required=False)
    time_zone = serializers.CharField(max_length=64, required=False, help_text="Such as `Europe/Paris`.")
    language = serializers.CharField(max_length=10, required=False, help_text="Such as `de` or `en-gb`.")
    public = serializers.BooleanField(source="is_public", required=False)


class CallerSerializer(Output):
    role = RoleField()
    player = serializers.CharField(source="player.pk", allow_null=True)
    token = serializers.CharField(source="token.pk", allow_null=True)


class MemberSerializer(Output):
    id = serializers.CharField()
    username = serializers.CharField(source="user.username")
    operator = serializers.BooleanField(
        source="user.is_operator", help_text="Runs the server, and so cannot be removed or demoted."
    )
    role = RoleField(STAFF_ROLES)


class StaffRoleSerializer(Input):
    role = RoleField(STAFF_ROLES)


class RoleQuery(PageQuery):
    role = RoleField(required=False)


class LinkSerializer(Output):
    url = serializers.SerializerMethodField(help_text="Whoever has this can use it.")

    def get_url(self, link: Link) -> str:
        return addresses.site_address() + link.path


class InvitationSerializer(LinkSerializer):
    id = serializers.CharField()
    role = RoleField(STAFF_ROLES)
    expires_at = serializers.DateTimeField()
    created_by = serializers.CharField(allow_null=True, help_text="The user name of the owner who made it.")


class TokenSerializer(Output):
    id = serializers.CharField()
    name = serializers.CharField()
    role = RoleField()
    created_at = serializers.DateTimeField()


@routes.get("", Role.VISITOR, takes=ClubQuery, gives=ClubSerializer)
def list_clubs(caller: Actor | None, search: str = "") -> QuerySet[Club]:
    """The public clubs, and the caller's own."""
    own = Q(pk=caller.club.pk) if caller else Q()
    return named(Club.objects.filter(Q(is_public=True) | own), search).order_by("slug")


@routes.get("<slug:slug>/", Role.VISITOR, gives=ClubSerializer)
def get_club(actor: Actor) -> Club:
    return actor.club


@routes.patch("<slug:slug>/", Role.OWNER, takes=ClubChangeSerializer, gives=ClubSerializer)
def edit_club(actor: Actor, **changes: Any) -> Club:
    clubs.edit_club(actor=actor, **changes)
    return actor.club


@routes.get("<slug:slug>/me/", Role.VISITOR, gives=CallerSerializer)
def get_caller(actor: Actor) -> Actor:
    """What the caller is in this club."""
    return actor


@routes.get("<slug:slug>/members/", Role.OWNER, takes=RoleQuery, gives=MemberSerializer)
def list_members(actor: Actor, role: Role | None = None) -> list[Membership]:
    """The scorers, organisers and owners."""
    return [member for member in clubs.staff_of(actor.club) if role in (None, member.role)]


_MEMBER = "<slug:slug>/members/<slug:membership_id>/"


@routes.patch(_MEMBER, Role.OWNER, takes=StaffRoleSerializer, gives=MemberSerializer)
def change_role(actor: Actor, membership: Membership, role: Role) -> Membership:
    """The tokens and invitations that they made go with a role that they lose."""
    clubs.set_role(membership, role, actor=actor)
    return membership


@routes.delete(_MEMBER, Role.OWNER)
def remove_member(actor: Actor, membership: Membership) -> None:
    clubs.set_role(membership, None, actor=actor)


@routes.get("<slug:slug>/invitations/", Role.OWNER, takes=RoleQuery, gives=InvitationSerializer)
def list_invitations(actor: Actor, **filters: Any) -> QuerySet[Link]:
    invitations = (visible(actor, Link) & Link.objects.live()).select_related("created_by")
    return invitations.filter(**filters).order_by("expires_at", "id")


@routes.post(
    "<slug:slug>/invitations/", Role.OWNER, takes=StaffRoleSerializer, gives=InvitationSerializer, status=201
)
def invite(actor: Actor, role: Role) -> Link:
    """A link that gives its holder this role, once, within two weeks, and while this token works."""
    return links.invite(role, actor=actor)


@routes.delete("<slug:slug>/invitations/<slug:link_id>/", Role.OWNER)
def revoke_invitation(actor: Actor, link: Link) -> None:
    links.revoke_invitation(link, actor=actor)


@routes.get("<slug:slug>/tokens/", Role.ORGANISER, takes=RoleQuery, gives=TokenSerializer)
def list_tokens(actor: Actor, **filters: Any) -> QuerySet[Token]:
    """Those that work. No token can make another, which would outlive its revoking."""
    return visible(actor, Token).filter(revoked_at=None, **filters).order_by("-created_at", "id")


@routes.delete("<slug:slug>/tokens/<slug:token_id>/", Role.ORGANISER)
def revoke_token(actor: Actor, token: Token) -> None:
    tokens.revoke_token(token, actor=actor)

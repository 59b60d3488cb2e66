"""Clubs, and the roles in them."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import audit, languages, names
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, Refusal
from clubs.models import Club, Membership, Token, User
from clubs.services import links


def create_club(slug: str, *, owner: User | None = None, **fields: Any) -> Club:
    """For the operator and for commands. The name defaults to the slug."""
    club = Club(slug=slug.lower(), **{"name": slug, **fields})
    with transaction.atomic():
        _validate(club)
        club.save()
        if owner:
            Membership.objects.create(club=club, user=owner, role=Role.OWNER)
        audit.log(Actor(club, Role.OWNER, owner), "club.created", club)
    return club


def edit_club(*, actor: Actor, **changes: Any) -> None:
    """Change the name, the time zone, the language, or whether the club is public."""
    with writing(actor, Role.OWNER):
        audit.save_changes(actor, "club.edited", actor.club, changes)
        _validate(actor.club)


def staff_of(club: Club) -> list[Membership]:
    """By name. The server's operator is an owner of every club, whatever is stored, and is always listed."""
    members = {member.user: member for member in club.memberships.select_related("user")}
    for operator in User.objects.filter(is_operator=True):
        members.setdefault(operator, Membership(id=operator.pk, club=club, user=operator)).role = Role.OWNER
    return sorted(members.values(), key=lambda member: (names.plain(member.user.username), member.pk))


def set_role(membership: Membership, role: Role | None, *, actor: Actor) -> None:
    """`None` removes the member. The tokens and invitations that they made go with a role that they lose."""
    with writing(actor, Role.OWNER, membership.club_id):
        if membership.user.is_operator and role != Role.OWNER:
            message = _("%(name)s runs this server, and so stays an owner of every club on it.")
            raise Conflict("operator", message % {"name": membership.user})
        owners = actor.club.memberships.filter(role=Role.OWNER)
        if role != Role.OWNER and list(owners) == [membership]:
            raise Conflict("last-owner", _("A club needs an owner. Make someone else one first."))
        tokens = Token.objects.filter(club=actor.club, created_by=membership.user, revoked_at=None)
        tokens.filter(role__gt=role or Role.VISITOR).update(revoked_at=timezone.now())
        if role != Role.OWNER:
            links.end_invitations(actor.club.links.filter(created_by=membership.user), actor=actor)
        before = {"role": Role(membership.role).name.lower()}
        if role is None:
            audit.log(actor, "member.removed", membership.user, before=before)
            actor.club.receivers.filter(user=membership.user).delete()
            membership.delete()
        else:
            audit.log(
                actor, "member.changed", membership.user, before=before, after={"role": role.name.lower()}
            )
            membership.role = role
            membership.save()


def _validate(club: Club) -> None:
    try:
        club.full_clean()
    except ValidationError as error:
        causes = [
            _("The club's %(field)s: %(cause)s") % {"field": _label_of(field), "cause": " ".join(said)}
            for field, said in error.message_dict.items()
        ]
        raise Refusal("bad-club", " ".join(causes)) from error


def _label_of(field: str) -> str:
    """English keeps the field's own name, which the API and the commands use."""
    if languages.current() == settings.LANGUAGE_CODE:
        return field.replace("_", " ")
    return str(Club._meta.get_field(field).verbose_name)  # type: ignore[union-attr]

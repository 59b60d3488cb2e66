"""Private links: making, using up and revoking them."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import addresses, audit
from clubs.access import Actor, Role, require_still, writing
from clubs.errors import Conflict, Refusal
from clubs.models import Club, Link, Membership, Player, User
from clubs.notices import mailboxes
from clubs.speech import in_a_row


def player_links(players: Sequence[Player], *, actor: Actor) -> list[Link]:
    """Each player's link, made if need be. The club remembers the address that the first ones carried."""
    with writing(actor, Role.ORGANISER):
        for player in players:
            actor.require(Role.ORGANISER, player.club_id)
            if player.erased:
                raise Conflict("erased", _("An erased player has no link."))
        links = {link.player_id: link for link in Link.objects.filter(player__in=players)}
        new = {
            p.pk: Link(kind=Link.Kind.PLAYER, club=actor.club, player=p) for p in players if p.pk not in links
        }
        Link.objects.bulk_create(new.values())
        Club.objects.filter(pk=actor.club.pk, link_address="").update(link_address=addresses.site_address())
    return [links.get(player.pk) or new[player.pk] for player in players]


def accept_address(address: str, *, actor: Actor) -> None:
    """End the warning that QR codes lead to an earlier address. It gave `address` as the new one."""
    with writing(actor, Role.ORGANISER):
        if address != addresses.site_address():
            raise Conflict("address-changed", _("The server's address has changed again since that warning."))
        audit.save_changes(actor, "address.accepted", actor.club, {"link_address": address})


def revoke_player_link(player: Player, *, actor: Actor) -> None:
    """Signs out every phone that used it, or the link of a player since merged into this one."""
    with writing(actor, Role.ORGANISER, player.club_id):
        (Link.objects.filter(player=player) | Link.objects.filter(player__merged_into=player)).delete()
        mailboxes.of_player(player).delete()  # whoever had the link may have given it
        audit.log(actor, "link.revoked", player)


def invite(role: Role, *, actor: Actor) -> Link:
    """It lasts two weeks, and only while its maker is an owner."""
    with writing(actor, Role.OWNER):
        require_still(actor, Role.OWNER)
        link = Link.objects.create(
            kind=Link.Kind.INVITATION,
            club=actor.club,
            role=role,
            expires_at=timezone.now() + timedelta(days=14),
            created_by=actor.token.created_by if actor.token else actor.user,
            created_with=actor.token,
        )
        audit.log(actor, "invitation.created", actor.club, after={"role": role.name.lower()})
    return link


def revoke_invitation(link: Link, *, actor: Actor) -> None:
    with writing(actor, Role.OWNER, link.club_id):
        end_invitations([link], actor=actor)


def end_invitations(invitations: Iterable[Link], *, actor: Actor) -> None:
    """Call this in `writing`, when their maker or its token loses the right to invite."""
    for link in invitations:
        link.delete()
        audit.log(actor, "invitation.revoked", actor.club, before={"role": Role(link.role).name.lower()})


def accept_invitation(link: Link, user: User) -> None:
    """An invitation never lowers a role."""
    assert link.club
    actor = Actor(link.club, link.role, user)
    with writing(actor, Role.SCORER):
        use_up(link)
        membership, _new = Membership.objects.get_or_create(
            club=link.club, user=user, defaults={"role": link.role}
        )
        membership.role = max(membership.role, link.role)
        membership.save()
        audit.log(actor, "member.joined", link.club, after={"role": Role(membership.role).name.lower()})


def setup_link() -> Link:
    return Link.objects.filter(kind=Link.Kind.SETUP).first() or Link.objects.create(kind=Link.Kind.SETUP)


def recovery_link(username: str) -> Link:
    """For the command line, whose user already holds the database."""
    user = User.objects.filter(username=User.normalize_username(username)).first()
    if not user:
        known = in_a_row(User.objects.values_list("username", flat=True)[:20]) or _("none yet")
        raise Refusal(
            "no-user",
            _("There is no user “%(name)s”. Users: %(known)s.") % {"name": username, "known": known},
        )
    return Link.objects.create(
        kind=Link.Kind.RECOVERY, user=user, expires_at=timezone.now() + timedelta(days=1)
    )


def use_up(link: Link) -> None:
    """Call this in the transaction that acts on a one-time link."""
    if not Link.objects.filter(pk=link.pk).delete()[0]:
        raise Conflict("link-used", _("This link has been used already."))

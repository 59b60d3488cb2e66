"""What is done alike to the receivers of every channel, and whether a club may send at all.

A channel's own services check the actor's right, and call `add` and `choose` inside `writing`.
"""

from collections.abc import Collection
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from clubs import addresses, audit, changes
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, Refusal
from clubs.models import Club, Notice, Permit, Player, Receiver
from clubs.notices import channels, kinds
from clubs.notices.sending import notices_topic
from clubs.speech import in_a_row


def add(club: Club, **fields: Any) -> Receiver:
    """A club needs nobody's word to send to the receivers that it gains here."""
    if not is_held(club):
        _permit(club)
    receiver = Receiver.objects.create(club=club, **fields)
    show_change(club.pk)
    return receiver


def choose(receiver: Receiver, codes: Collection[str]) -> None:
    """It is to hear these kinds, and no other of those now on offer."""
    offered = [kind.code for kind in kinds.on_offer(receiver.audience, receiver.club_id)]
    if unknown := sorted(set(codes) - set(offered)):
        message = _("“%(code)s” is not one of the notices on offer: %(known)s.")
        raise Refusal("bad-kind", message % {"code": unknown[0], "known": in_a_row(offered)})
    receiver.choices = {code: code in codes for code in offered}
    receiver.save(update_fields=["choices"])
    show_change(receiver.club_id)


def show_change(club_id: str) -> None:
    changes.raise_versions(club_id, [notices_topic(club_id)])


def is_held(club: Club) -> bool:
    """Whether it came from a backup with receivers, and its owner has yet to let it send."""
    return club.receivers.filter(club__permit=None).exists()


def awaits_permit(club: Club) -> bool:
    """Whether being held makes a difference here. On a laptop without mail, addresses make none."""
    return club.receivers.filter(club__permit=None, channel__in=channels.available()).exists()


def require_permit(club: Club) -> None:
    if is_held(club):
        raise Conflict(
            "notices-held", _("This club came from a backup, and sends nothing until an owner allows it.")
        )


def allow_sending(*, actor: Actor) -> None:
    """What happened while the club was held is never told."""
    with writing(actor, Role.OWNER):
        if is_held(actor.club):
            _permit(actor.club)
            audit.log(actor, "notices.allowed", actor.club)


def put_back_and_hold(club: Club, own: Collection[Receiver]) -> None:
    """After a file has replaced the club's rows. Whoever has stopped their notices here must stay stopped."""
    players = set(Player.all_objects.filter(club=club).values_list("pk", flat=True))
    kept = [each for each in own if not each.player_id or each.player_id in players]
    club.receivers.filter(Q(pk__in=[r.pk for r in kept]) | Q(player__in=[r.player_id for r in kept])).delete()
    Receiver.objects.bulk_create(kept)
    Notice.objects.filter(receiver__club=club, state=Notice.State.WAITING).update(state=Notice.State.DROPPED)
    Permit.objects.filter(club=club).delete()


def _permit(club: Club) -> None:
    Permit.objects.update_or_create(club=club, defaults={"site": addresses.site_address()})

"""A person's e-mail address. Only they give it, see it and take it away, and no audit line tells of it."""

from collections.abc import Collection
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import languages
from clubs.access import Actor, Role, locked, require_still, writing
from clubs.errors import Conflict, Refusal, TooMany
from clubs.limits import Limit
from clubs.models import Audience, Link, Notice, Player, Receiver, User
from clubs.notices import outbox, receivers
from clubs.notices.channels import mail
from clubs.notices.kinds import Kind, Message, register

MOST_CHARACTERS = 254  # RFC 5321
TIME_TO_CONFIRM = timedelta(days=7)
ROLES = {Audience.PLAYERS: Role.PLAYER, Audience.DESK: Role.SCORER}

# Anyone may type in a stranger's address, and where sign-up is open anyone may become a player.
_FOR_A_PERSON = Limit("mail-person", 5, seconds=3600)
_TO_AN_ADDRESS = Limit("mail-address", 3, seconds=3600)
_FOR_A_CLUB = Limit("mail-club", 500, seconds=3600)


@register
class Confirmation(Kind):
    """It may reach a stranger, so it holds nothing that a player has typed."""

    code = "address.to-confirm"
    label = gettext_lazy("An address to confirm")

    def word(self, notice: Notice) -> Message | None:
        if notice.receiver.state != Receiver.State.UNCONFIRMED:
            return None
        asked = _("Someone has asked for the notices of %(club)s to be sent to this address.")
        lines = [
            asked % {"club": notice.receiver.club},
            _("If that was not you, do nothing. If it was, confirm it here within a week:"),
        ]
        return Message(
            _("Confirm your address"), lines, reverse("clubs:mail_confirm", args=[notice.receiver.secret])
        )


def own(actor: Actor, audience: Audience) -> Receiver | None:
    """Someone who both plays and helps at the desk has one for each."""
    return actor.club.receivers.filter(**_owner(actor, audience)).first()


def give_address(address: str, audience: Audience, *, actor: Actor) -> Receiver:
    """It replaces any other at once, and gets one mail, which asks whether it is wanted."""
    address = _checked(address)
    with writing(actor, ROLES[audience]):
        receiver = own(actor, audience)
        if receiver and (receiver.address, receiver.state) == (address, Receiver.State.ACTIVE):
            return receiver
        _require_still_there(actor, audience)
        receivers.require_permit(actor.club)
        _count_confirmation(actor, address)
        fields = {"channel": mail.Mail.code, "address": address, "state": Receiver.State.UNCONFIRMED}
        if receiver:
            fields["choices"] = receiver.choices
            if receiver.address == address:  # the links in its earlier mail go on working
                fields["secret"] = receiver.secret
            receiver.delete()
        receiver = receivers.add(
            actor.club, language=languages.current(), **_owner(actor, audience), **fields
        )
        outbox.write_to(receiver, Confirmation)
    return receiver


def choose_notices(codes: Collection[str], audience: Audience, *, actor: Actor) -> Receiver:
    with writing(actor, ROLES[audience]):
        if not (receiver := own(actor, audience)):
            raise Conflict("no-address", _("You have given no address."))
        receivers.choose(receiver, codes)
    return receiver


def change_language(code: str, user: User | None, links: QuerySet[Link]) -> None:
    """For the mailboxes of whoever is signed in, with an account or by these private links."""
    theirs = Q(player__in=links.values("player")) | Q(player__in=links.values("player__merged_into"))
    for receiver in Receiver.objects.filter(theirs | Q(user=user) if user else theirs).exclude(language=code):
        with locked(receiver.club_id):
            Receiver.objects.filter(pk=receiver.pk).update(language=code)


def remove_address(audience: Audience, *, actor: Actor) -> None:
    with writing(actor, ROLES[audience]):
        found = actor.club.receivers.filter(**_owner(actor, audience))
        (of_player(actor.player) if actor.player and audience == Audience.PLAYERS else found).delete()
        receivers.show_change(actor.club.pk)


def of_player(player: Player) -> QuerySet[Receiver]:
    """With any that was given under another name of theirs, and waits for that merge to be undone."""
    return Receiver.objects.filter(Q(player=player) | Q(player__merged_into=player))


def by_secret(secret: str) -> QuerySet[Receiver]:
    """Only the mailbox has seen its secret, which can confirm it and stop it, and do nothing else."""
    return Receiver.objects.filter(channel=mail.Mail.code, secret=secret).exclude(_expired())


def confirm(receiver: Receiver) -> None:
    with locked(receiver.club_id):
        waiting = Receiver.objects.filter(pk=receiver.pk, state=Receiver.State.UNCONFIRMED)
        waiting.update(state=Receiver.State.ACTIVE)
        receivers.show_change(receiver.club_id)


def stop(receiver: Receiver) -> None:
    """Wherever the club has that address. To start again, it must be confirmed again."""
    with locked(receiver.club_id):
        same = receiver.club.receivers.filter(channel=mail.Mail.code, address__iexact=receiver.address)
        same.update(state=Receiver.State.STOPPED)
        receivers.show_change(receiver.club_id)


def clear_unconfirmed() -> None:
    Receiver.objects.filter(_expired()).delete()


def _expired() -> Q:
    return Q(state=Receiver.State.UNCONFIRMED, created_at__lt=timezone.now() - TIME_TO_CONFIRM)


def _owner(actor: Actor, audience: Audience) -> dict[str, object]:
    name, person = ("player", actor.player) if audience == Audience.PLAYERS else ("user", actor.user)
    if not mail.is_set_up():
        raise Conflict("no-mail", _("This server sends no e-mail."))
    if not person:
        raise Conflict("not-a-person", _("An address is its owner's to give. Use a player's private link."))
    return {name: person}


def _require_still_there(actor: Actor, audience: Audience) -> None:
    """They may have been erased, merged or removed while the request waited."""
    if audience == Audience.DESK:
        require_still(actor, Role.SCORER)
    elif not actor.player or not actor.club.players.filter(pk=actor.player.pk, erased=False).exists():
        raise Conflict("no-player", _("This player has just been merged or erased."))


def _checked(address: str) -> str:
    """A quoted name before the @ is refused: hardly any server takes one, and it could hold anything."""
    address = address.strip()
    try:
        validate_email(address)
        if len(address) > MOST_CHARACTERS or '"' in address or "=?" in address:
            raise ValidationError("")
    except ValidationError:
        raise Refusal("bad-address", _("That is not an e-mail address, such as ana@example.org.")) from None
    return address


def _count_confirmation(actor: Actor, address: str) -> None:
    try:
        _FOR_A_PERSON.count((actor.player or actor.user or actor.club).pk)
        _TO_AN_ADDRESS.count(address.lower())
        _FOR_A_CLUB.count(actor.club.pk)
    except TooMany as refusal:
        message = _("Too many mails have been asked for. Look in your spam folder, or try again in an hour.")
        raise TooMany(refusal.code, message) from None

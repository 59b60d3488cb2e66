"""Whether a club's notices get through, and a player's own e-mail address."""

from typing import Any

from rest_framework import serializers

from api.fields import Input, Output
from api.routes import Routes
from clubs.access import Actor, Role
from clubs.models import Audience, Notice, Receiver
from clubs.notices import health, kinds, mailboxes, receivers
from clubs.notices.channels import mail

routes = Routes("Notices")


class NoticesSerializer(Output):
    held = serializers.BooleanField(help_text="The club came from a backup, and sends nothing yet.")
    email = serializers.BooleanField(help_text="Whether this server sends e-mail.")
    waiting = serializers.IntegerField(source="health.waiting")
    sent = serializers.IntegerField(source="health.sent", help_text="In the last day.")
    failed = serializers.IntegerField(source="health.failed", help_text="In the last day.")
    error = serializers.CharField(
        source="health.last_trouble.error", allow_null=True, help_text="The latest of those not yet sent."
    )


class MailboxSerializer(Output):
    address = serializers.CharField(allow_null=True, help_text="Null where none is given.")
    state = serializers.ChoiceField(Receiver.State.values, allow_null=True)
    kinds = serializers.ListField(child=serializers.CharField(), help_text="The notices that are wanted.")
    on_offer = serializers.ListField(child=serializers.CharField())


class MailAddressSerializer(Input):
    address = serializers.CharField(max_length=mailboxes.MOST_CHARACTERS)


class MailChoiceSerializer(Input):
    kinds = serializers.ListField(child=serializers.CharField(max_length=30), source="codes", max_length=50)


@routes.get("notices/", Role.ORGANISER, gives=NoticesSerializer)
def get_notices(actor: Actor) -> dict[str, Any]:
    """Whether the club's notices are getting through."""
    found = health.of(Notice.objects.filter(receiver__club=actor.club))
    return {"held": receivers.is_held(actor.club), "email": mail.is_set_up(), "health": found}


@routes.post("notices/allow/", Role.OWNER, gives=NoticesSerializer)
def allow_notices(actor: Actor) -> dict[str, Any]:
    """Lets a club that came from a backup send. What happened while it was held is never told."""
    receivers.allow_sending(actor=actor)
    return get_notices(actor)


@routes.get("me/email/", Role.PLAYER, gives=MailboxSerializer)
def get_own_email(actor: Actor) -> dict[str, Any]:
    """For a player's private link. No token can read or set anyone's address."""
    return _shown(mailboxes.own(actor, Audience.PLAYERS), actor)


@routes.post("me/email/", Role.PLAYER, takes=MailAddressSerializer, gives=MailboxSerializer)
def give_own_email(actor: Actor, address: str) -> dict[str, Any]:
    """It replaces any other, and gets a mail with a link that confirms it."""
    return _shown(mailboxes.give_address(address, Audience.PLAYERS, actor=actor), actor)


@routes.patch("me/email/", Role.PLAYER, takes=MailChoiceSerializer, gives=MailboxSerializer)
def choose_own_notices(actor: Actor, codes: list[str]) -> dict[str, Any]:
    return _shown(mailboxes.choose_notices(codes, Audience.PLAYERS, actor=actor), actor)


@routes.delete("me/email/", Role.PLAYER)
def remove_own_email(actor: Actor) -> None:
    mailboxes.remove_address(Audience.PLAYERS, actor=actor)


def _shown(receiver: Receiver | None, actor: Actor) -> dict[str, Any]:
    return {
        "address": receiver and receiver.address,
        "state": receiver and receiver.state,
        "kinds": kinds.wanted_by(receiver) if receiver else [],
        "on_offer": [kind.code for kind in kinds.on_offer(Audience.PLAYERS, actor.club.pk)],
    }

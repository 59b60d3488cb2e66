"""A club's webhooks, and their deliveries."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from api.fields import Input, Output
from api.paging import PageQuery
from api.routes import Routes
from clubs.access import Actor, Role
from clubs.models import Notice, Receiver
from clubs.notices.channels.webhooks import FORMATS, SignedJSON, signing_secret
from clubs.notices.kinds import wanted_by
from clubs.webhooks import services

routes = Routes("Webhooks")

WEBHOOK = "webhooks/<slug:webhook_id>/"


class NewWebhookSerializer(Input):
    url = serializers.CharField(source="address", max_length=services.ADDRESS_LENGTH)
    format = serializers.ChoiceField(
        list(FORMATS), source="channel", required=False, help_text="If left out, the address tells which."
    )
    kinds = serializers.ListField(
        source="codes",
        child=serializers.CharField(max_length=30),
        max_length=50,
        required=False,
        help_text="The kinds that it is told of, such as `round.published`. If left out, the usual ones.",
    )


class WebhookChangeSerializer(NewWebhookSerializer):
    url = serializers.CharField(source="address", max_length=services.ADDRESS_LENGTH, required=False)
    format = serializers.ChoiceField(list(FORMATS), source="channel", required=False)
    active = serializers.BooleanField(source="is_active", required=False)


class WebhookSerializer(Output):
    id = serializers.CharField()
    format = serializers.ChoiceField(list(FORMATS), source="channel")
    hint = serializers.SerializerMethodField(help_text="Part of its address. The whole is never given out.")
    state = serializers.ChoiceField(Receiver.State.values, help_text="`gone` if the other end has said so.")
    kinds = serializers.SerializerMethodField()
    secret = serializers.SerializerMethodField(help_text="What signs its JSON. Null for a chat room.")
    created_at = serializers.DateTimeField()

    def get_hint(self, webhook: Receiver) -> str:
        return services.hint(webhook)

    def get_kinds(self, webhook: Receiver) -> list[str]:
        return wanted_by(webhook)

    def get_secret(self, webhook: Receiver) -> str | None:
        return signing_secret(webhook) if webhook.channel == SignedJSON.code else None


class WebhookDeliverySerializer(Output):
    id = serializers.CharField(help_text="Its `webhook-id` header is `msg_` and this.")
    type = serializers.CharField(source="kind")
    state = serializers.ChoiceField(Notice.State.values)
    created_at = serializers.DateTimeField()
    tries = serializers.IntegerField()
    tried_at = serializers.DateTimeField(allow_null=True)
    due_at = serializers.DateTimeField(help_text="While it is `waiting`, its next try comes no earlier.")
    status = serializers.IntegerField(allow_null=True, help_text="The HTTP status of the last answer.")
    error = serializers.CharField(allow_blank=True, help_text="Why the last try failed.")


@routes.get("webhooks/", Role.OWNER, takes=PageQuery, gives=WebhookSerializer)
def list_webhooks(actor: Actor) -> QuerySet[Receiver]:
    return services.of_club(actor.club).order_by("created_at", "id")


@routes.post("webhooks/", Role.OWNER, takes=NewWebhookSerializer, gives=WebhookSerializer, status=201)
def add_webhook(actor: Actor, **settings: Any) -> Receiver:
    return services.add(actor=actor, **settings)


@routes.get(WEBHOOK, Role.OWNER, gives=WebhookSerializer)
def get_webhook(actor: Actor, webhook: Receiver) -> Receiver:
    return webhook


@routes.patch(WEBHOOK, Role.OWNER, takes=WebhookChangeSerializer, gives=WebhookSerializer)
def change_webhook(actor: Actor, webhook: Receiver, **settings: Any) -> Receiver:
    """What is left out stays as it is."""
    services.change(webhook, actor=actor, **settings)
    return webhook


@routes.delete(WEBHOOK, Role.OWNER)
def remove_webhook(actor: Actor, webhook: Receiver) -> None:
    services.remove(webhook, actor=actor)


@routes.post(WEBHOOK + "secret/", Role.OWNER, gives=WebhookSerializer)
def replace_webhook_secret(actor: Actor, webhook: Receiver) -> Receiver:
    """The old one signs nothing more."""
    services.replace_secret(webhook, actor=actor)
    return webhook


@routes.post(WEBHOOK + "test/", Role.OWNER, gives=WebhookDeliverySerializer, status=201)
def test_webhook(actor: Actor, webhook: Receiver) -> Notice:
    """It is tried once, in a moment. The deliveries say how that went."""
    return services.send_test(webhook, actor=actor)


@routes.get(WEBHOOK + "deliveries/", Role.OWNER, takes=PageQuery, gives=WebhookDeliverySerializer)
def list_webhook_deliveries(actor: Actor, webhook: Receiver) -> QuerySet[Notice]:
    """Those of the last 30 days, the latest first."""
    return webhook.notices.order_by("-created_at", "id")

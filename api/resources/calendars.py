"""The address of a player's own calendar."""

from django.urls import reverse
from rest_framework import serializers

from api.fields import Output
from api.routes import Routes
from clubs import addresses
from clubs.access import Actor, Role
from clubs.services import calendars

routes = Routes("Calendars")

CALENDAR = "me/calendar/"


class CalendarSerializer(Output):
    url = serializers.CharField(
        allow_null=True, help_text="Null if they have none. It gives an iCalendar file, and signs nobody in."
    )


@routes.get(CALENDAR, Role.PLAYER, gives=CalendarSerializer)
def get_calendar(actor: Actor) -> dict[str, str | None]:
    """The calling player's. The club's own is at `/c/SLUG/calendar.ics`. A private club has neither."""
    secret = calendars.secret_of(actor)
    return {"url": secret and _address(actor, secret)}


@routes.post(CALENDAR, Role.PLAYER, gives=CalendarSerializer)
def issue_calendar(actor: Actor) -> dict[str, str]:
    """A new address for the calling player. Any earlier one stops working. A private club refuses."""
    return {"url": _address(actor, calendars.issue(actor=actor))}


@routes.delete(CALENDAR, Role.PLAYER)
def revoke_calendar(actor: Actor) -> None:
    """Revoking the player's private link, or erasing them, does this too."""
    calendars.revoke(actor=actor)


def _address(actor: Actor, secret: str) -> str:
    return addresses.site_address() + reverse("tournaments:player_calendar", args=[actor.club.slug, secret])

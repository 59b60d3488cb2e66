"""Who an entrant is made of: partners and substitutes."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Id, Input, Name
from api.resources.entrants import ENTRANT, EntrantSerializer
from api.routes import Routes
from clubs.access import Actor, Role, writing
from clubs.models import Player
from clubs.services.players import ensure_players
from tournaments.models import Entrant
from tournaments.services import pairs, substitutes

routes = Routes("Pairs and substitutes")


class NewMemberSerializer(Input):
    player = Id(Player, required=False)
    name = Name(required=False, help_text="In place of `player`. The club gains them if it lacks them.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if ("player" in given) == ("name" in given):
            raise serializers.ValidationError({"player": _("Give `player` or `name`, and not both.")})
        return given


class SubstitutionSerializer(NewMemberSerializer):
    leaving = Id(Player)
    take_table = serializers.BooleanField(
        default=False, help_text="They also take over the latest round's table, which must have no report."
    )


@routes.post(ENTRANT + "pair/", Role.SCORER, takes=NewMemberSerializer, gives=EntrantSerializer)
def pair_up(actor: Actor, entrant: Entrant, player: Player | None = None, name: str = "") -> Entrant:
    """Give a partner to someone who has none. If the partner was entered alone, that entrant goes."""
    with writing(actor, Role.SCORER):
        pairs.pair_up(entrant, player or ensure_players([name], actor=actor)[0], actor=actor)
    return entrant


@routes.post(ENTRANT + "part/", Role.SCORER, gives=EntrantSerializer)
def part_pair(actor: Actor, entrant: Entrant) -> Entrant:
    """For a pair that has not been in a round. The partner becomes an entrant of their own."""
    pairs.part_pair(entrant, actor=actor)
    return entrant


@routes.post(ENTRANT + "substitute/", Role.ORGANISER, takes=SubstitutionSerializer, gives=EntrantSerializer)
def substitute(
    actor: Actor,
    entrant: Entrant,
    leaving: Player,
    take_table: bool,
    player: Player | None = None,
    name: str = "",
) -> Entrant:
    """Gives the substitute's entrant: the same pair, or a new member of the team, whose old one withdraws."""
    with writing(actor, Role.ORGANISER):
        coming = player or ensure_players([name], actor=actor)[0]
        return substitutes.substitute(entrant, leaving, coming, actor=actor, take_table=take_table)

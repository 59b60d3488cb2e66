"""What the ratings expect of an imagined table."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Id, Output
from api.resources.ratings import ListingQuery
from api.routes import Routes
from clubs.access import Actor, Role
from clubs.errors import Refusal
from clubs.models import Player
from games.results import grouped
from games.services.lineups import MOST_SEATS
from ratings.chances import SIDE_COUNTS, Chance, chances, fairest_teams
from ratings.selectors import Listing

routes = Routes("Ratings")


class PresentQuery(ListingQuery):
    player = serializers.ListField(
        source="players",
        child=Id(Player),
        min_length=2,
        max_length=MOST_SEATS,
        help_text="Once for each player at the table.",
    )


class ChancesQuery(PresentQuery):
    side = serializers.ListField(
        source="sides",
        child=serializers.IntegerField(min_value=1),
        required=False,
        help_text="Once for each player: those with one number play together. There may be six sides.",
    )
    in_order_of_play = serializers.BooleanField(default=False, help_text="Whether seats should count.")


class TeamsQuery(PresentQuery):
    teams = serializers.IntegerField(min_value=SIDE_COUNTS[0], max_value=SIDE_COUNTS[-1], default=2)


class ChanceSerializer(Output):
    player = serializers.CharField()
    name = serializers.CharField()
    side = serializers.IntegerField(help_text="From 1. The chances are the side's.")
    rating = serializers.FloatField(allow_null=True)
    win = serializers.FloatField()
    expected_finish = serializers.FloatField()
    ahead_of = serializers.ListField(
        child=serializers.FloatField(allow_null=True),
        help_text="Each player in turn; null for themselves and their partners.",
    )


class ChancesSerializer(Output):
    results = ChanceSerializer(many=True)


@routes.get("ratings/chances/", Role.VISITOR, takes=ChancesQuery, gives=ChancesSerializer)
def get_chances(
    actor: Actor, players: list[Player], in_order_of_play: bool, sides: Sequence[int] = (), **which: Any
) -> dict[str, Any]:
    """What the ratings expect of these players at one table."""
    if len(sides) not in (0, len(players)):
        raise Refusal("bad-sides", _("Give a side for each player, or for none."))
    seated = [[players[index] for index in side] for side in grouped(sides or [None] * len(players))]
    return _by_player(players, chances(Listing(actor.club, **which), seated, in_seat_order=in_order_of_play))


@routes.get("ratings/fairest-teams/", Role.VISITOR, takes=TeamsQuery, gives=ChancesSerializer)
def get_fairest_teams(actor: Actor, players: list[Player], teams: int, **which: Any) -> dict[str, Any]:
    """These players split into sides whose chances are as even as can be found."""
    listing = Listing(actor.club, **which)
    return _by_player(players, chances(listing, fairest_teams(listing, players, teams)))


def _by_player(players: Sequence[Player], table: Sequence[Chance]) -> dict[str, Any]:
    seated = {each.player: (side, each) for side, chance in enumerate(table) for each in chance.members}
    results = [
        {
            "player": player.pk,
            "name": player,
            "side": side + 1,
            "rating": member.rating,
            "win": table[side].win,
            "expected_finish": table[side].expected_finish,
            "ahead_of": [table[side].ahead_of[seated[other][0]] for other in players],
        }
        for player in players
        for side, member in [seated[player]]
    ]
    return {"results": results}

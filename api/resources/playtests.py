"""What the computer found by playing a game against itself."""

from typing import Any

from rest_framework import serializers

from api.fields import Output
from api.routes import Routes
from clubs.access import Actor, Role
from games.models import Game
from games.playtests import playtests_of

routes = Routes("Games")


class IntervalSerializer(Output):
    """An estimate, with its 95% interval."""

    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class PlaytestSeatSerializer(Output):
    seat = serializers.IntegerField(help_text="In order of play.")
    wins = IntervalSerializer(help_text="A share, in which a shared win counts in part.")
    lead = IntervalSerializer(help_text="Points better than the others' average.")


class PlaytestSummarySerializer(Output):
    count = serializers.IntegerField()
    seats = PlaytestSeatSerializer(many=True)
    ties = IntervalSerializer(help_text="The share with more than one winner.")
    length = IntervalSerializer(help_text="In moves, without the passes.")
    margin = IntervalSerializer(help_text="Points between the first and the second.")


class PlaytestSerializer(Output):
    variant = serializers.CharField()
    players = serializers.IntegerField()
    level = serializers.CharField()
    seed = serializers.IntegerField()
    match = PlaytestSummarySerializer(help_text="Whole matches, by seat in the first leg.")
    leg = PlaytestSummarySerializer(allow_null=True, help_text="Single legs, if a match has several.")
    unrotated = PlaytestSummarySerializer(allow_null=True, help_text="Matches, had everyone kept their seat.")


class PlaytestsSerializer(Output):
    playtests = PlaytestSerializer(many=True, help_text="For each variant and number of players tested.")


@routes.get("games/<slug:game_id>/playtests/", Role.VISITOR, gives=PlaytestsSerializer)
def get_playtests(actor: Actor, game: Game) -> dict[str, Any]:
    """The findings that the game's rules page shows."""
    return {"playtests": playtests_of(game.engine) if game.engine else []}

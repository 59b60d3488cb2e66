"""What organisers tell the ratings: the ratings that players bring, and whether sides are rated."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from api.fields import Id, Input, OfPlayer, Output
from api.paging import PageQuery
from api.routes import Routes
from clubs.access import Actor, Role, writing
from clubs.models import Player
from games.models import Game
from ratings import sides, starting
from ratings.models import StartingRating

routes = Routes("Ratings")


class StartingRatingSerializer(OfPlayer):
    game = serializers.CharField(source="game_id")
    rating = serializers.FloatField(allow_null=True)
    federation_id = serializers.CharField()


class StartingRatingQuery(PageQuery):
    game = Id(Game, required=False)
    player = Id(Player, required=False)


class StartingRatingChangeSerializer(Input):
    game = Id(Game)
    player = Id(Player)
    rating = serializers.FloatField(required=False, allow_null=True, help_text="Null or 0 takes it away.")
    federation_id = serializers.CharField(required=False, allow_blank=True)


class ShiftSerializer(OfPlayer):
    before = serializers.FloatField(allow_null=True, help_text="Null for someone who is not in the list.")
    after = serializers.FloatField(allow_null=True)
    matches_before = serializers.IntegerField()
    matches_after = serializers.IntegerField()


class SidesEffectSerializer(Output):
    rates_sides = serializers.BooleanField(help_text="What the switch would make it.")
    matches = serializers.IntegerField(help_text="How many would enter the list, or leave it.")
    ratings = ShiftSerializer(
        many=True, allow_null=True, help_text="Null while a job works out a long list. Ask again."
    )


@routes.get("starting-ratings/", Role.ORGANISER, takes=StartingRatingQuery, gives=StartingRatingSerializer)
def list_starting_ratings(actor: Actor, **filters: Any) -> QuerySet[StartingRating]:
    rows = StartingRating.objects.filter(game__club=actor.club, player__merged_into=None, **filters)
    return rows.select_related("player").order_by("game_id", "player_id")


@routes.post(
    "starting-ratings/", Role.ORGANISER, takes=StartingRatingChangeSerializer, gives=StartingRatingSerializer
)
def set_starting_rating(actor: Actor, game: Game, player: Player, **changes: Any) -> StartingRating:
    """What is left out stays as it is. The player's matches of the game are rated again from the first."""
    with writing(actor, Role.ORGANISER):
        stored = StartingRating.objects.filter(game=game, player=player)
        fields = {"rating": None, **(stored.values("rating", "federation_id").first() or {}), **changes}
        starting.set_starting_rating(starting.Brought(player, **fields), game, actor=actor)
        return stored.first() or StartingRating(game=game, player=player)


@routes.get("games/<slug:game_id>/sides-effect/", Role.ORGANISER, gives=SidesEffectSerializer)
def get_sides_effect(actor: Actor, game: Game) -> dict[str, Any]:
    """What switching the game's `rates_sides` would do to its list."""
    rated = not game.rates_sides
    return {
        "rates_sides": rated,
        "matches": sides.affected(game, rated).confirmed().count(),
        "ratings": sides.effect(game, rated, actor=actor),
    }

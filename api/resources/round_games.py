"""Each round's game, which can be set before the round is drawn."""

from rest_framework import serializers

from api.fields import Id, Input, Name, Output
from api.paging import PageQuery
from api.resources.events import EVENT
from api.routes import Routes
from clubs.access import Actor, Role
from games.models import Game
from tournaments import selectors
from tournaments.models import Event
from tournaments.selectors.round_games import PlannedRound, planned_round, planned_rounds
from tournaments.services import round_games

routes = Routes("Rounds")


class RoundGameSerializer(Output):
    number = serializers.IntegerField()
    game = serializers.CharField(source="game.pk")
    variant = serializers.CharField()
    chosen = serializers.BooleanField(source="is_chosen", help_text="Otherwise it is the event's game.")
    awaits_choice = serializers.BooleanField(help_text="With `game_each_round`, it cannot be published yet.")


class RoundGameChoiceSerializer(Input):
    number = serializers.IntegerField(min_value=1, help_text="The round's, counted through all the stages.")
    game = Id(Game, allow_null=True, help_text="The game's id. Null for the event's game.")
    variant = Name(allow_blank=True, default="")


@routes.get(EVENT + "round-games/", Role.VISITOR, takes=PageQuery, gives=RoundGameSerializer)
def list_round_games(actor: Actor, event: Event) -> list[PlannedRound]:
    """Of the rounds played, and of those to come as far as they are known."""
    return planned_rounds(selectors.overview(event))


@routes.post(
    EVENT + "round-games/", Role.ORGANISER, takes=RoundGameChoiceSerializer, gives=RoundGameSerializer
)
def set_round_game(actor: Actor, event: Event, number: int, game: Game | None, variant: str) -> PlannedRound:
    """For any round that is not published. Its matches are rated in that game's list."""
    round_games.set_round_game(event, number, game, variant, actor=actor)
    return planned_round(selectors.overview(event), number)

"""The games that a club plays."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Id, Input, Name, Output, Search
from api.paging import PageQuery
from api.routes import Routes
from api.visibility import find, visible
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict
from games.models import Game
from games.services import catalogue
from ratings import sides
from ratings.models import System
from ratings.services import choose_system
from transfer.catalogue import merging

routes = Routes("Games")


class EngineSerializer(Output):
    slug = serializers.CharField()
    variants = serializers.ListField(child=serializers.CharField(), help_text="The first is the default.")
    player_counts = serializers.ListField(child=serializers.IntegerField())


class TableSizes(serializers.ListField):
    def __init__(self, **options: Any) -> None:
        about = "What its events start with, the preferred size first. Empty until it is known."
        super().__init__(child=serializers.IntegerField(), max_length=20, help_text=about, **options)


class GameSerializer(Output):
    id = serializers.CharField()
    name = serializers.CharField()
    scoring = serializers.ChoiceField(Game.Scoring.values)
    roles = serializers.ListField(
        child=serializers.CharField(), help_text="Those that it has seen, to offer."
    )
    table_sizes = TableSizes()
    engine = EngineSerializer(
        source="strict_engine", allow_null=True, help_text="What every match of the game must fit."
    )
    record_engine = EngineSerializer(
        source="engine",
        allow_null=True,
        help_text="What a match with a record must fit. Chess has only this. Null if there are no records.",
    )
    rating_system = serializers.ChoiceField(System.values, source="rating_choice.system")
    rates_sides = serializers.BooleanField(
        help_text="False in a game from version 1.0.0, until it is switched."
    )

    def to_representation(self, game: Game) -> dict[str, Any]:
        shown = super().to_representation(game)
        return {**shown, "rating_system": shown["rating_system"] or System.GAMUT.value}


class GameQuery(PageQuery):
    q = Search()


class NewGameSerializer(Input):
    name = Name()
    scoring = serializers.ChoiceField(Game.Scoring.values, default=Game.Scoring.HIGHEST.value)
    table_sizes = TableSizes(default=list)


class GameChangeSerializer(Input):
    name = Name(required=False)
    scoring = serializers.ChoiceField(Game.Scoring.values, required=False)
    roles = serializers.ListField(child=Name(), max_length=catalogue.MOST_ROLES, required=False)
    table_sizes = TableSizes(required=False)
    rating_system = serializers.ChoiceField(System.values, required=False)
    rates_sides = serializers.BooleanField(
        required=False, help_text="A change applies to past matches too. `sides-effect/` shows it beforehand."
    )


class GameMergeSerializer(Input):
    duplicate = Id(Game)


@routes.get("games/", Role.VISITOR, takes=GameQuery, gives=GameSerializer)
def list_games(actor: Actor, **filters: Any) -> QuerySet[Game]:
    return visible(actor, Game).filter(**filters).select_related("rating_choice").order_by("plain_name", "id")


@routes.post("games/", Role.SCORER, takes=NewGameSerializer, gives=GameSerializer, status=201)
def add_game(actor: Actor, name: str, scoring: str, table_sizes: list[int]) -> Game:
    with writing(actor, Role.SCORER):
        if game := catalogue.find_game(actor.club, name):
            raise Conflict("name-taken", _("The club already has a game called “%(name)s”.") % {"name": game})
        return catalogue.add_game(name, scoring, table_sizes=table_sizes, actor=actor)


@routes.get("games/<slug:game_id>/", Role.VISITOR, gives=GameSerializer)
def get_game(actor: Actor, game: Game) -> Game:
    return game


@routes.patch("games/<slug:game_id>/", Role.ORGANISER, takes=GameChangeSerializer, gives=GameSerializer)
def edit_game(
    actor: Actor,
    game: Game,
    name: str = "",
    scoring: str = "",
    rating_system: str = "",
    rates_sides: bool | None = None,
    **lists: Any,
) -> Game:
    """Stored ranks stay as they are. The ratings follow."""
    with writing(actor, Role.ORGANISER):
        game.refresh_from_db()
        catalogue.edit_game(
            game, name=name or game.name, scoring=scoring or game.scoring, actor=actor, **lists
        )
        if rating_system:
            choose_system(game, rating_system, actor=actor)
        if rates_sides not in (None, game.rates_sides):
            sides.rate_sides(game, bool(rates_sides), actor=actor)
    return find(actor, Game, game.pk)


@routes.post("games/<slug:game_id>/merge/", Role.ORGANISER, takes=GameMergeSerializer, gives=GameSerializer)
def merge_games(actor: Actor, game: Game, duplicate: Game) -> Game:
    """The duplicate's matches, events and starting ratings become this game's, and it is gone for good."""
    merging.merge_games(duplicate, game, actor=actor)
    return find(actor, Game, game.pk)

"""Seasons. An event joins one through its own settings."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from api.fields import Echo, Input, Name, Points, Search
from api.paging import PageQuery
from api.routes import Routes
from api.visibility import visible
from clubs.access import Actor, Role
from clubs.search import named
from tournaments.models import Season
from tournaments.pairing import MAX_PLAYERS
from tournaments.services import seasons

routes = Routes("Seasons")

SEASON = "seasons/<slug:season_id>/"


class SeasonChangeSerializer(Input):
    name = Name(required=False)
    points_by_placing = serializers.ListField(child=Points(), max_length=MAX_PLAYERS, required=False)
    attendance_points = Points(required=False)
    best_of = serializers.IntegerField(
        min_value=1, max_value=1000, allow_null=True, required=False, help_text="How many results count."
    )


class NewSeasonSerializer(SeasonChangeSerializer):
    name = Name()


class SeasonSerializer(Echo, SeasonChangeSerializer):
    id = serializers.CharField()


class SeasonQuery(PageQuery):
    q = Search(source="search")


@routes.get("seasons/", Role.VISITOR, takes=SeasonQuery, gives=SeasonSerializer)
def list_seasons(actor: Actor, search: str = "") -> QuerySet[Season]:
    """The latest first."""
    return named(visible(actor, Season), search).order_by("-created_at", "id")


@routes.post("seasons/", Role.ORGANISER, takes=NewSeasonSerializer, gives=SeasonSerializer, status=201)
def create_season(actor: Actor, **settings: Any) -> Season:
    return seasons.create_season(actor=actor, **settings)


@routes.get(SEASON, Role.VISITOR, gives=SeasonSerializer)
def get_season(actor: Actor, season: Season) -> Season:
    return season


@routes.patch(SEASON, Role.ORGANISER, takes=SeasonChangeSerializer, gives=SeasonSerializer)
def edit_season(actor: Actor, season: Season, **settings: Any) -> Season:
    seasons.edit_season(season, actor=actor, **settings)
    return season


@routes.delete(SEASON, Role.ORGANISER)
def delete_season(actor: Actor, season: Season) -> None:
    """Its events stay."""
    seasons.delete_season(season, actor=actor)

"""Files to download."""

from typing import Any

from django.http import FileResponse
from rest_framework import serializers

from api.fields import Id, Input
from api.resources.events import EVENT
from api.resources.ratings import ListingQuery
from api.resources.seasons import SEASON
from api.routes import Routes
from clubs.access import Actor, Role
from games.models import Game
from tournaments.models import Event, Season
from transfer.backup.saving import club_download
from transfer.exports import files

routes = Routes("Exports")

_SHEETS = ("text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")


class SheetQuery(Input):
    format = serializers.ChoiceField(["csv", "xlsx"], source="file_format", default="csv")


class ResultsQuery(SheetQuery):
    game = Id(Game, required=False)


class RatingsQuery(SheetQuery, ListingQuery):
    pass


class StandingsSheetQuery(SheetQuery):
    teams = serializers.BooleanField(default=False, help_text="The teams' standings.")
    category = serializers.CharField(required=False, help_text="This category's standings.")


class RecordsQuery(Input):
    game = Id(Game, required=False)
    event = Id(Event, required=False)


@routes.get("exports/results/", Role.VISITOR, takes=ResultsQuery, downloads=_SHEETS)
def export_results(actor: Actor, **options: Any) -> FileResponse:
    """The confirmed matches, a row for each seat, in a layout that an import reads back."""
    return files.results_file(actor=actor, **options).response()


@routes.get("exports/ratings/", Role.VISITOR, takes=RatingsQuery, downloads=_SHEETS)
def export_ratings(actor: Actor, **options: Any) -> FileResponse:
    return files.ratings_file(actor=actor, **options).response()


@routes.get("exports/records/", Role.VISITOR, takes=RecordsQuery, downloads=("text/plain",))
def export_records(actor: Actor, **options: Any) -> FileResponse:
    """The record behind each verified match, in the order played."""
    return files.records_file(actor=actor, **options).response()


@routes.get("exports/" + EVENT, Role.VISITOR, takes=StandingsSheetQuery, downloads=_SHEETS)
def export_standings(actor: Actor, event: Event, **options: Any) -> FileResponse:
    return files.standings_file(event, actor=actor, **options).response()


@routes.get("exports/" + EVENT + "trf/", Role.VISITOR, downloads=("text/plain",))
def export_trf(actor: Actor, event: Event) -> FileResponse:
    """FIDE's Tournament Report File of its first stage, which must be rounds of one against one."""
    return files.trf_file(event, actor=actor).response()


@routes.get("exports/" + EVENT + "pgn/", Role.VISITOR, downloads=("application/vnd.chess-pgn",))
def export_pgn(actor: Actor, event: Event) -> FileResponse:
    """Its games of chess, with the moves of those that have a verified record."""
    return files.pgn_file(event, actor=actor).response()


@routes.get("exports/" + SEASON, Role.VISITOR, takes=SheetQuery, downloads=_SHEETS)
def export_season_standings(actor: Actor, season: Season, file_format: str) -> FileResponse:
    return files.season_file(season, file_format, actor=actor).response()


@routes.get("exports/club/", Role.OWNER, downloads=("application/octet-stream",))
def export_club(actor: Actor) -> FileResponse:
    """The whole club, without passwords, tokens or links, for another Gamut to load."""
    return club_download(actor=actor).response()

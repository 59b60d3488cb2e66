"""Making, changing and deleting seasons. An event joins one through its own settings."""

from copy import copy
from typing import Any

from django.utils.translation import gettext as _

from clubs import audit, names
from clubs.access import Actor, Role, writing
from clubs.errors import Refusal
from tournaments.models import Season
from tournaments.pairing import MAX_PLAYERS
from tournaments.services.common import check_fields, checked_points

SETTINGS = ("name", "points_by_placing", "attendance_points", "best_of")


def create_season(*, actor: Actor, **settings: Any) -> Season:
    season = Season(club=actor.club, **settings)
    with writing(actor, Role.ORGANISER):
        _check(season)
        season.save()
        audit.log(actor, "season.created", season)
    return season


def edit_season(season: Season, *, actor: Actor, **settings: Any) -> None:
    with writing(actor, Role.ORGANISER, season.club_id):
        season.refresh_from_db()
        wanted = copy(season)
        for name, value in settings.items():
            setattr(wanted, name, value)
        _check(wanted)
        audit.save_changes(actor, "season.edited", season, {name: getattr(wanted, name) for name in SETTINGS})


def delete_season(season: Season, *, actor: Actor) -> None:
    """Its events stay."""
    with writing(actor, Role.ORGANISER, season.club_id):
        audit.log(actor, "season.deleted", actor.club, before={"name": season.name})
        season.delete()


def _check(season: Season) -> None:
    season.name = names.tidy(season.name)
    placings = season.points_by_placing
    if not isinstance(placings, list | tuple) or not 0 < len(placings) <= MAX_PLAYERS:
        raise Refusal("bad-points", _("Give the points for each placing as a list, from first place down."))
    season.points_by_placing = [checked_points(points) for points in placings]
    season.attendance_points = checked_points(season.attendance_points or 0)
    check_fields(season)

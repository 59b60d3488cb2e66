from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import Actor, Role, writing
from clubs.errors import Refusal
from clubs.models import Club
from clubs.speech import in_a_row
from games.models import Game
from ratings.jobs import mark_stale
from ratings.loading import START
from ratings.models import HistoryLine, Milestone, Step, System, SystemChoice
from ratings.selectors import system_of


def choose_system(game: Game, system: str, *, actor: Actor) -> None:
    """Rate a game by Gamut's model or by plain Elo, from its first match on."""
    with writing(actor, Role.ORGANISER, game.club_id):
        if system not in System.values:
            message = _("“%(system)s” is not a rating system. Choose from: %(known)s.")
            raise Refusal("no-system", message % {"system": system, "known": in_a_row(System.values)})
        if (before := system_of(game)) != system:
            SystemChoice.objects.update_or_create(game=game, defaults={"system": system})
            audit.log(actor, "ratings.chosen", game, before={"system": before}, after={"system": system})
            mark_stale(game.club_id, [game.pk, None], START)


@transaction.atomic
def rebuild_club(club: Club) -> None:
    """Have jobs work out all of a club's lists afresh. Readers see the old ones meanwhile."""
    mark_stale(club.pk, [*club.games.values_list("pk", flat=True), None], START)


def forget_roles(club: Club, roles: Collection[str]) -> None:
    """For erasing: drop the lists' copies of these roles at once, and work the lists out afresh."""
    HistoryLine.objects.filter(calculation__rating_list__club=club, role__in=roles).update(role="")
    Milestone.objects.filter(calculation__rating_list__club=club).delete()
    for refit in Step.objects.filter(calculation__rating_list__club=club, settings__isnull=False):
        refit.settings = {**(refit.settings or {}), "roles": {}, "role_errors": {}}
        refit.save(update_fields=["settings"])
    rebuild_club(club)

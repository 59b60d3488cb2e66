"""One game that a club has under two names becomes one game, with one rating list."""

from django.db.models import Count, F, Q
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, Refusal
from clubs.models import AuditLine
from games.models import Game, Match, Play
from games.services.catalogue import remember_roles
from ratings import sides
from ratings.jobs import mark_stale
from ratings.loading import START
from ratings.models import StartingRating
from tournaments.models import Event, RoundGame
from transfer.imports import correcting
from transfer.models import Import, Meaning

# Every column that points at a game is in one of these two; a test sees to that.
REPOINTED = (Match, Play, Event, RoundGame, StartingRating, Meaning)
DROPPED = ("ratings.ratinglist", "ratings.stalemark", "ratings.systemchoice")

_WITH_VARIANTS = (Match, Event, RoundGame)


def merge_games(duplicate: Game, into: Game, *, actor: Actor) -> None:
    """All that was `duplicate`'s becomes `into`'s, for good. Files may go on using its name."""
    actor.require(Role.ORGANISER, into.club_id)
    with writing(actor, Role.ORGANISER, duplicate.club_id):
        _refuse_merge(duplicate, into, actor)
        if duplicate.rates_sides != into.rates_sides:
            sides.rate_sides(duplicate, into.rates_sides, actor=actor)
        _join_starting_ratings(duplicate, into)
        moved = Match.objects.filter(game=duplicate).count()
        if engine := into.strict_engine:
            for kind in _WITH_VARIANTS:
                kind._base_manager.filter(game=duplicate, variant="").update(variant=engine.variants[0])
        for model in REPOINTED:
            model._base_manager.filter(game=duplicate).update(game=into)
        # Their first rounds are seeded by the list that is about to change.
        events = Event.objects.filter(Q(game=into) | Q(round_games__game=into))
        events.update(version=F("version") + 1, draw_version=F("draw_version") + 1)
        remember_roles(into, duplicate.roles)
        if not into.table_sizes and not into.strict_engine:
            into.table_sizes = duplicate.table_sizes
            into.save(update_fields=["table_sizes"])
        _rewrite_ids(duplicate, into)
        Game.objects.filter(pk=duplicate.pk).delete()
        mark_stale(into.club_id, [into.pk, None], START)
        audit.log(
            actor,
            "game.merged",
            into,
            before={"name": duplicate.name},
            after={"name": into.name, "matches": moved},
        )


def _refuse_merge(duplicate: Game, into: Game, actor: Actor) -> None:
    if duplicate == into:
        raise Refusal("same-game", _("Choose two different games."))
    if actor.club.games.filter(pk__in=[duplicate.pk, into.pk]).count() != 2:
        raise Conflict("no-game", _("One of these games has been merged, or its import has been undone."))
    if actor.club.imports.filter(state=Import.State.SAVING).exists():
        raise Conflict("import-running", _("An import is being saved. Wait for it, or stop it."))
    duplicate.refresh_from_db()
    into.refresh_from_db()
    both = {"duplicate": duplicate, "into": into}
    if duplicate.engine_slug not in ("", into.engine_slug):
        message = _(
            "%(duplicate)s has rules for its records that %(into)s lacks, so it must be the game that stays."
        )
        raise Conflict("other-engine", message % both)
    has_events = duplicate.events.exists() or RoundGame.objects.filter(game=duplicate).exists()
    if has_events and duplicate.scoring != into.scoring:
        message = _(
            "%(duplicate)s has events, and is not scored as %(into)s is. Give both the same scoring first."
        )
        raise Conflict("other-scoring", message % both)
    if engine := into.strict_engine:
        matches = Match.objects.filter(game=duplicate).annotate(players=Count("seats"))
        rows = (kind._base_manager.filter(game=duplicate) for kind in _WITH_VARIANTS)
        if matches.exclude(players__in=engine.player_counts).exists() or any(
            each.exclude(variant__in=["", *engine.variants]).exists() for each in rows
        ):
            message = _("%(duplicate)s has a variant or a number of players that %(into)s does not allow.")
            raise Conflict("does-not-fit", message % both)


def _join_starting_ratings(duplicate: Game, into: Game) -> None:
    """A player who has one in both keeps that of the game that stays, with its gaps filled."""
    StartingRating.all_objects.filter(game__in=[duplicate, into], batch__published=False).delete()
    staying = {row.player_id: row for row in StartingRating.objects.filter(game=into)}
    for row in StartingRating.objects.filter(game=duplicate):
        if kept := staying.get(row.player_id):
            kept.rating = kept.rating or row.rating
            kept.federation_id = kept.federation_id or row.federation_id
            kept.save()
            row.delete()


def _rewrite_ids(duplicate: Game, into: Game) -> None:
    """Where no foreign key holds them."""
    lines = AuditLine.objects.filter(club=into.club_id)
    lines.filter(subject_model="games.game", subject_id=duplicate.pk).update(subject_id=into.pk)
    for line in lines.filter(Q(before__game_id=duplicate.pk) | Q(after__game_id=duplicate.pk)):
        for values in (line.before, line.after):
            if values.get("game_id") == duplicate.pk:
                values["game_id"] = into.pk
        lines.filter(pk=line.pk).update(before=line.before, after=line.after)
    for import_ in Import.objects.filter(club=into.club_id).exclude(corrections=[]):
        import_.corrections = correcting.with_game(import_.corrections, duplicate.pk, into.pk)
        import_.save(update_fields=["corrections"])

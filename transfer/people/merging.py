"""One person who has two players becomes one player, and two again if that was a mistake."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, Refusal
from clubs.models import Player, Receiver
from clubs.services.players import means_guest
from games.models import Match, Move
from games.signals import results_changed
from ratings import starting
from ratings.models import StartingRating
from tournaments.models import Entrant
from transfer.imports import aliases
from transfer.models import Merge
from transfer.people import entrants

# Every column that points at a player is in one of these two; a test sees to that.
# Those that a merge repoints, with the column by which it remembers their rows:
REPOINTED = {
    "clubs.player.merged_into": "pk",
    "clubs.receiver.player": "pk",  # unless both have one
    "games.move.player": "pk",
    "games.objection.player": "pk",
    "games.participant.player": "pk",
    "games.record.player": "pk",
    "games.report.player": "pk",
    "games.seat.player": "match",  # a seat's own id changes when its club moves
    "ratings.startingrating.player": "pk",  # but for the games in which both have one
    "tournaments.entrant.partner": "pk",
    "tournaments.entrant.player": "pk",
}
LEFT_ALONE = {
    "clubs.auditline.player",  # the log tells what happened under which name
    "clubs.link.player",  # an alias's link signs in as the player it belongs to
    "ratings.historyline.player",  # worked out again
    "ratings.milestone.player",
    "transfer.merge.alias",
    "transfer.merge.into",
    "transfer.sourceid.player",  # an import follows the alias
}

_STAYING = "staying"  # in `Merge.moved`: matches that undoing it leaves as they are
# What a starting rating may lack. Under these keys, `Merge.moved` has the rows that got it from the alias.
_GAPS = {"rating": None, "federation_id": ""}
_AT_ONCE = 500  # ids in one query


def merge_players(duplicate: Player, into: Player, *, actor: Actor) -> Merge:
    """All that was `duplicate`'s becomes `into`'s, and its name and private link go on working."""
    actor.require(Role.ORGANISER, into.club_id)
    with writing(actor, Role.ORGANISER, duplicate.club_id):
        _refuse_merge(duplicate, into, actor)
        _announce(duplicate)
        merge = Merge(alias=duplicate, into=into)
        met = _at_tables_of(duplicate).filter(seats__player=into)  # where one has substituted for the other
        merge.moved[_STAYING] = list(met.values_list("pk", flat=True))
        merge.entrants = entrants.join_all(duplicate, into)
        _fill_gaps(merge)
        for column, key in REPOINTED.items():
            rows, field = _rows_of(duplicate, column)
            if rows.model is StartingRating:
                rows = rows.exclude(game__in=_rows_of(into, column)[0].values("game"))
            if rows.model is Receiver and _rows_of(into, column)[0].exists():
                rows = rows.none()
            merge.moved[column] = list(rows.values_list(key, flat=True))
            rows.update(**{field: into})
        duplicate.merged_into = into
        duplicate.save()
        merge.save()
        _rerate(merge, into)
        audit.log(actor, "player.merged", into, after={"alias": duplicate.pk})
    return merge


def undo_merge(merge: Merge, *, actor: Actor) -> None:
    """The alias gets back what it had. Matches entered since stay put, except in its own events."""
    with writing(actor, Role.ORGANISER, merge.alias.club_id):
        if not (current := Merge.objects.select_related("alias", "into").filter(pk=merge.pk).first()):
            raise Conflict("merge-gone", _("This merge has been undone, or the person has been erased."))
        alias, holder = current.alias, current.into
        if holder.merged_into:
            message = _("%(name)s has since been merged into %(other)s. Undo that first.")
            raise Conflict("merged-again", message % {"name": holder, "other": holder.merged_into})
        for column, key in REPOINTED.items():
            rows, field = _rows_of(holder, column)
            for some in _in_parts(current.moved.get(column, [])):
                rows.filter(**{f"{key}__in": some}).update(**{field: alias})
        for field, empty in _GAPS.items():
            StartingRating.objects.filter(pk__in=current.moved.get(field, [])).update(**{field: empty})
        for notes in current.entrants:
            entrants.part(notes, alias, holder)
        at_own_tables = _at_tables_of(alias).exclude(pk__in=current.moved.get(_STAYING, []))
        for model in "games.seat", "games.report", "games.objection", "games.record":
            _rows_of(holder, f"{model}.player")[0].filter(match__in=at_own_tables).update(player=alias)
        Move.objects.filter(player=holder, record__match__in=at_own_tables).update(player=alias)
        alias.merged_into = None
        alias.save()
        _rerate(current, holder)
        current.delete()
        _announce(alias)
        audit.log(actor, "player.unmerged", holder, before={"alias": alias.pk})


def part_alias(alias: Player, *, actor: Actor) -> None:
    """Any other name of a player becomes a player of its own, with the matches that came under it."""
    with writing(actor, Role.ORGANISER, alias.club_id):
        alias.refresh_from_db()
        if not alias.merged_into_id or alias.erased:
            raise Conflict("merge-gone", _("This merge has been undone, or the person has been erased."))
        undo_merge(aliases.merge_of(alias), actor=actor)
        alias.refresh_from_db()


def _refuse_merge(duplicate: Player, into: Player, actor: Actor) -> None:
    if duplicate == into:
        raise Refusal("same-player", _("Choose two different players."))
    if actor.club.players.filter(pk__in=[duplicate.pk, into.pk], erased=False).count() != 2:
        raise Conflict("no-player", _("One of these players has been merged or erased."))
    duplicate.refresh_from_db()
    into.refresh_from_db()
    if means_guest(into.name) and not means_guest(duplicate.name):
        message = _(
            "“%(name)s” stands for any visitor. Rename that player first, or merge the other way round."
        )
        raise Refusal("guest-name", message % {"name": into})
    entrants.refuse_two_pairs(duplicate, into)
    shared = Match.all_objects.filter(seats__player=duplicate).filter(seats__player=into)
    if match := shared.first():
        message = _("%(one)s and %(other)s have sat at one table (%(match)s), so they are two people.")
        raise Conflict("same-table", message % {"one": duplicate, "other": into, "match": match})
    entrants.refuse_one_round(duplicate, into)


def _at_tables_of(player: Player) -> QuerySet[Match]:
    return Match.objects.filter(table__entries__entrant__in=Entrant.objects.of(player))


def _rows_of(player: Player, column: str) -> tuple[QuerySet[Any], str]:
    label, _dot, field = column.rpartition(".")
    return apps.get_model(label)._base_manager.filter(**{field: player}).order_by(), field


def _in_parts(ids: list[str]) -> Iterator[list[str]]:
    return (ids[start : start + _AT_ONCE] for start in range(0, len(ids), _AT_ONCE))


def _fill_gaps(merge: Merge) -> None:
    """In one game, a rating may have been given under one name and the federation id under the other."""
    for field, empty in _GAPS.items():
        offered = StartingRating.objects.filter(player=merge.alias).exclude(**{field: empty})
        gaps = StartingRating.objects.filter(
            player=merge.into, game__in=offered.values("game"), **{field: empty}
        )
        merge.moved[field] = list(gaps.values_list("pk", flat=True))
        gaps.update(**{field: Subquery(offered.filter(game=OuterRef("game")).values(field))})


def _rerate(merge: Merge, holder: Player) -> None:
    """A starting rating that comes or goes bears on the holder's own matches too."""
    moved = StartingRating.objects.filter(pk__in=merge.moved.get("ratings.startingrating.player", []))
    filled = StartingRating.objects.filter(pk__in=merge.moved.get("rating", []))
    for row in (moved.exclude(rating=None) | filled).select_related("game"):
        starting.rerate(row.game, [holder])


def _announce(player: Player) -> None:
    """Tell the ratings that this player's matches change hands."""
    latest_first = Match.objects.rated().filter(seats__player=player).reverse()
    earliest = {game: at for game, *at in latest_first.values_list("game", "date", "sequence")}
    for game_id, (day, sequence) in earliest.items():
        results_changed.send(Match, club_id=player.club_id, game_id=game_id, date=day, sequence=sequence)

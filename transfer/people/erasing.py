"""A person's name leaves the database. Their seats stay, so that nobody else's rating changes."""

import time
from collections.abc import Collection
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Q

from clubs import audit, disk, jobs
from clubs.access import Actor, Role, writing
from clubs.models import Job, Link, Player, Receiver
from clubs.services.players import twins_of
from games.distance.consequences import leave_all
from ratings.models import StartingRating
from ratings.services import forget_roles
from tournaments.models import Entrant
from tournaments.services.entrants import withdraw
from tournaments.services.pairs import part_pair
from transfer.imports.services import discard_pending
from transfer.models import Merge, SourceId
from transfer.people.mentions import Mentions
from transfer.people.prose import Search
from transfer.people.redacting import Meaning, Passage, Redactor, names_of, search_for

_COMPACT = "erasure.compact"
_SECONDS_FOR_WAITING_WRITERS = 0.3  # on SQLite, each tries for the lock every tenth of a second


class Preview(NamedTuple):
    going: list[Passage]
    likely: list[Passage]  # these stay, unless their ids are given to `erase_player`


def preview(player: Player, *, actor: Actor) -> Preview:
    actor.require(Role.ORGANISER, player.club_id)
    own = names_of(player)
    cells, redactor = search_for(own, player.club_id).cells(), Redactor(player, own)
    return Preview(redactor.passages(cells, Meaning.THEM), redactor.passages(cells, Meaning.PERHAPS))


def namesakes(player: Player) -> list[Player]:
    """The others whose own name holds the whole of one of this player's, if only without its spaces."""
    mentions, twins = Mentions(names_of(player)), set(twins_of(player.club, [player]))
    others = player.club.players.filter(erased=False).exclude(pk=player.pk)
    return [
        other
        for other in others
        if other in twins or any(found.is_whole for found in mentions.find(other.name))
    ]


def erase_player(player: Player, *, actor: Actor, also: Collection[str] = ()) -> None:
    """For good, with all their aliases. Erasing twice changes nothing.

    `also` has the ids of the preview's likely passages that do mean this person.
    """
    actor.require(Role.ORGANISER, player.club_id)
    searched_for = names_of(_current(player))
    search = search_for(searched_for, player.club_id)
    search.cells()  # the slow first search, made without the lock
    with writing(actor, Role.ORGANISER):
        if (person := _current(player)).erased:
            return
        if (own := names_of(person)) != searched_for:
            search = search_for(own, person.club_id)
        leave_all(person, actor)
        _leave_events(person, actor)
        discard_pending(actor=actor)
        redactor = Redactor(person, own)
        _rewrite(redactor, search, also, actor)
        _blank(person)
        audit.log(actor, "player.erased", person)
        _compact_later(person)

        def catch_up() -> None:
            """With what was sent meanwhile, and had to wait for the lock."""
            time.sleep(_SECONDS_FOR_WAITING_WRITERS)
            with writing(actor, Role.ORGANISER):
                if _rewrite(redactor, search, also, actor):
                    _compact_later(person)

        transaction.on_commit(catch_up, robust=True)


def _leave_events(person: Player, actor: Actor) -> None:
    """A partner who has yet to play stays in the event, alone."""
    unfinished = Entrant.objects.of(person).filter(event__finished_at=None)
    for pair in unfinished.exclude(partner=None):
        if not pair.has_played:
            part_pair(pair, actor=actor)
    for entrant in unfinished.exclude(status=Entrant.Status.WITHDRAWN):
        withdraw(entrant, actor=actor)


def _rewrite(redactor: Redactor, search: Search, also: Collection[str], actor: Actor) -> bool:
    cells = search.cells()
    changed = redactor.rewrite(cells, also)
    if changed and (roles := {cell.value for cell in cells if cell.prose.name == "games.seat.role"}):
        forget_roles(actor.club, roles)
    return changed


def _current(player: Player) -> Player:
    player.refresh_from_db()
    return player.merged_into or player


def _blank(player: Player) -> None:
    rows = list(Player.all_objects.filter(Q(pk=player.pk) | Q(merged_into=player)))
    Link.objects.filter(player__in=rows).delete()
    Receiver.objects.filter(player__in=rows).delete()
    Merge.objects.filter(alias__in=rows).delete()
    # Their starting ratings stay, since other ratings rest on them.
    StartingRating.all_objects.filter(player__in=rows).update(federation_id="")
    # An id that tells nothing stays, so that the next import does not bring the name back.
    SourceId.objects.filter(player__in=rows).exclude(value__regex="^[-0-9A-Fa-f]+$").delete()
    for row in rows:
        row.name, row.number, row.erased = "", 1, True
        row.save()


def _compact_later(player: Player) -> None:
    if connection.vendor == "sqlite":
        jobs.enqueue(_COMPACT, player.club_id, key="database")


@jobs.handler(_COMPACT)
def _compact(job: Job) -> None:
    """Old versions of rows linger in SQLite's free pages and its log, where anyone with the file can read."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        disk.require_room(disk.database_bytes())  # VACUUM writes all of it to the log
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")

"""Saves a plan: staged in short transactions that no reader sees, then published with one update."""

import datetime as dt
import json
import zlib
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import Any

from django.db import IntegrityError
from django.db.models import Min, Q
from django.utils.translation import gettext as _

from clubs import audit, jobs
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict
from clubs.models import Batch, Job, Player, new_id
from games.models import Game, Match, Record, Report, Seat
from games.services.catalogue import remember_roles
from games.services.matches import take_sequences
from games.signals import results_changed
from ratings.models import StartingRating
from transfer.imports import aliases, correcting, events, records, remembering, starting
from transfer.imports.facts import Facts
from transfer.imports.planning import Plan, progress_of_imports
from transfer.models import Chunk, Import, Meaning, Reading, RowKey, SourceId, Upload
from transfer.readers.packed import Packed

_SEATS_A_CHUNK, _CHUNKS_A_QUERY = 2000, 10


def enqueue(kind: str, import_: Import) -> Job:
    return jobs.enqueue(kind, import_.club_id, key=import_.pk, import_id=import_.pk)


def begin(import_: Import, plan: Plan, *, actor: Actor) -> bool:
    """Stage the plan's players and games, and queue its matches. False if the plan is out of date."""
    ids = _sorted_ids(len(plan.new))
    chunks = _chunks(plan, ids)
    corrected = ((change.row, change.match_id) for change in plan.corrections)
    aliased = aliases.matches_by_alias(chain(zip(plan.new, ids, strict=True), corrected))
    batch = Batch(club=actor.club)
    for row in (*plan.new_players, *plan.aliases, *plan.new_games, *plan.starting.rows):
        row.batch = batch
    for meaning in plan.meanings:
        meaning.batch = batch
    try:
        with writing(actor, Role.ORGANISER, import_.club_id):
            stored = Import.objects.filter(pk=import_.pk, state=Import.State.QUEUED)
            if progress_of_imports(actor.club) != plan.made_at or not (
                import_._state.adding or stored.exists()
            ):
                return False
            batch.save()
            Player.all_objects.bulk_create([*plan.new_players, *plan.aliases])
            Game.all_objects.bulk_create(plan.new_games)
            StartingRating.all_objects.bulk_create(plan.starting.rows)
            SourceId.objects.bulk_create(plan.source_ids)
            Meaning.objects.bulk_create(plan.meanings)
            Reading.objects.create(
                batch=batch,
                marks=plan.history.marks,
                choices=remembering.lasting(plan.choices, plan.history.outline),
                grew_from=plan.grew_from,
                gone=plan.gone,
            )
            import_.aliased = aliased
            import_.state, import_.batch = Import.State.SAVING, batch
            first_sequence = take_sequences(actor.club, len(plan.new)).start
            import_.counts = {**plan.counts, "chunks": len(chunks), "first_sequence": first_sequence}
            import_.corrections = [[c.match_id, c.before, c.after] for c in plan.corrections]
            import_.filled = plan.starting.gaps
            import_.event_rows = plan.event.as_json() if plan.event else {}
            import_.job = import_.job or enqueue("import.save", import_)
            import_.save()
            for start in range(0, len(chunks), _CHUNKS_A_QUERY):
                texts = (zlib.decompress(chunk).decode() for chunk in chunks[start : start + _CHUNKS_A_QUERY])
                Chunk.objects.bulk_create(Chunk(of_id=import_.pk, matches=text) for text in texts)
    except IntegrityError:  # someone has just added a player or a game that the plan adds too
        return False
    return True


def _sorted_ids(count: int) -> Packed[str]:
    """In id order, each chunk's rows fall together in the indexes, and saving stays linear."""
    piles: dict[str, Packed[str]] = defaultdict(Packed)
    for pk in (new_id() for _number in range(count)):
        piles[pk[0]].append(pk)
    return Packed(pk for first in sorted(piles) for pk in sorted(piles[first]))


def _chunks(plan: Plan, ids: Iterable[str]) -> list[bytes]:
    """As compressed JSON, since they are all held beside the plan until they are stored."""
    new = ((pk, offset, row) for offset, (pk, row) in enumerate(zip(ids, plan.new, strict=True)))
    # Without a place in the order, it is a stored match, which gains the row's key and perhaps its record.
    corrected = ((change.row, change.match_id) for change in plan.corrections)
    stored = ((pk, None, row) for row, pk in chain(plan.recognised, corrected))
    proved = {pk for _row, pk in plan.proved}
    chunks: list[bytes] = []
    matches: list[Any] = []
    seats, left = 0, len(plan.new) + len(plan.recognised) + len(plan.corrections)
    for pk, offset, row in chain(new, stored):
        record = records.packed(row.source) if offset is not None or pk in proved else None
        matches.append([pk, offset, row.key, facts := row.facts, record])
        seats, left = seats + len(facts.seats) + 10 * bool(record), left - 1
        if seats >= _SEATS_A_CHUNK or not left:
            chunks.append(zlib.compress(json.dumps(matches, separators=(",", ":")).encode(), 1))
            matches, seats = [], 0
    return chunks


def save_chunk(import_: Import, *, actor: Actor) -> bool:
    """Returns whether there was one left. The rows are built first, so that the lock is held briefly."""
    if not (chunk := import_.chunks.order_by("pk").first()):
        return False
    matches, kept, reports, keys = [], [], [], []
    seats: list[Seat] = []
    staged = {"club_id": import_.club_id, "batch_id": import_.batch_id}
    for pk, offset, key, values, record in json.loads(chunk.matches):
        facts = Facts.from_json(values)
        if record:
            kept.append(records.unpacked(record, facts, match_id=pk, user=actor.user, **staged))
        if offset is None:
            keys.append(RowKey(batch_id=import_.batch_id or "", match_id=pk, key=key))
            continue
        is_verified = bool(record) and kept[-1].verdict == Record.Verdict.VERIFIED
        matches.append(
            Match(
                id=pk,
                game_id=facts.game,
                variant=facts.variant,
                date=dt.date.fromisoformat(facts.date),
                sequence=import_.counts["first_sequence"] + offset,
                state=Match.State.CONFIRMED,
                verified=is_verified,
                unrated=facts.unrated,
                import_key=key,
                **staged,
            )
        )
        seats.extend(facts.seat_rows(pk))
        if is_verified:
            reports.append(records.report_of(kept[-1], facts))
    with writing(actor, Role.ORGANISER):
        if chunk.delete()[0]:  # or the import has been stopped meanwhile
            Match.all_objects.bulk_create(matches)
            Seat.objects.bulk_create(seats)
            Record.all_objects.bulk_create(kept)
            Report.objects.bulk_create(reports)
            still_there = Match.all_objects.only("pk").in_bulk([key.match_id for key in keys])
            RowKey.objects.bulk_create(key for key in keys if key.match_id in still_there)
    return True


def publish(import_: Import, *, actor: Actor) -> None:
    """Show all of it at once. Publishing twice changes nothing."""
    earliest, roles = earliest_rated(import_), _roles_by_game(import_)
    with writing(actor, Role.ORGANISER):
        if not Import.objects.filter(pk=import_.pk, state=Import.State.SAVING).update(
            state=Import.State.DONE
        ):
            return
        _follow_merges(import_)
        Batch.objects.filter(pk=import_.batch_id or "").update(published=True)
        Upload.objects.filter(of=import_).delete()
        for game_id, seen in roles.items():
            remember_roles(Game.objects.get(pk=game_id), seen)
        import_.filled = starting.fill(import_.filled)
        records.verify_known_matches(import_)
        import_.event_rows = events.save(import_, actor=actor)
        applied = correcting.apply(import_.corrections, actor=actor)
        aliases.note_matches(import_, import_.aliased)
        import_.state, import_.corrections, import_.aliased = Import.State.DONE, applied, {}
        import_.counts = {**import_.counts, "corrected": len(applied)}
        del import_.counts["chunks"], import_.counts["first_sequence"]
        import_.save()
        audit.log(actor, "import.finished", import_, after={"matches": import_.counts["matches"]})
        announce(import_, earliest)


def earliest_rated(import_: Import) -> dict[str, dt.date]:
    """For each game, the day from which this import bears on the ratings."""
    brought_to = StartingRating.all_objects.filter(batch=import_.batch_id or "").values("game")
    matches = Match.all_objects.filter(Q(unrated="") | Q(game__in=brought_to), batch=import_.batch_id or "")
    return dict(matches.confirmed().order_by().values_list("game").annotate(Min("date")))


def _roles_by_game(import_: Import) -> dict[str, list[str]]:
    seats = Seat.objects.filter(match__batch=import_.batch_id or "").exclude(role="").order_by()
    roles = defaultdict(list)
    for game_id, role in seats.values_list("match__game", "role").distinct():
        roles[game_id].append(role)
    return roles


def announce(import_: Import, earliest: dict[str, dt.date]) -> None:
    for game_id, date in earliest.items():
        results_changed.send(Match, club_id=import_.club_id, game_id=game_id, date=date, sequence=0)


def _follow_merges(import_: Import) -> None:
    """Players may have been merged while the matches were being saved."""
    merged = Player.all_objects.filter(club=import_.club_id).exclude(merged_into=None)
    stale = Seat.objects.filter(
        player__in=list(merged.values_list("pk", flat=True)), match__batch=import_.batch_id
    )
    for alias in merged.filter(pk__in=stale.values("player")):
        seats = stale.filter(player=alias)
        if seats.filter(match__seats__player=alias.merged_into_id).exists():
            raise Conflict("merged-meanwhile", _("Two players who meet in this file have just been merged."))
        seats.update(player=alias.merged_into_id)

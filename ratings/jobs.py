"""Keeping each list equal to what its matches give.

A new or recent match is rated in place: the steps from it on are replaced in one transaction. Anything
longer is a rebuild: a draft is written in slices that no reader sees, and one update publishes it.
Each slice loads, computes outside any transaction, and saves only if what it loaded is still current.
"""

import datetime
import time
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from clubs import jobs
from clubs.changes import raise_versions
from clubs.models import Job
from games.models import Game, Match
from ratings import careers, loading
from ratings.loading import Played, Position
from ratings.models import (
    Calculation,
    HistoryLine,
    Milestone,
    RatingList,
    StaleMark,
    Step,
    System,
    SystemChoice,
)
from ratings.pending import PendingSteps

_KIND = "ratings"
_IN_PLACE = 300  # the most matches that are taken back or rated in place
_SLICE = 1000
_SLICE_SECONDS = 1.0
_SWEPT_AT_ONCE = 10_000


def ratings_topic(pk: str) -> str:
    """For live pages: of a game's list, of a player's ratings, or of a club when a list has been rebuilt."""
    return f"{pk}-ratings"


def mark_stale(club_id: str, game_ids: Sequence[str | None], since: Position) -> None:
    """Call this in the transaction that changes the matches. No game means the all-games list."""
    StaleMark.objects.bulk_create(
        StaleMark(club_id=club_id, game_id=game_id, date=since.date, sequence=since.sequence)
        for game_id in game_ids
    )
    jobs.gather(
        _KIND, club_id, {f"{club_id} {game_id or 'all'}": {"game_id": game_id} for game_id in game_ids}
    )


def on_results_changed(*, club_id: str, game_id: str, date: datetime.date, sequence: int, **_: Any) -> None:
    mark_stale(club_id, [game_id, None], Position(date, sequence))


@jobs.handler(_KIND)
def update_list(job: Job) -> jobs.Again | None:
    game_id = job.payload["game_id"]
    if game_id and not Game.all_objects.filter(pk=game_id).exists():
        return None
    rating_list, _ = RatingList.objects.get_or_create(club_id=job.club_id, game_id=game_id)
    changes = {change.pk: Position(change.date, change.sequence) for change in _changes(rating_list)}
    if changes or rating_list.draft_id:
        twin = None if game_id else _only_list(job.club_id)
        if twin:
            done = _commit(rating_list, changes, live=None, draft=None, same_as=twin)
        else:
            done = _advance(rating_list, changes, job)
        if not done:
            return jobs.Again(_progress(rating_list))
    if job.payload.get("rebuilt"):
        if not _save_milestones(rating_list):
            return jobs.Again(1)
        del job.payload["rebuilt"]
    return jobs.Again(1) if _sweep(rating_list) else None


def _advance(rating_list: RatingList, changes: dict[int, Position], job: Job) -> bool:
    """Do one slice. Returns whether the list is now up to date."""
    pending, matches = _resume(rating_list, min(changes.values(), default=None))
    calculation = pending.calculation
    in_place = calculation.pk is not None and calculation.pk == rating_list.live_id
    finished = pending.rate(matches, may_pause=not in_place) and len(matches) < _SLICE

    with transaction.atomic():
        missed = _changes(rating_list).exclude(pending.end.later())
        if not changes.keys() >= set(missed.values_list("pk", flat=True)) or not _commit(
            rating_list, changes
        ):
            return False
        pending.save()
        fields = {"live": calculation, "draft": None, "same_as": None} if finished else {"draft": calculation}
        RatingList.objects.filter(pk=rating_list.pk).update(**fields)
    if finished and rating_list.game_id:
        is_rebuilt = not in_place and (rating_list.live_id or rating_list.draft_id)
        concerned = [rating_list.club_id] if is_rebuilt else pending.players
        raise_versions(rating_list.club_id, map(ratings_topic, [rating_list.game_id, *concerned]))
    if in_place:
        for player_id, count in careers.lacking_a_milestone(calculation, pending.players):
            careers.save_milestone(calculation, player_id, count)
    else:
        job.payload["rebuilt"] = True
    return finished


def _save_milestones(rating_list: RatingList) -> bool:
    """Do one slice of those that a new calculation lacks. Returns whether it has them all."""
    deadline = time.thread_time() + _SLICE_SECONDS
    for calculation in rating_list.calculations.filter(rating_list__live=F("pk")):
        for player_id, count in careers.lacking_a_milestone(calculation):
            careers.save_milestone(calculation, player_id, count)
            if time.thread_time() > deadline:
                return False
    return True


def _resume(rating_list: RatingList, stale_from: Position | None) -> tuple[PendingSteps, list[Played]]:
    """Carry on from the last step that is still right if little follows it, or else begin afresh."""
    choice = SystemChoice.objects.filter(game=rating_list.game_id).first() if rating_list.game_id else None
    system = choice.system if choice else System.GAMUT
    calculation = rating_list.calculations.filter(
        pk=rating_list.draft_id or rating_list.live_id or 0, system=system
    ).first()
    if calculation:
        steps = calculation.steps.order_by("-date", "-sequence", "-number")
        last = steps.first()
        base = steps.filter(stale_from.earlier()).first() if stale_from else last
        if last and base and last.matches - base.matches <= _IN_PLACE:
            matches = loading.matches_after(rating_list, Position(base.date, base.sequence), _SLICE)
            if rating_list.draft_id or len(matches) <= _IN_PLACE:
                return PendingSteps(calculation, base), matches
    calculation = Calculation(rating_list=rating_list, system=system)
    return PendingSteps(calculation, None), loading.matches_after(rating_list, loading.START, _SLICE)


@transaction.atomic
def _commit(rating_list: RatingList, changes: dict[int, Position], **fields: Any) -> bool:
    """Take the changes as dealt with, unless another worker has saved since the list was loaded."""
    as_loaded = RatingList.objects.filter(pk=rating_list.pk, revision=rating_list.revision)
    if not as_loaded.update(revision=F("revision") + 1, **fields):
        return False
    StaleMark.objects.filter(pk__in=changes).delete()
    return True


def _changes(rating_list: RatingList) -> QuerySet[StaleMark]:
    return StaleMark.objects.filter(club=rating_list.club_id, game=rating_list.game_id)


def _only_list(club_id: str) -> RatingList | None:
    """The list of the club's one rated game, if the all-games list would only repeat it."""
    played = Exists(Match.objects.rated().filter(game=OuterRef("pk")))
    games = list(Game.objects.filter(played, club=club_id)[:2])
    if len(games) != 1 or SystemChoice.objects.filter(game=games[0], system=System.ELO).exists():
        return None
    return RatingList.objects.get_or_create(club_id=club_id, game=games[0])[0]


def _progress(rating_list: RatingList) -> float:
    draft = Step.objects.filter(calculation=rating_list.draft_id or 0)
    done = draft.order_by("-number").values_list("matches", flat=True).first() or 0
    return done and min(done / max(rating_list.club.last_sequence, 1), 1)


def _sweep(rating_list: RatingList) -> bool:
    """Delete some of a calculation that is neither live nor the draft. Returns whether more may be left."""
    # A calculation is made the draft as it is saved, and one that has been dropped is never taken up again.
    retired = rating_list.calculations.exclude(rating_list__live=F("pk")).exclude(rating_list__draft=F("pk"))
    if not (calculation := retired.first()):
        return False
    for model in Milestone, HistoryLine, Step:
        some = model.objects.filter(calculation=calculation).values("pk")[:_SWEPT_AT_ONCE]
        if model.objects.filter(pk__in=some).delete()[0] == _SWEPT_AT_ONCE:
            return True
    calculation.delete()
    return retired.exists()

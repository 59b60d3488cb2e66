"""Switching whether a game rates its sides, and showing beforehand what that would do to its list."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, OuterRef, Q

from clubs import audit, changes, jobs, live
from clubs.access import Actor, Role, writing
from clubs.models import Job, Player
from games.consequences import matches_topic
from games.models import Game, Match, Seat
from games.models.match import MatchQuerySet
from games.results import UNORDERED
from ratings import loading, skill
from ratings.jobs import mark_stale, ratings_topic
from ratings.models import System
from ratings.selectors import Listing, system_of

_KIND = "ratings.effect"
_WHILE_WAITING = 1500  # matches. A job works out the effect on a longer list.
_WATCHED = 200  # of the latest matches, whose open pages are told

RatingsAndCounts = dict[Any, tuple[float, int]]  # by player: the rating, and the count of matches


@dataclass(frozen=True)
class Shift:
    """A rating is none where the player is not in the list."""

    player: Player
    before: float | None
    after: float | None
    matches_before: int
    matches_after: int

    @property
    def change(self) -> float | None:
        return None if self.before is None or self.after is None else self.after - self.before


def left_unrated(game: Game) -> MatchQuerySet:
    """The matches that are unrated only for having sides."""
    seats = Seat.objects.filter(match=OuterRef("pk"))
    others = Seat.objects.filter(match=OuterRef("match"), position__gt=OuterRef("position"))
    two_named = seats.filter(Exists(others.exclude(player=None))).exclude(player=None)
    has_order = seats.exclude(outcome=UNORDERED)
    return Match.objects.filter(
        _has_sides(), Exists(two_named), Exists(has_order), game=game, unrated=Match.Unrated.TEAMS
    )


def affected(game: Game, rated: bool) -> MatchQuerySet:
    """The matches that `rate_sides` would change."""
    return left_unrated(game) if rated else Match.objects.filter(_has_sides(), game=game, unrated="")


def _has_sides() -> Exists:
    return Exists(Seat.objects.filter(match=OuterRef("pk"), side=2))


def rate_sides(game: Game, rated: bool, *, actor: Actor) -> None:
    """Rate the game's matches between sides, past and to come, or leave them all unrated."""
    with writing(actor, Role.ORGANISER, game.club_id):
        game.refresh_from_db()
        matches = affected(game, rated)
        latest = list(matches.reverse().values_list("pk", flat=True)[:_WATCHED])
        if game.rates_sides == rated and not latest:
            return
        # Version 1.0.0 rated a few matches with sides as if everyone played alone.
        first = Match.objects.confirmed().filter(_has_sides(), game=game).first()
        count = matches.update(unrated="" if rated else Match.Unrated.TEAMS, revision=F("revision") + 1)
        game.rates_sides = rated
        game.save(update_fields=["rates_sides"])
        audit.log(actor, "sides.rated" if rated else "sides.unrated", game, after={"matches": count})
        changes.raise_versions(game.club_id, [matches_topic(game.club_id), *latest])
        if first:
            mark_stale(game.club_id, [game.pk, None], loading.Position(first.date, first.sequence))


def effect(game: Game, rated: bool, *, actor: Actor) -> list[Shift] | None:
    """The list as it would be, best first. None while a job is working it out: ask again."""
    actor.require(Role.ORGANISER, game.club_id)
    listing = Listing(actor.club, game)
    is_short = not _as_switched(game, rated)[_WHILE_WAITING:].exists()
    after = _replayed(game, rated) if is_short else _from_job(game, rated)
    if after is None:
        return None
    before: RatingsAndCounts = {line.player_id: (line.rating, line.matches) for line in listing.lines()}
    shifts = []
    for pk, player in Player.all_objects.in_bulk({*before, *after}).items():
        old, new = before.get(pk, (None, 0)), after.get(pk, (None, 0))
        shifts.append(Shift(player, old[0], new[0], old[1], new[1]))
    return sorted(shifts, key=lambda each: (each.after is None, -(each.after or 0), each.player.pk))


def _as_switched(game: Game, rated: bool) -> MatchQuerySet:
    matches = Match.objects.confirmed().filter(game=game)
    if rated:
        return matches.filter(Q(unrated="") | Q(pk__in=left_unrated(game).values("pk")))
    return matches.filter(~_has_sides(), unrated="")


def _replayed(game: Game, rated: bool) -> RatingsAndCounts:
    rater = skill.Rater(skill.Elo() if system_of(game) == System.ELO else skill.Gaussian())
    matches, position, recent = _as_switched(game, rated), loading.START, list[skill.Result]()
    while some := loading.load(matches.filter(position.later())[: skill.WINDOW], with_sides=True):
        position, recent = some[-1].position, recent[-skill.WINDOW :]
        for match in some:
            recent.append(match.result)
            if rater.rate(match.result):
                rater.refit(recent)
    skills: dict[Hashable, skill.Skill] = rater.skills
    return {player: (skill.rating(mean), count) for player, (mean, _, _, count) in skills.items()}


def _from_job(game: Game, rated: bool) -> RatingsAndCounts | None:
    """A job's answer holds until the game's matches or its list change."""
    waiting = affected(game, rated).confirmed().count()
    stamp = live.stamp(game.club_id, ratings_topic(game.pk)).rpartition(".")[2]
    key = f"{game.pk} {rated:d} {waiting} {stamp}"
    job = Job.objects.filter(key=f"{_KIND} {key}").exclude(state=Job.State.FAILED).first()
    if not job:
        jobs.enqueue(_KIND, game.club_id, key=key, game_id=game.pk, rated=rated)
    return job.result["ratings"] if job and job.state == Job.State.DONE else None


@jobs.handler(_KIND)
def _work_out_effect(job: Job) -> dict[str, Any]:
    game = Game.objects.filter(pk=job.payload["game_id"]).first()
    return {"ratings": _replayed(game, job.payload["rated"]) if game else {}}

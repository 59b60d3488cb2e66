"""Finding the match that someone is about to enter a second time, so that they can be asked."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import BigIntegerField, Case, Exists, OuterRef, Q, When

from clubs.access import Actor
from games.loading import LoadedMatch, load
from games.models import Game, Match, Seat
from games.results import Result, agree
from games.services.lineups import Lineup

_MOST_COMPARED = 50


def look_alike(
    game: Game, lineup: Lineup, results: Sequence[Result] | None, day: date, actor: Actor
) -> LoadedMatch | None:
    """A match of these very players that waits for a result or, at about that date, has this one.

    Another game between the same players has its own result, and is no look-alike. A table comes first.
    """
    if not (named := next(filter(None, lineup.players), None)):
        return None
    seated = Exists(Seat.objects.filter(match=OuterRef("pk"), player=named))
    lately = Q(date__range=(day - timedelta(days=1), day + timedelta(days=1)))
    candidates = Match.objects.filter(
        seated,
        Q(date=day, state=Match.State.CONFIRMED)
        | Q(lately | Q(scheduled=True), state__in=[Match.State.OPEN, Match.State.REPORTED]),
        club=game.club_id,
        game=game,
    )
    found = [
        loaded
        for loaded in load(candidates.select_related("game").reverse()[:_MOST_COMPARED])
        if _has_lineup(loaded, lineup) and _could_be(loaded, lineup, results, actor)
    ]
    found.sort(key=lambda each: each.match.sequence if each.match.is_still_to_play else 0)  # earliest fixture
    return min(found, key=lambda each: (each.match.is_confirmed, not each.match.scheduled), default=None)


def in_seat_order(loaded: LoadedMatch, lineup: Lineup, results: Sequence[Result]) -> list[Result]:
    """Results given in the lineup's order, in that of a look-alike's seats. Guests go in the order met."""
    left = list(zip(lineup.players, results, strict=True))
    return [left.pop([player for player, _ in left].index(seat.player))[1] for seat in loaded.seats]


def _has_lineup(loaded: LoadedMatch, lineup: Lineup) -> bool:
    players = [seat.player for seat in loaded.seats]
    if Counter(players) != Counter(lineup.players):
        return False
    ours = {frozenset(players[position] for position in side) for side in loaded.sides}
    theirs = {frozenset(lineup.players[position] for position in side) for side in lineup.groups}
    return ours == theirs


def _could_be(loaded: LoadedMatch, lineup: Lineup, results: Sequence[Result] | None, actor: Actor) -> bool:
    if results:
        mine = loaded.imposed(in_seat_order(loaded, lineup, results))
        claims = [loaded.result] if loaded.result else [loaded.claim(each).results for each in loaded.pending]
        if any(agree(mine, claim) for claim in claims):
            return True
    if loaded.match.is_confirmed or loaded.match.on_screen:
        return False
    # With another result from the same person, it is their next game, unless they are answering an objection.
    is_own = any(report.is_by(actor) for report in loaded.pending)
    return loaded.match.scheduled or loaded.match.disputed or not is_own


def open_tables(actor: Actor) -> list[Match]:
    """The events' tables at which this player sits, and which have no result yet."""
    if not actor.player:
        return []
    seated = Exists(Seat.objects.filter(match=OuterRef("pk"), player=actor.player))
    playing = actor.club.matches.filter(
        seated, scheduled=True, on_screen=False, state__in=[Match.State.OPEN, Match.State.REPORTED]
    )
    # A league's fixtures are many, so they come last, and the earliest of them first.
    fixture_order = Case(
        When(earliest_day__isnull=False, then="sequence"), default=0, output_field=BigIntegerField()
    )
    return list(playing.with_seats().order_by(fixture_order, "-date", "-sequence")[:3])

"""From rows to the plain data that `ratings.skill` works on."""

from collections.abc import Hashable, Iterable
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from clubs.models import Player
from games.models import Match, Seat
from games.results import UNORDERED
from ratings import skill
from ratings.models import Calculation, HistoryLine, RatingList, StartingRating, Step, System


class Position(NamedTuple):
    """A place in the order played."""

    date: date
    sequence: int

    # The plain bound on the date lets the database start from the right spot in its index.
    def earlier(self) -> Q:
        return Q(date__lte=self.date) & (Q(date__lt=self.date) | Q(sequence__lt=self.sequence))

    def later(self) -> Q:
        return Q(date__gte=self.date) & (Q(date__gt=self.date) | Q(sequence__gt=self.sequence))


START = Position(date.min, -1)


class Played(NamedTuple):
    position: Position
    match_id: str
    result: skill.Result
    unordered: tuple[Hashable, ...]  # the players whose places were entered as not known


def matches_after(rating_list: RatingList, position: Position, count: int) -> list[Played]:
    return load(_rated(rating_list).filter(position.later()).order_by("date", "sequence")[:count])


def matches_before(rating_list: RatingList, position: Position, count: int) -> list[Played]:
    return load(_rated(rating_list).filter(position.earlier()).order_by("-date", "-sequence")[:count])


def _rated(rating_list: RatingList) -> QuerySet[Match]:
    matches = Match.objects.rated()
    return (
        matches.filter(game=rating_list.game_id)
        if rating_list.game_id
        else matches.filter(club=rating_list.club_id)
    )


def load(matches: QuerySet[Match], *, with_sides: bool = False) -> list[Played]:
    """Seats come in one query, so that no match is seen half corrected.

    Version 1.0.0 rated a few matches with sides as if everyone played alone. So do the games that do not
    rate sides, unless `with_sides` says otherwise.
    """
    about_match = ("date", "sequence", "id", "game_id", "game__scoring", "game__rates_sides")
    rows = list(
        Seat.objects.filter(match__in=matches.values("pk"))
        .order_by("match__date", "match__sequence", "match_id", "position")
        .values_list(
            *(f"match__{column}" for column in about_match),
            *("rank", "number", "score", "side", "role", "outcome", "player_id"),
        )
    )
    brought = _brought({row[-1] for row in rows})
    played = []
    for about, seats in groupby(rows, itemgetter(slice(len(about_match)))):
        day, sequence, match_id, game_id, scoring, rates_sides = about
        places = [
            skill.Place(
                player_id,
                rank,
                number,
                skill.higher_is_better(score, scoring),
                side if side and (rates_sides or with_sides) else 0,
                role,
                brought.get((game_id, player_id)),
                outcome == UNORDERED,
            )
            for *_, rank, number, score, side, role, outcome, player_id in seats
        ]
        unordered = tuple(place.player for place in places if place.unordered)
        result = skill.Result.of(day, places, game_id)
        played.append(Played(Position(day, sequence), match_id, result, unordered))
    return played


def _brought(player_ids: set[str]) -> dict[tuple[str, str], float | None]:
    rows = StartingRating.objects.filter(player__in=player_ids).values_list("game", "player", "rating")
    return {(game_id, player_id): rating for game_id, player_id, rating in rows}


def players_among(player_ids: Iterable[object]) -> QuerySet[Player]:
    return Player.all_objects.filter(pk__in=[player_id for player_id in player_ids if player_id])


def last_lines(lines: QuerySet[HistoryLine], players: QuerySet[Player]) -> QuerySet[HistoryLine]:
    """Each of these players' last line among `lines`."""
    last = lines.filter(player=OuterRef("pk")).order_by("-step").values("pk")[:1]
    return HistoryLine.objects.filter(pk__in=players.order_by().annotate(line=Subquery(last)).values("line"))


def last_refit(step: Step) -> Step | None:
    refits = Step.objects.filter(
        calculation=step.calculation_id, number__lte=step.number, settings__isnull=False
    )
    return refits.order_by("-number").first()


def model_of(calculation: Calculation, refit: Step | None) -> skill.Model:
    if calculation.system == System.ELO:
        return skill.Elo()
    return skill.Gaussian(**refit.settings) if refit and refit.settings else skill.Gaussian()

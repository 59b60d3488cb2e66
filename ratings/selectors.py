"""Reading ratings. Each query finds the live calculation for itself, so it sees one list whole."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from clubs import live
from clubs.models import Club, Player
from games.consequences import matches_topic
from games.models import Game, Match, Seat
from games.results import LOST, WON
from ratings import careers, loading, skill
from ratings.careers import Career
from ratings.models import HistoryLine, RatingList, StaleMark, StartingRating, Step, System, SystemChoice

PROVISIONAL_MATCHES = 10  # with fewer, a rating is provisional
INACTIVE_AFTER = timedelta(days=365)  # without a match, counted back from the list's latest


@dataclass(frozen=True)
class Entry:
    """A player's row in a list."""

    player: Player
    rating: float
    deviation: float | None  # one standard deviation; Elo has none
    matches: int
    last_played: date
    status: str  # "established", "provisional" or "inactive"


class Advantage(NamedTuple):
    """A seat's or a role's, in rating points over the average one, with a 95% interval."""

    points: float
    low: float
    high: float
    table_size: int = 0
    seat: int = 0
    role: str = ""

    @classmethod
    def of(cls, mean: float, error: float, **whose: Any) -> "Advantage":
        points, reach = skill.POINTS * mean, skill.POINTS * 1.96 * error
        return cls(points, points - reach, points + reach, **whose)

    @property
    def is_clear(self) -> bool:
        return self.low > 0 or self.high < 0


class Together(NamedTuple):
    """A game's cooperative matches."""

    won: int
    lost: int
    unknown: int

    @property
    def share_won(self) -> float | None:
        return self.won / (self.won + self.lost) if self.won or self.lost else None


class Listing:
    """A game's ratings, or without a game the all-games list; as they are now, or at the end of a date."""

    def __init__(self, club: Club, game: Game | None = None, as_of: date | None = None) -> None:
        self.club, self.game, self.as_of = club, game, as_of
        self._list = RatingList.objects.filter(club=club, game=game)
        calculation = Subquery(self._list.values(shown=Coalesce("live", "same_as__live")))
        self._steps = Step.objects.filter(calculation=calculation).order_by("-date", "-sequence", "-number")
        self._lines = HistoryLine.objects.filter(calculation=calculation)
        if as_of:
            self._steps = self._steps.filter(date__lte=as_of)
            self._lines = self._lines.filter(step__lte=Subquery(self._steps.values("number")[:1]))

    @cached_property
    def last_step(self) -> Step | None:
        """It has the count of matches and the tally of predictions. None if nothing is rated."""
        return self._steps.select_related("calculation").first()

    @cached_property
    def last_refit(self) -> Step | None:
        return self.last_step and loading.last_refit(self.last_step)

    @cached_property
    def model(self) -> skill.Model:
        if self.last_step:
            return loading.model_of(self.last_step.calculation, self.last_refit)
        return skill.Elo() if self.game and system_of(self.game) == System.ELO else skill.Gaussian()

    @property
    def is_elo(self) -> bool:
        return isinstance(self.model, skill.Elo)

    @cached_property
    def day(self) -> date:
        return min(self.as_of or date.max, self.club.today())

    def is_being_updated(self) -> bool:
        changes = StaleMark.objects.filter(club=self.club, game=self.game)
        return (
            changes.exists()
            or self._list.filter(Q(draft__isnull=False) | Q(same_as__draft__isnull=False)).exists()
        )

    def lines(self, players: Iterable[Player] | None = None) -> QuerySet[HistoryLine]:
        """The last line of everyone who has a rated match, best first. `entries` turns them into rows."""
        if isinstance(players, QuerySet):
            lines = loading.last_lines(self._lines, players)
        elif players is not None:
            lines = loading.last_lines(self._lines, loading.players_among(player.pk for player in players))
        elif self.as_of:
            lines = loading.last_lines(self._lines, Player.all_objects.filter(club=self.club))
        else:
            lines = self._lines.filter(is_latest=True)
        return lines.order_by("-mean", "pk")

    def lines_by_status(self, players: Iterable[Player] | None = None) -> QuerySet[HistoryLine]:
        """The established players, then the provisional, then the inactive."""
        status = Case(
            When(last_played__lt=self._active_since, then=2),
            When(matches__lt=PROVISIONAL_MATCHES, then=1),
            default=0,
        )
        return self.lines(players).order_by(status, "-mean", "pk")

    def past_order(self) -> list[int]:
        """The ids of `lines_by_status`. A past list is slow to find, and lasts as long as its last step."""
        if not self.last_step:
            return []
        key = f"past-list:{self.club.pk}:{self.last_step.pk}"
        if (ids := cache.get(key)) is None:
            cache.set(key, ids := list(self.lines_by_status().values_list("pk", flat=True)), timeout=None)
        return list(ids)

    def established(self) -> QuerySet[HistoryLine]:
        return self.lines().filter(last_played__gte=self._active_since, matches__gte=PROVISIONAL_MATCHES)

    def place_of(self, entry: Entry) -> int | None:
        """Among the established players, if this is one."""
        if entry.status != "established":
            return None
        own = self.history(entry.player)
        mean, pk = Subquery(own.values("mean")[:1]), Subquery(own.values("pk")[:1])
        return 1 + self.established().filter(Q(mean__gt=mean) | Q(pk__lt=pk), mean__gte=mean).count()

    def entries(self, lines: Iterable[HistoryLine] | None = None) -> list[Entry]:
        """Rows for these lines, or for the whole list."""
        lines = list(self.lines() if lines is None else lines)
        players = Player.all_objects.in_bulk([line.player_id for line in lines])
        return [self._entry(line, players[line.player_id]) for line in lines if line.player_id in players]

    def _entry(self, line: HistoryLine, player: Player) -> Entry:
        variance = self.model.variance_on(self.day.toordinal(), line.variance, line.last_played.toordinal())
        if line.last_played < self._active_since:
            status = "inactive"
        else:
            status = "provisional" if line.matches < PROVISIONAL_MATCHES else "established"
        deviation = None if self.is_elo else skill.deviation(variance)
        return Entry(player, line.rating, deviation, line.matches, line.last_played, status)

    @cached_property
    def _active_since(self) -> date:
        """A match that is dated in the future is a slip, and says nothing of who still plays."""
        step = self.last_step
        if step and step.date > self.day:
            step = self._steps.filter(date__lte=self.day).first()
        latest = step.date if step else date.min
        return max(latest, date.min + INACTIVE_AFTER) - INACTIVE_AFTER

    def history(self, player: Player) -> QuerySet[HistoryLine]:
        """A line for each of the player's rated matches and for each refit, the latest first."""
        return self._lines.filter(player=player).order_by("-step")

    def lines_of(self, match: Match) -> QuerySet[HistoryLine]:
        step = self._steps.filter(date=match.date, sequence=match.sequence).order_by("number")
        return self._lines.filter(step=Subquery(step.values("number")[:1]), match=match).order_by(
            "rank", "pk"
        )

    def career(self, player: Player) -> Career:
        step = self.last_step
        return careers.read(step.calculation, player.pk, step.number) if step else Career()

    @cached_property
    def only_game(self) -> Game | None:
        """The game whose list this all-games list repeats, if there is one."""
        return Game.objects.filter(pk=Subquery(self._list.values("same_as__game"))).first()

    def brought(self, players: Iterable[Player]) -> dict[str, float]:
        """The starting ratings of those who have one, by their ids."""
        rows = StartingRating.objects.filter(game=self.game or self.only_game, player__in=players)
        return {pk: rating for pk, rating in rows.values_list("player", "rating") if rating is not None}

    def seat_advantages(self) -> list[Advantage]:
        """As measured at the last refit, for the sizes of table whose seats are known."""
        model, found = self.model, []
        if isinstance(model, skill.Gaussian) and self.game:
            for size in sorted(map(len, model.seats.values())):
                key = skill.seat_key(self.game.pk, size)
                measured = enumerate(zip(model.seats[key], model.seat_errors[key], strict=True), 1)
                found += [Advantage.of(*each, table_size=size, seat=seat) for seat, each in measured]
        return found

    def role_advantages(self) -> list[Advantage]:
        """As measured at the last refit, the best first."""
        model, game_id = self.model, self.game.pk if self.game else ""
        if not isinstance(model, skill.Gaussian) or len(worth := model.roles.get(game_id, {})) < 2:
            return []
        average, errors = fmean(worth.values()), model.role_errors[game_id]
        found = [Advantage.of(mean - average, errors[role], role=role) for role, mean in worth.items()]
        return sorted(found, key=lambda each: (-each.points, each.role))


def current_ratings(game: Game, players: Iterable[Player]) -> dict[str, float]:
    """Ratings by player id. Until their first rated match, a player has the one that they brought, if any."""
    listing, players = Listing(game.club, game), list(players)
    return listing.brought(players) | {line.player_id: line.rating for line in listing.lines(players)}


def played_together(game: Game, as_of: date | None = None) -> Together | None:
    """None for a game without cooperative matches. They are counted once for each change to the club's."""
    matches = Match.objects.filter(game=game, unrated=Match.Unrated.COOPERATIVE).order_by()
    if not matches.exists():
        return None
    key = f"together:{game.pk}:{as_of}:{live.stamp(game.club_id, matches_topic(game.club_id))}"
    if (counts := cache.get(key)) is None:
        seats = Seat.objects.filter(
            match__in=matches.confirmed().filter(date__lte=as_of or date.max), position=0
        ).order_by()
        counts = dict(seats.values_list("outcome").annotate(count=Count("*")))
        cache.set(key, counts, timeout=None)
    won, lost = counts.get(WON, 0), counts.get(LOST, 0)
    return Together(won, lost, sum(counts.values()) - won - lost) if counts else None


def system_of(game: Game) -> str:
    return (
        SystemChoice.objects.filter(game=game).values_list("system", flat=True).first() or System.GAMUT.value
    )


def rated_games(club: Club, player: Player | None = None) -> QuerySet[Game]:
    """The games that have ratings, or in which this player has one, the most played first.

    Each has `rated_matches` and, for a player, their `rating`.
    """
    calculation = RatingList.objects.filter(game=OuterRef(OuterRef("pk"))).values("live")
    if player:
        rows: QuerySet[Any] = HistoryLine.objects.filter(
            calculation=Subquery(calculation), player=player
        ).order_by("-step")
    else:
        rows = Step.objects.filter(calculation=Subquery(calculation)).order_by("-number")
    games = club.games.annotate(rated_matches=Subquery(rows.values("matches")[:1]))
    if player:
        games = games.annotate(rating=skill.CENTRE + skill.POINTS * Subquery(rows.values("mean")[:1]))
    return games.filter(Exists(rows)).order_by("-rated_matches", "plain_name", "id")


def ratings_of(player: Player) -> list[dict[str, Any]]:
    """The `game` (an id), its `name`, the `rating` and the count of `matches`, the most played first."""
    lines = HistoryLine.objects.filter(
        calculation__rating_list__club=player.club_id,
        calculation__rating_list__live=F("calculation"),
        player=player,
        is_latest=True,
    ).values_list("calculation__rating_list__game", "calculation__rating_list__game__name", "mean", "matches")
    return [
        {"game": game, "name": name, "rating": skill.CENTRE + skill.POINTS * mean, "matches": matches}
        for game, name, mean, matches in lines.order_by("-matches", "pk")
        if game
    ]

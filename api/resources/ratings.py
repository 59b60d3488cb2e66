"""Rating lists, their history, and players' records."""

from typing import Any

from django.db.models import CharField, QuerySet, Value
from rest_framework import serializers

from api.fields import Id, Input, OfPlayer, Output, Search
from api.paging import PageQuery, Rows
from api.resources.matches import MATCH
from api.resources.players import PLAYER
from api.routes import Routes
from clubs import search
from clubs.access import Actor, Role
from clubs.models import Player
from games.models import Game, Match
from ratings import selectors
from ratings.careers import Performance, Rivalry
from ratings.models import HistoryLine
from ratings.selectors import Listing

routes = Routes("Ratings")


class ListingQuery(Input):
    game = Id(Game, required=False, help_text="The game's id. Without it, the list over all games.")
    as_of = serializers.DateField(required=False, help_text="As things stood at the end of this date.")


class ListingPageQuery(ListingQuery, PageQuery):
    pass


class RatingQuery(ListingPageQuery):
    player = Id(Player, required=False)
    q = Search(source="key")
    established = serializers.BooleanField(default=False, help_text="Leave out the provisional and inactive.")


class RatingSerializer(OfPlayer):
    rating = serializers.FloatField()
    deviation = serializers.FloatField(allow_null=True, help_text="One standard deviation. Elo has none.")
    matches = serializers.IntegerField()
    last_played = serializers.DateField()
    status = serializers.ChoiceField(["established", "provisional", "inactive"])


class RatingChangeSerializer(Output):
    date = serializers.DateField()
    match = serializers.CharField(
        source="match_id", allow_null=True, help_text="Null for a refit of the model."
    )
    rating = serializers.FloatField(help_text="After the change.")
    change = serializers.FloatField()
    rank = serializers.IntegerField(allow_null=True, help_text="Where a match has sides, it counts sides.")
    expected_finish = serializers.FloatField(allow_null=True)
    player = serializers.CharField(source="player_id")
    game = serializers.CharField(
        source="list_game", allow_null=True, help_text="Whose list it is in. Null for the all-games list."
    )


class RivalSerializer(Output):
    player = serializers.CharField()
    name = serializers.CharField()
    met = serializers.IntegerField()
    ahead = serializers.IntegerField(help_text="How often the player in the address finished ahead.")
    level = serializers.IntegerField()
    behind = serializers.IntegerField()
    unordered = serializers.IntegerField(help_text="Of those level, the times that the order is not known.")
    score = serializers.FloatField(help_text="The share of times ahead, level counting half.")
    expected_score = serializers.FloatField(help_text="As the ratings stood before each match.")


class PerformanceSerializer(Output):
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    score = serializers.FloatField(help_text="The share of opposing sides beaten, a tie counting half.")
    expected_score = serializers.FloatField(help_text="As the ratings stood before each match.")


class PartnerSerializer(PerformanceSerializer):
    player = serializers.CharField()
    name = serializers.CharField()


class RoleRecordSerializer(PerformanceSerializer):
    role = serializers.CharField()


class SeatRecordSerializer(Output):
    table_size = serializers.IntegerField()
    seat = serializers.IntegerField()
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    average_finish = serializers.FloatField(source="finish")
    expected_finish = serializers.FloatField()


class SeatAdvantageSerializer(Output):
    """In rating points over the table's average seat, with a 95% interval."""

    table_size = serializers.IntegerField()
    seat = serializers.IntegerField()
    points = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class RoleAdvantageSerializer(Output):
    """In rating points over the average role, with a 95% interval."""

    role = serializers.CharField()
    points = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class CooperativeRecordSerializer(Output):
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    unknown = serializers.IntegerField()


class RatingSummarySerializer(Output):
    updating = serializers.BooleanField(help_text="A job has yet to take in the latest results.")
    matches = serializers.IntegerField()
    share_called = serializers.FloatField(
        allow_null=True, help_text="Of all pairs of tablemates, those whose favourite finished ahead."
    )
    seat_advantages = SeatAdvantageSerializer(many=True)
    role_advantages = RoleAdvantageSerializer(many=True)
    cooperative = CooperativeRecordSerializer(allow_null=True, help_text="Null where the game has none.")


@routes.get("ratings/", Role.VISITOR, takes=RatingQuery, gives=RatingSerializer)
def list_ratings(
    actor: Actor, established: bool, player: Player | None = None, key: str = "", **which: Any
) -> Rows:
    """Everyone who has a rated match, best first."""
    listing = Listing(actor.club, **which)
    lines = listing.established() if established else listing.lines()
    if player:
        lines = lines.filter(player=player)
    if key:
        lines = lines.filter(player__in=search.players(actor.club, key))
    return Rows(lines, listing.entries)


@routes.get("ratings/summary/", Role.VISITOR, takes=ListingQuery, gives=RatingSummarySerializer)
def get_rating_summary(actor: Actor, **which: Any) -> dict[str, Any]:
    """Whether a list is up to date, how well it predicts, and what the seats and roles are worth."""
    listing = Listing(actor.club, **which)
    updating, step = listing.is_being_updated(), listing.last_step
    return {
        "updating": updating,
        "matches": step.matches if step else 0,
        "share_called": step.tally.share_called if step and step.pairs else None,
        "seat_advantages": listing.seat_advantages(),
        "role_advantages": listing.role_advantages(),
        "cooperative": listing.game and selectors.played_together(listing.game, listing.as_of),
    }


@routes.get(PLAYER + "rating-changes/", Role.VISITOR, takes=ListingPageQuery, gives=RatingChangeSerializer)
def list_rating_history(actor: Actor, player: Player, **which: Any) -> QuerySet[HistoryLine]:
    """The history of a player's rating, the latest first."""
    listing = Listing(actor.club, **which)
    return _in_list(listing.history(player), listing.game)


@routes.get(MATCH + "rating-changes/", Role.VISITOR, takes=PageQuery, gives=RatingChangeSerializer)
def list_rating_changes(actor: Actor, match: Match) -> list[HistoryLine]:
    """What a match did to its players' ratings in its game."""
    return list(_in_list(Listing(actor.club, match.game).lines_of(match), match.game))


def _in_list(lines: QuerySet[HistoryLine], game: Game | None) -> QuerySet[HistoryLine]:
    return lines.annotate(list_game=Value(game and game.pk, CharField()))


@routes.get(PLAYER + "rivals/", Role.VISITOR, takes=ListingPageQuery, gives=RivalSerializer)
def list_rivals(actor: Actor, player: Player, **which: Any) -> Rows:
    """A player's head-to-head results, the most met first."""
    rivals = Listing(actor.club, **which).career(player).rivals()
    return Rows([{"player": pk, **_figures(record, "met")} for pk, record in rivals], _named)


@routes.get(PLAYER + "partners/", Role.VISITOR, takes=ListingPageQuery, gives=PartnerSerializer)
def list_partners(actor: Actor, player: Player, **which: Any) -> Rows:
    """How a player has done with each partner, the most frequent first."""
    partners = Listing(actor.club, **which).career(player).partners()
    return Rows([{"player": pk, **_figures(record)} for pk, record in partners], _named)


@routes.get(PLAYER + "results-by-role/", Role.VISITOR, takes=ListingPageQuery, gives=RoleRecordSerializer)
def list_results_by_role(actor: Actor, player: Player, **which: Any) -> list[dict[str, Any]]:
    roles = Listing(actor.club, **which).career(player).roles()
    return [{"role": role, **_figures(record)} for role, record in roles]


@routes.get(PLAYER + "results-by-seat/", Role.VISITOR, takes=ListingPageQuery, gives=SeatRecordSerializer)
def list_results_by_seat(actor: Actor, player: Player, **which: Any) -> list[dict[str, Any]]:
    return [
        {"table_size": size, "seat": seat, **_figures(record, "finish", "expected_finish")}
        for size, seat, record in Listing(actor.club, **which).career(player).seats()
    ]


def _figures(record: Performance | Rivalry, *more: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in (*record._fields, "score", "expected_score", *more)}


def _named(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    players = Player.all_objects.in_bulk([row["player"] for row in rows])
    return [{**row, "name": players.get(row["player"], "")} for row in rows]

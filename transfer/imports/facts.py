"""A match as plain data that names nobody, for comparing, for waiting in a chunk, and for undoing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from games.models import Match, Seat
from games.models.match import SCORE_DECIMALS

_IDS_A_QUERY = 900


class SeatFacts(NamedTuple):
    player: str  # empty for a guest
    rank: int
    score: str  # empty for none
    number: int | None
    team: str


class Facts(NamedTuple):
    game: str
    date: str
    variant: str
    unrated: str
    seats: tuple[SeatFacts, ...]

    @classmethod
    def from_json(cls, values: Sequence[Any]) -> "Facts":
        game, date, variant, unrated, seats = values
        return cls(game, date, variant, unrated, tuple(SeatFacts(*seat) for seat in seats))

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(sorted(seat.player for seat in self.seats))

    @property
    def order(self) -> tuple[tuple[str, int], ...]:
        return tuple(sorted((seat.player, seat.rank) for seat in self.seats))

    def agrees_with(self, other: "Facts") -> bool:
        """The same result, though one of the two may lack the scores."""
        if (self.game, self.date, self.order) != (other.game, other.date, other.order):
            return False
        pairs = zip(*(sorted(seat[:3] for seat in facts.seats) for facts in (self, other)), strict=True)
        return all(ours == theirs or not (ours[2] and theirs[2]) for ours, theirs in pairs)

    def seat_rows(self, match_id: str) -> Iterator[Seat]:
        for position, (player, rank, score, number, team) in enumerate(self.seats):
            yield Seat(
                match_id=match_id,
                position=position,
                player_id=player or None,
                rank=rank or None,
                score=Decimal(score) if score else None,
                number=number,
                team=team,
            )


@lru_cache(maxsize=4096)
def score_text(score: Decimal | None) -> str:
    """As the database will keep it."""
    return "" if score is None else f"{round(score, SCORE_DECIMALS).normalize() + 0:f}"


def stored_facts(match_ids: Iterable[str]) -> dict[str, Facts]:
    ids, found = list(match_ids), {}
    for start in range(0, len(ids), _IDS_A_QUERY):
        some = ids[start : start + _IDS_A_QUERY]
        seats = defaultdict(list)
        rows = Seat.objects.filter(match__in=some).values_list(
            "match", "player", "rank", "score", "number", "team"
        )
        for match_id, player, rank, score, number, team in rows:
            seats[match_id].append(SeatFacts(player or "", rank or 0, score_text(score), number, team))
        matches = Match.objects.filter(pk__in=some).values_list("pk", "game", "date", "variant", "unrated")
        for pk, game, date, variant, unrated in matches:
            found[pk] = Facts(game, date.isoformat(), variant, unrated, tuple(seats[pk]))
    return found

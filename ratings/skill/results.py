"""What the models are told about a match, and what they keep about a player."""

from collections.abc import Hashable, Iterable, Sequence
from datetime import date
from math import hypot, sqrt
from operator import itemgetter
from typing import NamedTuple, SupportsFloat

CENTRE = 1500.0
# Skill is measured in standard deviations of one match's luck. At 200 points each, a gap between
# two ratings gives nearly the odds that it gives in Elo.
POINTS = 200.0

_RANK = itemgetter(1)
_ABSURD_SCORE = 1e50  # beyond this the arithmetic could overflow


class Place(NamedTuple):
    """One seat of a match. A guest has no player, and a higher score is better."""

    player: Hashable | None
    rank: int
    seat: int | None = None
    score: float | None = None


def higher_is_better(score: SupportsFloat | None, scoring: str) -> float | None:
    """A score as `Place` wants it, in a game won by the "highest" or the "lowest", or by "places"."""
    if score is None or scoring == "places":
        return None
    return -float(score) if scoring == "lowest" else float(score)


class Result(NamedTuple):
    """A match's places, best first, laid out to be replayed many times. Make one with `Result.of`."""

    day: int
    game: str
    players: tuple[Hashable | None, ...]
    ranks: tuple[int, ...]
    seats: tuple[int | None, ...]
    margins: Sequence[float]  # each score less the table's mean, if the scores can be used
    scatter: float  # the margins' standard deviation
    winner_only: bool  # the others share a rank because their order is unknown, so they did not tie

    @classmethod
    def of(cls, played_on: date, places: Iterable[Place], game: str = "") -> "Result":
        players, ranks, seats, scores = zip(*sorted(places, key=_RANK), strict=False)
        margins, scatter = _margins(ranks, scores)
        winner_only = not margins and len(ranks) > 2 and ranks[0] < ranks[1] == ranks[-1]
        return cls(played_on.toordinal(), game, players, ranks, seats, margins, scatter, winner_only)

    def outcome(self, a: int, b: int) -> float:
        """1 if the place at index `a` finished ahead of the one at `b`, 0 if behind, and half for a tie."""
        return 0.5 if self.ranks[a] == self.ranks[b] else float(self.ranks[a] < self.ranks[b])


def _margins(ranks: Sequence[int], scores: Sequence[float]) -> tuple[Sequence[float], float]:
    """Centre the scores and measure their scatter, unless one is missing or they contradict the ranks."""
    size = len(ranks)
    if None in scores or size < 2 or (scores[0] == scores[-1] and ranks[0] != ranks[-1]):
        return (), 0.0
    mean = sum(scores) / size
    margins = [scores[0] - mean]
    for index in range(1, size):
        score, above = scores[index], scores[index - 1]
        if score != above and (score > above or ranks[index] == ranks[index - 1]):
            return (), 0.0
        margins.append(score - mean)
    scatter = hypot(*margins) / sqrt(size - 1)
    return (margins, scatter) if scatter < _ABSURD_SCORE else ((), 0.0)


# The mean and variance of a player's skill, the day of their last match, and their count of matches.
# A plain tuple, because a fit makes millions of them.
Skill = tuple[float, float, int, int]
Skills = dict[Hashable, Skill]


def rating(mean: float) -> float:
    return CENTRE + POINTS * mean


def deviation(variance: float) -> float:
    return POINTS * sqrt(variance)

"""Plain Elo, for clubs that want to work out a change by hand. Seats, scores and time play no part."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import exp, log, tanh

from ratings.skill.results import POINTS, Result, Skill, Skills

K = 32  # the most that one match can move a rating, shared among the opponents
_LOG_ODDS = log(10) * POINTS / 400  # for each unit of skill: 400 points are odds of ten to one


@dataclass(frozen=True, slots=True)
class Elo:
    """Offers what `Gaussian` does, with every variance zero."""

    def variance_on(self, day: int, variance: float, last_day: int) -> float:
        return 0.0

    def before(self, skills: Skills, players: Sequence[Hashable | None], day: int) -> list[Skill]:
        return [skills.get(player, (0.0, 0.0, day, 0)) for player in players]

    def showings(self, table: Sequence[Skill], seats: Sequence[int | None], game: str) -> list[float]:
        return [skill[0] for skill in table]

    def chance(self, lead: float, variance: float) -> float:
        return (1 + tanh(_LOG_ODDS * lead / 2)) / 2  # the logistic curve, in a form that cannot overflow

    def win_chances(self, showings: Sequence[float], variances: Sequence[float]) -> list[float]:
        strengths = [exp(_LOG_ODDS * (showing - max(showings))) for showing in showings]
        return [strength / sum(strengths) for strength in strengths]

    def update(self, skills: Skills, result: Result) -> None:
        table = self.before(skills, result.players, result.day)
        surprises = [0.0] * len(table)
        for a, b in combinations(range(len(table)), 2):
            surprise = result.outcome(a, b) - self.chance(table[a][0] - table[b][0], 0.0)
            surprises[a] += surprise
            surprises[b] -= surprise
        for player, (mean, _, _, matches), surprise in zip(result.players, table, surprises, strict=True):
            if player is not None:
                step = K / POINTS * surprise / max(len(table) - 1, 1)
                skills[player] = (mean + step, 0.0, result.day, matches + 1)

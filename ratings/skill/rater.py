"""Rating a history, match by match. The site and the backtest both go through `Rater`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ratings.skill import fitting
from ratings.skill.elo import Elo
from ratings.skill.gaussian import Gaussian
from ratings.skill.results import Result, Skill, Skills

Model = Gaussian | Elo


class Forecast(NamedTuple):
    """What is expected of a table. Players are known by their index in it."""

    model: Model
    skills: list[Skill]
    showings: list[float]

    def chance(self, a: int, b: int) -> float:
        """That `a` finishes ahead of `b`, a tie counting half."""
        return self.model.chance(self.showings[a] - self.showings[b], self.skills[a][1] + self.skills[b][1])

    def expected_finish(self, index: int) -> float:
        return 1 + sum(self.chance(other, index) for other in range(len(self.skills)) if other != index)

    def win_chances(self) -> list[float]:
        return self.model.win_chances(self.showings, [skill[1] for skill in self.skills])


@dataclass
class Rater:
    """A history so far. To carry one on, `skills` needs to hold only those who are about to play."""

    model: Model = field(default_factory=Gaussian)
    skills: Skills = field(default_factory=dict)
    matches: int = 0

    def forecast(
        self, players: Sequence[Hashable | None], seats: Sequence[int | None], day: int, game: str = ""
    ) -> Forecast:
        table = self.model.before(self.skills, players, day)
        return Forecast(self.model, table, self.model.showings(table, seats, game))

    def rate(self, result: Result) -> bool:
        """Take the next match, and say whether `refit` is now due."""
        self.model.update(self.skills, result)
        self.matches += 1
        return isinstance(self.model, Gaussian) and fitting.is_due(self.matches)

    def refit(self, results: Sequence[Result]) -> Skills:
        """Fit the settings to the matches so far, of which the latest `WINDOW` suffice.

        Returns the skills that this revises: everyone's, worked out afresh under the new settings, or
        no one's once the history has outgrown the window.
        """
        assert isinstance(self.model, Gaussian)
        self.model = fitting.refit(self.model, results[-fitting.WINDOW :])
        revised = fitting.replay(self.model, results) if self.matches <= fitting.WINDOW else {}
        self.skills.update(revised)
        return revised

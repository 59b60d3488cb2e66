"""What a position is worth to each player, from 0 to 1: half for winning the match, and half for the lead.

The lead tells good moves from bad in far fewer playouts than wins alone, and keeps the computer trying
in a game that is already won or lost.
"""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from games.engines import Engine, State

Values = Sequence[float]
"""In player order."""

WON = 0.75
"""The least that a match won outright is worth."""


class Judge:
    def __init__(self, engine: Engine, legs: Sequence[State]) -> None:
        self._engine = engine
        self._earlier = legs[:-1]
        self.players = len(legs[-1].scores())
        self._legs_to_come = engine.legs(self.players) - len(legs)
        self._usual_lead = 1.0

    def calibrate(self, endings: Sequence[State]) -> None:
        """Learn from a few ways for the leg to end what a large lead is, as each game has its own points."""
        outcomes = [self._engine.outcome([*self._earlier, ending]) for ending in endings]
        squares = [lead**2 for outcome in outcomes for lead in self._leads(outcome.scores)]
        self._usual_lead = sqrt(fmean(squares) * (1 + self._legs_to_come)) or 1.0

    def values(self, state: State) -> Values:
        scores, ranks = self._engine.outcome([*self._earlier, state])
        if state.is_over and not self._legs_to_come:
            wins = [(rank == 1) / max(ranks.count(1), 1) for rank in ranks]
        else:
            wins = [1 / self.players] * self.players
        return [
            win / 2 + (1 + lead / (abs(lead) + self._usual_lead)) / 4
            for win, lead in zip(wins, self._leads(scores), strict=True)
        ]

    def _leads(self, scores: Sequence[float]) -> Sequence[float]:
        """How far each player is ahead of the others, of whom the best counts most."""
        merits = [-score for score in scores] if self._engine.lowest_wins else list(scores)
        if self.players == 1:
            return merits
        total, (best, second, *_) = sum(merits), sorted(merits, reverse=True)
        return [
            merit - ((total - merit) / (self.players - 1) + (second if merit == best else best)) / 2
            for merit in merits
        ]

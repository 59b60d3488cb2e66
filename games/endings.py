"""How players end a game that the board has not ended: with one of the engine's `declared_results`, or else
by a `notation.Concession`.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import notation
from games.engines import Engine

TAG = "Termination"
_ON_TIME, _NORMAL = "time forfeit", "normal"  # PGN's words


class How(StrEnum):
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time"


class Ending(NamedTuple):
    how: str
    loser: int | None  # none in a draw

    @classmethod
    def from_code(cls, code: str) -> "Ending":
        how, _space, loser = code.partition(" ")
        return cls(how, int(loser) if loser.isdecimal() and len(loser) < 3 else None)

    @property
    def code(self) -> str:
        return f"{self.how} {self.loser or 'draw'}"

    @property
    def termination(self) -> str:
        """The value of `TAG`. With the result, it tells the three ways apart."""
        return _ON_TIME if self.how == How.TIME else _NORMAL

    def label(self, names: Sequence[str]) -> str:
        if not self.loser:
            return _("Drawn on time") if self.how == How.TIME else _("Draw agreed")
        words = _("%(name)s lost on time") if self.how == How.TIME else _("%(name)s resigned")
        return words % {"name": names[self.loser - 1]}


def endings_of(engine: Engine) -> dict[Ending, tuple[float, ...]]:
    """Each with its scores. Time can run out for a draw too, when the opponent has too little to win with."""
    endings = {}
    for scores in sorted(engine.declared_results):
        loser = _loser(engine, scores)
        endings[Ending(How.RESIGNATION if loser else How.AGREEMENT, loser)] = scores
    return endings | {Ending(How.TIME, ending.loser): scores for ending, scores in endings.items()}


def ending_of(verdict: notation.Verdict) -> Ending | None:
    """None unless the record says how the players ended it."""
    if not (verdict.record and verdict.scores and verdict.is_declared):
        return None
    if concession := verdict.record.concession:
        return Ending(How.TIME if concession.on_time else How.RESIGNATION, concession.player)
    said = verdict.record.tag(TAG).lower()
    endings = endings_of(verdict.record.engine).items()
    return next(
        (each for each, scores in endings if (scores, each.termination) == (verdict.scores, said)), None
    )


def _loser(engine: Engine, scores: Sequence[float]) -> int | None:
    ranks = notation.ranks_of(engine, scores)
    return ranks.index(max(ranks)) + 1 if max(ranks) > 1 else None

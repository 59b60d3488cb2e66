"""Ranking the field, keeping what separated each row from the next."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from .outcomes import ZERO
from .tiebreaks import Cards, Figures, Rules, TieBreak


class Run(NamedTuple):
    """How a player fared in the knockout rounds: how far they got, their last place, their points there."""

    reached: int
    place: int = 0
    points: Fraction = ZERO


class Separation(NamedTuple):
    """The first thing to tell two rows apart: "reached", "place", "points" or a TieBreak."""

    criterion: str
    above: Fraction
    below: Fraction


@dataclass(frozen=True, slots=True)
class Row:
    player: str
    rank: int
    points: Fraction
    tiebreaks: Mapping[TieBreak, Fraction | None]
    #: Why this row stands above the next; None if they are level or this is the last.
    why: Separation | None


def standings(
    cards: Cards,
    rules: Rules,
    *,
    penalties: Mapping[str, Fraction] | None = None,
    runs: Mapping[str, Run] | None = None,
) -> list[Row]:
    """Rank players by their cards, one outcome a round. Level players share a rank and keep their order.

    A penalty lowers a player's own points and nobody's tie-breaks. Those with a run rank above the rest.
    """
    ranking = _Ranking(cards, rules, penalties or {}, runs or {})
    decisive = ("points", "place") if rules.carry_points else ("place", "points")
    ordered = list(ranking.split(list(cards), ("reached", *decisive, *rules.tiebreaks)))
    rows: list[Row] = []
    for level, why in ordered:
        rank = len(rows) + 1
        for player in level:
            values = {tiebreak: ranking.shown(player, tiebreak) for tiebreak in rules.tiebreaks}
            rows.append(
                Row(player, rank, ranking.points[player], values, why if player == level[-1] else None)
            )
    return rows


class _Ranking:
    def __init__(
        self, cards: Cards, rules: Rules, penalties: Mapping[str, Fraction], runs: Mapping[str, Run]
    ) -> None:
        self._rules = rules
        self._figures = Figures(cards, rules)
        self._runs = {player: runs.get(player, Run(0)) for player in cards}
        self._head_to_head: dict[str, Fraction] = {}
        self.points = {
            player: self._figures.points[player]
            - penalties.get(player, ZERO)
            + (run.points if rules.carry_points else ZERO)
            for player, run in self._runs.items()
        }

    def shown(self, player: str, tiebreak: TieBreak) -> Fraction | None:
        if tiebreak is TieBreak.HEAD_TO_HEAD:
            return self._head_to_head.get(player)
        return self._figures.of(player, tiebreak)

    def split(
        self, tied: list[str], criteria: Sequence[str], last: Separation | None = None
    ) -> Iterator[tuple[list[str], Separation | None]]:
        """Yield the groups that stay level, best first, each with what sets it above the next."""
        if len(tied) < 2 or not criteria:
            if tied:
                yield tied, last
            return
        criterion = criteria[0]
        values = self._values(tied, criterion)
        ordered = sorted(tied, key=values.__getitem__, reverse=not self._lowest_is_best(criterion))
        groups = [list(group) for _, group in groupby(ordered, key=values.__getitem__)]
        # Head-to-head starts afresh among those whom it leaves tied.
        again = criterion == TieBreak.HEAD_TO_HEAD and len(groups) > 1
        remaining = criteria if again else criteria[1:]
        for upper, lower in pairwise(groups):
            yield from self.split(upper, remaining, Separation(criterion, values[upper[0]], values[lower[0]]))
        yield from self.split(groups[-1], remaining, last)

    def _values(self, tied: list[str], criterion: str) -> dict[str, Fraction]:
        match criterion:
            case "reached":
                return {player: Fraction(self._runs[player].reached) for player in tied}
            case "place":
                return {player: Fraction(self._runs[player].place) for player in tied}
            case "points":
                return {player: self.points[player] for player in tied}
            case TieBreak.HEAD_TO_HEAD:
                results = self._figures.head_to_head(tied)
                for player, value in (results or {}).items():
                    self._head_to_head.setdefault(player, value)
                return results or dict.fromkeys(tied, ZERO)
        return {player: self._figures.of(player, TieBreak(criterion)) for player in tied}

    def _lowest_is_best(self, criterion: str) -> bool:
        by_score = criterion in (TieBreak.SCORE, TieBreak.SHARE)
        return criterion == "place" or (by_score and self._rules.lowest_score_wins)

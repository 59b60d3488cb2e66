"""Ranking the field, keeping what separated each row from the next."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, zip_longest
from typing import NamedTuple

from .field import Field, Rules
from .outcomes import ZERO, Cards, Outcome
from .tiebreaks import TIEBREAKS, Figure

#: Each criterion that was tried on a player, in order, with their value.
_Steps = tuple[tuple[str, Fraction | None], ...]


class Run(NamedTuple):
    """How a player fared in the knockout rounds: how far they got, their last place, their points there."""

    reached: int
    place: int = 0
    points: Fraction = ZERO
    #: Settles a shared place, the lower first. It stays 0 in a format that lets places be shared.
    seed: int = 0


class Separation(NamedTuple):
    """The first thing to tell two rows apart: "reached", "place", "seed", "points" or a tie-break's code."""

    criterion: str
    above: Fraction | None
    below: Fraction | None


@dataclass(frozen=True, slots=True)
class RankedRow:
    player: str
    points: Fraction
    #: By the tie-breaks' codes, in their order.
    figures: Mapping[str, Figure]
    card: Sequence[Outcome]
    steps: _Steps
    rank: int = 0
    #: Why this row stands above the next; None if they are level or this is the last.
    why: Separation | None = None

    @property
    def tiebreaks(self) -> dict[str, Fraction | None]:
        return {code: figure.value for code, figure in self.figures.items()}


def standings(
    cards: Cards,
    rules: Rules,
    *,
    penalties: Mapping[str, Fraction] | None = None,
    runs: Mapping[str, Run] | None = None,
    ratings: Mapping[str, Fraction] | None = None,
    own_values: Mapping[str, int] | None = None,
) -> list[RankedRow]:
    """Rank players by their cards, one outcome a round. Level players share a rank and keep their order.

    A penalty lowers a player's own points and nobody's tie-breaks. Those with a run rank above the rest.
    On a ladder, `own_values` are added to the points.
    """
    field, penalties, runs = Field(cards, rules, ratings or {}), penalties or {}, runs or {}
    carried = {player: run.points for player, run in runs.items() if rules.carry_points}
    own_values = own_values or {}
    points = {
        player: earned - penalties.get(player, ZERO) + carried.get(player, ZERO) + own_values.get(player, 0)
        for player, earned in field.points.items()
    }
    return _Ranking(field, points, runs).rows()


def team_standings(members: Mapping[str, Sequence[RankedRow]], tiebreaks: Sequence[str]) -> list[RankedRow]:
    """Rank teams by their members' points, and then as if each were one player with all their rounds."""
    cards = {team: [each for row in rows for each in row.card] for team, rows in members.items()}
    points = {team: sum((row.points for row in rows), ZERO) for team, rows in members.items()}
    return _Ranking(Field(cards, Rules(tiebreaks), {}), points, {}).rows()


def numbered(rows: Sequence[RankedRow]) -> list[RankedRow]:
    """Any of one ranking's rows, in its order, with ranks and reasons among themselves."""
    result, rank = [], 1
    for position, (row, below) in enumerate(zip_longest(rows, rows[1:]), 1):
        why = _separation(row, below) if below else None
        result.append(replace(row, rank=rank, why=why))
        if why:
            rank = position + 1
    return result


def _separation(upper: RankedRow, lower: RankedRow) -> Separation | None:
    for (criterion, above), (_, below) in zip(upper.steps, lower.steps, strict=False):
        if above != below:
            return Separation(criterion, above, below)
    return None


class _Ranking:
    def __init__(self, field: Field, points: Mapping[str, Fraction], runs: Mapping[str, Run]) -> None:
        self._field, self._points, self._runs = field, points, runs
        self._tiebreaks = {code: TIEBREAKS[code] for code in field.rules.tiebreaks}
        self._figures = {
            player: {code: tiebreak.figure(player, field) for code, tiebreak in self._tiebreaks.items()}
            for player in points
        }

    def rows(self) -> list[RankedRow]:
        carried = self._field.rules.carry_points
        decisive = ("points", "place", "seed") if carried else ("place", "seed", "points")
        first = ("reached", *decisive) if self._runs else ("points",)
        ordered = self._split(list(self._points), (*first, *self._tiebreaks), ())
        return numbered(
            [
                RankedRow(
                    player, self._points[player], self._figures[player], self._field.cards[player], steps
                )
                for player, steps in ordered
            ]
        )

    def _split(self, tied: list[str], criteria: Sequence[str], steps: _Steps) -> Iterator[tuple[str, _Steps]]:
        """Yield those whom `steps` left tied, best first."""
        if len(tied) < 2 or not criteria:
            yield from ((player, steps) for player in tied)
            return
        criterion, tiebreak = criteria[0], self._tiebreaks.get(criteria[0])
        values = self._values(tied, criterion)
        rising = tiebreak.lower_is_better(self._field) if tiebreak else criterion in ("place", "seed")
        ordered = sorted(tied, key=lambda player: values[player] or ZERO, reverse=not rising)
        ordered.sort(key=lambda player: values[player] is None)
        groups = [(value, list(group)) for value, group in groupby(ordered, key=values.__getitem__)]
        afresh = tiebreak and tiebreak.depends_on_the_tie and len(groups) > 1
        for value, group in groups:
            yield from self._split(group, criteria if afresh else criteria[1:], (*steps, (criterion, value)))

    def _values(self, tied: list[str], criterion: str) -> Mapping[str, Fraction | None]:
        if criterion == "points":
            return self._points
        if criterion in Run._fields:
            return {player: Fraction(getattr(self._runs.get(player, Run(0)), criterion)) for player in tied}
        tiebreak = self._tiebreaks[criterion]
        if not tiebreak.depends_on_the_tie:
            return {player: self._figures[player][criterion].value for player in tied}
        values = tiebreak.among(tied, self._field)
        for player, value in values.items():
            if self._figures[player][criterion].value is None:  # a row shows that of the widest tie
                self._figures[player][criterion] = Figure(value)
        return values

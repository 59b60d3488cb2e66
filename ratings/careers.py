"""A player's record in a list: with each partner, against each rival, in each role and from each seat.

Every fiftieth match, the job saves the record so far as a `Milestone`. A page reads the last one and the
few lines since, so it costs the same however long someone has played.
"""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from ratings import loading, skill
from ratings.models import Calculation, HistoryLine, Milestone, System

_EVERY = 50  # matches
_KEPT = 2  # so that a correction to a recent match leaves one standing
_MOST_POINTS = 300
_COLUMNS = (
    *("step", "date", "player", "match", "mean_before", "mean", "variance", "table_size", "seat", "rank"),
    *("finish", "expected_finish", "side", "role", "showing", "showing_variance", "unordered"),
)


class Rivalry(NamedTuple):
    ahead: int = 0
    level: int = 0
    behind: int = 0
    unordered: int = 0  # of those level, the matches in which their order is not known
    expected: float = 0.0  # times ahead, a tie counting half

    @property
    def met(self) -> int:
        return self.ahead + self.level + self.behind

    @property
    def tied(self) -> int:
        return self.level - self.unordered

    @property
    def score(self) -> float:
        return (self.ahead + self.level / 2) / self.met

    @property
    def expected_score(self) -> float:
        return self.expected / self.met


class Performance(NamedTuple):
    """Over some of a player's matches. A score is the share of opposing sides beaten, a tie counting half."""

    played: int = 0
    won: int = 0
    finishes: float = 0.0  # these four are sums
    expected_finishes: float = 0.0
    scores: float = 0.0
    expected_scores: float = 0.0

    @property
    def finish(self) -> float:
        return self.finishes / self.played

    @property
    def expected_finish(self) -> float:
        return self.expected_finishes / self.played

    @property
    def score(self) -> float:
        return self.scores / self.played

    @property
    def expected_score(self) -> float:
        return self.expected_scores / self.played


@dataclass
class Career:
    """Plain sums, which JSON can hold. Partners and rivals go by their ids."""

    lines: int = 0
    stride: int = 1  # `trace` has one of every so many lines
    trace: list[list[Any]] = field(default_factory=list)  # the day, mean and variance
    latest: list[Any] = field(default_factory=list)
    by_rival: dict[str, list[Any]] = field(default_factory=dict)
    by_partner: dict[str, list[Any]] = field(default_factory=dict)
    by_role: dict[str, list[Any]] = field(default_factory=dict)
    by_seat: dict[str, list[Any]] = field(default_factory=dict)

    def history(self) -> list[tuple[date, float, float]]:
        """Evenly spaced, from the first line to the last."""
        points = self.trace + ([self.latest] if (self.lines - 1) % self.stride else [])
        return [(date.fromordinal(day), mean, variance) for day, mean, variance in points]

    def rivals(self, most: int | None = None) -> list[tuple[str, Rivalry]]:
        """The most met first."""
        met = [sums[0] + sums[1] + sums[2] for sums in self.by_rival.values()]
        return [(rival, Rivalry(*self.by_rival[rival])) for rival in _largest(self.by_rival, met, most)]

    def partners(self, most: int | None = None) -> list[tuple[str, Performance]]:
        return _most_played(self.by_partner, most)

    def roles(self) -> list[tuple[str, Performance]]:
        return _most_played(self.by_role)

    def seats(self) -> list[tuple[int, int, Performance]]:
        """The size of the table, and the seat."""
        keys = ((key.partition("/"), sums) for key, sums in self.by_seat.items())
        return sorted((int(size), int(seat), Performance(*sums)) for (size, _, seat), sums in keys)

    def add(self, own: Any, others: Iterable[Any], model: skill.Model) -> None:
        """Take in one step: the player's line, and their tablemates'."""
        self._trace(own)
        if own.match is None:
            return
        size = own.table_size
        scores = ((size - finish) / (size - 1) for finish in (own.finish, own.expected_finish))
        performance = (1, int(own.rank == 1), own.finish, own.expected_finish, *scores)
        if own.seat:
            _add(self.by_seat, f"{size}/{own.seat}", performance)
        if own.role:
            _add(self.by_role, own.role, performance)
        for other in others:
            if own.side and other.side == own.side:
                _add(self.by_partner, other.player, performance)
            else:
                order = own.rank < other.rank, own.rank == other.rank, own.rank > other.rank
                unordered = order[1] and bool(own.unordered)
                _add(
                    self.by_rival, other.player, (*map(int, (*order, unordered)), _chance(own, other, model))
                )

    def _trace(self, line: Any) -> None:
        self.latest = [line.date.toordinal(), line.mean, line.variance]
        if self.lines % self.stride == 0:
            self.trace.append(self.latest)
        self.lines += 1
        if len(self.trace) > _MOST_POINTS:
            self.trace, self.stride = self.trace[::2], 2 * self.stride


def _add(sums: dict[str, list[Any]], key: str, values: tuple[Any, ...]) -> None:
    sums[key] = [a + b for a, b in zip(sums[key], values, strict=True)] if key in sums else list(values)


def _most_played(sums: dict[str, list[Any]], most: int | None = None) -> list[tuple[str, Performance]]:
    played = [values[0] for values in sums.values()]
    return [(key, Performance(*sums[key])) for key in _largest(sums, played, most)]


def _largest(keys: Iterable[str], counts: Sequence[int], most: int | None) -> list[str]:
    """A regular of a large club has thousands, so only those in the running are sorted."""
    least = min(heapq.nlargest(most or len(counts), counts), default=0)
    running = [(-count, key) for key, count in zip(keys, counts, strict=True) if count >= least]
    return [key for _count, key in sorted(running)[:most]]


def _chance(own: Any, other: Any, model: skill.Model) -> float:
    """Version 1.0.0 kept no showings. A duel's chance follows from its expected finish, and others nearly."""
    if own.table_size == 2:
        return float(2 - own.expected_finish)
    if own.showing is None or other.showing is None:
        return model.chance(own.mean_before - other.mean_before, own.variance + other.variance)
    return model.chance(own.showing - other.showing, own.showing_variance + other.showing_variance)


def read(calculation: Calculation, player_id: str, up_to_step: int) -> Career:
    milestones = Milestone.objects.filter(calculation=calculation, player=player_id, step__lte=up_to_step)
    since, sums = milestones.order_by("-step").values_list("step", "career").first() or (0, {})
    career = Career(**sums)
    model = skill.Elo() if calculation.system == System.ELO else skill.Gaussian(sharpness=1)
    own_lines = calculation.lines.filter(player=player_id, step__gt=since, step__lte=up_to_step)
    # A refit's step has a line for everyone, so only those of matches are read whole.
    tablemates = calculation.lines.filter(step__in=own_lines.exclude(match=None).values("step"))
    rows = tablemates.order_by("step", "pk").values_list(*_COLUMNS, named=True)
    tables = {step: list(lines) for step, lines in groupby(rows, attrgetter("step"))}
    for own in own_lines.order_by("step").values_list(*_COLUMNS, named=True):
        career.add(own, (line for line in tables.get(own.step, ()) if line.player != player_id), model)
    return career


def lacking_a_milestone(
    calculation: Calculation, player_ids: Iterable[str] | None = None
) -> list[tuple[str, int]]:
    """Each such player, with the count of matches at which it is due."""
    latest = calculation.lines.filter(is_latest=True)
    if player_ids is not None:
        latest = loading.last_lines(calculation.lines.all(), loading.players_among(player_ids))
    saved = Milestone.objects.filter(
        calculation=calculation, player=OuterRef("player"), matches=OuterRef("due")
    )
    lacking = latest.filter(matches__gte=_EVERY).annotate(due=F("matches") / _EVERY * _EVERY)
    return list(lacking.filter(~Exists(saved)).values_list("player", "due"))


def save_milestone(calculation: Calculation, player_id: str, matches: int) -> None:
    own = calculation.lines.filter(player=player_id, matches=matches).exclude(match=None)
    if not (line := own.order_by("-step").first()):
        return
    career = read(calculation, player_id, line.step)
    saved = Milestone.objects.filter(calculation=calculation, player=player_id)
    with transaction.atomic():
        # While this line stands, so do all before it.
        if HistoryLine.objects.select_for_update().filter(pk=line.pk).exists():
            fields = {"matches": matches, "career": vars(career)}
            saved.update_or_create(fields, calculation=calculation, player_id=player_id, step=line.step)
            saved.filter(matches__lte=matches - _KEPT * _EVERY).delete()

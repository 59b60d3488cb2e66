"""Rating a run of matches in memory, and writing it onto a calculation."""

import json
import time
from collections.abc import Hashable, Sequence
from dataclasses import asdict
from datetime import date
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from clubs.models import Player
from ratings import loading, skill
from ratings.loading import Played, Position
from ratings.models import Calculation, HistoryLine, Step

_SLICE_SECONDS = 1.0
_SLICE_LINES = 5000

Row = dict[str, Any]  # a step's or a line's columns; those left out are null


class PendingSteps:
    """The steps that follow `base` in a calculation, in place of whatever follows it now.

    Without a base, the calculation is new and has not been saved.
    """

    def __init__(self, calculation: Calculation, base: Step | None) -> None:
        self.calculation = calculation
        self.base_number = self._number = base.number if base else 0
        self.end = Position(base.date, base.sequence) if base else loading.START
        model = loading.model_of(calculation, base and loading.last_refit(base))
        self.rater = skill.Rater(model, matches=base.matches if base else 0)
        self._tally = base.tally if base else skill.Tally()
        self._steps: list[Row] = []
        self._lines: list[Row] = []
        self._old_latest: dict[Hashable, int] = {}  # the ids of players' last lines up to the base
        self._new_latest: dict[Hashable, Row] = {}
        self._earlier: list[skill.Result] | None = None

    def rate(self, matches: Sequence[Played], *, may_pause: bool) -> bool:
        """Returns whether it got through them all, rather than pausing at the end of a slice."""
        deadline = time.thread_time() + _SLICE_SECONDS
        if self.base_number:
            undone = set(self._undone_lines().values_list("player", flat=True))
            self._recall(loading.players_among(undone.union(*(match.result.players for match in matches))))
        for index, match in enumerate(matches):
            if may_pause and index and (len(self._lines) >= _SLICE_LINES or time.thread_time() > deadline):
                return False
            self.end = match.position
            if self._rate(match):
                self._refit(matches[: index + 1])
        return True

    def save(self) -> None:
        """Call this in a transaction."""
        if self.base_number:
            self._undone_lines().delete()
            self.calculation.milestones.filter(step__gt=self.base_number).delete()
            self.calculation.steps.filter(number__gt=self.base_number).delete()
        else:
            self.calculation.save()
        for is_latest in True, False:
            ids = [pk for player, pk in self._old_latest.items() if is_latest != (player in self._new_latest)]
            HistoryLine.objects.filter(pk__in=ids).update(is_latest=is_latest)
        for line in self._new_latest.values():
            line["is_latest"] = True
        self._insert(Step, self._steps)
        self._insert(HistoryLine, self._lines)

    @property
    def players(self) -> list[str]:
        """The ids of those whose latest line it may change."""
        return [str(player) for player in {*self._old_latest, *self._new_latest}]

    def _undone_lines(self) -> QuerySet[HistoryLine]:
        return self.calculation.lines.filter(step__gt=self.base_number)

    def _recall(self, players: QuerySet[Player]) -> None:
        for line in loading.last_lines(self.calculation.lines.filter(step__lte=self.base_number), players):
            self._old_latest[line.player_id] = line.pk
            self.rater.skills.setdefault(line.player_id, line.as_skill)

    def _rate(self, match: Played) -> bool:
        result = match.result
        forecast = self.rater.forecast(result)
        self._tally.add_match(forecast, result)
        refit_due = self.rater.rate(result)
        self._add_step()
        expected = [forecast.expected_finish(side) for side in range(len(result.ranks))]
        for index, (player, side) in enumerate(zip(result.players, result.sides(), strict=True)):
            if player is not None:
                rank = result.ranks[side]
                self._add_line(
                    player,
                    mean_before=forecast.skills[index][0],
                    match_id=match.match_id,
                    table_size=len(result.ranks),
                    seat=result.seats[side],
                    rank=rank,
                    finish=rank + (result.ranks.count(rank) - 1) / 2,
                    expected_finish=expected[side],
                    side=side + 1 if result.sizes else None,
                    role=result.roles[index] if result.roles else "",
                    unordered=player in match.unordered,
                    showing=forecast.showings[side] * forecast.model.pair_sharpness,
                    showing_variance=forecast.variances[side],
                )
        return refit_due

    def _refit(self, rated: Sequence[Played]) -> None:
        if self._earlier is None:
            self._earlier = []
            if self.base_number:
                rating_list = self.calculation.rating_list
                earlier = loading.matches_before(rating_list, rated[0].position, skill.WINDOW)
                self._earlier = [match.result for match in earlier]
                self._recall(Player.all_objects.filter(club=rating_list.club_id))
        before = dict(self.rater.skills)
        revised = self.rater.refit(self._earlier + [match.result for match in rated])
        self._add_step(settings=json.dumps(asdict(self.rater.model)))
        for player, (mean, *_) in revised.items():
            # Only a correction made meanwhile can bring in a stranger, and then this work is not saved.
            self._add_line(player, mean_before=before[player][0] if player in before else mean)

    def _add_step(self, **fields: Any) -> None:
        self._number += 1
        day, sequence = self.end
        step = {"number": self._number, "date": day, "sequence": sequence, "matches": self.rater.matches}
        self._steps.append(step | vars(self._tally) | fields)

    def _add_line(self, player: Hashable, **fields: Any) -> None:
        mean, variance, day, matches = self.rater.skills[player]
        self._new_latest[player] = line = {
            "step": self._number,
            "date": self.end.date,
            "player_id": player,
            "is_latest": False,
            "role": "",
            "mean": mean,
            "variance": variance,
            "last_played": date.fromordinal(day),
            "matches": matches,
            **fields,
        }
        self._lines.append(line)

    def _insert(self, model: type[Step | HistoryLine], rows: Sequence[Row]) -> None:
        """`bulk_create` would take several times as long, while SQLite's other writers wait."""
        quote = connection.ops.quote_name
        columns = [field.attname for field in model._meta.fields if field.name not in ("id", "calculation")]
        statement = (
            f"INSERT INTO {quote(model._meta.db_table)} (calculation_id, {', '.join(map(quote, columns))}) "
            f"VALUES (%s{', %s' * len(columns)})"
        )
        with connection.cursor() as cursor:
            cursor.executemany(statement, [(self.calculation.pk, *map(row.get, columns)) for row in rows])

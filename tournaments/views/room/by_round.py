"""The cross-table by round: whom each entrant met, from which seat, and what it earned."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from tournaments.scoring import Outcome
from tournaments.selectors import Overview, RoundView, Standing, start_numbers


class Cell(NamedTuple):
    outcome: Outcome | None
    #: By their rows' numbers.
    opponents: Sequence[int] = ()
    #: Such as White, where the game names the seats.
    seat: str = ""


class CrosstableLine(NamedTuple):
    """`number` counts the rows, which ranks do not: a cross-table names opponents by it."""

    number: int
    row: Standing
    cells: Sequence[Cell]
    #: Their starting number, where the format pairs by it.
    start: int | None


def lines(state: Overview, rows: Sequence[Standing]) -> list[CrosstableLine]:
    numbers = {row.entrant.pk: number for number, row in enumerate(rows, 1)}
    starts = start_numbers(state) if state.stages[0].format.has_start_numbers else {}
    seats = [*map(_seats, state.rounds)] or [{}] * max((len(row.outcomes) for row in rows), default=0)

    def cell(row: Standing, outcome: Outcome | None, seat_of: dict[str, str]) -> Cell:
        met = sorted(numbers[meeting.opponent] for meeting in outcome.meetings) if outcome else []
        return Cell(outcome, met, seat_of.get(row.entrant.pk, ""))

    return [
        CrosstableLine(
            number,
            row,
            [cell(row, *each) for each in zip_longest(row.outcomes, seats)],
            starts.get(row.entrant.pk),
        )
        for number, row in enumerate(rows, 1)
    ]


def _seats(round_: RoundView) -> dict[str, str]:
    """Only a duel's: at a larger table, the opponents fill the cell."""
    duels = (table for table in round_.tables if len(table.seated) == 2)
    return {place.entrant.pk: place.seat_name for table in duels for place in table.seated}

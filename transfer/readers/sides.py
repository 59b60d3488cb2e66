"""Who played together, and what follows from that for outcomes and seat numbers."""

from collections import defaultdict
from collections.abc import Sequence

from games.results import UNORDERED, grouped, sides_of_teams

from . import limits
from .history import FileSeat
from .text import fold


def settle_sides(seats: Sequence[FileSeat], *, together: bool = False, outcome: str = "") -> None:
    """Call this once the seats have their ranks.

    `together` is for a cooperative or solo match. It alone has an `outcome`, won or lost, if its file tells.
    """
    if together or any(seat.team for seat in seats):
        teams = ["all" if together else fold(seat.team) for seat in seats]
        for seat, side in zip(seats, sides_of_teams(teams, [seat.rank for seat in seats]), strict=True):
            seat.side = side
    if together:
        for seat in seats:
            seat.outcome = outcome
    elif any(seat.outcome for seat in seats):
        _settle_unordered(seats)
    if not _are_seat_numbers(seats):
        for seat in seats:
            seat.seat = None


def _sides(seats: Sequence[FileSeat]) -> list[list[FileSeat]]:
    return [[seats[position] for position in side] for side in grouped([seat.side for seat in seats])]


def _settle_unordered(seats: Sequence[FileSeat]) -> None:
    """A place is unknown only if several sides share it: those who lost two against two were second."""
    by_rank = defaultdict(list)
    for side in _sides(seats):
        if any(seat.outcome == UNORDERED for seat in side):
            by_rank[side[0].rank].append(side)
    for sides in by_rank.values():
        for side in sides:
            for seat in side:
                seat.outcome = UNORDERED if len(sides) > 1 else ""


def _are_seat_numbers(seats: Sequence[FileSeat]) -> bool:
    """Only a side's members can share one, whatever the heading says."""
    numbers = [seat.seat for seat in seats if seat.seat]
    if max(numbers, default=0) > limits.MAX_SEATS:
        return False
    different = len(set(numbers))
    return different == len(numbers) or different == sum(
        len({seat.seat for seat in side if seat.seat}) for side in _sides(seats)
    )

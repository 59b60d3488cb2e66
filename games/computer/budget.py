"""How long the computer may think."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

Clock = Callable[[], float]


class Limit(NamedTuple):
    """When to stop: at this count of work or at this reading of the clock, whichever comes first."""

    work: float
    time: float


class Budget:
    """Time and work to spend. Work is counted in moves tried, so it is the same on every machine."""

    def __init__(self, seconds: float | None, work: int | None, clock: Clock) -> None:
        self.work_done = 0
        self.clock = clock
        self.end = Limit(inf if work is None else work, inf if seconds is None else clock() + seconds)

    def share(self, fraction: float) -> Limit:
        """The limit that takes this fraction of what is left."""
        work, now = self.work_done, self.clock()
        return Limit(work + fraction * (self.end.work - work), now + fraction * (self.end.time - now))

    def lasts(self, limit: Limit) -> bool:
        return self.work_done < limit.work and self.clock() < limit.time

"""How long the computer may think."""

from collections.abc import Callable
from math import inf

Clock = Callable[[], float]


class Budget:
    """Seconds on a clock, and work, which is counted in moves tried. It is spent when either is."""

    def __init__(self, seconds: float | None, work: int | None, clock: Clock) -> None:
        self.work_done = 0
        self._work = inf if work is None else work
        self._seconds = inf if seconds is None else seconds
        self._clock = clock
        self._started = clock()

    def used(self) -> float:
        """The share that is spent, from 0 to 1 or a little more."""
        if not (self._work and self._seconds):
            return 1
        return max(self.work_done / self._work, (self._clock() - self._started) / self._seconds)

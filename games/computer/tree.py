"""The replies to a move, as far as the search has followed them (Monte Carlo tree search, by UCT).

Each player is taken to choose what is best for themselves. A move whose every reply has been followed to
the end of the leg is *solved*: its value is then exact, and it takes no more thought.
"""

from math import log, sqrt

from games.computer.experience import Turn
from games.computer.judging import Values

_CURIOSITY = 0.3  # about the spread of a playout's value


class Node:
    """A move, and what has come of it."""

    __slots__ = ("_best_solved", "_replies", "exact", "total", "turn", "untried", "visits")

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.visits = 0
        self.total = 0.0
        self.exact: Values | None = None
        self.untried: list[str] | None = None  # replies, the most promising last; none until they are listed
        self._replies: list[Node] = []  # tried, and not yet solved
        self._best_solved: Node | None = None

    @property
    def value(self) -> float:
        """To the player who makes the move."""
        if self.exact:
            return self.exact[self.turn[0] - 1]
        return self.total / self.visits if self.visits else 0

    def reply_to_try(self, player: int) -> "Node":
        """Replies are let in slowly, or hundreds of them would each be tried once and none twice."""
        if self.untried and len(self._replies) ** 2 <= 2 * self.visits:
            self._replies.append(Node((player, self.untried.pop())))
            return self._replies[-1]
        bonus = _CURIOSITY * sqrt(log(self.visits))
        return max(self._replies, key=lambda reply: reply.total / reply.visits + bonus / sqrt(reply.visits))

    def record(self, values: Values, reply: "Node | None") -> Values:
        """Count a visit that went on by `reply`, and return the values to count for the move before."""
        if reply and reply.exact:
            self._replies.remove(reply)
            if not self._best_solved or reply.value > self._best_solved.value:
                self._best_solved = reply
        best = self._best_solved
        if reply and best and best.exact and best.value >= reply.value:
            values = best.exact  # The reply was worth exploring, but its player knows a better one.
            if not self._replies and not self.untried:
                self.exact = values
        self.visits += 1
        self.total += values[self.turn[0] - 1]
        return values

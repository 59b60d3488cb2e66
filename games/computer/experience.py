"""How each move has fared, whenever in a playout it was made ("all moves as first").

One playout so tells something about dozens of moves, which matters when there are more moves than playouts.
"""

from collections.abc import Iterable

from games.computer.judging import Values

Turn = tuple[int, str]
"""A player and their move."""

_DOUBT = 10  # playouts that it takes to weigh as much as the first impression
_MOST_TURNS = 100_000  # bounds the memory in a game whose moves never repeat


class Experience:
    def __init__(self, players: int) -> None:
        self._tallies: dict[Turn, list[float]] = {}  # a count and a total
        self._playouts = 0
        self._totals = [0.0] * players

    def learn(self, turns: Iterable[Turn], values: Values) -> None:
        self._playouts += 1
        self._totals = [total + value for total, value in zip(self._totals, values, strict=True)]
        tallies = self._tallies
        for turn in turns:
            if tally := tallies.get(turn):
                tally[0] += 1
                tally[1] += values[turn[0] - 1]
            elif len(tallies) < _MOST_TURNS:
                tallies[turn] = [1, values[turn[0] - 1]]

    def expects(self, turn: Turn, impression: float = 0) -> float:
        """A move's likely value to its player. `impression` is how much better than others it looks."""
        usual = self._totals[turn[0] - 1] / self._playouts if self._playouts else 0.5
        count, total = self._tallies.get(turn, (0, 0))
        return (total + _DOUBT * (usual + impression)) / (count + _DOUBT)

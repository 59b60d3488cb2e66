"""How many tables of each size a field needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from .checks import check_field_size, check_table_sizes
from .model import PairingError


@dataclass(frozen=True)
class Layout:
    tables: tuple[int, ...]
    """The size of each table, largest first."""
    byes: int

    @property
    def meetings(self) -> int:
        """The pairs of players who share a table in one round."""
        return sum(size * (size - 1) // 2 for size in self.tables)


def table_layout(players: int, table_sizes: Sequence[int]) -> Layout:
    """The fewest byes, then the most tables of the first size, then of the second, and so on."""
    check_table_sizes(table_sizes)
    check_field_size(players)
    if players < min(table_sizes):
        raise PairingError(
            "too_few_players",
            f"{players} players are too few: the smallest table allowed seats {min(table_sizes)}.",
        )
    fills = exact_fills(players, table_sizes)
    seated = max(fills)
    return Layout(fills[seated], players - seated)


def exact_fills(players: int, table_sizes: Sequence[int]) -> dict[int, tuple[int, ...]]:
    """The best tables for each number, up to `players`, that can be seated with no one left over."""
    sizes = list(dict.fromkeys(table_sizes))
    counts = {0: (0,) * len(sizes)}
    for seated in range(1, players + 1):
        options = [
            (*rest[:index], rest[index] + 1, *rest[index + 1 :])
            for index, size in enumerate(sizes)
            if (rest := counts.get(seated - size))
        ]
        if options:
            counts[seated] = max(options)
    return {
        seated: sum(((size,) * count for size, count in sorted(zip(sizes, row, strict=True))[::-1]), ())
        for seated, row in counts.items()
    }

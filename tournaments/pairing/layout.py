"""How many tables of each size a field needs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import accumulate

from clubs.speech import gettext as _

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

    def parts(self, team_sizes: Iterable[int]) -> bool:
        """Whether teams of these sizes can sit with no teammates together: the Gale-Ryser condition."""
        largest = nlargest(self.tables[0], team_sizes)
        return all(
            members <= self.byes + sum(min(size, teams) for size in self.tables)
            for teams, members in enumerate(accumulate(largest), 1)
        )


def table_layout(players: int, table_sizes: Sequence[int], team_sizes: Sequence[int] = ()) -> Layout:
    """The fewest byes, then the most tables of the first size, then of the second, and so on.

    If those tables would put teammates together, more and smaller ones are taken, if that is enough.
    """
    check_table_sizes(table_sizes)
    check_field_size(players)
    if players < min(table_sizes):
        raise PairingError(
            "too_few_players",
            _("%(players)s players are too few: the smallest table allowed seats %(table_sizes)s.")
            % {"players": players, "table_sizes": min(table_sizes)},
        )
    fills = exact_fills(players, table_sizes)
    seated = max(fills)
    usual = Layout(fills[seated], players - seated)
    if usual.parts(team_sizes):
        return usual
    # No table can seat more than one of each team, and whoever is in none.
    most = len(team_sizes) + players - sum(team_sizes)
    fills = exact_fills(seated, sizes := [size for size in table_sizes if size <= most])
    smallest = min(sizes, default=seated)
    others = (
        Layout(fills[rest] + (smallest,) * count, usual.byes)
        for count, rest in enumerate(range(seated, -1, -smallest))
        if sizes and rest in fills
    )
    return next((layout for layout in others if layout.parts(team_sizes)), usual)


def check_teams(players: int, table_sizes: Sequence[int], team_sizes: Sequence[int]) -> None:
    """Refuse teams that no round can keep apart. The draws themselves do the best they can."""
    layout = table_layout(players, table_sizes, team_sizes)
    if layout.parts(team_sizes):
        return
    teams, largest = len(team_sizes) + players - sum(team_sizes), max(team_sizes)
    if teams < layout.tables[-1]:
        cause = _("a table of %(tables)s needs as many teams, and these players make only %(teams)s") % {
            "tables": layout.tables[-1],
            "teams": teams,
        }
    elif largest > len(layout.tables):
        cause = _("a team of %(largest)s needs as many tables, and these players fill only %(count)s") % {
            "largest": largest,
            "count": len(layout.tables),
        }
    else:
        cause = _("the smaller teams have too few players to fill the tables")
    raise PairingError("bad_teams", _("Teammates would have to meet: %(cause)s.") % {"cause": cause})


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

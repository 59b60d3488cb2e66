"""What an organiser should know about a format before the event starts."""

from collections.abc import Sequence

from .bounds import repeats_bound
from .checks import check_rounds
from .layout import table_layout
from .planner import SMALL_FIELD, has_schedule
from .reasons import Reason

SWISS_SHARE = {2: 1.0, 3: 0.85, 4: 0.7, 5: 0.6, 6: 0.45, 7: 0.4, 8: 0.35}
"""By table size, about the share of all pairs that simulated Swiss events bring together without a repeat."""


def advise(players: int, *, table_sizes: Sequence[int], rounds: int, swiss: bool) -> tuple[Reason, ...]:
    """Warnings for a Swiss event, or else a rotation, of this size. It is quick enough for a page."""
    check_rounds(rounds)
    layout = table_layout(players, table_sizes)
    advice = [Reason("byes_each_round", numbers=(layout.byes,))] if layout.byes else []
    if bound := repeats_bound(layout, [players - 1] * players, rounds):
        advice.append(Reason("repeats_unavoidable", numbers=(bound,)))
    elif layout.tables[0] > 2 and (share := 2 * rounds * layout.meetings / (players * (players - 1))) > 0.3:
        if not has_schedule(players, tuple(table_sizes), rounds):
            advice.append(Reason("repeats_likely"))
        elif swiss and players > SMALL_FIELD and share > SWISS_SHARE[layout.tables[len(layout.tables) // 2]]:
            advice.append(Reason("swiss_will_repeat", numbers=(players, rounds)))
    return tuple(advice)

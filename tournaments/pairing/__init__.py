"""Who sits where: fixed schedules, Swiss rounds and knockouts, at tables of two to eight.

Everything here takes plain data and returns plain data. Searches are bounded by steps, so the same
arguments give the same answer on any machine, in whatever order the entrants are listed. A call can take
a few seconds: make it outside any transaction. Whatever cannot be drawn raises `PairingError`.

The arguments mean the same throughout:

- `entrants` are those to seat now.
- `history` is the rounds played so far. It may name players who have left. Someone who was absent from
  a round is not in it at all; `byes` are only those for whom the draw had no seat.
- `table_sizes` are the sizes allowed, the preferred one first.
- `rounds` is the number planned in all, those in `history` included.

| To                                      | Call                                              |
|-----------------------------------------|---------------------------------------------------|
| plan the rounds left of a rotation      | `plan_schedule`                                   |
| plan the rounds left of a round robin   | `plan_round_robin`, `round_robin_rounds`          |
| plan the rounds left with new partners  | `plan_partners`                                   |
| draw one Swiss round                    | `draw_swiss`                                      |
| draw one round of a ladder              | `draw_ladder`                                     |
| draw one knockout round, or a top cut's | `draw_knockout`, `knockout_rounds`                |
| draw one round of a double elimination  | `draw_double_elimination`                         |
| list a bracket's heats, past and future | `knockout_bracket`, `double_elimination_bracket`  |
| plan groups, and seed what they feed    | `plan_groups`, `keep_groupmates_apart`            |
| seat a final table                      | `seat_final`                                      |
| fit a latecomer into a published round  | `reseat`                                          |
| say what is amiss with any round        | `explain`, then `word_reason` when it is shown    |
| warn about a format before it starts    | `advise`, then `word_reason`; `table_layout`      |

Inside, a `Field` numbers the players and holds their past. A schedule takes `starts` from `designs`; the
`planner` improves them by `search` and `completion`; `seats` then orders each table. A Swiss round is the
cheapest by `costs`, found by `matching`, `ranking` or `annealing`, unless `foresight`, which asks the planner
about the rounds to come, sees a dead end. At mixed tables it also keeps a `fallback`.
Rotating `partners` start from `whist` schedules, which
`partner_search` improves. `teams` parts teammates in every start, and `team_seats` orders their tables.

>>> entrants = [Entrant(name) for name in "abcdefghijklm"]
>>> first = draw_swiss(entrants, table_sizes=(4, 3), rounds=4, seed=1)
>>> sorted(len(table) for table in first.tables), first.byes
([3, 3, 3, 4], ())
>>> [reason.code for reason in explain(first, table_sizes=(4, 3))]
['uneven_table', 'uneven_table', 'uneven_table']
>>> plan_schedule(entrants, table_sizes=(4, 3), rounds=4).repeats
0
"""

from .advice import advise, advise_partners
from .bracket import Bracket, Heat, Part, PlayedRound, PlayedTable, Slot, Source, wrongly_seated
from .double_elimination import (
    double_elimination_bracket,
    double_elimination_rounds,
    draw_double_elimination,
    still_in,
)
from .groupmates import keep_groupmates_apart
from .groups import Planner, deal_groups, plan_groups
from .knockout import draw_knockout, knockout_rounds, seat_final
from .knockout_heats import knockout_bracket, knockout_results, third_place_table
from .ladder import RECENT_ROUNDS, draw_ladder
from .layout import Layout, check_teams, table_layout
from .model import MAX_PLAYERS, MAX_ROUNDS, Entrant, PairingError, Schedule, Seating, Wishes
from .partners import plan_partners
from .reasons import Reason, explain, word_reason
from .round_robin import plan_round_robin, round_robin_rounds
from .schedule import plan_schedule
from .swiss import draw_swiss, reseat

__all__ = [
    "MAX_PLAYERS",
    "MAX_ROUNDS",
    "RECENT_ROUNDS",
    "Bracket",
    "Entrant",
    "Heat",
    "Layout",
    "PairingError",
    "Part",
    "Planner",
    "PlayedRound",
    "PlayedTable",
    "Reason",
    "Schedule",
    "Seating",
    "Slot",
    "Source",
    "Wishes",
    "advise",
    "advise_partners",
    "check_teams",
    "deal_groups",
    "double_elimination_bracket",
    "double_elimination_rounds",
    "draw_double_elimination",
    "draw_knockout",
    "draw_ladder",
    "draw_swiss",
    "explain",
    "keep_groupmates_apart",
    "knockout_bracket",
    "knockout_results",
    "knockout_rounds",
    "plan_groups",
    "plan_partners",
    "plan_round_robin",
    "plan_schedule",
    "reseat",
    "round_robin_rounds",
    "seat_final",
    "still_in",
    "table_layout",
    "third_place_table",
    "word_reason",
    "wrongly_seated",
]

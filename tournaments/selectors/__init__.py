"""Reading events. `overview` loads one in a fixed number of queries, and the rest work from that."""

from tournaments.selectors.brackets import bracket
from tournaments.selectors.lists import StandingsList, TeamStanding, find_list, team_standings
from tournaments.selectors.moves import Move, moves, moves_with_teams, team_moves
from tournaments.selectors.overview import Overview, RoundView, StageView, overview
from tournaments.selectors.progress import (
    Cut,
    awaited_tables,
    cut,
    draw_job,
    holding_up,
    may_sit_out,
    misdrawn,
    next_stage,
    podiums,
    round_field,
    round_reasons,
    total_rounds,
)
from tournaments.selectors.shared import Snapshot, season_table, snapshot
from tournaments.selectors.standings import (
    SeasonStanding,
    Standing,
    StandingsLine,
    event_standings,
    group_standings,
    season_standings,
)
from tournaments.selectors.starting import start_numbers, starting_order
from tournaments.selectors.tables import Chair, Place, TableView

__all__ = [
    "Chair",
    "Cut",
    "Move",
    "Overview",
    "Place",
    "RoundView",
    "SeasonStanding",
    "Snapshot",
    "StageView",
    "Standing",
    "StandingsLine",
    "StandingsList",
    "TableView",
    "TeamStanding",
    "awaited_tables",
    "bracket",
    "cut",
    "draw_job",
    "event_standings",
    "find_list",
    "group_standings",
    "holding_up",
    "may_sit_out",
    "misdrawn",
    "moves",
    "moves_with_teams",
    "next_stage",
    "overview",
    "podiums",
    "round_field",
    "round_reasons",
    "season_standings",
    "season_table",
    "snapshot",
    "start_numbers",
    "starting_order",
    "team_moves",
    "team_standings",
    "total_rounds",
]

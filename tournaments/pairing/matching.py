"""Swiss rounds for two, as a maximum-weight matching."""

import rustworkx

from .costs import Costs
from .field import Round

WHOLE_GRAPH = 100
"""Up to this many players, every pair is considered. In larger fields, only those near in points."""


def heaviest_matching(nodes: int, edges: list[tuple[int, int, int]]) -> Round:
    """Among the matchings with the most pairs, the one with the greatest weight."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(edges)
    return sorted(map(sorted, rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)))


def match(costs: Costs) -> Round:
    field = costs.field
    reach = field.size if field.size <= WHOLE_GRAPH else 24
    while True:
        tables = _match_within(costs, reach)
        worst = max(costs.table(table) - sum(min(costs.seat_costs[p][:2]) for p in table) for table in tables)
        # Look further afield only for a fault that other opponents could mend, and not without end.
        if reach >= min(field.size, 200) or worst < costs.third_running:
            return tables
        reach *= 3


def _match_within(costs: Costs, reach: int) -> Round:
    field = costs.field
    order = sorted(
        field.players, key=lambda player: (costs.points[player], costs.preferred_tables.get(player, -1))
    )
    edges = [
        (one, other, costs.table((one, other)))
        for index, one in enumerate(order)
        for other in order[index + 1 : index + 1 + reach]
    ]
    # The bye is one more node, joined to those who may have it.
    edges += [(player, field.size, costs.bye(player)) for player in field.bye_candidates()[1]]
    dearest = max(cost for _, _, cost in edges)
    pairs = heaviest_matching(field.size + 1, [(a, b, dearest + 1 - cost) for a, b, cost in edges])
    return [pair for pair in pairs if field.size not in pair]

"""Swiss rounds: players meet others on about the same points, and no one twice."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from heapq import merge

from clubs.speech import gettext as _

from .annealing import anneal
from .checks import check_players, check_rounds
from .costs import Costs, possible_fewest_turns
from .fallback import keeps_fallback, safeguard
from .field import Field, Round, deal
from .foresight import is_crowded, look_ahead
from .matching import match
from .model import MAX_PLAYERS, NO_WISHES, Entrant, PairingError, Seating, Wishes
from .partners import redraw_partners
from .ranking import Ranking, can_rank


def draw_swiss(
    entrants: Sequence[Entrant],
    *,
    table_sizes: Sequence[int],
    rounds: int,
    history: Sequence[Seating] = (),
    wishes: Wishes = NO_WISHES,
    seed: int = 0,
) -> Seating:
    """Draw the round that follows `history`. The leaders are at table 1, unless a wish needs it."""
    check_rounds(rounds, len(history))
    field = Field(entrants, table_sizes, history, wishes, seed)
    preferred_tables = {}
    if field.by_rating:
        sizes = field.layout.tables
        seeded = deal(field.strongest_first(), sizes, snake=sizes[0] > 2)
        preferred_tables = {player: index for index, table in enumerate(seeded) for player in table}
    costs, tables = _draw(field, rounds - len(history), preferred_tables)
    if history and keeps_fallback(field.layout) and not field.wishful:
        tables = safeguard(costs, history, rounds - len(history), tables)
    tables = _in_preferred_order(tables, preferred_tables)
    return field.seating(sorted(tables, key=lambda table: sorted(-costs.points[player] for player in table)))


def reseat(
    seating: Seating,
    open_tables: Collection[int],
    entrants: Sequence[Entrant],
    *,
    table_sizes: Sequence[int],
    history: Sequence[Seating] = (),
    wishes: Wishes = NO_WISHES,
    seed: int = 0,
    partners: bool = False,
) -> Seating:
    """Draw some of a round's tables again, and return the whole round.

    `open_tables` are table numbers, from 1. `entrants` is everyone in the round now: with the latecomer,
    and without anyone who has gone. Those at the other tables stay exactly as they are; the rest, byes
    included, are seated afresh. Further tables go at the end. A table that is no longer needed is left
    empty if a later one is in use, so that no table changes its number. `history` leaves out this round.
    With `partners`, the aims are those of `plan_partners`.
    """
    check_players([entrant.id for entrant in entrants])
    if unknown := sorted(set(open_tables) - set(range(1, len(seating.tables) + 1))):
        raise PairingError("bad_table", _("This round has no table %(unknown)s.") % {"unknown": unknown[0]})
    tables = {number: table for number, table in enumerate(seating.tables, 1) if number not in open_tables}
    staying = {player for table in tables.values() for player in table}
    moving = [entrant for entrant in entrants if entrant.id not in staying]
    numbers = [number for number in range(1, len(seating.tables) + len(moving) + 1) if number not in tables]
    pins = {id_: numbers.index(number) + 1 for id_, number in wishes.at_table.items() if number in numbers}
    field = Field(moving, table_sizes, history, replace(wishes, at_table=pins), seed)
    preferred_tables = {
        player: index
        for index, number in enumerate(sorted(set(open_tables)))
        for player in field.numbers(seating.tables[number - 1])
    }
    if partners:
        old = [seating.tables[number - 1] for number in sorted(set(open_tables))]
        redrawn = redraw_partners(field, history, old)
    else:
        _byes, redrawn = _draw(field, 1, preferred_tables)
    drawn = field.seating(_in_preferred_order(redrawn, preferred_tables))
    tables |= zip(numbers, drawn.tables, strict=False)
    return Seating(tuple(tables.get(number, ()) for number in range(1, max(tables) + 1)), drawn.byes)


def _draw(field: Field, rounds_left: int, preferred_tables: Mapping[int, int]) -> tuple[Costs, Round]:
    bands = [Costs(field, fewest, preferred_tables) for fewest in possible_fewest_turns(field)]
    candidates = _candidates(bands)
    costs = bands[0]
    if is_crowded(field, rounds_left):
        return costs, look_ahead(costs, candidates, rounds_left)
    return costs, [costs.in_seat_order(table) for table in next(candidates)[1]]


def _in_preferred_order(tables: Round, preferred_tables: Mapping[int, int]) -> Round:
    return sorted(
        tables, key=lambda table: sorted(preferred_tables.get(p, MAX_PLAYERS) for p in table)[len(table) // 2]
    )


def _candidates(bands: list[Costs]) -> Iterator[tuple[int, Round]]:
    """The best round if no more were to follow, and then, in a small field, all the others in order."""
    field = bands[0].field
    in_pairs = field.layout.tables[0] == 2
    if in_pairs or not can_rank(field):
        found = [match(costs) if in_pairs else anneal(costs) for costs in bands]
        yield min((costs.round(tables), tables) for costs, tables in zip(bands, found, strict=True))
    if can_rank(field):
        yield from merge(*map(Ranking, bands))

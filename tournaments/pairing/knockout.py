"""Knockouts, top cuts and finals.

A bracket is made of places, numbered from 0 as the seeds are. Which places share a table in each round is
fixed from the start. Those who advance take over their table's best places, so an outsider who beats the
top seed goes on along the top seed's path.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

from clubs.speech import gettext as _

from .checks import check_field_size, check_history, check_players, check_rounds, check_table_sizes
from .field import Round, deal
from .layout import exact_fills
from .model import NO_WISHES, TABLE_SIZES, PairingError, Seating, Wishes
from .numbering import number_tables


@dataclass(frozen=True)
class Level:
    """One round of a bracket: the places at each table, how many best places have byes, how many go on."""

    tables: Round
    byes: int
    survivors: int


def knockout_rounds(players: int, *, table_sizes: Sequence[int], advance: int = 1) -> int:
    """The rounds that a knockout takes, the final included."""
    return len(levels_for(players, table_sizes, advance))


def draw_knockout(
    seeds: Sequence[str],
    *,
    table_sizes: Sequence[int],
    advance: int = 1,
    results: Sequence[Seating] = (),
    absent: Collection[str] = (),
    wishes: Wishes = NO_WISHES,
) -> Seating:
    """Draw the round that follows `results`. Better seeds get the byes, and the earlier seats.

    `seeds` is the field as it was at the start, best first: pass the same list for every round. `results`
    are the bracket's rounds so far, each table in finishing order and without anyone who forfeited. The
    first `advance` of each table go on. The place of someone who is now `absent` stays empty, and a table
    left with no one to knock out becomes byes. Of the wishes, a bracket can grant only `at_table`.
    """
    check_players(seeds)
    check_history(results)
    levels = levels_for(len(seeds), table_sizes, advance)
    check_rounds(len(levels), len(results))
    holders = dict(enumerate(seeds))
    for index, result in enumerate(results):
        holders = holders_after(holders, result, levels[index], levels[index + 1], advance)
    holders = {place: player for place, player in holders.items() if player not in absent}
    if not holders:
        raise PairingError("no_players", _("There are no players left in the knockout."))
    level = levels[len(results)]
    byes = [holders[place] for place in range(level.byes) if place in holders]
    tables = []
    for places in level.tables:
        table = sorted((holders[place] for place in places if place in holders), key=seeds.index)
        if len(table) > (1 if level is levels[-1] else advance):
            tables.append(tuple(table))
        else:
            byes += table
    return Seating(number_tables(tables, wishes.at_table), tuple(byes))


def seat_final(seeds: Sequence[str], *, best_first: bool = True) -> Seating:
    """One table, with the best seed in the first seat or else in the last."""
    check_players(seeds)
    check_table_sizes([len(seeds)])
    return Seating((tuple(seeds if best_first else reversed(seeds)),))


def holders_after(
    holders: dict[int, str], result: Seating, level: Level, following: Level, advance: int
) -> dict[int, str]:
    """Who holds each place after a round, even one that the organiser has rearranged."""
    crossing = _crossing(level, following, advance)
    survivors = _survivors(holders, result, level, advance)
    return {crossing.get(place, place): player for place, player in survivors.items()}


def _survivors(holders: dict[int, str], result: Seating, level: Level, advance: int) -> dict[int, str]:
    place_of = {player: place for place, player in holders.items()}
    claims = [(place_of[player], player) for player in result.byes if player in place_of]
    for table in result.tables:
        finishers = [player for player in table if player in place_of]
        claims += zip(sorted(place_of[player] for player in finishers), finishers[:advance], strict=False)
    table_of = {place: places for places in level.tables for place in places}
    survivors: dict[int, str] = {}
    displaced = []
    for place, player in sorted(claims):
        own = [p for p in table_of.get(place, [place])[:advance] if p not in survivors]
        if own:
            survivors[own[0]] = player
        else:
            displaced.append(player)
    vacant = [place for place in range(level.survivors) if place not in survivors]
    if len(displaced) > len(vacant):
        raise PairingError(
            "bad_history", _("More players came through a round than the bracket has places for.")
        )
    return survivors | dict(zip(vacant, displaced, strict=False))


def _crossing(level: Level, following: Level, advance: int) -> dict[int, int]:
    """Send runners-up to other tables' places, so that tablemates do not meet again at once."""
    next_table = {place: index for index, places in enumerate(following.tables) for place in places}
    bound_for = [[next_table.get(places[0], -1)] for places in level.tables]
    crossing = {}
    for row in range(1, advance):
        places = [table[row] for table in level.tables]
        turns = [places[shift:] + places[:shift] for shift in range(min(len(places), 9))]
        best = min(
            turns,
            key=lambda turn: sum(next_table.get(p) in to for p, to in zip(turn, bound_for, strict=True)),
        )
        for old, new, tables in zip(places, best, bound_for, strict=True):
            crossing[old] = new
            tables.append(next_table.get(new, -1))
    return crossing


def levels_for(players: int, table_sizes: Sequence[int], advance: int) -> list[Level]:
    check_table_sizes(table_sizes)
    check_field_size(players)
    if not 1 <= advance < max(table_sizes):
        raise PairingError(
            "bad_advance",
            _(
                "From 1 to %(table_sizes)s players can advance from a table of %(other_table_sizes)s, "
                "not %(advance)s."
            )
            % {
                "table_sizes": max(table_sizes) - 1,
                "other_table_sizes": max(table_sizes),
                "advance": advance,
            },
        )
    # Where the sizes allowed cannot make a bracket, the next smaller size is allowed too.
    sizes = list(table_sizes)
    while (shapes := _shapes(players, sizes, advance)) is None:
        sizes.append(max(size for size in TABLE_SIZES if size < max(sizes) and size not in sizes))
    levels = []
    for tables in shapes:
        byes = players - sum(tables)
        levels.append(Level(deal(range(byes, players), tables[::-1]), byes, byes + advance * len(tables)))
        players = levels[-1].survivors
    return levels


def _shapes(players: int, sizes: list[int], advance: int) -> list[tuple[int, ...]] | None:
    """Each round's table sizes: the fewest rounds, then the fewest byes after the first, then in it."""
    fills = exact_fills(players, [size for size in sizes if size > advance])
    Route = tuple[tuple[int, int, int], list[tuple[int, ...]]]  # noqa: N806

    @cache
    def route(field: int) -> Route | None:
        if field in sizes:
            return (1, 0, 0), [(field,)]
        routes = []
        for byes in range(field if field == players else min(field, TABLE_SIZES[-1])):
            tables = fills.get(field - byes)
            if tables and (rest := route(byes + advance * len(tables))):
                (rounds, later, next_byes), shapes = rest
                routes.append(((rounds + 1, later + next_byes, byes), [tables, *shapes]))
        return min(routes, default=None)

    found = route(players)
    return found[1] if found else None

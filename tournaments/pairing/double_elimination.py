"""Double elimination for two sides: out at the second loss.

Everyone who is still in is in every round, with a bye if they have no match in it. Someone who is absent
when their match is due loses it. If neither side plays, neither goes on, and in the winners' bracket only
the better seed drops to the losers'.
"""

from collections.abc import Collection, Sequence
from itertools import product

from clubs.speech import gettext as _

from .bracket import Bracket, Heat, Part, PlayedRound, PlayedTable, Slot, Source
from .checks import check_players
from .double_elimination_plan import Feed, planned_heats
from .model import NO_WISHES, PairingError, Seating, Wishes
from .numbering import number_tables


def double_elimination_bracket(seeds: Sequence[str], played: Sequence[PlayedRound] = ()) -> Bracket:
    """Every heat, with the decider while it may be needed. `seeds` is the field at the start, best first."""
    check_players(seeds)
    replay = _Replay(seeds)
    for number, round_ in enumerate(played, 1):
        replay.add_round(number, round_, is_latest=number == len(played))
    return replay.bracket()


def double_elimination_rounds(players: int) -> int:
    """With the grand final, and without a decider."""
    return planned_heats(players)[-2].round


def still_in(bracket: Bracket) -> list[str]:
    """Those who have a heat to come. Once there are fewer than two, and every result is in, it is over."""
    return [player for heat in bracket if heat.winners is None for player in heat.players]


def draw_double_elimination(
    seeds: Sequence[str],
    played: Sequence[PlayedRound] = (),
    *,
    absent: Collection[str] = (),
    wishes: Wishes = NO_WISHES,
) -> tuple[Seating, tuple[str, ...]]:
    """The round that follows `played`, and the `Part` of each table. Better seeds sit first."""
    bracket = double_elimination_bracket(seeds, played)
    if len(alive := still_in(bracket)) < 2:
        raise PairingError("no_rounds_left", _("No round is left to draw: the bracket is decided."))
    present = [player for player in alive if player not in absent]
    if not present:
        raise PairingError("no_players", _("There are no players left in the bracket."))
    parts = {
        tuple(sorted(heat.players, key=seeds.index)): heat.part
        for heat in sorted(bracket, key=lambda heat: heat.part == Part.LOSERS)
        if heat.round == len(played) + 1 and sum(player not in absent for player in heat.players) == 2
    }
    tables = number_tables(parts, wishes.at_table)
    seated = {player for table in tables for player in table}
    byes = tuple(player for player in present if player not in seated)
    return Seating(tables, byes), tuple(parts[table] for table in tables)


class _Replay:
    """Follows the rounds as they were played, which a swap or a later correction makes differ from the plan.

    Either is the same to the bracket: two players have exchanged the feeds that they hold.
    """

    def __init__(self, seeds: Sequence[str]) -> None:
        self._seeds = seeds
        self._plan = planned_heats(len(seeds))
        self._heats: list[Heat] = []
        #: Who holds each feed that no heat has used yet. Those who are out keep one that leads nowhere.
        self._holders: dict[Feed, str | None] = dict(enumerate(seeds))
        self._leads_on = {feed for heat in self._plan for feed in heat.feeds}
        self._came_from: dict[str, Source] = {}
        self._last_opponent: dict[str, str] = {}

    def add_round(self, number: int, round_: PlayedRound, *, is_latest: bool) -> None:
        due = [index for index, heat in enumerate(self._plan) if heat.round == number]
        tables = self._match(due, round_.tables)
        for index, table in tables.items():
            self._seat(index, round_.tables[table].players)
        for index in due:
            if index not in tables:
                self._restore_walkover(index, round_)
        for index in due:
            self._add_heat(index, round_, tables.get(index), is_latest)

    def bracket(self) -> Bracket:
        to_come = [
            Heat(heat.round, self._slots(index), heat.part)
            for index, heat in enumerate(self._plan)
            if index >= len(self._heats)
        ]
        *heats, grand_final, decider = [*self._heats, *to_come]
        challenger = grand_final.slots[1].player
        if grand_final.winners in (None, (challenger,)) or decider.table is not None:
            return (*heats, grand_final, decider)
        return (*heats, grand_final)

    def _players(self, index: int) -> list[str]:
        return [player for feed in self._plan[index].feeds if (player := self._holders.get(feed))]

    def _feed_of(self, player: str) -> Feed | None:
        return next((feed for feed, holder in self._holders.items() if holder == player), None)

    def _give(self, feed: Feed, player: str) -> None:
        if (own := self._feed_of(player)) is not None:
            self._holders[own] = self._holders.get(feed)
        self._holders[feed] = player

    def _match(self, due: list[int], tables: Sequence[PlayedTable]) -> dict[int, int]:
        """Which table played each heat: the one of its part that is most like it."""
        expected = {index: set(self._players(index)) for index in due}

        def likeness(pair: tuple[int, int]) -> tuple[bool, int, int]:
            index, table = pair[0], tables[pair[1]]
            return (
                self._plan[index].part == table.part,
                len(expected[index].intersection(table.players)),
                len(expected[index].intersection(map(self._last_opponent.get, table.players))),
            )

        # Nearly always a table is just as planned, and only the rest need comparing.
        planned = {(frozenset(expected[index]), str(self._plan[index].part)): index for index in due}
        keys = [(frozenset(table.players), table.part) for table in tables]
        matched = {planned[key]: number for number, key in enumerate(keys) if key in planned}
        others = [number for number, key in enumerate(keys) if key not in planned]
        for index, number in sorted(product(due, others), key=likeness, reverse=True):
            if index not in matched and number not in matched.values():
                matched[index] = number
        return matched

    def _seat(self, index: int, players: Sequence[str]) -> None:
        newcomers = [player for player in players if player not in self._players(index)]
        free = [feed for feed in self._plan[index].feeds if self._holders.get(feed) not in players]
        for feed, player in zip(free, newcomers, strict=False):
            self._give(feed, player)

    def _restore_walkover(self, index: int, round_: PlayedRound) -> None:
        """A walkover has no table to show who had it, so undo a correction that cannot fit its byes."""
        for feed in self._plan[index].feeds:
            here = [player for player in self._players(index) if player in round_.byes]
            rival = self._last_opponent.get(self._holders.get(feed) or "")
            if not rival or (rivals_feed := self._feed_of(rival)) is None:
                continue
            one_too_many = len(here) == 2 and rival not in round_.players
            had_it = not here and rival in round_.byes and rivals_feed not in self._leads_on
            if one_too_many or had_it:
                self._give(feed, rival)

    def _slots(self, index: int) -> tuple[Slot, ...]:
        slots = []
        for feed in self._plan[index].feeds:
            player, source = self._holders.get(feed), feed if isinstance(feed, Source) else None
            own = self._came_from.get(player) if player else source
            slots.append(Slot(player, source if own and source and own.heat == source.heat else own))
        return tuple(slots)

    def _add_heat(self, index: int, round_: PlayedRound, table: int | None, is_latest: bool) -> None:
        planned, slots = self._plan[index], self._slots(index)
        players = sorted(self._players(index), key=self._seeds.index)
        walkover = tuple(player for player in players if player in round_.byes)
        finishers = walkover if table is None else round_.tables[table].finishers
        winners = None if finishers is None else finishers[:1]
        self._heats.append(Heat(planned.round, slots, planned.part, table, winners))
        for feed in planned.feeds:
            self._holders.pop(feed, None)
        if len(players) == 2:
            self._last_opponent |= dict(zip(players, reversed(players), strict=True))
        if winners is None and is_latest:
            return
        # An earlier table may have lost its result. Later rounds will show who went on from it.
        winner = players[0] if winners is None else next(iter(winners), None)
        loser = next((player for player in players if player != winner), None)
        for place, player in enumerate((winner, loser), 1):
            self._holders[Source(index, place)] = player
            if player:
                self._came_from[player] = Source(index, place)

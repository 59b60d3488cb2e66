"""Tables as people read them: who sits where in each leg."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext, gettext_noop

from clubs.models import Player
from games.engines import Engine
from tournaments.models import Entry
from tournaments.models.entrant import pair_name
from tournaments.selectors import Chair, Overview, Place, RoundView, TableView

_BUILT_IN_SEATS = gettext_noop("South"), gettext_noop("West"), gettext_noop("North"), gettext_noop("East")


class Turn(NamedTuple):
    """Where someone sits in one leg, and whether they open it."""

    where: str
    opens: bool


class SeatedPlayer(NamedTuple):
    chair: Chair
    turns: Sequence[Turn]
    #: The names of the others on their side, if there are any.
    partners: str

    @property
    def place(self) -> Place:
        return self.chair.place


@dataclass
class TableSeating:
    """What `_table.html` shows."""

    view: TableView

    @cached_property
    def seated_players(self) -> list[SeatedPlayer]:
        turns: dict[int, list[Turn]] = defaultdict(list)
        for leg in self.view.legs:
            for order, (where, chair) in enumerate(leg.seats):
                turns[chair.number].append(Turn(where and gettext(where), opens=order == 0))
        partners = {
            chair.number: pair_name([other.player for other in side if other is not chair])
            for side in self.view.partnerships
            for chair in side
        }
        return [
            SeatedPlayer(each, turns[each.number], partners.get(each.number, "")) for each in self.view.chairs
        ]

    @property
    def engine(self) -> Engine | None:
        """The game's, if this table can have a record."""
        return self.view.match.game.engine_for(len(self.view.chairs)) if self.view.match else None

    @property
    def score_lines(self) -> list[list[Chair]]:
        """A side has one score, unless a game's engine scores each player."""
        by_side = [] if self.engine else self.view.partnerships
        return by_side or [[chair] for chair in self.view.chairs]

    @property
    def legs(self) -> range:
        return range(1, len(self.seated_players[0].turns) + 1) if self.seated_players else range(0)

    @property
    def columns_for_moves(self) -> list[range]:
        """On a score sheet: one leg has a page to itself, and several go two to a page.

        A game that goes on until its players end it has two columns.
        """
        if self.engine and self.engine.declared_results:
            return [range(1, 31), range(31, 61)]
        return [range(1, (20 if len(self.legs) > 1 else 32) + 1)]

    @property
    def unseated(self) -> list[Place]:
        return [place for place in self.view.places if not place.seat]

    @property
    def seconds_left(self) -> int | None:
        table = self.view.table
        left = table.round.seconds_left if table.round else None
        return None if left is None else left + 60 * table.extra_minutes


class Whereabouts(NamedTuple):
    """A line of the list by name. A bye has no table, and a forfeit no seat."""

    player: Player
    entry: Entry
    table: TableView | None = None
    seated: SeatedPlayer | None = None


def whereabouts(tables: Sequence[TableView], round_: RoundView | None) -> list[Whereabouts]:
    byes = [round_.entries[entrant.pk] for entrant in round_.byes + round_.half_byes] if round_ else []
    lines = [Whereabouts(player, entry) for entry in byes for player in entry.entrant.members]
    for card in map(TableSeating, tables):
        lines += [
            Whereabouts(each.chair.player, each.place.entry, card.view, each) for each in card.seated_players
        ]
        lines += [
            Whereabouts(one, place.entry, card.view) for place in card.unseated for one in place.players
        ]
    if not round_:  # where people come and go, each is at the table that they last sat down at
        lines = list({line.entry.entrant_id: line for line in lines if not line.entry.left}.values())
    return sorted(lines, key=lambda line: line.player.sort_key)


def by_table(
    tables: Sequence[TableView], lines: Sequence[Whereabouts]
) -> list[tuple[TableView, list[Place]]]:
    """Those whom `lines` put at each table, in order of play."""
    listed = {line.entry.pk for line in lines}
    return [(table, [each for each in table.seated if each.entry.pk in listed]) for table in tables]


def in_the_room(state: Overview, round_: RoundView | None) -> Sequence[TableView]:
    """A round's tables. Without rounds, those still playing: a report frees a table's players."""
    return round_.tables if round_ else [table for table in state.tables_out if table.is_untouched]

"""What an organiser should know about a round: kept as codes and ids, and worded when shown."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from clubs.speech import gettext_noop

from .model import NO_WISHES, Seating, Wishes, partnerships
from .seats import stuck_by


@dataclass(frozen=True)
class Reason:
    code: str
    """One of the keys of `WORDING`."""
    players: tuple[str, ...] = ()
    table: int | None = None
    numbers: tuple[int, ...] = ()
    """The figures that the wording needs."""

    @property
    def is_warning(self) -> bool:
        """False for what the number of players makes a matter of course."""
        return self.code not in ("bye", "uneven_table", "byes_each_round")


WORDING = {
    "repeat": gettext_noop("{a} and {b} meet again at table {table}. They last met in round {0}."),
    "partners_again": gettext_noop(
        "{a} and {b} are partners again at table {table}. They last were in round {0}."
    ),
    "teammates": gettext_noop("{a} and {b} are both at table {table}, though they are teammates."),
    "bye": gettext_noop("{a} has a bye."),
    "another_bye": gettext_noop("{a} has a bye, and has had {0} already."),
    "uneven_table": gettext_noop("Table {table} seats {0} players instead of {1}."),
    "size_not_allowed": gettext_noop("Table {table} seats {0}, which is not one of the table sizes."),
    "not_apart": gettext_noop("{a} and {b} are both at table {table}, though they were to be kept apart."),
    "not_at_table": gettext_noop("{a} is at table {table}, though they were to stay at table {0}."),
    "third_running": gettext_noop("{a} has seat {0} for the third time running."),
    "stuck_in_seat": gettext_noop(
        "{a} has seat {0} again: that makes {1} times, far more than another seat."
    ),
    "colour_third_running": gettext_noop("{a} has the same colour for the third time running."),
    "colour_too_often": gettext_noop("{a} has had this colour {1} times now, far more than the other."),
    "byes_each_round": gettext_noop("These table sizes leave {0} of the players with a bye in every round."),
    "repeats_unavoidable": gettext_noop(
        "Some players will meet more than once, whatever the format. Repeat meetings: at least {0}."
    ),
    "partners_will_repeat": gettext_noop(
        "With {0} players, some will have the same partner twice from round {1} on."
    ),
    "teammates_will_meet": gettext_noop(
        "Teammates will have to share a table: there are too few tables or too few teams to keep them apart."
    ),
    "repeats_likely": gettext_noop(
        "Some players are likely to meet more than once: no schedule without repeats was found."
    ),
    "swiss_is_crowded": gettext_noop(
        "With {0} players and {1} rounds, Swiss can avoid repeats, "
        "but that leaves it little room to seat by points."
    ),
    "swiss_will_repeat": gettext_noop(
        "With {0} players and {1} rounds, Swiss will probably seat some players together twice. "
        "A fixed schedule will not."
    ),
}


def word_reason(reason: Reason, names: Mapping[str, str], translate: Callable[[str], str] = str) -> str:
    """A sentence in plain text. An id without a name stands for itself. Pass `gettext` to translate."""
    players = dict(zip("ab", (names.get(player, player) for player in reason.players), strict=False))
    return translate(WORDING[reason.code]).format(*reason.numbers, table=reason.table, **players)


def explain(
    seating: Seating,
    *,
    table_sizes: Sequence[int],
    history: Sequence[Seating] = (),
    wishes: Wishes = NO_WISHES,
    meetings_allowed: int = 1,
    partners: bool = False,
) -> tuple[Reason, ...]:
    """Every unmet wish, repeat, unfair seat, uneven table and bye of a round, however it was drawn.

    `meetings_allowed` is 2 for a double round robin, in which a second meeting is no repeat. With `partners`,
    only a repeated partner is one.
    """
    return (
        *_unmet_wishes(seating, wishes),
        *(_repeated_partners(seating, history) if partners else _repeats(seating, history, meetings_allowed)),
        *_unfair_seats(seating, history),
        *_uneven_tables(seating, table_sizes),
        *_byes(seating, history),
    )


def _unmet_wishes(seating: Seating, wishes: Wishes) -> Iterator[Reason]:
    team_of = {player: index for index, team in enumerate(wishes.teams) for player in team}
    for number, table in enumerate(seating.tables, 1):
        for pair in combinations(table, 2):
            if team_of.get(pair[0], -1) == team_of.get(pair[1]):
                yield Reason("teammates", pair, number)
            elif any(pair[0] in group and pair[1] in group for group in wishes.apart):
                yield Reason("not_apart", pair, number)
        for player in table:
            if (wanted := wishes.at_table.get(player, number)) != number:
                yield Reason("not_at_table", (player,), number, (wanted,))


def _repeats(seating: Seating, history: Sequence[Seating], allowed: int) -> Iterator[Reason]:
    places = [
        {player: index for index, table in enumerate(past.tables) for player in table} for past in history
    ]
    for number, table in enumerate(seating.tables, 1):
        for one, other in combinations(table, 2):
            met = [round_ for round_, at in enumerate(places, 1) if at.get(one, -1) == at.get(other)]
            if len(met) >= allowed:
                yield Reason("repeat", (one, other), number, (met[-1],))


def _repeated_partners(seating: Seating, history: Sequence[Seating]) -> Iterator[Reason]:
    last = {
        pair: round_
        for round_, past in enumerate(history, 1)
        for table in past.tables
        for pair in partnerships(table)
    }
    for number, table in enumerate(seating.tables, 1):
        for pair in partnerships(table):
            if pair in last:
                yield Reason("partners_again", tuple(sorted(pair, key=table.index)), number, (last[pair],))


def _unfair_seats(seating: Seating, history: Sequence[Seating]) -> Iterator[Reason]:
    seats = defaultdict(list)
    for past in (*history, seating):
        for table in past.tables:
            for seat, player in enumerate(table):
                seats[player].append(seat)
    for number, table in enumerate(seating.tables, 1):
        for seat, player in enumerate(table):
            counts = [seats[player].count(other) for other in range(len(table))]
            if len(table) == 2 and seats[player][-3:] == [seat] * 3:
                yield Reason("third_running", (player,), number, (seat + 1,))
            elif stuck_by(counts) and counts[seat] == max(counts):
                yield Reason("stuck_in_seat", (player,), number, (seat + 1, counts[seat]))


def _uneven_tables(seating: Seating, table_sizes: Sequence[int]) -> Iterator[Reason]:
    for number, table in enumerate(seating.tables, 1):
        if table and len(table) != table_sizes[0]:
            code = "uneven_table" if len(table) in table_sizes else "size_not_allowed"
            yield Reason(code, table, number, (len(table), table_sizes[0]))


def _byes(seating: Seating, history: Sequence[Seating]) -> Iterator[Reason]:
    for player in seating.byes:
        earlier = sum(player in past.byes for past in history)
        yield Reason("another_bye", (player,), numbers=(earlier,)) if earlier else Reason("bye", (player,))

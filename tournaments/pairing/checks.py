"""Refusals of requests that cannot be drawn."""

from collections import Counter
from collections.abc import Iterable, Sequence

from clubs.speech import gettext as _
from clubs.speech import grouped

from .model import MAX_PLAYERS, MAX_ROUNDS, TABLE_SIZES, PairingError, Seating


def check_table_sizes(table_sizes: Sequence[int]) -> None:
    if not table_sizes:
        raise PairingError("bad_table_sizes", _("Give at least one table size."))
    for size in table_sizes:
        if size not in TABLE_SIZES:
            raise PairingError(
                "bad_table_sizes",
                _("A table size of %(size)s is not possible: tables hold 2 to 8 players.") % {"size": size},
            )


def check_field_size(players: int) -> None:
    if players < 1:
        raise PairingError("no_players", _("There are no players to seat."))
    if players == 1:
        raise PairingError("too_few_players", _("There is only one player, and a table needs at least two."))
    if players > MAX_PLAYERS:
        raise PairingError(
            "too_many_players",
            _("%(players)s players are too many: a draw takes at most %(limit)s.")
            % {"players": grouped(players), "limit": grouped(MAX_PLAYERS)},
        )


def check_players(ids: Sequence[str]) -> None:
    check_field_size(len(ids))
    if (twice := _duplicate(ids)) is not None:
        raise PairingError(
            "duplicate_player",
            _("The player %(twice)s is listed twice: a duplicate id.") % {"twice": repr(twice)},
        )


def check_rounds(rounds: int, played: int = 0) -> None:
    if rounds < 1:
        raise PairingError(
            "bad_rounds", _("The number of rounds must be at least 1, not %(rounds)s.") % {"rounds": rounds}
        )
    if rounds > MAX_ROUNDS:
        raise PairingError(
            "bad_rounds",
            _("%(rounds)s rounds are too many: the most is %(limit)s.")
            % {"rounds": grouped(rounds), "limit": MAX_ROUNDS},
        )
    if played >= rounds:
        raise PairingError(
            "no_rounds_left",
            _("No round is left to draw: %(rounds)s planned, %(played)s played. Plan more rounds to go on.")
            % {"rounds": rounds, "played": played},
        )


def check_history(history: Sequence[Seating]) -> None:
    for number, seating in enumerate(history, 1):
        if (twice := _duplicate(seating.players)) is not None:
            raise PairingError(
                "bad_history",
                _("Round %(number)s of the history has %(twice)s in it twice.")
                % {"number": number, "twice": repr(twice)},
            )
        if any(len(table) > TABLE_SIZES[-1] for table in seating.tables):
            raise PairingError(
                "bad_history",
                _("Round %(number)s of the history has a table of more than 8.") % {"number": number},
            )


def _duplicate(ids: Iterable[str]) -> str | None:
    return next((player for player, count in Counter(ids).items() if count > 1), None)

"""Refusals of requests that cannot be drawn."""

from collections import Counter
from collections.abc import Iterable, Sequence

from .model import MAX_PLAYERS, MAX_ROUNDS, TABLE_SIZES, PairingError, Seating


def check_table_sizes(table_sizes: Sequence[int]) -> None:
    if not table_sizes:
        raise PairingError("bad_table_sizes", "Give at least one table size.")
    for size in table_sizes:
        if size not in TABLE_SIZES:
            raise PairingError(
                "bad_table_sizes", f"A table size of {size} is not possible: tables hold 2 to 8 players."
            )


def check_field_size(players: int) -> None:
    if players < 1:
        raise PairingError("no_players", "There are no players to seat.")
    if players == 1:
        raise PairingError("too_few_players", "There is only one player, and a table needs at least two.")
    if players > MAX_PLAYERS:
        raise PairingError(
            "too_many_players", f"{players:,} players are too many: a draw takes at most {MAX_PLAYERS:,}."
        )


def check_players(ids: Sequence[str]) -> None:
    check_field_size(len(ids))
    if (twice := _duplicate(ids)) is not None:
        raise PairingError("duplicate_player", f"The player {twice!r} is listed twice: a duplicate id.")


def check_rounds(rounds: int, played: int = 0) -> None:
    if rounds < 1:
        raise PairingError("bad_rounds", f"The number of rounds must be at least 1, not {rounds}.")
    if rounds > MAX_ROUNDS:
        raise PairingError("bad_rounds", f"{rounds:,} rounds are too many: the most is {MAX_ROUNDS}.")
    if played >= rounds:
        raise PairingError(
            "no_rounds_left",
            f"No round is left to draw: {rounds} planned, {played} played. Plan more rounds to go on.",
        )


def check_history(history: Sequence[Seating]) -> None:
    for number, seating in enumerate(history, 1):
        if (twice := _duplicate(seating.players)) is not None:
            raise PairingError("bad_history", f"Round {number} of the history has {twice!r} in it twice.")
        if any(len(table) > TABLE_SIZES[-1] for table in seating.tables):
            raise PairingError("bad_history", f"Round {number} of the history has a table of more than 8.")


def _duplicate(ids: Iterable[str]) -> str | None:
    return next((player for player, count in Counter(ids).items() if count > 1), None)

"""Plays written moves on an engine, supplying the passes that were left out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engines import PASS, RESIGN, IllegalMove, State
from games.notation.records import Record, WrittenMove

Refusals = list[tuple[int, IllegalMove]]
"""Each player who was tried for a move, in order, and why they could not make it."""


class Step(NamedTuple):
    """One turn of a replay."""

    leg: int
    player: int
    move: str  # in canonical notation
    written: WrittenMove | None  # none for a pass that was assumed


class Position(NamedTuple):
    """The board at the start of a leg, when `step` is none, or after a step."""

    leg: int
    step: Step | None
    state: State
    totals: tuple[float, ...]  # the earlier legs' scores and this one's so far


class LegReplay(NamedTuple):
    state: State  # after the legal part
    played: int  # how many written moves were legal
    passes: dict[int, int]  # how many passes were assumed before the move with this index
    refusals: Refusals  # of the first bad move; empty if there is none
    finished: bool = False


def replay_leg(state: State, moves: Sequence[str], players: int, *, close: bool = True) -> LegReplay:
    """Play the moves on this state, which is used up, and then the passes that close the leg."""
    passes: dict[int, int] = {}
    for index, move in enumerate(moves):
        try:
            state.play(move)
        except IllegalMove as refusal:
            # A kept traceback would tie the refusal and this frame in a cycle.
            refusals = [(state.turn, refusal.with_traceback(None))]
            after = None if move in (PASS, RESIGN) else _play_after_passes(state, move, players, refusals)
            if after is None:
                return LegReplay(state, index, passes, refusals)
            state, passes[index] = after, len(refusals)
    finished = state.is_over
    if close and not finished:
        for count, after in enumerate(passing(state, players), 1):
            if after.is_over:
                state, passes[len(moves)], finished = after, count, True
    return LegReplay(state, len(moves), passes, [], finished)


def passing(state: State, players: int) -> Iterator[State]:
    """One copy of the state, after each further pass that the rules allow.

    A pass can free its player's next turn, so it may come round to them again, but no further.
    """
    state = state.copy()
    for _ in range(2 * players):
        try:
            state.play(PASS)
        except IllegalMove:
            return
        yield state


def _play_after_passes(state: State, move: str, players: int, refusals: Refusals) -> State | None:
    for after in passing(state, players):
        try:
            after.play(move)
        except IllegalMove as refusal:
            refusals.append((after.turn, refusal.with_traceback(None)))
        else:
            return after
    return None


def turns(record: Record, leg: int, replay: LegReplay) -> Iterator[tuple[str, int | None]]:
    """The legal moves of a leg with assumed passes put in, each with its index if it was written."""
    for index in range(replay.played + 1):
        yield from [(PASS, None)] * replay.passes.get(index, 0)
        if index < replay.played:
            yield record.legs[leg - 1][index], index


def positions(record: Record, replays: Sequence[LegReplay]) -> Iterator[Position]:
    earlier: list[State] = []
    for leg, replay in enumerate(replays, 1):
        state = record.engine.start(record.setup, leg)
        yield Position(leg, None, state, record.engine.outcome([*earlier, state]).scores)
        for move, index in turns(record, leg, replay):
            written = None if index is None else record.moves[leg - 1][index]
            step = Step(leg, state.turn, state.name_move(move), written)
            state = state.copy()
            state.play(move)
            yield Position(leg, step, state, record.engine.outcome([*earlier, state]).scores)
        earlier.append(state)

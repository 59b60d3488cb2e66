"""Whose an illegal move was, when passes that were left out leave that open."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engines import PASS, IllegalMove, State
from games.notation.keystrokes import one_slip_apart
from games.notation.records import Record, WrittenMove
from games.notation.replay import LegReplay, passing, replay_leg
from games.notation.words import tidy

_MOVES_AHEAD = 8
_MOST_STAND_INS = 200


class _Evidence(NamedTuple):
    """That a bad move was made in one position. The weightiest comes first."""

    moves_that_follow: int  # how many of the next written moves are legal, after the best move in its place
    is_slip: bool  # whether a legal move is one keystroke away
    fit: int
    has_a_move: bool


def likeliest(record: Record, written: WrittenMove, replays: Sequence[LegReplay]) -> tuple[int, IllegalMove]:
    """The player who most likely meant the move at which the last replay stopped, and why they could not."""
    refusals, state = replays[-1].refusals, replays[-1].state
    if len(refusals) == 1:
        return refusals[0]
    if any(PASS in moves for moves in record.legs) and not any(replay.passes for replay in replays):
        # This writer notes every pass, so the player on turn has a head start.
        best = max(reversed(refusals), key=lambda each: each[1].fit)
        return best if best[1].fit > refusals[0][1].fit + 1 else refusals[0]
    positions = [state, *(after.copy() for after in passing(state, len(record.players)))]
    evidence = [
        _evidence(record, written, position, refusal)
        for position, (_, refusal) in zip(positions, refusals, strict=True)
    ]
    # The last one reached wins a tie, since the others had no need to move.
    return refusals[max(reversed(range(len(refusals))), key=evidence.__getitem__)]


def _evidence(record: Record, written: WrittenMove, state: State, refusal: IllegalMove) -> _Evidence:
    legal, word = state.legal_moves(), tidy(written.text).lower()
    near = [
        move
        for move in legal
        if any(one_slip_apart(word, text.lower()) for text in record.engine.spellings(move, record.variant))
    ]
    following, reach = record.legs[written.leg - 1][written.number :][:_MOVES_AHEAD], 0
    for move in [*near, *legal][:_MOST_STAND_INS]:
        if reach == len(following):
            break
        replay = replay_leg(state.copy(), [move, *following], len(record.players), close=False)
        reach = max(reach, replay.played - 1)
    return _Evidence(reach, bool(near), refusal.fit, any(move != PASS for move in legal))

"""Finds the position at which a record stops."""

from games.computer.choosing import NoMove, check_plays
from games.engines import State
from games.notation import Verdict
from games.notation.replay import replay_leg


class Finished(NoMove):
    def __init__(self) -> None:
        super().__init__("The match is finished, so there is no move to make.")


def legs_so_far(verdict: Verdict) -> list[State]:
    """The legs that `choose_move` needs for a record's next move, or `NoMove` with the cause.

    Unlike a verdict, this assumes no passes after the last written move, as the player on turn may yet
    capture or swap. A record that claims a result says that those passes were made.
    """
    record = verdict.record
    if record:
        check_plays(record.engine)
    if verdict.error or not record:
        raise NoMove(verdict.message)
    engine, setup = record.engine, record.setup
    if verdict.scores is not None and verdict.claimed is not None:
        raise Finished
    legs: list[State] = []
    for leg in range(1, engine.legs(setup.players) + 1):
        moves = record.legs[leg - 1] if leg <= len(record.legs) else []
        is_followed = leg < len(record.legs)
        legs.append(replay_leg(engine.start(setup, leg), moves, setup.players, close=is_followed).state)
        if not legs[-1].is_over:
            if any(record.legs[leg:]):
                raise NoMove(f"Leg {leg} is unfinished, but a later leg has moves.")
            return legs
    raise Finished

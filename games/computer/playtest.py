"""Plays a game against itself, and sums up how its seats fare.

Seats are numbered in order of play. Each leg is played for its own sake, so the legs are independent, and
the same ones can be added up twice: as the game rotates its seats, and as if everyone had kept theirs.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.computer.choosing import choose_move
from games.computer.intervals import Estimate, mean_of, share_of
from games.engines import PASS, Engine, Setup, State
from games.notation import ranks_of

LONGEST_LEG = 1000  # turns, after which a leg is scored as it stands


class PlayedLeg(NamedTuple):
    state: State
    moves: int  # without the passes


class Result(NamedTuple):
    """Of a leg or a match, in the order of the seats."""

    scores: Sequence[float]
    ranks: Sequence[int]
    moves: int


@dataclass(frozen=True)
class SeatSummary:
    seat: int
    wins: Estimate  # a share, in which a shared win counts in part
    lead: Estimate  # points better than the others' average


@dataclass(frozen=True)
class Summary:
    count: int
    seats: list[SeatSummary]
    ties: Estimate  # the share with more than one winner
    length: Estimate  # in moves
    margin: Estimate  # points between the first and the second


@dataclass(frozen=True)
class Findings:
    """`leg` and `unrotated` are for a game of several legs. In `match`, a seat is that of the first leg."""

    match: Summary
    leg: Summary | None
    unrotated: Summary | None
    places: list[str]  # each seat's name, if it has the same in every leg
    unfinished_legs: int


def play_match(engine: Engine, variant: str, players: int, *, work: int, seed: str) -> list[PlayedLeg]:
    rng = Random(seed)
    setup = Setup(variant, players, engine.deal(variant, rng), engine.editions[-1])
    legs = []
    for leg in range(1, engine.legs(players) + 1):
        state, moves = engine.start(setup, leg), list[str]()
        while not state.is_over and len(moves) < LONGEST_LEG:
            moves.append(choose_move(engine, [state], work=work, seed=rng.getrandbits(64)))
            state.play(moves[-1])
        legs.append(PlayedLeg(state, len(moves) - moves.count(PASS)))
    return legs


def sum_up(engine: Engine, players: int, matches: Sequence[Sequence[PlayedLeg]]) -> Findings:
    """It takes two matches or more."""
    seatings = [engine.seating(players, leg) for leg in range(1, engine.legs(players) + 1)]

    def result(legs: Sequence[PlayedLeg], first: int) -> Result:
        scores, ranks = engine.outcome([leg.state for leg in legs])
        order = [seat.player - 1 for seat in seatings[first]]
        moves = sum(leg.moves for leg in legs)
        return Result([scores[index] for index in order], [ranks[index] for index in order], moves)

    singly = [[result([leg], index) for index, leg in enumerate(legs)] for legs in matches]
    places = [{seat.place for seat in seats} for seats in zip(*seatings, strict=True)]
    has_legs = len(seatings) > 1
    return Findings(
        match=_summary(engine, [result(legs, 0) for legs in matches]),
        leg=_summary(engine, [leg for legs in singly for leg in legs]) if has_legs else None,
        unrotated=_summary(engine, [_added_by_seat(engine, legs) for legs in singly]) if has_legs else None,
        places=[names.pop() if len(names) == 1 else "" for names in places],
        unfinished_legs=sum(not leg.state.is_over for legs in matches for leg in legs),
    )


def _added_by_seat(engine: Engine, legs: Sequence[Result]) -> Result:
    scores = [sum(scores) for scores in zip(*[leg.scores for leg in legs], strict=True)]
    return Result(scores, ranks_of(engine, scores), sum(leg.moves for leg in legs))


def _summary(engine: Engine, results: Sequence[Result]) -> Summary:
    merits = [[-score if engine.lowest_wins else score for score in result.scores] for result in results]
    seats = [
        SeatSummary(
            seat + 1,
            wins=share_of([1 / ranks.count(1) if ranks[seat] == 1 else 0 for _, ranks, _ in results]),
            lead=mean_of([row[seat] - fmean(row[:seat] + row[seat + 1 :] or [0]) for row in merits]),
        )
        for seat in range(len(merits[0]))
    ]
    best_two = [sorted(row)[-2:] for row in merits]
    return Summary(
        count=len(results),
        seats=seats,
        ties=share_of([result.ranks.count(1) > 1 for result in results]),
        length=_never_negative(mean_of([result.moves for result in results])),
        margin=_never_negative(mean_of([best[-1] - best[0] for best in best_two])),
    )


def _never_negative(estimate: Estimate) -> Estimate:
    return replace(estimate, low=max(estimate.low, 0))

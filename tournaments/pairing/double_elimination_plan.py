"""The heats of a double elimination, which depend only on the size of the field.

The bracket is laid out for the next power of two. A heat that lacks a side is left out, and the other side
passes straight through, which gives the top seeds their byes.
"""

from functools import cache
from typing import NamedTuple

from clubs.speech import gettext as _
from clubs.speech import grouped

from .bracket import Part, Source
from .checks import check_field_size
from .model import PairingError

MAX_FIELD = 256

Feed = Source | int
"""What fills a seat: a place in an earlier heat, or a seed, counted from 0."""


class PlannedHeat(NamedTuple):
    round: int
    part: Part
    feeds: tuple[Feed, Feed]


@cache
def planned_heats(players: int) -> tuple[PlannedHeat, ...]:
    """In order of rounds, down to the grand final and its decider."""
    check_field_size(players)
    if players > MAX_FIELD:
        raise PairingError(
            "too_many_players",
            _("%(players)s players are too many: double elimination takes at most %(limit)s.")
            % {"players": grouped(players), "limit": MAX_FIELD},
        )
    plan = _Plan()
    seeds: list[Feed | None] = [seed if seed < players else None for seed in _bracket_order(players)]
    unbeaten, beaten_once = plan.play(Part.WINNERS, seeds[::2], seeds[1::2])
    shuffles = [0]
    # Each round of the winners' bracket is played just before the losers' bracket takes in its losers.
    while len(unbeaten) > 1:
        plan.next_round()
        unbeaten, dropping = plan.play(Part.WINNERS, unbeaten[::2], unbeaten[1::2])
        beaten_once, _out = plan.play(Part.LOSERS, beaten_once[::2], beaten_once[1::2])
        shuffles = [shuffle // 2 for shuffle in shuffles]
        shuffles.append(_fresh_shuffle(len(dropping), shuffles))
        plan.next_round()
        dropping = [dropping[index ^ shuffles[-1]] for index in range(len(dropping))]
        beaten_once, _out = plan.play(Part.LOSERS, dropping, beaten_once)
    plan.next_round()
    winner, loser = plan.play(Part.GRAND_FINAL, unbeaten, beaten_once)
    plan.next_round()
    plan.play(Part.DECIDER, loser, winner)
    return tuple(plan.heats)


def _bracket_order(players: int) -> list[int]:
    """The seeds from the top of the bracket to the bottom: 0 7 3 4 1 6 2 5."""
    order = [0]
    while len(order) < players:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def _fresh_shuffle(heats: int, used: list[int]) -> int:
    """Send a round's losers as far as can be from everyone whom they beat in earlier rounds.

    The loser of heat `i` drops to heat `i ^ shuffle`. The higher the bit in which two shuffles differ, the
    later their paths join. The first is a reversal, as in the usual printed brackets.
    """
    return max(reversed(range(heats)), key=lambda shuffle: sorted((shuffle ^ u).bit_length() for u in used))


class _Plan:
    def __init__(self) -> None:
        self.heats: list[PlannedHeat] = []
        self._round = 1

    def next_round(self) -> None:
        self._round = self.heats[-1].round + 1

    def play(
        self, part: Part, firsts: list[Feed | None], seconds: list[Feed | None]
    ) -> tuple[list[Feed | None], list[Feed | None]]:
        """Add the heats between these sides, and return their winners and their losers."""
        winners: list[Feed | None] = []
        losers: list[Feed | None] = []
        for first, second in zip(firsts, seconds, strict=True):
            if first is None or second is None:
                winners.append(second if first is None else first)
                losers.append(None)
            else:
                winners.append(Source(len(self.heats), 1))
                losers.append(Source(len(self.heats), 2))
                self.heats.append(PlannedHeat(self._round, part, (first, second)))
        return winners, losers

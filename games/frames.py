"""One position as the recorder and the replay show it: the drawing, the scores and what can be tapped."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from html import escape
from typing import Any, NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games import notation
from games.boards import Scene
from games.boards.registry import board_of
from games.engines import ScoreItem

_TAPS_ALWAYS_ASKED = 2  # a piece and a place


class Standing(NamedTuple):
    player: int
    name: str
    place: str
    total: float | None  # none where there is no score until the end
    on_turn: bool
    in_leg: float  # this leg's part of the total
    earlier: float  # the earlier legs' part


class Frame:
    def __init__(
        self, record: notation.Record, position: notation.Position, *, is_finished: bool = False, **scene: Any
    ) -> None:
        self.engine, self.players, self.position = record.engine, record.players, position
        self.record = record
        self.is_finished = is_finished or position.state.is_over
        self.legs = self.engine.legs(len(self.players))
        self.board = board_of(self.engine)
        last_move = position.step.move if position.step else ""
        self.scene = Scene(position.state, **{"last_move": last_move, **scene})

    @cached_property
    def drawing(self) -> SafeString:
        return mark_safe(self.board.draw(self.scene))

    @cached_property
    def hands(self) -> SafeString:
        return mark_safe(self.board.draw_hands(self.scene))

    @property
    def all_hands(self) -> SafeString:
        return mark_safe(self.board.draw_hands(Scene(self.position.state, self.scene.viewer)))

    @property
    def score_items(self) -> list[tuple[Standing, list[ScoreItem]]]:
        items = self.position.state.score_items()
        return [(seat, [item for item in items if item.player == seat.player]) for seat in self.standings]

    @property
    def remark(self) -> str:
        return self.board.remark(self.position.state)

    @property
    def is_cut_short(self) -> bool:
        """Whether the players have ended the game in the middle of this leg."""
        return self.is_finished and not self.position.state.is_over

    @property
    def keeps_score(self) -> bool:
        """Whether there is a score while the game goes on, and not only a result."""
        return not self.engine.declared_results

    @cached_property
    def seating(self) -> list[Standing]:
        """In this leg's order of play."""
        turn = None if self.is_finished else self.position.state.turn
        is_scored = self.keeps_score or self.is_finished
        totals = [total if is_scored else None for total in self.position.totals]
        parts = [
            (score, total - score)
            for score, total in zip(self.position.state.scores(), self.position.totals, strict=True)
        ]
        return [
            Standing(
                player,
                self.players[player - 1],
                place,
                totals[player - 1],
                player == turn,
                *parts[player - 1],
            )
            for player, place in self.engine.seating(len(self.players), self.position.leg)
        ]

    @property
    def standings(self) -> list[Standing]:
        return sorted(self.seating)

    @property
    def mover(self) -> Standing:
        return self.standings[self.position.state.turn - 1]

    @cached_property
    def taps(self) -> dict[str, list[str]]:
        """Each legal move with the taps that make it. This is all that the page's script knows of a game."""
        state = self.position.state
        moves = [] if self.is_finished else state.legal_moves()
        return without_needless({move: self.board.taps(state, move) for move in moves})

    @property
    def buttons(self) -> list[str]:
        """The taps that the drawing has no place for."""
        wanted = dict.fromkeys(tap for taps in self.taps.values() for tap in taps)
        return [tap for tap in wanted if not self.draws(tap)]

    def draws(self, tap: str) -> bool:
        return any(f'data-tap="{escape(tap)}"' in markup for markup in (self.drawing, self.hands))


def without_needless(taps: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    choices = defaultdict(set)
    for path in taps.values():
        for depth, tap in enumerate(path):
            choices[tuple(path[:depth])].add(tap)
    return {
        move: [
            tap
            for depth, tap in enumerate(path)
            if depth < _TAPS_ALWAYS_ASKED or len(choices[tuple(path[:depth])]) > 1
        ]
        for move, path in taps.items()
    }


def chosen_viewer(asked: str, players: int) -> int | None:
    """The player whom a page's `view` parameter names."""
    return next((player for player in range(1, players + 1) if str(player) == asked), None)

"""A record as something to step through: its stops, its list of moves, its chart and its itemised score."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games import notation
from games.boards.chart import score_chart
from games.commentary import what_happened
from games.endings import ending_of
from games.engines import ScoreItem
from games.frames import Frame
from games.notation.replay import passing

_COMMAND = re.compile(r"\[%[^\]]*\]")  # for a program, such as a clock's time: [%clk 0:03:00]


class ListedMove(NamedTuple):
    at: int | None  # its stop; none for a move that comes after the failure
    label: str  # its number; empty for a pass that was not written
    player: int | None
    text: str
    comment: str = ""
    variations: tuple[str, ...] = ()
    is_bad: bool = False


class ListedLeg(NamedTuple):
    at: int | None
    moves: list[ListedMove]


class Account(NamedTuple):
    """How one player's score adds up."""

    player: int
    name: str
    legs: list[tuple[list[ScoreItem], float]]
    total: float
    claimed: float | None


class Replay:
    """The stops are the legal positions, from 0, and then the bad move if there is one."""

    def __init__(self, verdict: notation.Verdict) -> None:
        assert verdict.record
        self.verdict, self.record, self.positions = verdict, verdict.record, verdict.positions
        self.last = len(self.positions) - (0 if verdict.error else 1)

    def stop(self, asked: str) -> int:
        """The stop that an address asks for, or else the last."""
        return (
            min(int(asked), self.last)
            if asked.isascii() and asked.isdigit() and len(asked) < 9
            else self.last
        )

    def frame(self, at: int, viewer: int | None, hint: str = "") -> Frame:
        if at == self.last and self.verdict.scores and self.verdict.is_declared:
            position = self.positions[at]._replace(totals=self.verdict.scores)
            return Frame(self.record, position, viewer=viewer, is_finished=True, hint=hint)
        if at < len(self.positions):
            return Frame(self.record, self.positions[at], viewer=viewer, hint=hint)
        error, position = self.verdict.error, self.positions[-1]
        assert error
        if error.player not in (None, position.state.turn):  # passes that were left out bring their turn
            after = passing(position.state, len(self.record.players))
            position = position._replace(state=next(s for s in after if s.turn == error.player))
        bad_move = (self._bad_move.move or "") if self._bad_move else ""
        return Frame(
            self.record, position, viewer=viewer, last_move="", bad_move=bad_move, bad_places=error.at
        )

    @property
    def ending(self) -> str:
        ending = ending_of(self.verdict)
        return ending.label(self.record.players) if ending else ""

    @property
    def opening_comment(self) -> str:
        return _for_people(self.record.opening_comment)

    def said_at(self, at: int) -> str:
        """What the move at a stop did, where its notation and the score do not say it all."""
        is_told = at < len(self.positions) and not self.record.engine.declared_results
        return what_happened(self.record, self.positions, at) if is_told else ""

    def move_at(self, at: int) -> ListedMove | None:
        return next((move for leg in self.legs for move in leg.moves if move.at == at), None)

    @cached_property
    def legs(self) -> list[ListedLeg]:
        legs, played = [], set()
        for at, position in enumerate(self.positions):
            if not (step := position.step):
                legs.append(ListedLeg(at, []))
            elif written := step.written:
                played.add(written)
                legs[-1].moves.append(self._listed(written, at, step.player))
            else:
                legs[-1].moves.append(ListedMove(at, "", step.player, step.move))
        legs += [ListedLeg(None, []) for _ in self.record.moves[len(legs) :]]
        for leg, moves in zip(legs, self.record.moves, strict=True):
            leg.moves.extend(self._unplayed(written) for written in moves if written not in played)
        return legs

    def _unplayed(self, written: notation.WrittenMove) -> ListedMove:
        if self.verdict.error and written == self._bad_move:
            return self._listed(written, self.last, self.verdict.error.player)._replace(is_bad=True)
        return self._listed(written, None, None)

    def _listed(self, written: notation.WrittenMove, at: int | None, player: int | None) -> ListedMove:
        # A sign that was typed on to the move is among its glyphs too.
        text = written.text.rstrip("!?") + " ".join(written.glyphs) if written.glyphs else written.text
        variations = tuple(map(_for_people, written.variations))
        label = self.record.label_of(written.number)
        return ListedMove(at, label, player, text, _for_people(written.comment), variations)

    @cached_property
    def _bad_move(self) -> notation.WrittenMove | None:
        error = self.verdict.error
        return (
            self.record.moves[error.leg - 1][error.move - 1] if error and error.leg and error.move else None
        )

    @property
    def chart(self) -> SafeString:
        leg_starts = [at for at, position in enumerate(self.positions) if not position.step]
        return mark_safe(score_chart([position.totals for position in self.positions], leg_starts))

    def accounts(self) -> Iterator[Account]:
        legs = [(state.score_items(), state.scores()) for state in self.verdict.counted_states]
        totals = self.verdict.scores or self.positions[-1].totals
        claim = self.verdict.claimed
        for index, name in enumerate(self.record.players):
            own = [
                ([item for item in items if item.player == index + 1], scores[index])
                for items, scores in legs
            ]
            yield Account(index + 1, name, own, totals[index], claim[index] if claim else None)


def _for_people(comment: str) -> str:
    return _COMMAND.sub("", comment).replace("{}", "").strip()

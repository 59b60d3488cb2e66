"""A match that is being recorded move by move: plain data, kept as the text of its record."""

from collections.abc import Mapping

from clubs.speech import gettext as _
from games import endings, notation
from games.commentary import is_choice, what_happened
from games.engines import PASS, IllegalMove, Outcome, State
from games.notation import Position, Step

_TAGS_WRITTEN_ANEW = ("game", "variant", "rules", "result")


class Recording:
    """The moves so far. Passes that leave no choice are made, and the next leg is opened, unasked."""

    def __init__(self, verdict: notation.Verdict) -> None:
        assert verdict.record
        self.record = verdict.record
        self.engine, self.setup, self.players = self.record.engine, self.record.setup, self.record.players
        self.legs = self.engine.legs(self.setup.players)
        self.positions = list(verdict.positions)
        # A reader assumes the passes that would close a leg. At the table, a player may yet choose to move.
        while (step := self.positions[-1].step) and not step.written:
            self.positions.pop()
        self._advance()
        self.declared = verdict.scores if verdict.is_declared else None  # the scores that the players gave
        self.ending = endings.ending_of(verdict)

    @property
    def state(self) -> State:
        return self.positions[-1].state

    @property
    def leg(self) -> int:
        return self.positions[-1].leg

    @property
    def totals(self) -> tuple[float, ...]:
        return self.declared or self.positions[-1].totals

    @property
    def is_finished(self) -> bool:
        return self.state.is_over or self.declared is not None

    @property
    def outcome(self) -> Outcome:
        return self.engine.outcome(self.states)

    @property
    def states(self) -> list[State]:
        """Where each leg so far ended or stands."""
        return list({position.leg: position.state for position in self.positions}.values())

    @property
    def told(self) -> list[str]:
        """What the last steps did: as many as there are players, in order."""
        stops = [at for at, position in enumerate(self.positions) if position.step]
        return [what_happened(self.record, self.positions, at) for at in stops[-len(self.players) :]]

    @property
    def steps(self) -> list[Step]:
        return [position.step for position in self.positions if position.step]

    @property
    def since_last_choice(self) -> list[Step]:
        """The last move that a player chose, and the forced passes after it; empty if there is none."""
        return [position.step for position in self.positions[self._last_choice() :] if position.step]

    def legal_moves(self) -> list[str]:
        return [] if self.declared else self.state.legal_moves()

    def play(self, move: str) -> None:
        """Make a move in canonical notation, or raise `IllegalMove`."""
        if self.declared:
            raise IllegalMove("game-over", _("comes after the end of the game"))
        self._step(move)
        self._advance()

    def end(self, ending: endings.Ending) -> None:
        """One that the engine does not declare is a concession, and must have a loser."""
        self.ending = ending
        if concession := self._concession():
            self.declared = notation.outcome_after(concession, self.engine, self.states).scores
        else:
            self.declared = endings.endings_of(self.engine)[ending]

    def undo(self) -> None:
        """Take back the players' ending, or else `since_last_choice`."""
        if self.declared:
            self.declared = self.ending = None
        else:
            del self.positions[self._last_choice() :]

    def has_chosen(self, player: int) -> bool:
        return self._last_choice(player) < len(self.positions)

    def undo_choice_of(self, player: int) -> None:
        """Take back the last move that this player chose, and all that followed it."""
        del self.positions[self._last_choice(player) :]

    def text(self) -> str:
        legs: list[list[str]] = [[] for _ in range(self.leg)]
        for step in self.steps:
            legs[step.leg - 1].append(f"{step.move} {step.written.notes if step.written else ''}".strip())
        if legs[0] and (opening := self.record.opening_comment.replace("}", ")")):
            legs[0][0] = f"{{{opening}}} {legs[0][0]}"
        result = self.totals if self.is_finished else None
        return notation.write_record(
            self.engine, self.setup, self.players, legs, result=result, tags=self._other_tags()
        )

    def _other_tags(self) -> Mapping[str, str]:
        players = [f"player{number}" for number in range(1, self.setup.players + 1)]
        anew = {*_TAGS_WRITTEN_ANEW, *players, *map(str.lower, self.engine.deal_tags)}
        if self.engine.declared_results:
            anew.add(endings.TAG.lower())
        kept = {name: value for name, value in self.record.tags.items() if name.lower() not in anew}
        if concession := self._concession():
            return kept | {endings.TAG: concession.tag_value}
        return kept | ({endings.TAG: self.ending.termination} if self.ending else {})

    def _concession(self) -> notation.Concession | None:
        if not self.ending or not self.ending.loser or self.ending in endings.endings_of(self.engine):
            return None
        return notation.Concession(self.ending.loser, on_time=self.ending.how == endings.How.TIME)

    def _step(self, move: str) -> None:
        state = self.state.copy()
        step = Step(self.leg, state.turn, state.name_move(move), None)
        state.play(move)
        totals = self.engine.outcome([*self.states[:-1], state]).scores
        self.positions.append(Position(self.leg, step, state, totals))

    def _advance(self) -> None:
        while len(self.positions) <= notation.MAX_MOVES:
            if self.state.is_over and self.leg < self.legs:
                state = self.engine.start(self.setup, self.leg + 1)
                totals = self.engine.outcome([*self.states, state]).scores
                self.positions.append(Position(self.leg + 1, None, state, totals))
            elif self.state.legal_moves() == [PASS]:
                self._step(PASS)
            else:
                return

    def _last_choice(self, player: int | None = None) -> int:
        for at in range(len(self.positions) - 1, 0, -1):
            step = self.positions[at].step
            if step and player in (None, step.player) and is_choice(self.positions, at):
                return at
        return len(self.positions)

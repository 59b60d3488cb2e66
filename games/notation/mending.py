"""Searches for the slip behind an illegal or unreadable move.

A slip often shows only many moves later. So each written move up to the failure is tried with every
legal move that is one keystroke away from it, and the rest of its leg is replayed.
"""

from collections.abc import Iterator
from typing import NamedTuple

from clubs.speech import gettext as _
from games.engines import RESIGN, State
from games.notation.keystrokes import one_slip_apart
from games.notation.pgn.mending import suggest_for_pgn
from games.notation.pgn.record import PgnRecord
from games.notation.records import Record, WrittenMove
from games.notation.replay import passing, replay_leg
from games.notation.suggestions import MAX_SUGGESTIONS, Suggestion, did_you_mean
from games.notation.verdicts import Verdict
from games.notation.words import NO_MOVE, tidy

MAX_REPLAYS = 300
"""The search stops once it has made as many steps as this many replays of the record would."""


class _Mend(NamedTuple):
    written: WrittenMove
    text: str
    finishes: bool
    gives_claimed_result: bool
    assumed_passes: int


def suggest(verdict: Verdict) -> list[Suggestion]:
    """Up to three changes that each make the whole record legal, best first."""
    record, error = verdict.record, verdict.error
    if not (record and error and error.leg and error.move):
        return []
    if isinstance(record, PgnRecord):
        return suggest_for_pgn(record, verdict.replays[0].played)
    failed = record.moves[error.leg - 1][error.move - 1]
    # Changing one move cannot mend two, and an unreadable word has to be the one that is changed.
    if sum(moves.count(NO_MOVE) for moves in record.legs) > 1 or len(verdict.replays) < error.leg:
        return []
    if verdict.replays[-1].played < error.move - 1:
        return []
    mends = sorted(_Search(record, failed).mends(), key=_merit, reverse=True)
    return [_suggestion(record, failed, mend) for mend in mends[:MAX_SUGGESTIONS]]


def _merit(mend: _Mend) -> tuple[int, ...]:
    """After the result, the plainest story wins: few passes left out, a wrong key, a slip seen soon."""
    wrong_key = len(mend.text) == len(mend.written.text)
    return mend.gives_claimed_result, mend.finishes, -mend.assumed_passes, wrong_key, mend.written.number


def _suggestion(record: Record, failed: WrittenMove, mend: _Mend) -> Suggestion:
    written = mend.written
    if mend.gives_claimed_result:
        effect = _("With it, the rest of the game is legal and the scores are the ones written.")
    elif mend.finishes and record.claimed:
        effect = _("With it, the rest of the game is legal, but the scores are not the ones written.")
    else:
        effect = _("With it, the rest of the game is legal.")
    question = did_you_mean(mend.text, written.text, "" if written == failed else record.place_of(written))
    message = f"{question} {effect}"
    return Suggestion(
        written.leg, written.number, mend.text, written.text, mend.gives_claimed_result, message
    )


class _Search:
    def __init__(self, record: Record, failed: WrittenMove) -> None:
        self.record = record
        self.engine = record.engine
        self.players = record.setup.players
        self.failed = failed
        self.spelt: dict[str, str] = {}  # each move met, with its spellings in lower case between spaces
        self.steps_left = MAX_REPLAYS * sum(map(len, record.legs))

    def mends(self) -> Iterator[_Mend]:
        """Every mend within the budget, from the failure backwards."""
        record, leg = self.record, self.failed.leg
        states = self._replay_other_legs()
        if states is None:
            return
        moves = record.legs[leg - 1]
        all_legs = len(record.legs) == self.engine.legs(self.players)
        for written, before, passes in reversed(self._suspects()):
            for move, text in self._near_moves(before, written).items():
                if self.steps_left <= 0:
                    return
                replay = replay_leg(before.copy(), [move, *moves[written.number :]], self.players)
                self.steps_left -= replay.played + 1
                if not replay.refusals:
                    states[leg - 1] = replay.state
                    finishes = all_legs and all(state.is_over for state in states)
                    as_claimed = finishes and self.engine.outcome(states).scores == record.claimed
                    yield _Mend(written, text, finishes, as_claimed, passes + sum(replay.passes.values()))

    def _replay_other_legs(self) -> list[State] | None:
        """Each leg's last state, or none if another leg is illegal too."""
        states = []
        for leg, moves in enumerate(self.record.legs, 1):
            state = self.engine.start(self.record.setup, leg)
            replay = replay_leg(state, [] if leg == self.failed.leg else moves, self.players)
            if replay.refusals:
                return None
            states.append(replay.state)
        return states

    def _suspects(self) -> list[tuple[WrittenMove, State, int]]:
        """The moves that may hold the slip, each with the position and the passes assumed before it."""
        state, passes = self.engine.start(self.record.setup, self.failed.leg), 0
        suspects = []
        for written in self.record.moves[self.failed.leg - 1][: self.failed.number - 1]:
            assert written.move
            suspects.append((written, state, passes))
            replay = replay_leg(state.copy(), [written.move], self.players, close=False)
            state, passes = replay.state, passes + sum(replay.passes.values())
        suspects.append((self.failed, state, passes))
        return suspects if self.failed.move else suspects[-1:]

    def _near_moves(self, before: State, written: WrittenMove) -> dict[str, str]:
        """The moves that could stand here and are one slip from what is written, with that spelling."""
        legal = before.legal_moves()
        for after in passing(before, self.players):
            legal = legal + after.legal_moves()
        if self.engine.allows_resigning:
            legal = [*legal, RESIGN]
        word = tidy(written.text).lower()
        # One slip leaves the start or the end of a word whole, which rules most moves out cheaply.
        start, end = " " + word[: (len(word) + 1) // 2], word[(len(word) + 1) // 2 + 1 :] + " "
        near: dict[str, str] = {}
        for move in legal:
            spelt = self.spelt.get(move) or self._spell(move)
            if start in spelt or end in spelt:
                for index, meant in enumerate(spelt.split()):
                    if one_slip_apart(word, meant):
                        near[move] = self.engine.spellings(move, self.record.variant)[index]
                        break
        near.pop(written.move or "", None)
        return near

    def _spell(self, move: str) -> str:
        self.spelt[move] = f" {' '.join(self.engine.spellings(move, self.record.variant)).lower()} "
        return self.spelt[move]

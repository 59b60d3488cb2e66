"""Searches for what went wrong on a scoresheet.

A slip often shows only many moves later, so each move up to the failure is a suspect. A mend has to make the
rest of the game legal. Of those that do, the best agrees with the captures and checks that are written.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from clubs.speech import gettext as _
from games.engines import IllegalMove
from games.engines._chess import NULL_MOVE, ChessState
from games.engines._chess.squares import WHITE
from games.notation.pgn.record import PgnRecord
from games.notation.pgn.slips import Habits, moves_near
from games.notation.suggestions import MAX_SUGGESTIONS, Suggestion, did_you_mean
from games.notation.words import NO_MOVE

MAX_STEPS = 100_000
"""The search stops once it has tried this many moves."""


class _Fault(IntEnum):
    """From the least likely to the most."""

    LEFT_OUT = 1
    ROW_LEFT_OUT = 2  # White's move and Black's reply
    OTHER_SLIP = 3
    WRONG_KEY = 4
    SHOWN = 5  # by the record itself: a ?, an ambiguous move, a pair that is there twice, a skipped number


class _Change(NamedTuple):
    """`moves` in place of `removes` written ones, from the one with index `at`."""

    at: int
    removes: int
    moves: tuple[str, ...]
    fault: _Fault


class _Mend(NamedTuple):
    change: _Change
    sans: list[str]  # from the change on
    misfits: int
    fits_result: bool

    @property
    def merit(self) -> tuple[int, ...]:
        return self.fits_result, -self.misfits, self.change.fault, self.change.at


def suggest_for_pgn(record: PgnRecord, failure: int) -> list[Suggestion]:
    """`failure` is the index of the first move that cannot be played."""
    later = [entry for entry in record.line.entries[failure + 1 :] if record.language[entry.word] == NO_MOVE]
    if not all(entry.is_blank for entry in later):
        return []  # One change cannot mend two words, but several blanks can be filled in one by one.
    search = _Search(record, failure)
    best = sorted(search.mends(), key=lambda mend: mend.merit, reverse=True)[:MAX_SUGGESTIONS]
    return [_suggestion(record, mend, failure, is_whole=not later) for mend in best]


def _suggestion(record: PgnRecord, mend: _Mend, failure: int, *, is_whole: bool) -> Suggestion:
    index, removes, moves, _fault = mend.change
    written, new = record.moves[0][index], mend.sans[: len(moves)]
    place, replaces = record.place_of(written), written.text
    if not moves:
        replaces += f" {record.moves[0][index + 1].text}"
        question = _("Was %(replaces)s written twice, at %(place)s?") % {"replaces": replaces, "place": place}
    elif not removes:
        missing = record.spell(" ".join(new))
        question = _("Was %(missing)s left out before %(text)s, at %(place)s?") % {
            "missing": missing,
            "text": written.text,
            "place": place,
        }
        new = mend.sans[: len(moves) + 1]
    else:
        question = did_you_mean(record.spell(new[0]), written.text, "" if index == failure else place)
    effect = _("the rest of the game is legal") if is_whole else _("the game is legal up to the next ?")
    if not mend.fits_result:
        effect = _("%(effect)s, but the result is not the one written") % {"effect": effect}
    effect = (
        _("With it, %(effect)s.") % {"effect": effect}
        if moves
        else _("Without it, %(effect)s.") % {"effect": effect}
    )
    as_claimed = is_whole and mend.fits_result and record.claimed is not None
    return Suggestion(1, written.number, " ".join(new), replaces, as_claimed, f"{question} {effect}")


class _Search:
    def __init__(self, record: PgnRecord, failure: int) -> None:
        self.record, self.failure = record, failure
        moves = record.legs[0]
        end = moves.index(NO_MOVE, failure + 1) if NO_MOVE in moves[failure + 1 :] else len(moves)
        self.moves, self.entries = moves[:end], record.line.entries[:end]
        self.habits = Habits([entry.word for entry in self.entries], record.language)
        self.steps_left = MAX_STEPS
        self.states = [record.start()]  # before each move, up to the failure
        self.misfits = [0]  # among the moves before each
        for entry, move in zip(self.entries[:failure], moves, strict=False):
            state = self.states[-1].copy()
            self.misfits.append(self.misfits[-1] + self.habits.misfits(entry.word, state.name_move(move)))
            state.play(move)
            self.states.append(state)

    def mends(self) -> list[_Mend]:
        if self.moves[self.failure] == NO_MOVE:
            return self._tried(self._slips(self.failure))
        mends = self._tried(self._pairs_written_twice()) + self._tried(self._at_skipped_numbers())
        for index in range(self.failure, -1, -1):
            mends += self._tried(self._slips(index))
        # Two moves of one's choice can mend much, so they are sought only if no smaller change fits well.
        for index in range(self.failure, -1, -1):
            is_between_rows = index == self.failure or self.states[index].turn != WHITE
            if self.steps_left <= 0 or (is_between_rows and any(self._fits_well(mend) for mend in mends)):
                break
            mends += self._tried(self._left_out(index))
        distinct: dict[tuple[object, ...], _Mend] = {}
        for mend in mends:
            distinct.setdefault((mend.change.at, mend.change.removes, *mend.sans), mend)
        return list(distinct.values())

    def _fits_well(self, mend: _Mend) -> bool:
        """Whether it leaves no more misfits than the writer has made in as many moves before it."""
        index = mend.change.at
        usual = self.misfits[index] / index if index else 0
        return mend.fits_result and mend.misfits <= usual * len(self.moves)

    def _slips(self, index: int) -> Iterator[_Change]:
        if self.steps_left <= 0:
            return
        state, entry = self.states[index], self.entries[index]
        if entry.is_blank:
            yield from (_Change(index, 1, (move,), _Fault.SHOWN) for move in state.legal_moves())
            return
        near = moves_near(entry.word, self.record.language)
        self.steps_left -= len(near)
        faults = (
            dict.fromkeys(state.readings(self.moves[index]), _Fault.SHOWN) if index == self.failure else {}
        )
        for move, is_wrong_key in near.items():
            for san in state.readings(move):
                fault = _Fault.WRONG_KEY if is_wrong_key else _Fault.OTHER_SLIP
                faults[san] = max(fault, faults.get(san, fault))
        yield from (_Change(index, 1, (san,), fault) for san, fault in faults.items())

    def _pairs_written_twice(self) -> Iterator[_Change]:
        for index in range(2, self.failure + 1):
            if self.moves[index - 2 : index] == self.moves[index : index + 2]:
                yield _Change(index, 2, (), _Fault.SHOWN)
                return

    def _at_skipped_numbers(self) -> Iterator[_Change]:
        for index, (before, entry) in enumerate(pairwise(self.entries[: self.failure + 1]), 1):
            if before.number and entry.number == before.number + 2:
                for first, after in self._after_each_move(self.states[index]):
                    yield from (
                        _Change(index, 0, (first, reply), _Fault.SHOWN) for reply in after.legal_moves()
                    )

    def _left_out(self, index: int) -> Iterator[_Change]:
        """Single moves, and the pairs that are worth a replay. There are a thousand pairs in a position.

        Mostly one of the two gets past the failure by itself, with the other's turn skipped. If not, the
        first is a check, or the second takes the piece that has just moved.
        """
        state = self.states[index]
        fault = _Fault.ROW_LEFT_OUT if state.turn == WHITE else _Fault.LEFT_OUT
        replies = []
        if not state.in_check and not state.is_over:
            skipped = state.copy()
            skipped.play(NULL_MOVE)
            replies = [reply for reply in skipped.legal_moves() if self._passes(index, (NULL_MOVE, reply))]
        for first, after in self._after_each_move(state):
            yield _Change(index, 0, (first,), _Fault.LEFT_OUT)
            if state.in_check or after.in_check or self._passes(index, (first, NULL_MOVE)):
                seconds = after.legal_moves()
            else:
                target = state.find_move(first).target
                takers = [kind + target for kind in "KQRBNabcdefgh"]
                seconds = [san for move in replies + takers for san in after.readings(move)]
            self.steps_left -= len(seconds)
            yield from (_Change(index, 0, (first, second), fault) for second in seconds)

    def _after_each_move(self, state: ChessState) -> Iterator[tuple[str, ChessState]]:
        for move in state.legal_moves():
            after = state.copy()
            after.play(move)
            yield move, after

    def _passes(self, index: int, put_in: Sequence[str]) -> bool:
        return self._is_legal(index, [*put_in, *self.moves[index : self.failure + 1]])

    def _is_legal(self, index: int, moves: Sequence[str]) -> bool:
        state = self.states[index].copy()
        try:
            for move in moves:
                self.steps_left -= 1
                state.play(move)
        except IllegalMove:
            return False
        return True

    def _tried(self, changes: Iterable[_Change]) -> list[_Mend]:
        mends = []
        for change in changes:
            if self.steps_left <= 0:
                break
            moves = [*change.moves, *self.moves[change.at + change.removes :]]
            if self._is_legal(change.at, moves):
                mends.append(self._weighed(change, moves))
        return mends

    def _weighed(self, change: _Change, moves: list[str]) -> _Mend:
        state, sans = self.states[change.at].copy(), []
        for move in moves:
            sans.append(state.name_move(move))
            state.play(move)
        self.steps_left -= 2 * len(moves)
        kept = zip(self.entries[change.at + change.removes :], sans[len(change.moves) :], strict=True)
        misfits = self.misfits[change.at] + sum(self.habits.misfits(entry.word, san) for entry, san in kept)
        if change.removes == 1:
            misfits += self.habits.wrong_signs(self.entries[change.at].word, sans[0])
        fits_result = not state.is_over or self.record.claimed in (None, state.scores())
        return _Mend(change, sans, misfits, fits_result)

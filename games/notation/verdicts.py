"""Judges a record by replaying it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from clubs.speech import gettext as _
from clubs.speech import in_a_row, with_decimal_mark
from games.engines import Engine, Outcome, State
from games.notation.blame import likeliest
from games.notation.formats import format_of, read_record
from games.notation.problems import MAX_BYTES, Problem, UnreadableRecord, quoted
from games.notation.records import Concession, Record, WrittenMove, line_at
from games.notation.replay import LegReplay, Position, Step, positions, replay_leg, turns
from games.notation.scanning import Outline, outline, plain, unescape
from games.notation.words import NO_MOVE


class Status(StrEnum):
    VERIFIED = "verified"
    MISMATCH = "mismatch"
    ILLEGAL = "illegal"
    INCOMPLETE = "incomplete"
    UNREADABLE = "unreadable"


@dataclass
class Verdict:
    """What replaying a record showed.

    `scores` and `ranks` are there for a finished match, and `error` for an illegal or unreadable one.
    `record` is there unless the tags or legs cannot be read; a word that is no move leaves it in place.
    """

    status: Status
    record: Record | None = None
    scores: tuple[float, ...] | None = None
    ranks: tuple[int, ...] | None = None
    error: Problem | None = None
    replays: list[LegReplay] = field(default_factory=list, repr=False)
    text: str = field(default="", repr=False)
    """The record as it was written, even if it is unreadable. One that is too large is cut short."""
    first_line: int = 1

    @property
    def format(self) -> str:
        """As in `Engine.record_format`, even if the record is unreadable."""
        return (self.record or format_of(self._outline)).format

    @cached_property
    def tags(self) -> dict[str, str]:
        """The tags that can be made out, by lower-case name, even if the record is unreadable."""
        tags = (
            self.record.tags if self.record else {t[1]: unescape(t[2]) for t in self._outline.tags.values()}
        )
        return {name.lower(): value for name, value in tags.items()}

    @cached_property
    def _outline(self) -> Outline:
        return outline(plain(self.text[:MAX_BYTES]))

    @property
    def is_declared(self) -> bool:
        """Whether the result is the players' word, as after a resignation, and is not on the board."""
        if not self.record or self.scores is None:
            return False
        legs = self.record.engine.legs(len(self.record.players))
        return sum(replay.finished for replay in self.replays) < legs

    @property
    def claimed(self) -> tuple[float, ...] | None:
        """The scores in the `Result` tag."""
        return self.record.claimed if self.record else None

    @property
    def states(self) -> list[State]:
        """Where each replayed leg ended or stopped."""
        return [replay.state for replay in self.replays]

    @property
    def counted_states(self) -> list[State]:
        """Less a leg that a concession has cut short, unless its scores stand."""
        if self.record and self.record.concession and self.is_declared:
            return _legs_that_count(self.record.engine, self.states)
        return self.states

    @cached_property
    def positions(self) -> list[Position]:
        """The legal part of the record: each leg's opening position, then one for each of its steps."""
        return list(positions(self.record, self.replays)) if self.record else []

    @property
    def steps(self) -> list[Step]:
        """The legal part of the record, with the passes that were left out."""
        return [position.step for position in self.positions if position.step]

    @cached_property
    def fingerprint(self) -> str | None:
        """64 hex digits for the game, variant, deal and moves, however they were written and by whom."""
        if not (record := self.record):
            return None
        legs = [list(moves) for moves in record.legs]
        for leg, replay in enumerate(self.replays, 1):
            played = [move for move, _ in turns(record, leg, replay)]
            legs[leg - 1][: replay.played] = record.same_however_written(played, replay.state)
        match = [record.engine.slug, record.variant, len(record.players), sorted(record.deal.items()), legs]
        return hashlib.sha256(json.dumps(match).encode()).hexdigest()

    @property
    def message(self) -> str:
        """The verdict in a sentence or two."""
        if self.error:
            return self.error.message
        assert self.record
        return f"{self._finding(self.record)} {self.record.remark}".rstrip()

    def _finding(self, record: Record) -> str:
        if self.scores is None and record.engine.declared_results:
            return (
                _("Every move is legal, but no result is given.")
                if any(record.legs)
                else _("The record has no moves.")
            )
        if self.scores is None:
            return self._what_is_missing(record)
        scores = in_a_row(map("{} {}".format, record.players, map(_shown, self.scores)))
        if self.status is Status.MISMATCH:
            claim = record.score_text(self.claimed or ())
            return _(
                "Every move is legal, but the scores are %(scores)s, and the Result tag says %(claim)s."
            ) % {"scores": scores, "claim": claim}
        resigned = [record.players[state.resigned - 1] for state in self.states if state.resigned]
        if (concession := record.concession) and self.is_declared:
            name = record.players[concession.player - 1]
            if concession.on_time:
                return (
                    _("Every move is legal: %(scores)s.") % {"scores": scores}
                    + " "
                    + _("%(name)s lost on time.") % {"name": name}
                )
            resigned.append(name)
        return " ".join(
            [
                _("Every move is legal: %(scores)s.") % {"scores": scores},
                *(_("%(name)s resigned.") % {"name": name} for name in resigned),
            ]
        )

    def _what_is_missing(self, record: Record) -> str:
        legs = record.engine.legs(len(record.players))
        for leg, state in enumerate(self.states, 1):
            if not state.is_over:
                name = record.players[state.turn - 1]
                if legs > 1:
                    return _(
                        "Every move is legal so far, but leg %(leg)s is unfinished, with %(name)s to play."
                    ) % {"leg": leg, "name": name}
                return _("Every move is legal so far, but the game is unfinished, with %(name)s to play.") % {
                    "name": name
                }
        leg = len(self.states)
        return _("Every move is legal so far, but the record stops after leg %(leg)s of %(legs)s.") % {
            "leg": leg,
            "legs": legs,
        }

    def as_json(self) -> dict[str, Any]:
        result: dict[str, Any] = {"verdict": self.status.value}
        if self.scores is not None and self.ranks is not None:
            result |= {"scores": list(self.scores), "ranks": list(self.ranks)}
        if self.claimed is not None:
            result["claimed"] = list(self.claimed)
        if self.error:
            result["error"] = self.error.as_json()
        else:
            result["message"] = self.message
        if record := self.record:
            result |= {"game": record.engine.slug, "variant": record.variant, "edition": record.edition}
            result["players"] = list(record.players)
            result |= record.about(self.states)
        return result


def _shown(score: float) -> str:
    return "½" if score == 0.5 else with_decimal_mark(score)


def verify(text: str) -> Verdict:
    """The verdict on exactly one record, of either format. No text makes this raise."""
    return judge(parse(text, 1, None))


def parse(text: str, first_line: int, found: Outline | None) -> Record | Verdict:
    """A record, which may be from the middle of a file and have its outline known already."""
    try:
        return read_record(text, first_line, found)
    except UnreadableRecord as error:
        line = line_at(text, error.offset, first_line)
        problem = Problem(error.code, _("Line %(line)s: %(error)s") % {"line": line, "error": error}, line)
        return Verdict(Status.UNREADABLE, error=problem, text=text, first_line=first_line)


def judge(record: Record | Verdict) -> Verdict:
    if isinstance(record, Verdict):
        return record
    verdict = _replayed(record)
    verdict.text, verdict.first_line = record.text, record.first_line
    return verdict


def _replayed(record: Record) -> Verdict:
    engine, setup = record.engine, record.setup
    replays, states = [], []
    finished = len(record.legs) == engine.legs(setup.players)
    for leg, moves in enumerate(record.legs, 1):
        readable = moves[: moves.index(NO_MOVE)] if NO_MOVE in moves else moves
        close = readable is moves and record.claimed not in engine.declared_results
        close = close and not (record.concession and leg == len(record.legs))
        replay = replay_leg(engine.start(setup, leg), readable, setup.players, close=close)
        replays.append(replay)
        if replay.played < len(moves):
            return _failure(record, replays)
        states.append(replay.state)
        finished = finished and replay.finished

    if engine.declared_results and not any(record.legs):
        return Verdict(Status.INCOMPLETE, record, replays=replays)
    if not finished and not (record.concession and all(each.finished for each in replays[:-1])):
        if record.claimed in engine.declared_results:
            return Verdict(
                Status.VERIFIED, record, record.claimed, ranks_of(engine, record.claimed), replays=replays
            )
        return Verdict(Status.INCOMPLETE, record, replays=replays)
    scores, ranks = (
        outcome_after(record.concession, engine, states)
        if record.concession and not finished
        else engine.outcome(states)
    )
    status = Status.VERIFIED if record.claimed in (None, scores) else Status.MISMATCH
    return Verdict(status, record, scores, ranks, replays=replays)


def outcome_after(concession: Concession, engine: Engine, legs: Sequence[State]) -> Outcome:
    """Whoever concedes places last, and the others by the legs that count."""
    counted, players = _legs_that_count(engine, legs), len(legs[0].scores())
    scores, ranks = engine.outcome(counted) if counted else ((0,) * players, (1,) * players)
    keys = [players + 1 if player == concession.player else rank for player, rank in enumerate(ranks, 1)]
    return Outcome(scores, tuple([sorted(keys).index(key) + 1 for key in keys]))


def _legs_that_count(engine: Engine, legs: Sequence[State]) -> list[State]:
    """Half a leg's scores favour whoever moved last. They stand only where a resignation's would."""
    return [leg for leg in legs if leg.is_over or engine.allows_resigning]


def ranks_of(engine: Engine, scores: Sequence[float]) -> tuple[int, ...]:
    """The competition ranks that go with scores which no board shows."""
    best_first = sorted(scores, reverse=not engine.lowest_wins)
    return tuple([best_first.index(score) + 1 for score in scores])


def _failure(record: Record, replays: list[LegReplay]) -> Verdict:
    # A word that is no move outranks an illegal move, even an earlier one.
    for moves in record.moves:
        for written in moves:
            if written.move is None:
                return Verdict(Status.UNREADABLE, record, error=_no_move(record, written), replays=replays)
    written = record.moves[len(replays) - 1][replays[-1].played]
    player, refusal = likeliest(record, written, replays)
    where = record.place_of(written)
    why = record.why_illegal(written, refusal)
    message = f"{where[0].upper()}{where[1:]}, {record.players[player - 1]}: {why}"
    line = record.line_of(written)
    error = Problem(refusal.rule, message, line, written.leg, written.number, player, refusal.at)
    return Verdict(Status.ILLEGAL, record, error=error, replays=replays)


def _no_move(record: Record, written: WrittenMove) -> Problem:
    line = record.line_of(written)
    message = _("Line %(line)s: %(text)s is no move.") % {"line": line, "text": quoted(written.text)}
    message = f"{message} {record.why_no_move(written)}".rstrip()
    return Problem("bad-move", message, line, written.leg, written.number)

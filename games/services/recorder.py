"""Recording a match move by move.

Each move is a `Move` of an `incomplete` record. Every change names the `revision` that its sender saw, so two
phones cannot both make the same move. The last move can be undone like any other, until `finish_recording`.
"""

from collections.abc import Mapping, Sequence
from random import SystemRandom

from django.utils.translation import gettext as _

from clubs import audit, changes
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, Refusal
from clubs.models import Player
from games import notation, wording
from games.endings import Ending, How, endings_of
from games.engines import RESIGN, Engine, IllegalMove, Setup, Unreadable
from games.loading import person
from games.models import Game, Match, Move, Record
from games.notation.problems import quoted
from games.notation.words import read_word
from games.recording import Recording
from games.services import records
from games.services.catalogue import checked_variant, game_of
from games.services.changing import holding
from games.services.lineups import Lineup, check_lineups

Deal = Mapping[str, str]


class SavedAlready(Conflict):
    """This very move came from the same person before, and its answer may have been lost."""

    def __init__(self) -> None:
        super().__init__("record-changed", _("That is saved already. This is the game as it now stands."))


def start_recording(match: Match, *, actor: Actor, deal: Deal | None = None) -> Record:
    """The recording of this match: the one in progress, if there is one, even if a result interrupted it.

    `deal` is what lies on the table, as record tags. Without it the match's own is used, or one is drawn.
    """
    with holding(match, actor, Role.PLAYER) as loaded:
        wording.refuse(loaded.state.why_not_report(person(actor)))
        wording.refuse("on-screen" if match.on_screen and not match.verified else "")
        if record := recording_in_progress(match):
            if record.interrupted and not match.verified:
                record.interrupted = False
                record.save(update_fields=["interrupted"])
                audit.log(actor, "record.started", record)
            if not record.interrupted:
                return record
        if match.verified:
            raise Conflict("has-record", _("This match already has a verified record."))
        players = [seat.player for seat in loaded.seats]
        check_lineups(match.game, [Lineup(players)], actor, already_seated=players)
        record = Record(match=match)
        open_record(record, match.game, match.variant, _names(players), deal or match.deal, actor)
    return record


def start_casual_recording(
    game: Game,
    players: Sequence[Player | None],
    *,
    actor: Actor,
    variant: str = "",
    deal: Deal | None = None,
    unrated: str = "",
) -> Record:
    """A recording that becomes a casual match when it is finished. `players` are in order of play."""
    with writing(actor, Role.PLAYER, game.club_id):
        check_lineups(game, [Lineup(players)], actor)
        _require_plain(game, engine_of(game, len(players)), variant)
        record = Record(unrated=unrated)
        open_record(record, game, variant, _names(players), deal, actor)
    return record


def _require_plain(game: Game, engine: Engine, variant: str) -> None:
    """A casual match is made from its record alone, which has no room for a club's own game or variant."""
    plain = game_of(engine, game.club)
    if not engine.is_strict and (game != plain or variant not in ("", *engine.variants)):
        message = _("A casual recording is of plain %(game)s. Enter this match first, and then record it.")
        raise Refusal("bad-variant", message % {"game": plain})


def engine_of(game: Game, players: int) -> Engine:
    if not (engine := game.engine):
        raise Refusal("no-engine", _("%(game)s has no engine, so only its result is kept.") % {"game": game})
    if players not in engine.player_counts:
        message = _("%(game)s for %(count)d players has no records, so only its result is kept.")
        raise Refusal("bad-seats", message % {"game": game, "count": players})
    return engine


def variant_of(game: Game, engine: Engine, variant: str) -> str:
    """The engine's variant for a match. A club's own, such as blitz, is played by the usual rules."""
    variant = checked_variant(game, variant)
    return variant if variant in engine.variants else engine.variants[0]


def recording_in_progress(match: Match) -> Record | None:
    return match.records.filter(in_recorder=True).first()


def can_carry_on(record: Record) -> bool:
    """A typed record that stops short can be carried on in the recorder too."""
    verdict = record.replay
    if record.verdict != Record.Verdict.INCOMPLETE or verdict.error:
        return False
    return all(state.is_over for state in verdict.states[:-1])


def recording_of(record: Record) -> Recording:
    """The position, the legal moves and the scores so far."""
    if record.verdict == Record.Verdict.VERIFIED:
        raise Conflict("record-verified", _("This game has been handed in, and its record is verified."))
    if not can_carry_on(record):
        raise Conflict("not-recording", _("This record must be mended before it can be carried on."))
    return Recording(record.replay)


def play_move(record: Record, move: str, *, revision: int, actor: Actor) -> Recording:
    """Make a move, typed in any way that a record allows, for the player on turn."""
    sent = Move(record=record, revision=revision, text=Move.as_sent(move))
    recording = _load(sent, actor)
    if recording.engine.declared_results and move.strip().lower() == RESIGN:
        return _end(sent, recording, Ending(How.RESIGNATION, recording.state.turn), actor)
    make_move(recording, move)
    _store(sent, recording, actor)
    return recording


def make_move(recording: Recording, move: str) -> None:
    """Read and play it, or refuse it with the rule that it breaks. Nothing is saved."""
    player = recording.players[recording.state.turn - 1]
    try:
        recording.play(read_word(recording.engine, recording.setup.variant, move.strip()))
    except Unreadable as error:
        message = _("%(move)s is no move. %(why)s") % {"move": quoted(move), "why": error}
        raise Refusal("bad-move", message) from error
    except IllegalMove as error:
        raise Refusal(error.rule, f"{player}: {error.about(move.strip())}") from error


def end_game(record: Record, ending: Ending, *, revision: int, actor: Actor) -> Recording:
    """End it off the board, whoever is on turn. Like a move, this can be undone until it is handed in."""
    sent = Move(record=record, revision=revision, text=ending.code)
    return _end(sent, _load(sent, actor), ending, actor)


def _end(sent: Move, recording: Recording, ending: Ending, actor: Actor) -> Recording:
    if not recording.engine.declared_results:
        raise Refusal(
            "bad-ending", _("%(game)s ends only on the board.") % {"game": recording.engine.translated_name}
        )
    if ending not in endings_of(recording.engine):
        raise Refusal("bad-ending", _("One of the players loses by resigning, and neither by agreement."))
    if recording.is_finished:
        raise Conflict("game-over", _("The game is over already."))
    if not recording.steps:
        raise Conflict("no-moves", _("A game without moves has no record. Report a plain result."))
    recording.end(ending)
    _store(sent, recording, actor)
    return recording


def undo_move(record: Record, *, revision: int, actor: Actor) -> Recording:
    """Take back an ending, or the last move that a player chose with the forced passes that followed it."""
    sent = Move(record=record, revision=revision, text=Move.UNDO)
    recording = _load(sent, actor)
    if not recording.since_last_choice:
        raise Conflict("nothing-to-undo", _("No move has been made yet."))
    recording.undo()
    _store(sent, recording, actor)
    return recording


def finish_recording(record: Record, *, revision: int, actor: Actor) -> None:
    """Hand a finished game in: it is verified, and reported for its match or as a new casual one."""
    sent = Move(record=record, revision=revision, text="finish")
    recording = _load(sent, actor)
    if not recording.is_finished:
        raise Conflict("not-finished", _("The game is not over yet."))
    verdict = record.replay
    with writing(actor, Role.PLAYER):
        _require_current(sent, actor)
        record.revision += 1
        records.save_verdict(record, verdict, actor)
        audit.log(actor, "record.submitted", record, after={"verdict": record.verdict})


def _names(players: Sequence[Player | None]) -> list[str]:
    return [str(player or _("Guest")) for player in players]


def open_record(
    record: Record, game: Game, variant: str, names: Sequence[str], deal: Deal | None, actor: Actor
) -> None:
    """Deal, and save a record without moves. Call this inside `writing`."""
    engine = engine_of(game, len(names))
    variant = variant_of(game, engine, variant)
    dealt = _checked_deal(engine, variant, deal) if deal else engine.deal(variant, SystemRandom())
    day = record.match.date if record.match and not record.match.is_still_to_play else actor.club.today()
    setup = Setup(variant, len(names), dealt, engine.editions[-1])
    record.text = notation.write_record(engine, setup, names, [[]], tags={"Date": day.isoformat()})
    if record.match:
        assert record.replay.record
        records.refuse_another_table(record.replay.record, record.match)
    record.club, record.player, record.user = actor.club, actor.player, actor.user
    record.verdict, record.edition, record.in_recorder = Record.Verdict.INCOMPLETE, setup.edition, True
    record.save()
    audit.log(actor, "record.started", record)


def _checked_deal(engine: Engine, variant: str, deal: Deal) -> dict[str, str]:
    try:
        return {tag: engine.read_deal(tag, deal.get(tag, ""), variant) for tag in engine.deal_tags}
    except Unreadable as error:
        raise Refusal("bad-deal", str(error)) from error


def why_stopped(record: Record) -> str:
    """A recording takes no moves for a void match, or after a result until someone says to carry on."""
    if record.match and record.match.state == Match.State.VOID:
        return _("This match is void, so its recording has stopped. The moves so far are kept.")
    if record.interrupted:
        return _("This match has a result now, so its recording has stopped. The moves so far are kept.")
    return ""


def _load(sent: Move, actor: Actor) -> Recording:
    actor.require(Role.PLAYER, sent.record.club_id)
    _require_current(sent, actor)
    return recording_of(sent.record)


def _require_current(sent: Move, actor: Actor) -> None:
    record = sent.record
    records.require_mendable(record, actor)
    if reason := why_stopped(record):
        raise Conflict("recording-stopped" if record.interrupted else "void", reason)
    if record.revision != sent.revision:
        saved = (
            record.moves.filter(revision=sent.revision, text=sent.text).first()
            if sent.revision < record.revision
            else None
        )
        raise SavedAlready if saved and saved.is_by(actor) else _overtaken()


def _store(sent: Move, recording: Recording, actor: Actor) -> None:
    record = sent.record
    with writing(actor, Role.PLAYER):
        _require_current(sent, actor)
        if record.text != recording.record.text:  # as when one of its players has just been erased
            raise _overtaken()
        if not record.in_recorder:
            if record.match and recording_in_progress(record.match):
                raise Conflict("other-recording", _("This match is already being recorded. Join that."))
            record.first_text = record.first_text or record.text
        sent.player, sent.user = actor.player, actor.user
        is_taken_up = not record.in_recorder
        save_move(sent, recording)
        if is_taken_up:
            audit.log(actor, "record.started", record)


def save_move(sent: Move, recording: Recording) -> None:
    """With the text that results from it. Call this inside `writing`, once it is known to be current."""
    record = sent.record
    sent.save()
    record.text, record.revision, record.in_recorder = recording.text(), sent.revision + 1, True
    record.save(update_fields=["text", "first_text", "revision", "in_recorder"])
    changes.raise_versions(record.club_id, [record.pk])


def _overtaken() -> Conflict:
    return Conflict("record-changed", _("Another phone got there first. This is the game as it now stands."))

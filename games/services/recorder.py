"""Recording a match move by move.

Each move is saved in an `incomplete` record. Every change names the `revision` that its sender saw, so two
phones cannot both make the same move. The last move can be undone like any other, until `finish_recording`.
"""

from collections.abc import Mapping, Sequence
from random import SystemRandom

from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, Refusal
from clubs.models import Player
from games import notation
from games.engines import Engine, IllegalMove, Setup, Unreadable
from games.models import Game, Match, Record
from games.notation.problems import quoted
from games.notation.words import read_word
from games.recording import Recording
from games.services import records
from games.services.catalogue import checked_variant
from games.services.matches import Lineup, changing, check_lineups, require_seat

Deal = Mapping[str, str]


def start_recording(match: Match, *, actor: Actor, deal: Deal | None = None) -> Record:
    """The recording of this match: the one in progress, if there is one.

    `deal` is what lies on the table, as record tags. Without it the match's own is used, or one is drawn.
    """
    with changing(match, actor, Role.PLAYER):
        require_seat(match, actor)
        if record := recording_in_progress(match):
            return record
        if match.state == Match.State.VOID:
            raise Conflict("void", _("This match is void. An organiser can restore it."))
        if match.verified:
            raise Conflict("has-record", _("This match already has a verified record."))
        players = [seat.player for seat in match.seats.select_related("player")]
        check_lineups(match.game, [Lineup(players)], actor, already_seated=players)
        record = Record(match=match)
        _open(record, match.game, match.variant, players, deal or match.deal, actor)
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
        record = Record(unrated=unrated)
        _open(record, game, variant, players, deal, actor)
    return record


def engine_of(game: Game) -> Engine:
    if not (engine := game.engine):
        raise Refusal("no-engine", _("%(game)s has no engine, so only its result is kept.") % {"game": game})
    return engine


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
    recording = _load(record, revision, actor)
    player = recording.players[recording.state.turn - 1]
    try:
        recording.play(read_word(recording.engine, recording.setup.variant, move.strip()))
    except Unreadable as error:
        message = _("%(move)s is no move. %(why)s") % {"move": quoted(move), "why": error}
        raise Refusal("bad-move", message) from error
    except IllegalMove as error:
        raise Refusal(error.rule, f"{player}: {move.strip()} {error.reason}.") from error
    _store(record, recording, revision, actor)
    return recording


def undo_move(record: Record, *, revision: int, actor: Actor) -> Recording:
    """Take back the last move that a player chose, with the forced passes that followed it."""
    recording = _load(record, revision, actor)
    if not recording.since_last_choice:
        raise Conflict("nothing-to-undo", _("No move has been made yet."))
    recording.undo()
    _store(record, recording, revision, actor)
    return recording


def finish_recording(record: Record, *, revision: int, actor: Actor) -> None:
    """Hand a finished game in: it is verified, and reported for its match or as a new casual one."""
    recording = _load(record, revision, actor)
    if not recording.is_finished:
        raise Conflict("not-finished", _("The game is not over yet."))
    verdict = record.replay
    with writing(actor, Role.PLAYER):
        _require_current(record, revision, actor)
        record.revision += 1
        records.save_verdict(record, verdict, actor)
        audit.log(actor, "record.submitted", record, after={"verdict": record.verdict})


def _open(
    record: Record,
    game: Game,
    variant: str,
    players: Sequence[Player | None],
    deal: Deal | None,
    actor: Actor,
) -> None:
    engine = engine_of(game)
    variant = checked_variant(game, variant)
    dealt = _checked_deal(engine, variant, deal) if deal else engine.deal(variant, SystemRandom())
    names = [str(player or _("Guest")) for player in players]
    day = record.match.date if record.match else actor.club.today()
    setup = Setup(variant, len(players), dealt, engine.editions[-1])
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


def _load(record: Record, revision: int, actor: Actor) -> Recording:
    actor.require(Role.PLAYER, record.club_id)
    _require_current(record, revision, actor)
    return recording_of(record)


def _require_current(record: Record, revision: int, actor: Actor) -> None:
    records.require_mendable(record, actor)
    if record.revision != revision:
        raise _overtaken()


def _store(record: Record, recording: Recording, revision: int, actor: Actor) -> None:
    text = recording.text()
    with writing(actor, Role.PLAYER):
        _require_current(record, revision, actor)
        if record.text != recording.record.text:  # as when one of its players has just been erased
            raise _overtaken()
        if not record.in_recorder:
            if record.match and recording_in_progress(record.match):
                raise Conflict("other-recording", _("This match is already being recorded. Join that."))
            record.first_text = record.first_text or record.text
        record.text, record.revision, record.in_recorder = text, revision + 1, True
        record.save(update_fields=["text", "first_text", "revision", "in_recorder"])


def _overtaken() -> Conflict:
    return Conflict("record-changed", _("Another phone got there first. This is the game as it now stands."))

"""What needs everyone's consent: a take-back, a draw, and calling the game off. One is open at a time."""

from django.utils.translation import gettext as _

from clubs import changes
from clubs.access import Actor, Role
from clubs.errors import Conflict
from games.distance import holding, playing
from games.endings import Ending, How, endings_of
from games.models import Move, Participant, Play
from games.recording import Recording
from games.services import counting
from games.services.changing import changing

Offer = Play.Offer
DRAW = Ending(How.AGREEMENT, None)


def why_not_offer(play: Play, recording: Recording, kind: str, own: Participant) -> Conflict | None:
    if play.open_offer:
        return Conflict("offer-open", _("Another offer is waiting for its answer."))
    if (play.offer, play.offered_by) == (kind, own.number):
        return Conflict("declined", _("That has been declined. You can ask again after the next move."))
    if kind == Offer.TAKE_BACK and not recording.has_chosen(own.number):
        return Conflict("nothing-to-undo", _("You have made no move yet."))
    if kind == Offer.DRAW and DRAW not in endings_of(recording.engine):
        return Conflict("no-draws", _("%(game)s cannot be drawn by agreement.") % {"game": play.game})
    if kind == Offer.DRAW and not recording.steps:
        return Conflict("no-moves", _("A draw can be offered once a move has been made."))
    return None


def make_offer(play: Play, kind: str, *, revision: int, actor: Actor) -> None:
    """A take-back is of one's own last move, with all that followed. Two offers of a draw make a draw."""
    with holding.taking_part(play, actor) as own:
        if _is_done(play, kind, revision, own):
            return
        recording = holding.require_going(play, revision)
        is_open = play.open_offer == kind and (kind != Offer.TAKE_BACK or play.offered_by == own.number)
        if not is_open:
            if refusal := why_not_offer(play, recording, kind, own):
                raise refusal
            holding.clear_offer(play)
            play.offer, play.offered_by = Offer(kind), own.number
        _agree(play, recording, own, actor)


def accept_offer(play: Play, kind: str, *, revision: int, actor: Actor) -> None:
    """It names what it answers, so that nobody agrees to an offer that they have not seen."""
    with holding.taking_part(play, actor) as own:
        if _is_done(play, kind, revision):
            return
        recording = holding.require_going(play, revision)
        if play.open_offer != kind:
            raise Conflict("no-offer", _("That offer no longer stands."))
        _agree(play, recording, own, actor)


def decline_offer(play: Play, kind: str, *, revision: int, actor: Actor) -> None:
    """Or withdraw one's own. One that has gone stays gone."""
    with holding.taking_part(play, actor) as own:
        holding.require_going(play, revision)
        if play.open_offer == kind:
            if play.offered_by == own.number:
                holding.clear_offer(play)
            else:
                play.declined_by = own.number
            holding.save(play, actor)


def call_off(play: Play, actor: Actor) -> None:
    """Call this inside `holding`. A casual match becomes void. A table can be played some other way, and its
    moves so far stay in the recorder.
    """
    match, record = play.match, play.record
    assert match
    holding.set_state(play, Play.State.CALLED_OFF)
    holding.save(play, actor, "play.called-off")
    match.on_screen = False
    match.save(update_fields=["on_screen"])
    if record and record.revision == 0:
        changes.note(changes.Change(play.club_id, "record.discarded", record))
        record.delete()
        play.record = None
    elif record:
        changes.note(changes.Change(play.club_id, "record.started", record))
    if not match.scheduled:
        with changing(match, actor, Role.PLAYER) as write:
            counting.void(write, _("Its players called it off."))


def _is_done(play: Play, kind: str, revision: int, asker: Participant | None = None) -> bool:
    if kind == Offer.TAKE_BACK:
        return playing.was_made(play, revision, Move.UNDO, asker)
    return play.ending == DRAW if kind == Offer.DRAW else play.state == Play.State.CALLED_OFF


def _agree(play: Play, recording: Recording, own: Participant, actor: Actor) -> None:
    own.agrees = True
    if play.awaited:
        holding.save(play, actor)
    elif play.offer == Offer.CALL_OFF:
        call_off(play, actor)
    elif play.offer == Offer.DRAW:
        playing.end(play, recording, DRAW, own, actor, "play.drawn")
    else:
        asker = play.numbered(play.offered_by)
        assert asker
        recording.undo_choice_of(asker.number)
        holding.clear_offer(play)
        playing.store(play, recording, Move.UNDO, asker, actor, "play.taken-back")

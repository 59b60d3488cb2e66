"""The frame of every write to a play: load it under the club's lock, change it, then save it and say so."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import audit, changes
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, NotAllowed
from games import notation, thinking
from games.models import Participant, Play
from games.recording import Recording
from games.services.changing import MatchGone

COMPUTER_JOB = "play.computer"
TURN_BEGUN = "play.turn-begun"
AT_THE_BOARD = timedelta(minutes=5)  # after their last move, a player is taken to be there still

WHY_NOT_GOING = {
    Play.State.INVITED: gettext_lazy("This game begins when everyone has accepted."),
    Play.State.CANCELLED: gettext_lazy("This invitation no longer stands."),
    Play.State.PAUSED: gettext_lazy("This match is void, so the game has stopped. Its moves are kept."),
    Play.State.FINISHED: gettext_lazy("The game is over already."),
    Play.State.DECIDED: gettext_lazy("A scorer has entered this match's result, so the game has stopped."),
    Play.State.CALLED_OFF: gettext_lazy("This game has been called off."),
}


@contextmanager
def holding(play: Play, actor: Actor) -> Iterator[None]:
    """The replay is made before the lock is taken, and again inside only if a move has come meanwhile."""
    actor.require(Role.PLAYER, play.club_id)
    if replayed := play.record:
        replayed.replay.positions  # noqa: B018
    with writing(actor, Role.PLAYER):
        try:
            play.refresh_from_db(from_queryset=Play.objects.select_related("game", "match", "record"))
        except Play.DoesNotExist:
            raise MatchGone from None
        if replayed and play.record:
            play.record.take_replay_of(replayed)
        prefetch_related_objects([play], "participants__player")
        yield


@contextmanager
def taking_part(play: Play, actor: Actor) -> Iterator[Participant]:
    """`holding`, for one of its players. No role lets anyone else act for them."""
    with holding(play, actor):
        if not (own := play.place_of(actor.player)):
            raise NotAllowed("not-seated", _("Only this game's players can do that, from their own links."))
        yield own


def require_going(play: Play, revision: int | None = None) -> Recording:
    """The game as it stands, which must be the one that was seen at `revision`."""
    if not play.is_going:
        raise Conflict("not-in-play", WHY_NOT_GOING[Play.State(play.state)])
    if revision not in (None, play.revision):
        raise Conflict("record-changed", _("The game has moved on. This is how it now stands."))
    if not (recording := recording_of(play)):
        raise Conflict("no-engine", _("This server cannot play %(game)s any more.") % {"game": play.game})
    return recording


def recording_of(play: Play) -> Recording | None:
    """None before it has begun, once it is called off, and if its game's plug-in has gone."""
    if play.state == Play.State.CALLED_OFF or not play.record or play.record.replay.error:
        return None
    recording = Recording(play.record.replay)
    # A player may have been renamed or merged since the last move. An erased one keeps the record's label.
    named = zip(recording.players, play.seated, strict=True)
    names = tuple(str(it) if it.player and not it.player.erased else old for old, it in named)
    if not play.is_going or names == recording.players:
        return recording
    recording.players = names
    return Recording(notation.verify(recording.text()))


def set_state(play: Play, state: Play.State) -> None:
    play.state, play.since = state, timezone.now()
    clear_offer(play)


def clear_offer(play: Play) -> None:
    play.offer, play.offered_by, play.declined_by = "", None, None
    for each in play.seated:
        each.agrees = False


def save(play: Play, actor: Actor, code: str = "") -> None:
    """A `code` is that of a line in the audit log."""
    play.save()
    Participant.objects.bulk_update(play.seated, ["agrees", "moved_at"])
    if code:
        audit.log(actor, code, play)
    else:
        changes.note(changes.Change(play.club_id, "play.changed", play))


def begin_turn(play: Play, actor: Actor, code: str = "") -> None:
    """Save the play, start the clock of whoever is on turn, and wake them."""
    play.since = timezone.now()
    save(play, actor, code)
    if play.waits_for_computer:
        thinking.ask(COMPUTER_JOB, play.club_id, play.pk, play=play.pk)
    elif (mover := play.on_turn) and not (mover.moved_at and mover.moved_at > play.since - AT_THE_BOARD):
        changes.note(changes.Change(play.club_id, TURN_BEGUN, play))

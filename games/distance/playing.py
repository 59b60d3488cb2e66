"""Moves, and the ends that one player can bring about. Whatever is sent twice is done once."""

from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import audit, changes
from clubs.access import Actor
from clubs.errors import Conflict
from games import notation
from games.distance import holding
from games.endings import Ending, How
from games.engines import RESIGN
from games.models import Match, Move, Participant, Play
from games.recording import Recording
from games.results import Result
from games.services import recorder, records
from games.services.catalogue import scoring_of
from games.services.dating import possible_day
from games.services.reports import report_result

ENDED = "play.ended"
_MOST_MOVES = notation.MAX_MOVES - 20  # which leaves room for forced passes


def play_move(play: Play, move: str, *, revision: int, actor: Actor) -> None:
    """The move may be typed in any way that a record allows."""
    if move.strip().lower() == RESIGN:
        return resign(play, actor=actor)
    with holding.taking_part(play, actor) as own:
        if was_made(play, revision, Move.as_sent(move), own):
            return None
        recording = holding.require_going(play, revision)
        if own != play.on_turn:
            raise Conflict("not-your-turn", _("It is %(name)s's turn.") % {"name": play.on_turn})
        if len(recording.positions) > _MOST_MOVES:
            raise Conflict("too-many-moves", _("A record can hold no more moves. End the game another way."))
        return make_move(play, recording, move, own, actor)


def make_move(play: Play, recording: Recording, move: str, mover: Participant, actor: Actor) -> None:
    """Call this inside `holding`. To move is to turn an offer down, but one's own offer of a draw stands.
    The computer turns down none.
    """
    recorder.make_move(recording, move)
    mover.moved_at = timezone.now()
    keeps_offer = mover.is_computer or (mover.agrees and play.offer != Play.Offer.TAKE_BACK)
    if not (play.open_offer and keeps_offer):
        holding.clear_offer(play)
    store(play, recording, Move.as_sent(move), mover, actor)


def resign(play: Play, *, actor: Actor) -> None:
    """At any time, whoever is on turn. It ends the game for everyone."""
    with holding.taking_part(play, actor) as own:
        if play.ending != Ending(How.RESIGNATION, own.number):
            give_up(play, own, actor)


def give_up(play: Play, loser: Participant, actor: Actor) -> None:
    """Call this inside `holding`."""
    recording, ending = holding.require_going(play), Ending(How.RESIGNATION, loser.number)
    if recording.engine.allows_resigning and loser == play.on_turn and recording.leg == recording.legs:
        recording.play(RESIGN)  # the game's own rules have a move for it
    else:
        recording.end(ending)
    play.ending_code = ending.code
    store(play, recording, RESIGN, loser, actor, "play.resigned")


def claim(play: Play, *, revision: int, actor: Actor) -> None:
    """Once the player on turn is past the deadline, they lose. Until someone claims, they can still move."""
    with holding.taking_part(play, actor) as own:
        if play.ending and play.ending.how == How.TIME and play.ending.loser != own.number:
            return
        recording = holding.require_going(play, revision)
        if own == play.on_turn:
            raise Conflict("your-turn", _("It is your own turn."))
        if not play.is_overdue:
            raise Conflict("in-time", _("%(name)s still has time to move.") % {"name": play.on_turn})
        end(play, recording, Ending(How.TIME, play.turn), own, actor, "play.claimed")


def end(play: Play, recording: Recording, ending: Ending, by: Participant, actor: Actor, code: str) -> None:
    """Call this inside `holding`."""
    recording.end(ending)
    play.ending_code = ending.code
    store(play, recording, ending.code, by, actor, code)


def was_made(play: Play, revision: int, text: str, by: Participant | None = None) -> bool:
    """Whether this very change is saved, so that its answer may have been lost."""
    if not play.record or not 0 <= revision < play.record.revision:
        return False
    made = play.record.moves.filter(revision=revision, text=text)
    return (made.filter(player=by.player_id) if by else made).exists()


def store(play: Play, recording: Recording, text: str, by: Participant, actor: Actor, code: str = "") -> None:
    """Save a change to the position, and then begin the next turn or count the result."""
    record = play.record
    assert record
    recorder.save_move(Move(record=record, revision=record.revision, text=text, player=by.player), recording)
    if recording.is_finished:
        holding.set_state(play, Play.State.FINISHED)
        holding.save(play, actor, code)
        _count_result(play, recording)
        changes.note(changes.Change(play.club_id, ENDED, play, after={"by": by.number}))
    else:
        play.turn = recording.state.turn
        holding.begin_turn(play, actor, code)


def _count_result(play: Play, recording: Recording) -> None:
    """The server has seen every move come from its player, so nobody need confirm it."""
    record, server = play.record, Actor.system(play.club)
    assert record
    assert record.match
    day = possible_day(record.match, play.club.today(), server)
    if record.replay.status is notation.Status.VERIFIED:
        record.set_verdict(record.replay)
        record.in_recorder = False
        record.save()
        records.report_verified(record, server, day=day)
        audit.log(server, "record.submitted", record, after={"verdict": record.verdict})
        return
    # Chess without a move has no record. Like any forfeit, it counts in standings and not in ratings.
    assert recording.declared
    assert not recording.steps
    match, ranks = record.match, notation.ranks_of(recording.engine, recording.declared)
    record.delete()
    play.record = None
    Match.objects.filter(pk=match.pk, unrated="").update(unrated=Match.Unrated.UNPLAYED)
    has_scores = match.game.scoring == scoring_of(recording.engine)
    results = [
        Result(rank, Decimal(str(score)) if has_scores else None)
        for rank, score in zip(ranks, recording.declared, strict=True)
    ]
    why = _("The game ended before its first move.")
    report_result(match, results, actor=server, sum_reason=why, day=day)

"""What follows for games at a distance from changes elsewhere. See `clubs.changes`."""

from typing import Any

from django.db.models import OuterRef, Subquery

from clubs import changes
from clubs.access import Actor
from clubs.changes import Change
from clubs.models import Club, Player
from games.consequences import RESULT_CODES
from games.distance import holding, inviting, offers, playing
from games.models import Match, Participant, Play, Seat

_UNENDED = (Play.State.INVITED, Play.State.PLAYING, Play.State.PAUSED)
_BY_STATE_OF_MATCH = {Match.State.VOID: Play.State.PAUSED, Match.State.CONFIRMED: Play.State.DECIDED}


def of_play(change: Change[Play], **signal_arguments: Any) -> list[str]:
    play = change.subject
    return [play.pk, *(each.player_id for each in play.seated if each.player_id)]


def of_match(change: Change[Match], **signal_arguments: Any) -> None:
    """A play follows its match: it stops for a result, and waits while the match is void."""
    match = change.subject
    if change.code not in {*RESULT_CODES, "report.filed"} or not match.game.engine_slug:
        return
    for play in Play.objects.filter(match=match, state__in=_UNENDED).whole():
        server = Actor.system(play.club)
        state = _BY_STATE_OF_MATCH.get(Match.State(match.state), Play.State.PLAYING)
        if play.is_invitation:
            inviting.cancel(play, server)
        elif state != play.state:
            holding.set_state(play, state)
            holding.begin_turn(play, server)


def of_player(change: Change[Player], **signal_arguments: Any) -> None:
    player = change.subject
    if change.code == "player.merged":  # an invitation may have been to both
        for play in Play.objects.of(player).filter(state=Play.State.INVITED).whole():
            if sum(each.player == player for each in play.seated) > 1:
                inviting.cancel(play, Actor.system(play.club))
    elif change.code == "player.unmerged":  # the match's seats say who has it now
        seat = Seat.objects.filter(match__plays=OuterRef("play"), position=OuterRef("number") - 1)
        both = Participant.objects.filter(player__in=[player.pk, change.before["alias"]])
        both.filter(play__match__isnull=False).update(player=Subquery(seat.values("player")))


def of_club(change: Change[Club], **signal_arguments: Any) -> None:
    """A club arrives without its jobs, and nobody could move on the way. So each turn begins again."""
    if change.code in ("club.loaded", "club.replaced"):
        for play in Play.objects.filter(club=change.club_id, state=Play.State.PLAYING).whole():
            holding.begin_turn(play, Actor.system(play.club))


def leave_all(player: Player, actor: Actor) -> None:
    """Before a player is erased, they resign their games and their invitations end. Call it in `writing`."""
    for play in Play.objects.of(player).filter(state__in=_UNENDED).whole():
        own = play.place_of(player)
        assert own
        if play.is_invitation:
            inviting.cancel(play, actor)
        elif play.is_going and holding.recording_of(play):
            playing.give_up(play, own, actor)
        else:
            offers.call_off(play, actor)


def connect() -> None:
    listeners: dict[Any, Any] = {Play: of_play, Match: of_match, Player: of_player, Club: of_club}
    for model, listener in listeners.items():
        changes.noted.connect(listener, sender=model)

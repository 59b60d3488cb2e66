"""From an invitation to the first turn. Nobody is seated before everyone has accepted."""

from collections.abc import Sequence
from random import SystemRandom

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs import changes
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, NotAllowed, Refusal
from clubs.models import Player
from games.computer import Level
from games.distance import holding
from games.models import Game, Match, Participant, Play, Record
from games.recording import Recording
from games.services import changing, recorder
from games.services.catalogue import checked_variant
from games.services.lineups import Lineup, check_lineups
from games.services.matches import open_matches

USUAL_DAYS, MOST_DAYS = 3, 60
MOST_BEGUN = 30  # invitations and casual games that one player has begun, and which have not ended


def invite(
    game: Game,
    players: Sequence[Player | None],
    *,
    actor: Actor,
    variant: str = "",
    days_a_move: int = USUAL_DAYS,
    unrated: str = "",
    level: str = Level.MEDIUM,
    draw_lots: bool = False,
) -> Play:
    """`players` has the actor's own, and `None` for the computer. It is the order of play, unless lots are
    drawn. The same invitation made again is answered with the first.
    """
    with writing(actor, Role.PLAYER, game.club_id):
        _require_among(players, actor)
        check_lineups(game, [Lineup(players)], actor)
        engine = recorder.engine_of(game, len(players))
        has_computer = None in players
        if has_computer and not engine.computer_plays:
            raise Refusal("no-computer", _("The computer does not play %(game)s.") % {"game": game})
        terms = {
            "game": game,
            "variant": checked_variant(game, variant),
            "days_a_move": _checked_days(days_a_move),
            "unrated": Match.Unrated.COMPUTER if has_computer else unrated,
            "level": Level(level) if has_computer else "",
        }
        own = Play.objects.of(actor.player).filter(state__in=[Play.State.INVITED, Play.State.PLAYING])
        begun = [
            play
            for play in own.exclude(match__scheduled=True).whole().defer("record__text")
            if play.place_of(actor.player) == play.numbered(play.host)
        ]
        for play in begun:
            is_alike = all(getattr(play, name) == value for name, value in terms.items())
            if play.is_invitation and is_alike and _has_players(play, players, in_order=not draw_lots):
                return play
        if len(begun) >= MOST_BEGUN:
            message = ngettext(
                "You have begun %(count)d game that has not ended. Finish or cancel it first.",
                "You have begun %(count)d games that have not ended. Finish or cancel one first.",
                len(begun),
            )
            raise Conflict("too-many-games", message % {"count": len(begun)})
        order = SystemRandom().sample(players, len(players)) if draw_lots else players
        return _open(Play(**terms), order, actor)


def invite_table(match: Match, *, actor: Actor, days_a_move: int = USUAL_DAYS) -> Play:
    """Propose to play an event's table on the screen. If it has a play already, that is the answer."""
    with changing.holding(match, actor, Role.PLAYER) as loaded:
        players = [seat.player for seat in loaded.seats]
        _require_among(players, actor)
        if play := play_of(match):
            return play
        _require_free(match)
        recorder.engine_of(match.game, len(players))
        if not all(player and not player.erased for player in players):
            raise Conflict("no-link", _("Someone at this table has no private link to play from."))
        days = _checked_days(days_a_move)
        return _open(
            Play(game=match.game, variant=match.variant, match=match, days_a_move=days), players, actor
        )


def play_of(match: Match) -> Play | None:
    return match.plays.exclude(state__in=[Play.State.CANCELLED, Play.State.CALLED_OFF]).first()


def accept(play: Play, *, actor: Actor) -> None:
    """The last to accept begins the game. Accepting again changes nothing."""
    with holding.taking_part(play, actor) as own:
        if play.state == Play.State.CANCELLED:
            raise Conflict("not-invited", holding.WHY_NOT_GOING[Play.State.CANCELLED])
        if play.is_invitation and not own.agrees:
            own.agrees = True
            holding.save(play, actor, "play.accepted")
            _begin_if_agreed(play, actor)


def decline(play: Play, *, actor: Actor) -> None:
    """Until the game begins anyone in it may end the invitation, also the one who made it."""
    with holding.taking_part(play, actor) as own:
        if play.is_invitation:
            cancel(play, actor, by=own)
        elif play.state != Play.State.CANCELLED:
            raise Conflict("has-begun", _("This game has begun. You can resign, or ask to call it off."))


def cancel(play: Play, actor: Actor, by: Participant | None = None) -> None:
    """Call this inside `holding`."""
    holding.set_state(play, Play.State.CANCELLED)
    play.declined_by = by.number if by else None
    holding.save(play, actor, "play.cancelled" if by else "")


def _open(play: Play, players: Sequence[Player | None], actor: Actor) -> Play:
    play.club, play.host = actor.club, players.index(actor.player) + 1
    play.save()
    Participant.objects.bulk_create(
        Participant(play=play, number=number, player=player, agrees=number == play.host)
        for number, player in enumerate(players, 1)
    )
    with holding.holding(play, actor):
        holding.save(play, actor, "play.invited")
        _begin_if_agreed(play, actor)
    return play


def _begin_if_agreed(play: Play, actor: Actor) -> None:
    if play.awaited:
        return
    players = [each.player for each in play.seated]
    if match := play.match:
        _require_free(match)
    else:
        lineup = Lineup(players)
        [match] = open_matches(play.game, [lineup], actor=actor, variant=play.variant, unrated=play.unrated)
        match.earliest_day = match.date  # so that it is dated, and rated, when it ends
    match.on_screen = True
    match.save(update_fields=["on_screen", "earliest_day"])
    changes.raise_versions(play.club_id, [match.pk])
    play.match, play.record = match, Record(match=match)
    names = [str(each) for each in play.seated]
    recorder.open_record(play.record, match.game, match.variant, names, match.deal, actor)
    holding.set_state(play, Play.State.PLAYING)
    play.turn = Recording(play.record.replay).state.turn
    holding.begin_turn(play, actor)


def _require_among(players: Sequence[Player | None], actor: Actor) -> None:
    if not actor.player or actor.player not in players:
        raise NotAllowed("not-seated", _("Only one of its players can propose a game, from their own link."))


def _require_free(match: Match) -> None:
    if not match.scheduled or match.state != Match.State.OPEN:
        raise Conflict("not-open", _("Only a table that has no result yet can be played on the screen."))
    if recorder.recording_in_progress(match):
        raise Conflict("other-recording", _("This match is being recorded. Finish or discard that first."))


def _has_players(play: Play, players: Sequence[Player | None], *, in_order: bool) -> bool:
    seated = [each.player for each in play.seated]
    return seated == list(players) if in_order else (len(seated), {*seated}) == (len(players), {*players})


def _checked_days(days: int) -> int:
    if not 1 <= days <= MOST_DAYS:
        raise Refusal("bad-days", _("The days for a move must be from 1 to %(most)d.") % {"most": MOST_DAYS})
    return days

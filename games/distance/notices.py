"""What a player is told of games at a distance. See `clubs.notices`."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.changes import Change
from clubs.models import Audience, Notice
from clubs.notices.kinds import Cause, Kind, Message, register
from clubs.speech import all_of
from games.distance import holding, playing, wording
from games.models import Match, Participant, Play

_TOLD_WITHIN = timedelta(days=1)


class _OfPlays(Kind):
    heard_by = (Audience.PLAYERS,)

    def concerns(self, club_id: str) -> bool:
        """Every club is stocked with games that have engines, but many play none of them."""
        with_engines = Match.objects.filter(club=club_id).exclude(game__engine_slug="")
        return Play.objects.filter(club=club_id).exists() or with_engines.exists()


@register
class Invitation(_OfPlays):
    code = "play.invited"
    label = gettext_lazy("An invitation to a game at a distance")
    follows = ("play.invited",)

    def cause(self, change: Change[Play]) -> Cause:
        play = change.subject
        return Cause({"play": play.pk}, [str(each.player_id) for each in play.awaited])

    def word(self, notice: Notice) -> Message | None:
        play = _play_of(notice)
        if not play or not play.is_invitation or play.place_of(notice.receiver.player) not in play.awaited:
            return None
        subject = _("%(name)s invites you to %(game)s") % {
            "name": play.numbered(play.host),
            "game": play.game,
        }
        return Message(subject, [_players(play), *wording.terms(play)], play.get_absolute_url())


@register
class YourMove(_OfPlays):
    """At once, except to a player who has only just moved: they are told if they do not move again."""

    code = "play.turn"
    label = gettext_lazy("Your move in a game at a distance")
    follows = (holding.TURN_BEGUN,)

    def cause(self, change: Change[Play]) -> Cause:
        return _turn(change.subject)

    def causes_by_now(self) -> Iterator[tuple[str, Cause]]:
        latest = timezone.now() - holding.AT_THE_BOARD
        waiting = Play.objects.filter(state=Play.State.PLAYING, since__range=(latest - _TOLD_WITHIN, latest))
        for play in waiting.whole().defer("record__text"):
            if not play.waits_for_computer:
                yield play.club_id, _turn(play)

    def word(self, notice: Notice) -> Message | None:
        play = _play_of(notice)
        if not play or not play.deadline or play.revision != notice.facts["revision"]:
            return None
        if play.on_turn != play.place_of(notice.receiver.player):
            return None
        others = _others(play, play.on_turn)
        subject = _("Your move: %(game)s with %(others)s") % {"game": play.game, "others": others}
        when = date_format(timezone.localtime(play.deadline), "DATETIME_FORMAT")
        return Message(subject, [_("Move by %(when)s") % {"when": when}], play.get_absolute_url())


@register
class GameOver(_OfPlays):
    """To all but the player who ended it. The others would go on waiting to hear of their move."""

    code = "play.ended"
    label = gettext_lazy("The end of a game at a distance")
    follows = (playing.ENDED,)

    def cause(self, change: Change[Play]) -> Cause:
        play = change.subject
        others = [each for each in play.seated if each.player_id and each.number != change.after["by"]]
        return Cause({"play": play.pk}, [str(each.player_id) for each in others])

    def word(self, notice: Notice) -> Message | None:
        play = _play_of(notice)
        if not play or not (own := play.place_of(notice.receiver.player)):
            return None
        others = _others(play, own)
        subject = _("Game over: %(game)s with %(others)s") % {"game": play.game, "others": others}
        lines = [wording.ending(play), wording.outcome(play, own)]
        return Message(subject, [*filter(None, lines)], play.get_absolute_url())


def _others(play: Play, reader: Participant | None) -> str:
    return all_of(each for each in play.seated if each != reader)


def _turn(play: Play) -> Cause:
    mover = play.on_turn
    return Cause({"play": play.pk, "revision": play.revision}, [str(mover.player_id)] if mover else [])


def _play_of(notice: Notice) -> Play | None:
    return Play.objects.whole().filter(pk=notice.facts["play"]).first()


def _players(play: Play) -> str:
    return _("In order of play: %(players)s.") % {"players": all_of(play.seated)}

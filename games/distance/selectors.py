"""What pages read of games at a distance."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from clubs.models import Club, Link, Player
from games.engines import all_engines
from games.models import Game, Participant, Play

_DECLINED_SHOWN_FOR = timedelta(days=3)
_MOST_LISTED = 100


class OwnPlay(NamedTuple):
    play: Play
    own: Participant

    @property
    def others(self) -> list[Participant]:
        return [each for each in self.play.seated if each != self.own]

    @property
    def is_to_move(self) -> bool:
        return self.play.on_turn == self.own

    @property
    def is_to_answer(self) -> bool:
        return self.own in self.play.awaited

    @property
    def may_claim(self) -> bool:
        return self.play.is_overdue and not self.is_to_move

    @property
    def is_wanted(self) -> bool:
        return self.is_to_move or self.is_to_answer or self.may_claim


def games_on_offer(club: Club) -> dict[str, Game]:
    """The club's by their ids, and then by its engine's slug an unsaved one for each that it lacks."""
    own = {game.pk: game for game in club.games.exclude(engine_slug="") if game.engine}
    had = {game.engine_slug for game in own.values()}
    lacking = (engine for engine in all_engines() if engine.slug not in had)
    return own | {
        engine.slug: Game(name=engine.translated_name, engine_slug=engine.slug) for engine in lacking
    }


def plays_of(player: Player) -> list[OwnPlay]:
    """Those that wait for the player come first, and the longest waiting of them before the rest."""
    declined = Q(
        state=Play.State.CANCELLED, declined_by__isnull=False, since__gt=timezone.now() - _DECLINED_SHOWN_FOR
    )
    plays = Play.objects.of(player).filter(Q(state__in=[Play.State.INVITED, Play.State.PLAYING]) | declined)
    found = [
        OwnPlay(play, own)
        for play in plays.whole().defer("record__text").order_by("-state", "since")[:_MOST_LISTED]
        if (own := play.place_of(player)) and (play.is_going or play.declined_by != own.number)
    ]
    return sorted(found, key=lambda each: not each.is_wanted)


def without_links(play: Play) -> list[Participant]:
    """Those who are awaited, and have no way to answer."""
    awaited = [each.player_id for each in play.awaited]
    links = Link.objects.filter(Q(player__in=awaited) | Q(player__merged_into__in=awaited))
    linked = {holder or own for own, holder in links.values_list("player", "player__merged_into")}
    return [each for each in play.awaited if each.player_id not in linked]

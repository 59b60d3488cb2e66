from collections.abc import Iterable, Iterator
from itertools import groupby

from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from clubs.models import Player, Role
from clubs.models.base import PUBLISHED
from clubs.pages import ClubRequest, club_page, paged
from games.models import Game, Match
from ratings import chart, selectors
from ratings.models import HistoryLine
from ratings.selectors import Listing

_PEOPLE_SHOWN = 10
_UNRATED_SHOWN = 10


@club_page()
def player_page(request: ClubRequest, player_id: str) -> HttpResponse:
    club = request.club
    player = get_object_or_404(Player.all_objects.filter(PUBLISHED, club=club), pk=player_id)
    if player.merged_into:
        return redirect(player.merged_into)
    games = list(selectors.rated_games(club, player))
    wanted = request.GET.get("game", games[0].pk if len(games) == 1 else "")
    game = next((game for game in games if game.pk == wanted), None)
    listing = Listing(club, game)
    history, career = listing.history(player), listing.career(player)

    page = paged(request, history, 40)
    # Not `club.matches`: SQLite would then scan the club's index instead of looking up a few ids.
    matches = Match.objects.with_seats().with_replays()
    prefetch_related_objects([line for line in page if not line.is_refit], Prefetch("match", matches))
    unrated = _latest_unrated(player, game if "game" in request.GET else None)
    entry = next(iter(listing.entries(history[:1])), None)
    rivals = career.rivals(None if "rivals" in request.GET else _PEOPLE_SHOWN)
    partners = career.partners(None if "partners" in request.GET else _PEOPLE_SHOWN)
    people = Player.all_objects.in_bulk([pk for pk, _record in (*rivals, *partners)])
    brought = player.starting_ratings.exclude(rating=None).select_related("game").order_by("game__plain_name")
    context = {
        "player": player,
        "games": games,
        "game": game,
        "entry": entry,
        "place": entry and listing.place_of(entry),
        "brought": [each for each in brought if game in (None, each.game)],
        "chart": chart.draw(career.history()),
        "page": page,
        "history": _with_refits_folded(page),
        "unrated": matches.filter(pk__in=unrated).reverse(),
        "rivals": [(people.get(pk), record) for pk, record in rivals],
        "has_more_rivals": len(rivals) < len(career.by_rival),
        "partners": [(people.get(pk), record) for pk, record in partners],
        "has_more_partners": len(partners) < len(career.by_partner),
        "roles": career.roles(),
        "seats": career.seats(),
    }
    return render(request, "ratings/player.html", context)


def _latest_unrated(player: Player, game: Game | None) -> list[str]:
    """Their ids. Starting from the player's seats, it takes no longer in a large club."""
    seats = player.seats.filter(match__state=Match.State.CONFIRMED).exclude(match__unrated="")
    if game:
        seats = seats.filter(match__game=game)
    latest = seats.order_by("-match__date", "-match__sequence").values_list("match", flat=True)
    return [] if player.erased else list(latest[:_UNRATED_SHOWN])


def _with_refits_folded(lines: Iterable[HistoryLine]) -> Iterator[tuple[HistoryLine, int, float]]:
    """Each line, how many it stands for, and their change. Someone long away has a run of refits."""
    for _match_id, group in groupby(lines, lambda line: line.match_id):
        run = list(group)
        yield run[0], len(run), sum(line.change for line in run)


@never_cache
@club_page(Role.PLAYER)
def own(request: ClubRequest) -> HttpResponse:
    """The fragment of a player's own page that has their ratings."""
    return render(request, "ratings/own.html")

from itertools import groupby
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from clubs import search
from clubs.pages import ClubRequest, club_page, paged, search_key
from games.models import Game
from ratings import chart, selectors, sides, skill
from ratings.forms import AsOfForm
from ratings.models import HistoryLine
from ratings.selectors import Listing

_GAME_TABS = 8
_PAIRS_TO_JUDGE_BY = 30


@club_page()
def rating_list(request: ClubRequest, game_id: str = "") -> HttpResponse:
    club = request.club
    game = get_object_or_404(club.games, pk=game_id) if game_id else None
    form = AsOfForm(request.GET)
    listing = Listing(club, game, form.cleaned_data["as_of"] if form.is_valid() else None)
    key = search_key(request)
    if listing.as_of and not key:
        page = paged(request, listing.past_order())
        found = HistoryLine.objects.in_bulk(page)
        page[:] = [found[pk] for pk in page if pk in found]
    else:
        page = paged(request, listing.lines_by_status(search.players(club, key) if key else None))
    games = list(selectors.rated_games(club)[: _GAME_TABS + 1])
    tally = listing.last_step.tally if listing.last_step else skill.Tally()
    context = {
        "listing": listing,
        "game": game,
        "form": form,
        "page": page,
        "entries": list(enumerate(listing.entries(page), page.offset + 1)),
        "tabs": games[:_GAME_TABS] + ([game] if game and game not in games[:_GAME_TABS] else []),
        "has_more_games": len(games) > _GAME_TABS,
        "only_game": games[0] if len(games) == 1 else None,
        "tally": tally if tally.pairs >= _PAIRS_TO_JUDGE_BY else None,
        "coin": skill.COIN,
        "provisional_matches": selectors.PROVISIONAL_MATCHES,
    }
    return render(request, "ratings/list.html", context | (_about_game(game, listing) if game else {}))


def _about_game(game: Game, listing: Listing) -> dict[str, Any]:
    seats = listing.seat_advantages()
    by_size = groupby(seats, lambda seat: seat.table_size)
    return {
        "seat_plots": [(size, chart.intervals(list(of_size), among=seats)) for size, of_size in by_size],
        "role_plot": chart.intervals(roles, among=roles) if (roles := listing.role_advantages()) else None,
        "together": selectors.played_together(game, listing.as_of),
        "has_unrated_teams": sides.left_unrated(game).confirmed().exists(),
    }


@club_page()
def explained(request: ClubRequest) -> HttpResponse:
    return render(request, "ratings/explained.html", {"provisional_matches": selectors.PROVISIONAL_MATCHES})

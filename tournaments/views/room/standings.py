"""The standings, and the cross-table that they come from."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import zip_longest

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache

from clubs.pages import ClubRequest, Page, club_page, paged
from tournaments.scoring import Outcome
from tournaments.selectors import StandingsLine
from tournaments.views.room import by_round, loading, words

_MOST_IN_A_GRID = 20  # a larger round robin is shown round by round


@never_cache
@club_page()
def standings(request: ClubRequest, event_id: str) -> HttpResponse:
    snapshot, context = loading.watched_event(request, event_id)
    state = snapshot.state
    context |= loading.asked_list(request, snapshot)
    shown, player = context["shown"], request.actor.player
    sections: list[Sequence[StandingsLine]] = shown.sections
    rows = [row for section in sections for row in section]

    def page() -> Page:
        pairs = (pair for section in sections for pair in zip_longest(section, section[1:]))
        return paged(request, loading.searched(request, pairs, lambda pair: pair[0].players))

    # The template keeps what it has drawn for each stamp, so most requests need none of these worked out.
    context |= {
        "page": SimpleLazyObject(page),
        "mine": player and next((row for row in rows if player in row.players), None),
        "is_long": len(rows) > 16,
        "progress": lambda: words.progress(state),
        "tiebreaks": shown.tiebreaks,
    }
    return render(request, "tournaments/room/standings.html", context)


@never_cache
@club_page()
def crosstable(request: ClubRequest, event_id: str) -> HttpResponse:
    snapshot, context = loading.watched_event(request, event_id)
    state = snapshot.state
    lines = by_round.lines(state, snapshot.standings)
    numbers = {line.row.entrant.pk: line.number for line in lines}
    as_grid = state.stages[0].format.all_play_all and len(lines) <= _MOST_IN_A_GRID
    page = paged(request, loading.searched(request, lines, lambda line: line.row.entrant.members))
    qualifying = len(state.stages[0].rounds)
    context |= {
        "page": page,
        "grid": [(line, _against(line.row.outcomes[:qualifying], numbers)) for line in page if as_grid],
        "left_out": snapshot.left_out,
        "columns": numbers.values(),
        "is_long": len(lines) > 16,
        "progress": words.progress(state),
    }
    return render(request, "tournaments/room/crosstable.html", context)


def _against(outcomes: Sequence[Outcome], numbers: Mapping[str, int]) -> list[list[Fraction]]:
    """The points earned against each row."""
    points: dict[str, list[Fraction]] = {pk: [] for pk in numbers}
    for outcome in outcomes:
        for meeting in outcome.meetings:
            points[meeting.opponent].append(outcome.points)
    return list(points.values())

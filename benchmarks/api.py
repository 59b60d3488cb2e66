"""What lists cost as a club grows: the API's, at their start and far into them, and the same as pages.

    python -m benchmarks.api [MATCHES]

The larger club has 100,000 matches unless told otherwise.
"""

import sys
from functools import cache, partial
from typing import Any

from django.test import Client

from benchmarks.ratings import SMALL, compare, invented, timed

# isort: split
from games.models import Game


@cache
def client() -> Client:
    return Client(SERVER_NAME="localhost")


def fetch(path: str) -> Any:
    response = client().get(path)
    if response.status_code != 200:
        raise SystemExit(f"{path} answered {response.status_code}")
    return response


def lists(game: Game) -> dict[str, str]:
    club = game.club
    base, player = f"/api/v1/clubs/{club.slug}/", club.players.all()[club.players.count() // 2]
    early = club.matches.all()[200].date
    cursor = fetch(f"{base}matches/?until={early}").json()["next"].partition("cursor=")[2].partition("&")[0]
    return {
        "Matches": f"{base}matches/",
        "Matches, last pages": f"{base}matches/?cursor={cursor}",
        "Matches of a game": f"{base}matches/?game={game.pk}",
        "Matches of a player": f"{base}matches/?player={player.pk}&limit=10",
        "Disputed matches": f"{base}matches/?disputed=true",
        "Reported matches": f"{base}matches/?state=reported",
        "Open matches": f"{base}matches/?state=open",
        "Players": f"{base}players/",
        "Page of matches": f"/c/{club.slug}/matches/",
        "Page, waiting matches": f"/c/{club.slug}/matches/?show=waiting",
        "Page of players": f"/c/{club.slug}/players/",
        "Page of games": f"/c/{club.slug}/games/",
    }


def measure(largest: int) -> None:
    small, large = (lists(invented(matches)) for matches in (SMALL, largest))
    print(f"{'Matches stored':22}{SMALL:10,}{largest:10,}")
    for label in small:
        compare(
            label, [partial(timed, partial(fetch, each[label])) for each in (small, large)], "at most 1.5×"
        )


if __name__ == "__main__":
    measure(int(sys.argv[1]) if sys.argv[1:] else 100_000)

"""What the server adds to the second between a phone's polls, in games at a distance.

For each random move it times the mover's request, and then the next player's request for the new board.
With DATABASE_URL the time is the clock's, since PostgreSQL's work is another process's.
"""

import argparse
import statistics
import time
from random import Random

from django.db import connection
from django.test import Client

from benchmarks import installation  # noqa: F401

# isort: split
from clubs.access import Actor, Role
from clubs.models import Club
from clubs.services.clubs import create_club
from clubs.services.links import player_links
from clubs.services.players import players_called
from games.distance import holding, inviting
from games.engines import get_engine
from games.models import Play
from games.services.catalogue import game_of

GAMES = {"zodiac-zoo": 2, "continuum": 4}
MOST_MOVES = 200


def seconds_a_move(club: Club, slug: str, count: int, rng: Random) -> list[float]:
    server = Actor.system(club)
    players = [each for each in players_called(list("ABCD"[:count]), actor=server, add_new=True) if each]
    actors = [Actor(club, Role.PLAYER, player=player) for player in players]
    play = inviting.invite(game_of(get_engine(slug), club), players, actor=actors[0])
    phones = []
    for actor, link in zip(actors, player_links(players, actor=server), strict=True):
        inviting.accept(play, actor=actor)
        phones.append(Client(SERVER_NAME="localhost"))
        phones[-1].get(link.path)

    clock = time.process_time if connection.vendor == "sqlite" else time.perf_counter
    address, taken = play.get_absolute_url(), list[float]()
    while (play := Play.objects.whole().get(pk=play.pk)).on_turn and len(taken) < MOST_MOVES:
        turn, moves = play.on_turn.number, holding.require_going(play).legal_moves()
        sent = {"revision": play.revision, "tapped": rng.choice(moves)}
        start = clock()
        phones[turn - 1].post(f"{address}act/", sent, headers={"Gamut-Live": "form"})
        shown = phones[turn % count].get(address, headers={"Gamut-Live": "refresh"})
        taken.append(clock() - start)
        assert f'data-revision="{len(taken)}"' in shown.content.decode()
    return taken


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    club = create_club("distance", name="Distance")
    for slug, count in GAMES.items():
        taken = seconds_a_move(club, slug, count, Random(1))
        print(
            f"{slug} for {count}, {len(taken)} moves: median {statistics.median(taken):.2f} s, "
            f"longest {max(taken):.2f} s (target: under 1 s)"
        )


if __name__ == "__main__":
    main()

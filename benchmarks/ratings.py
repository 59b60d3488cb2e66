"""What stored ratings cost as a club grows: a rebuild, a new match, and the pages.

    python -m benchmarks.ratings [MATCHES]

The largest club has 100,000 matches unless told otherwise.
"""

import resource
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import median

from benchmarks import installation  # noqa: F401
from benchmarks.histories import Club as InventedClub
from benchmarks.histories import History

# isort: split
from django.conf import settings
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from clubs import jobs
from clubs.access import Actor
from clubs.models import Player
from clubs.services.clubs import create_club
from games.models import Game, Match, Seat
from games.results import LOST, WON, Result
from games.services.catalogue import add_game
from games.services.lineups import Lineup
from games.services.matches import take_sequences
from games.services.reports import report_casual
from ratings.selectors import Listing
from ratings.services import rebuild_club

SMALL = 1_000
CACHED = {"List as of a date", "Cooperative game"}
MATCHES_A_PLAYER = 20
REGULAR = "Regular"  # who plays a tenth of all matches


def store(slug: str, history: History) -> Game:
    """A public club with this history as its one game, written straight to the tables and not yet rated."""
    club = create_club(slug, name=slug, is_public=True)
    game = add_game("Catan", "highest", actor=Actor.system(club))
    names = {str(place.player) for _, places in history for place in places}
    players = {name: Player(club=club, name=name, name_key=name) for name in names}
    Player.objects.bulk_create(players.values())
    for start in range(0, len(history), 2000):
        part = history[start : start + 2000]
        matches = Match.objects.bulk_create(
            Match(club=club, game=game, date=day, sequence=sequence, state=Match.State.CONFIRMED)
            for (day, _), sequence in zip(part, take_sequences(club, len(part)), strict=True)
        )
        Seat.objects.bulk_create(
            Seat(
                match=match,
                position=at,
                player=players[str(p.player)],
                number=p.seat,
                rank=p.rank,
                score=p.score,
                side=p.side or None,
                role=p.role,
            )
            for match, (_, places) in zip(matches, part, strict=True)
            for at, p in enumerate(places)
        )
    return game


def invented(matches: int) -> Game:
    club = InventedClub(
        matches, matches // MATCHES_A_PLAYER, (4,), matches // 100, seats=(0.1, 0, 0, 0), points=(5,)
    )
    history = replace(club, roles=14, role_spread=0.3).history(seed=1)
    for _day, places in history[::2]:  # played two against two
        pairs = (
            sum(place.score or 0 for place in places[::2]),
            sum(place.score or 0 for place in places[1::2]),
        )
        for at, place in enumerate(places):
            own, other = pairs[at % 2], pairs[1 - at % 2]
            places[at] = place._replace(side=1 + at % 2, score=own, rank=3 if other > own else 1)
    for _day, places in history[::10]:
        places[0] = places[0]._replace(player=REGULAR)
    game = store(f"club-{matches}", history)
    store_cooperative(game, matches // 10)
    return game


def store_cooperative(beside: Game, count: int) -> None:
    club = beside.club
    shared = {"club": club, "game": add_game("Hanabi", actor=Actor.system(club)), "date": club.today()}
    matches = Match.objects.bulk_create(
        Match(sequence=sequence, state=Match.State.CONFIRMED, unrated=Match.Unrated.COOPERATIVE, **shared)
        for sequence in take_sequences(club, count)
    )
    Seat.objects.bulk_create(
        Seat(match=match, position=position, side=1, rank=1, outcome=WON if match.sequence % 3 else LOST)
        for match in matches
        for position in range(2)
    )


def enter_match(game: Game) -> None:
    results = [Result(rank) for rank in range(1, 5)]
    report_casual(game, Lineup(list(game.club.players.all()[:4])), results, actor=Actor.system(game.club))


def rebuild(game: Game) -> tuple[float, float, float]:
    """Processor seconds in all and in the longest slice, and the longest wait of a scorer meanwhile."""
    finished, waits = threading.Event(), [0.0]

    def keep_entering() -> None:
        while not finished.wait(2):
            start = time.monotonic()
            enter_match(game)
            waits.append(time.monotonic() - start)

    rebuild_club(game.club)
    time.sleep(settings.JOB_GATHERING_SECONDS)  # until its job is due
    scorer = threading.Thread(target=keep_entering)
    scorer.start()
    slices = []
    while True:
        start = time.thread_time()
        if not jobs.run_next():
            break
        slices.append(time.thread_time() - start)
    finished.set()
    scorer.join()
    jobs.drain()
    return sum(slices), max(slices), max(waits)


def compare(label: str, works: Sequence[Callable[[], float]], target: str) -> None:
    """The two take turns, so that a busy machine slows both alike."""
    rounds = [[work() for work in works] for _ in range(21)]
    small, large = (median(times) for times in zip(*rounds, strict=True))
    print(f"{label:22}{small * 1000:7.1f} ms{large * 1000:7.1f} ms{large / small:6.2f}×  (target: {target})")


def timed(work: Callable[[], object]) -> float:
    start = time.thread_time()
    work()
    return time.thread_time() - start


def rate_new_match(game: Game) -> float:
    enter_match(game)
    return timed(jobs.drain)


def pages(game: Game) -> dict[str, str]:
    club = game.club
    entries = sorted(Listing(club, game).entries(), key=lambda entry: entry.matches)
    some = [entry.player for entry in entries[len(entries) // 2 :][:10]]
    typical, chances = some[0], f"{reverse('ratings:chances', args=[club.slug])}?game={game.pk}"
    present = "&show=&teams=2" + "".join(f"&present={player.pk}" for player in some)
    return {
        "All-games list": reverse("ratings:lists", args=[club.slug]),
        "Game's list": game.get_absolute_url(),
        "Search in a list": f"{game.get_absolute_url()}?q={typical}",
        "List as of a date": f"{game.get_absolute_url()}?as_of=2001-01-01",
        "Player": typical.get_absolute_url(),
        "The most regular": club.players.get(name=REGULAR).get_absolute_url(),
        "Cooperative game": club.games.get(name="Hanabi").get_absolute_url(),
        "Match": club.matches.all()[500].get_absolute_url(),
        "Chances": f"{chances}&player1={some[0]},{some[1]}&player2={some[2]},{some[3]}",
        "The fairest teams": f"{reverse('ratings:teams', args=[club.slug])}?game={game.pk}{present}",
    }


def measure(largest: int) -> None:
    games = []
    for matches in SMALL, largest // 10, largest:
        games.append(invented(matches))
        seconds, longest, wait = rebuild(games[-1])
        print(
            f"Rebuild of {matches:>7,}: {seconds:5.1f} s, {seconds / matches * 1000:.2f} ms a match; "
            f"longest slice {longest:.1f} s; slowest result entered meanwhile {wait:.2f} s"
        )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1024**2 if sys.platform == "darwin" else 1024
    )
    print(f"Peak memory, the invented history included: {peak:.0f} MB (target: under 500 MB)")
    compare_costs(games[0], games[-1])


def compare_costs(*games: Game) -> None:
    def fetch(path: str, is_cold: bool) -> None:
        if is_cold:
            cache.clear()
        if (status := client.get(path).status_code) != 200:
            raise SystemExit(f"{path} answered {status}")

    client = Client(SERVER_NAME="localhost")
    small, large = pages(games[0]), pages(games[-1])
    print(f"{'Matches stored':22}{SMALL:10,}{games[-1].matches.count():10,}")
    for label in small:
        for is_cold in (False, True) if label in CACHED else (False,):
            works = [partial(timed, partial(fetch, paths[label], is_cold)) for paths in (small, large)]
            compare("  the first time" if is_cold else label, works, "at most 1.5×")
    jobs.drain()
    compare(
        "Rating a new match", [partial(rate_new_match, game) for game in (games[0], games[-1])], "the same"
    )


if __name__ == "__main__":
    measure(int(sys.argv[1]) if sys.argv[1:] else 100_000)

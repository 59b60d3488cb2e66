"""A full room on loopback: 200 phones report and confirm at the same moment, while 200 more poll.

    python -m benchmarks.load [--api] [--visitors]

It serves the embedded set-up. With DATABASE_URL and REDIS_URL, it runs two web processes and a worker.
Each phone does what a browser does. One player sends the result from their page. The other unlocks their
phone, which polls at once and fetches the report's card, and confirms it. Meanwhile every unlocked phone
polls each four seconds, and fetches whatever has changed. With --api the players send the two writes alone.
With --visitors, 50 more phones play the computer all the while, without stopping to think.
"""

import os
import re
import statistics
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from django.utils import timezone

from benchmarks import installation
from benchmarks.phones import Phone

# isort: split
from clubs import jobs
from clubs.access import Actor
from clubs.models import Job, Player, User
from clubs.services.clubs import create_club
from clubs.services.links import player_links
from games.models import Match
from games.services.catalogue import add_game
from ratings.selectors import Listing
from tournaments.models import Event
from tournaments.services.entrants import enter_names
from tournaments.services.events import create_event
from tournaments.services.rounds import publish_round, request_draw

PHONES, VISITORS = 200, 50
POLL_SECONDS = 4  # as the pages do


def make_event() -> Event:
    actor = Actor.system(create_club("hall", is_public=True, owner=User.objects.create(username="owner")))
    event = create_event(actor=actor, name="Open", game=add_game("Go", actor=actor), table_sizes=[2])
    enter_names(event, [f"Player {number}" for number in range(PHONES)], actor=actor)
    request_draw(event, actor=actor)
    jobs.drain()
    publish_round(event.rounds.get(), actor=actor)
    jobs.drain()
    return event


def settle_on_pages(match: Match, reporter: Phone, confirmer: Phone) -> None:
    reporter.submit("report", score0="2", score1="1")
    confirmer.poll(by_the_clock=False)
    confirmer.is_locked = False
    confirmer.submit("confirm")


def settle_by_api(match: Match, reporter: Phone, confirmer: Phone) -> None:
    club = f"/api/v1/clubs/{match.club.slug}"
    report = reporter.call_api(
        f"{club}/matches/{match.pk}/reports/", {"results": [{"score": 2}, {"score": 1}]}
    )
    confirmer.call_api(f"{club}/reports/{report['id']}/confirm/", {})


def poll(phone: Phone, first_wait: float, finished: threading.Event) -> list[float]:
    waits = []
    finished.wait(first_wait)
    while not finished.is_set():
        start = time.monotonic()
        if not phone.is_locked:
            phone.poll()
            waits.append(time.monotonic() - start)
        finished.wait(start + POLL_SECONDS - time.monotonic())
    return waits


def practise(phone: Phone, club: str, finished: threading.Event) -> None:
    while not finished.wait(0.5):  # as the page does while the computer thinks
        phone.practise(club)


def peak_megabytes(pid: int) -> int:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    settle = settle_by_api if "--api" in sys.argv else settle_on_pages
    event = make_event()
    players = list(Player.objects.all())
    links = {link.player_id: link for link in player_links(players, actor=Actor.system(event.club))}
    standings = f"{event.get_absolute_url()}standings/"
    separate = bool(os.environ.get("REDIS_URL"))
    with ExitStack() as stack:
        servers = [stack.enter_context(installation.serving()) for _ in range(1 + separate)]
        if separate:
            stack.enter_context(installation.running("worker"))
        tables, watchers = [], []
        for match in Match.objects.with_seats().select_related("club"):
            phones = [Phone(servers[seat.position % len(servers)][1]) for seat in match.seats.all()]
            for seat, phone in zip(match.seats.all(), phones, strict=True):
                phone.open(links[seat.player_id].path)
                phone.secret = links[seat.player_id].secret
            phones[1].is_locked = True
            tables.append((match, phones[0], phones[1]))
        for number in range(PHONES):
            watchers.append(Phone(servers[number % len(servers)][1]))
            watchers[-1].open(standings)

        finished = threading.Event()
        pool = stack.enter_context(ThreadPoolExecutor(3 * PHONES + VISITORS))
        stack.callback(finished.set)
        visits = [
            pool.submit(practise, Phone(servers[number % len(servers)][1]), event.club.slug, finished)
            for number in range(VISITORS if "--visitors" in sys.argv else 0)
        ]
        time.sleep(10 if visits else 0)  # until their games are under way
        players_phones = [
            phone for _match, *phones in tables for phone in phones if settle is settle_on_pages
        ]
        polls = [
            pool.submit(poll, phone, POLL_SECONDS * number / PHONES, finished)
            for group in (watchers, players_phones)
            for number, phone in enumerate(group)
        ]
        started_at = timezone.now()
        start, used = time.monotonic(), sum(cpu_seconds(process.pid) for process, _port in servers)
        list(pool.map(lambda table: settle(*table), tables))
        seconds = time.monotonic() - start
        saved = max(confirmer.acknowledged_at for _match, _reporter, confirmer in tables) - start
        used = sum(cpu_seconds(process.pid) for process, _port in servers) - used
        # The heading counts the tables that are still out, while there are any.
        while not all(phone.shows("Round 1 of 3\n</h2>") for phone in watchers) and not any(
            each.done() for each in polls
        ):
            time.sleep(0.02)
        refreshed = time.monotonic() - start - saved
        work = Job.objects.exclude(queue=jobs.THINKING)
        while work.filter(state__in=jobs.UNFINISHED).exists():
            time.sleep(0.1)
        last_job = max(work.filter(state=Job.State.DONE).values_list("due_at", flat=True))
        caught_up = (last_job - started_at).total_seconds()
        finished.set()
        waits = [wait for each in polls for wait in each.result()]
        for visit in visits:
            visit.result()
        memory = max(peak_megabytes(process.pid) for process, _port in servers)

    rated = len(Listing(event.club, event.game).entries())
    print(f"{len(tables)} reports and as many confirmations: {saved:.1f} s (target: 10 s), with no error")
    print(f"Every answer had come back after {seconds:.1f} s, and {used:.1f} s of the web processes' CPU")
    print(f"Confirmed: {Match.objects.confirmed().count()} matches. Rated: {rated} players")
    print(f"Ratings and the next draw were ready after {caught_up:.1f} s")
    print(f"{len(waits)} polls: median {statistics.median(waits):.2f} s, longest {max(waits):.2f} s")
    print(f"Every watching phone had the last result {refreshed:.1f} s later (target: {POLL_SECONDS + 1} s)")
    print(f"Peak memory of a web process: {memory} MB (target for the embedded server: under 250 MB)")


if __name__ == "__main__":
    main()

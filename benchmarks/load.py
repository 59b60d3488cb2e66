"""A full room on loopback: 200 phones report and confirm at the same moment, while 200 more poll.

    python -m benchmarks.load [--api]

It serves the embedded set-up. With DATABASE_URL and REDIS_URL, it runs two web processes and a worker.
Each phone keeps a connection of its own, and does what a browser does: three loads of the player's page
for each table. With --api they send the report and the confirmation alone, each with its private link.
"""

import json
import os
import re
import statistics
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from benchmarks import installation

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
from tournaments.views.room.loading import EVENT

PHONES = 200
POLL_SECONDS = 4  # as the pages do


class Phone:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.cookies = SimpleCookie()
        self.page = self.secret = ""
        self.acknowledged_at = 0.0

    def open(self, path: str, form: dict[str, str] | None = None, **headers: str) -> None:
        headers["Cookie"] = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        if form is None:
            self.connection.request("GET", path, headers=headers)
        else:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            token = {"csrfmiddlewaretoken": self.cookies["csrftoken"].value}
            self.connection.request("POST", path, urlencode(form | token), headers)
        response = self.connection.getresponse()
        page = response.read().decode()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if response.status == 302:
            self.acknowledged_at = time.monotonic()
            self.open(response.headers["Location"])
        elif response.status == 200:
            self.page = page
        elif response.status != 204:
            raise RuntimeError(f"{path} answered {response.status}")

    def post(self, path: str, body: dict[str, Any]) -> Any:
        headers = {"Authorization": f"Bearer {self.secret}", "Content-Type": "application/json"}
        self.connection.request("POST", path, json.dumps(body), headers)
        response = self.connection.getresponse()
        if response.status not in (200, 201):
            raise RuntimeError(f"{path} answered {response.status}")
        self.acknowledged_at = time.monotonic()
        return json.load(response)

    def find(self, pattern: str) -> str:
        return str(re.findall(pattern, self.page)[0])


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
    """Each from their own page, to which they come back."""
    own_page = reverse("tournaments:me", args=[match.club.slug])
    reporter.open(reporter.find(r'"([^"]+/report/)"'), {"score0": "2", "score1": "1", "next": own_page})
    confirmer.open(own_page)
    confirmer.open(confirmer.find(r'"([^"]+/confirm/)"'), {"next": own_page})


def settle_by_api(match: Match, reporter: Phone, confirmer: Phone) -> None:
    club = f"/api/v1/clubs/{match.club.slug}"
    report = reporter.post(f"{club}/matches/{match.pk}/reports/", {"results": [{"score": 2}, {"score": 1}]})
    confirmer.post(f"{club}/reports/{report['id']}/confirm/", {})


def poll(phone: Phone, path: str, first_wait: float, finished: threading.Event) -> list[float]:
    waits = []
    finished.wait(first_wait)
    while not finished.is_set():
        start = time.monotonic()
        phone.open(path, None, **{"Gamut-Seen": phone.find(r'"Gamut-Seen": "([^"]+)"')})
        waits.append(time.monotonic() - start)
        finished.wait(max(0, POLL_SECONDS - waits[-1]))
    return waits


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
            tables.append((match, phones[0], phones[1]))
        for number in range(PHONES):
            watchers.append(Phone(servers[number % len(servers)][1]))
            watchers[-1].open(standings)

        finished = threading.Event()
        pool = stack.enter_context(ThreadPoolExecutor(2 * PHONES))
        stack.callback(finished.set)
        polls = [
            pool.submit(poll, phone, standings, POLL_SECONDS * number / PHONES, finished)
            for number, phone in enumerate(watchers)
        ]
        start, used = time.monotonic(), sum(cpu_seconds(process.pid) for process, _port in servers)
        list(pool.map(lambda table: settle(*table), tables))
        seconds = time.monotonic() - start
        saved = max(confirmer.acknowledged_at for _match, _reporter, confirmer in tables) - start
        used = sum(cpu_seconds(process.pid) for process, _port in servers) - used
        while Job.objects.filter(state__in=jobs.UNFINISHED).exists():
            time.sleep(0.1)
        caught_up = time.monotonic() - start
        latest = EVENT.stamp(event.pk)
        while not all(latest in phone.page for phone in watchers) and not any(each.done() for each in polls):
            time.sleep(0.5)
        refreshed = time.monotonic() - start - saved
        finished.set()
        waits = [wait for each in polls for wait in each.result()]
        memory = max(peak_megabytes(process.pid) for process, _port in servers)

    rated = len(Listing(event.club, event.game).entries())
    print(f"{len(tables)} reports and as many confirmations: {saved:.1f} s (target: 10 s), with no error")
    print(f"Every answer had come back after {seconds:.1f} s, and {used:.1f} s of the web processes' CPU")
    print(f"Confirmed: {Match.objects.confirmed().count()} matches. Rated: {rated} players")
    print(f"Ratings and the next draw were ready after {caught_up:.1f} s")
    print(f"{len(waits)} polls: median {statistics.median(waits):.2f} s, longest {max(waits):.2f} s")
    print(f"Every polling phone had the last result {refreshed:.1f} s after it came")
    print(f"Peak memory of a web process: {memory} MB (target for the embedded server: under 250 MB)")


if __name__ == "__main__":
    main()

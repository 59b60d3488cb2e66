"""A club whose results stream in through the API while a test breaks things."""

import csv
import io
import itertools
import threading
import time
import uuid
from collections import Counter
from random import Random

import pytest
import requests
from django.core.management import call_command

from clubs.models import Club
from ratings.selectors import Listing
from tests.factories import run_jobs
from tests.processes import gamut, wait_until

HISTORY = "game_id,date,player,seat,score,rank\n" + "".join(
    f"{game},2025-01-05,P{2 * game + seat},{seat},{2 - seat},{seat}\n" for game in range(6) for seat in (1, 2)
)


class Caller:
    """A new club with a short history of Go, and a careful client of its API.

    A request that fails is sent again under the same idempotency key, to any web process.
    """

    def __init__(self, environment, webs, folder, slug):
        self.environment, self.webs, self.folder, self.slug = environment, webs, folder, slug
        self.failed_requests = 0
        (folder / "history.csv").write_text(HISTORY)
        self.command("import_results", folder / "history.csv", "--club", slug, "--game", "Go")
        self._token = self.command("api_token", "--club", slug).strip()
        self.players = [player["id"] for player in self.listed("players/")]

    def command(self, *arguments):
        run = gamut(*arguments, env=self.environment)
        assert run.returncode == 0, run.stderr
        return run.stdout

    def ask(self, method, path, body=None, parse=requests.Response.json, token=None):
        headers = {"Authorization": f"Bearer {token or self._token}", "Idempotency-Key": uuid.uuid4().hex}
        deadline = time.monotonic() + 120
        for web in itertools.cycle(self.webs):
            url = f"{web.url}/api/v1/clubs/{self.slug}/{path}"
            try:
                response = requests.request(method, url, json=body, headers=headers, timeout=30)
                if response.status_code < 500:
                    assert response.ok, response.text
                    return parse(response)
            except requests.RequestException:
                pass
            self.failed_requests += 1
            assert time.monotonic() < deadline, f"{path} never answered"
            time.sleep(0.1)
        return None

    def listed(self, path, query=""):
        page = self.ask("GET", f"{path}?limit=500&{query}")
        assert not page["next"]
        return page["results"]

    def wait_for_jobs(self):
        def settled():
            return not (self.listed("jobs/", "state=waiting") or self.listed("jobs/", "state=running"))

        wait_until(lambda: settled() and settled(), "the jobs to finish with no one's help", every=0.5)
        assert self.listed("jobs/", "state=failed") == []


class Evening(Caller):
    """Casual results from one thread, and an event's rounds from another.

    Each result's winning score is its serial number.
    """

    def __init__(self, environment, webs, folder):
        super().__init__(environment, webs, folder, "night")
        self.acknowledged, self.rounds_played = [], 0
        self._serials = itertools.count(100)
        self._game = next(game["id"] for game in self.listed("games/") if game["name"] == "Go")
        settings = {"name": "Night", "game": self._game, "table_sizes": [2], "planned_rounds": 50}
        self._event = f"events/{self.ask('POST', 'events/', settings)['id']}/"
        self.ask("POST", f"{self._event}entrants/", {"players": self.players[:4]})

    def __enter__(self):
        self._stop, self._errors = threading.Event(), []
        self._threads = [
            threading.Thread(target=self._repeat, args=[work])
            for work in (self.play_a_casual_match, self._round)
        ]
        for thread in self._threads:
            thread.start()
        self.wait_for_results()
        return self

    def __exit__(self, *exception):
        self.stop()

    def stop(self):
        """A later result would wake the workers, and so hide a job that a fault had stranded."""
        self._stop.set()
        for thread in self._threads:
            thread.join()
        assert not self._errors

    def wait_for_results(self, count=3):
        wanted = len(self.acknowledged) + count
        wait_until(lambda: len(self.acknowledged) >= wanted or self._errors, "results to be accepted")

    def wait_for_a_round(self):
        wanted = self.rounds_played + 1
        wait_until(lambda: self.rounds_played >= wanted or self._errors, "another round to be played")

    def _repeat(self, work):
        try:
            while not self._stop.wait(0.2):
                work()
        except Exception as error:
            self._errors.append(error)

    def play_a_casual_match(self):
        serial = next(self._serials)
        players = Random(serial).sample(self.players, 3)
        seats = [
            {"player": player, "score": score} for player, score in zip(players, (serial, 1, 0), strict=True)
        ]
        self.ask("POST", "matches/", {"game": self._game, "seats": seats})
        self.acknowledged.append(serial)

    def _round(self):
        """Only the first draw is asked for. Each later one must come by itself, whatever has failed."""
        rounds = self.listed(f"{self._event}rounds/")
        if not rounds:
            self.ask("POST", f"{self._event}draw/", {})
        elif not rounds[-1]["published_at"]:
            self.ask("POST", f"rounds/{rounds[-1]['id']}/publish/", {})
            for match in self.listed("matches/", f"round={rounds[-1]['id']}"):
                serial = next(self._serials)
                self.ask(
                    "POST", f"matches/{match['id']}/reports/", {"results": [{"score": serial}, {"score": 0}]}
                )
                self.acknowledged.append(serial)
            self.rounds_played += 1
            self._stop.wait(1.5)  # an event has at most 50 rounds

    def check_nothing_is_lost(self):
        self.wait_for_jobs()
        numbers = [round_["number"] for round_ in self.listed(f"{self._event}rounds/")]
        assert numbers == list(range(1, self.rounds_played + 2))

        exported = self.ask("GET", "exports/results/", parse=lambda response: response.content)
        scores = (int(row["score"]) for row in csv.DictReader(io.StringIO(exported.decode("utf-8-sig"))))
        assert Counter(score for score in scores if score >= 100) == Counter(self.acknowledged)

        # The oracle is a new club in the test's own database, which has only ever seen the export.
        (self.folder / "export.csv").write_bytes(exported)
        call_command("import_results", self.folder / "export.csv", club="fresh", stdout=io.StringIO())
        run_jobs()
        fresh = Listing(club := Club.objects.get(), club.games.get(name="Go")).entries()
        live = {entry["name"]: entry["rating"] for entry in self.listed("ratings/", f"game={self._game}")}
        assert live == pytest.approx({str(entry.player): entry.rating for entry in fresh}, abs=1e-9)

"""The thinking queue, and the process behind it."""

import os
import subprocess
import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from clubs import jobs, sweeper
from clubs.models import Club, Job
from games import notation, thinker, thinking
from games.computer import Level
from games.engines import Setup, get_engine
from games.recording import Recording
from games.thinking import Progress
from tests.factories import client_for, let_computer_think, run_jobs
from tests.processes import ROOT

PLUG_IN = """
import os, sys, time
from games.engines import Engine, State

class Once(State):
    turn, is_over = 1, False
    def legal_moves(self): return [] if self.is_over else [f"{os.getpid()}/{os.nice(0)}"]
    def play(self, move): self.is_over = True
    def scores(self): return 0, 0

class Moody(Engine):
    slug, name, player_counts = "moody", "Moody", (2,)
    def read_move(self, text, variant): return text
    def start(self, setup, leg=1):
        print("chatter", flush=True)
        if setup.variant == "raise": raise ValueError("a bad mood")
        if setup.variant == "die": os._exit(1)
        while setup.variant == "hang": pass
        return Once()
"""


def question(variant="standard"):
    setup = {"game": "moody", "variant": variant, "players": 2, "deal": {}, "edition": 1}
    return setup | {"legs": [[]], "level": "hard", "seconds": None, "work": 10, "seed": ""}


@pytest.fixture
def moody(tmp_path, monkeypatch):
    """A thinker, with a plug-in whose one move is its process's id and niceness."""
    (tmp_path / "moody.py").write_text(PLUG_IN)
    (package := tmp_path / "moody-1.0.dist-info").mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: moody\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[gamut.engines]\nmoody = moody:Moody\n")
    monkeypatch.syspath_prepend(tmp_path)
    apart = thinker.Thinker()
    yield apart
    apart.stop()


@pytest.fixture
def thought(monkeypatch):
    """The games that a job has chosen a move for."""
    monkeypatch.setattr(jobs, "_handlers", dict(jobs._handlers))
    text = notation.write_record(get_engine("Continuum"), Setup("standard", 3), ["A", "B", "C"], [[]])
    recording, games = Recording(notation.verify(text)), []

    @jobs.handler("think", queue=jobs.THINKING)
    def think(job):
        assert thinking.choose(recording, Level.EASY, seed="") in recording.legal_moves()
        games.append(job.payload["game"])

    return games


def ask(club, game, **options):
    thinking.ask("think", club.pk, game, game=game, **options)


def test_members_go_first_and_each_game_once_and_nothing_is_left(club, thought):
    ask(club, "visitor's", for_member=False)
    for game in "member's", "member's":
        ask(club, game)
    assert Job.objects.count() == 2
    let_computer_think()
    assert thought == ["member's", "visitor's"]
    assert not Job.objects.exists()


def test_no_other_worker_or_command_waits_for_thinking(club, thought, monkeypatch):
    ask(club, "game")
    run_jobs()
    jobs.drain()
    assert thought == []
    woken = []
    monkeypatch.setattr(jobs, "wake", woken.append)
    sweeper.sweep()
    assert woken == [jobs.THINKING]


def test_progress_says_what_holds_a_game_up(club, organiser, thought, monkeypatch):
    def progress():
        return thinking.progress("think", "game", Club.objects.all())

    def fail(question):
        raise thinker.NoAnswer("a bad mood")

    ask(club, "game")
    assert progress() is Progress.NO_WORKER
    sweeper.sweep()
    assert progress() is Progress.THINKING
    Job.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    assert progress() is Progress.DELAYED
    assert not jobs.are_held_up()

    monkeypatch.setattr(thinking.thinker, "ask", fail)
    jobs.run_next(jobs.THINKING)
    assert progress() is Progress.FAILED
    status = client_for(organiser).get("/c/meeples/status/")
    assert status.context["page"] == []
    assert "could not find a move in one game" in status.text

    ask(club, "game")
    let_computer_think()
    assert thought == ["game"]
    assert not Job.objects.exists()
    assert thinking.progress("think", "game", Club.objects.none()) is Progress.THINKING


@pytest.mark.slow
def test_one_humble_process_plays_a_plug_in_and_is_replaced_when_it_dies_or_hangs(moody, monkeypatch):
    first = moody.ask(question())
    pid, niceness = map(int, first.split("/"))
    assert pid != os.getpid()
    assert niceness >= 19
    with pytest.raises(thinker.NoAnswer, match="a bad mood"):
        moody.ask(question("raise"))
    assert moody.ask(question()) == first
    with pytest.raises(thinker.NoAnswer, match="died"):
        moody.ask(question("die"))
    with monkeypatch.context() as patch:
        patch.setattr(thinker, "_SECONDS_OF_GRACE", 0.5)
        with pytest.raises(thinker.NoAnswer, match="in time"):
            moody.ask(question("hang"))
    assert moody.ask(question()) != first


@pytest.mark.slow
def test_the_process_ends_with_its_parent_even_in_the_middle_of_a_search(moody, tmp_path):
    script = f"from games.thinker import Thinker; Thinker().ask({question('hang')})"
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=ROOT, env=environment, stderr=subprocess.PIPE) as parent:
        assert parent.stderr.readline() == b"chatter\n"
        parent.kill()
        parent.communicate(timeout=60)  # the child shares this pipe, which closes when both have gone

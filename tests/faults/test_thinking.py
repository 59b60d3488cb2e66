"""The computer's moves from real workers: inside `serve` or, where the tests have Redis, in `worker`."""

import os

import pytest

from clubs import jobs
from clubs.models import Job
from games.practice import services
from tests.api.calling import Api
from tests.factories import make_club, staff
from tests.games.practice.helpers import CONTINUUM, move, position, visitor
from tests.processes import ROOT, shared_environment, wait_until, workers
from tests.tournaments.evenings import Evening

# Python runs this as it starts. The thinking process takes its question and never answers.
ENDLESS_THOUGHT = """
import sys
if sys.orig_argv[-1] == "games.thinker":
    sys.stdin.readline()
    print("deep in thought", file=sys.stderr, flush=True)
    sys.stdin.read()
else:
    import games.thinker
    games.thinker._SECONDS_OF_GRACE = 3600
"""


@pytest.mark.slow
def test_a_thought_holds_up_no_draw_and_its_move_is_made_once_after_a_crash(transactional_db, tmp_path):
    organiser = staff(make_club())
    evening, by = Evening(organiser, "ABCD", table_sizes=[2]), visitor(organiser.club)
    practice = services.start(CONTINUUM, by=by)
    first = move(practice, by)
    thoughts = Job.objects.filter(queue=jobs.THINKING)
    environment = shared_environment() | {"GAMUT_JOB_LEASE": "2"}
    (tmp_path / "sitecustomize.py").write_text(ENDLESS_THOUGHT)

    with workers(environment | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"}) as worker:
        wait_until(lambda: "deep in thought" in worker.output or worker.poll(), "the computer to begin")
        assert worker.poll() is None, worker.output
        Api.of(organiser).post(f"events/{evening.event.pk}/draw/")
        wait_until(evening.event.rounds.exists, "a draw")
    assert (thoughts.get().state, len(position(practice).steps)) == (Job.State.RUNNING, 1)

    with workers(environment):
        wait_until(lambda: not thoughts.exists(), "the computer's moves")
    steps = position(practice).steps
    assert ([step.player for step in steps], steps[0].move, practice.awaits) == ([1, 2, 3], first, "")

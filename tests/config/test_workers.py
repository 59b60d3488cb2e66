"""The workers inside `serve`. They cannot be stopped, so they get a process of their own."""

import subprocess

import pytest

from tests.processes import MANAGE, embedded_environment

A_DRAW_DURING_A_LONG_JOB = """
import threading

from clubs import jobs
from clubs.commands import prepare_database
from config import workers
from tests.factories import make_club

begun, drawn = threading.Event(), threading.Event()
jobs.handler("endless")(lambda job: begun.set() or threading.Event().wait())
jobs.handler("quick", queue=jobs.DRAWS)(lambda job: drawn.set())

prepare_database()
club = make_club()
workers.start_embedded()
jobs.enqueue("endless", club.pk)
assert begun.wait(60), "no worker took the long job"
jobs.enqueue("quick", club.pk)
assert drawn.wait(60), "the draw waited for the long job"
"""

JOBS_DURING_A_STALLED_NOTICE = """
import threading

from clubs import jobs
from clubs.commands import prepare_database
from config import workers
from tests.factories import make_club

stalled = threading.Event()
jobs.handler("stalling", queue=jobs.NOTICES)(lambda job: stalled.set() or threading.Event().wait())

prepare_database()
club = make_club()
workers.start_embedded()
jobs.enqueue("stalling", club.pk)
assert stalled.wait(60), "no worker took the notice"
for queue in jobs.DEFAULT, jobs.DRAWS, jobs.NOTICES, jobs.THINKING:
    done = threading.Event()
    jobs.handler(queue, queue=queue)(lambda job: done.set())
    jobs.enqueue(queue, club.pk)
    assert done.wait(60), f"{queue} waited for the notice"
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "script", [A_DRAW_DURING_A_LONG_JOB, JOBS_DURING_A_STALLED_NOTICE], ids=["a long job", "a notice"]
)
def test_no_queue_waits_for_another_that_is_stuck(tmp_path, script):
    command = [*MANAGE, "shell", "--no-imports", "--command", script]
    run = subprocess.run(command, env=embedded_environment(tmp_path), capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")

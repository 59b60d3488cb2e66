from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from clubs import jobs, sweeper
from clubs.errors import Refusal
from clubs.models import Job
from tests.factories import at_once, run_jobs


@pytest.fixture
def runs(monkeypatch):
    """Handlers for the tests' own kinds of job, and the list of what they ran."""
    monkeypatch.setattr(jobs, "_handlers", dict(jobs._handlers))
    ran = []

    def note(job):
        ran.append(job.payload["name"])
        return {"name": job.payload["name"]}

    def count_down(job):
        ran.append(job.payload["left"])
        job.payload["left"] -= 1
        return jobs.Again(0.5) if job.payload["left"] else None

    def refuse(job):
        raise Refusal("empty-field", "Nobody is here.")

    jobs.handler("note")(note)
    jobs.handler("draw", queue=jobs.DRAWS)(note)
    jobs.handler("slices")(count_down)
    jobs.handler("refuse")(refuse)
    jobs.handler("crash")(lambda job: ran.append("crash") or {"Ana": 1}["Ben"])
    return ran


def make_due():
    Job.objects.update(due_at=timezone.now() - timedelta(seconds=1))


def test_a_job_is_lost_with_its_transaction(club, runs):
    with transaction.atomic():
        jobs.enqueue("note", club.pk, name="never")
        transaction.set_rollback(True)
    run_jobs()
    assert runs == []


def test_a_burst_of_one_key_runs_once_and_all_see_the_result(club, runs):
    burst = [jobs.enqueue("note", club.pk, key="k", name="same") for _ in range(5)]
    jobs.enqueue("note", club.pk, key="other", name="other")
    run_jobs()
    assert runs == ["same", "other"]
    assert [Job.objects.get(pk=job.pk).effective.result for job in burst] == [{"name": "same"}] * 5


def test_a_draw_runs_between_the_slices_of_a_long_job(club, runs):
    jobs.enqueue("slices", club.pk, left=3)
    jobs.run_next()
    jobs.enqueue("draw", club.pk, name="draw")
    run_jobs()
    assert runs == [3, "draw", 2, 1]


def test_a_twin_that_comes_late_waits_and_then_runs_in_full(club, runs):
    jobs.enqueue("slices", club.pk, key="k", left=3)
    jobs.run_next()
    jobs.enqueue("slices", club.pk, key="k", left=2)
    run_jobs()
    assert runs == [3, 2, 1, 2, 1]


def test_a_worker_for_draws_takes_nothing_else(club, runs):
    jobs.enqueue("note", club.pk, name="rebuild")
    assert not jobs.run_next(jobs.DRAWS)


def test_a_dead_workers_job_is_taken_over_when_its_lease_ends(club, runs):
    job = jobs.enqueue("note", club.pk, name="orphan")
    assert jobs._claim(job)
    assert not jobs.run_next()
    make_due()
    run_jobs()
    assert runs == ["orphan"]
    assert not jobs._leased(job).exists()


def test_a_crashing_job_gives_up_visibly_and_can_be_retried(club, runs):
    job = jobs.enqueue("crash", club.pk)
    while jobs.run_next():
        make_due()
    job.refresh_from_db()
    assert (job.state, job.error_code, len(runs)) == ("failed", "crashed", jobs.MOST_TRIES)
    assert "Ben" not in job.error
    jobs.retry(job)
    assert jobs.run_next()
    assert len(runs) == jobs.MOST_TRIES + 1


def test_a_refusal_fails_a_job_at_once(club, runs):
    job = jobs.enqueue("refuse", club.pk)
    jobs.run_next()
    job.refresh_from_db()
    assert (job.state, job.error_code, job.error) == ("failed", "empty-field", "Nobody is here.")


def test_the_sweeper_wakes_the_queue_of_a_forgotten_job(club, runs, monkeypatch):
    woken = []
    monkeypatch.setattr(jobs, "wake", woken.append)
    sweeper.sweep()
    jobs.enqueue("draw", club.pk, name="forgotten")
    sweeper.sweep()
    assert woken == [jobs.DRAWS]


def test_a_job_that_no_worker_takes_shows_as_held_up(club, runs):
    jobs.enqueue("note", club.pk, name="stranded")
    assert not jobs.are_held_up()
    Job.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    assert jobs.are_held_up()
    run_jobs()
    assert not jobs.are_held_up()


def test_racing_workers_run_each_job_once(transactional_db, club, runs):
    for number in range(12):
        jobs.enqueue("note", club.pk, key=str(number), name=number)
        jobs.enqueue("note", club.pk, key=str(number), name=number)
    assert at_once(jobs.drain, jobs.drain, jobs.drain) == [None] * 3
    assert set(runs) == set(range(12))
    assert len(runs) == Job.objects.filter(state="done").count()

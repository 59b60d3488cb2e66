"""Things break while results stream in. Afterwards nothing is lost or doubled, with no one's help."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.faults.evening import Caller, Evening
from tests.faults.in_flight import AnImport, ComputersMove, LastMove
from tests.faults.servers import Postgres, Redis, Web, Worker
from tests.processes import embedded_environment, wait_until

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

LEASE = {"GAMUT_JOB_LEASE": "3"}
JOB_IN_HAND = "SELECT count(*) FROM clubs_job WHERE state = 'running' AND queue = 'default' AND tries > 0"


def test_the_embedded_server_is_killed(tmp_path):
    environment = embedded_environment(tmp_path, **LEASE)
    server = Web(environment)
    with ExitStack() as stack:
        stack.callback(server.kill)
        evening = Evening(environment, [server.start().wait()], tmp_path)
        with evening:
            server.kill()
            server.start().wait()
            evening.wait_for_a_round()
        assert evening.failed_requests
        evening.play_a_casual_match()
        server.kill()  # before that result is rated, and none follows it
        server.start().wait()
        evening.check_nothing_is_lost()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """PostgreSQL, Redis, two web processes, a worker, and a worker for draws."""
    folder = tmp_path_factory.mktemp("site")
    with ExitStack() as stack:
        postgres = Postgres()
        stack.callback(postgres.remove)
        redis = Redis()
        environment = embedded_environment(folder, DATABASE_URL=postgres.url, REDIS_URL=redis.url, **LEASE)
        webs, worker = [Web(environment), Web(environment)], Worker(environment)
        postgres.start().wait()
        for service in (redis, *webs, worker, Worker(environment, "--draws")):
            stack.callback(service.start().kill)
        evening = Evening(environment, [web.wait() for web in webs], folder)
        yield SimpleNamespace(postgres=postgres, redis=redis, webs=webs, worker=worker, evening=evening)


def kill_a_web_process(site):
    site.webs[0].kill()
    site.evening.wait_for_results()
    site.webs[0].start().wait()


def pause_the_worker_in_a_job(site):
    def frozen_in_a_job():
        site.worker.signal(signal.SIGSTOP)
        return site.postgres.ask(JOB_IN_HAND) or site.worker.signal(signal.SIGCONT)

    wait_until(frozen_in_a_job, "the worker to take a job")


def kill_a_worker_in_the_middle_of_a_job(site):
    pause_the_worker_in_a_job(site)
    site.worker.kill()
    for _ in range(2):  # so that at least one is drawn meanwhile, by the worker for draws
        site.evening.wait_for_a_round()
    site.evening.stop()
    site.worker.start()


def kill_redis(site):
    site.redis.kill()
    results_are_still_accepted(site.evening)
    site.evening.stop()
    site.redis.start().wait()


def freeze_redis(site):
    """Twice, and while a job runs: messages that it cannot acknowledge must not clog the worker."""

    def failures():
        return site.worker.process.output.count("Couldn't ack")

    for _ in range(2):
        failed_before = failures()
        pause_the_worker_in_a_job(site)
        site.redis.signal(signal.SIGSTOP)
        site.worker.signal(signal.SIGCONT)
        try:
            results_are_still_accepted(site.evening)
            wait_until(lambda before=failed_before: failures() > before, "an acknowledgement to fail")
        finally:
            site.redis.signal(signal.SIGCONT)
    site.evening.wait_for_results()


def results_are_still_accepted(evening):
    failed_before = evening.failed_requests
    evening.wait_for_results(6)
    assert evening.failed_requests == failed_before


def restart_postgresql(site):
    failed_before = site.evening.failed_requests
    site.postgres.kill()
    wait_until(lambda: site.evening.failed_requests > failed_before, "a request to fail")
    site.postgres.start().wait()
    site.evening.wait_for_a_round()


def deliver_every_task_twice(site):
    """Each message is pushed again as it is sent, until both workers have raced for two draws."""
    client, queues = site.redis.client, {}

    def double_the_next():
        verb, _space, arguments = monitor.next_command()["command"].partition(" ")
        queue, _space, message = arguments.partition(" ")
        if verb == "LPUSH" and message not in queues:
            queues[message] = queue
            client.lpush(queue, message)
        return sum(queue.endswith("draws") for queue in queues.values()) >= 4  # a draw takes two

    with client.monitor() as monitor:
        wait_until(double_the_next, "two draws", every=0)


FAULTS = [
    kill_a_web_process,
    kill_a_worker_in_the_middle_of_a_job,
    kill_redis,
    freeze_redis,
    restart_postgresql,
    deliver_every_task_twice,
]


@pytest.mark.parametrize("fault", FAULTS)
def test_on_postgresql_and_redis(site, fault):
    with site.evening as evening:
        fault(site)
    evening.check_nothing_is_lost()


@pytest.fixture(scope="module")
def caller(site):
    return Caller(site.evening.environment, site.webs, site.evening.folder, "flights")


@pytest.mark.parametrize("victim", ["its process", "postgres", "redis"])
@pytest.mark.parametrize("kind", [AnImport, ComputersMove, LastMove])
def test_work_that_is_half_written_is_done_once(site, caller, kind, victim):
    work = kind(caller)
    its_process = site.worker if work.is_a_job else site.webs[0]
    service = {"its process": its_process, "postgres": site.postgres, "redis": site.redis}[victim]
    with ThreadPoolExecutor() as pool, site.postgres.holding_up(work.table) as wait_for_the_write:
        begun = pool.submit(work.begin)
        wait_for_the_write()
        if work.is_a_job:
            begun.result()
        work.check_nothing_shows()
        service.kill()
        service.start().wait()
    begun.result()
    caller.wait_for_jobs()
    work.check_it_is_done_once()

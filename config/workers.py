"""The Celery workers that run as threads: all of them in `serve` without Redis, and some in `worker`."""

import threading

from celery import Celery

from clubs import jobs, sweeper

_SENDERS = 2  # so that one receiver that does not answer keeps no other waiting


def start_embedded() -> None:
    """A thread for each queue, so that a room never waits for its draw behind an import."""
    _start(jobs.DEFAULT)
    _start(jobs.DRAWS)
    start_side_threads()
    sweeper.start()


def start_side_threads() -> None:
    """For notices, and one for thinking, which only waits for `games.thinker`."""
    _start(jobs.THINKING)
    for _ in range(_SENDERS):
        _start(jobs.NOTICES)


def _start(queue: str) -> None:
    app = Celery("gamut", set_as_current=False)  # one each: the app holds a worker's choice of queues
    app.config_from_object("django.conf:settings", namespace="CELERY")
    # A process has one event loop, which is its main worker's.
    worker = app.WorkController(pool_cls="solo", concurrency=1, queues=[queue], use_eventloop=False)
    threading.Thread(target=worker.start, name=f"worker for {queue}", daemon=True).start()

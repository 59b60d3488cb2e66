"""Durable jobs. A job is a row; Celery carries only the wake-up, so a lost message loses nothing.

A handler may be killed at any point and run again, so it must be idempotent. It runs outside any
transaction. Long work does a slice of about a second, and returns `Again`.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from celery import shared_task
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import IntegrityError, close_old_connections, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import disk, languages
from clubs.errors import Refusal
from clubs.models import Job, new_id

logger = logging.getLogger(__name__)

DEFAULT, DRAWS, NOTICES, THINKING = "default", "draws", "notices", "thinking"
APART = (NOTICES, THINKING)  # these have threads of their own, and nothing waits for them
UNFINISHED = (Job.State.WAITING, Job.State.RUNNING)
MOST_TRIES = 5
_BROKER_REST_SECONDS = 5
_WAIT_FOR_ROOM = timedelta(seconds=5)


@dataclass(frozen=True)
class Again:
    """More slices are to come. Changes to `job.payload` are saved for the next."""

    progress: float = 0


Handler = Callable[[Job], Again | dict[str, Any] | None]

_handlers: dict[str, tuple[Handler, str]] = {}
_broker_rests_until = 0.0


def handler(kind: str, *, queue: str = DEFAULT) -> Callable[[Handler], Handler]:
    """Name the function that does jobs of `kind`. A dict that it returns is the job's result.

    A `Refusal` fails the job at once; any other error, after a few tries. A full disk only delays it.
    """

    def register(function: Handler) -> Handler:
        _handlers[kind] = function, queue
        return function

    return register


def enqueue(
    kind: str,
    club_id: str,
    *,
    key: str = "",
    due_at: datetime | None = None,
    gives_way: bool = False,
    **payload: Any,
) -> Job:
    """Call this in the transaction that makes the work necessary.

    Jobs of one kind and `key` are the same work: they never run at once, and one run serves all that were
    waiting when it began. One that is not to start before `due_at` is woken by the sweeper. One that
    `gives_way` starts only when no other of its queue is due.
    """
    queue = _handlers[kind][1]
    job = Job.objects.create(
        kind=kind,
        club_id=club_id,
        key=f"{kind} {key or new_id()}",
        queue=queue,
        gives_way=gives_way,
        payload=payload,
        due_at=due_at or timezone.now(),
    )
    if not due_at:
        transaction.on_commit(lambda: wake(queue), robust=True)
    return job


def gather(kind: str, club_id: str, payloads: Mapping[str, dict[str, Any]]) -> None:
    """As `enqueue` for each key, but a job waits a moment, and a burst of calls adds no more than the first.

    A waiting job's row is locked, so that no worker starts it before this transaction's work is there.
    """
    queue, keys = _handlers[kind][1], {f"{kind} {key}": payload for key, payload in payloads.items()}
    waiting = Job.objects.filter(key__in=keys, state=Job.State.WAITING, turn=0).select_for_update()
    if not (missing := keys.keys() - set(waiting.values_list("key", flat=True))):
        return
    due_at = timezone.now() + timedelta(seconds=settings.JOB_GATHERING_SECONDS)
    Job.objects.bulk_create(
        Job(kind=kind, club_id=club_id, key=key, queue=queue, payload=payload, due_at=due_at)
        for key, payload in keys.items()
        if key in missing
    )
    transaction.on_commit(lambda: wake(queue, eta=due_at), robust=True)


def retry(job: Job) -> None:
    failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    if failed.update(state=Job.State.WAITING, tries=0, due_at=timezone.now(), error_code="", error=""):
        transaction.on_commit(lambda: wake(job.queue), robust=True)


def wake(queue: str, **timing: Any) -> None:
    """After one failure the broker is left alone for a while, so that few requests wait on it."""
    global _broker_rests_until
    if time.monotonic() < _broker_rests_until:
        return
    try:
        work.apply_async((queue,), queue=queue, **timing)
    except Exception as error:
        _broker_rests_until = time.monotonic() + _BROKER_REST_SECONDS
        logger.warning("The broker does not answer, so jobs wait: %s", error)


@shared_task(name="gamut.work")
def work(queue: str) -> None:
    close_old_connections()
    try:
        if run_next(queue):
            wake(queue)
    except Exception as error:
        if not disk.ran_out(error):  # which the sweeper reports, and it wakes the queue again
            raise


def due(queue: str = DEFAULT) -> QuerySet[Job]:
    """Draws come first, and a worker on the default queue takes them too. It takes none that are `APART`."""
    held = Job.objects.filter(state=Job.State.RUNNING).values("key")
    jobs = Job.objects.filter(state__in=UNFINISHED, due_at__lte=timezone.now())
    jobs = jobs.filter(Q(state=Job.State.RUNNING) | ~Q(key__in=held)).order_by(
        "-queue", "gives_way", "due_at"
    )
    return jobs.exclude(queue__in=APART) if queue == DEFAULT else jobs.filter(queue=queue)


def are_held_up() -> bool:
    """True while Redis is down, say, or only a worker for draws runs, although a worker is alive."""
    return due().filter(due_at__lt=timezone.now() - timedelta(seconds=30)).exists()


def run_next(queue: str = DEFAULT) -> bool:
    """Run one job, or one slice of it. Returns whether any was due."""
    while job := due(queue).first():
        disk.require_room()  # or a try might be counted, and its outcome not saved
        if _claim(job):
            with languages.speaking(job.language):
                outcome = _attempt(job)
            if queue == THINKING and outcome.get("state") == Job.State.DONE:
                _leased(job).delete()  # there is one for every move, and nobody asks after it
            else:
                _leased(job).update(**{"turn": job.turn + 1, "due_at": timezone.now(), **outcome})
            return True
    return False


def drain(on_progress: Callable[[], None] = lambda: None) -> None:
    """Finish every job in this process, waiting out the leases of dead ones, but not a full disk.

    Notices and thinking are left to the server: a receiver may never answer, and visitors never stop.
    """
    unfinished = Job.objects.filter(state__in=UNFINISHED).exclude(queue__in=APART)
    put_off = unfinished.filter(error_code=disk.Full.CODE, due_at__gt=timezone.now() + _WAIT_FOR_ROOM)
    while unfinished.exists():
        if not run_next():
            if put_off.exists() and not unfinished.exclude(key__in=put_off.values("key")).exists():
                raise disk.Full
            time.sleep(0.1)
        on_progress()


def _claim(job: Job) -> bool:
    unclaimed = Job.objects.filter(pk=job.pk, turn=job.turn, state=job.state, due_at=job.due_at)
    try:
        with transaction.atomic():
            if not unclaimed.update(
                state=Job.State.RUNNING, turn=job.turn + 1, tries=job.tries + 1, due_at=_lease_end()
            ):
                return False
            if job.turn == 0:
                # A twin that another worker is claiming is skipped; waiting for it would deadlock.
                twins = Job.objects.filter(key=job.key, state=Job.State.WAITING).select_for_update(
                    skip_locked=True
                )
                Job.objects.filter(pk__in=twins.values("pk")).update(state=Job.State.MERGED, merged_into=job)
    except IntegrityError:  # another worker has just taken a job of this key
        return False
    job.state, job.turn, job.tries = Job.State.RUNNING, job.turn + 1, job.tries + 1
    return True


def _attempt(job: Job) -> dict[str, Any]:
    """Run the handler, and return the fields that record how it went."""
    if job.tries > MOST_TRIES:
        return {
            "state": Job.State.FAILED,
            "error_code": "interrupted",
            "error": _("Its worker died at every try."),
        }
    try:
        with _keeping_lease(job):
            result = _handlers[job.kind][0](job)
    except Exception as error:
        return _after_error(job, error)
    success = {"tries": 0, "error_code": "", "error": ""}
    if isinstance(result, Again):
        return {"payload": job.payload, "progress": result.progress, **success}
    return {"state": Job.State.DONE, "progress": 1, "result": result or {}, **success}


def _after_error(job: Job, error: Exception) -> dict[str, Any]:
    if disk.ran_out(error):
        return {
            "due_at": timezone.now() + _WAIT_FOR_ROOM,
            "tries": job.tries - 1,
            "error_code": disk.Full.CODE,
            "error": _("It waits for room on the server's disk."),
        }
    if isinstance(error, Refusal):
        return {"state": Job.State.FAILED, "error_code": error.code, "error": error.message}
    logger.error("Job %s (%s) failed on try %d", job.pk, job.kind, job.tries, exc_info=error)
    cause = _("%(error)s; the server's log has the details.") % {"error": type(error).__name__}
    failure = {"error_code": "crashed", "error": cause}
    if job.tries == MOST_TRIES:
        return {"state": Job.State.FAILED, **failure}
    return {"due_at": timezone.now() + timedelta(seconds=2 ** (job.tries - 1)), **failure}


def _leased(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, turn=job.turn)


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)


@contextmanager
def _keeping_lease(job: Job) -> Iterator[None]:
    """Renew the lease while the handler lives, so that it can be short."""
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(settings.JOB_LEASE_SECONDS / 4):
            with suppress(DatabaseError):
                _leased(job).update(due_at=_lease_end())
            connection.close()

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        finished.set()

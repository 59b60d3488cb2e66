"""A thread beside each worker: it re-sends what a dead broker or worker dropped, and tidies up."""

import itertools
import logging
import os
import socket
import threading
import time
from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseError
from django.db import connection
from django.dispatch import Signal
from django.utils import timezone

from clubs import disk, jobs, receipts
from clubs.models import Attempts, Job, Link, Receipt, Worker
from clubs.notices import mailboxes, outbox, sending

logger = logging.getLogger(__name__)

SECONDS = 2
_SWEEPS_A_MINUTE, _SWEEPS_A_TIDYING = 30, 300

# Sent every ten minutes, for the apps above to clear away what they no longer need.
tidying = Signal()


def start(**signal_arguments: Any) -> None:
    threading.Thread(target=_sweep_forever, name="sweeper", daemon=True).start()


def _sweep_forever() -> None:
    reported = disk.warning()  # by the command that started this
    for count in itertools.count():
        trouble = disk.warning()
        try:
            sweep()
            if count % _SWEEPS_A_TIDYING == 0:
                tidy()
            if count % _SWEEPS_A_MINUTE == 0:
                look_after_notices()
        except DatabaseError as error:
            if disk.ran_out(error):
                trouble = disk.Full().message
            else:
                logger.warning("The database does not answer, so jobs wait: %s", error)
                connection.close()
        if trouble and trouble != reported:
            logger.warning(trouble)
        reported = trouble
        time.sleep(SECONDS)


def sweep() -> None:
    due = jobs.due() | jobs.due(jobs.NOTICES) | jobs.due(jobs.THINKING)
    for queue in due.order_by().values_list("queue", flat=True).distinct():
        jobs.wake(queue)
    name = f"{socket.gethostname()[:80]}:{os.getpid()}"
    if not Worker.objects.filter(name=name, seen_at__gt=timezone.now() - timedelta(seconds=10)).exists():
        Worker.objects.update_or_create(name=name, defaults={"seen_at": timezone.now()})


def look_after_notices() -> None:
    try:
        sending.restart_stalled()
        outbox.write_what_is_due()
    except DatabaseError:
        raise
    except Exception:  # a fault in one kind of notice must not end the sweeping
        logger.exception("The notices that are due could not be written")


def live_workers() -> int:
    return Worker.objects.filter(seen_at__gt=timezone.now() - timedelta(seconds=30)).count()


def tidy() -> None:
    now = timezone.now()
    Attempts.objects.filter(expires_at__lt=now).delete()
    Link.objects.filter(expires_at__lt=now).delete()
    Receipt.objects.filter(created_at__lt=now - receipts.KEPT_FOR).delete()
    Worker.objects.filter(seen_at__lt=now - timedelta(hours=1)).delete()
    Job.objects.filter(state=Job.State.DONE, due_at__lt=now - timedelta(days=7)).delete()
    Job.objects.filter(state=Job.State.FAILED, due_at__lt=now - timedelta(days=30)).delete()
    Job.objects.filter(
        state=Job.State.FAILED, queue=jobs.THINKING, due_at__lt=now - timedelta(days=1)
    ).delete()
    outbox.clear_old()
    mailboxes.clear_unconfirmed()
    SessionStore.clear_expired()
    tidying.send_robust(None)

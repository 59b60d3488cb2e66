"""The jobs in which the computer thinks.

A service calls `ask` in the transaction that puts the computer on turn. The job's handler, on the queue
`jobs.THINKING`, loads the game as it then stands, and does nothing if no move is wanted any more. Otherwise
it calls `choose`, and saves the move only if the game is still at the revision that it read. It makes one
move and returns `jobs.Again` if another is due, so that games take turns. A job that is done is deleted.
"""

import logging
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs import jobs, sweeper
from clubs.errors import Refusal
from clubs.models import Job
from games.computer import Level
from games.recording import Recording
from games.thinker import NoAnswer, Question, Thinker

logger = logging.getLogger(__name__)

_LONG_WAIT = timedelta(seconds=10)

thinker = Thinker()


class Progress(models.TextChoices):
    THINKING = "thinking", _("The computer is thinking.")
    DELAYED = "delayed", _("The computer has not got to this game yet. It is busy, or cannot be reached.")
    NO_WORKER = "no-worker", _("The computer is not running. It goes on when the server's worker starts.")
    FAILED = "failed", _("The computer could not find a move.")

    @property
    def offers_retry(self) -> bool:
        return self is not Progress.THINKING


def ask(kind: str, club_id: str, key: str, *, for_member: bool = True, **payload: Any) -> None:
    """Have the game that `key` names looked at. To try again after a failure, ask again."""
    with transaction.atomic(savepoint=False):
        _jobs_of(kind, key).filter(state=Job.State.FAILED).delete()
        # The row is locked, so that no worker starts it before this transaction's move is there.
        if _jobs_of(kind, key).filter(state=Job.State.WAITING).select_for_update().exists():
            transaction.on_commit(lambda: jobs.wake(jobs.THINKING), robust=True)
        else:
            jobs.enqueue(kind, club_id, key=key, gives_way=not for_member, **payload)


def progress(kind: str, key: str, unchanged: QuerySet[Any]) -> Progress:
    """Of a game that was seen to wait for the computer.

    `unchanged` finds the game if it is still at the revision that was seen.
    """
    job = _jobs_of(kind, key).filter(state__in=jobs.UNFINISHED).order_by("-due_at").first()
    if not job:  # it has failed, or stayed behind when its club moved, or has only just finished
        return Progress.FAILED if unchanged.exists() else Progress.THINKING
    if job.due_at > timezone.now():  # a worker holds it
        return Progress.THINKING
    if not sweeper.live_workers():
        return Progress.NO_WORKER
    return Progress.DELAYED if job.due_at < timezone.now() - _LONG_WAIT else Progress.THINKING


def choose(recording: Recording, level: Level, *, seed: str) -> str:
    """A move for the player on turn. It takes a second, so call it in a job, outside any transaction."""
    setup, steps = recording.setup, recording.steps
    question = Question(
        game=recording.engine.slug,
        variant=setup.variant,
        players=setup.players,
        deal=dict(setup.deal),
        edition=setup.edition,
        legs=[[step.move for step in steps if step.leg == leg] for leg in range(1, recording.leg + 1)],
        level=level,
        seconds=settings.THINKING_SECONDS,
        work=None,
        seed=seed,
    )
    try:
        return thinker.ask(question)
    except (NoAnswer, OSError) as error:
        logger.error("The computer found no move in %s: %s", recording.engine.name, error)
        raise Refusal("thinking-failed", Progress.FAILED.label) from error


def _jobs_of(kind: str, key: str) -> QuerySet[Job]:
    return Job.objects.filter(key=f"{kind} {key}")

"""The job that sends notices.

Notices wait in *lanes*, and each lane is sent in order by a job of its own. A webhook has a lane to itself,
and a club's mail shares one. After a failure the whole lane waits, so a dead receiver costs one try at each
step of the back-off, however much there is to tell it.
"""

import logging
import time
from datetime import datetime, timedelta
from typing import Any

from django.db import Error as DatabaseError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import changes, jobs, languages
from clubs.access import locked
from clubs.models import Job, Notice, Permit, Receiver
from clubs.notices.channels import CHANNELS, Deferred, Gone, Rejected, Undelivered, available
from clubs.notices.kinds import KINDS, Message

logger = logging.getLogger(__name__)

SEND_JOB = "notices"
FIRST_WAIT, LONGEST_WAIT, TRIED_FOR = timedelta(seconds=5), timedelta(minutes=15), timedelta(days=1)
_SLICE_SECONDS = 1


def notices_topic(club_id: str) -> str:
    """For live pages: it changes with each try, and with any of the club's receivers."""
    return f"{club_id}-notices"


def lane_of(receiver: Receiver) -> str:
    is_shared = CHANNELS[receiver.channel].is_one_way_for_all
    return f"{receiver.club_id} {receiver.channel}" if is_shared else receiver.pk


def start(club_id: str, lane: str, due_at: datetime | None = None) -> None:
    jobs.enqueue(SEND_JOB, club_id, key=lane, due_at=due_at, lane=lane)


def restart_stalled() -> None:
    """A job gives up after a few crashes of its worker. Its notices must not be lost with it."""
    waiting = Notice.objects.filter(state=Notice.State.WAITING).order_by()
    lanes = set(waiting.values_list("receiver__club", "lane"))
    unfinished = Job.objects.filter(kind=SEND_JOB, state__in=jobs.UNFINISHED) if lanes else []
    for club_id, lane in lanes - {(job.club_id, job.payload["lane"]) for job in unfinished}:
        start(club_id, lane)


def wait_after(tries: int) -> timedelta:
    return min(FIRST_WAIT * int(3 ** min(tries - 1, 10)), LONGEST_WAIT)


@jobs.handler(SEND_JOB, queue=jobs.NOTICES)
def _send_lane(job: Job) -> jobs.Again | None:
    lane, ends = job.payload["lane"], time.monotonic() + _SLICE_SECONDS
    while notice := _waiting_in(lane).select_related("receiver__club", "receiver__player").first():
        if notice.due_at > timezone.now():
            start(job.club_id, lane, notice.due_at)
            return None
        with languages.speaking(notice.receiver.club.language):  # for the staff, who read why a try failed
            _try(notice)
        if time.monotonic() > ends:
            return jobs.Again()
    return None


def _waiting_in(lane: str) -> QuerySet[Notice]:
    return Notice.objects.filter(lane=lane, state=Notice.State.WAITING)


def _try(notice: Notice) -> None:
    """A notice counts as sent only once it has been, so a crash may repeat it but cannot lose it."""
    try:
        with timezone.override(notice.receiver.club.zone):
            message = _worded(notice)
            status = CHANNELS[notice.receiver.channel].send(notice, message) if message else None
    except Undelivered as failure:
        _after_failure(notice, failure)
    except DatabaseError:
        raise  # the job is tried again
    except Exception as error:  # one notice's fault must not block its lane
        logger.exception("Notice %s (%s) could not be sent", notice.pk, notice.kind)
        reason = _("%(error)s; the server's log has the details.") % {"error": type(error).__name__}
        _after_failure(notice, Deferred(reason))
    else:
        if message:
            _save(notice, state=Notice.State.SENT, status=status, error="", **_one_more_try(notice))
        else:
            _save(notice, state=Notice.State.DROPPED)


def _worded(notice: Notice) -> Message | None:
    """None if it is no longer true, or no longer wanted."""
    receiver, kind = notice.receiver, KINDS.get(notice.kind)
    if not kind or receiver.channel not in available():
        return None
    was_asked_for = not kind.heard_by and not kind.offered_to
    is_wanted = was_asked_for or (receiver.state == Receiver.State.ACTIVE and kind.is_wanted_by(receiver))
    if not is_wanted or not Permit.objects.filter(club=receiver.club_id).exists():
        return None
    with receiver.addressed():
        return kind.word(notice)


def _after_failure(notice: Notice, failure: Undelivered) -> None:
    receiver, now = notice.receiver, timezone.now()
    outcome = {"status": failure.status, "error": failure.reason[:300], **_one_more_try(notice)}
    due_at = now + max(wait_after(notice.tries + 1), min(failure.retry_after, TRIED_FOR))
    with locked(receiver.club_id):
        if isinstance(failure, Gone):
            same = Receiver.objects.filter(pk=receiver.pk, address=receiver.address)
            same.filter(state=Receiver.State.ACTIVE).update(state=Receiver.State.GONE)
        is_too_old = notice.created_at < now - TRIED_FOR
        if isinstance(failure, Rejected) or is_too_old or not KINDS[notice.kind].is_retried:
            _save(notice, state=Notice.State.FAILED, **outcome)
            if not isinstance(failure, Rejected | Deferred):  # those behind it have waited as long, in vain
                behind = _waiting_in(notice.lane).filter(created_at__lt=now - TRIED_FOR)
                behind.update(state=Notice.State.FAILED, error=outcome["error"])
        elif isinstance(failure, Deferred):
            _save(notice, due_at=due_at, lane=notice.pk, **outcome)
            start(receiver.club_id, notice.pk, due_at)
        else:
            _save(notice, due_at=due_at, **outcome)


def _one_more_try(notice: Notice) -> dict[str, Any]:
    return {"tries": notice.tries + 1, "tried_at": timezone.now()}


def _save(notice: Notice, **fields: Any) -> None:
    """The row may have gone meanwhile, with its receiver."""
    club_id = notice.receiver.club_id
    with locked(club_id):
        Notice.objects.filter(pk=notice.pk).update(**fields)
        changes.raise_versions(club_id, [notices_topic(club_id)])

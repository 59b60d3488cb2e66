"""Long work, and the audit log."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from api.fields import Details, Output
from api.paging import PageQuery, Rows
from api.routes import Routes
from api.visibility import find, visible
from clubs import audit, disk, jobs, sweeper
from clubs.access import Actor, Role, writing
from clubs.models import AuditLine, Job

routes = Routes("Jobs and the audit log")

_STATES = [state for state in Job.State.values if state != Job.State.MERGED]


class JobErrorSerializer(Output):
    code = serializers.CharField(source="error_code")
    message = serializers.CharField(source="error")


class JobSerializer(Output):
    """Poll a job until its state is `done` or `failed`."""

    id = serializers.CharField()
    kind = serializers.CharField(help_text="Such as `draw` or `ratings`.")
    created_at = serializers.DateTimeField()
    state = serializers.ChoiceField(_STATES, source="effective.state")
    progress = serializers.FloatField(source="effective.progress", help_text="From 0 to 1.")
    result = Details(source="effective.result", help_text="A draw's has the id of its `round`.")
    error = JobErrorSerializer(source="effective", allow_null=True)

    def to_representation(self, job: Job) -> dict[str, Any]:
        shown = super().to_representation(job)
        return shown if shown["state"] == Job.State.FAILED else {**shown, "error": None}


class JobQuery(PageQuery):
    state = serializers.ChoiceField(_STATES, required=False)
    kind = serializers.CharField(required=False)


class StatusSerializer(Output):
    workers = serializers.IntegerField(help_text="How many are alive.")
    held_up = serializers.BooleanField(help_text="A job of this installation has waited over half a minute.")
    disk = serializers.ChoiceField(
        [room.value for room in disk.Room],
        help_text="The room for an SQLite database. PostgreSQL's is not seen.",
    )


class AuditLineSerializer(Output):
    at = serializers.DateTimeField(source="line.at")
    who = serializers.CharField()
    code = serializers.CharField(source="line.code", help_text="Such as `match.confirmed`.")
    action = serializers.CharField(help_text="The code in words.")
    subject = serializers.CharField(source="line.subject_id", help_text="The id of what was changed.")
    before = Details(source="line.before")
    after = Details(source="line.after")


class AuditQuery(PageQuery):
    code = serializers.CharField(required=False)
    subject = serializers.CharField(source="subject_id", required=False, help_text="An id.")


@routes.get("jobs/", Role.ORGANISER, takes=JobQuery, gives=JobSerializer)
def list_jobs(actor: Actor, **filters: Any) -> QuerySet[Job]:
    """The latest first. One whose work another job has taken over is left out, and can still be polled.

    The computer's thinking is not listed: each game tells of its own.
    """
    found = visible(actor, Job).exclude(state=Job.State.MERGED).exclude(queue=jobs.THINKING).filter(**filters)
    return found.defer("payload").order_by("-created_at", "id")


@routes.get("jobs/<slug:job_id>/", Role.ORGANISER, gives=JobSerializer)
def get_job(actor: Actor, job: Job) -> Job:
    return job


@routes.post("jobs/<slug:job_id>/retry/", Role.ORGANISER, gives=JobSerializer, status=202)
def retry_job(actor: Actor, job: Job) -> Job:
    """Only a failed job runs again."""
    with writing(actor, Role.ORGANISER):
        jobs.retry(job.effective)
    return find(actor, Job, job.pk)


@routes.get("status/", Role.ORGANISER, gives=StatusSerializer)
def get_status(actor: Actor) -> dict[str, Any]:
    """Whether the jobs are getting done, and the disk has room."""
    return {"workers": sweeper.live_workers(), "held_up": jobs.are_held_up(), "disk": disk.room()}


@routes.get("audit/", Role.ORGANISER, takes=AuditQuery, gives=AuditLineSerializer)
def list_audit_lines(actor: Actor, **filters: Any) -> Rows:
    """Who changed what, the latest first."""
    lines = visible(actor, AuditLine).filter(**filters).select_related("user", "player", "token")
    return Rows(lines.order_by("-id"), audit.word)

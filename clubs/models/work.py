from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs import languages
from clubs.models.base import ID_LENGTH, RandomIdModel
from clubs.models.club import Club, User
from clubs.models.credentials import Token
from clubs.models.player import Player


class AuditLine(models.Model):
    """Who changed what, from what to what. It holds codes and ids, and is worded when shown."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="audit_lines")
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    token = models.ForeignKey(Token, models.SET_NULL, null=True, related_name="+")
    code = models.CharField(max_length=50)
    subject_model = models.CharField(max_length=50)
    subject_id = models.CharField(max_length=20, db_index=True)
    before = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    after = models.JSONField(default=dict, encoder=DjangoJSONEncoder)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["club", "-id"])]

    def __str__(self) -> str:
        return self.code


class Job(RandomIdModel):
    """Work to be done, written in the transaction that needs it. See `clubs.jobs`."""

    class State(models.TextChoices):
        WAITING = "waiting", _("waiting")
        RUNNING = "running", _("running")  # also between its slices and its tries
        DONE = "done", _("done")
        FAILED = "failed", _("failed")
        MERGED = "merged", _("merged")  # `merged_into` does its work

    club = models.ForeignKey(Club, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=50)
    key = models.CharField(max_length=50 + 4 * ID_LENGTH)
    queue = models.CharField(max_length=10)
    gives_way = models.BooleanField(default=False)  # to the others of its queue
    payload = models.JSONField(default=dict)
    language = models.CharField(max_length=10, default=languages.current)  # of whoever started it
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)  # while it runs, the end of the lease
    turn = models.PositiveIntegerField(default=0)  # counts claims, and so names the lease's holder
    tries = models.PositiveSmallIntegerField(default=0)
    progress = models.FloatField(default=0)
    result = models.JSONField(default=dict)
    error_code = models.CharField(max_length=50, blank=True)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(state="running"), name="one_runner_a_key"
            )
        ]
        indexes = [models.Index(fields=["state", "due_at"])]

    def __str__(self) -> str:
        return self.kind

    @property
    def effective(self) -> "Job":
        """The job whose state and result speak for this one."""
        return self.merged_into.effective if self.merged_into else self


class Worker(models.Model):
    """A worker process's sign of life."""

    name = models.CharField(primary_key=True, max_length=100)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

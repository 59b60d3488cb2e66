from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.models import Batch, Club, Job, Player, RandomIdModel, User


class Import(RandomIdModel):
    """One file's way into a club. It holds counts and ids; the players' names are in its `Upload`."""

    class State(models.TextChoices):
        DRAFT = "draft", _("not imported yet")
        QUEUED = "queued", _("waiting")
        SAVING = "saving", _("saving")
        DONE = "done", pgettext_lazy("state of an import", "imported")
        STOPPED = "stopped", _("stopped")
        UNDONE = "undone", _("undone")

    PENDING = (State.DRAFT, State.QUEUED, State.SAVING)

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")  # the latest to work on it
    # Gone once the rows of a stopped or undone import have been cleared away.
    batch = models.OneToOneField(Batch, models.SET_NULL, null=True, related_name="+")
    counts = models.JSONField(default=dict)
    corrections = models.JSONField(default=list)  # for undoing; see `imports.correcting`
    filled = models.JSONField(default=list)  # likewise; see `imports.starting`
    event_rows = models.JSONField(default=dict)  # likewise; see `imports.events`
    aliased = models.JSONField(default=dict)  # until it is published; see `imports.aliases`

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(state="saving"), name="one_import_saves_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return str(_("a file of results"))

    def get_absolute_url(self) -> str:
        return reverse("transfer:import", args=[self.club.slug, self.pk])


class Upload(models.Model):
    """A file until it is imported. It is kept in the database, where a worker on any machine can reach it."""

    of = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="upload")
    name = models.CharField(max_length=200)
    choices = models.JSONField(default=dict)
    is_recalled = models.BooleanField(default=False)  # `choices` include those that the club made before
    preview = models.JSONField(null=True)  # none while the file is being read
    data = models.BinaryField()  # see `transfer.imports.packing`

    def __str__(self) -> str:
        return self.name


class Chunk(models.Model):
    """Planned matches that wait to be saved. Saving them deletes it, so a job can resume anywhere."""

    of = models.ForeignKey(Import, models.CASCADE, related_name="chunks")
    matches = models.TextField()  # as JSON

    def __str__(self) -> str:
        return self.of_id


class SourceId(RandomIdModel):
    """What another program calls a player, so that they are found again whatever their name has become."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    value = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.value

"""What a club's imports leave behind for the next one. Undoing an import takes its part away."""

from django.db import models
from django.utils import timezone

from clubs.models import Batch, Club, RandomIdModel
from games.models import Game, Match


class RowKey(models.Model):
    """The key of a row that turned out to be a match which the club had, or that corrected one."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    key = models.CharField(max_length=120)

    def __str__(self) -> str:
        return self.key


class Reading(RandomIdModel):
    """How a file was read, and how to know a later copy of it. Rows and headings are kept only as digests."""

    batch = models.OneToOneField(Batch, models.CASCADE, related_name="+")
    marks = models.JSONField(default=list)  # see `readers.marks`
    choices = models.JSONField(default=dict)  # see `imports.remembering`
    grew_from = models.JSONField(default=list)  # the batches of the file's earlier copies
    gone = models.JSONField(default=list)  # their matches that it no longer had, and left no question about

    def __str__(self) -> str:
        return self.pk


class Meaning(RandomIdModel):
    """A name that in the club's files stands for this game or, without a game, for a guest."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    batch = models.ForeignKey(Batch, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)  # the latest counts
    name = models.TextField()  # a game's key, or the digest of a guest's
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    # The id of the game or player who had the name then, if any. One who takes it later is meant by it.
    instead_of = models.CharField(max_length=12, blank=True)

    def __str__(self) -> str:
        return self.name

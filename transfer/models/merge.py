from django.db import models
from django.utils import timezone

from clubs.models import Player, RandomIdModel


class Merge(RandomIdModel):
    """What a merge moved, by id, so that it can be undone. Undoing it deletes this row."""

    alias = models.OneToOneField(Player, models.CASCADE, related_name="+")
    into = models.ForeignKey(Player, models.CASCADE, related_name="merges")
    created_at = models.DateTimeField(default=timezone.now)
    moved = models.JSONField(default=dict)  # for each column that was repointed, the keys of its rows
    entrants = models.JSONField(default=list)  # those given up, in events that both had entered

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return str(self.alias)

from typing import Any

from django.db import models
from django.utils import timezone

from clubs.models import Club, Player


class Receipt(models.Model):
    """The answer to a write that carried an `Idempotency-Key`, saved in that write's transaction."""

    key = models.CharField(primary_key=True, max_length=64)  # a digest of the key and of who sent it
    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    request = models.CharField(max_length=64)  # a digest
    answer = models.TextField(blank=True)  # JSON; blanked when a player is erased, since it may name them
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["club", "created_at"])]

    def __str__(self) -> str:
        return self.key


def forget_names(instance: Player, **signal_arguments: Any) -> None:
    """Erasing a player blanks the club's stored answers. Their keys go on stopping repeats."""
    if instance.erased:
        Receipt.objects.filter(club=instance.club_id).update(answer="")

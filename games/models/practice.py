from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.models import Club, RandomIdModel
from games.computer import Level
from games.engines import Setup

LEVELS = {
    Level.EASY.value: pgettext_lazy("the computer's level", "Easy"),
    Level.MEDIUM.value: pgettext_lazy("the computer's level", "Medium"),
    Level.HARD.value: pgettext_lazy("the computer's level", "Hard"),
}


class Practice(RandomIdModel):
    """A game against the computer. It names nobody, makes no match, and is soon cleared away."""

    class Awaits(models.TextChoices):
        MOVE = "move"
        HINT = "hint"

    club = models.ForeignKey(Club, models.CASCADE, related_name="practices")
    starter = models.CharField(max_length=64, db_index=True)  # a digest, by which their games are counted
    by_member = models.BooleanField()

    engine_slug = models.CharField(max_length=50)
    variant = models.CharField(max_length=100)
    players = models.PositiveSmallIntegerField()
    deal = models.JSONField(default=dict)
    edition = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()  # the person's; the computer has the others
    level = models.CharField(max_length=10)
    origin = models.CharField(max_length=64)  # a digest of all that was asked for at the start

    legs = models.JSONField(default=list)  # the moves of each, with every pass
    given_moves = models.PositiveIntegerField(default=0)  # came from a record, and cannot be undone
    revision = models.PositiveIntegerField(default=0)  # rises with every move and undo
    awaits = models.CharField(max_length=10, choices=Awaits, blank=True)  # of the computer
    withheld = models.BooleanField(default=False)  # what it awaits would help in a rated game
    hint = models.TextField(blank=True)

    # The person's moves and undos: how many, and the last with the revision that it led to.
    actions = models.PositiveIntegerField(default=0)
    last_action = models.CharField(max_length=120, blank=True)
    acted_revision = models.PositiveIntegerField(default=0)
    acted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("practice game")

    def __str__(self) -> str:
        return self.engine_slug

    def get_absolute_url(self) -> str:
        return reverse("games:practice", args=[self.club.slug, self.pk])

    @property
    def setup(self) -> Setup:
        return Setup(self.variant, self.players, self.deal, self.edition)

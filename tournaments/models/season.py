from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, RandomIdModel


def default_placings() -> list[str]:
    return ["10", "8", "6", "5", "4", "3", "2", "1"]


class Season(RandomIdModel):
    """Events whose placings add up. Points are kept as text, such as "1/3", so that they stay exact."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(_("name"), max_length=100)
    points_by_placing = models.JSONField(_("points by placing"), default=default_placings)
    attendance_points = models.CharField(_("attendance points"), max_length=20, default="0")
    best_of = models.PositiveSmallIntegerField(
        _("results that count"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(1000)],
        help_text=_("Each player's best so many. Leave it empty to count them all."),
    )
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:season", args=[self.club.slug, self.pk])

import datetime

from django.db import models
from django.utils import formats, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import RandomIdModel
from tournaments.models.event import Event


class RoundDate(RandomIdModel):
    """The day that a round is played on, or must be played by. It can be set before the round is drawn.

    The day and the time are as the club's clocks show them. A round that is moved keeps this row.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="round_dates")
    number = models.PositiveSmallIntegerField()  # the round's, in the whole event
    day = models.DateField(_("day"))
    time = models.TimeField(_("time"), null=True, blank=True)
    is_deadline = models.BooleanField(_("is a deadline"), default=False)
    changed_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_date_a_round")]
        indexes = [models.Index(fields=["day"])]

    def __str__(self) -> str:
        # Translators: a date in Django's codes, such as Fri 5 Mar 2027
        when = formats.date_format(self.day, gettext("D j M Y"))
        if self.time is not None:
            when = f"{when}, {formats.time_format(self.time, 'H:i')}"
        return gettext("by %(when)s") % {"when": when} if self.is_deadline else when

    @property
    def moment(self) -> datetime.datetime | None:
        """When play starts, or the deadline falls. None where only the day is given."""
        if self.time is None:
            return None
        return datetime.datetime.combine(self.day, self.time, self.event.club.zone)

    @property
    def due_at(self) -> datetime.datetime:
        """From then on, a table without a result is overdue: a deadline's time, or the end of the day."""
        if self.is_deadline and self.moment:
            return self.moment
        next_day = self.day + datetime.timedelta(days=1)
        return datetime.datetime.combine(next_day, datetime.time(), self.event.club.zone)

    @property
    def has_passed(self) -> bool:
        return self.due_at <= timezone.now()

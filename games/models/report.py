"""What people say about a match."""

from collections.abc import Sequence
from decimal import Decimal

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.models import RandomIdModel
from games.models.match import Match
from games.models.record import Record
from games.models.submission import Submission
from games.results import Result, score_text


class Report(RandomIdModel, Submission):
    """One person's claim about a match."""

    class State(models.TextChoices):
        PENDING = "pending", _("awaiting confirmation")
        CONFIRMED = "confirmed", _("confirmed")
        WITHDRAWN = "withdrawn", pgettext_lazy("a report or an objection", "withdrawn")
        SUPERSEDED = "superseded", _("superseded")

    match = models.ForeignKey(Match, models.CASCADE, related_name="reports")
    record = models.OneToOneField(Record, models.SET_NULL, null=True, related_name="report")
    claim = models.JSONField()  # [rank, score as text or null] for each seat by position, and any outcome
    roles = models.JSONField(default=list)  # apart, since erasing may rewrite them. Empty if none is given.
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=models.Q(state="confirmed"), name="one_result_a_match"
            )
        ]

    def __str__(self) -> str:
        return str(self.match)

    @property
    def latest_objection(self) -> str:
        texts = [objection.text for objection in self.objections.all()]
        return texts[-1] if texts else ""

    @property
    def results(self) -> list[Result]:
        roles = self.roles or [None] * len(self.claim)
        return [
            Result(rank, Decimal(score) if score else None, "".join(outcome), role)
            for (rank, score, *outcome), role in zip(self.claim, roles, strict=True)
        ]

    @results.setter
    def results(self, results: Sequence[Result]) -> None:
        self.claim = [[each.rank, score_text(each.score), *filter(None, [each.outcome])] for each in results]
        self.roles = [each.role for each in results] if any(each.role is not None for each in results) else []


class Objection(RandomIdModel, Submission):
    """Someone says that a report, or a result that has none, is wrong. It outlives a withdrawn report."""

    class State(models.TextChoices):
        OPEN = "open", _("open")
        WITHDRAWN = "withdrawn", pgettext_lazy("a report or an objection", "withdrawn")
        DECIDED = "decided", _("decided")

    match = models.ForeignKey(Match, models.CASCADE, related_name="objections")
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="objections")
    text = models.CharField(max_length=300, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return str(self.match)

    @property
    def author(self) -> str:
        """Version 1.0.0 did not always keep who had objected."""
        return str(self.player or self.user or _("Someone"))

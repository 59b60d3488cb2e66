from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player, RandomIdModel, StagedModel, User
from clubs.models.base import PUBLISHED
from games import notation
from games.models.match import Match
from games.results import Result, results_from_json


class Submission(models.Model):
    """Who sent something in, and when. A token or a command leaves both empty."""

    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def author(self) -> str:
        return str(self.player or self.user or _("an organiser"))


class RecordManager(models.Manager["Record"]):
    def get_queryset(self) -> models.QuerySet["Record"]:
        return super().get_queryset().filter(PUBLISHED)


class Record(StagedModel, Submission):
    """A match's moves. Once verified it has a report; until then it counts for nothing and can be mended."""

    class Verdict(models.TextChoices):
        VERIFIED = "verified", _("verified")
        MISMATCH = "mismatch", _("scores differ")
        ILLEGAL = "illegal", _("illegal")
        INCOMPLETE = "incomplete", _("incomplete")
        UNREADABLE = "unreadable", _("unreadable")

    club = models.ForeignKey(Club, models.CASCADE, related_name="records")
    match = models.ForeignKey(
        Match, models.SET_NULL, null=True, related_name="records"
    )  # casual: once verified
    text = models.TextField()
    first_text = models.TextField(blank=True)  # as first submitted, once it has been mended
    revision = models.PositiveIntegerField(default=0)
    in_recorder = models.BooleanField(default=False)  # `incomplete` until handed in, even after its last move
    unrated = models.CharField(max_length=100, choices=Match.Unrated, blank=True)  # for its casual match
    verdict = models.CharField(max_length=10, choices=Verdict)
    error_code = models.CharField(max_length=50, blank=True)
    edition = models.PositiveSmallIntegerField(null=True)  # of the rulings that gave the verdict
    scores = models.JSONField(null=True)
    fingerprint = models.CharField(max_length=64, blank=True, db_index=True)

    objects = RecordManager()
    all_objects = models.Manager["Record"]()

    _replayed: tuple[str, notation.Verdict] | None = None

    class Meta:
        ordering = ["created_at"]
        indexes = [models.Index(fields=["club", "created_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=models.Q(in_recorder=True), name="one_recording_a_match"
            )
        ]

    def __str__(self) -> str:
        return str(_("a record"))

    def get_absolute_url(self) -> str:
        return reverse("games:record", args=[self.club.slug, self.pk])

    @property
    def replay(self) -> notation.Verdict:
        """The verdict in full. Its sentences name people, so it is worked out when shown and never stored."""
        if not self._replayed or self._replayed[0] != self.text:
            self._replayed = self.text, notation.verify(self.text)
        return self._replayed[1]

    def set_verdict(self, verdict: notation.Verdict) -> None:
        self._replayed = self.text, verdict
        self.verdict = verdict.status.value
        self.error_code = verdict.error.code if verdict.error else ""
        self.edition = verdict.record.edition if verdict.record else None
        self.scores = list(verdict.scores) if verdict.scores is not None else None
        self.fingerprint = verdict.fingerprint or ""


class Report(RandomIdModel, Submission):
    """One person's claim about a match."""

    class State(models.TextChoices):
        PENDING = "pending", _("awaiting confirmation")
        DISPUTED = "disputed", _("disputed")
        CONFIRMED = "confirmed", _("confirmed")
        WITHDRAWN = "withdrawn", _("withdrawn")
        SUPERSEDED = "superseded", _("superseded")

    STANDING = (State.PENDING, State.DISPUTED)

    match = models.ForeignKey(Match, models.CASCADE, related_name="reports")
    record = models.OneToOneField(Record, models.SET_NULL, null=True, related_name="report")
    claim = models.JSONField()  # [rank, score as text or null] for each seat, by position
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    objection = models.CharField(max_length=300, blank=True)
    was_disputed = models.BooleanField(default=False)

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
    def results(self) -> list[Result]:
        return results_from_json(self.claim)

    @property
    def is_standing(self) -> bool:
        return self.state in self.STANDING

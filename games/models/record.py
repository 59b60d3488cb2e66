from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, RandomIdModel, StagedModel
from clubs.models.base import PUBLISHED
from games import notation
from games.models.match import Match
from games.models.submission import Submission
from games.notation.problems import UnreadableRecord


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
    interrupted = models.BooleanField(default=False)  # its match got a result while it was being recorded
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
        indexes = [
            models.Index(fields=["club", "created_at"]),
            models.Index(
                fields=["club", "created_at"], condition=models.Q(in_recorder=True), name="recordings"
            ),
        ]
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

    def take_replay_of(self, earlier: "Record") -> None:
        """It is used for as long as the two have the same text."""
        self._replayed = earlier._replayed

    @property
    def is_on_screen(self) -> bool:
        """Its moves come from a game at a distance, and nothing else may change it."""
        return bool(self.in_recorder and self.match and self.match.on_screen)

    @property
    def is_of_a_play(self) -> bool:
        """It is then nobody's word: the server has seen every move."""
        return bool(self.match and self.match.on_screen and hasattr(self, "play"))

    @property
    def heading(self) -> notation.Record | None:
        """Its game, players and other tags, without the cost of a replay. None if they cannot be read."""
        try:
            return notation.read_record(self.text)
        except UnreadableRecord:
            return None

    @property
    def exported_text(self) -> str:
        """As other programs expect it."""
        return notation.export_record(self.text)

    def set_verdict(self, verdict: notation.Verdict) -> None:
        self._replayed = self.text, verdict
        self.verdict = verdict.status.value
        self.error_code = verdict.error.code if verdict.error else ""
        self.edition = verdict.record.edition if verdict.record else None
        self.scores = list(verdict.scores) if verdict.scores is not None else None
        self.fingerprint = verdict.fingerprint or ""


class Move(RandomIdModel, Submission):
    """One change to a recording. Only one can follow each revision, so a move is saved once however often
    it is sent. The record's text is kept in step, and is all that stays once a recording is handed in.
    """

    UNDO = ""

    record = models.ForeignKey(Record, models.CASCADE, related_name="moves", db_index=False)
    revision = models.PositiveIntegerField()  # the record's, before it
    text = models.CharField(max_length=100, blank=True)  # as sent, or `UNDO`

    class Meta:
        ordering = ["revision"]
        constraints = [models.UniqueConstraint(fields=["record", "revision"], name="one_move_a_revision")]

    def __str__(self) -> str:
        return self.text

    @staticmethod
    def as_sent(move: str) -> str:
        return move.strip()[:100] or "?"

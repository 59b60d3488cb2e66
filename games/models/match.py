from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player, StagedModel
from clubs.models.base import PUBLISHED
from clubs.speech import in_words
from games.engines import Engine
from games.models.game import Game
from games.placings import Placing, placings
from games.results import LOST, UNORDERED, WON, Result

if TYPE_CHECKING:
    from games.loading import LoadedMatch

SCORE_DIGITS, SCORE_DECIMALS = 15, 4  # SQLite keeps no more digits than that


class MatchQuerySet(models.QuerySet["Match"]):
    def confirmed(self) -> "MatchQuerySet":
        return self.filter(state=Match.State.CONFIRMED)

    def rated(self) -> "MatchQuerySet":
        return self.confirmed().filter(unrated="")

    def needing_attention(self) -> "MatchQuerySet":
        return self.filter(unsettled=True)

    def with_seats(self) -> "MatchQuerySet":
        seats = models.Prefetch("seats", Seat.objects.select_related("player"))
        return self.select_related("game").prefetch_related(seats)

    def with_replays(self) -> "MatchQuerySet":
        """Each with `replay_id`: its verified record, or else its latest, or None."""
        from games.models.record import Record  # which imports this module

        records = Record.objects.filter(match=models.OuterRef("pk"), in_recorder=False)
        in_doubt = ~models.Q(verdict=Record.Verdict.VERIFIED)
        best = records.order_by(models.ExpressionWrapper(in_doubt, models.BooleanField()), "-created_at")
        return self.annotate(replay_id=models.Subquery(best.values("pk")[:1]))


class PublishedMatchManager(models.Manager["Match"]):
    def get_queryset(self) -> models.QuerySet["Match"]:
        return super().get_queryset().filter(PUBLISHED)


MatchManager = PublishedMatchManager.from_queryset(MatchQuerySet)


class Match(StagedModel):
    """One playing of a game. Confirmed matches are the truth from which ratings and standings derive."""

    class State(models.TextChoices):
        OPEN = "open", _("in play")
        REPORTED = "reported", _("awaiting confirmation")
        CONFIRMED = "confirmed", _("confirmed")
        VOID = "void", _("void")

    class Unrated(models.TextChoices):
        FRIENDLY = "friendly", _("friendly")
        TEAMS = "teams", _("teams")
        COOPERATIVE = "cooperative", _("cooperative")
        SOLO = "solo", _("solo")
        ANONYMOUS = "anonymous", _("too few named players")
        IGNORED = "ignored", _("ignored in its source")
        NO_WINNER = "no winner", _("no winner")
        EVERYONE_WON = "everyone won", _("everyone won")
        UNPLAYED = "not played", _("not played")
        COMPUTER = "computer", _("the computer played")

    club = models.ForeignKey(Club, models.CASCADE, related_name="matches", db_index=False)
    game = models.ForeignKey(Game, models.RESTRICT, related_name="matches", db_index=False)
    variant = models.CharField(max_length=100, blank=True)
    date = models.DateField()  # in the club's time zone
    sequence = models.BigIntegerField()  # the order within a date; confirming never changes it
    revision = models.PositiveIntegerField(default=0)  # rises with every change

    # What `games.state` last said, kept so that lists can ask for it.
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    disputed = models.BooleanField(default=False)  # a scorer must decide; a confirmed result counts meanwhile
    unsettled = models.BooleanField(default=False)  # it waits for a tablemate or a scorer

    ruled = models.BooleanField(default=False)  # a scorer decided or corrected the result
    verified = models.BooleanField(default=False)  # the result comes from a replayed record
    unrated = models.CharField(max_length=100, choices=Unrated, blank=True)  # the reason
    note = models.CharField(max_length=300, blank=True)  # why it was adjudicated, corrected or voided
    sum_reason = models.CharField(max_length=300, blank=True)  # why scores that miss `required_sum` count
    on_screen = models.BooleanField(default=False)  # it is, or was, played at a distance: see `Play`
    import_key = models.CharField(max_length=100, blank=True)

    # What an event passes down for its table.
    scheduled = models.BooleanField(default=False)  # its game and players are fixed
    deal = models.JSONField(default=dict, blank=True)  # record tags that a record must have
    earliest_day = models.DateField(null=True)  # if set, its first report dates it, and no earlier than this
    usual_day = models.DateField(null=True)  # for such a report that names no day, once this has come
    one_report_enough = models.BooleanField(default=False)
    needs_scores = models.BooleanField(default=False)  # the standings use them, so players are asked for them
    required_sum = models.DecimalField(max_digits=SCORE_DIGITS, decimal_places=SCORE_DECIMALS, null=True)

    objects = MatchManager()
    all_objects = MatchQuerySet.as_manager()

    held: "LoadedMatch | None" = None  # while a service has it loaded under the club's lock

    class Meta:
        ordering = ["date", "sequence"]
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(
                fields=["club", "import_key"],
                condition=~models.Q(import_key=""),
                name="one_match_an_import_key",
            )
        ]
        indexes = [
            models.Index(fields=["club", "date", "sequence"]),
            models.Index(fields=["game", "date", "sequence"]),
            models.Index(fields=["club", "state", "date", "sequence"]),
            models.Index(
                fields=["club", "date", "sequence"],
                condition=models.Q(unsettled=True),
                name="unsettled_matches",
            ),
            models.Index(fields=["game"], condition=models.Q(unrated="teams"), name="unrated_team_matches"),
            models.Index(
                fields=["game"], condition=models.Q(unrated="cooperative"), name="cooperative_matches"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game}, {in_words(self.date)}"

    def get_absolute_url(self) -> str:
        return reverse("games:match", args=[self.club.slug, self.pk])

    @property
    def is_confirmed(self) -> bool:
        return self.state == self.State.CONFIRMED

    @property
    def is_still_to_play(self) -> bool:
        """It has no day yet: its `date` is only that on which it was scheduled."""
        return self.state == self.State.OPEN and bool(self.earliest_day)

    @property
    def is_cooperative(self) -> bool:
        return self.unrated == self.Unrated.COOPERATIVE

    @property
    def engine(self) -> Engine | None:
        """The game's, if this match can have a record."""
        return self.game.engine_for(len(self.seats.all())) if self.game.engine_slug else None

    @property
    def placings(self) -> list[Placing]:
        seats = list(self.seats.all())
        return placings(seats, [seat.result for seat in seats], together=self.is_cooperative)


class Seat(models.Model):
    """One place in a match. Reach seats through matches, or filter by `match__in`: some are not published."""

    class Outcome(models.TextChoices):
        WON_TOGETHER = WON, _("won")
        LOST_TOGETHER = LOST, _("lost")
        NOT_KNOWN = UNORDERED, _("place not known")

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()  # from 0; reports list their results in this order
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="seats")  # none for a guest
    number = models.PositiveSmallIntegerField(null=True)  # in the order of play, where that is known
    side = models.PositiveSmallIntegerField(null=True)  # from 1; none where everyone plays alone
    team = models.CharField(max_length=100, blank=True)  # a label, from a file or the API
    role = models.CharField(max_length=100, blank=True)  # such as a faction or a character
    left = models.BooleanField(default=False)  # in mid-match, and so places last
    rank = models.PositiveSmallIntegerField(null=True)  # 1, 1, 3, even against the scores; one for a side
    score = models.DecimalField(max_digits=SCORE_DIGITS, decimal_places=SCORE_DECIMALS, null=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["match", "position"], name="one_seat_a_position"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_a_player"),
            models.CheckConstraint(condition=models.Q(rank__gte=1), name="ranks_start_at_one"),
        ]

    def __str__(self) -> str:
        if not self.player_id and self.match.unrated == Match.Unrated.COMPUTER:
            return str(_("Computer"))
        return str(self.player or _("Guest"))

    @property
    def result(self) -> Result:
        return Result(self.rank, self.score, self.outcome, self.role)

    @result.setter
    def result(self, result: Result) -> None:
        self.rank, self.score, self.outcome = result.rank, result.score, result.outcome
        if result.role is not None:
            self.role = result.role

"""Rating lists as stored. All but the first two tables derive from the matches, and can be thrown away."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player, StagedModel
from clubs.models.base import PUBLISHED
from games.models import Game, Match
from ratings import skill


class System(models.TextChoices):
    GAMUT = "gamut", _("Gamut's ratings")
    ELO = "elo", _("Plain Elo")


class SystemChoice(models.Model):
    """How a club has chosen to rate a game. Without a row, it is `System.GAMUT`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="rating_choice")
    system = models.CharField(max_length=10, choices=System)

    def __str__(self) -> str:
        return self.system


class StartingRatingManager(models.Manager["StartingRating"]):
    def get_queryset(self) -> models.QuerySet["StartingRating"]:
        return super().get_queryset().filter(PUBLISHED)


class StartingRating(StagedModel):
    """What a player brings to a game. The id is personal: only organisers see it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="starting_ratings")
    rating = models.FloatField(null=True)
    federation_id = models.CharField(max_length=40, blank=True)

    objects = StartingRatingManager()
    all_objects = models.Manager["StartingRating"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "player"], name="one_starting_rating_a_game"),
            models.CheckConstraint(
                condition=models.Q(rating__range=(skill.LOWEST_BROUGHT, skill.HIGHEST_BROUGHT)),
                name="starting_rating_in_range",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.game}"


class StaleMark(models.Model):
    """A note that a list is out of date from this place in the order played. Writers only ever add one."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    date = models.DateField()
    sequence = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.date} #{self.sequence}"


class RatingList(models.Model):
    """One game's ratings in a club or, without a game, the all-games list."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="+")
    live = models.ForeignKey("Calculation", models.SET_NULL, null=True, related_name="+")  # what readers see
    draft = models.ForeignKey(
        "Calculation", models.SET_NULL, null=True, related_name="+"
    )  # a rebuild under way
    # While a club rates only one game, its all-games list is that game's, and is not worked out twice.
    same_as = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    revision = models.BigIntegerField(default=0)  # counts saves, so that a worker who was overtaken can tell

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club"], condition=models.Q(game=None), name="one_all_games_list")
        ]

    def __str__(self) -> str:
        return str(self.game or _("All games"))


class Calculation(models.Model):
    """A list as worked out once, from its first match on. A rebuild writes a new one."""

    rating_list = models.ForeignKey(RatingList, models.CASCADE, related_name="calculations")
    system = models.CharField(max_length=10, choices=System)

    def __str__(self) -> str:
        return f"{self.rating_list} #{self.pk}"


class Step(models.Model):
    """A match, or the refit that follows one, with how things stand after it."""

    calculation = models.ForeignKey(Calculation, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()  # from 1
    date = models.DateField()
    sequence = models.BigIntegerField()
    matches = models.PositiveIntegerField()
    settings = models.JSONField(null=True)  # a refit's: the fields of `skill.Gaussian`
    # The fields of `skill.Tally`.
    pairs = models.BigIntegerField()
    loss = models.FloatField()
    called = models.FloatField()
    claimed = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["calculation", "number"], name="one_step_a_number")]
        indexes = [
            models.Index(fields=["calculation", "date", "sequence", "number"]),
            models.Index(
                fields=["calculation", "number"], condition=models.Q(settings__isnull=False), name="refits"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.date} #{self.number}"

    @property
    def tally(self) -> skill.Tally:
        return skill.Tally(self.pairs, self.loss, self.called, self.claimed)


class HistoryLine(models.Model):
    """One line of a player's history: what one step did to their rating."""

    calculation = models.ForeignKey(Calculation, models.CASCADE, related_name="lines", db_index=False)
    step = models.PositiveIntegerField()  # its number
    date = models.DateField()
    # No constraints: deleting a match must not eat into a list that people are reading. A rebuild follows.
    player = models.ForeignKey(
        Player, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    match = models.ForeignKey(
        Match, models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )  # none for a refit
    is_latest = models.BooleanField(default=False)  # of this player's lines

    mean_before = models.FloatField()
    mean = models.FloatField()
    variance = models.FloatField()
    last_played = models.DateField()
    matches = models.PositiveIntegerField()

    # Of the match. Where it has sides, these count and describe sides.
    table_size = models.PositiveSmallIntegerField(null=True)
    seat = models.PositiveSmallIntegerField(null=True)
    rank = models.PositiveSmallIntegerField(null=True)
    finish = models.FloatField(null=True)  # the rank with ties shared out: 2.5 for two in second place
    expected_finish = models.FloatField(null=True)
    side = models.PositiveSmallIntegerField(null=True)  # none where everyone plays alone
    role = models.CharField(max_length=100, blank=True)
    unordered = models.BooleanField(null=True)  # the rank is shared because the order is not known
    # What was expected of the side, sharpened as for a chance. Lines from version 1.0.0 have neither.
    showing = models.FloatField(null=True)
    showing_variance = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["calculation", "player", "step"], name="one_line_a_step")
        ]
        indexes = [
            models.Index(fields=["calculation", "step"]),
            models.Index(
                fields=["calculation", "-mean", "matches", "last_played"],
                condition=models.Q(is_latest=True),
                name="current_ratings",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.date}: {self.rating:.0f}"

    @property
    def is_refit(self) -> bool:
        return self.match_id is None

    @property
    def is_tie(self) -> bool:
        return self.finish != self.rank

    @property
    def rating(self) -> float:
        return skill.rating(self.mean)

    @property
    def change(self) -> float:
        return skill.POINTS * (self.mean - self.mean_before)

    @property
    def deviation(self) -> float:
        """Straight after this step. It widens with time away: see `Listing.entries`."""
        return skill.deviation(self.variance)

    @property
    def as_skill(self) -> skill.Skill:
        return self.mean, self.variance, self.last_played.toordinal(), self.matches


class Milestone(models.Model):
    """A player's record up to one of their lines. See `ratings.careers`."""

    calculation = models.ForeignKey(Calculation, models.CASCADE, related_name="milestones", db_index=False)
    player = models.ForeignKey(
        Player, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    step = models.PositiveIntegerField()
    matches = models.PositiveIntegerField()
    career = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["calculation", "player", "step"], name="one_milestone_a_step")
        ]
        indexes = [models.Index(fields=["calculation", "step"])]

    def __str__(self) -> str:
        return f"#{self.step}"

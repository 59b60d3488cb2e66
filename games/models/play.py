from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.access import Actor
from clubs.models import Club, Player, RandomIdModel
from games.computer import Level
from games.endings import Ending
from games.models.game import Game
from games.models.match import Match
from games.models.record import Record


class PlayQuerySet(models.QuerySet["Play"]):
    def of(self, player: Player | None) -> "PlayQuerySet":
        return self.filter(
            pk__in=Participant.objects.filter(player=(player and player.pk) or "").values("play")
        )

    def seen_by(self, actor: Actor) -> "PlayQuerySet":
        """Anyone may watch a game. An invitation is for its players and the desk."""
        plays = self.filter(club=actor.club)
        if actor.is_scorer:
            return plays
        return plays.filter(turn__isnull=False) | plays.of(actor.player)

    def whole(self) -> "PlayQuerySet":
        seated = models.Prefetch("participants", Participant.objects.select_related("player"))
        return self.select_related("club", "game", "match", "record").prefetch_related(seated)


class Play(RandomIdModel):
    """A game at a distance, from the invitation to the end. Its moves are those of its `record`."""

    class State(models.TextChoices):
        INVITED = "invited", gettext_lazy("invited")
        CANCELLED = "cancelled", gettext_lazy("cancelled")  # before it began
        PLAYING = "playing", gettext_lazy("in play")
        PAUSED = "paused", gettext_lazy("paused")  # while its match is void
        FINISHED = "finished", gettext_lazy("finished")
        DECIDED = "decided", gettext_lazy("decided by a scorer")
        CALLED_OFF = "called-off", gettext_lazy("called off")

    class Offer(models.TextChoices):
        TAKE_BACK = "take-back"
        DRAW = "draw"
        CALL_OFF = "call-off"

    club = models.ForeignKey(Club, models.CASCADE, related_name="plays")
    game = models.ForeignKey(Game, models.CASCADE, related_name="plays")
    variant = models.CharField(max_length=100, blank=True)
    unrated = models.CharField(max_length=100, choices=Match.Unrated, blank=True)  # for its casual match
    days_a_move = models.PositiveSmallIntegerField()
    level = models.CharField(max_length=10, choices=[(each.value, each.value) for each in Level], blank=True)
    host = models.PositiveSmallIntegerField()  # like the other numbers here, a participant's
    created_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State, default=State.INVITED)
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="plays")  # casual: once begun
    record = models.OneToOneField(Record, models.SET_NULL, null=True, related_name="play")
    turn = models.PositiveSmallIntegerField(null=True)  # kept so that lists need no replay; none until begun
    since = models.DateTimeField(default=timezone.now)  # when the turn, or else the state, began
    ending_code = models.CharField(max_length=20, blank=True)  # if it did not end on the board

    offer = models.CharField(max_length=10, choices=Offer, blank=True)
    offered_by = models.PositiveSmallIntegerField(null=True)
    declined_by = models.PositiveSmallIntegerField(null=True)  # the offer, or the invitation

    objects = PlayQuerySet.as_manager()

    class Meta:
        ordering = ["created_at", "id"]
        indexes = [models.Index(fields=["state", "since"])]
        constraints = [
            models.UniqueConstraint(
                fields=["match"],
                condition=models.Q(state__in=["invited", "playing", "paused"]),
                name="one_play_a_match",
            )
        ]

    def __str__(self) -> str:
        return str(self.game)

    def get_absolute_url(self) -> str:
        return reverse("distance:play", args=[self.club.slug, self.pk])

    @property
    def seated(self) -> list["Participant"]:
        """In order of play."""
        return list(self.participants.all())

    def numbered(self, number: int | None) -> "Participant | None":
        return next((each for each in self.seated if each.number == number), None)

    def place_of(self, player: Player | None) -> "Participant | None":
        return next((each for each in self.seated if player and each.player_id == player.pk), None)

    @property
    def is_invitation(self) -> bool:
        return self.state == self.State.INVITED

    @property
    def is_going(self) -> bool:
        return self.state == self.State.PLAYING

    @property
    def why_unrated(self) -> str:
        return self.match.unrated if self.match else self.unrated

    @property
    def revision(self) -> int | None:
        return self.record.revision if self.record else None

    @property
    def on_turn(self) -> "Participant | None":
        return self.numbered(self.turn) if self.is_going else None

    @property
    def waits_for_computer(self) -> bool:
        return bool(self.on_turn and self.on_turn.is_computer)

    @property
    def deadline(self) -> datetime | None:
        """After it, the others may claim the game. The computer has none."""
        is_timed = self.is_going and not self.waits_for_computer
        return self.since + timedelta(days=self.days_a_move) if is_timed else None

    @property
    def is_overdue(self) -> bool:
        return bool(self.deadline and self.deadline <= timezone.now())

    @property
    def open_offer(self) -> str:
        return self.offer if self.is_going and not self.declined_by else ""

    @property
    def awaited(self) -> list["Participant"]:
        """Those who have yet to answer the invitation or the offer. The computer agrees to anything."""
        asked = self.seated if self.is_invitation or self.open_offer else []
        return [each for each in asked if not each.agrees and not each.is_computer]

    @property
    def ending(self) -> Ending | None:
        return Ending.from_code(self.ending_code) if self.ending_code else None


class Participant(RandomIdModel):
    """One who plays at a distance, or is invited to. Nobody has a match's seat before all have agreed."""

    play = models.ForeignKey(Play, models.CASCADE, related_name="participants", db_index=False)
    number = models.PositiveSmallIntegerField()  # in the order of play, from 1
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")  # none for the computer
    agrees = models.BooleanField(default=False)  # to the invitation, and later to the play's offer
    moved_at = models.DateTimeField(null=True)  # tells whether they are at the board

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["play", "number"], name="one_participant_a_number")]

    def __str__(self) -> str:
        return str(self.player or _("Computer"))

    @property
    def is_computer(self) -> bool:
        return not self.player_id

"""The outbox, and those whom it sends to. See `clubs.notices`."""

from contextlib import AbstractContextManager

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs import languages
from clubs.models.base import RandomIdModel
from clubs.models.club import Club, User
from clubs.models.credentials import new_secret
from clubs.models.player import Player


class Audience(models.TextChoices):
    PLAYERS = "players"  # each hears what concerns them
    DESK = "desk"  # scorers, organisers and owners
    CLUB = "club"  # the club's own receivers, such as a chat room


class Receiver(RandomIdModel):
    """Where notices go: a player's mailbox, that of someone at the desk, or one of the club's webhooks."""

    class State(models.TextChoices):
        UNCONFIRMED = "unconfirmed", _("not yet confirmed")
        ACTIVE = "active", _("active")
        STOPPED = "stopped", _("stopped")  # by its owner
        GONE = "gone", _("no longer there")  # as the other end has said

    club = models.ForeignKey(Club, models.CASCADE, related_name="receivers")
    player = models.OneToOneField(Player, models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    channel = models.CharField(max_length=20)  # the code of a `Channel`
    address = models.CharField(max_length=2000)  # private: no log or audit line may hold it
    secret = models.CharField(max_length=100, default=new_secret)  # for its channel's own use
    state = models.CharField(max_length=12, choices=State, default=State.ACTIVE)
    choices = models.JSONField(default=dict)  # by a kind's code: whether it is wanted
    language = models.CharField(max_length=10, default="", blank=True)  # a person's; if empty, the club's
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "id"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_receiver_a_user")]

    def __str__(self) -> str:
        return self.channel

    def addressed(self) -> AbstractContextManager[None]:
        """What is worded inside this is in the receiver's language."""
        return languages.speaking(self.language or self.club.language)

    @property
    def audience(self) -> Audience:
        if self.player_id:
            return Audience.PLAYERS
        return Audience.DESK if self.user_id else Audience.CLUB


class Permit(models.Model):
    """A club may send from this installation. No backup holds this, so a club that arrives is silent."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="permit")
    site = models.CharField(max_length=200)  # the server's address, for a worker that cannot know it

    def __str__(self) -> str:
        return str(self.club)


class Notice(RandomIdModel):
    """One thing to tell one receiver, and how its delivery has gone. It is worded when it is sent."""

    class State(models.TextChoices):
        WAITING = "waiting", _("waiting")  # also between its tries
        SENT = "sent", _("sent")
        FAILED = "failed", _("failed")
        DROPPED = "dropped", _("no longer needed")  # it had stopped being true, or wanted

    receiver = models.ForeignKey(Receiver, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=30)  # the code of a `Kind`
    facts = models.JSONField(default=dict)  # ids, codes and numbers, never names
    lane = models.CharField(max_length=40)  # see `clubs.notices.sending`
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)  # of its next try
    tries = models.PositiveSmallIntegerField(default=0)
    tried_at = models.DateTimeField(null=True)
    status = models.PositiveSmallIntegerField(null=True)  # of the last answer, in HTTP or SMTP
    error = models.CharField(max_length=300, blank=True)  # why the last try failed

    class Meta:
        ordering = ["created_at", "id"]
        indexes = [
            models.Index(
                fields=["lane", "created_at"], condition=models.Q(state="waiting"), name="waiting_notices"
            )
        ]

    def __str__(self) -> str:
        return self.kind

from collections.abc import Collection
from datetime import date
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs import languages, names
from clubs.models.base import RandomIdModel


class Role(models.IntegerChoices):
    """Each role may do all that the lower ones may."""

    VISITOR = 0, _("Visitor")
    READER = 10, _("Reader")  # a read token: sees a private club, but no drafts
    PLAYER = 20, _("Player")
    SCORER = 30, _("Scorer")
    ORGANISER = 40, _("Organiser")
    OWNER = 50, _("Owner")


STAFF_ROLES = (Role.SCORER, Role.ORGANISER, Role.OWNER)


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))


class User(RandomIdModel, AbstractBaseUser):
    """Someone who helps to run a club. Players need no account."""

    username = models.CharField(
        _("user name"),
        max_length=60,
        unique=True,
        validators=[UnicodeUsernameValidator()],
        error_messages={"unique": _("That user name is taken.")},
    )
    is_operator = models.BooleanField(default=False)  # runs the installation: adds clubs, sees every job

    objects = UserManager()

    USERNAME_FIELD = "username"

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return super().normalize_username(username).casefold()  # phones capitalise the first letter


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"Factory", "localtime"})  # those two name no place


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(
            _("“%(name)s” is not a time zone, such as Europe/Paris."), params={"name": name}
        )


class Club(RandomIdModel):
    name = models.CharField(_("club name"), max_length=100)
    slug = models.SlugField(
        _("short name"),
        unique=True,
        help_text=_("For the club's address: letters, digits and hyphens. It cannot be changed later."),
    )
    time_zone = models.CharField(
        _("time zone"), max_length=64, default="UTC", validators=[validate_time_zone]
    )
    is_public = models.BooleanField(
        _("public"), default=False, help_text=_("Anyone may read a public club's names, results and ratings.")
    )
    language = models.CharField(
        _("language"),
        max_length=10,
        choices=languages.on_offer,
        default="en-gb",
        help_text=_(
            "Of the projector, printed sheets, calendars and webhooks. Other pages follow their reader."
        ),
    )
    last_sequence = models.BigIntegerField(default=0, editable=False)  # of its matches
    link_address = models.CharField(max_length=200, blank=True, editable=False)  # on the QR codes handed out

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:home", args=[self.slug])

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        self.name = names.tidy(self.name)
        super().clean_fields(exclude)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class Membership(RandomIdModel):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(
        _("role"), choices=[(role.value, role.label) for role in STAFF_ROLES]
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_role_a_club")]

    def __str__(self) -> str:
        return str(self.user)

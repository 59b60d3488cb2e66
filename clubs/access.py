"""Who is acting, and what they may do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.errors import NotAllowed
from clubs.models import Club, Player, Role, Token, User

__all__ = ["Actor", "Role", "writing"]


@dataclass(frozen=True)
class Actor:
    """Someone's standing in one club. Every service takes one."""

    club: Club
    role: int
    user: User | None = None
    player: Player | None = None
    token: Token | None = None

    @classmethod
    def system(cls, club: Club) -> "Actor":
        """A command or a job."""
        return cls(club, Role.OWNER)

    def require(self, role: Role, club_id: str | None = None) -> None:
        """Refuse unless the actor has `role`, in the club that owns what is being touched."""
        if club_id not in (None, self.club.pk):
            raise NotAllowed("other-club", _("That belongs to another club."))
        if self.role < role:
            raise NotAllowed(
                "not-allowed", _("This needs the role “%(role)s” or above.") % {"role": role.label}
            )

    @property
    def is_scorer(self) -> bool:
        return self.role >= Role.SCORER

    @property
    def is_organiser(self) -> bool:
        return self.role >= Role.ORGANISER

    @property
    def is_owner(self) -> bool:
        return self.role >= Role.OWNER

    @property
    def can_submit(self) -> bool:
        return self.role >= Role.PLAYER


@contextmanager
def writing(actor: Actor, role: Role, club_id: str | None = None) -> Iterator[None]:
    """Check the actor's right, then hold a transaction in which nobody else writes to the club.

    One lock a club cannot deadlock, and makes PostgreSQL behave as SQLite does. Keep the block short, and
    read again inside it whatever a decision rests on.
    """
    actor.require(role, club_id)
    with transaction.atomic():
        Club.objects.select_for_update(no_key=True).filter(pk=actor.club.pk).exists()
        yield

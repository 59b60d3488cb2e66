"""What can be told. A new kind of notice is one class, in the `notices.py` of the app that knows it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, ClassVar, TypeVar

from django.utils.functional import Promise

from clubs.changes import Change
from clubs.models import Audience, Notice, Receiver


@dataclass(frozen=True)
class Cause:
    """Something to tell. It takes the place of any waiting notice of the same kind and `facts`."""

    facts: Mapping[str, Any]  # ids, codes and numbers, never names
    players: Iterable[str] = ()  # ids of those whom it concerns. It is read only if a player listens.


@dataclass(frozen=True)
class Message:
    """A notice in words. All is plain text that holds users' names: a channel must make it harmless."""

    subject: str
    lines: Sequence[str]  # of any number and length
    path: str  # of a page that says more, and signs nobody in. `channels.full_address` makes a link of it.
    data: Mapping[str, Any] = field(default_factory=dict)  # the same for programs, ready for `json.dumps`


class Kind:
    code: ClassVar[str]  # such as "round.published". Programs see it, so it never changes.
    label: ClassVar[str | Promise]
    follows: ClassVar[tuple[str, ...]] = ()  # the codes of the changes that may cause it
    heard_by: ClassVar[tuple[Audience, ...]] = ()  # unless a receiver turns it off
    offered_to: ClassVar[tuple[Audience, ...]] = ()  # if a receiver turns it on
    not_again_within: ClassVar[timedelta | None] = None  # of sending a receiver one with the same facts
    is_retried: ClassVar[bool] = True

    def cause(self, change: Change[Any]) -> Cause | None:
        """It runs in the change's transaction, whether or not anyone listens, so it should make no query."""
        return None

    def causes_by_now(self) -> Iterable[tuple[str, Cause]]:
        """What the passing of time causes, with each club's id. Asked every minute; a cause is told once."""
        return ()

    def word(self, notice: Notice) -> Message | None:
        """From things as they are now, in the club's time zone. None if it is no longer true."""
        raise NotImplementedError

    def concerns(self, club_id: str) -> bool:
        """If not, nobody in the club is asked whether they want it."""
        return True

    def is_wanted_by(self, receiver: Receiver) -> bool:
        is_default = receiver.audience in self.heard_by
        is_offered = is_default or receiver.audience in self.offered_to
        return is_offered and bool(receiver.choices.get(self.code, is_default))


KINDS: dict[str, Kind] = {}
AnyKind = TypeVar("AnyKind", bound=type[Kind])


def register(kind: AnyKind) -> AnyKind:
    KINDS[kind.code] = kind()
    return kind


def on_offer(audience: Audience, club_id: str = "") -> list[Kind]:
    """Those that such a receiver can choose among."""
    offered = [kind for kind in KINDS.values() if audience in (*kind.heard_by, *kind.offered_to)]
    return [kind for kind in offered if not club_id or kind.concerns(club_id)]


def wanted_by(receiver: Receiver) -> list[str]:
    return [
        kind.code for kind in on_offer(receiver.audience, receiver.club_id) if kind.is_wanted_by(receiver)
    ]

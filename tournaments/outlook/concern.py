"""What a concern is made of. The desk and the API each turn a step into a request of their own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Model
from django.utils.translation import gettext as _

from clubs.access import Actor, Role
from clubs.speech import in_a_row
from tournaments.models import Entrant
from tournaments.selectors import TableView

_MOST_NAMES = 12


class Action(StrEnum):
    # Of an entry
    NO_SHOW = "no-show"
    PUT_BACK = "put-back"
    LEFT = "left"
    # Of an entrant
    CHECK_IN = "check-in"
    WITHDRAW = "withdraw"
    PLAY = "play"
    # Of a round
    RESEAT = "reseat"
    REDRAW = "redraw"
    TAKE_BACK = "take-back"
    # Of an event
    UPDATE_FIXTURES = "update-fixtures"
    SETTLE = "settle"
    # These only show something, where someone has to decide.
    SHOW_OVERDUE = "show-overdue"
    SHOW_ENTRANT = "show-entrant"
    SHOW_MATCH = "show-match"
    SHOW_RECORD = "show-record"


_FOR_ORGANISERS = {Action.RESEAT, Action.REDRAW, Action.TAKE_BACK, Action.UPDATE_FIXTURES, Action.SETTLE}


@dataclass(frozen=True)
class Step:
    action: Action
    label: str
    subject: Model
    #: Of the tables to reseat, or of the round to play after all.
    numbers: Sequence[int] = ()

    def is_open_to(self, actor: Actor) -> bool:
        return actor.role >= (Role.ORGANISER if self.action in _FOR_ORGANISERS else Role.SCORER)


@dataclass(frozen=True)
class Concern:
    """Something amiss, with the steps that would settle it, the likeliest first."""

    code: str
    message: str
    steps: Sequence[Step] = ()
    entrants: Sequence[Entrant] = ()
    table: TableView | None = None
    #: Left alone, it makes the standings wrong.
    is_grave: bool = False

    @property
    def key(self) -> str:
        """The same for as long as the concern lasts."""
        rows = [self.table.table] if self.table else []
        return "-".join([self.code, *(row.pk for row in (*rows, *self.entrants[:1]))])


def listed(entrants: Iterable[object]) -> str:
    names = [str(each) for each in entrants]
    shown = in_a_row(names[:_MOST_NAMES])
    if len(names) <= _MOST_NAMES:
        return shown
    return _("%(names)s and %(count)d more") % {"names": shown, "count": len(names) - _MOST_NAMES}


def where(table: TableView) -> str:
    return in_a_row([table.table.round, table]) if table.table.round else str(table)

"""A match as its sheet has it, before it is judged."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .description import Role
from .history import FileSeat
from .numbers import whole
from .packed import Packable

_MOST_DIGITS = 18
_COUNT = re.compile(rf"\d{{1,{_MOST_DIGITS}}}")


@dataclass(slots=True)
class Draft(Packable):
    """The seats' ranks are the sheet's own, and 0 where it gives none."""

    row: int
    cells: Sequence[str]
    seats: list[FileSeat] = field(default_factory=list)
    #: The indexes of the seats said to have won, or None if the sheet does not say.
    winners: set[int] | None = None
    #: Won or lost, if the sheet says the same of every player.
    outcome: str = ""


class Survey:
    """What must be known of all a sheet's drafts before any is judged. It unpacks them only once."""

    def __init__(self, drafts: Iterable[Draft], at: dict[Role, int], may_count: Iterable[int]) -> None:
        self.names: Counter[str] = Counter()
        self.has_players = False
        #: As they are written, which may be not at all.
        self.games: dict[str, None] = {}
        #: The rows of the matches of one player, unless the sheet says why they are not rated.
        self.alone: list[int] = []
        forms: dict[int, set[str]] = {index: set() for index in may_count}
        for draft in drafts:
            for seat in draft.seats:
                self.names[seat.name] += 1
            self.has_players = self.has_players or not all(seat.is_guest for seat in draft.seats)
            self.games[draft.cells[at[Role.GAME]]] = None
            if len(draft.seats) == 1 and not draft.cells[at[Role.UNRATED]]:
                self.alone.append(draft.row)
            for index, found in forms.items():
                if len(found) < 2:
                    found.add(_COUNT.sub("0", whole(draft.cells[index]), count=1))
        #: The columns that count the matches, such as `Round` or ids like `g12`. Random ids do not.
        self._counting = [
            index for index, found in forms.items() if len(found) == 1 and re.fullmatch(r"\D*0", min(found))
        ]

    def number_of(self, draft: Draft) -> int:
        """Its counts side by side, as one number to sort by. A tuple would take twice the memory."""
        number = 0
        for index in self._counting:
            number = number * 10**_MOST_DIGITS + int(re.sub(r"\D", "", whole(draft.cells[index])))
        return number

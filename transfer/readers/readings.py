"""One way to read a sheet's columns, while it is being worked out, and how well it explains them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from clubs.speech import gettext as _
from clubs.speech import in_a_row

from . import words
from .columns import IGNORED, Columns
from .dates import is_unix_time
from .description import NAMING, Doubt, Label, Role
from .headings import player_in
from .names import split_names
from .profiles import Profile, pools
from .text import fold, loose, plain, quote

_ABOUT_THE_MATCH = (
    *(Role.DATE, Role.TIME, Role.ID, Role.GROUP, Role.GAME, Role.VARIANT),
    *(Role.UNRATED, Role.RATED, Role.CANCELLED, Role.DRAW),
)


class Evidence(IntEnum):
    NONE = 0
    GUESS = 1
    CELLS = 2
    HEADINGS = 3


@dataclass
class Reading:
    profiles: Sequence[Profile]
    labels: dict[Profile, Label] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: dict[Profile, Doubt] = field(default_factory=dict)
    questioned: set[Profile] = field(default_factory=set)
    #: How many columns of names it gives no part.
    left_over: int = 0
    #: The columns of names whose headings are their players' roles.
    cast: list[Profile] = field(default_factory=list)
    for_players: Evidence = Evidence.NONE
    for_result: Evidence = Evidence.NONE

    def copy(self) -> "Reading":
        return replace(self, labels=dict(self.labels), notes=list(self.notes), doubts={}, questioned=set())

    @property
    def merit(self) -> int:
        """The evidence for who played and how it ended, less the columns of names that are left over."""
        return self.for_players + self.for_result - self.left_over

    @property
    def free(self) -> list[Profile]:
        return [column for column in self.profiles if column not in self.labels]

    @property
    def unexplained(self) -> list[Profile]:
        """The free columns whose headings do not rule out that they hold a player or a result."""
        return [
            column
            for column in self.free
            if column.filled and not column.heading.role and not is_about_something_else(column)
        ]

    def having(self, *roles: Role) -> list[Profile]:
        return [column for column in self.profiles if self.labels.get(column, IGNORED).role in roles]

    def headed(self, role: Role) -> list[Profile]:
        """The free columns whose headings give them this role and no side, the likeliest first."""
        found = [c for c in self.free if c.heading.role is role and not (c.heading.side or c.heading.member)]
        return sorted(found, key=lambda column: -column.heading.priority)

    def give(self, role: Role, columns: Iterable[Profile], side: int = 0) -> None:
        self.labels |= dict.fromkeys(columns, Label(role, side))

    def give_first(self, role: Role, rivals: Sequence[Profile]) -> None:
        self.give(role, rivals[:1])
        if len(rivals) > 1 and role in (Role.SCORE, Role.RANK, Role.DATE, Role.PLAYER):
            used, other = (quote(column.title) for column in rivals[:2])
            self.notes.append(
                _("The %(noun)s was taken from the column %(used)s, not from %(other)s.")
                % {"noun": role.noun, "used": used, "other": other}
            )

    def infer(self, role: Role, columns: Sequence[Profile], what: str, side: int = 0) -> None:
        """For columns whose headings do not say so."""
        self.give(role, columns, side)
        self.notes.append(
            _("Taken for %(what)s, by the cells: %(columns)s.") % {"what": what, "columns": titles(columns)}
        )

    def doubt(self, doubt: Doubt, columns: Iterable[Profile], *, ask: bool = True) -> None:
        for column in columns:
            if ask or column not in self.questioned:
                self.doubts[column] = doubt
                self.questioned |= {column} if ask else set()

    def doubt_names_left_over(self) -> None:
        """They count against the reading. Names that often repeat their row's players cannot be a seat's."""
        seated = self.having(Role.PLAYER, Role.PLACE, Role.LOSER)
        people = set[str]().union(*(column.everyone for column in seated))
        texts = [column for column in self.free if column.is_text]
        strangers = [c for c in self.unexplained if c.is_text and not (seated and c.heading.side)]
        pooled = {column for pool in pools(strangers) for column in pool if len(seated) != 1}
        # A heading that is merged over two columns leaves the second without one.
        untitled = {c for c in strangers if not c.title and self.profiles[c.index - 1] in seated}
        pooled |= untitled if len(untitled) > 1 else set()
        left_over = {column for column in self.questioned if self.doubts[column] is Doubt.NAMES}
        for column in texts:
            heading = column.heading
            is_headed = heading.role is Role.PLAYER and heading.priority > 1
            holds_names = is_headed or column in pooled or column.share_among(people) >= 0.25
            is_aside = heading.role not in (None, Role.PLAYER) or is_about_something_else(column)
            is_of_a_side = heading.role is Role.PLAYER and bool(heading.side)
            if holds_names and (is_headed or is_of_a_side or not is_aside):
                repeats = column.share_repeating(seated)
                left_over |= {column} if repeats < (0.9 if is_headed else 0.5) else set()
                # A seat's column has someone who sits elsewhere too, unless the log is very short.
                is_telling = len(column.filled) > 4 or self._stands_aside(column, seated)
                is_apart = is_telling and people and not column.share_among(people)
                if is_apart and not (heading.role or column in untitled):
                    continue
                if repeats < 0.1 and column.share_among(self._heading_names) < 0.9:
                    self.doubt(Doubt.NAMES, [column])
        self.left_over = len(left_over)

    def _stands_aside(self, column: Profile, seated: Sequence[Profile]) -> bool:
        """Whether the headings tell a whole match without it, and it is not in among the players."""
        is_whole = self.for_players is self.for_result is Evidence.HEADINGS
        return is_whole and bool(seated) and not seated[0].index < column.index < seated[-1].index

    def doubt_names_set_aside(self) -> None:
        """Any other text that is left out may name people too, unless its heading and cells both deny it."""
        people = self._heading_names.union(*(c.everyone for c in self.having(Role.PLAYER, Role.PLACE)))
        for column in self.having(Role.IGNORE):
            if column.is_text and column not in self.doubts:
                is_of_people = column.heading.has(words.PLAYER | words.BYSTANDER)
                is_denied = column.heading.role not in (None, Role.PLAYER) or is_about_something_else(column)
                may_be_names = not is_denied and column.mostly(_is_as_short_as_names)
                if is_of_people or may_be_names or column.share_among(people) >= 0.25:
                    self.doubt(Doubt.ASIDE, [column], ask=False)

    @property
    def _heading_names(self) -> set[str]:
        return {loose(player_in(column.title)) for column in self.having(Role.OWN_SCORE)}

    def columns(self) -> Columns:
        return Columns(
            [column.title for column in self.profiles],
            [self.labels.get(column, IGNORED) for column in self.profiles],
            self.notes,
            {column.index: doubt for column, doubt in self.doubts.items()},
            [column.index for column in self.questioned],
            {column.index for column in self.cast},
        )

    @property
    def people(self) -> set[Profile]:
        return set(self.having(*NAMING))


def titles(columns: Iterable[Profile]) -> str:
    return in_a_row(
        quote(column.title) if column.title else _("column %(index)s") % {"index": column.index + 1}
        for column in columns
    )


def is_about_something_else(column: Profile) -> bool:
    heading = column.heading
    if heading.role is Role.PLAYER:
        return heading.priority < 2
    return heading.hint is Role.ROLE or heading.has(words.NOT_A_NAME - words.PLAYER | words.BYSTANDER)


def about_the_match(profiles: Sequence[Profile]) -> Reading:
    """What every reading has in common: when the match was played, its number and its game."""
    reading = Reading(profiles)
    has_id = any(column.heading.role is Role.ID and column.heading.priority > 1 for column in profiles)
    rivals = defaultdict(list)
    for column in sorted(profiles, key=lambda column: -column.heading.priority):
        role = column.heading.role
        if role is Role.GAME and column.is_pairs and not column.is_dates:
            continue
        if role is Role.GAME and not has_id and column.mostly(_is_a_count):
            role = Role.ID
        elif role is Role.DATE and column.heading.priority < 2 and not _is_dates(column):
            if column.is_numeric and not column.heading.priority:
                continue  # `Hours played`
            role = Role.GROUP
        elif role is Role.TIME and column.mostly(lambda cell: re.match(r"0?[0-5]:\d\d(?!.*m)", fold(cell))):
            continue  # How long the match took, not when it began.
        elif not role and _is_a_status(column):
            role = Role.CANCELLED
        if role in _ABOUT_THE_MATCH:
            rivals[role].append(column)
    reading.give(Role.GROUP, rivals.pop(Role.GROUP, []))
    for role, columns in rivals.items():
        reading.give_first(role, columns)
    if not reading.having(Role.DATE):
        others = [column for column in profiles if column.heading.role is not Role.CANCELLED]
        dated = [column for column in others if column.is_dates] or list(filter(_is_dates, others))
        reading.give(Role.DATE, dated[:1])
    return reading


def _is_a_status(column: Profile) -> bool:
    """Words such as "played" and "cancelled". Under `Status`, a yes would mean the opposite."""
    said = {plain(cell).replace(" ", "") for cell in column.filled}
    if not column.is_text or said & words.YES:
        return False
    return column.heading.joined in words.STATUS or (len(said) < 5 and not said.isdisjoint(words.CALLED_OFF))


def _is_dates(column: Profile) -> bool:
    return column.is_dates or (column.heading.role is not Role.ID and column.mostly(is_unix_time))


def _is_as_short_as_names(cell: str) -> bool:
    return all(len(name.split()) <= 4 for name in split_names(cell))


def _is_a_count(cell: str) -> bool:
    return bool(re.fullmatch(r"(?:g|game|#)? ?\d+(?:\.0*)?", cell, re.IGNORECASE))

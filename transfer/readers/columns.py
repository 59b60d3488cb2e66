"""A reading of a sheet's columns: a label for each, and the sides and the layout that follow from them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import count

from clubs.speech import gettext as _
from clubs.speech import gettext_noop, in_a_row, pgettext, with_full_stop

from .description import DOUBTS, NAMING, OF_A_SIDE, Doubt, Label, Role
from .headings import parse_all
from .text import quote

IGNORED = Label(Role.IGNORE)
#: The columns that are about one side, by role, from the left.
Side = dict[Role, list[int]]
_RESULTS = (Role.SCORE, Role.RANK, Role.WINNER, Role.LOSER, Role.RESULT, Role.SET)
_REPEATABLE = (Role.GROUP, Role.SET, Role.WINNER, Role.LOSER, Role.STAKE)


class Layout(StrEnum):
    ROW_A_PLAYER = gettext_noop("a row for each player in a match")
    ROW_A_MATCH = gettext_noop("a row for each match, with its players side by side")
    FINISHING_ORDER = gettext_noop("a row for each match, with names in finishing order")
    COLUMN_A_PLAYER = gettext_noop("a row for each match, with a column for each player")


@dataclass
class Columns:
    """How the rows are read depends on `headings` and `labels` alone, so a description can repeat it."""

    headings: Sequence[str]
    labels: Sequence[Label]
    notes: list[str] = field(default_factory=list)
    doubts: dict[int, Doubt] = field(default_factory=dict)
    #: The columns whose doubts only a person can settle.
    questioned: list[int] = field(default_factory=list)
    #: The columns that are described as `PLAYER_AS`. Their label is `PLAYER`.
    cast: set[int] = field(default_factory=set)

    @classmethod
    def described(cls, headings: Sequence[str], description: Sequence[str]) -> "Columns":
        labels = _with_players([Label.parse(word) for word in description][: len(headings)])
        cast = {at for at, label in enumerate(labels) if label.role is Role.PLAYER_AS}
        labels = _with_role(labels, cast, Role.PLAYER) + [IGNORED] * (len(headings) - len(labels))
        return cls(headings, _numbered(headings, labels), cast=cast)

    @property
    def description(self) -> list[str]:
        """Without the numbers, where they would only count the players' own columns."""
        numbered = [label for label in self.labels if label.side]
        counting = [Label(Role.OWN_SCORE, side) for side in range(1, len(numbered) + 1)]
        labels = _with_role(self.labels, self.cast, Role.PLAYER_AS)
        return [label.role.value if numbered == counting else str(label) for label in labels]

    @property
    def question(self) -> str:
        alike = defaultdict(list)
        for index in sorted(self.questioned)[:6]:
            alike[self.doubts[index]].append(index)
        sentences = []
        for first, *others in alike.values():
            sentences.append(self.doubt_about(first))
            if titles := [
                quote(self.headings[at]) if self.headings[at] else _("column %(at)s") % {"at": at + 1}
                for at in others
            ]:
                sentences.append(_("The same goes for %(titles)s.") % {"titles": in_a_row(titles)})
        return " ".join(sentences)

    def doubt_about(self, index: int) -> str:
        title = (
            _("The column %(heading)s") % {"heading": quote(self.headings[index])}
            if self.headings[index]
            else pgettext("begins a sentence", "Column %(index)s") % {"index": index + 1}
        )
        return with_full_stop(f"{title} {_(DOUBTS[self.doubts[index]])}")

    @property
    def is_guessed(self) -> bool:
        return bool(self.notes or set(self.doubts.values()) - {Doubt.ASIDE})

    def taking(self, index: int, *, holds_names: bool) -> "Columns":
        """The likeliest reading that gives a part to a column which this one leaves out."""
        sides = {at: self.labels[at].side or 1 for at in self.all(self.naming)}
        labels = [
            Label(self.naming, sides[at]) if at in sides else each for at, each in enumerate(self.labels)
        ]
        if self.all(Role.VERSUS):
            return Columns(self.headings, [*labels[:index], Label(Role.PLAYER, 1), *labels[index + 1 :]])
        if not holds_names:
            labels[index] = Label(Role.OWN_SCORE, max(sides.values()) + 1)
        elif self.naming is Role.OWN_SCORE:
            labels[index] = Label(Role.WINNER)
        elif len(self.sides) > 2:
            labels[index] = Label(self.naming, max(sides.values()) + 1)
        else:  # A duel's result has no room for a third side, so this is a partner.
            labels[index] = Label(self.naming, sides[min(sides, key=lambda at: abs(at - index))])
        return Columns(self.headings, labels, cast=self.cast)

    def all(self, *roles: Role) -> list[int]:
        return [index for role in roles for index in self._by_role.get(role, ())]

    def of_the_match(self, role: Role) -> list[int]:
        """In a row for each player, every column is the row's."""
        return [index for index in self.all(role) if len(self.sides) < 2 or not self.labels[index].side]

    @cached_property
    def _by_role(self) -> Side:
        found = defaultdict(list)
        for index, label in enumerate(self.labels):
            found[label.role].append(index)
        return found

    @cached_property
    def naming(self) -> Role:
        """The role of the columns that bring the players."""
        if self.all(Role.OWN_SCORE):
            return Role.OWN_SCORE
        return Role.PLACE if len(self.all(Role.PLACE)) > bool(self.all(Role.PLAYER)) else Role.PLAYER

    @cached_property
    def sides(self) -> list[Side]:
        found: dict[int, Side] = {
            self.labels[index].side: defaultdict(list) for index in self.all(self.naming)
        }
        for index, (role, side) in enumerate(self.labels):
            if role in OF_A_SIDE and side in found:
                found[side][role].append(index)
            elif role in OF_A_SIDE and not side and len(found) == 1:
                next(iter(found.values()))[role].append(index)
        return [found[side] for side in sorted(found)]

    @cached_property
    def layout(self) -> Layout | None:
        if self.naming is Role.OWN_SCORE:
            return Layout.COLUMN_A_PLAYER
        if self.all(Role.VERSUS):
            return Layout.ROW_A_MATCH if self.all(*_RESULTS, Role.MARGIN) else None
        if len(self.sides) == 2 and self.naming is Role.PLAYER and self.all(Role.MARGIN):
            return Layout.ROW_A_MATCH
        if len(self.all(Role.SCORE)) > sum(len(side[Role.SCORE]) for side in self.sides):
            return None  # Somebody's scores have no name beside them.
        if self.naming is Role.PLACE:
            return Layout.FINISHING_ORDER if len(self.sides) > 1 or self.all(Role.LOSER) else None
        if not (self.sides and self.all(*_RESULTS)):
            return None
        if len(self.sides) > 1:
            return Layout.ROW_A_MATCH
        return Layout.ROW_A_PLAYER if self.all(Role.ID, Role.DATE, Role.DAY, Role.GROUP) else None


def _with_role(labels: Sequence[Label], indexes: set[int], role: Role) -> list[Label]:
    return [Label(role, label.side) if at in indexes else label for at, label in enumerate(labels)]


def _with_players(labels: list[Label]) -> list[Label]:
    """Where no other column names the players, the winners and the losers do."""
    counts = Counter(label.role for label in labels)
    if any(counts[role] for role in (*NAMING, Role.VERSUS)) or not (
        counts[Role.WINNER] and counts[Role.LOSER]
    ):
        return labels
    places = {Role.WINNER: Label(Role.PLACE, 1)}
    if counts[Role.LOSER] == counts[Role.WINNER]:  # or else the losers are only listed, and no side
        places[Role.LOSER] = Label(Role.PLACE, 2)
    return [places.get(label.role, label) for label in labels]


def _numbered(headings: Sequence[str], labels: list[Label]) -> list[Label]:
    """Gives a side to each column that needs one and has none."""
    counts = Counter(label.role for label in labels)
    names = max(counts[role] for role in NAMING)
    sides = {label.side for label in labels if label.role in NAMING}
    has_sides = any(counts[role] for role in (Role.PLACE, Role.OWN_SCORE, Role.VERSUS))
    has_sides = has_sides or (names > 1 and sides != {max(sides) or 1})
    bare = defaultdict(list)
    for index, label in enumerate(labels):
        if not label.side and label.role is not Role.IGNORE:
            bare[label.role].append(index)
    # Headings such as `Loser, Winner` keep their own order. Others go from the left.
    orders = [1 if h.role is Role.WINNER else h.order if h.role else 0 for h in parse_all(headings)]
    by_heading = all(orders[index] for role in (Role.PLAYER, Role.PLACE, Role.SCORE) for index in bare[role])
    for role, indexes in bare.items():
        is_a_sides = role in (*NAMING, Role.SCORE, Role.RANK, Role.TEAM) or (
            role in OF_A_SIDE and role is not Role.SET and len(indexes) > 1
        )
        if has_sides and role is Role.ROLE:
            continue
        if has_sides and is_a_sides:
            if by_heading and all(orders[index] for index in indexes):
                indexes.sort(key=orders.__getitem__)
            taken = {label.side for label in labels if label.role is role}
            for index, side in zip(indexes, (n for n in count(1) if n not in taken), strict=False):
                labels[index] = Label(role, side)
        elif role not in _REPEATABLE:
            for index in indexes[:-1]:
                labels[index] = IGNORED
    if has_sides and not counts[Role.VERSUS]:  # Its sides have no columns until it is unfolded.
        for index, side in zip(bare[Role.ROLE], _sides_of_roles(labels, bare[Role.ROLE]), strict=False):
            labels[index] = Label(Role.ROLE, side)
    return labels


def _sides_of_roles(labels: Sequence[Label], roles: Sequence[int]) -> list[int]:
    """Each is its neighbour's if they all follow a name. Otherwise they pair up with names from the left."""
    names = [at for at, label in enumerate(labels) if label.role in NAMING]
    before = [max((name for name in names if name < at), default=-1) for at in roles]
    if len(set(before) - {-1}) == len(roles):
        return [labels[at].side for at in before]
    sides = [labels[at].side for at in names]
    taken = {label.side for label in labels if label.role is Role.ROLE}
    return sides if len(roles) == len(sides) else sorted(set(sides) - taken)

"""What a tie-break is, and the registry that holds them by code."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, Self, TypeVar

from clubs.numbers import format_points
from clubs.speech import gettext_noop, numbers_in_a_row
from tournaments.scoring.field import Field
from tournaments.scoring.outcomes import ZERO, Outcome, mean


class Figure(NamedTuple):
    """A player's value of a tie-break, and the parts that it comes from. Having no value ranks last."""

    value: Fraction | None
    parts: Sequence[Fraction] = ()


class Words(NamedTuple):
    code: str
    name: str
    short: str
    meaning: str


class Total(NamedTuple):
    """A way to make one value of the parts, and to say how."""

    of: Callable[[Sequence[Fraction]], Fraction | None]
    working: str


SUM = Total(lambda parts: sum(parts, ZERO), gettext_noop("the sum of {parts}"))
MEAN = Total(mean, gettext_noop("the average of {parts}"))
COUNT = Total(SUM.of, gettext_noop("in {count} matches"))


class TieBreak:
    """Most tie-breaks need only their words and `parts`."""

    code: str
    name: str
    short: str  # for the head of a column
    meaning: str
    total = SUM
    #: Whether it means something in a TRF file, which has two players a match and no scores.
    suits_trf = True
    #: Whether it still means something when all of a team's rounds are taken as one player's.
    suits_teams = False
    #: Whether a result without scores leaves a gap in it.
    is_of_scores = False
    #: Its values then come from `among`, and it starts afresh among those whom it leaves tied.
    depends_on_the_tie = False
    #: Whether it is in the menus. The API and the `standings` command take the others too.
    is_listed = True

    @classmethod
    def variants(cls) -> list[Self]:
        """A tie-break with options has one for each choice of them, each with its own code."""
        return [cls()]

    def parts(self, player: str, field: Field) -> Sequence[Fraction]:
        """One value for each round that counts."""
        raise NotImplementedError

    def figure(self, player: str, field: Field) -> Figure:
        if self.depends_on_the_tie:
            return Figure(None)
        parts = self.parts(player, field)
        return Figure(self.total.of(parts), parts)

    def among(self, tied: Sequence[str], field: Field) -> Mapping[str, Fraction | None]:
        raise NotImplementedError

    def lower_is_better(self, field: Field) -> bool:
        return False

    def words(self, translate: Callable[[str], str] = str) -> Words:
        """The texts may name the tie-break's options, as `{cut}`."""
        texts = (translate(text).format(**vars(self)) for text in (self.name, self.short, self.meaning))
        return Words(self.code, *texts)

    def working(self, figure: Figure, translate: Callable[[str], str] = str) -> str:
        """How the figure comes about; empty if there is nothing to add to it."""
        if len(figure.parts) < 2:
            return ""
        parts = numbers_in_a_row(map(format_points, figure.parts))
        return translate(self.total.working).format(parts=parts, count=len(figure.parts))


class OfOwnRounds(TieBreak):
    """Made of one value for each of the player's own rounds."""

    suits_teams = True

    def of_round(self, outcome: Outcome, field: Field) -> Fraction | None:
        """None if the round does not count."""
        raise NotImplementedError

    def parts(self, player: str, field: Field) -> Sequence[Fraction]:
        values = (self.of_round(outcome, field) for outcome in field.cards[player])
        return [value for value in values if value is not None]


T = TypeVar("T", bound=type[TieBreak])

#: By code.
TIEBREAKS: dict[str, TieBreak] = {}


def register(kind: T) -> T:
    """Offers a tie-break in the forms, the API and the `standings` command."""
    TIEBREAKS.update({each.code: each for each in kind.variants()})
    return kind


def listed_codes(tiebreaks: Iterable[TieBreak]) -> str:
    return ", ".join(each.code for each in tiebreaks if each.is_listed)

"""The tie-breaks, in the order in which they are offered. For two players, those that FIDE has are FIDE's."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import floor
from typing import Self

from clubs.speech import gettext_noop
from tournaments.pairing import MAX_ROUNDS
from tournaments.scoring.field import Field
from tournaments.scoring.outcomes import HALF, Kind, Outcome, mean

from .base import COUNT, MEAN, Figure, OfOwnRounds, TieBreak, Total, register


@register
class HeadToHead(TieBreak):
    code = "H2H"
    name = gettext_noop("Head-to-head")
    short = gettext_noop("H2H")
    meaning = gettext_noop("Who finished ahead when the tied players shared a table, if all have met.")
    depends_on_the_tie = True

    def among(self, tied: Sequence[str], field: Field) -> Mapping[str, Fraction | None]:
        group, totals = set(tied), {}
        for player in tied:
            results = defaultdict(list)
            for outcome in filter(field.counts_as_played, field.cards[player]):
                for opponent, result in outcome.meetings:
                    if opponent in group:
                        results[opponent].append(field.worth(result, outcome))
            if len(results) < len(group) - 1:
                return dict.fromkeys(tied)
            totals[player] = sum(map(mean, results.values()), Fraction())
        return totals


@register
class Wins(OfOwnRounds):
    code = "WINS"
    name = short = gettext_noop("Wins")
    meaning = gettext_noop("Matches won; two who share first get half each.")
    total = COUNT

    def of_round(self, outcome: Outcome, field: Field) -> Fraction | None:
        return outcome.win if outcome.kind is Kind.PLAYED else None


class _OfScores(OfOwnRounds):
    """Where only some rounds are won by the lowest score, theirs count the other way."""

    suits_trf = False
    is_of_scores = True

    def of_round(self, outcome: Outcome, field: Field) -> Fraction | None:
        if outcome.score is None or outcome.lowest_wins == field.lowest_wins:
            return outcome.score
        return -outcome.score

    def lower_is_better(self, field: Field) -> bool:
        return field.lowest_wins


@register
class TotalScore(_OfScores):
    code = "SCORE"
    name = gettext_noop("Total score")
    short = gettext_noop("Score")
    meaning = gettext_noop("The sum of the game's own scores.")


@register
class Share(_OfScores):
    code = "SHARE"
    name = gettext_noop("Share of the table's score")
    short = gettext_noop("Share")
    meaning = gettext_noop(
        "Own score over the table's average score, averaged over the matches: 1 is an even share."
    )
    total = MEAN

    def of_round(self, outcome: Outcome, field: Field) -> Fraction | None:
        if outcome.share is None or outcome.lowest_wins == field.lowest_wins:
            return outcome.share
        return 2 - outcome.share  # as far above an even share as it was below


@register
class Spread(OfOwnRounds):
    code = "SPREAD"
    name = short = gettext_noop("Spread")
    meaning = gettext_noop("The lead over the best other score at the table, added up over the matches.")
    suits_trf = False
    is_of_scores = True

    def of_round(self, outcome: Outcome, field: Field) -> Fraction | None:
        return outcome.spread


@register
class BestScore(_OfScores):
    code = "BEST"
    name = gettext_noop("Best single score")
    short = gettext_noop("Best")
    meaning = gettext_noop("The best score in any one match.")
    total = Total(lambda parts: max(parts, default=None), gettext_noop("the best of {parts}"))

    def figure(self, player: str, field: Field) -> Figure:
        figure = super().figure(player, field)
        return figure._replace(value=min(figure.parts, default=None)) if field.lowest_wins else figure


class _Places(OfOwnRounds):
    place: int
    total = COUNT
    suits_trf = False

    def of_round(self, outcome: Outcome, field: Field) -> Fraction | None:
        if outcome.kind is not Kind.PLAYED:
            return None
        return Fraction(outcome.rank == self.place and not outcome.is_unordered)


@register
class Firsts(_Places):
    code, place = "FIRSTS", 1
    name = gettext_noop("First places")
    short = gettext_noop("1st")
    meaning = gettext_noop("Matches finished first. A shared place counts in full.")


@register
class Seconds(_Places):
    code, place = "SECONDS", 2
    name = gettext_noop("Second places")
    short = gettext_noop("2nd")
    meaning = gettext_noop("Matches finished second. A shared place counts in full.")


@register
class Thirds(_Places):
    code, place = "THIRDS", 3
    name = gettext_noop("Third places")
    short = gettext_noop("3rd")
    meaning = gettext_noop("Matches finished third. A shared place counts in full.")


@register
class Buchholz(TieBreak):
    code = "BH"
    name = gettext_noop("Buchholz")
    short = gettext_noop("BH")
    meaning = gettext_noop("The average points of each round's opponents, added up.")

    def parts(self, player: str, field: Field) -> Sequence[Fraction]:
        return [each.strength for each in field.opposition[player]]


@register
class BuchholzCut(TieBreak):
    name = gettext_noop("Buchholz cut {cut}")
    short = gettext_noop("BH-C{cut}")
    meaning = gettext_noop(
        "The average points of each round's opponents, added up without the weakest {cut} of the rounds. "
        "Rounds that the player missed go first."
    )

    def __init__(self, cut: int) -> None:
        self.code, self.cut, self.is_listed = f"BH-C{cut}", cut, cut <= 3

    @classmethod
    def variants(cls) -> list[Self]:
        return [cls(cut) for cut in range(1, MAX_ROUNDS + 1)]

    def parts(self, player: str, field: Field) -> Sequence[Fraction]:
        rounds = field.opposition[player]
        by_worth = sorted(range(len(rounds)), key=lambda n: (not rounds[n].voluntary, rounds[n].strength))
        return [rounds[n].strength for n in sorted(by_worth[self.cut :])]


@register
class SonnebornBerger(TieBreak):
    code = "SB"
    name = gettext_noop("Sonneborn-Berger")
    short = gettext_noop("SB")
    meaning = gettext_noop("Buchholz, counting only opponents who were beaten, and ties half.")

    def parts(self, player: str, field: Field) -> Sequence[Fraction]:
        return [each.beaten for each in field.opposition[player]]


@register
class ProgressiveScore(TieBreak):
    code = "PS"
    name = gettext_noop("Progressive score")
    short = gettext_noop("PS")
    meaning = gettext_noop("The running total after each round, added up, so that early wins count for more.")

    def parts(self, player: str, field: Field) -> Sequence[Fraction]:
        return list(accumulate(outcome.points for outcome in field.cards[player]))


@register
class OpponentsRating(TieBreak):
    code = "ARO"
    name = gettext_noop("Opponents' average rating")
    short = gettext_noop("ARO")
    meaning = gettext_noop(
        "The ratings that opponents had on entry, averaged over the matches played. The unrated are left out."
    )
    total = Total(lambda parts: Fraction(floor(mean(parts) + HALF)) if parts else None, MEAN.working)

    def parts(self, player: str, field: Field) -> Sequence[Fraction]:
        matches = [
            [field.ratings[opponent] for opponent, _ in outcome.meetings if opponent in field.ratings]
            for outcome in field.cards[player]
            if outcome.kind is Kind.PLAYED
        ]
        return [mean(ratings) for ratings in matches if ratings]

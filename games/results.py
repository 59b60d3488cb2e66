"""Turns what people enter (scores, places, or the winner alone) into ranks."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from clubs.errors import Refusal


class Result(NamedTuple):
    """How one seat finished. As entered, either part may be missing."""

    rank: int | None = None
    score: Decimal | None = None


def ranked(entered: Sequence[Result], scoring: str) -> list[Result]:
    """The same results with competition ranks (1, 1, 3).

    A place that is given holds, whatever the scores. The other seats fill the places left, by score; behind
    a named winner they may have no scores, and tie.
    """
    taken = Counter(result.rank for result in entered if result.rank is not None)
    if any(not 1 <= place <= len(entered) for place in taken):
        raise Refusal("bad-place", _("Places run from 1 to %(last)d here.") % {"last": len(entered)})
    covered = {place + step for place, count in taken.items() for step in range(count)}
    free = [place for place in range(1, len(entered) + 1) if place not in covered]
    scores = [result.score for result in entered if result.rank is None]
    known = sorted((score for score in scores if score is not None), reverse=scoring != "lowest")
    by_score = len(known) == len(scores) and scoring != "places"
    if len(scores) > 1 and not by_score:
        if known and scoring != "places":
            raise Refusal("missing-score", _("A score is missing. Give every score, or give the places."))
        if 1 not in taken and scoring == "places":
            raise Refusal("no-result", _("Scores do not decide this game. Give the places, or the winner."))
        if 1 not in taken:
            raise Refusal("no-result", _("Give the scores, the places, or at least the winner."))
    places = [
        result.rank or free[known.index(result.score or Decimal(0)) if by_score else 0] for result in entered
    ]
    best_first = sorted(places)
    return [
        Result(best_first.index(place) + 1, result.score)
        for place, result in zip(places, entered, strict=True)
    ]


def agree(one: Sequence[Result], other: Sequence[Result]) -> bool:
    """Whether two claims can both be true."""
    return all(
        a.rank == b.rank and (a.score == b.score or None in (a.score, b.score))
        for a, b in zip(one, other, strict=True)
    )


def results_as_json(results: Sequence[Result]) -> list[list[Any]]:
    return [[rank, None if score is None else f"{score.normalize():f}"] for rank, score in results]


def results_from_json(claim: Sequence[Sequence[Any]]) -> list[Result]:
    return [Result(rank, None if score is None else Decimal(score)) for rank, score in claim]

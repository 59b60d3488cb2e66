"""Estimates from a sample of games, each with its 95% confidence interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev

_Z = NormalDist().inv_cdf(0.975)
_SMALL_SAMPLE_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def share_of(wins: Sequence[float]) -> Estimate:
    """Wilson's interval. Shared wins, which count in part, make it a little wider than it need be."""
    share, pull = fmean(wins), _Z**2 / len(wins)
    middle = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, max(middle - reach, 0), min(middle + reach, 1))


def mean_of(values: Sequence[float]) -> Estimate:
    """Student's interval, for two values or more."""
    mean, reach = fmean(values), _student(len(values) - 1) * stdev(values) / sqrt(len(values))
    return Estimate(mean, mean - reach, mean + reach)


def _student(freedom: int) -> float:
    """The 97.5th percentile of t. Beyond the table, Fisher's expansion is within 0.01 of it."""
    first, second = (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return _SMALL_SAMPLE_T.get(freedom, _Z + first / freedom + second / freedom**2 + third / freedom**3)

"""The default model: a Gaussian belief about each player's skill, updated after every match.

A player's showing in a match is their skill, plus their seat's advantage, less what they lack in
practice, plus luck of variance 1. Each pair at the table is one TrueSkill comparison (Herbrich, Minka
and Graepel, 2006, table 1), and a table is the weighted sum of its pairs (after Weng and Lin, 2011).
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from math import erfc, exp, pi, prod, sqrt
from statistics import NormalDist

from ratings.skill.results import Result, Skill, Skills

_ROOT_HALF = sqrt(0.5)
_DENSITY = sqrt(2 / pi)  # over erfc, which is twice the normal distribution's tail
_FAR_BEHIND = -25.0  # standard deviations beyond which the tails underflow, and their limits are used
_PRACTICE_MATCHES = 8.0  # a newcomer's handicap has halved after this many
_TYPICAL_TABLES = 10.0  # how many scores' worth of trust the usual scatter gets, against a table's own
_LEAST_SCALING, _MOST_SCALING = 0.05, 4.0  # what a margin may do to an update


def seat_key(game: str, size: int) -> str:
    return f"{game}/{size}"


def pair_weight(size: int) -> float:
    """The worth of one pair's outcome, given that a table's pairs share their players' luck.

    Among equals, the sum of a player's pairs has slope (n - 1) / pi and variance (n² - 1) / (3 pi).
    Their ratio is the weight that makes the sum behave as a true likelihood does.
    """
    return 3 / (size + 1)


@dataclass(frozen=True, slots=True)
class Gaussian:
    """The model's settings for one club and game. The defaults serve until there is enough to fit."""

    spread: float = 0.3  # of skill among players, in units of luck
    drift: float = 0.3  # of a player's skill in a year, as a share of the spread
    newcomer: float = 0.0  # how far below the others a new player starts
    pull: float = 0.5  # how much a new player's first opponents tell about them
    practice: float = 0.1  # a further handicap at first, which fades with matches played
    margin: float = 0.6  # the share of the evidence that comes from scores rather than ranks
    margin_size: float = 1.0  # the gap in showing that a usual gap in score stands for
    tie: float = 0.1  # showings closer than this are a tie
    sharpness: float = 0.95  # scales every lead when it is turned into a chance
    unordered: float = 0.0  # the share of pairs whose order goes unrecorded, as only the winner is
    scatters: Mapping[str, float] = field(default_factory=dict)  # the usual scatter of scores, by game
    seats: Mapping[str, Sequence[float]] = field(default_factory=dict)  # advantages, by `seat_key`
    seat_errors: Mapping[str, Sequence[float]] = field(default_factory=dict)

    @property
    def pair_sharpness(self) -> float:
        """Unordered pairs count half each, which flattens chances: to 0.75 among three, 0.6 among four."""
        return self.sharpness * (1 - 0.8 * self.unordered)

    def variance_on(self, day: int, variance: float, last_day: int) -> float:
        """Time away makes a skill less certain, though never much less than a stranger's."""
        stranger = self.spread * self.spread
        drifted = stranger * self.drift * self.drift * max(day - last_day, 0) / 365
        return variance + drifted * (2 * stranger - variance) / (2 * stranger + drifted)

    def before(self, skills: Skills, players: Sequence[Hashable | None], day: int) -> list[Skill]:
        """What is believed about each player as they sit down."""
        stranger = self.spread * self.spread  # `variance_on`, written out: this loop is most of a replay
        daily, most = stranger * self.drift * self.drift / 365.0, 2.0 * stranger
        table: list[Skill] = []
        for player in players:
            skill = skills.get(player)
            if skill is None:
                known = [skills[other][0] for other in players if other in skills]
                start = self.pull * sum(known) / len(known) - self.newcomer if known else 0.0
                table.append((start, stranger, day, 0))
            else:
                mean, variance, last_day, matches = skill
                if day > last_day:
                    drifted = daily * (day - last_day)
                    variance += drifted * (most - variance) / (most + drifted)
                table.append((mean, variance, day, matches))
        return table

    def showings(self, table: Sequence[Skill], seats: Sequence[int | None], game: str) -> list[float]:
        """How well each player is expected to do from their seat."""
        handicap = self.practice * _PRACTICE_MATCHES
        means = [mean - handicap / (_PRACTICE_MATCHES + matches) for mean, _, _, matches in table]
        size = len(means)
        if any(seats) and (advantages := self.seats.get(seat_key(game, size))):
            for index, seat in enumerate(seats):
                if seat and 0 < seat <= size:
                    means[index] += advantages[seat - 1]
        return means

    def chance(self, lead: float, variance: float) -> float:
        """The chance of finishing ahead, a tie counting half, from a lead in showing and its variance."""
        return 0.5 * erfc(-_ROOT_HALF * self.pair_sharpness * lead / sqrt(2 + variance))

    def win_chances(self, showings: Sequence[float], variances: Sequence[float]) -> list[float]:
        """Each player's chance of the best showing, by summing over what that showing may be."""
        curves = [
            NormalDist(self.sharpness * showing, sqrt(1 + variance))
            for showing, variance in zip(showings, variances, strict=True)
        ]
        unit, chances = NormalDist(), []
        for index, own in enumerate(curves):
            others = curves[:index] + curves[index + 1 :]
            chances.append(
                sum(
                    unit.pdf(z) * prod(other.cdf(own.mean + z * own.stdev) for other in others)
                    for z in (step / 5 for step in range(-30, 31))
                )
            )
        return [chance / sum(chances) for chance in chances]

    def update(self, skills: Skills, result: Result, leads: list[float] | None = None) -> None:
        """Rate one match. `leads` collects each pair's standardised lead beforehand, for fitting."""
        day, game, players, ranks, seats, margins, scatter, winner_only = result
        table = self.before(skills, players, day)
        means = self.showings(table, seats, game)
        size = len(table)
        tie = self.tie

        # Each comparison sends both players a Gaussian message, kept as a force and a precision.
        forces, precisions = [0.0] * size, [0.0] * size
        for a in range(size - 1):
            mean_a, variance_a, rank_a = means[a], table[a][1], ranks[a]
            for b in range(a + 1, size):
                variance_b = table[b][1]
                scale = 1.0 / sqrt(2.0 + variance_a + variance_b)
                lead = (mean_a - means[b]) * scale
                if leads is not None:
                    leads.append(lead)
                if rank_a != ranks[b]:
                    t = lead - tie * scale
                    v = (
                        _DENSITY * exp(-0.5 * t * t) / erfc(-_ROOT_HALF * t)
                        if t > _FAR_BEHIND
                        else -t - 1 / t
                    )
                    w = v * (v + t)
                elif winner_only:
                    continue
                else:
                    v, w = _tied(lead, tie * scale)
                v *= scale
                w *= scale * scale
                kept = 1.0 - variance_a * w
                forces[a] += v / kept
                precisions[a] += w / kept
                kept = 1.0 - variance_b * w
                forces[b] -= v / kept
                precisions[b] += w / kept

        weight = pair_weight(size)
        usual = self.scatters.get(game) if margins else None
        if usual:
            # Scores are read against a blend of the usual scatter and this table's, so a rout counts
            # for more than a close match, but never without limit.
            ratio = scatter / usual
            blend = (_TYPICAL_TABLES + (size - 1) * ratio * ratio) / (_TYPICAL_TABLES + size - 1)
            per_point = self.margin_size / (usual * sqrt(blend))
            centre, share = sum(means) / size, self.margin
            score_precision = share * (size - 1) / size
            rank_weight = weight * (1 - share)
        for index, player in enumerate(players):
            if player is None:
                continue
            mean, variance, _, matches = table[index]
            force, precision = forces[index], precisions[index]
            after = variance / (1.0 + variance * weight * precision)
            step = after * weight * force
            if usual and step:
                surprise = margins[index] * per_point - (means[index] - centre)
                after = variance / (1.0 + variance * (rank_weight * precision + score_precision))
                scaling = after * (rank_weight * force + share * surprise) / step
                if scaling < _LEAST_SCALING:
                    scaling = _LEAST_SCALING
                elif scaling > _MOST_SCALING:
                    scaling = _MOST_SCALING
                step *= scaling
            skills[player] = (mean + step, after, day, matches + 1)


def _tied(lead: float, tie: float) -> tuple[float, float]:
    """TrueSkill's v and w for a draw: the shift and the shrinkage of a normal cut to within `tie` of 0."""
    near, far = abs(lead) - tie, abs(lead) + tie
    if -near < _FAR_BEHIND or tie < 1e-4:
        v, w = -near, 1.0
    else:
        mass = (erfc(_ROOT_HALF * near) - erfc(_ROOT_HALF * far)) / _DENSITY
        at_near, at_far = exp(-0.5 * near * near), exp(-0.5 * far * far)
        v = (at_far - at_near) / mass
        w = v * v + (far * at_far - near * at_near) / mass
    return (v if lead > 0 else -v), w

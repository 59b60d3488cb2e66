"""How well the ratings predict, and how fast they replay, beside the openskill and trueskill packages.

    python -m benchmarks.prediction [HISTORY.csv ...]

Without files it uses invented clubs. A file has the columns game_id, date, player, seat, score and rank.
"""

import csv
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from datetime import date
from itertools import combinations, groupby
from pathlib import Path
from statistics import NormalDist, fmean
from typing import Any

import trueskill
from openskill.models import PlackettLuce

from benchmarks.histories import CLUBS, History
from ratings.skill import Elo, Place, Rater, Result, Tally, backtest


class OpenSkill:
    def __init__(self) -> None:
        self.model = PlackettLuce()
        self.ratings: dict[Hashable, Any] = defaultdict(self.model.rating)

    def chance(self, a: Hashable, b: Hashable) -> float:
        return float(self.model.predict_win([[self.ratings[a]], [self.ratings[b]]])[0])

    def rate(self, players: Sequence[Hashable], ranks: Sequence[int]) -> None:
        teams = self.model.rate([[self.ratings[player]] for player in players], ranks=list(ranks))
        self.ratings.update((player, team[0]) for player, team in zip(players, teams, strict=True))


class TrueSkill(OpenSkill):
    def __init__(self) -> None:
        self.model = trueskill.TrueSkill()
        self.ratings = defaultdict(trueskill.Rating)

    def chance(self, a: Hashable, b: Hashable) -> float:
        first, second = self.ratings[a], self.ratings[b]
        spread = (2 * trueskill.BETA**2 + first.sigma**2 + second.sigma**2) ** 0.5
        return NormalDist().cdf((first.mu - second.mu) / spread)


def peer_loss(results: Sequence[Result], peer: OpenSkill) -> float:
    tally = Tally()
    for _, group in groupby(enumerate(results), lambda item: item[1].day):
        that_day = list(group)
        for index, result in that_day:
            if index >= len(results) // 2:
                for a, b in combinations(range(len(result.players)), 2):
                    tally.add(peer.chance(result.players[a], result.players[b]), result.outcome(a, b))
        for _, result in that_day:
            peer.rate(result.players, result.ranks)
    return tally.log_loss


def read(path: Path) -> History:
    history = []
    with path.open(encoding="utf-8", newline="") as file:
        for _, group in groupby(csv.DictReader(file), lambda row: row["game_id"]):
            rows = list(group)
            places = [
                Place(
                    row["player"],
                    int(row["rank"]),
                    int(row["seat"]) if row["seat"] else None,
                    float(row["score"]) if row["score"] else None,
                )
                for row in rows
            ]
            history.append((date.fromisoformat(rows[0]["date"]), places))
    return history


def seconds(work: Callable[[], object]) -> float:
    """The best of three runs, in processor time."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def replay_speedup(history: History, fitted: Rater) -> float:
    """Both start from the same plain places. Ours runs with its fitted seats and margins."""

    def ours() -> None:
        rater = Rater(fitted.model)
        for played_on, places in history:
            rater.rate(Result.of(played_on, places))

    def theirs() -> None:
        peer = OpenSkill()
        for _, places in history:
            peer.rate([place.player for place in places], [place.rank for place in places])

    return seconds(theirs) / seconds(ours)


def main(paths: Sequence[str]) -> None:
    histories = {Path(path).stem: read(Path(path)) for path in paths}
    histories = histories or {name: club.history(seed=1) for name, club in CLUBS.items()}
    print(f"{'Log-loss':18}{'Gamut':>8}{'Elo':>8}{'TrueSkill':>11}{'OpenSkill':>11}{'Gain':>8}{'Replay':>8}")
    gains, speedups = [], []
    for name, history in histories.items():
        results, rater = [Result.of(*match) for match in history], Rater()
        ours, elo = backtest(results, rater).log_loss, backtest(results, Rater(Elo())).log_loss
        true, open_ = peer_loss(results, TrueSkill()), peer_loss(results, OpenSkill())
        gains.append(1 - ours / min(elo, true, open_))
        speedups.append(replay_speedup(history, rater))
        print(f"{name:18}{ours:8.4f}{elo:8.4f}{true:11.4f}{open_:11.4f}{gains[-1]:8.1%}{speedups[-1]:7.1f}×")
    print(f"Mean gain on each history's best peer: {fmean(gains):.1%} (target: at least 1%)")
    print(f"Slowest replay: {min(speedups):.1f}× openskill's speed (target: at least 2×)")


if __name__ == "__main__":
    main(sys.argv[1:])

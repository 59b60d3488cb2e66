"""Fits recover what was planted in invented histories, and forecasts never see the future."""

import random
from dataclasses import astuple, replace
from datetime import date, timedelta
from math import isfinite

import pytest

from benchmarks.histories import CLUBS, Club
from ratings.skill import COIN, Elo, Gaussian, Place, Rater, Result, backtest, fitting, forecasts, seat_key


def results_of(club, seed=1):
    return [Result.of(*match) for match in club.history(seed)]


def fitted(results):
    model = Gaussian()
    for _ in range(4):
        model = fitting.refit(model, results)
    return model


def test_an_advantage_planted_for_one_seat_of_four_is_recovered():
    model = fitted(results_of(Club(matches=600, seats=(0, 0, 0.4, 0))))
    key = seat_key("", 4)
    for found, error, truth in zip(
        model.seats[key], model.seat_errors[key], (-0.1, -0.1, 0.3, -0.1), strict=True
    ):
        assert abs(found - truth) < 2.5 * error < 0.12


@pytest.mark.parametrize("seed", range(3))
def test_no_seat_advantage_is_found_where_there_is_none(seed):
    model = fitted(results_of(Club(matches=300, seats=(0, 0, 0, 0)), seed))
    key = seat_key("", 4)
    for found, error in zip(model.seats[key], model.seat_errors[key], strict=True):
        assert abs(found) < 1.96 * error  # the interval that the page shows includes zero


def test_a_game_of_luck_is_told_from_a_game_of_skill():
    assert fitted(results_of(Club(matches=300, spread=0, drift=0))).spread < 0.2
    assert fitted(results_of(Club(matches=300, spread=1.2))).spread > 0.7


def test_a_game_of_pure_luck_is_not_predicted_with_confidence():
    assert backtest(results_of(CLUBS["pure luck"]), Rater()).log_loss < COIN + 0.003


def test_a_lucky_game_with_large_scores_is_predicted_better_than_by_elo():
    results = results_of(replace(CLUBS["mahjong club"], matches=300))
    assert backtest(results, Rater()).log_loss < backtest(results, Rater(Elo())).log_loss


def test_no_result_of_a_day_or_a_later_one_affects_its_forecasts():
    history = Club(matches=72, members=6, seats=(0.3, 0, 0, 0), points=(10,)).history(seed=1)
    cut, rng = 42, random.Random(1)  # the first match of a night in which a refit falls
    altered = history[:cut]
    for played_on, places in history[cut:60]:
        ranks = rng.sample(range(1, 5), 4)
        altered.append(
            (played_on, [p._replace(rank=r, score=-900 * r) for p, r in zip(places, ranks, strict=True)])
        )

    def expectations(matches):
        results = [Result.of(*match) for match in matches]
        pairs = zip(results, forecasts(results, Rater()), strict=True)
        return [dict(zip(r.players, zip(f.showings, f.skills, strict=True), strict=True)) for r, f in pairs]

    real, other = expectations(history), expectations(altered)
    assert real[: cut + 6] == other[: cut + 6]
    assert real[cut + 6] != other[cut + 6]


@pytest.mark.parametrize(
    "places",
    [
        [Place(name, 1, seat, 7) for seat, name in enumerate("abc", 1)],
        [Place("a", 1, 1, 1e9), Place("b", 2, 2, 0)],
        [Place(number, number, number) for number in range(1, 21)],
        [Place("a", 1, 9), Place(None, 2, 9)],
    ],
    ids=["nothing but ties", "always the same rout", "a table of twenty", "a guest and impossible seats"],
)
def test_a_history_of_one_match_repeated_gives_finite_numbers(places):
    results = [Result.of(date(2024, 1, 1) + timedelta(days=day), places) for day in range(40)]
    rater = Rater()
    assert isfinite(backtest(results, rater).log_loss)
    assert all(isfinite(value) for skill in rater.skills.values() for value in skill)
    assert all(isfinite(value) for value in astuple(rater.model) if isinstance(value, float))


def test_a_history_longer_than_the_window_keeps_its_ratings_at_a_refit(monkeypatch):
    monkeypatch.setattr(fitting, "WINDOW", 30)
    results, rater = results_of(Club(matches=60)), Rater()
    due = [rater.rate(result) for result in results]
    skills = dict(rater.skills)
    assert due[-1]
    assert rater.refit(results) == {}
    assert rater.skills == skills
    assert rater.model == fitting.refit(Gaussian(), results[30:])

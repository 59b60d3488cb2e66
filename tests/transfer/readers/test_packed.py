"""Rows and matches wait packed, and a history of many blocks reads as a short one does."""

import datetime as dt
import random

import pytest

from transfer.readers import packed
from transfer.readers.packed import Packed

from .helpers import history, order, orders


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(packed, "_ITEMS_A_BLOCK", 3)
    monkeypatch.setattr(packed, "_ITEMS_A_PILE", 7)


@pytest.mark.parametrize("seed", range(10))
def test_it_answers_as_a_list_does(small_blocks, seed):
    rng, ours, plain = random.Random(seed), Packed(), []
    for _ in range(12):
        more = [rng.randrange(100) for _ in range(rng.randrange(8))]
        ours.extend(rng.choice([Packed, list])(more))
        plain += more
        part = slice(rng.randint(-9, 9), rng.choice([None, rng.randint(-9, 30)]), rng.choice([1, 4, -1]))
        assert (len(ours), ours[part]) == (len(plain), plain[part])
    assert (list(ours), list(reversed(ours)), ours[-1]) == (plain, plain[::-1], plain[-1])
    assert list(ours.sorted_by([n % 5 for n in plain])) == sorted(plain, key=lambda n: n % 5)
    assert ours == plain
    assert ours != plain[:-1]
    assert ours != [*plain[:-1], -1]
    with pytest.raises(IndexError):
        ours[len(plain)]


def test_a_loop_changes_only_its_copies():
    lists = Packed([[1], [2]])
    for each in lists:
        each.clear()
    assert lists == [[1], [2]]


def test_a_shuffled_history_comes_out_in_the_order_played(small_blocks):
    rng, rows, expected = random.Random(1), [], []
    for number in range(40):
        day, names = dt.date(2025, 1, 1) + dt.timedelta(number // 4), rng.sample(["Ana", "Ben", "Cy"], 2)
        rows += [f"{number + 1},{day},{name},{9 - at}" for at, name in enumerate(names)]
        expected.append((day, " > ".join(names)))
    rng.shuffle(rows)
    matches = history("\n".join(["game_id,date,player,score", *rows])).matches
    assert [(match.date, order(match)) for match in matches] == expected


def test_the_same_score_wins_one_match_and_loses_another():
    assert orders("Date,Ana,Ben\n2025-01-14,20,10\n2025-01-15,20,30") == ["Ana > Ben", "Ben > Ana"]


def test_numbers_that_are_places_in_one_game_stay_scores_in_another():
    rows = ["Date,Game,Ana,Ben,Cy", "2025-01-14,Race,1,2,3", "2025-01-15,Race,1,3,2", "2025-01-16,Go,1,2,9"]
    assert orders("\n".join(rows)) == ["Ana > Ben > Cy", "Ana > Cy > Ben", "Cy > Ben > Ana"]


def test_a_repeated_pair_of_partners_is_split_every_time():
    rows = ["Date,Winner,Loser", *["2025-01-14,Ana & Ben,Cy & Dai"] * 2, "2025-01-15,Ana & Cy,Ben & Dai"]
    assert orders("\n".join(rows)) == [*["Ana = Ben > Cy = Dai"] * 2, "Ana = Cy > Ben = Dai"]

"""Rows that may be a match which was entered by hand, or came in a sheet too short to be known again."""

import datetime as dt

import pytest

from tests.factories import make_players, play

from .helpers import bring, results
from .test_repeats import figures

DUEL = "Date,Game,Winner,Loser\n2025-03-07,Go,Ana,Ben\n"
SCORES = "Date,Game,Ana,Ben,Cy,Dai,Anna\n"


@pytest.fixture
def entered(club):
    make_players(club, "Dai")
    return play(club, {"Ana": 41, "Ben": 35, "Cy": 20}, day=dt.date(2025, 3, 7))


@pytest.mark.parametrize(
    "row",
    [
        "2025-03-07,Catan,41,36,20,,",
        "2025-03-07,Catan,1,2,3,,",
        "2025-03-07,Azul,41,35,20,,",
        "2025-03-08,Catan,41,35,20,,",
        "2025-03-04,Catan,41,35,20,,",
        "2025-03-07,Catan,41,35,,20,",
        "2025-03-07,Catan,41,35,,,",
        "2025-03-07,Catan,,35,20,,41",
    ],
    ids=["a score", "the result", "the game", "later", "earlier", "a player", "a player less", "a spelling"],
)
@pytest.mark.parametrize(("answer", "count"), [("correct", 2), ("add", 3)])
def test_a_match_entered_by_hand_that_a_file_states_differently_is_asked_about_once(
    club, entered, row, answer, count
):
    log = f"{SCORES}2025-02-28,Catan,50,60,70,,\n{row}\n"
    assert figures(club, log) == (1, 0, 1)
    bring(club, log, changed=answer)
    assert len(results(club)) == count
    assert figures(club, log + "2025-03-14,Catan,11,22,33,,") == (1, 2, 0)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("2025-03-07,Catan,41,35,20,,\n2025-03-07,Catan,11,22,33,,", (1, 1, 0)),
        ("2025-03-07,Catan,11,22,33,,\n2025-03-07,Catan,40,35,20,,", (1, 0, 1)),
        ("2025-03-07,Azul,11,22,33,,", (1, 0, 0)),
        ("2025-03-14,Catan,41,35,20,,", (1, 0, 0)),
        ("2025-03-07,Catan,11,,,22,", (1, 0, 0)),
    ],
    ids=["another row is it", "only the likeliest", "another game and result", "next week", "another table"],
)
def test_other_matches_of_those_people_are_new(club, entered, rows, expected):
    assert figures(club, SCORES + rows) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ana", "Anna"),
        ("Ana,Ben", "Ana Li,Ben Oke"),
        ("Ana,Ben", "Ben,Ana"),
        ("03-07", "02-07"),
        ("Go", "Hex"),
    ],
)
@pytest.mark.parametrize("grown", [0, 1])
def test_a_lone_duel_that_is_retyped_is_asked_about(club, old, new, grown):
    bring(club, DUEL)
    retyped = (DUEL + "2025-03-14,Go,Cy,Dai\n" * grown).replace(old, new)
    assert figures(club, retyped) == (grown, 0, 1)
    bring(club, retyped, changed="correct")
    assert (len(results(club)), figures(club, retyped)) == (1 + grown, (0, 1 + grown, 0))


def test_a_tiny_sheet_may_grow_on_its_evening_and_change_its_game(club):
    log = DUEL + "2025-03-07,Go,Ben,Ana\n"
    bring(club, log)
    assert figures(club, (log + "2025-03-07,Go,Cy,Ana\n").replace("Go", "Hex")) == (1, 0, 2)
    assert figures(club, (DUEL + "2025-03-07,Go,Cy,Ana\n").replace("Go", "Hex")) == (2, 0, 0)


@pytest.mark.parametrize("row", ["2025-03-08,Go,Ana,Ben", "2025-03-07,Go,Ana,Cy", "2025-03-07,Hex,Ben,Ana"])
def test_a_file_for_each_duel_raises_no_question(club, row):
    make_players(club, "Cy")
    bring(club, DUEL)
    assert figures(club, f"Date,Game,Winner,Loser\n{row}") == (1, 0, 0)

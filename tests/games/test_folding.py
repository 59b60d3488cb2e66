"""A club that plays on results alone does not meet what only games with an engine offer."""

import re

import pytest

from tests.factories import as_player, client_for, make_game, make_players
from tests.games.distance.games import begun

FOLD = re.compile(r'<details id="engine-games".*?</details>', re.DOTALL)
WAYS_IN = re.compile(r'(?:href|action)="(?:/c/meeples)?/(recorder|records|practice|rules|plays?)/')


@pytest.fixture
def phone(club):
    make_game(club, "Catan")
    return client_for(as_player(*make_players(club, "Cy")))


@pytest.mark.parametrize("page", ["", "me/", "matches/", "games/"])
def test_the_ways_in_come_out_with_the_first_match_of_a_game_with_an_engine(phone, club, page):
    def in_sight():
        return set(WAYS_IN.findall(FOLD.sub("", phone.get(f"/c/meeples/{page}").text)))

    assert in_sight() == set()
    begun(club)
    assert in_sight() >= {"practice", "rules"}
    assert ("recorder" in in_sight()) == (page in ("me/", "matches/"))


@pytest.mark.parametrize("page", ["me/", "matches/"])
def test_the_fold_has_every_way_in(phone, page):
    [fold] = FOLD.findall(phone.get(f"/c/meeples/{page}").text)
    assert "<summary>Chess, Continuum, Zodiac Zoo</summary>" in fold
    assert len(set(WAYS_IN.findall(fold))) == 5

"""Columns that only their cells, or their neighbours, explain."""

import pytest

from .helpers import evenings, history, log, order, orders, question, read_twice
from .test_doubts import doubts


@pytest.mark.parametrize(
    "text",
    [
        log("Ana,Ben,Cy,Notes,Moths", "7,6,5,fun,6", "6,7,9,,5", "8,6,7,long,4"),
        log("Moths,Game,Ana,Ben,Cy", "6,Catan,7,6,5", "5,Catan,6,7,9"),
        log("Ana,Ben,Cy,Moths,Winner", "10,8,7,11,Ana", "6,10,8,3,Ben", "7,8,10,12,Cy", "10,6,5,5,Ana"),
        log("Game,Ana,Ben,Cy,Moths", "Go,10,8,7,31", "Azul,60,70,81,18", "Go,7,10,6,25", "Azul,77,66,58,12"),
        evenings("Ana,Ben,Cy,Moths", "7,6,5,6|4,8,9,6|5,7,3,6", "6,7,9,8|9,4,5,8"),
        log("Ana,Ben,Moths (kg)", "7,6,5", "4,8,6"),
        log("Ana,Ben,Moths %", "7,6,5", "4,8,6"),
    ],
    ids=["after", "before", "beats winners", "same in any game", "same all day", "unit", "sign"],
)
def test_figures_like_the_scores_are_asked_about_if_anything_sets_them_apart(text):
    assert [heading[:5] for heading in question(text)[1]] == ["Moths"]


@pytest.mark.parametrize(
    "text",
    [
        log("Ana,Ben,Cy,Notes,Dov", "7,6,5,fun,", "6,7,9,,5", "8,6,7,long,4"),
        log(
            "Ana,Ben,Cy,Dov,Winner", "10,8,7,11,Ana", "6,10,8,3,Ben", "7,8,10,9,Cy", "9,6,5,5,Ana", "1,2,3,4,"
        ),
        log("Game,Ana,Ben,Cy,Dov", "Go,10,8,7,4", "Azul,60,70,81,38", "Go,7,10,6,12", "Azul,77,66,58,90"),
        evenings("Ana,Ben,Cy,Dov", "7,6,5,6|4,8,9,6|5,7,3,4", "6,7,9,8|9,4,5,8"),
    ],
    ids=["newcomer", "one slip", "follows the game", "some equal scores"],
)
def test_a_player_is_not_asked_about(text):
    assert "Dov" in orders(text)[-1]


@pytest.mark.parametrize(
    ("heading", "played", "cancelled"),
    [
        ("cancelled", "no", "yes"),
        ("Canceled?", "", "x"),
        ("IS_DELETED", "False", "True"),
        ("Void", "0", "1"),
        ("deleted_at", "", "2025-03-22 10:00"),
        ("Status", "completed", "void"),
        ("Weather", "", "Postponed"),
    ],
)
def test_a_cancelled_match_is_left_out(heading, played, cancelled):
    for text in (
        log(f"Winner,Loser,{heading}", f"Ana,Ben,{played}", f"Ben,Ana,{cancelled}"),
        log(f"Ana,Ben,{heading}", f"3,1,{played}", f"2,,{cancelled}"),
        evenings(f"Player,Score,{heading}", f"Ana,3,{played}|Ben,1,", f"Ana,1,{cancelled}|Ben,2,"),
    ):
        assert list(map(order, read_twice(text))) == ["Ana > Ben"]
        assert [(row.reason, row.is_fault) for row in history(text).left_out] == [("it was cancelled", False)]


@pytest.mark.parametrize(("heading", "cell"), [("Result", "1-0"), ("Winner", "Ana")])
def test_cancelled_in_place_of_a_result(heading, cell):
    assert orders(log(f"White,Black,{heading}", f"Ana,Ben,{cell}", "Ben,Ana,Cancelled")) == ["Ana > Ben"]


@pytest.mark.parametrize(
    "text",
    [
        log("Winner,Loser,Status", "Ana,Ben,1"),
        log("Winner,Loser,Status", "Ana,Ben,yes"),
        evenings("Player,Score,Status", "Ana,3,finished|Ben,1,abandoned"),
    ],
)
def test_a_status_that_cancels_nothing(text):
    assert orders(text) == ["Ana > Ben"]


@pytest.mark.parametrize(
    ("headings", "first", "second"),
    [
        ("t1p1,t1p2,t2p1,t2p2,Losing team", "1", "2"),
        ("Team A 1,Team A 2,Team B 1,Team B 2,Losers", "A", "Team B"),
        ("red1,red2,blue1,blue2,Loser", "Red", "blue"),
    ],
)
def test_the_loser_is_called_as_a_winner_is(headings, first, second):
    text = log(headings, f"Ana,Ben,Cy,Di,{first}", f"Ana,Cy,Ben,Di,{second}", "Ana,Di,Ben,Cy,draw")
    expected = ["Cy = Di > Ana = Ben", "Ana = Cy > Ben = Di", "Ana = Ben = Cy = Di"]
    assert list(map(order, read_twice(text))) == expected


def test_four_players_and_a_losing_team_are_asked_about_as_pairs():
    text = log("Player 1,Player 2,Player 3,Player 4,Losing team", "Ana,Ben,Cy,Di,1", "Ana,Cy,Ben,Di,2")
    assert orders(text, columns=question(text)[0]) == ["Cy = Di > Ana = Ben", "Ana = Cy > Ben = Di"]


def test_words_that_recur_beside_a_whole_match_stop_nothing_in_a_short_log():
    read = history(log("Winner,Loser,Light,Mood", "Ana,Ben,Good,Bad", "Ben,Ana,Bad,Good"))
    assert doubts(read) == {"Light": "aside", "Mood": "aside"}


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        (log("Ana,Ben,Light,Mood", "3,1,Good,Bad", "2,4,Bad,Good"), ["Ana", "Ben"]),
        (log("P1,Helper,Aide,P2,Result", "Ana,Cy,Di,Ben,1-0", "Ben,Di,Cy,Ana,0-1"), ["Helper", "Aide"]),
    ],
)
def test_words_that_may_be_the_players_are_asked_about(text, doubted):
    assert question(text)[1] == doubted


@pytest.mark.parametrize(
    ("headings", "first", "second", "roles"),
    [
        ("Corp,Runner,Winner", "Ana,Ben,Corp", "Ben,Ana,Runner", "Corp Runner"),
        ("Corp,Runner,Runner score,Corp score", "Ana,Ben,3,7", "Ben,Ana,7,0", "Corp Runner"),
        ("corp_player,runner_player,winner", "Ana,Ben,Ana", "Ben,Ana,Ana", "corp runner"),
        ("Attacker,Defender,Winner", "Ana,Ben,Ana", "Ben,Ana,Ana", "Attacker Defender"),
        ("Cats,Birds,Winner", "Ana,Ben,Cats", "Ben,Ana,Birds", "Cats Birds"),
        ("Fox player,Hound player,Fox points,Hound points", "Ana,Ben,2,1", "Ben,Ana,0,3", "Fox Hound"),
    ],
)
def test_headings_over_names_are_roles(headings, first, second, roles):
    one, other = roles.split()
    assert [
        [(s.name, s.role, s.rank) for s in m.seats] for m in read_twice(log(headings, first, second))
    ] == [
        [("Ana", one, 1), ("Ben", other, 2)],
        [("Ben", one, 2), ("Ana", other, 1)],
    ]


@pytest.mark.parametrize(
    ("headings", "first", "second"),
    [("Egyik,Másik", "Ana", "Ana"), ("White,Black", "White", "Black"), ("Team A,Team B", "Team A", "Team B")],
)
def test_other_headings_are_roles_only_if_a_person_says_so(headings, first, second):
    text = log(f"{headings},Winner", f"Ana,Ben,{first}", f"Ben,Ana,{second}")
    assert {seat.role for match in read_twice(text) for seat in match.seats} == {""}
    described = history(text, columns=["date", "player_as", "player_as", "winner"])
    assert [seat.role for seat in described.matches[0].seats] == headings.split(",")


@pytest.mark.parametrize(("yes", "no"), [("x", ""), ("✓", "-"), ("TRUE", "FALSE")])
def test_ticks_under_the_names_say_who_played(yes, no):
    text = log("Ana,Ben,Cy,Winner", f"{yes},{yes},{no},Ana", f"{yes},{yes},{yes},Cy")
    assert list(map(order, read_twice(text))) == ["Ana > Ben", "Cy > Ana = Ben"]


def test_ticks_and_winners_that_all_differ_make_no_crosstable():
    assert len(orders("Date,Ana,Ben,Cy,Winner\n45730,x,x,,Ana\n45737,x,x,x,Cy\n45765,,x,x,Ben")) == 3


@pytest.mark.parametrize(
    "text",
    [
        log("Name,Opponent,Against,For", "Ana,Ben,4,6", "Ben,Ana,6,2"),
        log("player,opponent,gamesFor,gamesAgainst", "Ana,Ben,6,4", "Ben,Ana,2,6"),
        log("Name,Against,Result", "Ana,Ben,W", "Ben,Ana,L"),
        log("Home,Away,FTR", "Ana,Ben,H", "Ben,Ana,A"),
    ],
)
def test_a_duel_as_scorers_write_it(text):
    assert list(map(order, read_twice(text))) == ["Ana > Ben"] * 2


def test_posts_that_repeat_are_those_of_two_pairs():
    text = log("Attacker,Defender,Attacker,Defender,Score", "Ana,Ben,Cy,Di,10-3")
    assert orders(text) == ["Ana = Ben > Cy = Di"]


def test_commas_part_partners_but_not_a_surname_from_its_first_name():
    pairs = log("Winner,Loser", '"Ana, Ben","Cy, Di"', '"Ana, Cy","Ben, Di"')
    assert orders(pairs) == ["Ana = Ben > Cy = Di", "Ana = Cy > Ben = Di"]
    people = log("Winner,Loser", '"Li, Ana","Li, Ben"', '"Oke, Ana","Oke, Ben"')
    assert orders(people) == ["Li, Ana > Li, Ben", "Oke, Ana > Oke, Ben"]

"""Logs in the shapes that clubs give them, whose headings alone do not tell how to read them."""

import datetime as dt
import json
from zoneinfo import ZoneInfo

import pytest

from tests.shared import shared_file
from transfer.readers import UnreadableFile, read_path

from .helpers import evenings, history, log, order, orders, question, read_twice


@pytest.mark.parametrize(
    "name",
    [
        *("averaged-ranks", "doubles-columns", "doubles-partner-dropped", "form-timestamps", "money-result"),
        *("name-like-heading", "run-together-headings", "score-pad-rows", "timestamp-separators"),
        "wide-with-text-column",
    ],
)
def test_the_shared_untidy_files(name):
    expected = json.loads(shared_file(f"data/untidy/{name}.expected.json").read_text())["matches"]
    matches = read_path(shared_file(f"data/untidy/{name}.csv")).matches
    assert [(str(m.date), m.game, sorted([s.rank, s.name] for s in m.seats)) for m in matches] == [
        (match["date"], match["game"], sorted(match["places"])) for match in expected
    ]


@pytest.mark.parametrize(
    "text",
    [
        log("Egyik,Pontja,Másik,Övé", "Ana,5,Ben,3", "Ben,2,Ana,4"),
        log("Egyik,Másik,Állás", "Ana,Ben,3-1", "Ben,Ana,0-2"),
        log("Egyik,Másik,Bajnok", "Ana,Ben,Ana", "Ben,Ana,Ana"),
        log("Player 1,Player 2,Champ", "Ana,Ben,Ana", "Ben,Ana,Ana"),
        log("Player 1,Player 2,Loser", "Ana,Ben,Ben", "Ben,Ana,Ben"),
        log("Player 1,Player 2,p1_won", "Ana,Ben,1", "Ben,Ana,0"),
        log("Player A,Player B,Game", "Ana,Ben,1-0", "Ben,Ana,0-1"),
        log("Attacker,Defender,Attacker VP,Defender VP", "Ana,Ben,9,4", "Ben,Ana,2,5"),
        log("Winner,Loser,Referee", "Ana,Ben,Cy", "Ana,Ben,Ana"),
        log("Winner,Winner deck,Loser,Loser deck", "Ana,Elves,Ben,Orcs", "Ana,Orcs,Ben,Elves"),
        log("Team 1,Team 2,Team 1 rating,Team 2 rating,Score", "Ana,Ben,1500,1600,2-1", "Ben,Ana,9,8,0-2"),
        "2025-03-14,Ana,5,Ben,3\n2025-03-21,Ben,2,Ana,4",
        log("Player,Score,Opponent,Score", "Ana,5,Ben,3", "Ben,1,Ana,2"),
        log("Player 1,Role 1,Player 2,Role 2,Winner", "Ana,Fox,Ben,Hound,Fox", "Ben,Fox,Ana,Hound,Hound"),
        log("Home,Away,Score,Ground", "Ana,Ben,2-1,Ana", "Ben,Ana,0-1,Ben"),
        evenings("Player,Score,Chooser", "Ana,9,Ben|Ben,5,Ben", "Ana,4,Ana|Ben,2,Ana"),
        evenings("Player,Net winnings,Hours", "Ana,25,3|Ben,-25,4", "Ana,4,2|Ben,-4,5"),
        log("Ana,Ben", "W,L", "won,lost"),
        log("Ana place,Ben place", "1,2", "1,3"),
        log("Score [Ana],Score [Ben]", "9,2", "7,3"),
        log("points_Ben,points_Ana,cities_Ben,cities_Ana", "2,9,4,1", "3,7,2,2"),
        evenings("Player,Buy-in,Cash out", "Ana,20,45|Ben,60,55", "Ben,40,$30|Ana,10,$20"),
        evenings("Player,Winnings", "Ana,$45|Ben,$0", "Ben,-$3|Ana,$3"),
        evenings("Name,Won", "Ana,$45|Ben,$2", "Ben,$3|Ana,$30"),
        evenings("Player,Be,Ki,Egyenleg", "Ana,20,45,25|Ben,80,55,-25", "Ben,40,30,-10|Ana,10,20,10"),
        evenings("Player,Net,Balance", "Ana,5,5|Ben,-5,-5", "Ben,-1,-6|Ana,1,6"),
        evenings("Player,Birds,Eggs,All", "Ana,5,9,14|Ben,8,2,10", "Ben,6,1,7|Ana,1,7,8"),
        evenings(
            "Player,Category,Points", "Ana,Birds,5|Ben,Birds,8|Ana,Eggs,9|Ben,Eggs,2", "Ana,All,2|Ben,All,1"
        ),
    ],
)
def test_columns_told_by_their_cells(text):
    assert list(map(order, read_twice(text))) == ["Ana > Ben"] * 2


@pytest.mark.parametrize(
    "text",
    [
        log("Player 1,Faction 1,Score 1,Player 2,Faction 2,Score 2", "Ana,Elves,9,Ben,Orcs,4"),
        log("Player,Faction,Score,Player,Faction,Score", "Ana,Elves,9,Ben,Orcs,4"),
        log("Winner,Loser,Loser faction,Winner faction", "Ana,Ben,Orcs,Elves"),
        log("Ana faction,Ben faction,Ana score,Ben score", "Elves,Orcs,9,4"),
        log("Ana,Ana's character,Ben,Ben's character", "9,Elves,4,Orcs"),
        evenings("Player,Faction,Score", "Ana,Elves,9|Ben,Orcs,4"),
    ],
)
def test_factions_are_roles(text):
    (match,) = read_twice(text)
    assert [(s.name, s.rank, s.role) for s in match.seats] == [("Ana", 1, "Elves"), ("Ben", 2, "Orcs")]


def test_a_name_in_two_columns():
    (match,) = read_twice(evenings("Last name,First name,Score", "Li,Ana,9|Oke,Ben,4"))
    assert order(match) == "Ana Li > Ben Oke"


def test_a_game_s_letter_case_does_not_part_a_match():
    assert orders(evenings("Game,Player,Profit", "POKER,Ana,5|Poker,Ben,-5")) == ["Ana > Ben"]


def test_averaged_ranks_are_ties():
    assert orders(evenings("Player,Rank", "Ana,1.5|Ben,1.5|Cy,3")) == ["Ana = Ben > Cy"]
    assert orders(log("Ana,Ben,Cy", "1,2.5,2.5", "3,1.5,1.5")) == ["Ana > Ben = Cy", "Ben = Cy > Ana"]
    with pytest.raises(UnreadableFile, match=r"rank “2\.5” is not a whole number"):
        history(evenings("Player,Rank", "Ana,1|Ben,2|Cy,2.5"))


@pytest.mark.parametrize(
    "text",
    [
        evenings("Category,Ana,Ben", "Birds,5,8|Eggs,9,2|Total,14,10", "Birds,1,6|Eggs,2,1|Total,3,7"),
        evenings("Category,Ana,Ben", "Birds,5,8|Eggs,9,2", "Birds,1,6|Eggs,2,1"),
        evenings("What,Ana,Ben", "Birds,5,8|Eggs,9,2|Sum,14,10", "Birds,1,6|Eggs,2,1|Sum,3,7"),
        evenings("Category,Ana,Ben", "Birds,5,8|,9,2|Total,14,10", "Birds,1,6|Eggs,2,1|Total,3,7"),
        evenings("Round,Ana,Ben", "1,5,8|2,9,2|Total,14,10", "1,1,6|2,2,1|Total,3,7"),
        "Date,,Ana,Ben\n2025-03-14,Birds,5,8\n,Eggs,9,2\n,Total,14,10\n,Birds,1,6\n,Eggs,2,1\n,Total,3,7".replace(
            "\n,Birds", "\n2025-03-21,Birds"
        ),
    ],
)
def test_a_score_pad_is_one_match(text):
    assert [[seat.score for seat in match.seats] for match in read_twice(text)] == [[14, 10], [3, 7]]


def test_a_game_s_category_does_not_make_a_score_pad():
    assert len(read_twice(log("Category,Ana,Ben", "Party,5,8", "Euro,9,2"))) == 2


def test_players_columns_among_figures_that_derive_from_them():
    text = log(
        "Ana,Ben,Cy,Ana Elo,Ben Elo,Cy Elo,Ana aces,Ben aces,Mind,Gyűjtő,Ana,Ben,Duration,2,3",
        "9,5,1,1510,1500,1490,1,2,15,9,9,5,60,1,4",
        "2,7,,1505,1507,1490,0,2,9,11,11,12,45,0,2",
        "4,3,8,1503,1501,1499,3,1,15,15,15,15,50,2,2",
        "6,1,3,1509,1495,1498,1,1,10,21,21,16,55,1,1",
    )
    assert list(map(order, read_twice(text))) == [
        "Ana > Ben > Cy",
        "Ben > Ana",
        "Cy > Ana > Ben",
        "Ana > Cy > Ben",
    ]


def test_a_column_that_outscores_the_winners_is_no_player():
    read = history(log("Ana,Ben,Cy,Sheep,Winner", "10,5,6,14,Ana", "7,10,6,12,Ben", "7,9,10,11,Cy"))
    assert list(map(order, read.matches)) == ["Ana > Cy > Ben", "Ben > Ana > Cy", "Cy > Ben > Ana"]
    assert read.outline.doubts[4] == "unlike"


def test_teams_under_the_players_names():
    matches = read_twice(log("Ana,Ben,Cy,Dov,Winner", "A,A,B,B,A", "A,B,A,B,B"))
    assert list(map(order, matches)) == ["Ana = Ben > Cy = Dov", "Ben = Dov > Ana = Cy"]


def test_a_player_who_came_once_is_found_in_a_long_sheet():
    rows = [f"2025-03-14,{n % 7 + 5},{n % 5},{'20' * (n == 777)}" for n in range(1500)]
    assert orders("\n".join(["Date,Ana,Ben,Cy", *rows]))[777] == "Cy > Ana > Ben"


def test_a_heading_is_a_name_only_over_figures_like_the_other_players():
    assert orders(log("Elo,Ana,Ben", "71,60,55")) == ["Elo > Ana > Ben"]
    assert orders(log("Elo,Ana,Ben", "1512,60,55")) == ["Ana > Ben"]
    assert orders(log("Ana,Ben,Pot,Winner", "60,55,71,Pot")) == ["Pot > Ana > Ben"]
    assert orders(log("Sam,Sam Lee,Ana White,Ben West", "4,3,2,1")) == [
        "Sam > Sam Lee > Ana White > Ben West"
    ]


@pytest.mark.parametrize(
    ("text", "guess", "doubted"),
    [
        (
            log("Ana,Ben,Cy,Temperature", "71,60,65,18", "68,77,62,21", "80,66,70,16"),
            "date own_score own_score own_score own_score",
            ["Temperature"],
        ),
        (log("Ana score,Ben score,Cy", "7,6,5"), "date own_score own_score ignore", ["Cy"]),
        (log("Ana,Ben,Temp", "7,6,5", "4,8,6"), "date own_score own_score own_score", ["Temp"]),
        (log("Ana,Ben,Patio °C", "7,6,5", "4,8,6"), "date own_score own_score own_score", ["Patio °C"]),
        (log("Winner,Helper,Loser", "Ana,Ben,Cy", "Cy,Ana,Ben"), "date place:1 place:1 place:2", ["Helper"]),
        (
            log("Ana,Ben,Cy,Winner,Loser", "4,5,6,Cy,Ana", "7,5,6,Ana,Ben", "7,9,6,Ben,Cy"),
            "date own_score own_score own_score winner ignore",
            ["Ana", "Ben", "Cy", "Winner", "Loser"],
        ),
        (log("Egyik,Másik", "Ana,Ben", "Ben,Ana"), "date place:1 place:2", ["Egyik", "Másik"]),
        (
            log("P1,P2,P3,P4,Score 1,Score 2", "Ana,Ben,Cy,Dov,10,4"),
            "date player:1 player:1 player:2 player:2 score:1 score:2",
            ["P1", "P2", "P3", "P4"],
        ),
        (
            evenings("Player,Birds,Eggs", "Ana,5,9|Ben,8,2", "Ben,6,1|Ana,1,7"),
            "date player:1 score:1 score:1",
            ["Birds", "Eggs"],
        ),
    ],
)
def test_a_question_comes_with_a_guess_that_answers_it(text, guess, doubted):
    assert question(text) == (guess.split(), doubted)
    assert history(text, columns=guess.split()).matches


@pytest.mark.parametrize(
    ("columns", "row", "ranks"),
    [
        ("loser winner", "Ana,Ben", {"Ben": 1, "Ana": 2}),
        ("winner loser winner loser", "Ana,Ben,Cy,Dov", {"Ana": 1, "Cy": 1, "Ben": 3, "Dov": 3}),
        ("winner loser loser", "Ana,Ben,Cy", {"Ana": 1, "Ben": 2, "Cy": 2}),
    ],
)
def test_columns_said_to_hold_winners_and_losers_name_the_players(columns, row, ranks):
    text = log(",".join("WXYZ"[: len(ranks)]), row)
    [match] = history(text, columns=["date", *columns.split()]).matches
    assert {seat.name: seat.rank for seat in match.seats} == ranks


def test_a_row_for_each_player_in_an_unknown_language_makes_no_players_of_its_headings():
    assert "Játékos" in question(evenings("Játékos,Pont,Hely", "Ana,9,1|Ben,4,2", "Ben,8,1|Ana,2,2"))[1]


@pytest.mark.parametrize(
    "text",
    [
        "Rk.,Name,1.Rd,2.Rd,Pts.\n1,Ana,4w1,2b1,2\n2,Ben,3w1,1w0,1\n3,Cy,2b0,4w1,1\n4,Dov,1b0,3b0,0",
        "No,Name,Round 1,Round 2,Total\n1,Ana,W4,W2,2\n2,Ben,W3,L1,1\n3,Cy,L2,W4,1\n4,Dov,L1,L3,0",
        ",Ana,Ben,Cy\nAna,x,1,½\nBen,0,x,1\nCy,½,0,x",
        "#,Player,1,2,3,Points\n1,Ana,*,1,1,2\n2,Ben,0,*,1,1\n3,Cy,0,0,*,0",
    ],
)
def test_a_crosstable_is_refused_by_name(text):
    with pytest.raises(UnreadableFile, match="is a crosstable"):
        history(text, game="Chess", undated=dt.date(2025, 5, 17))


@pytest.mark.parametrize(
    "cell",
    [
        *("2025/03/14 2:30:00 PM GMT-5", "2025/03/15 1:00:00 AM GMT+5:30", "2025/03/15 4:30:00 午前 GMT+9"),
        *("2025/03/14 8:30:00 p. m. GMT+1", "2025-03-14_20-30-00", "2025-03-14-20-30-00", "2025-03-14 20.30"),
        *("20250314_203000", "20250314T193000Z", "20250314203000", "2025_03_14_20_30", "14.03.2025 20h30"),
        *("2025-03-14T19-30-00-123Z", "2025-03-14 19:30:00.123456+00:00", "Fri Mar 14 19:30:00 UTC 2025"),
        *("Fri Mar 14 2025 20:30:00 GMT+0100 (Central European Standard Time)", "March 14, 2025 at 8:30pm"),
        *("Fri, 14 Mar 2025 19:30:00 GMT", "1741980600", "1741980600000000"),
    ],
)
def test_timestamps_as_forms_and_scripts_write_them(cell):
    (match,) = history(f"ts;Winner;Loser\n{cell};Ana;Ben", time_zone=ZoneInfo("Europe/Berlin")).matches
    assert (match.date, match.time) == (dt.date(2025, 3, 14), dt.time(20, 30))


def test_a_description_reaches_what_no_heading_tells():
    text = log("a,b,c,d,e,f,g,h,i", "Ana,Cy,Ben,Spy,Agent,Fox,3,4,6")
    said = "date player:1 player:2 player:1 role:1 role:1 role:2 score:1 score:1 score:2"
    (match,) = history(text, columns=said.split()).matches
    assert [(s.name, s.rank, s.score, s.side, s.role) for s in match.seats] == [
        ("Ana", 1, 7, 1, "Spy"),
        ("Ben", 1, 7, 1, "Agent"),
        ("Cy", 3, 6, 2, "Fox"),
    ]


@pytest.mark.parametrize(
    ("word", "message"),
    [("captain", "is not one of"), ("date:1", "drop its number"), ("player:0", "needs a side's number")],
)
def test_a_wrong_word_in_a_description_is_named(word, message):
    with pytest.raises(UnreadableFile, match=f"“{word}” .*{message}"):
        history(log("Winner,Loser", "Ana,Ben"), columns=["date", word, "place"])


def test_figures_that_only_rise_are_pointed_out():
    text = evenings("Ana,Ben", "3,5|9,7|10,15", "18,16|21,24|29,25")
    assert "running totals" in " ".join(history(text).notes)
    assert "running totals" not in " ".join(history(text.replace("21,24", "2,4")).notes)


def test_a_column_that_counts_from_1_each_day_is_asked_about():
    text = evenings("Hole,Ana,Ben", "1,3,4|2,5,2|3,2,4", "1,4,4|2,3,6|3,2,1")
    assert question(text)[1] == ["Hole"]


def test_a_sum_is_the_result_though_a_part_is_headed_bonus():
    text = evenings("Name,Birds,Eggs,Bonus,Final", "Ana,9,4,1,14|Ben,5,3,8,16", "Ana,7,7,3,17|Ben,8,2,2,12")
    assert orders(text) == ["Ben > Ana", "Ana > Ben"]


def test_a_form_s_questions_are_headings():
    text = log("Which game did you play?,Your name,Opponent,Did you win?", "Hive,Ana,Ben,No", "Go,Cy,Ana,Yes")
    assert [(m.game, order(m)) for m in read_twice(text)] == [("Hive", "Ben > Ana"), ("Go", "Cy > Ana")]


def test_lists_of_players_on_one_day_are_a_match_each():
    text = evenings("Players,Winner", '"Ana, Ben, Cy",Ben|"Ana, Cy",Cy')
    assert orders(text) == ["Ben > Ana = Cy", "Cy > Ana"]


def test_rebuys_are_not_dropped_as_a_running_total_of_the_buy_in():
    text = evenings("Name,Buy-in,Rebuys,Cash out", "Ana,20,0,25|Ben,20,0,15", "Ana,20,20,33|Ben,20,20,47")
    assert question(text) == (["date", "player", "stake", "stake", "score"], ["Rebuys"])

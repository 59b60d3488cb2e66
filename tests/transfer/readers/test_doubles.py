"""Logs of two against two, and those that only look like them."""

import pytest

from .helpers import evenings, log, order, orders, question, read_twice


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("team1_player1,team1_player2,team2_player1,team2_player2,score_team1,score_team2", "A,B,C,D,10,4"),
        ("player1_team1,player1_team2,player2_team1,player2_team2,team1_score,team2_score", "A,C,B,D,10,4"),
        ("teamaplayer1,teamaplayer2,teambplayer1,teambplayer2,scorea,scoreb", "A,B,C,D,10,4"),
        ("t1p1,t1p2,t2p1,t2p2,t1score,t2score", "A,B,C,D,10,4"),
        ("red_1,red_2,blue_1,blue_2,blue_goals,red_goals", "A,B,C,D,4,10"),
        ("red_defense,red_offense,blue_defense,blue_offense,red_score,blue_score", "A,B,C,D,10,4"),
        ("Offense A,Defense A,Offense B,Defense B,Score", "A,B,C,D,10-4"),
        ("Yellow front,Yellow back,Black front,Black back,Winner", "A,B,C,D,Yellow"),
        ("Player 1 (red),Player 2 (red),Player 1 (blue),Player 2 (blue),Red,Blue", "A,B,C,D,10,4"),
        ("R1,R2,B1,B2,red_score,blue_score", "A,B,C,D,10,4"),
        ("A1,A2,B1,B2,Score A,Score B", "A,B,C,D,10,4"),
        ("Player 1a,Player 1b,Player 2a,Player 2b,Result", "C,D,A,B,15:21"),
        ("W1,W2,L1,L2", "A,B,C,D"),
        ("player1_winner,player2_winner,player1_loser,player2_loser", "A,B,C,D"),
        ("Left 1,Left 2,Right 1,Right 2,Left score,Right score", "A,B,C,D,10,4"),
        ("Team 1 left,Team 1 right,Team 2 left,Team 2 right,Team 1 sets,Team 2 sets", "A,B,C,D,2,1"),
        ("P1,Team 1,P2,Team 2,P3,Team 3,P4,Team 4,Winner", "A,Owls,C,Foxes,B,Owls,D,Foxes,Owls"),
        ("WO,WD,LO,LD,Score", "A,B,C,D,7"),
        ("winner1,winner2,loser1,loser2", "A,B,C,D"),
        ("Loser 1,Loser 2,Winner 1,Winner 2,Loser score,Winner score", "C,D,A,B,4,10"),
        ("Winner,Partner,Loser,Partner", "A,B,C,D"),
        ("Winner,Winner,Loser,Loser", "A,B,C,D"),
        ("Winners,,Losers,", "A,B,C,D"),
        ("Winners,Losers", "A & B,C & D"),
        ("Winning player 1,Winning player 2,Losing player 1,Losing player 2", "A,B,C,D"),
        ("Player 1,Partner 1,Player 2,Partner 2,Winner", "A,B,C,D,B & A"),
        ("Player,Partner,Opponent 1,Opponent 2,Result", "C,D,A,B,L"),
        ("Player 1,Player 2,Opponent 1,Opponent 2,Score,Opponent score", "A,B,C,D,10,4"),
        ("Player 1,Player 2,Score,Player 3,Player 4,Score", "A,B,10,C,D,4"),
        ("Player 1,Player 2,Player 3,Player 4,Team 1 Score,Team 2 Score", "A,B,C,D,10,4"),
        ("Home 1,Home 2,Away 1,Away 2,Set 1,Set 2,Set 3", "A,B,C,D,6-4,3-6,7-5"),
        ("Home 1,Home 2,Away 1,Away 2,Home won", "C,D,A,B,no"),
        ("Team A 1,Team A 2,Team B 1,Team B 2,Winning team", "C,D,A,B,B"),
        ("Team A 1,Team A 2,Team B 1,Team B 2,Winner 1,Winner 2", "C,D,A,B,A,B"),
        ("team1,t1p1,t1p2,team2,t2p1,t2p2,winner", "Owls,C,D,Foxes,A,B,Foxes"),
        ("t1p1,t1p2,t2p1,t2p2,set1_team1,set1_team2,set2_team1,set2_team2", "A,B,C,D,6,4,7,5"),
        ("t1p1,t1p2,t2p1,t2p2,g1_t1,g1_t2,g2_t1,g2_t2,g3_t1,g3_t2", "A,B,C,D,5,21,21,19,21,19"),
        ("t1p1,t1p1 goals,t1p2,t1p2 goals,t2p1,t2p1 goals,t2p2,t2p2 goals", "A,1,B,9,C,4,D,4"),
        ("Fox 1,Fox 2,Hound 1,Hound 2,Fox score,Hound score", "A,B,C,D,10,4"),
        ("North,South,East,West,NS score,EW score", "A,B,C,D,10,4"),
        ("Heim 1,Heim 2,Gast 1,Gast 2,Ergebnis", "A,B,C,D,10:4"),
    ],
)
def test_doubles(headings, row):
    def played(*names):
        named = dict(zip("ABCD", names, strict=True))
        is_a_letter = "Winning team" in headings
        cells = [" & ".join(named.get(part, part) for part in cell.split(" & ")) for cell in row.split(",")]
        return ",".join(cells[:-1] + row.split(",")[-1:] if is_a_letter else cells)

    text = log(headings, played("Ana", "Ben", "Cy", "Dov"), played("Ben", "Cy", "Dov", "Ana"))
    for written in text, text.replace(headings, headings.upper()):
        matches = read_twice(written)
        assert list(map(order, matches)) == ["Ana = Ben > Cy = Dov", "Ben = Cy > Ana = Dov"]
        assert all(len({(seat.side, seat.rank) for seat in m.seats if seat.side}) == 2 for m in matches)


def test_singles_and_two_against_one_among_doubles():
    text = log(
        "red1,red2,blue1,blue2,red,blue", "Ana,,Ben,,10,3", "Ana,Ana,Ben,Cy,8,10", "Ana,Cy,Ben,Dov,5,5"
    )
    assert [[(s.name, s.rank, s.side) for s in m.seats] for m in read_twice(text)] == [
        [("Ana", 1, None), ("Ben", 2, None)],
        [("Ana", 3, 1), ("Ben", 1, 2), ("Cy", 1, 2)],
        [("Ana", 1, 1), ("Cy", 1, 1), ("Ben", 1, 2), ("Dov", 1, 2)],
    ]


@pytest.mark.parametrize(
    "text",
    [
        evenings("Player,Partner,Score", "Ana,Ben,10|Cy,Dov,4"),
        evenings("Player,Partner,Score", "Ana,Ben,10|Ben,Ana,10|Cy,Dov,4|Dov,Cy,4"),
        evenings("Match,Team,Player 1,Player 2,Score", "1,Owls,Ana,Ben,10|1,Foxes,Cy,Dov,4"),
        ",Team 1,,,Team 2,,\n" + log("Player 1,Player 2,Score,Player 1,Player 2,Score", "Ana,Ben,9,Cy,Dov,4"),
        log("Player 1,Player 2,Score,Player 1,Player 2,Score", "Ana,Ben,9,Cy,Dov,4"),
    ],
)
def test_doubles_over_several_rows_or_repeated_headings(text):
    (match,) = read_twice(text)
    assert (order(match), match.has_teams) == ("Ana = Ben > Cy = Dov", True)


@pytest.mark.parametrize(
    ("headings", "row", "expected"),
    [
        ("P1,P2,P3,P4,Score 1,Score 2,Score 3,Score 4", "Ana,Ben,,,3,1,,", "Ana > Ben"),
        ("P1,P2,P3,P4,Winner,High score,Low score", "Ana,Ben,Cy,Dov,Ana,50,3", "Ana > Ben = Cy = Dov"),
        ("P1,P2,P3,P4,Winner,Length", "Ana,Ben,Cy,Dov,Ana,1:32", "Ana > Ben = Cy = Dov"),
        ("1st,2nd,3rd,4th,Clock", "Ana,Ben,Cy,Dov,5-3", "Ana > Ben > Cy > Dov"),
        ("Winner,Loser,Winning team,Losing team", "Ana,Ben,Roma,Ajax", "Ana > Ben"),
        ("Player 1,Player 2,Result,Red,Captain", "Ana,Ben,1-0,Ben,Ana", "Ana > Ben"),
        ("White,Black,Result,Mate", "Ana,Ben,1-0,yes", "Ana > Ben"),
    ],
)
def test_what_only_looks_like_doubles(headings, row, expected):
    assert orders(log(headings, row)) == [expected]


def test_losers_in_columns_of_their_own_are_neither_partners_nor_in_order():
    for headings in "Winner,Loser 1,Loser 2", "Winner,Player 2,Player 3":
        (match,) = read_twice(log(headings, "Ana,Ben,Cy"))
        assert [(s.rank, s.side, s.outcome) for s in match.seats[1:]] == [(2, None, "unordered")] * 2


@pytest.mark.parametrize(
    ("headings", "second", "first"),
    [
        ("Player 1,Player 2,Player 3,Player 4,Winner", "Team 2", "Team 1"),
        ("Player A,Player B,Player C,Player D,Winner", "Team B", "Team A"),
        ("Player 1,Player 2,Player 3,Player 4,Result", "Team 2", "Team 1"),
        ("Player 1,Player 2,Player 3,Player 4,Winning team", "2", "1"),
        ("Player 1,Player 2,Player 3,Player 4,Winning team", "B", "A"),
        ("Player 1,Player 2,Player 3,Player 4,Winners", "Cy & Di", "Cy & Ana"),
        ("Player 1,Player 2,Player 3,Player 4,Winner 1,Winner 2", "Cy,Di", "Cy,Ana"),
    ],
)
def test_the_second_team_of_four_numbered_players_is_the_last_two(headings, second, first):
    text = log(headings, f"Ana,Ben,Cy,Di,{second}", f"Ana,Cy,Ben,Di,{first}")
    guess, _ = question(text)
    assert guess[1:5] == ["player:1", "player:1", "player:2", "player:2"]
    assert orders(text, columns=guess) == ["Cy = Di > Ana = Ben", "Ana = Cy > Ben = Di"]


@pytest.mark.parametrize(
    ("headings", "rows"),
    [
        ("Team 1,Partner 1,Team 2,Partner 2,Winner", ("Ana,Ben,Cy,Di,2", "Cy,Ana,Di,Ben,1")),
        ("North,East,South,West,NS,EW", ("Ana,Cy,Ben,Di,50,420", "Ana,Ben,Cy,Di,620,100")),
    ],
)
def test_partners_beside_a_team_s_heading_or_across_a_bridge_table(headings, rows):
    assert list(map(order, read_twice(log(headings, *rows)))) == [
        "Cy = Di > Ana = Ben",
        "Ana = Cy > Ben = Di",
    ]


@pytest.mark.parametrize(("heading", "first", "second"), [("Winner", "1", "2"), ("Result", "W", "L")])
def test_four_players_with_only_two_outcomes_are_asked_about_as_pairs(heading, first, second):
    rows = [f"Ana,Ben,Cy,Di,{cell}" for cell in (second, first, second)]
    text = log(f"Player 1,Player 2,Player 3,Player 4,{heading}", *rows)
    assert orders(text, columns=question(text)[0])[:2] == ["Cy = Di > Ana = Ben", "Ana = Ben > Cy = Di"]

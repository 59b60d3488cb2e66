import json

import pytest

from .helpers import history
from .test_bgstats import export


def sheet(headings, *rows):
    lines = [
        f"1,2025-03-14,{name},{row}" for name, row in zip(["Ana", "Ben", "Cy", "Dai"], rows, strict=False)
    ]
    return "\n".join([f"game_id,date,player,{headings}", *lines])


def outline(text):
    """Each seat's rank, side and outcome, and why the match is not rated."""
    (match,) = history(text).matches
    seats = [
        f"{seat.rank}{' ABC'[seat.side or 0]}".strip() + f" {seat.outcome}".rstrip() for seat in match.seats
    ]
    return ", ".join(seats), match.why_unrated(rates_sides=False)


@pytest.mark.parametrize(
    ("text", "seats", "unrated"),
    [
        (sheet("team,rank", "We,1", "They,2", "we,1", "They,2"), "1A, 3B, 1A, 3B", "teams"),
        (sheet("team,rank", ",1", "Hunters,2", "Hunters,2"), "1A, 2B, 2B", "teams"),
        (sheet("team,rank", "We,1", "They,2", "We,3", "They,4"), "1, 2, 3, 4", ""),
        (sheet("team,winner", "We,x", "They,", "We,x", "They,"), "1A, 3B, 1A, 3B", "teams"),
        (
            sheet("team,winner", "a,x", "b,", "b,", "c,"),
            "1A, 2B unordered, 2B unordered, 2C unordered",
            "teams",
        ),
        (sheet("team,goals,won", "We,0,1", "We,5,1", "They,5,0", "They,3,0"), "1A, 1A, 3B, 3B", "teams"),
        (sheet("team,goals,won", "We,9,1", "They,5,0", "We,4,0", "They,3,0"), "1, 2, 3, 4", ""),
        (sheet("winner", "x", "", ""), "1, 2 unordered, 2 unordered", ""),
        (sheet("winner", "x", ""), "1, 2", ""),
        (sheet("winner,score", "x,9", ",4", ",4"), "1, 2, 2", ""),
        (sheet("rank", "1", "2", "2"), "1, 2, 2", ""),
        (sheet("rank", "1", "2", "", ""), "1, 2, 3 unordered, 3 unordered", ""),
        (sheet("rank,outcome", "1,", "2,unordered", "2,Unordered"), "1, 2 unordered, 2 unordered", ""),
        (sheet("rank,outcome", "1,", "2,unordered", "3,unordered"), "1, 2, 3", ""),
        (sheet("rank,unrated", ",friendly", ","), "1 unordered, 1 unordered", "friendly"),
        ('Date,Winner,Losers\n2025-03-14,Ana,"Ben, Cy"', "1, 2 unordered, 2 unordered", ""),
        (sheet("outcome,unrated", "lost,cooperative", "lost,"), "1A lost, 1A lost", "cooperative"),
        (sheet("result,unrated", "Win,cooperative", "Win,"), "1A won, 1A won", "cooperative"),
        (sheet("winner,unrated", "no,cooperative", "no,"), "1A lost, 1A lost", "cooperative"),
        (sheet("outcome,unrated", ",cooperative", ","), "1A, 1A", "cooperative"),
        (sheet("outcome,rank,unrated", "won,1,cooperative", "won,2,"), "1 won, 2 won", "cooperative"),
        (
            "date,players,result,unrated\n2025-03-14,Ana & Ben,lost,cooperative",
            "1A lost, 1A lost",
            "cooperative",
        ),
        (sheet("outcome,team", "lost,Us", "lost,Us"), "1A lost, 1A lost", "teams"),
        (sheet("outcome,team,score", "lost,Us,2", "lost,Us,1"), "1, 2", ""),
        (sheet("outcome,rank", ",1", "lost,2"), "1, 2", ""),
        (sheet("outcome", "lost"), "1 lost", "solo"),
        (sheet("outcome", "won", "lost"), "1, 2", ""),
        (export([(1, "", True), (2, "", False), (3, "", False)]), "1, 2 unordered, 2 unordered", ""),
        (export([(1, "3", True), (2, "1", False), (3, "1", False)]), "1, 2, 2", ""),
        (export([(1, "", True), (2, "", True)], {"cooperative": True}), "1A won, 1A won", "cooperative"),
        (export([(1, "", False), (2, "", False)], {"cooperative": True}), "1A lost, 1A lost", "cooperative"),
        (export([(1, "2", False), (2, "5", False)], {"cooperative": True}), "2 lost, 1 lost", "cooperative"),
        (export([(1, "", True)]), "1 won", "solo"),
    ],
)
def test_sides_and_outcomes(text, seats, unrated):
    assert outline(text) == (seats, unrated)


def test_that_everyone_won_is_a_draw_and_the_notes_say_so():
    text = sheet("outcome", "won", "won")
    assert outline(text) == ("1, 1", "")
    assert any("not read as cooperative" in note for note in history(text).notes)


@pytest.mark.parametrize(("ranks", "numbers"), [("1212", [1, 2, 1, 2]), ("1234", [None] * 4)])
def test_only_a_sides_members_share_a_seat_number(ranks, numbers):
    rows = [f"{team},{seat},{rank}" for team, seat, rank in zip("abab", "1212", ranks, strict=True)]
    assert [seat.seat for seat in history(sheet("team,seat,rank", *rows)).matches[0].seats] == numbers


def test_a_members_low_score_does_not_speak_against_the_result():
    assert history(sheet("team,rank,score", "a,1,10", "b,2,7", "a,1,2", "b,2,3")).notes == []


def test_bg_stats_teams_and_roles():
    backup = json.loads(export([(1, "", True), (2, "", False), (3, "", False)], usesTeams=True))
    for entry, team, role in zip(
        backup["plays"][0]["playerScores"], "011", ["Fox", "Hound", None], strict=True
    ):
        entry.update(team=team, role=role)
    assert outline(json.dumps(backup)) == ("1A, 2B, 2B", "teams")
    assert [seat.role for seat in history(json.dumps(backup)).matches[0].seats] == ["Fox", "Hound", ""]


def test_a_role_that_could_be_anyones_is_ignored():
    assert "Columns ignored: “Role”." in history("Date,Winner,Loser,Role\n2025-03-14,Ana,Ben,Fox").notes


@pytest.mark.parametrize(("scores", "ranks"), [((3, 3, 5, 0), [3, 3, 5, 5]), ((3, 3, 5, 5), [5, 5, 3, 3])])
def test_teams_that_lose_are_placed_by_their_scores(scores, ranks):
    rows = [f"2025-03-14,P{at},{'ABC'[at // 2]},{score},A" for at, score in enumerate((9, 9, *scores))]
    (match,) = history("\n".join(["Date,Player,Team,Score,Winner", *rows])).matches
    assert [seat.rank for seat in match.seats] == [1, 1, *ranks]


@pytest.mark.parametrize(
    ("columns", "row", "roles"),
    [
        ("player,role,player,ignore", "Ana,Cats,Ben,Birds", {"Ana": "Cats"}),
        ("player,ignore,player,role", "Ana,Cats,Ben,Birds", {"Ben": "Birds"}),
        ("role,player,role,player", "Cats,Ana,Birds,Ben", {"Ana": "Cats", "Ben": "Birds"}),
        ("player,player,role,role", "Ana,Ben,Cats,Birds", {"Ana": "Cats", "Ben": "Birds"}),
        (
            "player:1,role,player:1,role,player:2,role",
            "Ana,Cats,Ben,Birds,Cy,Otters",
            {"Ana": "Cats", "Ben": "Birds", "Cy": "Otters"},
        ),
    ],
)
def test_a_role_that_is_given_no_side_goes_to_its_player(columns, row, roles):
    columns = ["date", *columns.split(","), "winner"]
    (match,) = history(f"2025-03-14,{row},Ana", columns=columns, heading_row=0).matches
    assert {seat.name: seat.role for seat in match.seats if seat.role} == roles


@pytest.mark.parametrize(
    ("headings", "row", "seats"),
    [
        (
            "teamAPlayer1,teamAPlayer2,teamBPlayer1,teamBPlayer2,teamAWon",
            "Ana,Ben,Cy,Dai,false",
            [(3, None), (3, None), (1, None), (1, None)],
        ),
        ("Player 1,VP,Player 2,VP,Points", "Ana,54,Ben,88,2000", [(2, 54), (1, 88)]),
        (
            "Who won?,Who lost?,What was the winner's score?,What was the loser's score?",
            "Ana,Ben,60,45",
            [(1, 60), (2, 45)],
        ),
    ],
)
def test_each_side_s_result_is_found(headings, row, seats):
    (match,) = history(f"Date,{headings}\n2025-03-14,{row}").matches
    assert [(seat.rank, seat.score) for seat in match.seats] == seats

"""Dates over several columns, sides in one cell, and margins."""

import pytest

from transfer.readers import UnreadableFile

from .helpers import history, order, orders


def dated(text, **options):
    return [f"{match.date} {order(match)}" for match in history(text, **options).matches]


def log(headings, *rows):
    return "\n".join([f"Date,{headings}", *(f"2025-03-0{day},{row}" for day, row in enumerate(rows, 1))])


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Year,Month,Day,Ana,Ben\n2025,3,4,9,7\n2025,4,3,5,8", {}),
        ("Tag;Monat;Jahr;Winner;Loser\n4;März;25;Ana;Ben\n3;April;25;Ben;Ana", {}),
        ("Y,M,D,White,Black,Result\n2025.0,3.0,4.0,Ana,Ben,1-0\n2025.0,4.0,3.0,Ana,Ben,0-1\nTotal", {}),
        ("年,月,日,Ana,Ben\n2025年,3月,4日,9,7\n2025年,4月,3日,5,8", {}),
        ("Year,Month,Day,Name,Score\n2025,3,4,Ana,9\n2025,3,4,Ben,7\n2025,4,3,Ana,5\n2025,4,3,Ben,8", {}),
        ("Year,Date,Ana,Ben\n2025,4 Mar,9,7\n2025,3 Apr,5,8", {}),
        ("Year,Date,Ana,Ben\n2025,4.3.,9,7\n2025,3.4.,5,8", {}),
        ("Year,Date,Ana,Ben\n2024,4 Mar,9,7\n2024,3 Apr,5,8", {"year": 2025}),
        ("Month,Day,Ana,Ben\nMarch,4th,9,7\nApril,3rd,5,8", {"year": 2025}),
        ("Date,Year,Month,Day,Winner,Loser\n2025-03-04,24,1,1,Ana,Ben\n2025-04-03,24,1,2,Ben,Ana", {}),
        (
            "When,On,Ana,Ben\nMarch 2025,4,9,7\nApril 2025,3,5,8",
            {"columns": ["month", "day", *["own_score"] * 2]},
        ),
        (
            "3,4,25,Ana v Ben,2\n4,3,25,Ana v Ben,-2",
            {"heading_row": 0, "columns": ["month", "day", "year", "versus", "margin"]},
        ),
    ],
)
def test_a_date_may_be_spread_over_columns(text, options):
    assert dated(text, **options) == ["2025-03-04 Ana > Ben", "2025-04-03 Ben > Ana"]


@pytest.mark.parametrize("parts", ["2025,13,5", "2025,2,30", "2025,3,", "2025,,4", ",3,4"])
def test_parts_that_make_no_date_are_a_bad_row(parts):
    with pytest.raises(UnreadableFile, match=r"Row 4: .* is not a date"):
        history(f"Year,Month,Day,Ana,Ben\n2025,3,4,9,7\n2025,4,3,5,8\n{parts},1,2")


def test_a_month_and_a_day_need_their_year():
    with pytest.raises(UnreadableFile) as caught:
        history("Month,Day,Ana,Ben\n3,4,9,7\n4,3,5,8")
    assert caught.value.option == "year"


@pytest.mark.parametrize("against", ["vs", "VS.", "v", "gegen", "-", "–"])
@pytest.mark.parametrize("heading", ["Match", "Players", "Game", "Who"])
@pytest.mark.parametrize(
    ("headings", "results"),
    [
        ("Result", ["3-1", "0-2", "1-1"]),
        ("Winner", ["Ana", "Jo-Ann", "draw"]),
        ("Winner", ["Ana by 5", "Jo-Ann +2.5", "draw"]),
        ("Home,Away", ["3,1", "0,2", "1,1"]),
        ("Score 1,Score 2", ["3,1", "0,2", "1,1"]),
        ("Margin", ["+2", "-2", "0"]),
    ],
)
def test_one_cell_may_hold_both_sides(against, heading, headings, results):
    cells = [f"{a} {against} {b}" for a, b in [("Ana", "Ben"), ("Ben", "Jo-Ann"), ("Jo-Ann", "Ana")]]
    text = log(f"{heading},{headings}", *map(",".join, zip(cells, results, strict=True)))
    assert orders(text) == ["Ana > Ben", "Jo-Ann > Ben", "Ana = Jo-Ann"]
    assert history(text, columns=history(text).outline.columns).matches == history(text).matches


@pytest.mark.parametrize(("heading", "results"), [("Score", ["3-1", "0-2"]), ("Winner", ["Ana & Ben", "Cy"])])
def test_partners_in_such_a_cell_are_a_side_though_they_never_part(heading, results):
    text = log(f"Match,{heading}", *(f"Ana & Ben v Cy & Dai,{result}" for result in results))
    assert orders(text) == ["Ana = Ben > Cy = Dai", "Cy = Dai > Ana = Ben"]
    assert [seat.team for seat in history(text).matches[0].seats] == ["1", "1", "2", "2"]


def test_such_a_cell_can_be_chosen_and_may_hold_more_sides():
    text = log("What,a,b,c", "Ana-Ben-Cy,1,7,4", "Ana-Cy,5,3,")
    assert orders(text, columns=["date", "versus", *["score"] * 3]) == ["Ben > Cy > Ana", "Ana > Cy"]


@pytest.mark.parametrize(
    "text",
    [
        log("Matchup,Ana,Ben", "Terran vs Zerg,3,1", "Zerg vs Terran,0,2"),
        log("Match,Player 1,Player 2,Result", "Elves v Orcs,Ana,Ben,3-1", "Orcs v Elves,Ana,Ben,0-2"),
        log("Game,Winner,Loser,Margin", "Plants vs Zombies,Ana,Ben,0", "Plants vs Zombies,Ben,Ana,4"),
        log("Player 1,Player 2,Winner,Margin", "Ana,Ben,Ana,-3", "Ana,Ben,Ben,4"),
        log("Player 1,Player 2,a,b,Diff", "Ana,Ben,3,1,-2", "Ana,Ben,0,2,2"),
        log("Home,Away,Top,Margin", "Ana,Ben,home,3", "Ana,Ben,away,4"),
    ],
)
def test_a_sheet_that_reads_without_them_does(text):
    assert orders(text) == ["Ana > Ben", "Ben > Ana"]
    assert not {"versus", "margin"} & set(history(text).outline.roles)


@pytest.mark.parametrize(
    ("heading", "sign"),
    [("Margin", 1), ("Goal difference", 1), ("+/-", 1), ("Result", 1), ("Away margin", -1)],
)
def test_a_margin_says_who_won_and_gives_no_scores(heading, sign):
    text = log(f"Home,Away,{heading}", f"Ana,Ben,{sign}", f"Ben,Cy,{-12 * sign}", "Cy,Ana,0", "Cy,Ben,")
    assert orders(text) == ["Ana > Ben", "Cy > Ben", "Ana = Cy"]
    assert {seat.score for match in history(text).matches for seat in match.seats} == {None}


@pytest.mark.parametrize(("heading", "margin"), [("Margin", 4), ("Thing", -4)])
def test_a_margin_that_is_not_plainly_the_first_side_s_is_asked_about(heading, margin):
    text = log(f"Home,Away,{heading}", "Ana,Ben,3", f"Ben,Cy,{margin}")
    with pytest.raises(UnreadableFile, match=f"“{heading}” can be read in more than one way"):
        history(text)
    assert orders(text, columns=["date", "player", "player", "margin"])[0] == "Ana > Ben"


def test_beside_a_winner_a_chosen_margin_only_tells_a_draw():
    text = log("A,B,Won,By", "Ana,Ben,Ben,3", "Ana,Ben,,0")
    assert orders(text, columns=["date", "player", "player", "winner", "margin"]) == [
        "Ben > Ana",
        "Ana = Ben",
    ]
    assert orders(text, columns=["date", "place", "place", "ignore", "margin"]) == ["Ana > Ben", "Ana = Ben"]


@pytest.mark.parametrize(
    ("row", "cause"), [("Ana Ben,3", "needs two sides"), ("Ana v Ben,lots", "not a number")]
)
def test_a_margin_that_cannot_be_read_is_a_bad_row(row, cause):
    with pytest.raises(UnreadableFile, match=f"Row 4: the margin .*{cause}"):
        history(log("Match,Margin", "Ana v Ben,3", "Ben v Cy,-1", row))


def test_titles_and_repeated_headings_are_passed_over():
    headings = "Year,Date,Match,Result\n"
    text = f"Spring league\n\n{headings}2025,4 Mar,Ana v Ben,3-1\n{headings}2025,3 Apr,Ana v Ben,0-2"
    assert dated(text) == ["2025-03-04 Ana > Ben", "2025-04-03 Ben > Ana"]

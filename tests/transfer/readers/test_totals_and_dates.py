"""Totals that carry a date, and league tables with a column for each date."""

import datetime as dt

import pytest

from transfer.readers import UnreadableFile

from .helpers import history, orders, workbook

LEAGUE = """Spring league
#,Player,2025-01-13,2025-01-20,2025-01-27,2025-02-03,Total,Nights
1,Ana,5,,3,,8,2
2,Ben,-5,2,1,,-2,3
3,Cy,,-2,-4,,-6,2
,Total,0,0,0,,0,
"""


@pytest.mark.parametrize(
    ("heading", "first", "second"), [("Game #", "1", "2"), ("Game", "Azul", "Catan"), ("Match", "1", "2")]
)
def test_an_evening_s_total_is_no_match(heading, first, second):
    text = f"Date,{heading},Ana,Ben\n2025-01-13,{first},5,3\n2025-01-13,{second},4,7\n2025-01-13,Total,9,10"
    assert orders(text) == ["Ana > Ben", "Ben > Ana"]
    assert list(map(str, history(text).left_out)) == ["Row 4: it sums up other rows"]


def test_nor_is_it_a_player():
    text = "Date,Player,Profit\n2025-01-13,Suma,5\n2025-01-13,Ben,-5\n2025-01-13,TOTAL:,0"
    assert orders(text) == ["Suma > Ben"]


def test_hands_that_end_in_their_total_are_one_match():
    text = "Date,Hand,Ana,Ben\n2025-01-13,1,5,3\n2025-01-13,2,4,7\n2025-01-13,Total,9,10"
    (match,) = history(text).matches
    assert [(seat.name, seat.score) for seat in match.seats] == [("Ana", 9), ("Ben", 10)]


@pytest.mark.parametrize(
    "data",
    [LEAGUE, LEAGUE.replace(",", "\t"), workbook(Spring=[line.split(",") for line in LEAGUE.splitlines()])],
    ids=["csv", "pasted", "xlsx"],
)
def test_a_column_for_each_date(data):
    read = history(data)
    assert orders(data) == ["Ana > Ben", "Ben > Cy", "Ana > Ben > Cy"]
    assert [match.date for match in read.matches] == [dt.date(2025, 1, day) for day in (13, 20, 27)]
    assert "Columns ignored: “#”, “Total”, “Nights”." in read.notes


def test_a_table_that_is_sorted_anew_is_the_same_sheet():
    title, headings, ana, ben, *rest = LEAGUE.splitlines()
    assert history("\n".join([title, headings, ben, ana, *rest])).marks == history(LEAGUE).marks


def test_a_mistyped_date_names_its_column():
    with pytest.raises(UnreadableFile, match="Column 5: “2025-01-72”"):
        history(LEAGUE.replace("01-27", "01-72"))


def test_a_log_with_two_dates_in_a_row_is_not_turned():
    rows = [f"{name},2025-01-13,2025-01-14,{score}" for name, score in (("Ana", 1), ("Ben", 7), ("Cy", 4))]
    assert orders("\n".join(["Player,Date,Entered,Score", *rows])) == ["Ben > Cy > Ana"]


def test_nor_is_a_summary_beside_its_log():
    log = [["Date", "Winner", "Loser"], ["2025-01-13", "Cy", "Ana"]]
    assert orders(workbook(Log=log, Table=[line.split(",") for line in LEAGUE.splitlines()])) == ["Cy > Ana"]

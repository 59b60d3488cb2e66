"""Rows that lie packed, and finding them by their keys."""

from transfer import readers
from transfer.imports.facts import SeatFacts
from transfer.imports.rows import DetailsOfRows, FileRow, KeyIndex, Occasion, Source

SEATS = (SeatFacts("ana", 1, "10", None, ""), SeatFacts("ben", 2, "7", None, ""))


def rows_with(keys):
    source, occasion = Source("", "", "", "", 0, None, ()), Occasion("catan", "2025-03-07", "", "")
    details = DetailsOfRows()
    return [FileRow(f"Row {n}", source, occasion, SEATS, key, details) for n, key in enumerate(keys, 1)]


def test_each_row_is_found_by_its_key_until_it_is_taken():
    keys = [f"key#{number}" for number in range(1000)]
    index = KeyIndex(rows := rows_with([*keys, keys[1]]))
    assert [index.take(index.find(key)) for key in keys[::2]] == rows[:1000:2]
    assert [index.find(key) for key in keys] == [at if at % 2 else None for at in range(1000)]
    assert (list(index.left()), index.find("other#1")) == (rows[1::2], None)


def test_changing_a_row_leaves_the_rest_of_it_and_its_neighbours_alone():
    first, second = rows_with(["a#1", "b#1"])
    second.key = "b#1:won"
    second.seats = SEATS[:1]
    assert [(row.where, row.key, row.seats) for row in (first, second)] == [
        ("Row 1", "a#1", SEATS),
        ("Row 2", "b#1:won", SEATS[:1]),
    ]


def test_a_days_rows_go_by_round_and_then_by_table():
    places = [(2, 1), (1, 10**15), (1, 2), (10, 0)]
    lines = "".join(f"2025-03-07,{round_},{table},Ana,Ben\n" for round_, table in places)
    history = readers.read(f"Date,Round,Table,Winner,Loser\n{lines}".encode())
    assert [match.where for match in history.matches] == ["Row 4", "Row 3", "Row 2", "Row 5"]

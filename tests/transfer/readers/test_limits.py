import io
import zipfile

import pytest

from transfer.readers import UnreadableFile, limits, read_path

from .helpers import history, workbook


def test_a_file_over_50_mb(tmp_path):
    path = tmp_path / "big.csv"
    with path.open("wb") as file:
        file.truncate(50 * 2**20 + 1)
    with pytest.raises(UnreadableFile, match="limit of 50 MB"):
        read_path(path)


def test_over_a_million_rows():
    with pytest.raises(UnreadableFile, match="limit of a million rows"):
        history("date,1st,2nd\n" + "1,a,b\n" * 1_000_001)


def test_a_workbook_s_rows_count_too(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    headings, row = ["date", "1st", "2nd"], ["2025-03-14", "Ana", "Ben"]
    assert len(history(workbook(Log=[headings, *[row] * 3])).matches) == 3
    with pytest.raises(UnreadableFile, match="rows"):
        history(workbook(Log=[headings, *[row] * 4]))


def test_a_workbook_that_unpacks_to_over_500_mb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "")
        archive.infolist()[0].file_size = 500 * 2**20 + 1
    with pytest.raises(UnreadableFile, match="limit of 500 MB"):
        history(file.getvalue())


def test_json_may_nest_50_levels_and_no_more():
    def nested(levels):
        inner = "[" * (levels - 1) + r'"[[\"[", ""' + "]" * (levels - 1)
        return f'{{"plays": [], "players": [], "games": [], "x": {inner}}}'

    with pytest.raises(UnreadableFile, match="no matches"):
        history(nested(50))
    with pytest.raises(UnreadableFile, match="limit of 50 levels"):
        history(nested(51))


def test_a_row_of_too_many_columns():
    with pytest.raises(UnreadableFile, match="limit of 2,000 columns"):
        history("date" + "," * 100_000)


def test_rows_that_hold_nothing_but_formatting_do_not_count(monkeypatch):
    def format_far_down(book):
        for row in range(1, 16):
            book["Log"].cell(row, 1).number_format = "yyyy-mm-dd"

    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    rows = [["Date", "1st", "2nd"], ["2025-03-14", "Ana", "Ben"]]
    assert len(history(workbook(format_far_down, Log=rows)).matches) == 1

import datetime as dt
import io
import sys
import zipfile
from pathlib import Path

import pytest

from transfer.readers import UnreadableFile, limits

from .helpers import history, orders, workbook

# Each has its table from B3, a date merged over two rows, a hidden sheet and an empty one.
XLS, ODS = ((Path(__file__).parent / "workbooks" / name).read_bytes() for name in ("log.xls", "log.ods"))
# As LibreOffice saves it.
ERROR = (
    b'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0" '
    b'table:formula="of:=1/0" office:value-type="string" office:string-value="" calcext:value-type="error">'
    b'<text:p xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">#DIV/0!</text:p></table:table-cell>'
)
EITHER = pytest.mark.parametrize("data", [XLS, ODS], ids=["xls", "ods"])


@EITHER
def test_xls_and_ods_are_read_as_xlsx_is(data):
    matches = history(data).matches
    assert [(m.where, str(m.date), m.time, {s.name: float(s.score) for s in m.seats}) for m in matches] == [
        ("Sheet “Log”, row 4", "2025-02-01", None, {"Ana": 10, "Jiří": 7}),
        ("Sheet “Log”, row 5", "2025-02-01", None, {"Ana": 0, "Jiří": 1.234}),
        ("Sheet “Log”, row 6", "2025-02-03", dt.time(19, 30), {"Ana": 3, "Jiří": 3}),
    ]


@EITHER
def test_a_damaged_one_is_refused(data):
    with pytest.raises(UnreadableFile, match="not a readable"):
        history(data[:1500])


@EITHER
def test_their_cells_count_against_the_limit(data, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 10)
    with pytest.raises(UnreadableFile, match="limit of 10 cells"):
        history(data)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_few_bytes_of_ods_that_stand_for_millions_of_cells():
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(ODS)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            filled = b'table:number-columns-repeated="40" office:value-type="float" office:value="1"'
            new.writestr(name, old.read(name).replace(b'table:number-columns-repeated="16384"', filled))
    with pytest.raises(UnreadableFile, match="limit of 300 MB of memory"):
        history(file.getvalue())


def test_an_error_in_a_cell_is_a_bad_row_and_no_absence():
    xls = (Path(__file__).parent / "workbooks" / "error.xls").read_bytes()
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(ODS)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'office:value-type="float" office:value="7"/>', ERROR))
    for data in xls, file.getvalue():
        with pytest.raises(UnreadableFile, match="#DIV/0!"):
            history(data)


def test_a_carriage_return_that_excel_has_escaped_is_no_part_of_a_name():
    rows = [["Date", "Winner", "Loser"], ["2025-03-14", "Ana_x000D_", "Ben_x000d_\nLee"]]
    assert orders(workbook(Log=rows)) == ["Ana > Ben Lee"]

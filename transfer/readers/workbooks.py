"""Workbooks as tables of clean text: xlsx through openpyxl, and xls and ods through calamine.

Calamine is faster on xlsx too, but it reads an uncalculated formula as an empty cell, and so a player as
absent.
"""

import datetime as dt
import io
import pickle
import re
import subprocess
import sys
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import IO, Any

from clubs.speech import gettext as _

from . import calamine_process, limits
from .calamine_process import Merged
from .history import UnreadableFile
from .packed import Packed
from .tables import Grid, Row, padded
from .text import clean

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
#: How Excel writes a control character, such as a carriage return. Other programs copy it as text.
_ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-Fa-f]_")
_UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')


@dataclass
class _Survey:
    """What a quick pass over a workbook's XML finds, and reading its cells would not."""

    has_uncalculated_formulas: bool = False
    merged: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class _Tally:
    """Rows and cells over all sheets, several of which may even be the same part of the file."""

    rows: int = 0
    kept: int = 0
    passed: int = 0

    def add(self, *, rows: int = 0, kept: int, passed: int = 0) -> None:
        self.rows, self.kept, self.passed = self.rows + rows, self.kept + kept, self.passed + passed
        # Formatting leaves empty rows and cells, which are forgiven up to a point.
        limits.check_rows(self.rows // 2)
        limits.check_cells(max(self.kept, self.passed // 3))


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def workbook_tables(data: bytes) -> list[Grid]:
    try:
        if data.startswith(_XLS):
            return _calamine_tables(data)
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than a member declares, so the declared sizes can be trusted.
            limits.check_unpacked_size(sum(member.file_size for member in archive.infolist()))
            if "content.xml" in archive.namelist():
                return _calamine_tables(data)
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of the styles that it skips.
            return _xlsx_tables(data, _survey(data))
    except UnreadableFile:
        raise
    except Exception as error:  # A damaged workbook fails in zip, XML or a library, each in ways of its own.
        raise UnreadableFile(
            _(
                "The file is not a readable xlsx, xls or ods workbook, or it has a password. Open it, "
                "and save it again as xlsx or CSV."
            )
        ) from error


def _calamine_tables(data: bytes) -> list[Grid]:
    most = (limits.MAX_CALAMINE_BYTES, limits.MAX_CALAMINE_SECONDS)
    # Without -P, this folder's `numbers` would hide the standard library's.
    command = [sys.executable, "-P", calamine_process.__file__, *map(str, most)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
        assert process.stdin
        assert process.stdout
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.write(data)
        tables = list(_received_tables(process.stdout))
    if process.returncode == calamine_process.DAMAGED:
        raise ValueError("calamine cannot read it")
    if process.returncode:
        raise limits.too_much_for_calamine()
    return tables


def _received_tables(stream: IO[bytes]) -> Iterator[Grid]:
    receive, tally = partial(pickle.load, stream), _Tally()
    with suppress(EOFError, pickle.UnpicklingError):  # The exit status says whether that was all.
        while True:
            name, hidden, merged = receive()
            rows = _with_merged(_sheet_rows(iter(receive, None), tally), merged, tally)
            yield Grid(Packed(rows), clean(name), hidden=hidden)


def _survey(data: bytes) -> _Survey:
    survey = _Survey()
    rows = values = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            if "worksheets/" not in name or not name.endswith(".xml"):
                continue
            with archive.open(name) as part:
                rest = b""
                while chunk := part.read(2**20):
                    xml, row_end, rest = (rest + chunk).rpartition(b"row>")
                    rows += xml.count(b"</row>") + xml.count(b":row>") + bool(row_end)
                    values += xml.count(b"v>") // 2 + xml.count(b"is>") // 2
                    # Formatting a whole sheet writes a million empty rows, which are forgiven.
                    limits.check_rows(max(min(rows, values), rows // 2))
                    survey.has_uncalculated_formulas |= b"</f>" in xml and bool(_UNCALCULATED.search(xml))
                    rest = rest[-(2**22) :]
                survey.merged[name] = [found.decode() for found in _MERGED.findall(rest)]
    return survey


def _xlsx_tables(data: bytes, survey: _Survey) -> list[Grid]:
    from .unpacking import open_workbook  # Slow to import, and most commands never meet a workbook.

    tables, tally = [], _Tally()
    # A formula that was never calculated would read as an empty cell, and its player as absent.
    values = not survey.has_uncalculated_formulas
    with closing(open_workbook(data, data_only=values)) as workbook:
        sheet: Any
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # Some programs record a wrong size, which would cut rows off.
            merged = map(_merged, survey.merged.get(sheet._worksheet_path, []))
            rows = _with_merged(_sheet_rows(sheet.iter_rows(values_only=True), tally), merged, tally)
            tables.append(Grid(Packed(rows), clean(sheet.title), hidden=sheet.sheet_state != "visible"))
    return tables


def _merged(cells: str) -> Merged:
    from openpyxl.utils import range_boundaries

    left, top, _, bottom = (bound or 0 for bound in range_boundaries(cells))
    return left, top, bottom


def _sheet_rows(rows: Iterable[Sequence[object]], tally: _Tally) -> Iterator[Row]:
    cell = lru_cache(maxsize=2**16, typed=True)(_sheet_cell)
    for number, values in enumerate(rows, 1):
        cells = list(map(cell, values))
        while cells and not cells[-1]:
            cells.pop()
        limits.check_columns(len(cells))
        tally.add(rows=1, kept=len(cells), passed=len(values))  # openpyxl fills any gap that a row claims
        if cells:
            yield number, tuple(cells)


def _sheet_cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, dt.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, float):
        # A fourth decimal keeps 1.234 from looking like a thousand.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{value:.15g}")
    return clean(_ESCAPED_CONTROL.sub(" ", str(value)))


def _with_merged(rows: Iterable[Row], ranges: Iterable[Merged], tally: _Tally) -> Iterator[Row]:
    """A cell merged down several rows speaks for each of them."""
    by_top = defaultdict(list)
    for left, top, bottom in ranges:
        by_top[top].append((left, min(bottom, top + 1000)))
    speaking: list[tuple[int, int, str]] = []
    for number, cells in rows:
        speaking = [(left, bottom, value) for left, bottom, value in speaking if value and bottom >= number]
        for left, _right, value in speaking:
            tally.add(kept=max(0, left - len(cells)), passed=len(cells))
            cells = (*padded(cells, left - 1), value, *cells[left:])
        speaking += [(left, end, "".join(cells[left - 1 : left])) for left, end in by_top.pop(number, ())]
        yield number, cells

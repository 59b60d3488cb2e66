"""Tables of clean text, and how a CSV file becomes one."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from clubs.speech import gettext as _

from . import limits
from .headings import meaning
from .history import UnreadableFile
from .packed import Packed
from .text import clean

Cells = tuple[str, ...]
#: A row's number as a spreadsheet shows it, and its cells.
Row = tuple[int, Cells]

#: Spreadsheets run a CSV cell that starts like this, unless an apostrophe comes first.
FORMULA_START = re.compile(r"'*[=+\-@]")
_SEPARATORS = ",;\t|"


@dataclass
class Grid:
    """The rows that are not empty. Only a workbook's tables have a name."""

    rows: Packed[Row]
    name: str = ""
    usual_decimal_mark: str = ""
    hidden: bool = False
    #: Its rows are the file's columns.
    is_turned: bool = False

    def where(self, row: int) -> str:
        if self.is_turned:
            # Translators: must end with a space and the number, by which an import orders the rows
            return _("Column %(index)s") % {"index": row}
        if self.name:
            # Translators: must end with a space and the number, by which an import orders the rows
            return _("Sheet “%(name)s”, row %(row)s") % {"name": self.name, "row": row}
        # Translators: must end with a space and the number, by which an import orders the rows
        return _("Row %(row)s") % {"row": row}


def padded(cells: Cells, width: int) -> Cells:
    return cells[:width] + ("",) * (width - len(cells))


def csv_table(text: str) -> Grid:
    declared = re.match(r'"?sep=(.)"?[ ,;]*(?=[\r\n])', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() :]
    separator = declared[1] if declared and declared[1] in _SEPARATORS else _find_separator(text)
    lines = max(text.count("\n"), text.count("\r"))
    if lines > limits.MAX_ROWS:
        limits.check_rows(lines // 2)  # Empty rows are forgiven, up to a point.
        filled = re.finditer(r"[^\s,;|][^\r\n]*", text)
        limits.check_rows(sum(1 for _ in islice(filled, limits.MAX_ROWS + 2)))
    try:
        rows = _csv_rows(text, separator, strict=True)
    except csv.Error:
        rows = _csv_rows(text, separator, strict=False)
    if separator == "|":  # A Markdown table rules a line under its headings.
        rows = Packed(row for row in rows if not re.fullmatch(r"[-:]{3,}", "".join(row[1])))
    return Grid(rows, usual_decimal_mark="." if separator == "," else "")


def _lines(text: str, separator: str) -> Iterator[str]:
    for found in re.finditer(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n", text):
        line = found[0]
        if len(line) > limits.MAX_COLUMNS:
            limits.check_columns(line.count(separator))
        yield line


def _find_separator(text: str) -> str:
    """The separator that reveals the most known headings, or failing that the commonest.

    Tabs in every line come before either: a pasted table does not quote its commas.
    """
    lines = [line[:10_000] for line in text[:100_000].splitlines() if line.strip()][:30]

    def merit(separator: str) -> tuple[bool, int, int]:
        rows = [line.split(separator) for line in lines if separator in line]
        known = (sum(meaning(cell.strip('" ')) is not None for cell in row[:50]) for row in rows[:10])
        is_pasted = separator == "\t" and all(re.search(r"[^,;|\s]\t+\S", line) for line in lines[1:])
        return (
            is_pasted and len(rows) == len(lines),
            max(known, default=0) * (len(rows) > len(lines) / 3),
            sum(map(len, rows)),
        )

    return max(_SEPARATORS, key=merit)


def _csv_rows(text: str, separator: str, *, strict: bool) -> Packed[Row]:
    cell = lru_cache(maxsize=2**16)(_csv_cell)
    reader = csv.reader(_lines(text, separator), delimiter=separator, skipinitialspace=True, strict=strict)
    rows = Packed[Row]()
    number = 0
    try:
        for number, raw in enumerate(reader, 1):
            if not strict and any(separator in c and re.search(r"[\r\n]", c) for c in raw):
                number -= 1
                raise csv.Error
            cells = tuple(map(cell, raw))
            if any(cells):
                rows.append((number, cells))
    except csv.Error:
        if strict:
            raise
        raise UnreadableFile(
            _("Row %(number)s has a quotation mark that is never closed, or a cell that is far too long.")
            % {"number": number + 1}
        ) from None
    return rows


def _csv_cell(raw: str) -> str:
    text = clean(raw)
    return text[1:] if text.startswith("'") and FORMULA_START.match(text) else text

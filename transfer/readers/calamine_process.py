"""The one adapter to calamine, which reads xls and ods. It runs as a script, so it imports nothing of ours.

Calamine lays out every cell up to a sheet's farthest corner, which a few bytes can put anywhere, and it ends
the process when memory runs out. So it gets a process of its own, with limits.
"""

import io
import pickle
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from xml.parsers import expat

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

#: The exit status for a file that is damaged, as against one that is too large.
DAMAGED = 3
#: The column, first row and last row of a merged cell, counted from 1.
Merged = tuple[int, int, int]
_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0 "


def contents(data: bytes) -> Iterator[object]:
    """For each sheet: its name, whether it is hidden and its merged cells; then its rows; then None."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    merged_in_ods = _merged_in_ods(data) if data.startswith(b"PK") else None
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if merged_in_ods is None:
            merged = [(left + 1, top + 1, end + 1) for (top, left), (end, _) in sheet.merged_cell_ranges]
        else:
            merged = merged_in_ods.get(about.name, [])
        yield about.name, about.visible != SheetVisibleEnum.Visible, merged
        if sheet.start:
            margin = [""] * sheet.start[1]
            for row in sheet.iter_rows(preserve_errors=True):  # An empty cell would be an absence.
                yield margin + [cell.value if isinstance(cell, CellError) else cell for cell in row]
        yield None


def _merged_in_ods(data: bytes) -> dict[str, list[Merged]]:
    """Calamine knows only those of xls."""
    merged: dict[str, list[Merged]] = {}
    sheet, row, next_row, column = "", 1, 1, 1

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, row, next_row, column
        if name == _TABLE + "table":
            sheet, next_row = attributes.get(_TABLE + "name", ""), 1
        elif name == _TABLE + "table-row":
            row, column = next_row, 1
            next_row += int(attributes.get(_TABLE + "number-rows-repeated", 1))
        elif name in (_TABLE + "table-cell", _TABLE + "covered-table-cell"):
            if (rows := int(attributes.get(_TABLE + "number-rows-spanned", 1))) > 1:
                merged.setdefault(sheet, []).append((column, row, row + rows - 1))
            column += int(attributes.get(_TABLE + "number-columns-repeated", 1))

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = start
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("content.xml") as part:
        parser.ParseFile(part)
    return merged


def _limit(memory: int, seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        most = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds, resource.RLIMIT_AS: memory}
        for kind, amount in most.items():
            with suppress(ValueError, OSError):  # A lower limit holds already, or the system has none.
                resource.setrlimit(kind, (amount, amount))


if __name__ == "__main__":
    _limit(*map(int, sys.argv[1:]))
    try:
        for item in contents(sys.stdin.buffer.read()):
            pickle.dump(item, sys.stdout.buffer)
    except MemoryError:
        raise
    except BaseException:  # A panic in calamine is no `Exception`.
        sys.exit(DAMAGED)

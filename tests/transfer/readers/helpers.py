import io

import openpyxl
import pytest

from transfer.readers import Options, UnreadableFile, attempt, read

DAYS = ["2025-03-14", "2025-03-21", "2025-03-28", "2025-04-04", "2025-04-11"]


def order(match):
    """A match's finishing order, as in `Ana > Ben = Cy`. A guest is `?`."""
    ranks = sorted({seat.rank for seat in match.seats})
    return " > ".join(
        " = ".join(sorted(seat.name or "?" for seat in match.seats if seat.rank == rank)) for rank in ranks
    )


def history(text, **options):
    return read(text.encode() if isinstance(text, str) else text, Options(**options))


def orders(text, **options):
    return [order(match) for match in history(text, **options).matches]


def workbook(edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def log(headings, *rows):
    """A row for each day."""
    return "\n".join([f"Date,{headings}", *(f"{day},{row}" for day, row in zip(DAYS, rows, strict=False))])


def evenings(headings, *matches):
    """Several rows for each day."""
    rows = [f"{day},{row}" for day, match in zip(DAYS, matches, strict=False) for row in match.split("|")]
    return "\n".join([f"Date,{headings}", *rows])


def read_twice(text):
    """The matches, once it is clear that the reading's own description gives them too."""
    first = history(text)
    assert history(text, columns=first.outline.columns).matches == first.matches
    return first.matches


def question(text):
    """The best guess, and the headings that it doubts."""
    with pytest.raises(UnreadableFile, match="Check the columns") as refusal:
        history(text)
    assert refusal.value.option == "columns"
    shown, _ = attempt(text.encode(), Options())
    return shown.columns, [name for name, doubt in zip(shown.headings, shown.doubts, strict=True) if doubt]

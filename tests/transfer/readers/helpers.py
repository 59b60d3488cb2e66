import io

import openpyxl

from transfer.readers import Options, read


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

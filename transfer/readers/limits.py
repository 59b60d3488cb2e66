"""The sizes past which a file is refused, checked before the memory is spent."""

from clubs.speech import gettext as _
from clubs.speech import grouped

from .history import UnreadableFile

MAX_BYTES = 50 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_CELLS = 30_000_000
MAX_XML_ELEMENTS = 300_000
MAX_XML_BYTES = 16 * 2**20
MAX_CALAMINE_BYTES = 300 * 2**20
MAX_CALAMINE_SECONDS = 60
MAX_JSON_DEPTH = 50
MAX_JSON_CONTAINERS = 2_000_000
MAX_JSON_VALUES = 4_000_000
MAX_SEATS = 100

_NOT_JSON_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableFile(
            _("The file is over the limit of %(limit)s MB. Split it into several.")
            % {"limit": MAX_BYTES >> 20}
        )


def check_rows(rows: int) -> None:
    """`rows` includes the row of headings, which is not held against the limit."""
    if rows > MAX_ROWS + 1:
        raise UnreadableFile(
            _("The file is over the limit of a million rows (%(limit)s). Split it into several.")
            % {"limit": grouped(MAX_ROWS)}
        )


def check_columns(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise UnreadableFile(
            _("A row is over the limit of %(limit)s columns.") % {"limit": grouped(MAX_COLUMNS)}
        )


def check_cells(cells: int) -> None:
    """The empty ones count: a few bytes can stand for a row of 2,000, and each takes memory."""
    if cells > MAX_CELLS:
        raise UnreadableFile(
            _("The file is over the limit of %(limit)s cells. Split it into several.")
            % {"limit": grouped(MAX_CELLS)}
        )


def check_xml(elements: int, size: int, items: int) -> None:
    """What a workbook holds besides the rows and texts that have been read, and the number of those."""
    if elements > MAX_XML_ELEMENTS or size > MAX_XML_BYTES:
        raise UnreadableFile(
            _(
                "One row of the workbook, or its formatting, is over the limit of %(limit)s XML "
                "elements or %(other_limit)s MB. Save it as CSV."
            )
            % {"limit": grouped(MAX_XML_ELEMENTS), "other_limit": MAX_XML_BYTES >> 20}
        )
    if items > 3 * MAX_ROWS:
        raise UnreadableFile(
            _("The workbook is over the limit of %(limit)s rows and different texts.")
            % {"limit": grouped(3 * MAX_ROWS)}
        )


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise UnreadableFile(
            _("The workbook unpacks to more than the limit of %(limit)s MB.")
            % {"limit": MAX_UNPACKED_BYTES >> 20}
        )


def too_much_for_calamine() -> UnreadableFile:
    return UnreadableFile(
        _(
            "An xls or ods workbook must open within the limit of %(limit)s MB of memory and "
            "%(other_limit)s seconds, and this one does not. Save it as xlsx or CSV."
        )
        % {"limit": MAX_CALAMINE_BYTES >> 20, "other_limit": MAX_CALAMINE_SECONDS}
    )


def check_json_shape(text: str) -> None:
    """Walk the brackets alone, since parsing is what a deep or crowded file makes expensive."""
    structure = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    structure = structure.translate(None, _NOT_JSON_STRUCTURE)
    depth = containers = 0
    in_string = False
    for byte in structure.replace(b'""', b""):
        if byte == ord('"'):
            in_string = not in_string
        elif in_string:
            continue
        elif byte in b"[{":
            depth += 1
            containers += 1
            if depth > MAX_JSON_DEPTH:
                raise UnreadableFile(
                    _("The JSON is nested past the limit of %(limit)s levels.") % {"limit": MAX_JSON_DEPTH}
                )
            if containers > MAX_JSON_CONTAINERS:
                raise UnreadableFile(
                    _("The JSON is over the limit of %(limit)s lists and objects.")
                    % {"limit": grouped(MAX_JSON_CONTAINERS)}
                )
        else:
            depth -= 1
    if text.count(",") > MAX_JSON_VALUES:
        raise UnreadableFile(
            _("The JSON is over the limit of %(limit)s values.") % {"limit": grouped(MAX_JSON_VALUES)}
        )

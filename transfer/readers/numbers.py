"""Numbers as people write them. Sums are added up, never evaluated."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import groupby

from clubs.speech import gettext as _

from . import words
from .history import BadRow, UnreadableFile
from .text import fold, quote, vocabulary

_LAST = 9999
_WORKED_OUT = "\t"  # No file's cell can start so, once it is clean.
_LARGEST = Decimal(10) ** 11 - 1  # Even once rounded, it fits a score's column.
_BLANKS = vocabulary("- -- – — . / x n/a na nan null none nil #n/a dnp absent") | {""}
_TERM = r"(?:\d+\.?\d*|\.\d+)"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", re.ASCII)
_EXPONENT = re.compile(rf"[+-]?{_TERM}e[+-]?\d{{1,2}}", re.ASCII)
_EITHER_MARK = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?"),
}
_PAIR = re.compile(r"([\d.,½/]+) ?[-–—−:] ?([\d.,½/]+)")
_PLACE = re.compile(r"(?:=|t-?|#)?(\d{1,4})(?:[.,]0*|st|nd|rd|th|er|e|o|a|°|位)?=?")


def is_blank(cell: str) -> bool:
    return fold(cell) in _BLANKS


def add_up(text: str) -> Decimal | None:
    """The value of numbers joined by `+` and `-`, or None for anything else."""
    if len(text) > 1000 or not _SUM.fullmatch(text):
        return None
    total = sum(map(Decimal, re.findall(rf"[+-]?{_TERM}", text)), Decimal(0))
    return total if abs(total) <= _LARGEST else None


@lru_cache(maxsize=2**14)
def _tidy(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell.replace("½", ".5")).lower()
    text = re.sub(r"[−–—▲△]", "-", re.sub(r"[$€£¥₹₩]", "", text))
    text = re.sub(
        r"(?<=\d)[ '’](?=\d{3}\b)| (?!\d)|(?<!\d) |(?<=\d) ?(?:pts?|points?|vp|st|nd|rd|th)$", "", text
    )
    if negative := re.fullmatch(r"\(([\d.,]+)\)|([\d.,]+)-", text):
        return f"-{negative[1] or negative[2]}"
    return ".5" if text == "1/2" else text


@lru_cache(maxsize=2**14)
def _decimal_mark(text: str) -> str:
    """The decimal mark that a number proves by itself, or nothing."""
    if _EITHER_MARK.fullmatch(text):
        return ""
    for mark, grouped in _GROUPED.items():
        if grouped.fullmatch(text):
            return mark
    return "," if "," in text else "." if "." in text else ""


def _value(text: str, mark: str) -> Decimal | None:
    if mark and _GROUPED[mark].fullmatch(text):
        text = text.replace("," if mark == "." else ".", "")
    text = text.replace(",", ".")
    if _EXPONENT.fullmatch(text):
        return Decimal(text) if abs(Decimal(text)) <= _LARGEST else None
    # Without a plus, 3-1 is far more often a result than a subtraction.
    return None if "+" not in text and "-" in text[1:] else add_up(text)


def number(cell: str) -> Decimal | None:
    """The number in a cell that stands alone, if it holds one."""
    text = _tidy(cell)
    return _value(text, _decimal_mark(text))


def place(cell: str, what: str) -> int | None:
    """A rank or a seat: `2`, `2.0`, `2nd` or `=2`. Zero is how some programs write "not recorded".

    Those who tie for second and third may each have the rank 2.5, which is read as 2.
    """
    if cell.isascii() and cell.isdigit() and len(cell) < 5:
        return int(cell) or None
    if is_blank(cell):
        return None
    if fold(cell) in words.UNFINISHED:
        return _LAST
    if written := _PLACE.fullmatch(fold(cell)):
        return int(written[1]) or None
    value = number(cell)
    if (
        value is None
        or value % (Decimal("0.5") if what == "rank" and value > 1 else 1)
        or not 0 <= value < 10_000
    ):
        if what == "rank":
            raise BadRow(_("the rank %(cell)s is not a whole number") % {"cell": quote(cell)})
        raise BadRow(_("the seat %(cell)s is not a whole number") % {"cell": quote(cell)})
    return int(value) or None


def are_placings(figures: Sequence[Decimal | None]) -> bool:
    """Whether these are a finishing order. A tie may read 1, 2, 2, 3 or 1, 2, 2, 4 or 1, 2.5, 2.5, 4."""
    ahead, last = 0, Decimal(0)
    for figure, tied in groupby(sorted(figure or Decimal(0) for figure in figures)):
        count = len(list(tied))
        if figure not in (last + 1, ahead + 1) and figure != ahead + Decimal(count + 1) / 2:
            return False
        ahead, last = ahead + count, figure
    return True


@lru_cache(maxsize=4096)
def score_pair(result: str) -> tuple[Decimal, Decimal] | None:
    """The two scores in `3-1`, or the sets won in `6-4 3-6 7-5`."""
    text = re.sub(r"\(.*?\)", "", result[:100]).strip()
    if _PAIR.sub("", text).strip(" ,;"):
        return None
    sets = []
    for written in _PAIR.findall(text):
        first, second = (number(side.strip(",")) for side in written)
        if first is None or second is None:
            return None
        sets.append((first, second))
    if len(sets) > 1:
        return Decimal(sum(a > b for a, b in sets)), Decimal(sum(a < b for a, b in sets))
    return sets[0] if sets else None


@lru_cache(maxsize=256)
def whole(cell: str) -> str:
    """An id without the `.0` that a spreadsheet gave it."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell) if cell.endswith("0") and not cell.isdigit() else cell


class Scores:
    """Reads a sheet's scores together, since only the others can tell what `1,234` means."""

    def __init__(self, cells: Iterable[str], *, chosen_mark: str | None, usual_mark: str) -> None:
        self.notes: list[str] = []
        self.are_places = False
        proven, doubtful = set[str](), ""
        for cell in cells:
            if not (cell.isdigit() or is_blank(cell)):
                text = _tidy(cell)
                if (shown := _decimal_mark(text)) and shown not in proven and number(cell) is not None:
                    proven.add(shown)
                self.are_places = self.are_places or fold(cell) == "1st"
                doubtful = doubtful or (text if _EITHER_MARK.fullmatch(text) else "")
        mark = chosen_mark or (proven.pop() if len(proven) == 1 else "")
        if doubtful and not mark:
            if proven or not usual_mark:
                raise UnreadableFile(
                    _(
                        "Cannot tell the decimal mark: the score %(doubtful)s could be %(number)s or "
                        "%(other_number)s."
                    )
                    % {
                        "doubtful": quote(doubtful),
                        "number": _value(doubtful, "."),
                        "other_number": _value(doubtful, ","),
                    },
                    option="decimal_mark",
                )
            mark = usual_mark
            self.notes.append(
                _("The score %(doubtful)s was read as %(number)s.")
                % {"doubtful": quote(doubtful), "number": _value(doubtful, mark)}
            )
        self._mark = mark

    def read(self, cell: str) -> Decimal | None:
        return _score(cell, self._mark) if cell else None

    def write(self, value: Decimal) -> str:
        """A cell for a sum, which `read` then knows whatever the sheet's decimal mark."""
        return f"{_WORKED_OUT}{value}"


@lru_cache(maxsize=2**14)
def _score(cell: str, mark: str) -> Decimal | None:
    if cell.startswith(_WORKED_OUT):
        return Decimal(cell.removeprefix(_WORKED_OUT))
    if is_blank(cell):
        return None
    text = _tidy(cell)
    if (value := _value(text, _decimal_mark(text) or mark)) is None:
        raise BadRow(_("the score %(cell)s is not a number") % {"cell": quote(cell)})
    return value

"""Reads a pasted list of names."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from clubs import names
from clubs.errors import Refusal

MOST_NAMES = 2000

_LONGEST_LINE = 100_000  # under the limit of `csv`
_BULLET = re.compile(r"^(?:[-–*•·]\s+|[0-9]+[.)]\s*(?=\D))")
_ADDRESS = re.compile(r"[<(]?(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+[>)]?")
_WHOLE_NAME = re.compile(r"(?:(?:your|full|player|player's) )?(?:names?|players?)|participants?|entrants?")
_GIVEN_NAME = re.compile(r"(?:first|given|fore) ?name")
_FAMILY_NAME = re.compile(r"(?:last|family|sur) ?name")


def read_roster(text: str) -> list[str]:
    """One name a line, a single line of names between commas or semicolons, or rows of a spreadsheet.

    Bullets, numbering, quotes and e-mail addresses are dropped. A sheet's heading says which columns hold
    the name. Without one, numbers are dropped, and at most two cells may be left to make it.
    """
    lines = [line for line in text.splitlines() if names.tidy(line).strip(",;")]
    if any(len(line) > _LONGEST_LINE for line in lines):
        raise Refusal("bad-roster", _("That is too long for a list of names. Put one name on each line."))
    if len(lines) == 1 and "\t" not in lines[0]:
        lines = re.split(";" if ";" in lines[0] else ",", lines[0])
    roster = _under_heading(lines)
    if roster is None:
        roster = [_name_in(line) for line in lines]
    roster = [name for name in roster if name]
    if len(roster) > MOST_NAMES:
        raise Refusal("too-many-names", _("A list may have at most %(most)d names.") % {"most": MOST_NAMES})
    if not roster:
        raise Refusal("no-name", _("There is no name in that list."))
    counts = Counter(map(names.key, roster))
    if twice := next((name for name in roster if counts[names.key(name)] > 1), None):
        message = _("“%(name)s” is in the list twice. If they are two people, add an initial to one.")
        raise Refusal("listed-twice", message % {"name": twice})
    return roster


def _under_heading(lines: Sequence[str]) -> list[str] | None:
    """None if there is no heading. A sheet may have a title above its own."""
    for index, line in enumerate(lines[:5]):
        separator = _separator(line)
        columns, below = _name_columns(_cells(line, separator)), lines[index + 1 :]
        if columns and separator in line:
            rows = (_cells(each, separator) for each in below if each != line)
            return [names.tidy(" ".join(row[n] for n in columns if n < len(row))) for row in rows]
        if columns and index == 0:
            return [_name_in(each) for each in below]
    return None


def _name_columns(heading: Sequence[str]) -> list[int]:
    labels = [names.key(cell.replace("_", " ")).rstrip(":") for cell in heading]
    whole, given, family = (
        [column for column, label in enumerate(labels) if kind.fullmatch(label)][:1]
        for kind in (_WHOLE_NAME, _GIVEN_NAME, _FAMILY_NAME)
    )
    return (given or whole) + family


def _name_in(line: str) -> str:
    separator = _separator(line)
    cells = [cell for cell in _cells(_BULLET.sub("", _ADDRESS.sub("", line).strip()), separator) if cell]
    words = [cell for cell in cells if any(map(str.isalpha, cell))] or cells
    if len(words) > 2:
        message = _("“%(line)s” is more than one name. Put one name on each line, and nothing else.")
        raise Refusal("bad-roster", message % {"line": names.tidy(line)[:60]})
    return (", " if separator == "," else " ").join(words).strip("“”")


def _separator(line: str) -> str:
    return next((mark for mark in "\t;|" if mark in line), ",")


def _cells(line: str, separator: str) -> list[str]:
    row = next(csv.reader([line.lstrip("\ufeff")], delimiter=separator, skipinitialspace=True))
    return [names.tidy(cell) for cell in row]

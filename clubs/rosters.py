"""Reads a pasted list of names."""

import re
from collections import Counter

from django.utils.translation import gettext as _

from clubs import names
from clubs.errors import Refusal

MOST_NAMES = 2000

_BULLET = re.compile(r"^(?:[-–*•·]\s+|[0-9]+[.)]\s*(?=\D))")
_HEADINGS = {"name", "names", "player", "players", "player name", "full name"}


def read_roster(text: str) -> list[str]:
    """One name a line, or a single line of names with commas or semicolons between them.

    Bullets, numbering, quotes and a heading are dropped. Of a row pasted from a spreadsheet, the cells
    with letters in them make the name, e-mail addresses apart.
    """
    lines = [line for line in text.splitlines() if names.tidy(line)]
    if len(lines) == 1:
        lines = re.split("[,;]", lines[0])
    roster = [name for line in lines if (name := _name_in(line))]
    if roster and names.key(roster[0]).rstrip(":") in _HEADINGS:
        del roster[0]
    if len(roster) > MOST_NAMES:
        raise Refusal("too-many-names", _("A list may have at most %(most)d names.") % {"most": MOST_NAMES})
    counts = Counter(map(names.key, roster))
    if twice := next((name for name in roster if counts[names.key(name)] > 1), None):
        message = _("“%(name)s” is in the list twice. If they are two people, add an initial to one.")
        raise Refusal("listed-twice", message % {"name": twice})
    return roster


def _name_in(line: str) -> str:
    cells = [cell for cell in map(names.tidy, line.split("\t")) if cell]
    if len(cells) > 1:
        cells = [cell for cell in cells if "@" not in cell and any(map(str.isalpha, cell))] or cells
    name = _BULLET.sub("", " ".join(cells)).strip(",; ")
    return name[1:-1].strip() if len(name) > 1 and name[0] in '"“' and name[-1] in '"”' else name

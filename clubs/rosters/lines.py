"""A list as people type it, or rows of a spreadsheet without their heading."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from clubs import names
from clubs.rosters import cells
from clubs.rosters.columns import TEAM, is_usual_category
from clubs.rosters.numbers import Numbers, take_numbers
from clubs.rosters.roster import Listed, Pairs, Roster
from clubs.rosters.sheets import is_heading

_BULLET = re.compile(
    r"(?:[-–*]\s+|[•·・●①-⑳]\s*|#?\d+(?:[.):．）]| -)\s*(?=\D)|(?:pair|table) [0-9]+[.):]\s*)", re.I
)
_ADDRESS = re.compile(r"[<(]?(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+[>)]?")
_MARKED_HEADING = re.compile(
    r"(.+?) ?[:：]|#+ (.+)|[*_=]+([^*_=]+)[*_=]+:?|\[(.+)\]|--+([^-]+)--+|(team .+)", re.I
)
_LEAD = "[:：]| [-–—=] "
_SEPARATORS = ("\t", ";", r"\|", "[,，、]", _LEAD)


@dataclass
class _Line:
    text: str
    is_item: bool  # it has a bullet, or is indented
    heading: str = ""  # its own, which holds for the lines below too, unless it has members
    cells: list[str] = field(default_factory=list)
    separator: str = ""
    is_member_list: bool = False  # "North: Ana, Ben"
    numbers: Numbers = field(default_factory=list)


def read_lines(text_lines: Sequence[str], roster: Roster) -> list[Listed]:
    grouped = groupby(text_lines, lambda line: any(map(str.isalnum, line)) or "?" in line)
    blocks = [[_line(text) for text in block] for is_written, block in grouped if is_written]
    if blocks and is_heading(blocks[0][0].text) and not re.search("[0-9]", blocks[0][0].text):
        del blocks[0][0]
    for block in blocks:
        roster.left_out += [line.text for line in block if _is_total(line)]
        block[:] = [line for line in block if line.text and not _is_total(line)]
    blocks = [block for block in blocks if block]
    lines = [line for block in blocks for line in block]
    for line, parted in zip(lines, take_numbers([line.text for line in lines], roster), strict=True):
        line.text, line.numbers = parted
        line.text = _with_ampersand(line.text, roster)
        _split(line, roster, is_alone=len(lines) == 1)
    kind = _find_headings(blocks, roster)
    rows = [line for line in lines if len(line.cells) > 1 and not line.is_member_list]
    reading = _ask_about_cells(rows, lines, roster) if rows else "people"

    listed, heading = [], ""
    for block in blocks:
        for line in block:
            heading = "" if line.is_member_list else line.heading or heading
            found = _read_line(line, "people" if line.is_member_list else reading, roster)
            for each in found if kind in cells.LABELS else []:
                each.note(cells.LABELS[kind], line.heading or heading)
            for column, number in line.numbers if len(found) == 1 else []:
                found[0].people[0].note(column, number)
            listed += found
        if block[0].heading and len(block) > 1:
            heading = ""  # the gap ends a group that began without one
    return listed


def _line(written: str) -> _Line:
    text = _ADDRESS.sub("", written).strip()
    bullet = _BULLET.match(text)
    text = text[bullet.end() if bullet else 0 :].strip(",;| \t")
    return _Line(text, bool(bullet) or written[0].isspace())


def _is_total(line: _Line) -> bool:
    return cells.is_total(re.sub(r"[\t,;|]+", " ", line.text))


def _with_ampersand(text: str, roster: Roster) -> str:
    """Spanish joins two with y or e. Names hold those too, so they count only if nothing else parts two."""
    joined, count = re.subn(" [ye] ", " & ", text)
    if count != 1 or roster.wanted.pairs is not Pairs.EXPECTED:
        return text
    if cells.is_joined(text) or re.search("[\t,;|]", text) or cells.is_known(text, roster):
        return text
    return text if roster.ask("joined", text, "pair", "people", "name") == "name" else joined


def _split(line: _Line, roster: Roster, *, is_alone: bool) -> None:
    """Numbers are dropped, unless they are all that there is."""
    text = line.text
    if cells.is_known(text, roster) or (not is_alone and _is_pair_by_surnames(text)):
        line.cells = [names.tidy(text)]
        return
    lead, *rest = cells.split(text.replace("\t", ";"), _LEAD)
    if len(rest) == 1 and len(cells.split_members(lead)) == 1:
        members = [each for each in cells.split_members(rest[0]) if cells.has_letters(each)]
        is_list = len(members) > 1 or cells.is_joined(rest[0]) or is_heading(lead)
        if members and is_list and not is_usual_category(rest[0]):
            line.heading = "" if is_heading(lead) else lead.strip("*_ ")
            line.cells, line.is_member_list = members, True
            return
    line.separator = next((mark for mark in _SEPARATORS if len(cells.split(text, mark)) > 1), "")
    found = cells.split(text, line.separator) if line.separator else [names.tidy(text)]
    if "," in line.separator and (len(found) > 2 or re.search(" and ", found[-1])):
        found = cells.split_members(text)
    found = [cell for cell in map(cells.unquoted, found) if cell]
    line.cells = [cell for cell in found if cells.has_letters(cell) or is_usual_category(cell)] or found


def _is_pair_by_surnames(text: str) -> bool:
    """As in "Li, Ana / Oke, Ben"."""
    parts = cells.split(text, cells.JOINER)
    return len(parts) == 2 and all(part.count(",") == 1 for part in parts) and "\t" not in text


def _find_headings(blocks: list[list[_Line]], roster: Roster) -> str:
    """Marks the lines that head others, and returns what the headings are."""
    lines = [line for block in blocks for line in block]
    inline = [line for line in lines if line.heading]
    marked = {}
    for index, (line, below) in enumerate(pairwise(lines)):
        if line.is_member_list or len(line.cells) != 1:
            continue
        if found := _MARKED_HEADING.fullmatch(names.tidy(line.text)):
            marked[index] = next(filter(None, found.groups())).strip("*_: ")
        elif below.is_item and not line.is_item:
            marked[index] = line.cells[0]
    # Those that are only "Team North" and "Team South", one below the other, are names.
    above = [(lines[n], text) for n, text in marked.items() if n + 1 not in marked and n - 1 not in marked]
    above += [(lines[n], text) for n, text in marked.items() if lines[n].text.endswith(":")]
    is_doubtful = not above and not inline
    if is_doubtful and len(blocks) > 1 and all(len(b) > 1 and len(b[0].cells) == 1 for b in blocks):
        above = [(block[0], block[0].cells[0]) for block in blocks]
    if not (labels := [text for _line, text in above] + [line.heading for line in inline]):
        return "ignore"

    options = cells.label_kinds(labels)
    is_title = len(set(labels)) == 1 and not inline and not re.match("team ", labels[0], re.I)
    if is_title and not is_usual_category(labels[0]):
        options = ["ignore", *options]
    if is_doubtful and not _look_like_teams(blocks, roster):
        options = ["name", *options]
    kind = roster.ask("headings", labels[0], *options, "name")
    if kind == "name":
        for line in inline:
            line.cells.insert(0, line.heading)
    else:
        for line, text in above:
            line.heading, line.cells = text, []
    return kind


def _look_like_teams(blocks: list[list[_Line]], roster: Roster) -> bool:
    """Of groups of lines between gaps, with nothing else to mark their first lines."""
    if any(cells.is_known(block[0].text, roster) for block in blocks):
        return False
    sizes = [sum(len(line.cells) for line in block) for block in blocks]
    return min(sizes) > 2 and max(sizes) - min(sizes) <= 1


def _ask_about_cells(rows: Sequence[_Line], lines: Sequence[_Line], roster: Roster) -> str:
    widest = max(len(row.cells) for row in rows)
    firsts, lasts = [row.cells[0] for row in rows], [row.cells[-1] for row in rows]
    are_whole_names = all(" " in cell or cells.is_known(cell, roster) for row in rows for cell in row.cells)
    wants_pairs = roster.wanted.pairs is Pairs.EXPECTED and widest == 2
    is_row = rows[0].separator in ("\t", _LEAD)
    is_list = widest > 2 or are_whole_names or rows[0].separator == ";"
    if len(lines) == 1 and is_list and not (is_row or wants_pairs or is_usual_category(lasts[0])):
        return "people"

    if widest <= 3 and all(map(is_usual_category, lasts)):
        likeliest = "categories"
    elif _repeat(firsts) or (not any(map(cells.is_joined, firsts)) and all(map(cells.is_joined, lasts))):
        likeliest = "team-first"
    elif widest <= 3 and (_repeat(lasts) or (all(map(cells.is_joined, firsts)) and is_row)):
        likeliest = "team"
    elif wants_pairs and not any(map(cells.is_joined, firsts)):
        likeliest = "pair"
    elif rows[0].separator == _LEAD:
        likeliest = "team"
    elif not is_row and any(line.heading for line in lines):
        likeliest = "people"
    elif widest == 2 and not are_whole_names and (len(lines) > 1 or is_row):
        likeliest = "name" if not all(" " in first for first in firsts) else "team"
    else:
        likeliest = "people"
    options = [likeliest, "people", "team-first"]
    options += ["name", "pair"] if widest == 2 else []
    options += ["team", "categories", "ignore"] if widest <= 3 else []
    return roster.ask("cells", names.tidy(rows[0].text.replace("\t", " | ")), *options)


def _repeat(values: Sequence[str]) -> bool:
    """As teams do, and names do not."""
    return len(set(map(names.key, values))) <= len(values) * 2 / 3


def _read_line(line: _Line, reading: str, roster: Roster) -> list[Listed]:
    texts, column, label = line.cells, None, ""
    if len(texts) > 1:
        if reading == "pair":
            people = [cells.read_person(text, roster) for text in texts if not cells.is_nobody(text)]
            return cells.together(people, roster, as_pair=True)
        if reading == "team-first":
            column, label, texts = TEAM, texts[0], texts[1:]
        elif reading == "name":
            texts = [_one_name(line, texts)]
        elif reading != "people":
            column, label, texts = cells.LABELS.get(reading), texts[-1], [_one_name(line, texts[:-1])]
    listed = [each for text in texts for each in cells.read_cell(text, roster)]
    if column and column in roster.wanted.columns:
        for each in listed:
            each.note(column, label)
    return listed


def _one_name(line: _Line, parts: Sequence[str]) -> str:
    if line.separator == _LEAD and len(parts) > 1:
        return names.tidy(line.text)
    return (", " if "," in line.separator else " ").join(parts)

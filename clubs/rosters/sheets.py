"""Rows of a spreadsheet, under a heading that says what each column holds."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from clubs import names
from clubs.rosters import cells
from clubs.rosters.columns import CATEGORIES, COLUMNS, TEAM, Column, is_blank, is_usual_category
from clubs.rosters.roster import Listed, Roster

_MOST_TITLE_LINES = 5
_WHOSE = r"(?:(?:your|full|team|player|partner|member)(?:'?s)? )*"
_PARTNER = "partner(?:in)?|partenaire|companer[oa]|パートナー"
_WHOLE_NAME = re.compile(
    rf"{_WHOSE}(?:names?|players?|{_PARTNER}|members?)|participante?s?|entrants?|captain"
    "|spieler(?:in|name)?|teilnehmer|joueu(?:r|se)s?|nom (?:complet|et prenom|du joueur)"
    "|jugador(?:a|es)?|nombre(?: completo| y apellidos?| del jugador)?"
    "|お?名前|氏名|参加者|(?:プレイヤー|選手)名?"
)
# The first part of a name, and the last. Japanese puts the family's name, 姓, first.
_GIVEN_NAME = re.compile(rf"{_WHOSE}(?:(?:first|given|fore) ?name|first|vorname|prenom|姓|[名苗]字)")
_FAMILY_NAME = re.compile(rf"{_WHOSE}(?:(?:last|family|sur) ?name|last|nachname|nom|apellidos?|名)")
_SURNAMES_IN_ORDER = {"primer apellido": "apellido 1", "segundo apellido": "apellido 2"}
_PAIR = re.compile(r"pairs?(?: (?:no|number|name))?|partnership|couple|paar|paire|pareja|ペア")
_NUMBER = re.compile(r" ?#?(?<![0-9])([0-9]{1,2})\b| ([a-f]|one|two)$")
_YES = re.compile(r"y|yes|x|true|1|ja|oui|s[ií]|はい|[✓✔*○〇◯]")


@dataclass
class _Member:
    """The columns about one of a row's people."""

    whole: int | None = None
    given: int | None = None
    family: int | None = None
    surnames: list[int] = field(default_factory=list)  # further ones, as Spanish names have
    several: bool = False  # "Members", where a cell may hold a list
    details: list[tuple[int, Column]] = field(default_factory=list)

    @property
    def name_columns(self) -> list[int]:
        # Beside a first name alone, "Name" is the surname.
        pair = (self.whole, self.family) if self.given is None else (self.given, self.family)
        if self.given is not None and self.family is None:
            pair = self.given, self.whole
        return [column for column in pair if column is not None] + self.surnames


@dataclass
class _Heading:
    members: list[_Member] = field(default_factory=list)
    shared: list[tuple[int, Column]] = field(default_factory=list)  # about everyone in the row
    ticks: dict[int, str] = field(default_factory=dict)  # a column such as "Junior", with yes or no
    pair: int | None = None


def is_heading(text: str) -> bool:
    return bool(_read_heading([text]).members)


def read_sheet(lines: Sequence[str], roster: Roster) -> list[Listed] | None:
    """None if there is no heading of several columns. A sheet may have a title above its own."""
    written = [line for line in lines if names.tidy(line).strip(",;|-: `")]
    for index, line in enumerate(written[:_MOST_TITLE_LINES]):
        separator = next((mark for mark in "\t;|" if mark in line), ",")
        [labels] = _rows([line], separator)
        # "Player 1, Player 2" with nothing below is a list of two names.
        is_list = not written[index + 1 :] and any(map(str.isdigit, line))
        if separator in line and not is_list and (heading := _read_heading(labels)).members:
            rows = [row for row in _rows(written[index + 1 :], separator) if row != labels]
            return _read_rows([row + [""] * (len(labels) - len(row)) for row in rows], heading, roster)
    return None


def _rows(lines: Sequence[str], separator: str) -> list[list[str]]:
    try:  # a quoted cell may run over several lines
        rows = list(
            csv.reader(
                (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
            )
        )
    except csv.Error:
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]
    return [[names.tidy(cell) for cell in row] for row in rows]


def _read_heading(labels: Sequence[str]) -> _Heading:
    heading = _Heading()
    members: dict[tuple[str, int], _Member] = {}
    seen: Counter[tuple[str, str]] = Counter()
    details: list[tuple[int, Column, str]] = []
    for index, written in enumerate(labels):
        whole = names.plain(re.sub(r"[(（][^()（）]*[)）]", "", written).replace("_", " ")).strip(":?*. ")
        whole = _SURNAMES_IN_ORDER.get(whole, whole)
        label, number = _NUMBER.sub("", whole), _NUMBER.search(whole)
        whose = "partner" if re.search(_PARTNER, label) else number[0].strip(" #") if number else ""
        if column := _column_headed(label):
            details.append((index, column, whose))
        elif _PAIR.fullmatch(label):
            heading.pair = index
        elif part := _part_of_name(label):
            member = members.setdefault((whose, seen[whose, label]), _Member())
            seen[whose, label] += 1
            if getattr(member, part) is None:
                setattr(member, part, index)
                member.several = label.endswith(("members", "players", "names"))
        elif label and is_usual_category(whole):
            heading.ticks[index] = written.strip(":?*. ")
    _join_surnames(members)
    heading.members = list(members.values())
    if not members and heading.pair is not None:
        heading.members, heading.pair = [_Member(whole=heading.pair)], None
    for index, column, whose in details:
        if column in (TEAM, CATEGORIES):
            heading.shared.append((index, column))
        elif heading.members:
            lacking = (m for m in heading.members if all(column is not had for _index, had in m.details))
            owner = members.get((whose, 0)) if whose else None
            (owner or next(lacking, heading.members[-1])).details.append((index, column))
    return heading


def _join_surnames(members: dict[tuple[str, int], _Member]) -> None:
    """Beside the first name, "Apellido 1" and "Apellido 2" are no people of their own."""
    named = [member for member in members.values() if (member.whole, member.given) != (None, None)]
    if len(named) != 1:
        return
    for (whose, nth), member in list(members.items()):
        if member is not named[0] and whose.isdigit():
            named[0].surnames += members.pop((whose, nth)).name_columns


def _column_headed(label: str) -> Column | None:
    label = re.sub(r"^(?:player|partner)(?:'s)? ", "", label)
    return next((column for column in COLUMNS if re.fullmatch(column.heading, label)), None)


def _part_of_name(label: str) -> str | None:
    kinds = {"whole": _WHOLE_NAME, "given": _GIVEN_NAME, "family": _FAMILY_NAME}
    return next((part for part, kind in kinds.items() if kind.fullmatch(label)), None)


def _read_rows(rows: list[list[str]], heading: _Heading, roster: Roster) -> list[Listed]:
    totals = [_is_total(row, heading) for row in rows]
    roster.left_out += [" ".join(filter(None, row)) for row, total in zip(rows, totals, strict=True) if total]
    rows = [row for row, total in zip(rows, totals, strict=True) if not total]
    heading.shared = [(index, column) for index, column in heading.shared if column in roster.wanted.columns]
    heading.ticks = heading.ticks if CATEGORIES in roster.wanted.columns else {}
    _fill_teams_down(rows, heading, roster)
    _take_pair_for_partner(rows, heading)
    by_pair: dict[object, list[Listed]] = defaultdict(list)
    for order, row in enumerate(rows):
        listed = _read_row(row, heading, roster)
        for each in listed:
            for index, column in heading.shared:
                each.note(column, row[index])
            for index, category in heading.ticks.items():
                if _YES.fullmatch(row[index].lower()):
                    each.note(CATEGORIES, category)
        pair = "" if heading.pair is None else row[heading.pair]
        by_pair[order if is_blank(pair) or not listed else (listed[0].team, names.key(pair))] += listed
    return [each for listed in by_pair.values() for each in _paired(listed, heading, roster)]


def _take_pair_for_partner(rows: list[list[str]], heading: _Heading) -> None:
    """A "Pair" column that no two rows share, and that holds names, names each row's partner."""
    if heading.pair is None or len(heading.members) != 1:
        return
    written = [row[heading.pair] for row in rows if not is_blank(row[heading.pair])]
    are_names = all(len(cell) > 1 and not re.search(r"\d", cell) for cell in written)
    if are_names and len(set(written)) == len(written):
        heading.members.append(_Member(whole=heading.pair))
        heading.pair = None


def _is_total(row: Sequence[str], heading: _Heading) -> bool:
    """The word stands in the name's column, or before it where the row has no name."""
    name = _name(row, heading.members[0])
    words = name if cells.has_letters(name) else " ".join(filter(None, row))
    return cells.is_total(words) or (names.plain(name) == "sum" and row[-1][-1:].isdigit())


def _name(row: Sequence[str], member: _Member) -> str:
    parts = [row[index] for index in member.name_columns]
    words = [part for part in parts if not part.isdigit()]  # in French, "Nombre" heads a count
    return names.tidy(" ".join(words or parts))


def _read_row(row: Sequence[str], heading: _Heading, roster: Roster) -> list[Listed]:
    listed = []
    for member in heading.members:
        name = _name(row, member)
        if is_blank(name) or (member is not heading.members[0] and cells.is_nobody(name)):
            continue
        texts = cells.split_members(name) if member.several else [name]
        if len(texts) > 1 and roster.ask("cells", name, "people", "name") == "name":
            texts = [name]
        found = [each for text in texts for each in cells.read_cell(text, roster)]
        for index, column in member.details if found else []:
            if column in roster.wanted.columns:
                found[0].people[0].note(column, row[index])
        listed += found
    return listed


def _paired(listed: list[Listed], heading: _Heading, roster: Roster) -> list[Listed]:
    """Two in a row, or two rows with one pair's number."""
    people = [person for each in listed for person in each.people]
    if len(listed) != 2 or len(people) != 2 or (len(heading.members) != 2 and heading.pair is None):
        return listed
    example = f"{people[0].name}, {people[1].name}"
    return cells.together(people, roster, as_pair=roster.ask("joined", example, "pair", "people") == "pair")


def _fill_teams_down(rows: list[list[str]], heading: _Heading, roster: Roster) -> None:
    """A merged cell is pasted once, in its first row."""
    index = next((index for index, column in heading.shared if column is TEAM), None)
    if index is None:
        return
    teams = [row[index] for row in rows if row[index]]
    if len(set(teams)) < len(teams) or not teams or not rows[0][index]:
        return
    for above, row in pairwise(rows):
        name = _name(row, heading.members[0])
        if name and not row[index] and roster.ask("blanks", name, "above", "none") == "none":
            return
        row[index] = row[index] or above[index]

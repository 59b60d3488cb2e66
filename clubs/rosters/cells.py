"""The people in one cell, or in one stretch of a line: "Ana", "Ana & Ben", "Ana (junior)"."""

import re
from collections.abc import Sequence

from clubs import names
from clubs.rosters.columns import CATEGORIES, TEAM, is_usual_category
from clubs.rosters.roster import Listed, Pairs, Person, Roster

LABELS = {TEAM.code: TEAM, CATEGORIES.code: CATEGORIES}
JOINER = r"[&/+＆](?![0-9])| (?:and|und|et|with) "

_ENCLOSED = r'"[^"]*"|\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]'
_BRACKETS = re.compile(r"(.*\S) ?[(（\[]([^()（）\[\]]+)[)）\]]")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"|“([^“”]*)”|\*+([^*]+)\*+')
_NO_PARTNER = re.compile(r"[-–—?]*|tb[acd]|n/a|none|(?:no |needs a )?partner(?: wanted| needed)?")
_TOTAL = re.compile(
    r"(?:(?:grand|sub)[- ]?)?(?:total[est]?|totaal|summe|gesamt|итого|合計|average)"
    r"(?: (?:players|entries|entrants|names|people|paid))?(?:[ :=]+\W?[0-9].*|[ :=]*)"
    r"|(?:sum|count)(?:[ :=]+\W?[0-9].*|:)"
    r"|[0-9]+ (?:players|entries|entrants|names|people)(?: in all| total)?"
)


def split(text: str, separator: str) -> list[str]:
    """At a pattern, but not within quotes or brackets."""
    parts, start = [], 0
    for found in re.finditer(f"{_ENCLOSED}|({separator})", text, re.IGNORECASE):
        if found[1]:
            parts.append(text[start : found.start()])
            start = found.end()
    return [names.tidy(part) for part in [*parts, text[start:]]]


def unquoted(cell: str) -> str:
    found = _QUOTED.fullmatch(cell)
    return names.tidy((found[found.lastindex or 1]).replace('""', '"')) if found else cell


def split_members(text: str) -> list[str]:
    """The three of "Ana, Ben and Cy", or the two of "Ana & Ben, Cy & Dai"."""
    cells = [cell for cell in split(text, "[,;\t|，、]") if cell]
    if len(cells) > 1 and not any(map(is_joined, cells[:-1])):
        cells += split(f" {cells.pop()}", " (?:and|und|et|&) ")
    return [cell for cell in cells if cell]


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_joined(text: str) -> bool:
    return len(split(text, JOINER)) > 1


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(names.plain(text)))


def is_nobody(text: str) -> bool:
    """What stands for a partner who is yet to be found."""
    return bool(_NO_PARTNER.fullmatch(names.plain(text)))


def is_known(text: str, roster: Roster) -> bool:
    """A name that the club has stays whole, unless it may be a pair where pairs play."""
    may_be_pair = roster.wanted.pairs is Pairs.EXPECTED and is_joined(text)
    return not may_be_pair and names.key(text) in roster.wanted.known


def label_kinds(labels: Sequence[str]) -> list[str]:
    """What some labels may be, the likeliest first."""
    return ["categories", "team", "ignore"] if all(map(is_usual_category, labels)) else [*LABELS, "ignore"]


def read_cell(text: str, roster: Roster) -> list[Listed]:
    text = unquoted(text)
    if not text:
        return []
    if is_known(text, roster):
        return [Listed([Person(text)])]
    parts = split(text, JOINER)
    named = [part for part in parts if not is_nobody(part)]
    if len(parts) == 1 or not named:
        return [Listed([read_person(text, roster)])]
    reading = roster.ask("joined", text, "pair", "people", "name")
    if reading == "name":
        return [Listed([read_person(text, roster)])]
    people = [read_person(part, roster) for part in named]
    if len(people) == 2:
        _share_surname(people[0], people[1], roster)
    return together(people, roster, as_pair=reading == "pair")


def together(people: list[Person], roster: Roster, *, as_pair: bool) -> list[Listed]:
    """On a sign-up form both partners may have named each other, and then the second row adds nobody."""
    if len(keys := frozenset(names.key(person.name) for person in people)) == 2:
        if keys in roster.met_together:
            return []
        roster.met_together.add(keys)
    return [Listed(people)] if as_pair and len(people) == 2 else [Listed([person]) for person in people]


def read_person(text: str, roster: Roster) -> Person:
    """A number in brackets tells namesakes apart. Anything else there may be a label."""
    text = unquoted(text)
    found = _BRACKETS.fullmatch(text)
    if not found or found[2].isdigit() or is_known(text, roster):
        return Person(text)
    kinds = label_kinds([found[2]])
    reading = roster.ask("brackets", text, *kinds, "name")
    if reading == "name":
        return Person(text)
    person = Person(found[1])
    if reading in LABELS:
        person.note(LABELS[reading], found[2].strip())
    return person


def _share_surname(first: Person, second: Person, roster: Roster) -> None:
    """As in "Ana & Ben Silva"."""
    _given, _space, surname = second.name.partition(" ")
    if " " in first.name or len(surname.rstrip(".")) < 2 or not surname[0].isalpha():
        return
    whole = f"{first.name} {surname}"
    if is_known(first.name, roster) and not is_known(whole, roster):
        return
    if roster.ask("surnames", f"{first.name} & {second.name}", "shared", "own") == "shared":
        first.name = whole

"""Cells that name players: one person under several spellings, several people in one cell, and guests."""

import re
from collections import Counter
from dataclasses import replace

from clubs.names import GUEST
from clubs.speech import gettext as _
from clubs.speech import in_a_row

from .drafts import Draft
from .packed import Packed
from .tables import FORMULA_START
from .text import fold, loose, plain, quote

_FIGURE = re.compile(r"(.+)\([-+\d.,]+\)")
_SEVERAL_NAMES = re.compile(r" ?[,;/&+=] ?| (?:and|und|et) ")


def split_names(cell: str) -> list[str]:
    if FORMULA_START.match(cell):  # `=1+1` is one name.
        return [cell]
    return [name for name in _SEVERAL_NAMES.split(cell) if name]


def read_names(
    drafts: Packed[Draft], written: Counter[str], *, in_order: bool
) -> tuple[Packed[Draft], list[str]]:
    """Give each seat one person under their commonest spelling, and say what that changed."""
    notes = []
    if bare := _without_figures(written):
        notes.append(
            _("Figures after names, as in %(bare)s, were ignored.") % {"bare": quote(next(iter(bare)))}
        )
        with_figures, written = written, Counter()
        for name, count in with_figures.items():
            written[bare.get(name, name)] += count
    # Someone who has several partners is a person too, even if they never play alone.
    groups = written if _commas_part_people(written) else [name for name in written if "," not in name]
    partners = Counter(part for name in groups for part in set(split_names(name)))
    spellings = {loose(name): name for name, count in partners.items() if count > 1}
    spellings |= {loose(name): name for name, _ in reversed(written.most_common())}
    people = {name: _people_in(name, spellings) for name in written}
    changed = {name: found for name, found in people.items() if found != [name] or not name}
    if bare or changed:
        people |= {name: people[without] for name, without in bare.items()}
        drafts = Packed(_seat_people(draft, people, in_order=in_order) for draft in drafts)
    if guests := [
        quote(name) if name else _("an empty name") for name, found in changed.items() if not found[0]
    ]:
        notes.append(
            _("Taken for an anonymous guest, who gets no rating: %(guests)s.") % {"guests": in_a_row(guests)}
        )
    if shared := [name for name, found in changed.items() if len(found) > 1]:
        notes.append(
            _("A cell such as %(shared)s was read as several players.") % {"shared": quote(shared[0])}
        )
    notes += [
        _("%(name)s was read as %(found)s.") % {"name": quote(name), "found": quote(found[0])}
        for name, found in changed.items()
        if len(found) == 1 and found[0] and fold(found[0]) != fold(name)
    ]
    return drafts, notes


def _commas_part_people(written: Counter[str]) -> bool:
    """In `Li, Ana` a surname keeps to the left. Partners stand now before the comma, and now after it."""
    groups = [split_names(name) for name in written if "," in name]
    first, later = {n for group in groups for n in group[:1]}, {n for group in groups for n in group[1:]}
    return len(first & later) >= max(2, len(first | later) / 3)


def _seat_people(draft: Draft, people: dict[str, list[str]], *, in_order: bool) -> Draft:
    # Names that share a column or stand against another group are a side. In a longer order, they tied.
    as_teams = not in_order or (len(draft.seats) == 2 and all(people[s.name][1:] for s in draft.seats))
    for index, seat in enumerate(draft.seats.copy()):
        seat.name, *others = people[seat.name]
        if others and as_teams:
            seat.team = seat.team or str(index + 1)
        for name in others:
            if draft.winners and index in draft.winners:
                draft.winners.add(len(draft.seats))
            draft.seats.append(replace(seat, name=name, seat=None))
    return draft


def _without_figures(written: Counter[str]) -> dict[str, str]:
    """If most names are like `Ana (52)`, the figure is a score or a rating. One `Sam (2)` is a namesake."""
    bare = {name: found[1].strip() for name in written if (found := _FIGURE.fullmatch(name))}
    return bare if sum(written[name] for name in bare) > written.total() / 2 else {}


def _people_in(cell: str, spellings: dict[str, str]) -> list[str]:
    if plain(cell).replace(" ", "") in GUEST:
        return [""]
    # "Smith, Jo" is one person, unless Smith and Jo each play on their own too.
    parts = [spellings.get(loose(part), "") for part in split_names(cell)]
    return parts if len(parts) > 1 and all(parts) else [spellings[loose(cell)]]

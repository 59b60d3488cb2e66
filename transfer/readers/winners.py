"""Whom a cell means that tells the winner or the loser: by a name, a word of the headings or a number."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from clubs.speech import gettext as _

from . import words
from .drafts import Draft
from .headings import parse
from .history import BadRow, FileSeat
from .names import split_names
from .numbers import is_blank, number, score_pair
from .text import fold, loose, plain, quote

HALF = Decimal("0.5")


def name_winners(draft: Draft, cell: str) -> None:
    """Where each seat is one player's."""
    if found := sides_of(cell, [[seat] for seat in draft.seats]):
        draft.winners = {*(draft.winners or ()), *found}
    elif is_blank(cell):
        return
    elif plain(cell) not in words.DRAWN:
        raise BadRow(_("the winner %(cell)s is not one of the match's players") % {"cell": quote(cell)})
    elif len(draft.seats) == 2 or all(seat.score is None for seat in draft.seats):
        draft.winners = set(range(len(draft.seats)))


def sides_of(cell: str, teams: list[list[FileSeat]]) -> set[int]:
    """The sides of those whom a cell names, if they all played, or of the team or the role that it names."""
    sides = {loose(seat.name): n for n, team in enumerate(teams) for seat in team}
    for said in loose(cell), _without_verb(cell):
        if said and said in sides:
            return {sides[said]}
    names = list(map(loose, split_names(cell)))
    if all(name in sides for name in names):
        return {sides[name] for name in names}
    if found := {n for n, team in enumerate(teams) if team[0].team and loose(team[0].team) == loose(cell)}:
        return found
    return {n for n, team in enumerate(teams) if team[0].role and loose(team[0].role) == loose(cell)}


@lru_cache(maxsize=4096)
def _without_verb(cell: str) -> str:
    """Nor a margin, as in `Ana won by 5`, `Ana +5` or `B+3.5`."""
    said = re.sub(r" (?:by |\(?\+ ?)\d.*", "", fold(cell))
    return re.sub(r" (wins?|won|gewinnt)$|(?<=^[wb])\+.*", "", said)


@lru_cache(maxsize=4096)
def title_of(text: str) -> str:
    """The same for `Red`, `red team` and `red_2`, or for `A` and `Team A player 1`."""
    heading = parse(text)
    return heading.side if heading.role and heading.side else "".join(heading.words[:1])


def side_called(cell: str, titles: Sequence[set[str]]) -> set[int]:
    """The one side whose headings have this word, or begin with this letter."""
    said = title_of(_without_verb(cell))
    found = {n for n, own in enumerate(titles) if said in own} or {
        n for n, own in enumerate(titles) if said.isalpha() and said in {title[0] for title in own}
    }
    return found if len(found) == 1 else set()


def side_of_duel(cell: str, *, numbered: bool) -> set[int]:
    """The winners of a duel, from a colour or the first player's "win" or "loss"."""
    word = re.sub(r"[ _]", "", plain(_without_verb(cell)))
    if word in words.DRAWN or score_pair(cell) == (HALF, HALF):
        return {0, 1}
    first, second = ({"1", "1.0", "yes"}, {"2", "2.0", "no"}) if numbered else (set(), set())
    if word in words.WHITE | words.HOME | words.WON | first | {"player1", "p1", "playera"}:
        return {0}
    if word in words.BLACK | words.AWAY | words.LOST | second | {"player2", "p2", "playerb", "b"}:
        return {1}
    return set()


def won_by_margin(cell: str, teams: list[list[FileSeat]], side: int) -> set[int]:
    """The margin is that of the side with this number, or else of the first. Or it follows a name."""
    margin = number(cell)
    if len(teams) != 2:
        raise BadRow(_("the margin %(cell)s needs two sides") % {"cell": quote(cell)})
    if margin is not None:
        return {int((margin > 0) == (side == 2))} if margin else {0, 1}
    if not (found := sides_of(cell, teams) or side_of_duel(cell, numbered=False)):
        raise BadRow(_("the margin %(cell)s is not a number") % {"cell": quote(cell)})
    return found

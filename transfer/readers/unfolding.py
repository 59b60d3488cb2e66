"""Sheets that spread a date over columns, or put all sides in one cell. They are read as plainer ones.

Each column keeps its index: the date stands where its day did, and further names go after the last column.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from . import words
from .columns import IGNORED, Columns
from .dates import date_from_parts, looks_like_a_date, month_in
from .description import NAMING, Label, Role
from .headings import parse, player_in
from .numbers import whole
from .profiles import Profile
from .recognising import recognise
from .tables import Cells, padded
from .text import loose

#: The surest first: in `Ana V. Li vs Jo-Ann`, only one parts the sides.
_AGAINST = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r" (?:vs|v/s|versus|gegen|contre|contra|contro|tegen)\b\.? ?| ?[対对] ?",
        r" v ",
        r" (?:v\.|[x×:–—-]) ",
        r" ?[:/–—-] ?",
    )
]
_WITH = re.compile(r" ?[&+/] ?| (?:and|und|et) ", re.IGNORECASE)
_MOST_SIDES = _MOST_PARTNERS = 10
_DATE_PARTS = (Role.YEAR, Role.MONTH, Role.DAY)
FOLDED = (*_DATE_PARTS, Role.VERSUS)


@dataclass
class Unfolding:
    titles: Sequence[str]
    #: The index of the column that has each of the roles in `FOLDED`, and of a date that may lack its year.
    at: dict[Role, int]
    sides: int = 0
    partners: int = 1

    @classmethod
    def of(cls, columns: Columns, versus_cells: Iterable[str]) -> "Unfolding":
        at = {role: index for role in (*FOLDED, Role.DATE) for index in columns.all(role)}
        found = cls(columns.headings, at, sides=2 if Role.VERSUS in at else 0)
        for teams in map(_teams, versus_cells):
            found.sides = max(found.sides, len(teams))
            found.partners = max(found.partners, *map(len, teams))
        return found

    @property
    def _date(self) -> int:
        """Where the whole date goes, or -1."""
        has_parts = any(role in self.at for role in _DATE_PARTS)
        return self.at.get(Role.DAY, self.at.get(Role.DATE, -1)) if has_parts else -1

    @property
    def _seats(self) -> list[tuple[int, int]]:
        return list(product(range(self.sides), range(self.partners)))

    def _placed(self, cells: Sequence[str], date: str, names: list[str], spent: str = "") -> Cells:
        width = len(self.titles)
        row = list(padded(tuple(cells), width))
        if self._date >= 0:
            for role in self.at.keys() & _DATE_PARTS:
                row[self.at[role]] = spent
            row[self._date] = date
        if names:
            row[self.at[Role.VERSUS]] = names[0]
        return (*row, *names[1:], *cells[width:])

    @property
    def headings(self) -> Cells:
        return self._placed(self.titles, "Date", [f"Player {side + 1}" for side, _ in self._seats])

    def columns(self, folded: Columns) -> Columns:
        names = [str(Label(Role.PLAYER, side + 1)) for side, _ in self._seats]
        description = self._placed(folded.description, Role.DATE, names, spent=Role.IGNORE)
        columns = Columns.described(self.headings, description)
        columns.labels = [IGNORED if label.role in FOLDED else label for label in columns.labels]
        columns.notes, columns.doubts, columns.questioned = folded.notes, folded.doubts, folded.questioned
        return columns

    def row(self, cells: Cells) -> Cells:
        if cells == self.titles:
            return self.headings
        said = {role: "".join(cells[index : index + 1]) for role, index in self.at.items()}
        date, names = "", []
        if self._date >= 0:
            year, month = said.get(Role.YEAR, ""), said.get(Role.MONTH, "")
            date = date_from_parts(year, month, said.get(Role.DAY, said.get(Role.DATE, "")))
        if self.sides:
            teams = (
                _teams(said[Role.VERSUS]) if self.partners > 1 else [[s] for s in _sides(said[Role.VERSUS])]
            )
            teams += [[]] * self.sides
            names = ["".join(teams[side][member : member + 1]) for side, member in self._seats]
        return self._placed(cells, date, names)


def _sides(cell: str) -> list[str]:
    splits = (against.split(cell, _MOST_SIDES - 1) for against in _AGAINST)
    return next((sides for sides in splits if len(sides) > 1 and all(sides)), [cell])


def _teams(cell: str) -> list[list[str]]:
    """Against a single name, `Black & White` may be one team's."""
    sides = _sides(cell)
    teams = [_WITH.split(side, _MOST_PARTNERS - 1) for side in sides]
    return teams if all(len(team) > 1 for team in teams) else [[side] for side in sides]


def recognise_folded(headings: Sequence[str], rows: Sequence[Cells]) -> tuple[Columns, int]:
    """As `recognise`, where the columns may need unfolding."""
    profiles = Profile.of_each(headings, rows)
    parts = _date_parts(profiles)
    best, merit = _recognised(Unfolding(headings, parts), rows) if parts else recognise(headings, rows)
    for column in profiles:
        if _is_unexplained(column, best) and _holds_sides(column):
            sides = max(len(_sides(cell)) for cell in column.filled)
            other, its_merit = _recognised(
                Unfolding(headings, parts | {Role.VERSUS: column.index}, sides), rows
            )
            if other.layout and other.all(Role.VERSUS) and not other.all(*NAMING):
                return other, its_merit
    return best, merit


def _recognised(unfolding: Unfolding, rows: Sequence[Cells]) -> tuple[Columns, int]:
    """The reading of the unfolded rows, as a reading of the file's own columns."""
    found, merit = recognise(unfolding.headings, list(map(unfolding.row, rows)))
    width, at = len(unfolding.titles), dict(unfolding.at)
    if len(found.all(Role.PLAYER)) != unfolding.sides:
        at.pop(Role.VERSUS, None)
    folded = {index: Label(role) for role, index in at.items()}
    return Columns(
        unfolding.titles,
        [folded.get(index, label) for index, label in enumerate(found.labels[:width])],
        found.notes,
        {index: doubt for index, doubt in found.doubts.items() if index < width},
        [index for index in found.questioned if index < width],
        found.cast,
    ), merit


def _date_parts(profiles: Sequence[Profile]) -> dict[Role, int]:
    """Nothing if a column has whole dates."""
    tests = [
        (Role.YEAR, words.YEAR, lambda cell: re.fullmatch(r"(?:19|20)?\d\d\D?", whole(cell))),
        (Role.MONTH, words.MONTH, month_in),
        (Role.DAY, words.DAY_OF_MONTH, lambda cell: re.fullmatch(r"[0-3]?\d\D{0,2}", whole(cell))),
        (Role.DATE, words.DATE | words.DAY, lambda cell: looks_like_a_date(f"{cell} 2000")),
    ]
    at = {
        role: column.index
        for role, known, test in tests
        for column in profiles
        if column.heading.joined in known and column.mostly(test)
    }
    if Role.MONTH in at and Role.DAY in at:
        at.pop(Role.DATE, None)
        is_told = Role.YEAR in at or len(profiles[at[Role.MONTH]].title) > 1  # `M` and `D` may be players.
    else:
        at = {role: at[role] for role in (Role.YEAR, Role.DATE) if role in at}
        is_told = len(at) == 2
    is_whole = is_told and any(c.is_dates for c in profiles if c.index not in at.values())
    return at if is_told and not is_whole else {}


def _is_unexplained(column: Profile, reading: Columns) -> bool:
    """Whether the reading has no players but this column, and scores under headings such as `Home`."""
    others = [index for index in reading.all(*NAMING) if index != column.index]
    if not reading.layout or column.index in reading.all(*NAMING):
        return True
    return all(
        reading.naming is Role.OWN_SCORE and parse(f"{player_in(reading.headings[index])} score").role
        for index in others
    )


def _holds_sides(column: Profile) -> bool:
    """A dash may part a place from its room, so there the heading must tell, or names that change sides."""

    def has_sides(cell: str) -> bool:
        is_parted = any(against.search(cell) for against in _AGAINST[:-1])
        return is_parted and all(any(map(str.isalpha, side)) for side in _sides(cell))

    if not column.mostly(has_sides):
        return False
    if column.heading.joined in words.FIXTURE:
        return True
    cells = [_teams(cell) for cell in column.filled]
    first = {loose(name) for teams in cells for name in teams[0]}
    changes_sides = any(loose(name) in first for teams in cells for team in teams[1:] for name in team)
    return changes_sides or (column.heading.role is not Role.GAME and column.mostly(_AGAINST[0].search))

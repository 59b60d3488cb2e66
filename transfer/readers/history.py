"""What a reader takes and what it gives: plain data, whatever the file's format."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from clubs.speech import gettext_noop

from .events import FileEvent
from .packed import Packable, Packed

Scoring = Literal["highest", "lowest", "places"]
DateOrder = Literal["dmy", "mdy", "ymd"]

NO_DATE = gettext_noop("it has no date")


class UnreadableFile(Exception):
    """A file that cannot be read without guessing. `option` names the field of `Options` that settles it."""

    def __init__(self, message: str, *, option: str = "") -> None:
        super().__init__(message)
        self.option = option


class BadRow(Exception):
    """One row, play or record is wrong. Never leaves the package: it becomes a `LeftOut`."""


class NotAMatch(BadRow):
    """A row that is right to leave out, such as a total or a bye."""


@dataclass(frozen=True)
class Options:
    """The answers to whatever a file leaves open."""

    game: str = ""
    date_order: DateOrder | None = None
    undated: dt.date | Literal["above"] | None = None
    #: For dates that have none: that of the earliest.
    year: int | None = None
    decimal_mark: Literal[".", ","] | None = None
    encoding: str = ""
    scoring: Scoring | None = None
    result_from: Literal["ranks", "scores"] | None = None
    sheets: Sequence[str] = ()
    #: As the spreadsheet numbers it, or 0 for a table that has no headings.
    heading_row: int | None = None
    #: A word of `description` for each column, from the left, in place of the headings' own meaning.
    columns: Sequence[str] = ()
    skip_bad: bool = False
    #: Times that carry an offset are dated in this zone.
    time_zone: dt.tzinfo = dt.UTC
    #: Names of games already known to be won by the lowest score.
    lowest_wins: Sequence[str] = ()


@dataclass(slots=True)
class FileSeat(Packable):
    """A seat with neither a name nor a `player_id` is an anonymous guest's."""

    name: str
    rank: int = 0
    score: Decimal | None = None
    seat: int | None = None
    team: str = ""
    player_id: str = ""
    role: str = ""
    start_rating: float | None = None
    #: As in `games.results`. `sides.settle_sides` has the last word on both.
    side: int | None = None
    outcome: str = ""
    #: It tells who the player is, as `player_id` does, and is offered to the club to keep.
    federation_id: str = ""

    @property
    def is_guest(self) -> bool:
        return not (self.name or self.player_id)


class Scoresheet(NamedTuple):
    """Of a match whose file states the result, which counts whether or not the moves bear it out."""

    verdict: str
    error_code: str
    #: Why it is not verified, if it is not.
    doubt: str
    half_moves: int
    #: The round's number, or 0.
    round: int
    is_dated: bool = True


@dataclass(slots=True)
class Match(Packable):
    where: str
    date: dt.date
    seats: Sequence[FileSeat]
    game: str = ""
    variant: str = ""
    #: The reason in a game that rates sides.
    unrated: str = ""
    #: In any other game, the reason is then "teams".
    has_teams: bool = False
    time: dt.time | None = None
    #: The sheet's own number for the match, which means nothing outside this file.
    id: str = ""
    #: The source's identity for the match, which holds from one file to the next.
    uuid: str = ""
    #: The moves, where the file has them. They are verified, unless `scoresheet` says otherwise.
    record: str = ""
    fingerprint: str = ""
    edition: int = 0
    scoresheet: Scoresheet | None = None

    def why_unrated(self, *, rates_sides: bool) -> str:
        return "teams" if self.has_teams and not rates_sides else self.unrated


@dataclass(slots=True)
class LeftOut(Packable):
    where: str
    reason: str
    #: A fault stops the import unless bad rows are skipped. A total or a bye does not.
    is_fault: bool

    @classmethod
    def because(cls, where: str, error: BadRow) -> "LeftOut":
        return cls(where, str(error), is_fault=not isinstance(error, NotAMatch))

    def __str__(self) -> str:
        return f"{self.where}: {self.reason}"


@dataclass
class Outline:
    """A spreadsheet's sheets, and the top of the first one read, for choosing among them."""

    sheets: list[str]
    headings: list[str]
    roles: list[str]
    rows: list[list[str]]
    #: A word of `description` for each heading. As `Options.columns` they give this very reading, and answer
    #: any question about it. With a refusal they are the best guess. `roles` has them without their numbers.
    columns: list[str] = field(default_factory=list)
    #: For each heading a `description.Doubt`, or "". Only a grave one stops the file, with a question.
    doubts: list[str] = field(default_factory=list)
    #: The columns whose doubts stop the file, counted from 0.
    questioned: list[int] = field(default_factory=list)
    #: The columns that are ignored and hold nothing.
    unused: list[int] = field(default_factory=list)


@dataclass
class Spelling:
    """A few of a file's cells, as one encoding reads them."""

    encoding: str
    cells: list[str]
    is_used: bool


@dataclass
class History:
    """A file's matches in the order played, with all that a person should know about the reading."""

    layout: str
    matches: Packed[Match] = field(default_factory=Packed)
    left_out: Packed[LeftOut] = field(default_factory=Packed)
    notes: list[str] = field(default_factory=list)
    #: How each game is won, by its name in `Match.game`.
    scoring: dict[str, Scoring] = field(default_factory=dict)
    outline: Outline | None = None
    #: The slugs of engines, by `Match.game`, where the format itself tells what was played.
    engines: dict[str, str] = field(default_factory=dict)
    #: Of a spreadsheet: see `marks`.
    marks: list[int] = field(default_factory=list)
    #: The event that all the matches are of, if the file has one.
    event: FileEvent | None = None

    @property
    def people(self) -> Iterator[FileSeat]:
        """Every seat, after any entrants: some of those may never have played."""
        yield from (entrant.person for entrant in (self.event.entrants.values() if self.event else ()))
        yield from (seat for match in self.matches for seat in match.seats)


def competition_ranks(keys: Iterable[Decimal | int | tuple[Decimal | int, ...]]) -> list[int]:
    """Ranks for keys of which the lowest is best. Equal keys share a rank and the next is skipped."""
    listed = list(keys)
    first: Mapping[object, int] = {key: rank for rank, key in reversed(list(enumerate(sorted(listed), 1)))}
    return [first[key] for key in listed]

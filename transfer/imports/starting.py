"""The starting ratings and federation ids that an import adds."""

import datetime as dt
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Min

from clubs.models import Club
from games.models import Match, Seat
from ratings.models import StartingRating
from ratings.starting import rerate
from transfer import readers
from transfer.models import Import

Key = tuple[str, str]  # the ids of a game and a player
_EMPTY = {"rating": None, "federation_id": ""}


@dataclass
class Given:
    #: Each with the date of the match that gives it.
    ratings: dict[Key, tuple[float, str]] = field(default_factory=dict)
    ids: dict[Key, str] = field(default_factory=dict)

    def add(self, who: Key, person: readers.FileSeat, date: dt.date) -> None:
        if person.start_rating:
            self.ratings[who] = person.start_rating, date.isoformat()
        if person.federation_id:
            self.ids[who] = person.federation_id


@dataclass
class Taken:
    rows: list[StartingRating] = field(default_factory=list)
    #: What stored rows lack, as [row id, column, value]. It is filled in when the import is published.
    gaps: list[list[Any]] = field(default_factory=list)

    def count(self, column: str) -> int:
        new = sum(getattr(row, column) != _EMPTY[column] for row in self.rows)
        return new + sum(gap[1] == column for gap in self.gaps)


def given_in(
    matches: Sequence[readers.Match], key: Callable[[readers.Match, readers.FileSeat], Key | None]
) -> Given:
    if not any(seat.start_rating or seat.federation_id for match in matches for seat in match.seats):
        return Given()
    brought = readers.brought_ratings(matches, key)
    ids = {
        key(match, seat): seat.federation_id
        for match in matches
        for seat in match.seats
        if seat.federation_id
    }
    return Given(
        {who: (rating, match.date.isoformat()) for who, (rating, match) in brought.items()},
        {who: federation_id for who, federation_id in ids.items() if who},
    )


def take(club: Club, given: Given, newly_seated: Iterable[Key]) -> Taken:
    """What the club lacks of those players. A rating comes too late once they have an earlier rated match."""
    taken = Taken()
    if not given.ratings and not given.ids:
        return taken
    stored = {
        (row.game_id, row.player_id): row for row in StartingRating.all_objects.filter(game__club=club.pk)
    }
    seats = Seat.objects.filter(match__in=Match.objects.rated().filter(club=club.pk)).order_by()
    first_dates = seats.values_list("match__game", "player").annotate(Min("match__date"))
    began = {(game, player): date.isoformat() for game, player, date in first_dates}
    for key in sorted((given.ratings.keys() | given.ids.keys()) & set(newly_seated)):
        offered: dict[str, Any] = {"federation_id": given.ids[key]} if key in given.ids else {}
        if key in given.ratings and given.ratings[key][1] < began.get(key, "9999-99"):
            offered["rating"] = given.ratings[key][0]
        if row := stored.get(key):
            taken.gaps += [
                [row.pk, name, offered[name]] for name in offered if getattr(row, name) == _EMPTY[name]
            ]
        elif offered:
            taken.rows.append(StartingRating(game_id=key[0], player_id=key[1], **offered))
    return taken


def fill(gaps: Sequence[Sequence[Any]]) -> list[list[str]]:
    """Returns [row id, column] for `take_back`. The values are not kept, as an id is personal."""
    filled = []
    for pk, column, value in gaps:
        if _set(pk, {column: value}, only_if={column: _EMPTY[column]}):
            filled.append([pk, column])
    return filled


def take_back(import_: Import) -> None:
    """A row that an organiser has edited since has another id, and so stays as it is."""
    for pk, column in import_.filled:
        _set(pk, {column: _EMPTY[column]}, only_if={})
    StartingRating.objects.filter(pk__in=[pk for pk, _column in import_.filled], **_EMPTY).delete()
    # Of a row that this import made, what a later one has filled in stays.
    own = set(StartingRating.objects.filter(batch=import_.batch_id or "").values_list("pk", flat=True))
    others = import_.club.imports.filter(state=Import.State.DONE).exclude(pk=import_.pk)
    for filled in others.values_list("filled", flat=True):
        for pk, column in filled:
            if pk in own:
                emptied = {name: empty for name, empty in _EMPTY.items() if name != column}
                _set(pk, {"batch": None, **emptied}, only_if={})


def _set(pk: str, values: Mapping[str, Any], *, only_if: Mapping[str, Any]) -> bool:
    rows = StartingRating.objects.filter(pk=pk, **only_if)
    if not (row := rows.select_related("game", "player").first()):
        return False
    rows.update(**values)
    if "rating" in values:
        rerate(row.game, [row.player])
    return True

"""What all of an event's readers share, worked out once for each version, for pages and the API alike.

Django's cache would copy these large objects for each reader, which costs a good part of loading them.
"""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock
from typing import Any, Generic, TypeVar

from clubs import languages, live
from tournaments.models import Entrant, Event, Season
from tournaments.selectors.lists import StandingsList, left_out, standings_lists
from tournaments.selectors.overview import Overview, overview
from tournaments.selectors.standings import SeasonStanding, Standing, event_standings, season_standings

T = TypeVar("T")


@dataclass
class Snapshot:
    """An event as the room sees it, so never with its draft. Readers must not alter it."""

    stamp: str
    state: Overview

    @cached_property
    def standings(self) -> list[Standing]:
        return event_standings(self.state)

    @cached_property
    def lists(self) -> list[StandingsList]:
        return standings_lists(self.state, self.standings)

    @cached_property
    def left_out(self) -> list[Entrant]:
        return left_out(self.state, self.standings)


class _Memo(Generic[T]):
    """One value. Those who ask while it is being worked out wait for it, and do not work it out too."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._kept: tuple[Hashable, float, T] | None = None

    def get(self, version: Hashable, work_out: Callable[[], T], seconds_behind: float = 0) -> T:
        asked_at = time.monotonic()
        with self._lock:
            if not self._kept or (self._kept[0] != version and self._kept[1] + seconds_behind <= asked_at):
                value = work_out()
                self._kept = version, time.monotonic(), value
            return self._kept[2]


@lru_cache(maxsize=48)
def _memo(club_id: str, pk: str, language: str) -> _Memo[Any]:
    """Each language has its own, since names of seats, lists and rounds are worded as they are loaded."""
    return _Memo()


def snapshot(club_id: str, event_id: str, *, seconds_behind: float = 0) -> Snapshot:
    """While results pour in, each is a version. A reader who will ask again may take a slightly old one.

    It raises `Event.DoesNotExist` unless the event is this club's.
    """

    def work_out() -> Snapshot:
        stamp = live.stamp(club_id, event_id)
        events = Event.objects.select_related("game", "season")
        return Snapshot(stamp, overview(events.get(club=club_id, pk=event_id)))

    memo: _Memo[Snapshot] = _memo(club_id, event_id, languages.current())
    return memo.get(live.stamp(club_id, event_id), work_out, seconds_behind)


def season_table(season: Season) -> tuple[list[Event], list[SeasonStanding]]:
    finished = tuple(season.events.exclude(finished_at=None).values_list("pk", "version"))
    rules = tuple(season.points_by_placing), season.attendance_points, season.best_of
    memo: _Memo[tuple[list[Event], list[SeasonStanding]]] = _memo(
        season.club_id, season.pk, languages.current()
    )
    return memo.get((finished, rules, live.stamp(season.club_id)), lambda: season_standings(season))

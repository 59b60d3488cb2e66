"""Sets a file's event against the club's: whether it is new, and which of its rounds are. Writes nothing."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.errors import Refusal
from clubs.models import Club, Player
from clubs.speech import all_of, in_quotes
from games.models import Game, Match
from tournaments import selectors
from tournaments.models import Event
from tournaments.setups import Setup
from transfer.imports.facts import stored_facts
from transfer.imports.people import People
from transfer.imports.rows import FileRow
from transfer.readers.events import FileEvent, FileRound

Pairs = set[frozenset[str]]  # of players' ids


class EventPlan:
    """It sorts the file's matches as a `Recogniser` does, but by their places in the event."""

    def __init__(
        self, club: Club, file: FileEvent, game: Game, people: People, rows: Sequence[FileRow]
    ) -> None:
        self.file, self.game = file, game
        self._people = {start: people.at(entrant.person) for start, entrant in file.entrants.items()}
        self._ids = {start: who.player.pk if who.player else "" for start, who in self._people.items()}
        self._rows = {row.source.uuid: row for row in rows}
        self.stored = self._find(club)
        self._had = len(self.stored.rounds) if self.stored else 0
        self.rounds = file.rounds[self._had :]
        #: By starting number. An old file brings back nobody whom the club has taken out of the event.
        self.entrants: dict[int, Player] = {}
        if self.rounds or not self.stored:
            self.entrants = self._checked_entrants()
            self._check(club)
        coming = [self._rows[table.match] for each in self.rounds for table in each.tables if table.match]
        #: The ids of matches that the club has outside any event, as from a PGN file, by their rows' keys.
        self.adopted = self._adoptable(club, coming)
        self.new = [row for row in coming if row.key not in self.adopted]
        self.fixed = self._differing()

    @property
    def summary(self) -> dict[str, Any]:
        return {
            "name": self.stored.event.name if self.stored else self.file.name,
            "date": self.file.date.isoformat(),
            "is_new": not self.stored,
            "entrants": len(self.file.entrants),
            "rounds": len(self.file.rounds),
            "new_rounds": len(self.rounds),
            "is_finished": self.file.is_finished,
        }

    def _pairs(self, round_: FileRound) -> Pairs:
        return {frozenset(self._ids[start] for start in table.entries) for table in round_.tables}

    def _find(self, club: Club) -> selectors.Overview | None:
        """By its matches' keys, which outlive any edit; or else by its first round, as for an export."""
        events = Event.objects.filter(club=club.pk)
        if known := events.filter(tables__match__import_key__startswith=f"{self.file.id}-").first():
            return selectors.overview(known)
        day = self.file.date
        of_day = Q(date=day) | Q(round_dates__day=day) | Q(tables__match__date=day)
        alike = events.filter(of_day, name=self.file.name, game=self.game.pk).distinct()
        return next(filter(self._is_the_same, map(selectors.overview, alike)), None)

    def _is_the_same(self, state: selectors.Overview) -> bool:
        """The sections of a congress share a name and a date. A name or two may have been respelt."""
        if state.rounds and self.file.rounds:
            pairs = self._pairs(self.file.rounds[0])
            return 2 * len(pairs & _pairs_of(state.rounds[0])) >= len(pairs)
        entered = {entrant.player_id for entrant in state.entrants.values()}
        return 2 * len(entered & set(self._ids.values())) > len(entered)

    def _checked_entrants(self) -> dict[int, Player]:
        uses = Counter(self._ids.values())
        for who in self._people.values():
            if not who.player:
                message = _("“%(name)s” is in an event, and so cannot be a guest.")
                raise Refusal("guest-entrant", message % {"name": who.label})
            if uses[who.player.pk] > 1:
                twice = [in_quotes(each.label) for each in self._people.values() if each.player == who.player]
                raise Refusal("entered-twice", _("%(names)s are one player.") % {"names": all_of(twice)})
        return {start: who.player for start, who in self._people.items() if who.player}

    def _check(self, club: Club) -> None:
        if not self.stored:
            Setup.blank(club).revised({**self.file.settings, "name": self.file.name}).filled().check_rules()
            return
        facts = {"event": self.stored.event}
        if self.stored.tables_out or self.stored.is_past_the_cut:
            message = _("“%(event)s” cannot take more rounds while it waits for results, or after its cut.")
            raise Refusal("event-busy", message % facts)
        for ours, theirs in zip(self.stored.rounds, self.file.rounds, strict=False):
            if _pairs_of(ours) != self._pairs(theirs):
                message = _(
                    "The club has “%(event)s” already, with other pairings in round %(number)d, "
                    "so the file's later rounds cannot be added to it."
                )
                raise Refusal("event-differs", message % {**facts, "number": ours.number})

    def _adoptable(self, club: Club, rows: Sequence[FileRow]) -> dict[str, str]:
        loose = Match.objects.confirmed().filter(club=club.pk, game=self.game.pk, scheduled=False, table=None)
        during = loose.filter(date__range=(self.file.date, self.file.last_date)).values_list("pk", flat=True)
        shelves = defaultdict(list)
        for pk, facts in stored_facts(during if rows else []).items():
            shelves[*((seat.player, seat.rank, seat.number) for seat in facts.seats)].append(pk)
        found = (
            (row, shelves[*((seat.player, seat.rank, seat.number) for seat in row.seats)]) for row in rows
        )
        return {row.key: shelf.pop(0) for row, shelf in found if shelf}

    def _differing(self) -> list[FileRow]:
        """The rows for which a table of the club's has another result, or none."""
        differing = []
        for ours, theirs in zip(self.stored.rounds if self.stored else [], self.file.rounds, strict=False):
            ranks = {place.entrant.player_id: place.rank for table in ours.tables for place in table.places}
            rows = (self._rows.get(table.match) for table in theirs.tables)
            differing += [
                row for row in rows if row and any(ranks.get(s.player, s.rank) != s.rank for s in row.seats)
            ]
        return differing

    def as_json(self) -> dict[str, Any]:
        """What `events.save` needs, with players' ids for starting numbers. Empty if nothing is new."""
        if not self.entrants:
            return {}
        return {
            "event": self.stored and self.stored.event.pk,
            "draw_version": self.stored and self.stored.event.draw_version,
            "game": self.game.pk,
            "name": self.file.name,
            "date": self.file.date.isoformat(),
            "settings": self.file.settings,
            "is_finished": self.file.is_finished,
            "dates": [[number, day.isoformat()] for number, day in self.file.round_dates.items()],
            "entrants": [
                [self._ids[start], start, each.person.start_rating, each.skips, each.half_byes]
                for start, each in self.file.entrants.items()
            ],
            "first_round": self._had + 1,
            "rounds": [self._round_as_json(each) for each in self.rounds],
            "adopted": self.adopted,
        }

    def _round_as_json(self, round_: FileRound) -> dict[str, Any]:
        def listed(values: Mapping[int, object]) -> list[list[Any]]:
            return [[start, str(value)] for start, value in values.items()]

        return {
            "tables": [[listed(t.entries), t.match and self._rows[t.match].key] for t in round_.tables],
            "unseated": listed(round_.unseated),
            "extra_points": listed(round_.extra_points),
        }


def _pairs_of(round_: selectors.RoundView) -> Pairs:
    return {frozenset(place.entrant.player_id for place in table.places) for table in round_.tables}

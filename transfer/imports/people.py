"""Which of the club's players each person in a file is, and who is new."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from clubs import names
from clubs.models import Club, Player
from clubs.models.base import ID_LENGTH, PUBLISHED
from clubs.services.players import checked_name, means_guest
from games.models import Game
from ratings.models import StartingRating
from transfer import readers
from transfer.imports import meanings
from transfer.models import Meaning, SourceId

_NUMBERED = re.compile(r"(.+) \(([1-9][0-9]{0,2})\)")
_EXPORTED_ID = re.compile(rf"([0-9a-v]{{{ID_LENGTH}}})(?:-([0-9]{{1,4}}))?")


@dataclass
class Person:
    """Someone in the file. `label` tells the file's namesakes apart, as in "Sam (2)"."""

    name: str
    source_id: str
    federation_id: str
    label: str = ""
    player: Player | None = None  # none for a guest
    alias: Player | None = None  # by which the file names the player

    @property
    def id(self) -> str:
        """Two ids are two people, whatever their names."""
        return self.source_id or self.federation_id

    @property
    def lasting_id(self) -> str:
        """A short id, such as a row number, may mean someone else in the next file."""
        return self.source_id if ID_LENGTH <= len(self.source_id) <= 100 else ""

    @property
    def exported(self) -> tuple[str, int]:
        """The player's id and number in the club that exported them, if Gamut wrote the file."""
        found = _EXPORTED_ID.fullmatch(self.source_id)
        return (found[1], int(found[2] or 1)) if found else ("", 1)


def _by_federation_id(club: Club, games: Iterable[Game]) -> dict[str, str]:
    """Players' ids. One federation's number means someone else in another game's."""
    wanted = {game.pk for game in games}
    rows = StartingRating.objects.filter(game__club=club.pk).exclude(federation_id="")
    stored = rows.values_list("game", "federation_id", "player")
    return {federation_id: player for game, federation_id, player in stored if game in wanted}


class People:
    """New players are made here but not saved, and only those whom a new match seats ever are."""

    def __init__(
        self, club: Club, seats: Iterable[readers.FileSeat], chosen: Mapping[str, str], games: Iterable[Game]
    ) -> None:
        self._club = club
        self.known = Player.all_objects.filter(PUBLISHED, club_id=club.pk).in_bulk()
        self._by_name: dict[str, list[Player]] = defaultdict(list)
        for player in sorted(self.known.values(), key=lambda player: player.number):
            self._by_name[player.name_key].append(player)
        remembered = SourceId.objects.filter(player__club_id=club.pk).values_list("value", "player")
        self._remembered = dict(remembered)
        self._federated = _by_federation_id(club, games)
        self.aliases: list[Player] = []
        self.notes: list[str] = []
        self._guests = meanings.guests(club)
        self.meanings: list[Meaning] = []  # the names that this file's choices make guests'

        self._written: dict[tuple[str, str, str], Person] = {}
        people: dict[tuple[bool, str], Person] = {}
        for written in dict.fromkeys((seat.name, seat.player_id, seat.federation_id) for seat in seats):
            person = Person(names.tidy(written[0]), *written[1:])
            key = bool(person.id), person.id or names.key(person.name)
            self._written[written] = people.setdefault(key, person)
        self.all = sorted(people.values(), key=lambda person: (not person.id, person.exported[1]))
        self._label()
        self._identify({names.key(label): name for label, name in chosen.items() if names.key(name)})

    def at(self, seat: readers.FileSeat) -> Person:
        return self._written[seat.name, seat.player_id, seat.federation_id]

    def source_ids(self) -> list[SourceId]:
        """The ids that this file adds to those remembered."""
        return [
            SourceId(player=person.alias or person.player, value=person.lasting_id)
            for person in self.all
            if person.player and person.lasting_id and not self._by_id(person)
        ]

    def take_for_erased(self, erased: Mapping[str, str]) -> None:
        """From the ids of new players to those of erased ones. Nothing that the file says of them is kept."""
        for person in self.all:
            if person.player and person.player.pk in erased:
                person.player, person.source_id = self.known[erased[person.player.pk]], ""
                note = _(
                    "“%(name)s” stays erased. If they play again, add them to the club before importing."
                )
                self.notes.append(note % {"name": person.name})

    def _label(self) -> None:
        seen: dict[str, int] = defaultdict(int)
        for person in self.all:
            key = names.key(person.name)
            seen[key] += bool(person.id)
            is_namesake = key and person.id and seen[key] > 1
            person.label = f"{person.name} ({seen[key]})" if is_namesake else person.name

    def _identify(self, chosen: Mapping[str, str]) -> None:
        for person in self.all:
            person.player = self._by_id(person)
        taken = {person.player.pk for person in self.all if person.player}
        mapped = []
        for person in self.all:
            meant = chosen.get(names.key(person.label))
            if meant and names.key(meant) != names.key(person.label):
                mapped.append((person, checked_name(meant)))
            elif not meant and self._guests and self._as_guest(person) in self._guests:
                person.player = None
            elif means_guest(person.name):
                continue  # a guest, unless the club already knows their id
            elif person.id and not person.player:
                # Each takes a player of that name whom no other id has taken.
                holders = map(self._current, self._by_name[names.key(person.name)] if person.name else [])
                free = next((player for player in holders if player.pk not in taken), None)
                person.player = free or self._add(person.name)
                taken.add(person.player.pk)
            elif person.name and not person.player:
                person.player = self._called(person.name) or self._add(person.name)
                self._note_namesakes(person)
        for person, meant in mapped:
            self._map(person, meant)
        self._keep_spellings()
        for person in self.all:
            rows = [self._row_by_id(person), *self._by_name[names.key(person.name)]] if person.player else []
            row = next((row for row in rows if row and self._current(row) == person.player), None)
            person.alias = row if row and row.merged_into_id else None

    def _as_guest(self, person: Person) -> tuple[str, str]:
        holder = self._by_id(person) or self._called(person.label)
        return meanings.as_guest(person.label, holder.pk if holder and holder.pk in self.known else "")

    def _keep_spellings(self) -> None:
        """A record has its own spelling of a name, which mending it and erasing the player must know."""
        bearers: dict[str, dict[Player, str]] = defaultdict(dict)
        for (name, *_ids), person in self._written.items():
            if person.federation_id and person.player:
                bearers[names.key(name)][person.player] = names.tidy(name)
        for meant in bearers.values():
            if len(meant) == 1:
                self._add_alias(*meant.popitem())

    def _map(self, person: Person, meant: str) -> None:
        numbered = _NUMBERED.fullmatch(meant)
        if means_guest(numbered[1] if numbered else meant):
            name, instead_of = self._as_guest(person)
            self.meanings.append(Meaning(club_id=self._club.pk, name=name, instead_of=instead_of))
            person.player = None
            return
        if numbered and self._by_name[names.key(numbered[1])]:
            person.player = self._called(meant) or self._add(numbered[1], int(numbered[2]))
        else:
            person.player = self._called(meant) or self._add(meant)
        self._add_alias(person.player, person.name)  # so that the next file needs no telling

    def _add_alias(self, player: Player, name: str) -> None:
        if not self._by_name[names.key(name)] and not means_guest(name):
            self.aliases.append(alias := self._add(name))
            alias.merged_into = player

    def _note_namesakes(self, person: Person) -> None:
        if len({self._current(row).pk for row in self._by_name[names.key(person.name)]}) > 1:
            note = _(
                "Several players are called “%(name)s”, and the first was taken. The next is “%(name)s (2)”."
            )
            self.notes.append(note % {"name": person.name})

    def _by_id(self, person: Person) -> Player | None:
        row = self._row_by_id(person)
        return row and self._current(row)

    def _row_by_id(self, person: Person) -> Player | None:
        holder = self._remembered.get(person.lasting_id) or self._federated.get(person.federation_id, "")
        return self.known.get(person.exported[0]) or self.known.get(holder)

    def _called(self, name: str) -> Player | None:
        rows = self._by_name[names.key(name)]
        if not rows and (numbered := _NUMBERED.fullmatch(name)):
            rows = [row for row in self._by_name[names.key(numbered[1])] if row.number == int(numbered[2])]
        return self._current(rows[0]) if rows else None

    def _current(self, row: Player) -> Player:
        if not row.merged_into_id:
            return row
        return self.known.get(row.merged_into_id) or row.merged_into or row

    def _add(self, name: str, number: int = 0) -> Player:
        """An id without a name is someone who was erased before the file was exported."""
        namesakes = self._by_name[names.key(name)] if name else []
        number = number or max((row.number for row in namesakes), default=0) + 1
        player = Player(
            club_id=self._club.pk, name=name, name_key=names.key(name), number=number, erased=not name
        )
        namesakes.append(player)
        return player

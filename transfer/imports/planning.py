"""Sets a file's matches against the club, and decides what to add and what to correct. Writes nothing."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain

from django.utils.translation import gettext as _

from clubs import names
from clubs.errors import Refusal
from clubs.models import Club, Player
from clubs.services.players import checked_name
from games.models import Game, Match
from games.services.catalogue import checked_variant, find_game, find_game_of, game_meant, new_game
from transfer import readers
from transfer.imports import heap, meanings, packing, starting
from transfer.imports.choices import Choices
from transfer.imports.event_plan import EventPlan
from transfer.imports.facts import SeatFacts, score_text
from transfer.imports.people import People
from transfer.imports.recognising import Recogniser
from transfer.imports.rows import SCORESHEET_KEY, Change, DetailsOfRows, FileRow, Keys, Occasion, Source
from transfer.imports.scoresheets import ScoresheetRecogniser
from transfer.models import Import, Meaning
from transfer.readers.events import FileEvent
from transfer.readers.files import refuse_faults
from transfer.readers.packed import Packed

# Both are saved in one transaction, which must stay short.
MOST_NEW_NAMES, MOST_CORRECTIONS = 20_000, 200
#: The counts of a plan that say whether it has anything to save.
SAVED = ("matches", "corrected", "records", "events", "rounds")


class Undecided(Refusal):
    """A file that cannot be imported as it stands. `choice` names the field of `Choices` that settles it."""

    def __init__(self, message: str, choice: str = "") -> None:
        super().__init__("unreadable-file", message)
        self.choice = choice


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except readers.UnreadableFile as error:
        raise Undecided(str(error), error.option) from None


def read(stored: bytes | memoryview, options: readers.Options) -> readers.History:
    """A file as `packing` keeps it. It is unpacked for no longer than it takes to open it."""
    with reading():
        history = readers.read(packing.unpack(stored), options)
    heap.give_back()
    return history


def progress_of_imports(club: Club) -> list[tuple[str, str]]:
    """A plan holds for as long as this does not change."""
    begun = Import.objects.filter(club_id=club.pk).exclude(
        state__in=[Import.State.DRAFT, Import.State.QUEUED]
    )
    # Merging two games leaves a meaning.
    renamed = Meaning.objects.filter(club_id=club.pk, batch=None).order_by("pk")
    return [*begun.values_list("pk", "state"), *renamed.values_list("pk", "name")]


class Plan:
    def __init__(self, club: Club, history: readers.History, choices: Choices) -> None:
        self.club, self.history, self.choices = club, history, choices
        self.made_at = progress_of_imports(club)
        self.left_out = Packed(history.left_out)
        self.meanings: list[Meaning] = []
        self.games = self._find_games()
        self.people = People(club, history.people, choices.players, self.games.values())
        is_own_export = any(person.exported[0] in self.people.known for person in self.people.all)
        self.brought = starting.given_in(history.matches, self._game_and_player)
        rows = list(self._rows(history.matches, with_ids=is_own_export))
        self.event: EventPlan | None = None
        self.changes: list[Change] = []
        self.actions: dict[str, str] = {}  # by the changes' ids
        self.proved: list[tuple[FileRow, str]] = []
        self.recognised: list[tuple[FileRow, str]] = []
        self.grew_from: list[str] = []
        self.gone: list[str] = []
        self.changes_held_over = 0
        self._entered: list[starting.Key] = []
        if history.event:
            self._sort_by_event(history.event, rows)
        else:
            self._sort(rows, is_own_export)
        self.corrections = [change for change in self.changes if self.actions[change.id] == "correct"]
        self._keep_what_is_used([*self.new, *(change.row for change in self.corrections)])
        rows_used = chain(self.new, (row for row, _match_id in self.proved))
        seated = ((row.occasion.game, seat.player) for row in rows_used for seat in row.seats)
        self.starting = starting.take(club, self.brought, chain(seated, self._entered))

    def _sort(self, rows: list[FileRow], is_own_export: bool) -> None:
        kind = ScoresheetRecogniser if any(row.source.scoresheet for row in rows) else Recogniser
        # Rows without dates are next week's lines as well as last week's.
        marks = () if self.choices.undated not in ("", "above") else self.history.marks
        found = kind(self.club, rows, is_own_export=is_own_export, marks=marks)
        self.recognised = found.recognised
        self.people.take_for_erased(found.erased)
        self.known, self.changes, self.fixed = found.known, found.changes[:MOST_CORRECTIONS], found.fixed
        self.new, self.proved = found.new, found.proved
        self.changes_held_over = len(found.changes) - len(self.changes) + len(found.held_over)
        self.actions = dict(self._actions(found.changes))
        not_added = [change for change in found.changes if self.actions[change.id] != "add"]
        self.grew_from, self.gone = found.comparison.remembered({change.match_id for change in not_added})
        if len(not_added) < len(found.changes):
            waiting = {id(change.row) for change in not_added}
            waiting.update(() if self.choices.changed == "add" else map(id, found.held_over))
            self.new = [row for row in found.uncertain if id(row) not in waiting]

    def _sort_by_event(self, file: FileEvent, rows: list[FileRow]) -> None:
        game = self.games[file.game]
        self.event = EventPlan(self.club, file, game, self.people, rows)
        self.new, self.fixed = self.event.new, self.event.fixed
        self.known = len(rows) - len(self.new)
        for start, player in self.event.entrants.items():
            self._entered.append((game.pk, player.pk))
            self.brought.add((game.pk, player.pk), file.entrants[start].person, file.date)

    def _actions(self, changes: Iterable[Change]) -> Iterator[tuple[str, str]]:
        """One row corrects a match. Once it does, the rows that might have been that match are others."""
        corrected = set()
        for change in changes:
            action = self.choices.changes.get(change.id) or self.choices.changed or "leave"
            if action == "correct" and not change.can_correct:
                action = "leave"
            elif action == "correct" and change.match_id in corrected:
                action = "add"
            elif action == "correct":
                corrected.add(change.match_id)
            yield change.id, action

    def check(self) -> None:
        """Refuse a plan that would leave out bad rows without leave to."""
        if not self.choices.skip_bad:
            with reading():
                refuse_faults(self.left_out)

    @property
    def counts(self) -> dict[str, int]:
        return {
            "matches": len(self.new),
            "known": self.known,
            "changed": len(self.changes) + self.changes_held_over,
            "corrected": len(self.corrections),
            "players": len(self.new_players),
            "games": len(self.new_games),
            "left_out": len(self.left_out),
            "unverified": len(self.unverified),
            "records": len(self.proved),
            "events": int(bool(self.event and not self.event.stored)),
            "rounds": len(self.event.rounds) if self.event else 0,
        }

    @property
    def unverified(self) -> list[FileRow]:
        """The new matches that count as their file states them, though no moves bear that out."""
        return [row for row in self.new if row.source.doubt]

    @property
    def is_empty(self) -> bool:
        return not any(map(self.counts.get, SAVED))

    def _game_and_player(self, match: readers.Match, seat: readers.FileSeat) -> starting.Key | None:
        player = self.people.at(seat).player
        return (self.games[match.game].pk, player.pk) if player else None

    def _find_games(self) -> dict[str, Game]:
        """By their names in the file. Those that the club lacks are not saved."""
        chosen = {names.key(name): meant for name, meant in self.choices.games.items()}
        remembered = meanings.games_meant(self.club)
        games: dict[str, Game] = {}
        by_key: dict[str, Game] = {}
        written = Counter(match.game for match in self.history.matches)
        written.update([self.history.event.game] if self.history.event else [])
        if len(written) > MOST_NEW_NAMES:
            raise Undecided(_("The file is over the limit of %(most)d games.") % {"most": MOST_NEW_NAMES})
        for name, _count in written.most_common():
            if not names.key(name):
                raise Undecided(_("The file does not say which game was played."), "game")
            meant = checked_name(chosen.get(names.key(name)) or name)
            earlier = None if names.key(name) in chosen else remembered.get(names.key(name))
            game = earlier or self._game(meant, written=name)
            games[name] = game = by_key.setdefault(game.name_key, game)
            if chosen.get(names.key(name)):
                holder = None if self.club._state.adding else find_game(self.club, name)
                self.meanings.append(
                    Meaning(
                        club_id=self.club.pk,
                        name=names.key(name),
                        game=game,
                        instead_of=holder.pk if holder else "",
                    )
                )
        return games

    def _game(self, name: str, *, written: str) -> Game:
        """The club may have renamed an engine's game, or may keep such games under a name of their own."""
        new = new_game(self.club, name, self.history.scoring.get(written) or Game.Scoring.HIGHEST)
        engine = new.engine if written in self.history.engines else None
        if not self.club._state.adding and (
            known := game_meant(self.club, name) or (engine and find_game_of(engine, self.club))
        ):
            return known
        new.engine_slug = new.engine_slug or self.history.engines.get(written, "")
        return new

    def _rows(self, matches: Iterable[readers.Match], *, with_ids: bool) -> Iterator[FileRow]:
        """A sheet's numbers for its matches mean something only in the club's own export."""
        keys, undated_keys = Keys(), Keys()
        # An event's tables are set ahead of their day.
        last_day = dt.date.max if self.history.event else self.club.today()
        name_key = lru_cache(maxsize=None)(names.key)
        details = DetailsOfRows()
        # A long history repeats its dates, and one copy of each will do.
        day_of = lru_cache(dt.date.isoformat)
        source_of, occasion_of = lru_cache(Source), lru_cache(Occasion)

        @lru_cache
        def variant_of(game: str, written: str) -> str:
            engine = self.games[game].strict_engine
            return checked_variant(self.games[game], names.key(written) if engine else written)

        roles = {(game.pk, names.key(role)): role for game in self.games.values() for role in game.roles}

        def role_in(game: str, written: str) -> str:
            """As the game spells it, or else as the file first did."""
            role = written[: names.MAX_LENGTH]
            return str(roles.setdefault((self.games[game].pk, name_key(role)), role))

        for match in matches:
            people = [self.people.at(seat) for seat in match.seats]
            seats = tuple(
                SeatFacts(
                    who.player.pk if who.player else "",
                    s.rank,
                    score_text(s.score),
                    s.seat,
                    s.team[:100],
                    s.side,
                    s.role and role_in(match.game, s.role),
                    s.outcome,
                )
                for who, s in zip(people, match.seats, strict=True)
            )
            result = sorted(
                (who.lasting_id or name_key(who.label), seat.rank, seat.score)
                for who, seat in zip(people, seats, strict=True)
            )
            date = day_of(match.date)
            game = name_key(match.game)
            # Keys outlive a change to what the game rates.
            reason = match.why_unrated(rates_sides=False) if match.uuid else ""
            if sheet := match.scoresheet:
                day, counting = (date, keys) if sheet.is_dated else ("", undated_keys)
                content = (game, day, result, name_key(people[0].label), match.fingerprint)
                key = SCORESHEET_KEY + counting.next("", day, content)
            else:
                key = keys.next(match.uuid, date, (game, date, result, reason))
            named = [seat.player for seat in seats if seat.player]
            try:
                if match.date > last_day:
                    raise Refusal("bad-date", _("it is dated %s, which is still to come") % date)
                if len(set(named)) < len(named):
                    twice = [who.label for who in people if who.player and named.count(who.player.pk) > 1]
                    raise Refusal("seated-twice", _("“%s” are one player") % _("” and “").join(twice))
                variant = variant_of(match.game, match.variant)
            except Refusal as refusal:
                why = refusal.message.removesuffix(".")
                self.left_out.append(readers.LeftOut(match.where, why, is_fault=not sheet))
                continue
            unrated = match.why_unrated(rates_sides=self.games[match.game].rates_sides)
            unrated = unrated or ("" if len(named) > 1 else Match.Unrated.ANONYMOUS.value)
            source = source_of(
                match.id if with_ids else "",
                match.uuid,
                match.record,
                match.fingerprint,
                match.edition,
                sheet,
                tuple(who.alias.pk for who in people if who.alias),
            )
            occasion = occasion_of(self.games[match.game].pk, date, variant, unrated)
            yield FileRow(match.where, source, occasion, seats, key, details)

    def _keep_what_is_used(self, rows: list[FileRow]) -> None:
        """Only a saved match brings players and games, so an old file cannot restore an erased name."""
        self.appearances = Counter(seat.player for row in rows for seat in row.seats)
        self.plays = Counter(row.occasion.game for row in rows)
        for game_id, player_id in self._entered:  # whether or not they have played
            self.plays[game_id] += 0
            self.appearances[player_id] += 0
        seated: dict[str, Player] = {
            who.player.pk: who.player
            for who in self.people.all
            if who.player and who.player.pk in self.appearances
        }
        self.new_players = [player for pk, player in seated.items() if pk not in self.people.known]
        self.aliases = [alias for alias in self.people.aliases if alias.merged_into_id in seated]
        named = {
            *seated,
            *(
                who.alias.pk
                for who in self.people.all
                if who.alias and who.player and who.player.pk in seated
            ),
        }
        self.source_ids = [source for source in self.people.source_ids() if source.player_id in named]
        self.new_games = [
            game for game in set(self.games.values()) if game._state.adding and game.pk in self.plays
        ]
        unused = {game.pk for game in self.games.values() if game._state.adding and game.pk not in self.plays}
        self.meanings = [
            *(each for each in self.meanings if each.game_id not in unused),
            *self.people.meanings,
        ]
        if len(self.new_players) > MOST_NEW_NAMES:
            raise Undecided(
                _("The file is over the limit of %(most)d new players.") % {"most": MOST_NEW_NAMES}
            )

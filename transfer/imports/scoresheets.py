"""Which of an archive's games the club already has. Their moves, colours and rounds help to tell."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable

from clubs.models import Player
from games.models import Record
from tournaments.models import Table
from transfer.imports.facts import Facts, SeatFacts, stored_facts
from transfer.imports.holdings import Stored
from transfer.imports.recognising import MOST_COMPARED, Recogniser
from transfer.imports.rows import FileRow

# Different people play the same short game, and may play the same well-known draw.
_SHORT_GAME, _LONG_GAME = 10, 50  # half-moves
_LONGEST_EVENT = dt.timedelta(days=270)


class ScoresheetRecogniser(Recogniser):
    def _by_content(self, rows: list[FileRow]) -> list[FileRow]:
        rows = self._by_moves(rows)
        self._earlier_copies = self._grown_from()
        return self._of_erased_players(self._by_round(self._by_result(rows)))

    def _is_another(self, row: FileRow, match: Stored, before: Facts) -> bool:
        if not row.source.scoresheet:
            return super()._is_another(row, match, before)
        if (match.standing.scheduled or match.standing.origin == "scoresheet") and _changes_seats(
            row, before
        ):
            return True
        # In a later copy of its own file, it is the same game with a move put right.
        return bool(
            row.source.record
            and match.standing.has_record
            and match.standing.batch not in self._earlier_copies
        )

    def _by_moves(self, rows: list[FileRow]) -> list[FileRow]:
        """The same moves, though a name, the date or the result may have been put right since."""
        if not (wanted := {row.source.fingerprint for row in rows if row.source.scoresheet} - {""}):
            return rows
        free, shelves = self._held.free, defaultdict(list)
        for moves, pk in Record.objects.filter(club_id=self._club.pk).values_list("fingerprint", "match"):
            if moves in wanted and pk in free:
                shelves[moves].append(free[pk])
        facts = stored_facts({match.id for shelf in shelves.values() for match in shelf})
        grown_from = self._grown_from([free[pk] for pk in facts])

        def is_same(row: FileRow, match: Stored, agreeing: int) -> bool:
            if match.id not in self._held.free or _agreement(row, facts[match.id]) < agreeing:
                return False
            half_moves = row.source.scoresheet.half_moves if row.source.scoresheet else 0
            needed = 3 - (half_moves >= _SHORT_GAME) - (half_moves >= _LONG_GAME)
            return agreeing >= needed or match.standing.batch in grown_from

        for agreeing in (3, 2, 1):
            rest = []
            for row in rows:
                shelf = shelves.get(row.source.fingerprint, [])[:MOST_COMPARED]
                if match := next((match for match in shelf if is_same(row, match, agreeing)), None):
                    self._held.claim(match)
                    self._compare_results(row, match, facts[match.id])
                else:
                    rest.append(row)
            rows = rest
        return rows

    def _compare_results(self, row: FileRow, match: Stored, before: Facts) -> None:
        if not match.standing.is_confirmed:
            return
        if row.facts.players == before.players:
            is_same = row.facts.order == before.order
        else:
            is_same = [seat.rank for seat in row.seats] == [seat.rank for seat in _in_order_of_play(before)]
        if is_same:
            self._claim(row, match, before)
        else:
            self._differs(row, match, before)

    def _claim(self, row: FileRow, match: Stored, before: Facts) -> None:
        super()._claim(row, match, before)
        fits = row.facts.order == before.order and not _changes_seats(row, before)
        if fits and row.source.is_verified and not match.standing.has_record and match.standing.is_confirmed:
            self.proved.append((row, match.id))

    def _grown_from(self, also_found: Iterable[Stored] = ()) -> set[str]:
        """The batches of which this file has most matches. A tiny batch cannot show that."""
        found = Counter(self._held.claimed)
        sizes = found + Counter(match.standing.batch or "" for match in self._held.free.values())
        found.update(match.standing.batch or "" for match in also_found)
        return {batch for batch in found if batch and 2 * found[batch] >= sizes[batch] > 2}

    def _by_round(self, rows: list[FileRow]) -> list[FileRow]:
        """An event that was entered afterwards may have one date for all its rounds."""
        if not any(row.source.scoresheet and row.source.scoresheet.round for row in rows):
            return rows
        at_tables = Table.objects.filter(event__club=self._club.pk, match__isnull=False, round__isnull=False)
        rounds = dict(at_tables.values_list("match", "round__number"))
        candidates = [match for match in self._held.confirmed() if match.id in rounds]
        facts, shelves = stored_facts(match.id for match in candidates), defaultdict(list)
        for match in candidates:
            shelves[match.standing.game, rounds[match.id], facts[match.id].order].append(match)
        rest = []
        for row in rows:
            number = row.source.scoresheet.round if row.source.scoresheet else 0
            for match in shelves.get((row.occasion.game, number, row.facts.order), []):
                apart = dt.date.fromisoformat(row.occasion.date) - dt.date.fromisoformat(match.date)
                is_free = match.id in self._held.free and dt.timedelta() <= apart <= _LONGEST_EVENT
                if is_free and not self._is_another(row, match, facts[match.id]):
                    self._claim(row, match, facts[match.id])
                    break
            else:
                rest.append(row)
        return rest

    def _of_erased_players(self, rows: list[FileRow]) -> list[FileRow]:
        """A game that was played here has no key, and a file has its erased player as a stranger."""
        theirs = self._held.of_the_erased
        candidates = [m for m in self._held.confirmed() if m.id in theirs and not m.standing.origin]
        if not candidates:
            return rows
        is_erased = dict(Player.all_objects.filter(club=self._club.pk).values_list("pk", "erased"))

        def without_names(facts: Facts) -> object:
            places = ((s.rank, "" if is_erased.get(s.player, True) else s.player) for s in facts.seats)
            return facts.game, facts.date, *sorted(places)

        facts, shelves = stored_facts(match.id for match in candidates), defaultdict(list)
        for match in candidates:
            shelves[without_names(facts[match.id])].append(match)
        rest = []
        for row in rows:
            shelf = shelves.get(without_names(row.facts), [])
            for match in shelf:
                if (
                    not (row.source.record and match.standing.has_record)
                    or row.source.fingerprint == self._held.verified_moves[match.id]
                ):
                    shelf.remove(match)
                    self._held.claim(match)
                    break
            else:
                rest.append(row)
        return rest


def _in_order_of_play(facts: Facts) -> list[SeatFacts]:
    return sorted(facts.seats, key=lambda seat: seat.number or 0)


def _changes_seats(row: FileRow, stored: Facts) -> bool:
    players = [seat.player for seat in _in_order_of_play(stored)]
    return bool(stored.seats[0].number) and players != [seat.player for seat in row.seats]


def _agreement(row: FileRow, stored: Facts) -> int:
    """In how many of the date and the players the two agree."""
    same_players = Counter(row.facts.players) & Counter(stored.players)
    return (row.occasion.date == stored.date) + same_players.total()

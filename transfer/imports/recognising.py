"""Which of a file's matches the club already has, and which have changed since they were imported.

An imported match keeps a key made of what its file said. The key outlives correcting, voiding, merging and
erasing, so an old file never brings back what the club has put right. A match without a known key may still
be one that was entered by hand or came in another layout, so results are compared as well, and the
key of a row that is found so is kept too. What is left is not known for certain, and goes to `Comparison`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from clubs.models import Club, Player
from transfer.imports import likeness
from transfer.imports.comparing import Comparison
from transfer.imports.erased import erased_names
from transfer.imports.facts import Facts, SeatFacts, stored_facts
from transfer.imports.holdings import Holdings, Stored, uuid_in
from transfer.imports.rows import Change, FileRow

MOST_COMPARED = 200
_LOADED_AT_ONCE = 5000


class Recogniser:
    """Sorts rows into `new`, `changes`, `held_over` and the `known` rest. They must be in order of date.

    For PGN, `scoresheets.py` extends `_by_content`, `_is_another` and `_claim`.
    """

    def __init__(
        self, club: Club, rows: Sequence[FileRow], *, is_own_export: bool, marks: Iterable[int]
    ) -> None:
        self._club, self._held = club, Holdings(club, rows, is_own_export=is_own_export)
        self.changes: list[Change] = []
        self.fixed: list[FileRow] = []  # changed, but not for a file to correct
        #: Known matches for which a row has the first verified record, each with its id.
        self.proved: list[tuple[FileRow, str]] = []
        #: Known matches that a row is found to be, though they lack its key.
        self.recognised: list[tuple[FileRow, str]] = []
        #: For a player whom the file would add, the erased one who had that name.
        self.erased: dict[str, str] = {}
        unknown = self._by_erased(self._by_content(self._by_name(self._held.unknown)), rows)
        changed = {id(change.row) for change in self.changes}
        changed.update(map(id, unknown if changed else ()))
        #: The rows that are not known, changed or not.
        self.uncertain = [row for row in rows if id(row) in changed] if changed else unknown
        self.comparison = Comparison(self._held, unknown, rows, set(marks))
        self.changes += self.comparison.changes
        self.new, self.held_over = self.comparison.new, self.comparison.held_over
        self.known = len(rows) - len(self.new) - len(self.changes) - len(self.held_over)

    def _by_name(self, rows: list[FileRow]) -> list[FileRow]:
        """Rows that name their match: by its uuid, or by its number in the club's own export."""
        held, found = self._held, set[int]()

        def named(row: FileRow) -> Stored | None:
            return held.by_uuid.get(uuid_in(row.key)) or held.free.get(
                held.by_sequence.get(row.source.id, "")
            )

        naming = ((row, match) for row in rows if (match := named(row)))
        while some := list(islice(naming, _LOADED_AT_ONCE)):
            facts = stored_facts(match.id for _row, match in some)
            for row, match in some:
                before = facts[match.id]
                agrees = row.facts.agrees_with(before)
                if not (
                    row.source.uuid or (match.id in held.free and (agrees or _is_near(row.facts, before)))
                ):
                    continue
                held.claim(match)
                found.add(id(row))
                differs = not agrees or row.facts.unrated != before.unrated
                if differs and match.standing.is_confirmed and not row.source.record:
                    self._differs(row, match, before)
        return [row for row in rows if id(row) not in found] if found else rows

    def _differs(self, row: FileRow, match: Stored, before: Facts) -> None:
        if match.standing.is_fixed:
            self.fixed.append(row)
        else:
            self.changes.append(Change(row, match.id, before))

    def _by_content(self, rows: list[FileRow]) -> list[FileRow]:
        return self._by_result(rows)

    def _is_another(self, row: FileRow, match: Stored, before: Facts) -> bool:
        """Two uuids, or two different records, are two matches whatever their results."""
        it = match.standing
        return bool(row.source.uuid and (it.origin == "uuid" or (row.source.record and it.is_fixed)))

    def _claim(self, row: FileRow, match: Stored, before: Facts) -> None:
        self._held.claim(match)
        self.recognised.append((row, match.id))

    def _by_result(self, rows: list[FileRow]) -> list[FileRow]:
        days = {row.occasion[:2] for row in rows}
        candidates = [match for match in self._held.answering() if (match.standing.game, match.date) in days]
        rest, waiting = [], 0
        for matches in _in_whole_days(candidates):
            facts, shelves = stored_facts(match.id for match in matches), defaultdict(list)
            for match in sorted(matches, key=lambda match: not match.standing.is_confirmed):
                shelves[match.standing.game, match.date, facts[match.id].order].append(match)
            while waiting < len(rows) and (row := rows[waiting]).occasion.date <= matches[-1].date:
                waiting += 1
                shelf = shelves.get((*row.occasion[:2], row.facts.order), [])
                for match in shelf[:MOST_COMPARED]:
                    before = facts[match.id]
                    if row.facts.agrees_with(before) and not self._is_another(row, match, before):
                        shelf.remove(match)
                        self._claim(row, match, before)
                        break
                else:
                    rest.append(row)
        return rest + rows[waiting:] if waiting else rows

    def _by_erased(self, rows: list[FileRow], whole_file: Sequence[FileRow]) -> list[FileRow]:
        """Know the matches of erased people, and seat those people wherever else the file names them."""
        if not (theirs := self._held.of_the_erased):
            return rows
        players = dict(Player.all_objects.filter(club=self._club.pk).values_list("pk", "erased"))
        erased = {pk for pk, is_erased in players.items() if is_erased}
        days = {row.occasion[:2] for row in whole_file}
        unclaimed = [
            m for m in self._held.answering() if m.id in theirs and (m.standing.game, m.date) in days
        ]
        unclaimed.sort(key=lambda match: not match.standing.is_confirmed)
        keyed = {pk: row for pk, row in theirs.items() if row}
        stored = stored_facts([*keyed, *(match.id for match in unclaimed)])
        free, their_days = {m.id: stored[m.id] for m in unclaimed}, {m.date for m in unclaimed}
        editable = {
            at: row.facts
            for at, row in enumerate(rows)
            if row.is_editable and row.occasion.date in their_days
        }
        pairs = likeness.but_for_the_erased(editable, free, players.keys() - erased)
        by_key = [(row.facts, stored[pk], True) for pk, row in keyed.items()]
        by_result = [(rows[index].facts, free[pk], False) for index, pk in pairs.items()]
        for index, pk in pairs.items():
            self._held.claim(self._held.free[pk])
            self.recognised.append((rows[index], pk))
        rest = [row for index, row in enumerate(rows) if index not in pairs]
        # A record has the names in its text, where only erasing them again can reach them.
        if not any(row.source.record for row in rest):
            self.erased = erased_names(by_key + by_result, players, erased)
            for row in (*rest, *(change.row for change in self.changes)) if self.erased else ():
                row.seats = _seated(row.seats, self.erased)
        return rest


def _in_whole_days(matches: Iterable[Stored]) -> Iterator[list[Stored]]:
    some: list[Stored] = []
    for match in matches:
        if len(some) >= _LOADED_AT_ONCE and match.date != some[-1].date:
            yield some
            some = []
        some.append(match)
    if some:
        yield some


def _seated(seats: Sequence[SeatFacts], erased: Mapping[str, str]) -> tuple[SeatFacts, ...]:
    """A team's label may hold the name too."""
    if not any(seat.player in erased for seat in seats):
        return tuple(seats)
    taken, result = {seat.player for seat in seats}, []
    for seat in seats:
        player = seat.player
        if player in erased:
            player = "" if erased[player] in taken else erased[player]
            taken.add(player)
        result.append(seat._replace(player=player, team=""))
    return tuple(result)


def _is_near(after: Facts, before: Facts) -> bool:
    """Whether the two differ in only their result, their date or one player."""
    if after.date != before.date or after.game != before.game:
        return after._replace(date=before.date, game=before.game).agrees_with(before)
    ours, theirs = ({(seat.player, seat.score) for seat in facts.seats} for facts in (after, before))
    shared = len(ours & theirs)
    return after.players == before.players or 0 < shared >= max(len(ours), len(theirs)) - 1

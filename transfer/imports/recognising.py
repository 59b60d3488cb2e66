"""Which of a file's matches the club already has, and which have changed since they were imported.

An imported match keeps a key made of what its file said. The key outlives correcting, voiding, merging and
erasing, so an old file never brings back what the club has put right. A match without a known key may still
be one that was entered by hand or came in another layout, so results are compared as well, and the
key of a row that is found so is kept too.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from clubs.models import Club, Player
from games.models import Match, Record, Seat
from games.results import LOST, WON
from transfer.imports import likeness, repeats
from transfer.imports.erased import erased_names
from transfer.imports.facts import Facts, SeatFacts, stored_facts
from transfer.imports.remembering import readings_of
from transfer.imports.rows import Change, FileRow, Stored
from transfer.models import RowKey
from transfer.readers.marks import is_later_copy

MOST_COMPARED = 200
_LATEST_TRACED = 2000  # of the matches outside a file's dates, in case it has them under other dates
_NO_CHANCE = 10  # So many known rows are in no file by chance.


def _uuid(key: str) -> str:
    return key.rpartition("/")[0]


def _part_won_from_lost(club: Club, rows: Sequence[FileRow], by_key: Mapping[str, Stored]) -> None:
    """A key does not say won or lost. So a row gets a longer one, if a match with the other has its key.

    A match that the club has changed since may be why the two differ, and goes on answering for the row.
    """
    if not (decided := [row for row in rows if row.facts.outcome]):
        return
    untouched = Seat.objects.filter(match__club=club.pk, match__revision=0, outcome__in=[WON, LOST])
    outcomes = dict(untouched.values_list("match", "outcome"))
    for row in decided:
        longer, match = f"{row.key}:{row.facts.outcome}", by_key.get(row.key)
        if longer in by_key or (match and outcomes.get(match.id) not in (None, row.facts.outcome)):
            row.key = longer


class Recogniser:
    """Sorts rows into `new`, `changes` and the `known` rest. A stored match answers for one row at most."""

    def __init__(
        self,
        club: Club,
        rows: Sequence[FileRow],
        *,
        is_own_export: bool,
        is_game_given: bool,
        marks: Iterable[int],
    ) -> None:
        """With `is_game_given`, someone has said which game it is, so another's matches do not count."""
        fields = ("pk", "import_key", "state", "game", "date", "sequence", "batch", "scheduled", "verified")
        matches = Match.objects.filter(club_id=club.pk).values_list(*fields).iterator()
        records = Record.objects.filter(club_id=club.pk, verdict=Record.Verdict.VERIFIED).exclude(match=None)
        self._verified_moves = list(records.values_list("fingerprint", "match"))
        recorded = {pk for _moves, pk in self._verified_moves}
        self._stored = [
            Stored(
                pk, key, state, game, date.isoformat(), sequence, batch, scheduled, verified, pk in recorded
            )
            for pk, key, state, game, date, sequence, batch, scheduled, verified in matches
        ]
        self._claimed: set[str] = set()
        self.changes: list[Change] = []
        self.fixed: list[FileRow] = []  # changed, but not for a file to correct
        #: Known matches for which a row has the first verified record, each with its id.
        self.proved: list[tuple[FileRow, str]] = []
        #: Known matches that a row is found to be, though they lack its key.
        self.recognised: list[tuple[FileRow, str]] = []
        #: For a player whom the file would add, the erased one who had that name.
        self.erased: dict[str, str] = {}
        self.grew_from: set[str] = set()
        self._is_game_given = is_game_given
        self._keyed: dict[str, FileRow] = {}
        self.new = list(rows)
        if self._stored and rows:
            self._recall(club, set(marks))
            self.new = self._by_identity(club, rows, is_own_export)
            self.new = self._by_content(club, self.new)
            self.new = self._by_erased(club, self.new, rows)
            self.new = self._by_likeness(self.new, rows)
        self.known = len(rows) - len(self.new) - len(self.changes)

    def _recall(self, club: Club, marks: set[int]) -> None:
        self._other_keys: dict[str, str] = {}
        self._batches: dict[str, list[str]] = defaultdict(list)  # that have had a match, besides its own
        kept = RowKey.objects.filter(batch__club=club.pk, batch__published=True).order_by("pk")
        for key, match_id, batch in kept.values_list("key", "match", "batch").iterator():
            self._other_keys[key] = match_id
            self._batches[match_id].append(batch)
        self._families: list[list[str]] = []
        self._copies: set[str] = set()
        for batch, grew_from, its_marks in readings_of(club).values_list("batch", "grew_from", "marks"):
            self._families.append([batch, *grew_from])
            if is_later_copy(its_marks, marks):
                self._copies.update(self._families[-1])

    def _by_identity(self, club: Club, rows: Sequence[FileRow], is_own_export: bool) -> list[FileRow]:
        by_key = {match.key: match for match in self._stored}
        by_uuid = {_uuid(match.key): match for match in self._stored if "/" in match.key}
        by_sequence = {str(match.sequence): match for match in self._stored if is_own_export}
        by_id = {match.id: match for match in self._stored}
        by_uuid |= {moves: by_id[pk] for moves, pk in self._verified_moves if pk in by_id}
        _part_won_from_lost(club, rows, by_key)
        rest, same_match = [], []
        self._keyed = {by_key[row.key].id: row for row in rows if row.key in by_key}
        self._claimed.update(self._keyed)
        for row in (row for row in rows if row.key not in by_key):
            if (pk := self._other_keys.get(row.key, "")) in by_id and pk not in self._claimed:
                self._claimed.add(pk)
                self._keyed[pk] = row
            elif match := by_uuid.get(_uuid(row.key)) or by_sequence.get(row.source.id):
                same_match.append((row, match))
            else:
                rest.append(row)
        facts = stored_facts(match.id for _, match in same_match)
        for row, match in same_match:
            before = facts[match.id]
            is_same = row.source.uuid or row.facts.agrees_with(before) or _is_near(row.facts, before)
            if not is_same or (match.id in self._claimed and not row.source.uuid):
                rest.append(row)
                continue
            self._claimed.add(match.id)
            differs = not row.facts.agrees_with(before) or row.facts.unrated != before.unrated
            if differs and match.state == Match.State.CONFIRMED and not row.source.record:
                if match.is_fixed:
                    self.fixed.append(row)
                else:
                    self.changes.append(Change(row, match.id, before))
        unknown = set(map(id, rest))
        return [row for row in rows if id(row) in unknown]

    def _by_content(self, club: Club, rows: list[FileRow]) -> list[FileRow]:
        return self._by_result(rows)

    def _is_another(self, row: FileRow, match: Stored, before: Facts) -> bool:
        """Two uuids, or two different records, are two matches whatever their results."""
        return bool(row.source.uuid and ("/" in match.key or (row.source.record and match.is_fixed)))

    def _claim(self, row: FileRow, match: Stored, before: Facts) -> None:
        self._claimed.add(match.id)
        self.recognised.append((row, match.id))

    def _by_result(self, rows: list[FileRow]) -> list[FileRow]:
        days = {row.facts[:2] for row in rows}
        candidates = [match for match in self._answering() if (match.game, match.date) in days]
        facts = stored_facts(match.id for match in candidates)
        shelves = defaultdict(list)
        for match in candidates:
            shelves[match.game, match.date, facts[match.id].order].append(match)
        rest = []
        for row in rows:
            shelf = shelves.get((*row.facts[:2], row.facts.order), []) if candidates else []
            for match in shelf[:MOST_COMPARED]:
                before = facts[match.id]
                if row.facts.agrees_with(before) and not self._is_another(row, match, before):
                    shelf.remove(match)
                    self._claim(row, match, before)
                    break
            else:
                rest.append(row)
        return rest

    def _by_erased(self, club: Club, rows: list[FileRow], whole_file: Sequence[FileRow]) -> list[FileRow]:
        """Know the matches of erased people, and seat those people wherever else the file names them."""
        players = dict(Player.all_objects.filter(club=club.pk).values_list("pk", "erased"))
        if not (erased := {pk for pk, is_erased in players.items() if is_erased}):
            return rows
        theirs = Seat.objects.filter(player__club=club.pk, player__erased=True).values_list(
            "match", flat=True
        )
        days, wanted = {row.occasion[:2] for row in whole_file}, set(theirs)
        stored = stored_facts(m.id for m in self._stored if m.id in wanted and (m.game, m.date) in days)
        by_key = [(row.facts, stored[pk], True) for pk in stored if (row := self._keyed.get(pk))]
        free = {m.id: stored[m.id] for m in self._answering() if m.id in stored}
        pairs = likeness.but_for_the_erased(_editable(rows), free, players.keys() - erased)
        by_result = [(rows[index].facts, free[pk], False) for index, pk in pairs.items()]
        for index, pk in pairs.items():
            self._claimed.add(pk)
            self.recognised.append((rows[index], pk))
        rest = [row for index, row in enumerate(rows) if index not in pairs]
        # A record has the names in its text, where only erasing them again can reach them.
        if not any(row.source.record for row in rest):
            self.erased = erased_names(by_key + by_result, players, erased)
            for row in (*rest, *(change.row for change in self.changes)) if self.erased else ():
                row.seats = _seated(row.seats, self.erased)
        return rest

    def _by_likeness(self, rows: list[FileRow], whole_file: Sequence[FileRow]) -> list[FileRow]:
        """Pair unknown rows with the matches that an earlier copy of this file had and this one lacks."""
        games = {row.occasion.game for row in whole_file}
        has_scoresheets = any(row.source.scoresheet for row in rows)
        free = {
            match.id: match
            for match in self._answering()
            if ("#" in match.key or (not match.key and match.id in self._batches))
            and not (has_scoresheets and match.is_fixed)
        }
        others = [match for match in free.values() if match.game not in games]
        misfiled: set[str] = set()
        if self._is_game_given:  # Whoever names another game means it.
            for match in others:
                del free[match.id]
        else:
            misfiled = self._misfiled(rows, others)
        first, last = whole_file[0].occasion.date, whole_file[-1].occasion.date
        within = [pk for pk, match in free.items() if first <= match.date <= last]
        stored = stored_facts({*within, *list(free)[-_LATEST_TRACED:]} if rows else ())
        editable = _editable(rows) if stored else {}
        in_file = {seat.player for row in whole_file for seat in row.seats} - {""} if stored else set()

        def copy_of(matches: Mapping[str, Facts]) -> likeness.Copy:
            return likeness.Copy(games, in_file & {s.player for each in matches.values() for s in each.seats})

        stored = {pk: stored[pk] for pk in free if pk in stored}  # in the order in which they answer
        self.grew_from = self._earlier_batches(
            likeness.traces(editable, stored, copy_of(stored)), first, last
        )
        redated, as_they_were = self._redated(editable, stored)
        self.grew_from |= redated | misfiled
        earlier = {m.id: m.date for m in self._stored if self.grew_from.intersection(self._batches_of(m))}
        lacking = [pk for pk in free if pk in earlier] if editable else []
        stored |= stored_facts(pk for pk in lacking if pk not in stored)
        missing = {pk: stored[pk] for pk in lacking}
        ended = max((date for date in earlier.values() if date <= last), default=last)
        if self._copies and 3 * len(self._claimed) < len(whole_file):  # The same rows, read another way.
            first, ended = "", last
        pairs: dict[int, str] = {}
        readings = [(editable, first, ended)]
        if redated and missing:
            pairs = repeats.paired(as_they_were, self._as_played(missing))
            old_end = max([as_they_were[index].date for index in pairs], default=ended)
            is_most = 2 * len(pairs) >= len(missing)
            readings.insert(0 if is_most else 1, (as_they_were, "", old_end))
        for dated, begins, ends in readings:
            if len(pairs) < len(missing):
                pairs |= likeness.edited(*_unpaired(dated, missing, pairs), copy_of(stored), begins, ends)
        if len(pairs) < min(len(missing), len(editable)):
            late, gone = _unpaired(editable, missing, pairs)
            strays = _among_old_rows({index: rows[index] for index in late}, whole_file)
            pairs |= likeness.moved(late, gone, strays, (row.facts for row in whole_file), first)
        for index, pk in sorted(pairs.items()):
            self._claimed.add(pk)
            can_correct = free[pk].state == Match.State.CONFIRMED and not free[pk].is_fixed
            self.changes.append(Change(rows[index], pk, missing[pk], can_correct))
        return [row for index, row in enumerate(rows) if index not in pairs]

    def _misfiled(self, rows: list[FileRow], of_other_games: Sequence[Stored]) -> set[str]:
        """The batches in which this very log came in as another game's."""
        days = {row.occasion.date for row in rows}
        stored = stored_facts(match.id for match in of_other_games if match.date in days)
        if not stored or not (editable := _editable(rows)):
            return set()
        evidence = repeats.day_by_day(editable, stored, are_dates_kept=True)
        by_day = self._repeated(evidence, repeats.ON_THE_SAME_DAYS)
        return by_day or self._repeated(repeats.in_order(editable, self._as_played(stored))[1])

    def _redated(
        self, rows: dict[int, Facts], stored: Mapping[str, Facts]
    ) -> tuple[set[str], dict[int, Facts]]:
        """The batches in which this very log came in with other dates, and its rows with those dates."""
        if not (rows and stored):
            return set(), rows
        best: tuple[float, set[str], dict[int, Facts]] = 0, set(), rows
        for as_they_were in repeats.datings(rows, stored):
            evidence = repeats.day_by_day(as_they_were, stored)
            weight = sum(bits for bits in evidence.values() if bits > 0)
            if weight > best[0] and (batches := self._repeated(evidence)):
                best = weight, batches, as_they_were
        return best[1] or self._repeated(repeats.in_order(rows, self._as_played(stored))[1]), best[2]

    def _repeated(self, evidence: repeats.Evidence, least: float = repeats.ON_OTHER_DAYS) -> set[str]:
        """The batches of the logs for which there is enough."""
        bits: dict[str, float] = defaultdict(float)
        for match in self._stored:
            for batch in self._batches_of(match)[:1] if match.id in evidence else ():
                bits[batch] += evidence[match.id]
        families = (*([batch] for batch in bits), *self._families)
        repeated = (family for family in families if sum(bits.get(batch, 0) for batch in family) >= least)
        return {batch for family in repeated for batch in family}

    def _as_played(self, matches: Mapping[str, Facts]) -> dict[str, Facts]:
        listed = sorted((m for m in self._stored if m.id in matches), key=lambda m: (m.date, m.sequence))
        return {match.id: matches[match.id] for match in listed}

    def _earlier_batches(self, traced: Iterable[str], first: str, last: str) -> set[str]:
        """Those of the file's earlier copies: it has a fair share of their matches, or of their very rows."""
        found, sizes, hits = {*self._claimed, *traced}, Counter[str](), Counter[str]()
        for match in self._stored:
            if match.id in found or first <= match.date <= last:
                sizes.update(batches := self._batches_of(match))
                hits.update(batches if match.id in found else ())
        keyed = Counter(match.batch for match in self._stored if match.id in self._keyed)
        earlier = set(self._copies)
        for family in (*([batch] for batch in hits), *self._families):
            size = sum(sizes[batch] for batch in family)
            if (
                3 * sum(hits[batch] for batch in family) >= size > 0
                or sum(keyed[batch] for batch in family) >= _NO_CHANCE
            ):
                earlier.update(family)
        return earlier

    def _batches_of(self, match: Stored) -> list[str]:
        return [*filter(None, [match.batch]), *self._batches.get(match.id, ())]

    def _answering(self) -> Iterator[Stored]:
        """A voided match answers last, and only if a file has had it, so that no copy brings it back."""
        yield from self._unclaimed()
        yield from (m for m in self._unclaimed(Match.State.VOID) if m.key or m.id in self._batches)

    def _unclaimed(self, state: str = Match.State.CONFIRMED) -> Iterable[Stored]:
        return (m for m in self._stored if m.state == state and m.id not in self._claimed)


def _editable(rows: Sequence[FileRow]) -> dict[int, Facts]:
    """By their indexes, the rows that have neither a uuid nor verified moves to be known by."""
    return {at: row.facts for at, row in enumerate(rows) if not (row.source.uuid or row.source.is_verified)}


def _unpaired(
    rows: Mapping[int, Facts], matches: Mapping[str, Facts], pairs: Mapping[int, str]
) -> tuple[dict[int, Facts], dict[str, Facts]]:
    paired = set(pairs.values())
    return (
        {index: row for index, row in rows.items() if index not in pairs},
        {pk: match for pk, match in matches.items() if pk not in paired},
    )


def _among_old_rows(unknown: Mapping[int, FileRow], whole_file: Sequence[FileRow]) -> list[int]:
    """Those that do not stand at the end where their sheet grows, which is that of its latest old row."""

    def place(row: FileRow) -> tuple[str, int]:
        sheet, _, number = row.where.rpartition(" ")
        return sheet, int(number) if number.isdecimal() else 0

    is_unknown, old = set(map(id, unknown.values())), defaultdict(list)
    for sheet, number in (place(row) for row in whole_file if id(row) not in is_unknown):
        old[sheet].append(number)
    spans = {
        sheet: range(max(numbers)) if numbers[0] < numbers[-1] else range(min(numbers), sys.maxsize)
        for sheet, numbers in old.items()
        if numbers[0] != numbers[-1]
    }
    places = {index: place(row) for index, row in unknown.items()}
    return [index for index, (sheet, number) in places.items() if number in spans.get(sheet, ())]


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

"""Which unknown rows may be old matches that were edited, and so are asked about.

The rule is that rows which vanish from a sheet while unknown ones appear may be the same. So this finds the
earlier imports of which the file is a copy, and pairs each of their matches that it lacks with a row.
The rows that are left are then set against the club's other matches.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice, takewhile

from transfer.imports import likeness, repeats
from transfer.imports.facts import Facts, stored_facts
from transfer.imports.holdings import Holdings, Stored
from transfer.imports.lineage import Lineage
from transfer.imports.rows import Change, FileRow
from transfer.imports.unaccounted import Unaccounted

_MOST_PAIRED = 10_000  # matches, with twice as many rows. Any more are held over, which bounds the memory.
_LATEST_TRACED = 2000  # of the matches outside a file's dates, in case it has them under other dates
_SAMPLE = 100  # of a sheet's first matches, to tell whether a file repeats it
_NO_CHANCE = 10  # So many known rows are in no file by chance.


class Comparison:
    """Sorts the `unknown` rows into `new`, `changes` and those `held_over` for the next time."""

    def __init__(
        self, held: Holdings, unknown: list[FileRow], whole_file: Sequence[FileRow], marks: set[int]
    ) -> None:
        self._held, self._unknown, self._file = held, unknown, whole_file
        self.new = unknown
        self.changes: list[Change] = []
        self.held_over: list[FileRow] = []
        self._earlier: set[str] = set()
        self._missing: list[Stored] = []
        if not (whole_file and (held.free or held.claimed)):
            return
        self._lineage = Lineage(held.club, marks)
        self._games = {row.occasion.game for row in whole_file}
        self._first, self._last = whole_file[0].occasion.date, whole_file[-1].occasion.date
        self._has_scoresheets = any(row.source.scoresheet for row in unknown)
        self._earlier = self._by_traces()
        self._repeated = self._by_repeats()
        self._earlier |= self._repeated
        self._pair()
        self._pair_the_unaccounted()

    def remembered(self, asked: set[str]) -> tuple[list[str], list[str]]:
        """For a `Reading`: the batches that the file grew from, and the matches that have left it.

        The `asked` matches may still be rows of it. The other changed rows have been called other matches.
        """
        added = {change.match_id for change in self.changes} - asked
        still_in = {batch for match in self._missing if match.id in asked for batch in match.standing.batches}
        if not any(self._held.claimed[batch] or batch in still_in for batch in self._earlier):
            return [], []  # It is another sheet after all.
        gone = {match.id for match in self._missing if match.date >= self._first}
        return sorted(self._earlier), sorted(gone.union(added) - asked)

    @cached_property
    def _players(self) -> set[str]:
        return {seat.player for row in self._file for seat in row.seats} - {""}

    def _vanished(self) -> Iterable[Stored]:
        """The free matches that a row of some file has been."""
        for match in self._held.answering():
            it = match.standing
            if it.batches and it.origin != "uuid" and not (self._has_scoresheets and it.is_fixed):
                yield match

    def _is_within(self, match: Stored) -> bool:
        return self._first <= match.date <= self._last

    def _rows_near(self, matches: Iterable[Stored]) -> dict[int, Facts]:
        """By their indexes. If there are too many, those of the matches' days come before the earliest."""
        days = {match.date for match in matches}
        indexes = (
            at
            for is_near in (True, False)
            for at, row in enumerate(self._unknown if days else ())
            if (row.occasion.date in days) == is_near and row.is_editable
        )
        return {at: self._unknown[at].facts for at in sorted(islice(indexes, 2 * _MOST_PAIRED))}

    def _facts(self, matches: Sequence[Stored]) -> dict[str, Facts]:
        found = stored_facts(match.id for match in matches)
        return {match.id: found[match.id] for match in matches}

    def _copy(self, matches: Mapping[str, Facts]) -> likeness.Copy:
        seated = {seat.player for facts in matches.values() for seat in facts.seats}
        return likeness.Copy(self._games, self._players & seated)

    def _by_traces(self) -> set[str]:
        """The batches of which the file has a fair share, for its dates, or ten rows as they were."""
        ours = [match for match in self._vanished() if match.standing.game in self._games]
        within = list(islice(filter(self._is_within, ours), _MOST_PAIRED))
        outside = [match for match in ours[-_LATEST_TRACED:] if not self._is_within(match)]
        traced: set[str] = set()
        if rows := self._rows_near(compared := within + outside):
            stored = self._facts(compared)
            traced.update(likeness.traces(rows, stored, self._copy(stored)))
        hits, sizes = Counter(self._held.claimed), Counter(self._held.claimed)
        for match in within:
            sizes.update(match.standing.batches)
            hits.update(match.standing.batches if match.id in traced else ())
        # Among a club's many evenings, some score always recurs. So other dates need most of a batch.
        moved = Counter(batch for match in outside if match.id in traced for batch in match.standing.batches)
        elsewhere = Counter(batch for match in outside for batch in match.standing.batches)
        for batch, count in moved.items():
            if hits[batch] or (count > 2 and 2 * count > elsewhere[batch]):
                hits[batch] += count
                sizes[batch] += count
        # The same people's short log of another game may well have some of the same lines.
        of_these_games = {*hits, *(batch for match in ours for batch in match.standing.batches)}
        earlier = {batch for family in self._lineage.copies if of_these_games & family for batch in family}
        for family in (*({batch} for batch in hits), *self._lineage.families):
            if (
                3 * sum(hits[batch] for batch in family) >= sum(sizes[batch] for batch in family) > 0
                or sum(self._held.keyed[batch] for batch in family) >= _NO_CHANCE
            ):
                earlier.update(family)
        # A copy of one import is a copy of the whole sheet, however much its other rows have changed.
        return earlier.union(*map(self._lineage.sheet_of, earlier))

    def _by_repeats(self) -> set[str]:
        """The batches of the sheets whose vanished matches the file has with other dates, or another game."""
        editable = ((at, row.facts) for at, row in enumerate(self._unknown) if row.is_editable)
        if not (rows := dict(islice(editable, 4 * _SAMPLE))):
            return set()
        sizes, samples = Counter[frozenset[str]](), defaultdict(list)
        for match in self._vanished():
            game, batch = match.standing.game, match.standing.batches[0]
            # A sheet that the club already keeps under two games is not asked about as it grows.
            may_be_ours = game in self._games or batch in self._earlier or not self._held.keyed
            if may_be_ours and match.id not in self._lineage.gone:
                sizes[sheet := self._lineage.sheet_of(batch)] += 1
                if sizes[sheet] <= _SAMPLE:
                    samples[sheet].append(match)
        sheets, loaded = [], 0
        for age, sheet in enumerate(self._lineage.sheets):
            if 0 < sizes[sheet] <= 2 * len(self._unknown) and loaded < _MOST_PAIRED:
                sheets.append((age, sheet))
                loaded += len(samples[sheet])
        facts, repeated = (
            self._facts([match for _age, sheet in sheets for match in samples[sheet]]),
            set[str](),
        )
        for age, sheet in sheets:
            log = repeats.Log(
                {match.id: facts[match.id] for match in samples[sheet]},
                revised={match.id for match in samples[sheet] if match.standing.is_revised},
                age=age,
                is_whole=not any(self._held.claimed[batch] for batch in sheet),
                has_same_lines=any(sheet & family for family in self._lineage.copies),
            )
            if repeats.is_repeated(log, dict(islice(rows.items(), 4 * len(log.matches) + 20))):
                repeated |= sheet
        return repeated | self._moved_alike() if repeated else repeated

    def _moved_alike(self) -> set[str]:
        """Once a file repeats one sheet, it may hold others that are too short to tell by themselves."""
        ours = (match for match in self._vanished() if match.standing.game in self._games)
        matches = list(islice(ours, _MOST_PAIRED))
        paired = set(repeats.aligned(self._rows_near(matches), self._facts(matches)).values())
        lead = Counter[str]()
        for match in matches:
            lead[match.standing.batches[0]] += 1 if match.id in paired else -1
        return {batch for batch in lead if lead[batch] > 0}

    def _pair(self) -> None:
        lacking = [
            match for match in self._vanished() if not self._earlier.isdisjoint(match.standing.batches)
        ]
        dates = chain((m.date for m in lacking), (self._held.last_claimed.get(b, "") for b in self._earlier))
        ended = max((date for date in dates if "" < date <= self._last), default=self._last)
        first = self._first
        if self._lineage.copies and 2 * len(self._unknown) > len(self._file):  # read another way
            first, ended = "", self._last
        # Some logs lose their oldest rows as they gain new ones.
        kept = lacking if self._repeated else [match for match in lacking if match.date >= first]
        dropped = lacking[: len(lacking) - len(kept)][-_LATEST_TRACED:]
        self._missing = dropped + kept[:_MOST_PAIRED]
        if not (rows := self._rows_near(self._missing)):
            return
        missing = self._facts(sorted(self._missing, key=lambda match: not match.standing.is_confirmed))
        pairing = likeness.Edits(rows, missing, self._copy(missing))
        if self._repeated:
            aligned = repeats.aligned(rows, {match.id: missing[match.id] for match in self._missing})
            pairing.take(aligned)
            pairing.by_their_days(repeats.dated_as_before(rows, missing, aligned))
            ended = max([self._last_known(), *(rows[at].date for at in pairing.pairs)]) or ended
        pairing.by_their_days(rows)
        in_doubt = [m.id for m in kept if m.id in pairing.stored and m.id not in self._lineage.gone]
        pairing.among_old_rows(ended)
        pairing.give_up(self._lineage.gone)
        doubted_until = ended
        if pairing.rows and pairing.stored and self._pair_the_unlike(pairing, ended, dropped):
            doubted_until = min((row.date for row in rows.values() if row.date > ended), default=ended)
        rivals = _rivals(
            [at for at in pairing.rows if rows[at].date <= doubted_until], rows, in_doubt, missing
        )
        asked = set()
        for at, pk in (*sorted(pairing.pairs.items()), *rivals.items()):
            self._ask(self._unknown[at], pk, missing[pk], is_rival=pk in asked)
            asked.add(pk)
        self.new = [row for at, row in enumerate(self._unknown) if not (at in pairing.pairs or at in rivals)]
        if len(kept) > _MOST_PAIRED:
            self._hold_over(len(kept) - len(pairing.pairs), self._last if self._repeated else ended)

    def _ask(self, row: FileRow, match_id: str, before: Facts, *, is_rival: bool = False) -> None:
        it = self._held.free[match_id].standing
        self.changes.append(Change(row, match_id, before, it.is_confirmed and not it.is_fixed, is_rival))

    def _pair_the_unaccounted(self) -> None:
        if not (self.new and self._held.free):
            return
        asked, paired = {change.match_id for change in self.changes}, set()
        for at, pk, before in Unaccounted(self._held, self._lineage, self.new, asked).pairs(self._file):
            self._ask(self.new[at], pk, before)
            paired.add(at)
        if paired:
            self.new = [row for at, row in enumerate(self.new) if at not in paired]

    def _pair_the_unlike(self, pairing: likeness.Edits, ended: str, dropped: Sequence[Stored]) -> bool:
        """Returns whether one of these is of the last evening, and so may be any row of the next."""
        places = _Places(self._file, [row for at, row in enumerate(self._unknown) if at not in pairing.pairs])
        last = self._of_the_last_evening(pairing.stored)
        pairing.in_odd_places(
            ended, [at for at in pairing.rows if places.is_among_old_rows(self._unknown[at])]
        )
        pairing.give_up(match.id for match in dropped)
        pairing.among_new_rows(row.facts for row in self._file)
        pairing.in_place_of(pairing.stored if self._repeated else last)
        return bool(last)

    def _hold_over(self, most: int, ended: str) -> None:
        old = takewhile(lambda row: row.occasion.date <= ended, self.new)
        self.held_over = list(islice(old, max(0, most)))
        self.new = self.new[len(self.held_over) :]

    def _of_the_last_evening(self, unpaired: Collection[str]) -> set[str]:
        """They stood where the sheet's new rows stand now. A void one is meant to go."""
        ours = [m for m in self._missing if m.standing.is_confirmed and m.id not in self._lineage.gone]
        last = max(chain((match.date for match in ours), [self._last_known()]))
        return {match.id for match in ours if match.date == last and match.id in unpaired}

    def _last_known(self) -> str:
        return max((self._held.last_claimed.get(batch, "") for batch in self._earlier), default="")


def _rivals(
    indexes: Iterable[int], rows: Mapping[int, Facts], in_doubt: Sequence[str], matches: Mapping[str, Facts]
) -> dict[int, str]:
    """A match that is paired by a guess may be any of these rows. Each gets one of about its date."""
    dates = [matches[pk].date for pk in in_doubt]
    return {at: in_doubt[max(0, bisect(dates, rows[at].date) - 1)] for at in indexes if in_doubt}


class _Places:
    """Where a file's old rows stand. Each of its tables grows at the end that has the latest of them."""

    def __init__(self, whole_file: Sequence[FileRow], unknown: Sequence[FileRow]) -> None:
        self._ends: dict[str, tuple[int, int]] = {}  # the numbers of the earliest and of the latest
        passed = 0
        for row in whole_file:
            if passed < len(unknown) and row is unknown[passed]:
                passed += 1
            else:
                table, number = _place(row)
                self._ends[table] = self._ends.get(table, (number,))[0], number

    def is_among_old_rows(self, row: FileRow) -> bool:
        table, number = _place(row)
        earliest, latest = self._ends.get(table, (0, 0))
        return number < latest if earliest < latest else earliest > latest and number > latest


def _place(row: FileRow) -> tuple[str, int]:
    table, _, number = row.where.rpartition(" ")
    return table, int(number) if number.isdecimal() else 0

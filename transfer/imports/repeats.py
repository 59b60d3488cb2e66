"""Logs that come again with every row changed alike: under another game, or with other dates.

One bare result says little, as the same people often finish in the same order. So evidence is added up over
a log, in bits: each halves the chance of a coincidence. There are two coincidences to rule out: players who
met at random, and a league that plays its fixtures again.
"""

import datetime as dt
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from transfer.imports.facts import Facts
from transfer.imports.likeness import has_telling_scores, is_scored, standing

Rows = Mapping[int, Facts]
Matches = Mapping[str, Facts]
_Result = tuple[tuple[str, str], ...]

_ENOUGH, _FOR_A_SHIFT, _FOR_OLD_DATES = 7, 2, 3  # bits
_MOST_BITS, _FOR_SCORES = 4, 4  # of one match, since a club's habits make any result likelier than it looks
_KEPT = 0.95  # the share of a copy's results that nobody has edited
_FAVOURED = 1.5  # how much likelier than by lot it is that the same players finish in the same order again
_TOO_LONG_FOR_CHANCE = 5  # results, further days and players, in a log that is repeated exactly
_MOST_SHIFTS, _MOST_VOTING = 8, 20


class Log(NamedTuple):
    """The first matches of an earlier sheet that a file lacks, in the order played."""

    matches: Matches
    revised: Collection[str]  # by the club, so that no copy of the sheet need agree with them
    age: int  # how many other sheets have been imported since
    is_whole: bool  # the file has none of its matches as they were
    has_same_lines: bool  # as text


class _Scale(NamedTuple):
    """A way to number rows and matches, in which retyping has added the same to each."""

    rows: Mapping[int, int]
    matches: Mapping[str, int]


def _day(date: str) -> int:
    return dt.date.fromisoformat(date).toordinal()


def _calendar(date: str) -> int:
    """Here another year or month is the same shift for every date."""
    return (int(date[:4]) * 12 + int(date[5:7])) * 31 + int(date[8:])


def _swapped(date: str) -> int:
    return _calendar(f"{date[:4]}-{date[8:]}-{date[5:7]}" if date[8:] <= "12" else date)


def _scales(rows: Rows, matches: Matches) -> Iterator[_Scale]:
    days = [sorted({facts.date for facts in side.values()}) for side in (rows, matches)]
    nights = [{date: night for night, date in enumerate(dates)}.__getitem__ for dates in days]
    for ours, theirs in (_day, _day), (_calendar, _calendar), (_swapped, _calendar), nights:
        yield _Scale(
            {at: ours(row.date) for at, row in rows.items()},
            {pk: theirs(match.date) for pk, match in matches.items()},
        )
    yield _Scale({at: n for n, at in enumerate(rows)}, {pk: n for n, pk in enumerate(matches)})


def _steady_players(rows: Rows, matches: Matches) -> set[str]:
    """Those who play about as often in both. Another's name may have been cleared, or respelt."""
    ours, theirs = (Counter(s.player for f in side.values() for s in f.seats) for side in (rows, matches))
    added, dropped = max(0, len(rows) - len(matches)), max(0, len(matches) - len(rows))
    return {
        player
        for player in (ours.keys() & theirs.keys()) - {""}
        if ours[player] <= 1.5 * theirs[player] + added + 1
        and theirs[player] <= 1.5 * ours[player] + dropped + 1
    }


class _Shift(NamedTuple):
    gain: float  # what its pairs tell, less the `cost` of having looked for it
    cost: float
    bits: dict[str, float]
    pairs: dict[int, str]
    scale: _Scale
    by: int


class _Alignment:
    """Pairs equal results that have moved alike. A log may have moved in several parts."""

    def __init__(self, rows: Rows, matches: Matches) -> None:
        self._rows, self._matches = rows, matches
        self._shared = _steady_players(rows, matches)
        self._by_scores = all(any(is_scored(f.seats) for f in side.values()) for side in (rows, matches))
        self.ours = {at: self._result(row) for at, row in rows.items()}
        self.theirs = {pk: self._result(match) for pk, match in matches.items()}
        self._times = Counter([*self.ours.values(), *self.theirs.values()])
        self.pairs: dict[int, str] = {}
        self.shifts: list[_Shift] = []
        scales = list(_scales(rows, matches)) if len(self._times) < self._times.total() else []
        while scales and len(self.shifts) < _MOST_SHIFTS:
            best = max(map(self._best_shift, scales), key=lambda shift: shift.gain)
            if best.gain <= 0:
                break
            self.shifts.append(best)
            self.pairs |= best.pairs

    def _result(self, facts: Facts) -> _Result:
        """As it stays when a name is respelt, erased or cleared."""
        seats = [seat if self._by_scores else seat._replace(score="") for seat in facts.seats]
        if len(named := [seat for seat in seats if seat.player in self._shared]) > 1:
            return standing(named)
        return standing([seat if seat.player in self._shared else seat._replace(player="") for seat in seats])

    def _bits(self, pk: str, tries: int) -> float:
        """What it tells that one of so many rows has this match's result."""
        result, is_by_scores = self.theirs[pk], self._by_scores and is_scored(self._matches[pk].seats)
        named = sum(bool(player) for player, _figure in result)
        by_lot = 1 / math.perm(len(self._shared), min(named, _MOST_BITS)) / 2 ** (_FOR_SCORES * is_by_scores)
        by_habit = (self._times[result] - 2) / max(1, len(self.ours) + len(self.theirs) - 2)
        chance = 1 - (1 - max(by_lot, by_habit)) ** tries
        return min(-math.log2(chance), _MOST_BITS + _FOR_SCORES * is_by_scores)

    def _best_shift(self, scale: _Scale) -> _Shift:
        ours, theirs = defaultdict(list), defaultdict(list)
        for at in self._unpaired_rows():
            ours[self.ours[at]].append(scale.rows[at])
        for pk in self._unpaired_matches():
            theirs[self.theirs[pk]].append(scale.matches[pk])
        votes = Counter(
            now - was
            for result, slots in theirs.items()
            for was in slots[:_MOST_VOTING]
            for now in islice(ours.get(result, ()), _MOST_VOTING)
        )
        tried = {0, *(by for by, _count in votes.most_common(2))}
        return max((self._shift(scale, by) for by in sorted(tried)), key=lambda shift: shift.gain)

    def _shift(self, scale: _Scale, by: int) -> _Shift:
        pairs = self._meeting(scale, by, self.ours.__getitem__, self.theirs.__getitem__)
        tries = Counter(scale.rows.values())
        bits = {pk: self._bits(pk, tries[scale.rows[at]]) for at, pk in pairs.items()}
        cost = (_FOR_A_SHIFT + math.log2(len(tries))) * bool(by or self.shifts)
        return _Shift(sum(bits.values()) - cost, cost, bits, pairs, scale, by)

    def _unpaired_rows(self) -> Iterator[int]:
        return (at for at in self._rows if at not in self.pairs)

    def _unpaired_matches(self) -> list[str]:
        paired = set(self.pairs.values())
        return [pk for pk in self._matches if pk not in paired]

    def _meeting(
        self, scale: _Scale, by: int, ours: Callable[[int], Hashable], theirs: Callable[[str], Hashable]
    ) -> dict[int, str]:
        shelves = defaultdict(list)
        for pk in reversed(self._unpaired_matches()):
            shelves[scale.matches[pk] + by, theirs(pk)].append(pk)
        return {
            at: shelf.pop()
            for at in self._unpaired_rows()
            if (shelf := shelves.get((scale.rows[at], ours(at))))
        }

    def contradicted(self) -> set[str]:
        """The matches in whose place the same players have another result."""
        ours, theirs = (lambda at: self._rows[at].players), (lambda pk: self._matches[pk].players)
        return {
            pk for each in self.shifts for pk in self._meeting(each.scale, each.by, ours, theirs).values()
        }


def aligned(rows: Rows, matches: Matches) -> dict[int, str]:
    """Both must be in the order played. A few results that moved their own way may be chance."""
    shifts = _Alignment(rows, matches).shifts
    borne_out = [*shifts[:1], *(shift for shift in shifts[1:] if shift.gain >= _ENOUGH)]
    return {at: pk for shift in borne_out for at, pk in shift.pairs.items()}


def dated_as_before(rows: Rows, matches: Matches, pairs: Mapping[int, str]) -> dict[int, Facts]:
    """A day without a pair is taken to have moved as the one before it did."""
    moved = {rows[at].date: _day(matches[pk].date) - _day(rows[at].date) for at, pk in sorted(pairs.items())}
    by, dated = next(iter(moved.values()), 0), {}
    for at, row in rows.items():
        by = moved.get(row.date, by)
        ordinal = min(max(1, _day(row.date) + by), dt.date.max.toordinal())
        dated[at] = row._replace(date=dt.date.fromordinal(ordinal).isoformat())
    return dated


def is_repeated(log: Log, rows: Rows) -> bool:
    """Whether the rows, which are a file's first unknown ones, may be that log's."""
    matches, first = list(log.matches.values()), next(iter(rows.values()))
    is_later = first.date > matches[-1].date
    length = sum(3 if has_telling_scores(m) else 1 for m in matches) + len({m.date for m in matches}) - 1
    length += 2 * (len({seat.player for match in matches for seat in match.seats}) > 2)
    if is_later and length < _TOO_LONG_FOR_CHANCE:  # Next week often goes as this one did.
        return False
    alignment, among_others = _Alignment(rows, log.matches), 2 * math.log2(log.age + 1)
    needed = (_TOO_LONG_FOR_CHANCE if is_later else 3) + among_others
    if log.is_whole and (length >= needed or log.has_same_lines) and _begins_alike(log, rows, alignment):
        return True
    paired = set(alignment.pairs.values())
    unexplained = {pk for pk in log.matches if pk not in paired and pk not in log.revised}
    if len(paired) <= max(1, len(unexplained)):
        return False
    share = len(paired) / (len(paired) + len(unexplained))
    bits = sum(shift.gain for shift in alignment.shifts) + len(paired) * math.log2(share)
    bits += len(unexplained) * math.log2(1 - share) if unexplained else 0
    if bits < _ENOUGH + among_others - _FOR_OLD_DATES * (not is_later):
        return False
    contradicted = alignment.contradicted() & unexplained
    if not (contradicted and _may_be_fixtures(matches)):
        return True
    bits = sum(math.log2(_KEPT / _chance_again(log.matches[pk])) for pk in paired)
    bits += sum(math.log2((1 - _KEPT) / (1 - _chance_again(log.matches[pk]))) for pk in contradicted)
    return bits >= _FOR_OLD_DATES * is_later


def _begins_alike(log: Log, rows: Rows, alignment: _Alignment) -> bool:
    """Whether the rows begin with the whole log, night by night, be it one result throughout."""
    theirs = _nights([(match.date, alignment.theirs[pk]) for pk, match in log.matches.items()])
    ours = _nights([(row.date, alignment.ours[at]) for at, row in rows.items()])[: len(theirs)]
    if len(ours) < len(theirs) or not any(player for result in theirs[0] for player, _figure in result):
        return False
    if len(theirs) == 1:
        return ours == theirs
    # The last night may have gone on since.
    return list(map(Counter, ours[:-1])) == list(map(Counter, theirs[:-1])) and (
        Counter(ours[-1]) >= Counter(theirs[-1])
    )


def _nights(dated: Sequence[tuple[str, _Result]]) -> list[list[_Result]]:
    return [[result for _date, result in night] for _date, night in groupby(dated, key=lambda each: each[0])]


def _may_be_fixtures(matches: Sequence[Facts]) -> bool:
    """One night's, or a schedule in which everyone plays about as often."""
    times = Counter(seat.player for match in matches for seat in match.seats).values()
    return matches[0].date == matches[-1].date or max(times) - min(times) <= 1


def _chance_again(match: Facts) -> float:
    orders = math.factorial(min(len({seat.rank for seat in match.seats}), _MOST_BITS))
    return _FAVOURED / max(2, orders) / math.pow(2, _FOR_SCORES * is_scored(match.seats))

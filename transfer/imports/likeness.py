"""Which rows are stored matches that have since been edited, in the sheet or in the club.

Each test gives the *shelves* of a match: what stays the same under one kind of edit. A row and a match are
alike if they share a shelf, so that a long file is compared in linear time.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from transfer.imports.facts import Facts, SeatFacts

Shelves = Callable[[Facts], Iterable[Hashable]]
Fits = Callable[[Facts, Facts], bool]  # of a row and a match

_MOST_SEATS_VARIED = 12
_MOST_COMPARED = 200


def standing(seats: Collection[SeatFacts]) -> tuple[tuple[str, str], ...]:
    """Each player's score, or else their place among these seats."""
    ranks = sorted(seat.rank for seat in seats)
    return tuple(sorted((seat.player, seat.score or f"#{ranks.index(seat.rank)}") for seat in seats))


def is_scored(seats: Iterable[SeatFacts]) -> bool:
    """Chess's 1, ½ and 0 tell no more than places do."""
    scores = {seat.score for seat in seats}
    return "" not in scores and not scores <= {"0", "0.5", "1"}


def _scores(facts: Facts) -> tuple[str, ...]:
    return tuple(sorted(seat.score for seat in facts.seats))


def has_telling_scores(facts: Facts) -> bool:
    """Unlike 3-1, they seldom recur."""
    return is_scored(facts.seats) and max(map(len, _scores(facts))) > 1


def _naming_only(people: Collection[str], facts: Facts) -> Facts:
    """Everyone else becomes a guest."""
    seats = (seat if seat.player in people else seat._replace(player="") for seat in facts.seats)
    return facts._replace(seats=tuple(seats))


def _but_for_a_seat(facts: Facts) -> Iterator[Sequence[SeatFacts]]:
    yield facts.seats
    for at in range(len(facts.seats) if 1 < len(facts.seats) <= _MOST_SEATS_VARIED else 0):
        yield facts.seats[:at] + facts.seats[at + 1 :]


def _same_players(facts: Facts) -> Iterator[Hashable]:
    yield facts.game, facts.date, facts.players


def _same_order(facts: Facts) -> Iterator[Hashable]:
    yield facts.game, facts.date, facts.order


def _same_scores(facts: Facts) -> Iterator[Hashable]:
    if is_scored(facts.seats):
        yield facts.game, facts.date, _scores(facts)


def _one_seat_apart(least: int, *, scored: bool = False) -> Shelves:
    def shelves(facts: Facts) -> Iterator[Hashable]:
        for seats in _but_for_a_seat(facts):
            if len(seats) >= least and (not scored or is_scored(seats)):
                yield facts.game, facts.date, standing(seats)

    return shelves


def _in_any_game(facts: Facts) -> Iterator[Hashable]:
    yield facts.date, standing(facts.seats)


def _that_order(facts: Facts) -> Iterator[Hashable]:
    yield facts.date, facts.order


def _on_any_day(facts: Facts) -> Iterator[Hashable]:
    yield facts.game, standing(facts.seats)


def _is_unmistakable(row: Facts, match: Facts) -> bool:
    """A result that hardly recurs by chance."""
    return len(match.seats) > 2 and is_scored(match.seats) and len(set(_scores(match))) > 2


def _a_player_that_day(facts: Facts) -> Iterator[Hashable]:
    return ((facts.game, facts.date, seat.player) for seat in facts.seats)


def _that_day(facts: Facts) -> Iterator[Hashable]:
    yield facts.game, facts.date


def _most_scores(facts: Facts) -> Iterator[Hashable]:
    """Whatever its game and its date."""
    return (standing(seats) for seats in _but_for_a_seat(facts) if len(seats) > 1 and is_scored(seats))


def _anything_shared(facts: Facts) -> Iterator[Hashable]:
    yield facts.players
    yield facts.date
    if is_scored(facts.seats):
        yield _scores(facts)
        yield from ((seat.player, seat.score) for seat in facts.seats)


def _same_game(facts: Facts) -> Iterator[Hashable]:
    yield facts.game


def _rarities(facts: Facts) -> Iterator[Hashable]:
    yield facts.game, facts.players
    if _is_unmistakable(facts, facts):
        yield facts.game, _scores(facts)
        yield from combinations(standing(facts.seats)[:_MOST_SEATS_VARIED], 2)


def _among(people: Collection[str], *, others_count: bool) -> Shelves:
    """For names that were respelt throughout, or cleared."""

    def shelves(facts: Facts) -> Iterator[Hashable]:
        seats = [seat for seat in facts.seats if seat.player in people]
        if others_count:
            seats += [seat._replace(player="") for seat in facts.seats if seat.player not in people]
        if len(seats) > 1 or (seats and is_scored(seats)):
            yield facts.game, facts.date, standing(seats)

    return shelves


def _always(row: Facts, match: Facts) -> bool:
    return True


class Pairing:
    """Pairs rows, by their indexes, with stored matches, by their ids. Each is paired once at most."""

    def __init__(
        self, rows: Mapping[int, Facts], stored: Mapping[str, Facts], respelt: Collection[str] = ()
    ) -> None:
        """The `respelt` matches are of a game that the file may now call something else."""
        self.rows, self.stored, self._respelt = dict(rows), dict(stored), respelt
        self.pairs: dict[int, str] = {}

    def by(self, shelves: Shelves, fits: Fits = _always) -> list[str]:
        """Returns the matches that this pairs."""
        paired = self._pair(self.stored, shelves, fits)
        respelt = (pk for pk in self._respelt if pk in self.stored)
        return paired + self._pair(respelt, lambda facts: shelves(facts._replace(game="")), fits)

    def _pair(self, matches: Iterable[str], shelves: Shelves, fits: Fits) -> list[str]:
        shelved: dict[Hashable, deque[str]] = defaultdict(deque)
        for pk in matches if self.rows else ():
            for shelf in shelves(self.stored[pk]):
                shelved[shelf].append(pk)
        paired = []
        for index, row in list(self.rows.items()) if shelved else ():
            waiting = (
                pk for shelf in shelves(row) if shelf in shelved for pk in self._unpaired(shelved[shelf])
            )
            if pk := next((pk for pk in waiting if fits(row, self.stored[pk])), ""):
                del self.rows[index], self.stored[pk]
                self.pairs[index] = pk
                paired.append(pk)
        return paired

    def _unpaired(self, shelf: deque[str]) -> Iterator[str]:
        while shelf and shelf[0] not in self.stored:
            shelf.popleft()
        return (pk for pk in islice(shelf, _MOST_COMPARED) if pk in self.stored)


class Copy(NamedTuple):
    """What is known of the file as a whole."""

    games: Collection[str]
    players: Collection[str]  # those who are in the stored matches too


def traces(rows: Mapping[int, Facts], stored: Mapping[str, Facts], copy: Copy) -> list[str]:
    """The matches that the rows repeat more closely than another table's log would by chance."""
    pairing = Pairing(rows, stored)
    found = pairing.by(_on_any_day, _is_unmistakable) + pairing.by(_one_seat_apart(2, scored=True))
    alike = pairing.by(_among(copy.players, others_count=True))
    alike += pairing.by(_among(copy.players, others_count=False))
    alike += pairing.by(_same_order)
    alike += pairing.by(_one_seat_apart(3))
    alike += pairing.by(_on_any_day, lambda row, match: has_telling_scores(row))
    # On a single day, another table's results can look the same by chance.
    return found + alike * (len({stored[pk].date for pk in alike}) > 1)


class Edits(Pairing):
    """Pairs a file's unknown rows with the matches that it once had. Take the steps in this order."""

    def __init__(self, rows: Mapping[int, Facts], missing: Mapping[str, Facts], copy: Copy) -> None:
        super().__init__(rows, missing, [pk for pk, facts in missing.items() if facts.game not in copy.games])
        self._copy = copy

    def give_up(self, matches: Iterable[str]) -> None:
        for pk in matches:
            self.stored.pop(pk, None)

    def take(self, pairs: Mapping[int, str]) -> None:
        for index, pk in pairs.items():
            del self.rows[index], self.stored[pk]
        self.pairs |= pairs

    def by_their_days(self, dated: Mapping[int, Facts]) -> None:
        """The most alike first, with the rows as they are `dated` there."""
        self.rows = {index: dated[index] for index in self.rows}
        self.by(_in_any_game)
        self.by(_on_any_day, _is_unmistakable)
        self.by(_among(self._copy.players, others_count=True))
        self.by(_one_seat_apart(2, scored=True))
        self.by(_same_players)
        self.by(_among(self._copy.players, others_count=False))
        self.by(_one_seat_apart(2))
        self.by(_same_scores)
        self.by(_one_seat_apart(1, scored=True))

    def among_old_rows(self, ended: str) -> None:
        """Those that are dated no later than the day on which the sheet had `ended`."""

        def is_old(row: Facts, match: Facts) -> bool:
            return row.date <= ended

        self.by(_on_any_day, is_old)
        self.by(_most_scores, is_old)
        self.by(_on_any_day, lambda row, match: has_telling_scores(row))
        self.by(_a_player_that_day)

    def in_odd_places(self, ended: str, strays: Collection[int]) -> None:
        """A row that is like nothing may be any match, if it has an old date or `strays` among old rows."""
        self.by(_that_day)
        self.by(_anything_shared, lambda row, match: row.date <= ended)
        self.by(_same_game, lambda row, match: row.date <= ended)
        astray = Pairing({at: self.rows[at] for at in strays if at in self.rows}, self.stored, self._respelt)
        astray.by(_on_any_day)
        if len(astray.rows) <= len(astray.stored):  # or else the sheet is in no order of date
            astray.by(_anything_shared)
            astray.by(_same_game)
        self.take(astray.pairs)

    def among_new_rows(self, log: Iterable[Facts]) -> None:
        """These must have kept their result, or something that is rare in the file's whole `log`."""
        self.by(_on_any_day)
        self.by(_most_scores)
        wanted = {shelf for facts in self.stored.values() for shelf in _rarities(facts)}
        times = Counter(s for facts in (log if wanted else ()) for s in _rarities(facts) if s in wanted)
        self.by(lambda facts: (shelf for shelf in _rarities(facts) if times[shelf] == 1))

    def in_place_of(self, matches: Collection[str]) -> None:
        """The earliest rows that are left, however unlike these matches they are."""
        self.take(dict(zip(self.rows, [pk for pk in self.stored if pk in matches], strict=False)))


class Slips(Pairing):
    """Pairs rows with matches from which they differ in one way. Each step is for the given matches."""

    def in_the_result(self) -> None:
        self.by(_same_order)
        self.by(_same_players)

    def in_the_game(self, sheets: Sequence[Sequence[str]]) -> None:
        """The same people play other games that night, so all of a sheet's results must be there."""
        found = Counter(shelf for row in self.rows.values() for shelf in _that_order(row))
        matches: list[str] = []
        for sheet in sheets:
            wanted = Counter(s for pk in sheet if pk in self.stored for s in _that_order(self.stored[pk]))
            matches += sheet if wanted <= found else []
        self._only(matches, _that_order, lambda row, match: row._replace(game=match.game).agrees_with(match))

    def in_the_date(self, matches: Iterable[str], fits: Fits) -> None:
        def is_that(row: Facts, match: Facts) -> bool:
            return row._replace(date=match.date).agrees_with(match) and fits(row, match)

        self._only(matches, lambda facts: [(facts.game, facts.order)], is_that)

    def in_a_player(self, matches: Collection[str]) -> None:
        self._only(matches, _one_seat_apart(2))
        self._only(matches, _same_scores, lambda row, match: has_telling_scores(row))

    def in_spelling(
        self, matches: Iterable[str], club: Collection[str], in_the_file: Collection[str]
    ) -> None:
        """Names that are new to the club stand where the match has people whom the file never names."""

        def fits(row: Facts, match: Facts) -> bool:
            if all(seat.player in club for seat in row.seats):
                return False
            return _naming_only(club, row).agrees_with(_naming_only(in_the_file, match))

        self._only(matches, _that_day, fits)

    def _only(self, matches: Iterable[str], shelves: Shelves, fits: Fits = _always) -> None:
        self._pair([pk for pk in matches if pk in self.stored], shelves, fits)


def but_for_the_erased(
    rows: Mapping[int, Facts], stored: Mapping[str, Facts], present: Collection[str]
) -> dict[int, str]:
    """Pairs rows with matches that differ only in erased players: named, cleared or written as guests."""

    def shelves(facts: Facts) -> Iterator[Hashable]:
        named = [seat._replace(score="") for seat in facts.seats if seat.player in present]
        yield facts.game, facts.date, standing(named)

    def fits(row: Facts, match: Facts) -> bool:
        ours, theirs = _naming_only(present, row), _naming_only(present, match)
        if len(row.seats) >= len(match.seats):
            return ours.agrees_with(theirs)
        scored = Counter((seat.player, seat.score) for seat in ours.seats if seat.score)
        return not is_scored(match.seats) or scored <= Counter((s.player, s.score) for s in theirs.seats)

    pairing = Pairing(rows, stored)
    pairing.by(shelves, lambda row, match: len(row.seats) == len(match.seats) and fits(row, match))
    pairing.by(shelves, fits)
    return pairing.pairs

"""From a table's rows to drafts of matches: who played, and all that the sheet says of the result."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import pairwise

from clubs.speech import gettext as _
from games.results import LOST, UNORDERED, WON

from . import words
from .brought import start_rating
from .columns import Columns, Layout
from .dates import looks_like_a_date
from .description import Role
from .drafts import Draft
from .history import BadRow, FileSeat, NotAMatch
from .lineups import Lineups, called_off, total
from .names import split_names
from .numbers import Scores, number, place, whole
from .tables import Row
from .text import fold, loose, plain, quote
from .winners import name_winners

_DRAWN = words.YES | words.DRAWN
_CANCELLED = words.YES | words.CANCELLED


class Drafter:
    """Rows are padded with one empty cell at the end, so that a column that is absent reads as index -1."""

    def __init__(self, columns: Columns, scores: Scores, results: Iterable[str]) -> None:
        self.columns = columns
        self.layout = columns.layout
        self.scores = scores
        self.at = {role: next(iter(columns.of_the_match(role)), -1) for role in Role}
        self._ranks, self._names = columns.all(Role.RANK), columns.all(Role.PLAYER)
        self._points, self._stakes = columns.all(Role.SCORE), columns.all(Role.STAKE)
        self._lineups = Lineups(columns, scores, results)

    def draft(self, rows: list[Row]) -> Draft:
        if self.at[Role.CANCELLED] >= 0 and self._is_cancelled(rows):
            raise called_off()
        draft = Draft(*rows[0])
        if self.layout is Layout.ROW_A_PLAYER:
            self._row_a_player(draft, rows)
        else:
            if len(rows) > 1:
                draft.cells = self._added_up(rows)
            self._lineups.seat(draft)
        if not draft.seats:
            raise NotAMatch(_("it has no players"))
        if self._ranks:
            _check_ranks([cells[index] for _, cells in rows for index in self._ranks], draft.seats)
        if plain(draft.cells[self.at[Role.DRAW]]) in _DRAWN and _is_a_duel(draft.seats):
            draft.winners = set(range(len(draft.seats)))
            for seat in draft.seats:
                seat.rank = 0
        if self._is_cooperative(draft) and (said := self._results_in(rows)):  # Once is enough for them all.
            draft.outcome = WON if said <= words.WON else LOST if said <= words.LOST else draft.outcome
        return draft

    def _is_cancelled(self, rows: list[Row]) -> bool:
        """Once is enough, unless another of the match's rows denies it."""
        said = [cells[self.at[Role.CANCELLED]] for _, cells in rows if cells[self.at[Role.CANCELLED]]]
        return bool(said) and all(
            plain(cell).replace(" ", "") in _CANCELLED or looks_like_a_date(cell) for cell in said
        )

    def _is_cooperative(self, draft: Draft) -> bool:
        return fold(draft.cells[self.at[Role.UNRATED]]) == "cooperative"

    def _results_in(self, rows: list[Row]) -> set[str]:
        return {plain(cells[self.at[Role.RESULT]]) for _, cells in rows} - {""}

    def _row_a_player(self, draft: Draft, rows: list[Row]) -> None:
        at = self.at
        if len(rows) > 1:
            draft.cells = self._shared_cells(rows)
        elif at[Role.PLAYER_ID] < 0 and self.columns.headings[at[Role.PLAYER]].lower().endswith("s"):
            self._list_of_players(draft)
            return
        if at[Role.CATEGORY] >= 0:
            lines = defaultdict(list)
            for row in rows:
                lines[fold(row[1][at[Role.PLAYER]])].append(row)
            rows = [(own[0][0], tuple(self._added_up(own))) for own in lines.values()]
        if len(self._names) > 1:
            rows = self._row_for_each_partner(rows)
        for _row, cells in rows:
            seat = FileSeat(
                cells[at[Role.PLAYER]],
                place(cells[at[Role.RANK]], "rank") or 0,
                total(self.scores, cells, self._points, self._stakes),
                place(cells[at[Role.SEAT]], "seat"),
                cells[at[Role.TEAM]] or (cells[-2] if len(self._names) > 1 else ""),
                whole(cells[at[Role.PLAYER_ID]]),
                cells[at[Role.ROLE]],
                start_rating(cells[at[Role.START_RATING]]) if cells[at[Role.START_RATING]] else None,
            )
            draft.seats.append(seat)
        if not any(seat.name or seat.rank or seat.score is not None for seat in draft.seats):
            raise NotAMatch(_("it has no players"))
        numbers = [seat.seat for seat in draft.seats if seat.seat and not seat.team]
        twice = next((a for a, b in pairwise(sorted(numbers)) if a == b), None)
        if twice and not self._is_cooperative(draft):
            raise BadRow(
                _("two players have the seat %(twice)s, so these rows may be two matches") % {"twice": twice}
            )
        for role in (Role.RESULT, Role.WINNER):
            if at[role] >= 0:
                self._read_marks(draft, [cells[at[role]] for _, cells in rows], role)
        if at[Role.LOSER] >= 0 and (losers := {fold(cells[at[Role.LOSER]]) for _, cells in rows} - {""}):
            draft.winners = {n for n, seat in enumerate(draft.seats) if fold(seat.name) not in losers}

    def _row_for_each_partner(self, rows: list[Row]) -> list[Row]:
        """Each with a label for the side in its last cell but one. A partner may have a row of their own."""
        first = self._names[0]
        found: list[Row] = []
        sides: list[set[str]] = []
        for row, cells in rows:
            names = [cells[index] for index in self._names if cells[index]]
            if (side := set(map(fold, names))) not in sides:
                sides.append(side)
                label = str(len(sides)) if len(names) > 1 else ""
                found += [(row, (*cells[:first], name, *cells[first + 1 :], label, "")) for name in names]
        return found

    def _added_up(self, rows: list[Row]) -> list[str]:
        """The lines of a score pad as one row: its total where it has one, and otherwise their sum."""
        shared = [
            next(filter(None, column), "") for column in zip(*(cells for _, cells in rows), strict=True)
        ]
        lines = [
            (plain(cells[self.at[Role.CATEGORY]]).replace(" ", "").rstrip(":"), cells) for _, cells in rows
        ]
        totals = [cells for line, cells in lines if line in words.TOTAL - {"subtotal"}]
        parts = [cells for line, cells in lines if line not in words.TOTAL]
        for index in self.columns.all(Role.OWN_SCORE, Role.SCORE):
            counted = totals[-1:] if totals and totals[-1][index] else parts
            points = [n for cells in counted if (n := self.scores.read(cells[index])) is not None]
            shared[index] = self.scores.write(sum(points, Decimal(0))) if points else ""
        return shared

    def _shared_cells(self, rows: list[Row]) -> list[str]:
        """The first row, completed with what the others say about the whole match."""
        shared = list(rows[0][1])
        for role in (Role.DATE, Role.GAME, Role.VARIANT, Role.UNRATED):
            index = self.at[role]
            for row, cells in rows if index >= 0 else ():
                cell = cells[index]
                if cell == shared[index] or not cell:
                    continue
                if shared[index] and loose(cell) != loose(shared[index]):
                    raise BadRow(
                        _("the match's %(noun)s is %(shared)s, but %(cell)s in row %(row)s")
                        % {"noun": role.noun, "shared": quote(shared[index]), "cell": quote(cell), "row": row}
                    )
                if not shared[index] or len(cell) < len(shared[index]):  # The one without a full stop.
                    shared[index] = cell
        return shared

    def _list_of_players(self, draft: Draft) -> None:
        draft.seats = [FileSeat(name) for name in split_names(draft.cells[self.at[Role.PLAYER]])]
        scores = re.split(r"[,;/] ?", draft.cells[self.at[Role.SCORE]])
        if len(scores) == len(draft.seats):
            for seat, score in zip(draft.seats, scores, strict=True):
                seat.score = number(score)
        name_winners(draft, draft.cells[self.at[Role.WINNER]])

    def _read_marks(self, draft: Draft, marks: list[str], role: Role) -> None:
        """A column that marks the winners' rows, repeats their names, or gives each player's points."""
        if not any(marks):
            return
        said = [plain(mark) for mark in marks]
        for index, word in enumerate(said):
            if word == UNORDERED and role is Role.RESULT:
                draft.seats[index].outcome, said[index], marks[index] = UNORDERED, "", ""
        names = {fold(seat.name) for seat in draft.seats}
        won = words.WON | words.DRAWN | (words.YES if role is Role.WINNER else set())
        lost = words.LOST | (words.NO if role is Role.WINNER else {""})
        if not any(said):
            return
        if not names.intersection(map(fold, filter(None, marks))) and all(
            w in won or w in lost for w in said
        ):
            draft.winners = {index for index, word in enumerate(said) if word in won} or None
            if set(said) <= lost - {""}:
                draft.outcome = LOST
            elif set(said) <= won - words.DRAWN:
                draft.outcome = WON
        elif role is Role.WINNER:
            for mark in dict.fromkeys(marks):
                name_winners(draft, mark)
        elif self.at[Role.SCORE] < 0:
            for seat, mark in zip(draft.seats, marks, strict=True):
                seat.score = self.scores.read(mark)


def _check_ranks(written: Sequence[str], seats: list[FileSeat]) -> None:
    if all(rank.isdigit() and rank != "0" for rank in written):
        return
    if any(whole(rank) == "0" for rank in written) and 0 < sum(not seat.rank for seat in seats) < len(seats):
        raise BadRow(_("the rank 0 could be first place or no place. Count from 1, or leave it empty"))
    ranks = [rank for rank in map(number, written) if rank]
    for rank in ranks:
        if rank % 1 and (ranks.count(rank) < 2 or rank // 1 in ranks):
            raise BadRow(
                _("the rank %(rank)s is not a whole number, nor the mean of places that tie")
                % {"rank": quote(str(rank))}
            )


def _is_a_duel(seats: list[FileSeat]) -> bool:
    return len({seat.team or index for index, seat in enumerate(seats)}) == 2 or len(seats) == 2

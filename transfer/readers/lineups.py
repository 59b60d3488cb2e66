"""A row that holds a whole match: who stood on each side, and what it says of the result."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from clubs.speech import gettext as _
from games.results import UNORDERED

from . import words
from .brought import start_rating
from .columns import Columns, Layout, Side
from .description import Role
from .drafts import Draft
from .headings import LAST, parse, player_in, role_in
from .history import BadRow, FileSeat, NotAMatch
from .names import split_names
from .numbers import Scores, is_blank, number, place, score_pair, whole
from .text import fold, loose, plain, quote
from .winners import HALF, side_called, side_of_duel, sides_of, title_of, won_by_margin

_FORFEIT = re.compile(r"[+-] ?[-:/] ?[+-]|.*\d ?(?:ff?|def|wo|w/o)\b.*|forfeit|walkover|kampflos")
_NOBODY = ("NA", "NaN", "nan", "null", "NULL", "None")
_TICKED_OR_NOT = words.TICKS | words.NO - {"0", "0.0"}
_OF_A_MEMBER = (Role.ROLE, Role.SEAT, Role.PLAYER_ID, Role.START_RATING, Role.TEAM)


class _Place(NamedTuple):
    """Where one side's cells stand in a row, worked out once for the sheet."""

    names: list[int]
    #: The player, if it is the heading that names them.
    own: list[str]
    scores: list[int]
    stakes: list[int]
    rank: int
    result: int
    sets: list[int]
    #: For each member, their columns in the order of `_OF_A_MEMBER`, or nothing if they have none.
    details: list[tuple[int, ...]]
    #: For each member, the role that their heading gives them, if any.
    roles: list[str]
    #: What a winner's cell may call the side.
    titles: set[str]

    @classmethod
    def of(cls, position: int, side: Side, columns: Columns) -> "_Place":
        names = side[columns.naming]
        headings = [columns.headings[index] for index in names]
        details = [
            tuple(side[role][n % len(side[role])] if side[role] else -1 for role in _OF_A_MEMBER)
            for n in range(len(names))
        ]
        titles = {title_of(heading) for heading in headings} - {""}
        if sum(len(title) == 1 for title in titles) > 1:
            # Where `Player 1` and `Player 2` are partners, "Team 2" is the other side.
            titles = {str(position + 1), *ascii_lowercase[position : position + 1]}
        return cls(
            names,
            list(map(player_in, headings)) if columns.naming is Role.OWN_SCORE else [],
            side[Role.SCORE],
            side[Role.STAKE],
            [*side[Role.RANK], -1][0],
            [*side[Role.RESULT], -1][0],
            side[Role.SET],
            [found if max(found) >= 0 else () for found in details],
            [role_in(columns.headings[index]) if index in columns.cast else "" for index in names],
            titles,
        )


class Lineups:
    """The result is read with one seat for each side. Partners then get a copy of it."""

    def __init__(self, columns: Columns, scores: Scores, results: Iterable[str]) -> None:
        self._headings, self._scores = columns.headings, scores
        self._places = [_Place.of(position, side, columns) for position, side in enumerate(columns.sides)]
        self._in_order = columns.layout is Layout.FINISHING_ORDER
        self._winners, self._losers = columns.all(Role.WINNER), columns.all(Role.LOSER)
        self._result = [*columns.of_the_match(Role.RESULT), -1][0]
        self._sets = columns.of_the_match(Role.SET)
        self._margins = [(at, columns.labels[at].side) for at in columns.all(Role.MARGIN)]
        self._has_one_score = len(columns.all(Role.SCORE)) == 1
        self._has_marks = len(columns.all(Role.RESULT)) > (self._result >= 0)
        self._is_black_first = _is_black_first(columns, results)
        last = columns.headings[self._places[-1].names[0]]
        self._lists_losers = self._in_order and parse(last).order == LAST and last.lower().endswith("s")

    def seat(self, draft: Draft) -> None:
        cells = draft.cells
        places: list[_Place] = []
        teams: list[list[FileSeat]] = []
        marked: set[int] = set()
        is_ticked = self._is_ticked(cells)
        for position, at in enumerate(self._places, 1):
            if is_ticked:
                team = _ticked(at, cells)
            else:
                team = (
                    self._own(at, cells, marked, len(teams)) if at.own else self._named(at, cells, position)
                )
            if team:
                if not (self._in_order or at.own) and not team[0].seat:
                    for seat in team:
                        seat.seat = len(teams) + 1
                places.append(at)
                teams.append(team)
        draft.seats = [team[0] for team in teams]
        if not teams:
            return
        draft.winners = marked or None
        self._read_result(draft, places, teams)
        if self._in_order:
            self._add_losers(draft, teams)
        if any(len(team) > 1 for team in teams):
            _seat_partners(draft, teams)

    def _is_ticked(self, cells: Sequence[str]) -> bool:
        """Whether the players' own columns only say who played, and another says who won."""
        if not (self._places[0].own and self._winners):
            return False
        return all(plain(cells[index]) in _TICKED_OR_NOT for at in self._places for index in at.names)

    def _named(self, at: _Place, cells: Sequence[str], position: int) -> list[FileSeat]:
        score = total(self._scores, cells, at.scores, at.stakes)
        rank = position if self._in_order else (at.rank >= 0 and place(cells[at.rank], "rank")) or 0
        team: list[FileSeat] = []
        for index, role, details in zip(at.names, at.roles, at.details, strict=True):
            name = cells[index]
            # Someone who plays alone may be written in both of a side's columns.
            if not _is_nobody(name) and not (team and loose(name) == loose(team[0].name) != "guest"):
                team.append(_detailed(FileSeat(name, rank, score, role=role), cells, details))
        if score and not team:
            raise BadRow(
                _("the score %(score)s has no name under %(headings)s")
                % {"score": score, "headings": quote(self._headings[at.names[0]])}
            )
        if any(plain(seat.name) in words.BYE for seat in team):
            raise NotAMatch(_("it is a bye"))
        return team

    def _own(self, at: _Place, cells: Sequence[str], winners: set[int], position: int) -> list[FileSeat]:
        """A player's cell holds a score, a place, won or lost, or their team if the winner is a team."""
        winner = cells[self._winners[0]] if self._winners else ""
        is_by_teams = cells[at.names[0]][:1].isalpha() and any(
            cells[other.names[0]] == winner != "" for other in self._places
        )
        team = []
        for index, name, details in zip(at.names, at.own, at.details, strict=True):
            if not cells[index]:
                continue
            said = plain(cells[index])
            if is_by_teams:
                team.append(FileSeat(name, team=cells[index]))
                continue
            if said in words.WON or said in words.DRAWN:
                winners.add(position)
            elif said not in words.LOST and self._scores.read(cells[index]) is None:
                continue
            is_a_mark = position in winners or said in words.LOST
            score = None if is_a_mark else total(self._scores, cells, [index, *at.scores], at.stakes)
            team.append(_detailed(FileSeat(name, place(cells[at.rank], "rank") or 0, score), cells, details))
        return team

    def _add_losers(self, draft: Draft, teams: list[list[FileSeat]]) -> None:
        """Losers who are only listed are in no order. As many winners and losers are two sides."""
        last = teams[-1][0]
        if self._lists_losers and last.rank == len(self._places) and len(teams[-1]) == 1:
            losers, winners = split_names(last.name), split_names(teams[0][0].name)
            if len(teams) == 2 and len(losers) == len(winners) > 1:
                for team, names in zip(teams, (winners, losers), strict=True):
                    team[:] = [replace(team[0], name=name) for name in names]
            else:
                outcome = UNORDERED if last.score is None else ""
                teams[-1:] = [[FileSeat(name, last.rank, last.score, outcome=outcome)] for name in losers]
        seated = {loose(seat.name) for team in teams for seat in team} if self._losers else ()
        teams += [
            [FileSeat(name, len(self._places) + 1, outcome=UNORDERED)]
            for name in (draft.cells[index] for index in self._losers)
            if not _is_nobody(name) and loose(name) not in seated
        ]
        draft.seats = [team[0] for team in teams]

    def _read_result(self, draft: Draft, places: list[_Place], teams: list[list[FileSeat]]) -> None:
        cells = draft.cells
        result = cells[self._result] or " ".join([cells[index] for index in self._sets]).strip()
        if self._has_marks:
            result = self._read_marks(draft, places, result)
        if result and _FORFEIT.fullmatch(fold(result)):
            raise NotAMatch(_("it was forfeited, not played"))
        if places[0].sets:
            self._count_sets(draft, places)
        named = [cells[index] for index in self._winners]
        if any(said and _is_called_off(said) for said in (result, *named)):
            raise called_off()
        if self._in_order:
            if draft.seats[0].rank > 1:
                raise BadRow(
                    _("it has no name under %(headings)s")
                    % {"headings": quote(self._headings[self._places[0].names[0]])}
                )
            # A winner who is not the first shows that `1st player` may be a seat.
            draft.winners = {n for cell in named for n in sides_of(cell, teams)} or draft.winners
            _read_winners_result(draft, result)
            if any(number(cells[index]) == 0 for index, _side in self._margins):
                _read_winners_result(draft, "draw")
            return
        is_a_duel = len(teams) == 2 and not places[0].own
        for cell in named if is_a_duel or any(named) else [result]:
            self._read_winner(draft, cell, places, teams)
        for cell in (cells[index] for index in self._losers if not is_blank(cells[index])):
            if not (losers := _sides_meant(cell, places, teams)):
                raise BadRow(
                    _("the loser %(cell)s is not one of the match's players") % {"cell": quote(cell)}
                )
            winners = set(draft.winners or range(len(teams)))
            draft.winners = winners if plain(cell) in words.DRAWN else winners - losers
        if is_a_duel:
            self._read_duel(draft, result, places, teams)
        for index, side in self._margins:
            if draft.winners is None and not is_blank(cells[index]):
                draft.winners = won_by_margin(cells[index], teams, side)

    def _read_marks(self, draft: Draft, places: list[_Place], result: str) -> str:
        """Each side's own result: won or lost, yes or no, or the first side's `1-0`, which is handed back."""
        marks = {n: plain(draft.cells[at.result]) for n, at in enumerate(places) if at.result >= 0}
        won = {n for n, mark in marks.items() if mark in words.WON | words.YES | words.DRAWN}
        lost = {n for n, mark in marks.items() if mark and mark in words.LOST | words.NO}
        if len(places) == 2 and set(marks) == {0} and (number(marks[0]) is not None or not (won or lost)):
            return result or draft.cells[places[0].result]
        if any(mark in words.DRAWN or number(mark) == HALF for mark in marks.values()):
            draft.winners = set(range(len(places))) - lost
        elif any(marks[n] for n in marks.keys() - won - lost):
            for n in marks:
                if draft.seats[n].score is None:
                    draft.seats[n].score = self._scores.read(draft.cells[places[n].result])
        elif won or lost:
            draft.winners = won or set(range(len(places))) - lost or None
        return result

    def _count_sets(self, draft: Draft, places: list[_Place]) -> None:
        won = [0] * len(places)
        for indexes in zip(*(at.sets for at in places), strict=False):
            points = [self._scores.read(draft.cells[index]) or 0 for index in indexes]
            if points.count(max(points)) == 1:
                won[points.index(max(points))] += 1
        for seat, sets in zip(draft.seats, won, strict=True):
            if seat.score is None and any(won):
                seat.score = Decimal(sets)

    def _read_winner(
        self, draft: Draft, cell: str, places: list[_Place], teams: list[list[FileSeat]]
    ) -> None:
        if not cell or (is_blank(cell) and not sides_of(cell, teams)):
            return
        found = _sides_meant(cell, places, teams)
        if not found and plain(cell) in words.DRAWN:
            is_told = len(teams) == 2 or all(seat.score is None for seat in draft.seats)
            draft.winners = set(range(len(teams))) if is_told else None
            return
        if not found:
            raise BadRow(_("the winner %(cell)s is not one of the match's players") % {"cell": quote(cell)})
        draft.winners = {*(draft.winners or ()), *found}

    def _read_duel(
        self, draft: Draft, result: str, places: list[_Place], teams: list[list[FileSeat]]
    ) -> None:
        first, second = draft.seats
        if (first.score is None) != (second.score is None) and self._has_one_score:
            lone = first.score if second.score is None else second.score
            if lone in (0, HALF, 1):
                first.score, second.score = (lone, 1 - lone) if second.score is None else (1 - lone, lone)
        if (first.score is not None and second.score is not None) or is_blank(result) or result in "*?":
            return
        points = number(result)
        pair = (points, 1 - points) if points in (0, HALF, 1) else score_pair(result)
        if pair and points is None and self._is_black_first:
            pair = pair[1], pair[0]
        if draft.winners is not None:
            # Beside a winner's name, 3-1 is often written from the winner's side.
            if pair and (pair[0] > pair[1]) == (draft.winners == {0}):
                first.score, second.score = pair
        elif pair:
            first.score, second.score = pair
        else:
            called = set() if points is not None else side_called(result, [at.titles for at in places])
            draft.winners = sides_of(result, teams) or side_of_duel(result, numbered=False) or called
            if not draft.winners:
                raise BadRow(
                    _("the result %(result)s is not one such as 1-0, 0-1, 1/2-1/2 or a name")
                    % {"result": quote(result)}
                )


def total(scores: Scores, cells: Sequence[str], points: list[int], stakes: list[int]) -> Decimal | None:
    """A side's score, which may stand in several columns, less what it paid in."""
    if len(points) == 1 and not stakes:
        return scores.read(cells[points[0]])
    gained, paid = (
        [n for at in part if (n := scores.read(cells[at])) is not None] for part in (points, stakes)
    )
    return sum(gained, Decimal(0)) - sum(paid) if gained or paid else None


def called_off() -> NotAMatch:
    return NotAMatch(_("it was cancelled"))


def _ticked(at: _Place, cells: Sequence[str]) -> list[FileSeat]:
    return [
        _detailed(FileSeat(name), cells, details)
        for index, name, details in zip(at.names, at.own, at.details, strict=True)
        if plain(cells[index]) in words.TICKS
    ]


def _is_nobody(name: str) -> bool:
    return is_blank(name) and (not name.isalpha() or name in _NOBODY)


def _detailed(seat: FileSeat, cells: Sequence[str], details: tuple[int, ...]) -> FileSeat:
    if details:
        role, turn, player_id, rating, seat.team = (cells[index] for index in details)
        seat.role = role or seat.role
        seat.seat, seat.player_id = place(turn, "seat"), whole(player_id)
        seat.start_rating = start_rating(rating) if rating else None
    return seat


def _seat_partners(draft: Draft, teams: list[list[FileSeat]]) -> None:
    for label, (first, *partners) in enumerate(teams, 1):
        for seat in (first, *partners) if partners else ():
            seat.rank, seat.score, seat.team = first.rank, first.score, first.team or str(label)
    sides = [side for side, team in enumerate(teams) for _ in team]
    draft.seats = [seat for team in teams for seat in team]
    draft.winners = draft.winners and {at for at, side in enumerate(sides) if side in draft.winners}


def _sides_meant(cell: str, places: list[_Place], teams: list[list[FileSeat]]) -> set[int]:
    """Whom a winner's or a loser's cell means: by name, by a word of their headings, or by number."""
    is_a_duel = len(teams) == 2 and not places[0].own
    found = sides_of(cell, teams) or side_called(cell, [at.titles for at in places])
    return found or (side_of_duel(cell, numbered=True) if is_a_duel else set())


@lru_cache(maxsize=4096)
def _is_called_off(cell: str) -> bool:
    return plain(cell).replace(" ", "") in words.CALLED_OFF


def _read_winners_result(draft: Draft, result: str) -> None:
    """Beside `Winner` and `Loser`, a result can only add the scores or own up to a draw."""
    if len(draft.seats) != 2 or not result:
        return
    pair = score_pair(result)
    if pair and pair[0] >= pair[1]:
        draft.seats[0].score, draft.seats[1].score = pair
    if plain(result) in words.DRAWN or pair == (HALF, HALF):
        draft.winners = {0, 1}
        draft.seats[0].rank = draft.seats[1].rank = 0


def _is_black_first(columns: Columns, results: Iterable[str]) -> bool:
    """Under `Black, White`, scores such as 40-24 follow the columns, while chess's 1-0 is always White's."""
    names = columns.all(Role.PLAYER)
    if len(columns.sides) != 2 or not names or parse(columns.headings[names[0]]).side not in words.BLACK:
        return False
    return names[0] in columns.sides[1][Role.PLAYER] and any(
        sum(score_pair(r) or ()) > 1 for r in set(results)
    )

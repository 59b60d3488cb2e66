"""The reading in which a row is one player's, or one side's, and several rows make a match."""

from itertools import groupby, permutations

from clubs.speech import gettext as _

from . import words
from .description import Doubt, Label, Role
from .numbers import are_placings
from .profiles import Profile
from .readings import Evidence, Reading
from .text import fold, quote

_OF_THE_PLAYER = (Role.PLAYER_ID, Role.TEAM, Role.ROLE, Role.START_RATING)
_RESULTS = (Role.SCORE, Role.RANK, Role.WINNER, Role.RESULT)


def read_row_a_player(reading: Reading) -> Reading:
    if not (names := _find_names(reading)):
        return reading
    for role in (*_OF_THE_PLAYER, *_RESULTS):
        rivals = reading.headed(role)
        if role is Role.SCORE and len(rivals) > 1 and rivals[0].adds_up(rivals[1], names[0]):
            reading.notes.append(
                _("The column %(title)s is a running total, not a score.")
                % {"title": quote(rivals.pop(0).title)}
            )
        reading.give_first(role, rivals)
    seats = reading.headed(Role.SEAT)
    reading.give(
        Role.SEAT, [c for c in seats if not c.filled or c.mostly(lambda cell: cell[0].isdigit())][:1]
    )
    matches = _matches(reading)
    if any(len(rows) > len({fold(names[0].cells[row]) for row in rows}) for rows in matches):
        reading.give(Role.CATEGORY, reading.headed(Role.CATEGORY)[:1])
    # `Won` may be followed by an amount.
    for column in reading.having(Role.WINNER):
        if column.is_numeric and not column.is_marks and not names[0].is_numeric:
            reading.give(Role.SCORE if not reading.having(Role.SCORE, Role.RANK) else Role.IGNORE, [column])
    if reading.having(*_RESULTS):
        reading.for_result = Evidence(reading.for_players)
    else:
        _find_result(reading, names[0])
    if reading.for_players is Evidence.HEADINGS:
        reading.give(Role.IGNORE, [c for c in reading.free if _names_those_present(c, names[0], matches)])
    if len(names) > 1 or len(reading.having(Role.SCORE)) > 1:
        for column in reading.having(Role.PLAYER, Role.SCORE):
            reading.labels[column] = Label(reading.labels[column].role, 1)
    return reading


def _matches(reading: Reading) -> list[list[int]]:
    """The runs of rows in the sample that may be one match each."""
    keys = reading.having(Role.ID, Role.DATE, Role.GAME, Role.GROUP, Role.TIME)
    rows = range(min(len(reading.profiles[0].cells), 100))
    runs = [list(run) for _, run in groupby(rows, lambda row: [column.cells[row] for column in keys])]
    return runs[:-1] if len(rows) == 100 and len(runs) > 1 else runs


def _names_those_present(column: Profile, player: Profile, matches: list[list[int]]) -> bool:
    """As `Longest road` does. An `Opponent` does too, but calls for another reading."""
    if not column.is_text or (column.heading.role is Role.PLAYER and not column.heading.is_place):
        return False
    for rows in matches:
        present = set[str]().union(*(player.names[row] for row in rows))
        if len(rows) < 2 or any(column.names[row] and column.names[row].isdisjoint(present) for row in rows):
            return False
    return True


def _find_names(reading: Reading) -> list[Profile]:
    reading.for_players = Evidence.HEADINGS
    # `Players` may count them.
    headed = [c for c in reading.headed(Role.PLAYER) if not (c.is_numeric and fold(c.title).endswith("s"))]
    first_names = [column for column in reading.free if column.heading.joined in words.FIRST_NAME]
    if first_names and not headed and reading.headed(Role.SURNAME):
        headed = first_names
        reading.give(Role.SURNAME, reading.headed(Role.SURNAME)[:1])
    reading.give_first(Role.PLAYER, headed)
    for column in headed[1:]:
        if fold(column.title) != fold(headed[0].title):
            reading.give(Role.IGNORE, [column])
    members = [column for column in reading.free if column.heading.role is Role.PLAYER and column.is_text]
    matches = _matches(reading)
    are_runs = bool(matches) and min(map(len, matches)) > 1
    if headed:
        reading.give(Role.PLAYER, [c for c in members if c.heading.member and not c.heading.side])
    elif are_runs and len(members) > 1 and (reading.headed(Role.TEAM) or reading.having(Role.ID)):
        reading.for_players = Evidence.CELLS
        reading.give(Role.PLAYER, members)
    elif are_runs:
        reading.for_players = Evidence.CELLS
        found = [column for column in reading.unexplained if column.is_text and _takes_turns(column, matches)]
        found = [column for column in found if column.heading.has(words.PLAYER)] or found
        if found:
            reading.infer(Role.PLAYER, found[:1], _("the players"))
            reading.doubt(Doubt.GUESSED, found if len(found) > 1 else [])
    return reading.having(Role.PLAYER)


def _takes_turns(column: Profile, matches: list[list[int]]) -> bool:
    """Each name comes once in a match, and again in another."""
    seats = [[fold(column.cells[row]) for row in rows] for rows in matches]
    recurs = len(matches) == 1 or len(set().union(*seats)) < sum(map(len, seats))
    return recurs and all(all(names) and len(set(names)) == len(names) for names in seats)


def _find_result(reading: Reading, player: Profile) -> None:
    numeric = [column for column in reading.free if column.is_numeric and not column.counts_rows][:20]
    numeric = [  # Rebuys rise by one buy-in at a time, as a running total would.
        column
        for column in numeric
        if column.heading.has(words.PAID_IN) or not any(column.adds_up(other, player) for other in numeric)
    ]

    def headed(known: frozenset[str]) -> list[Profile]:
        return [column for column in numeric if column.heading.has(known) or column.title in known]

    figures = [column for column in numeric if column in reading.unexplained and len(set(column.values)) > 1]
    matches = _matches(reading)
    placings = [
        column
        for column in figures
        if all(are_placings([column.numbers[row] for row in rows]) for rows in matches)
    ]
    marks = [column for column in reading.unexplained if column.is_marks and not column.is_numeric]
    reading.for_result = Evidence.CELLS
    if profit := headed(words.PROFIT | {"+/-"}) or _differences(numeric[:8]):
        reading.infer(Role.SCORE, profit[:1], _("the result"))
    elif paid_out := headed(words.PAID_OUT):
        reading.infer(Role.SCORE, paid_out[:1], _("the result"))
        paid_in = headed(words.PAID_IN)
        reading.give(Role.STAKE, paid_in)
        reading.doubt(Doubt.GUESSED, paid_in[1:])  # `Rebuys` may be an amount or a count.
    elif sums := [column for column in figures if _is_a_sum(column, figures, numeric)]:
        reading.infer(Role.SCORE, sums[:1], _("the result"))
    elif len(placings) == 1 == len(figures):
        reading.infer(Role.RANK, placings, _("the places"))
        reading.doubt(Doubt.GUESSED, placings, ask=placings[0].numbers[:2] == [1, 2])  # They may be seats.
    elif figures:
        scores = [column for column in figures if column not in placings] or figures
        hinted = [column for column in scores if column.heading.hint is Role.SCORE]
        reading.infer(Role.SCORE, hinted or scores, _("the scores"))
        reading.doubt(Doubt.GUESSED, scores, ask=len(hinted or figures) > 1)
    elif marks:
        reading.infer(Role.WINNER, marks[:1], _("the winners"))
        reading.doubt(
            Doubt.GUESSED, marks, ask=not marks[0].mostly(lambda cell: fold(cell) in words.WON | words.LOST)
        )


def _is_a_sum(column: Profile, figures: list[Profile], numeric: list[Profile]) -> bool:
    """Its parts may have headings such as `Bonus` or `City`, which could not be the result themselves."""
    return column.follows_from(figures, sum) or column.follows_from(numeric, sum)


def _differences(columns: list[Profile]) -> list[Profile]:
    """A profit is one column less another. Of the three, it alone goes below zero."""
    return [
        profit
        for profit, out, paid in permutations(columns, 3)
        if profit.values[0] < 0 <= min(out.values[0], paid.values[0])
        and all(
            (gain or 0) == (more or 0) - (less or 0)
            for gain, more, less in zip(profit.numbers, out.numbers, paid.numbers, strict=True)
        )
    ]

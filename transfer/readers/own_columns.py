"""The reading in which each player has a column, under their name."""

import re
from collections import defaultdict
from itertools import groupby

from clubs.speech import gettext as _

from . import words
from .description import Doubt, Role
from .headings import LAST, parse, player_in
from .profiles import MOST_COMPARED, Profile
from .readings import Evidence, Reading, titles
from .strangers import doubt_strangers, is_like, names_the_best, without_outscorers
from .text import fold, loose, plain

_OUTCOMES = words.WON | words.LOST | words.DRAWN


def read_own_columns(reading: Reading) -> Reading:
    marks = _OUTCOMES | {plain(cell) for column in reading.headed(Role.WINNER) for cell in column.filled}
    figures = [column for column in reading.profiles if column.title and _holds_results(column, marks)]
    figures = _ticked(reading) or [column for column in figures if column not in reading.having(Role.DATE)]
    own = _one_for_each(
        [c for c in figures if _is_a_given_name(c) or (c not in reading.labels and _may_be_a_name(c))]
    )
    names = set(map(_name, own[:MOST_COMPARED]))
    figures = [c for c in figures if c in own or not (_name(c) in names or any(_about(c, n) for n in names))]
    own = [column for column in own if not _is_a_given_name(column)] or own
    own = _without_derived(reading, own)
    texts = [column for column in reading.free if column.is_text]
    winners = [c for c in reading.headed(Role.WINNER) if c not in figures or not _is_a_given_name(c)]
    if own:
        named = set[str]().union(*(column.everyone for column in winners))
        own = _with_namesakes(reading, own, figures, named)
        own = without_outscorers(reading, own, winners[0]) if winners else own
    is_labelled = reading.having(Role.DATE, Role.ID, Role.GAME, Role.GROUP) or reading.headed(Role.CATEGORY)
    pad = _pad_lines(reading, own) if len(own) > 1 else None
    has_places = any(column not in own for column in reading.headed(Role.RANK) + reading.headed(Role.SEAT))
    if len(own) < 2 or has_places or not (is_labelled or pad or not texts):
        return reading
    people = {loose(player_in(column.title)) for column in own}
    if not winners:
        winners = [c for c in reading.unexplained if c.is_text and names_the_best(c, own)]
    reading.give(Role.WINNER, [column for column in winners if column not in own][:1])
    reading.give(Role.CATEGORY, [pad] if pad else [])
    # Under `Fox` beside `Fox score` stands either Fox's faction or whoever played the fox.
    twins = [column for column in texts if loose(column.title) in people and column not in own]
    for number, column in enumerate(own, 1):
        reading.give(Role.OWN_SCORE, [column], number)
        told = [other for other in texts if _about(other, _name(column))]
        reading.give(
            Role.IGNORE,
            [other for other in told if not (other.heading.role or other.heading.has(words.PLAYER))],
        )
        reading.give(Role.ROLE, [other for other in told if other.heading.hint is Role.ROLE][:1], number)
        reading.give(Role.ROLE, [other for other in twins if plain(other.title) == _name(column)][:1], number)
    has_absences = len({len(column.filled) for column in own}) > 1
    is_confirmed = pad or has_absences or any(column.share_among(people) > 0.5 for column in texts)
    reading.for_players = Evidence.HEADINGS if is_confirmed and not twins else Evidence.CELLS
    is_headed = all(player_in(column.title) != column.title for column in own)
    losers = [
        column for column in texts if column.heading.side == "lost" and column.share_among(people) > 0.5
    ]
    is_a_table = sum(len(column.filled) for column in own) > 2 * len(own[0].cells)
    if losers and is_a_table and winners and names_the_best(winners[0], own):
        is_headed = True  # `Winner` and `Loser` are then only the first and the last.
        reading.give(Role.IGNORE, losers)
    reading.for_result = Evidence.HEADINGS if is_headed else Evidence.CELLS
    doubt_strangers(reading, own)
    if not pad and all(len(c.values) > 5 and _only_rises(c) for c in own):
        reading.notes.append(
            _(
                "The players' figures only ever rise. If they are running totals, bring each match's "
                "own scores."
            )
        )
        reading.doubt(Doubt.GUESSED, own, ask=False)
    return reading


def _ticked(reading: Reading) -> list[Profile]:
    """The columns that tick who played, if the winners are among their headings."""
    ticked = [column for column in reading.free if column.title and column.is_ticked]
    people = {loose(column.title) for column in ticked}
    return ticked if any(column.share_among(people) > 0.5 for column in reading.headed(Role.WINNER)) else []


def _holds_results(column: Profile, marks: frozenset[str]) -> bool:
    """Figures, won and lost, or the labels of two teams, which the winner's column has too."""
    said = set(map(plain, column.filled))
    is_a_team = len(marks - _OUTCOMES) == 2 and max(map(len, marks - _OUTCOMES)) == 1
    return bool(column.values) or (bool(said) and said <= (marks if is_a_team else _OUTCOMES))


def _name(column: Profile) -> str:
    return plain(player_in(column.title))


def _may_be_a_name(column: Profile) -> bool:
    name = parse(player_in(column.title))
    if name.role is Role.PLAYER and (name.side or name.member):  # `Player 1`, `North` or `Ally`
        is_a_figure = name.words != column.heading.words and (name.is_place or name.has(words.TEAM))
        return not (is_a_figure or name.order == LAST or (name.is_place and name.words[0].isdigit()))
    is_figure = name.hint is not Role.PLAYER and not name.has(words.GIVEN_NAMES)
    return not (name.role or is_figure or name.has(words.NOT_A_NAME - {"max", "min"})) and bool(name.words)


def _is_a_given_name(column: Profile) -> bool:
    return _name(column) in words.GIVEN_NAMES


def _about(column: Profile, name: str) -> str:
    """What a heading says besides the name, unless that is only an initial: "elo" in `Ana's Elo`."""
    title = plain(column.title).replace("_", " ")
    if name not in title:
        return ""
    found = re.fullmatch(rf"{re.escape(name)}(?:'s)?\W+(.+)|(.+?)\W+{re.escape(name)}\W*", title)
    rest = (found[1] or found[2]) if found else ""
    return rest if len(re.findall(r"[^\W\d]", rest)) > 1 else ""


def _one_for_each(columns: list[Profile]) -> list[Profile]:
    """Of `Ana`, `Ana's rank` and `Ana cities`, the column that holds her result."""

    def likelihood(column: Profile) -> int:
        is_bare = player_in(column.title) == column.title
        return 2 if column.heading.hint is Role.SCORE else 1 if is_bare else 0

    best: dict[str, Profile] = {}
    for column in sorted(columns, key=likelihood, reverse=True):
        best.setdefault(_name(column), column)
    own = [column for column in columns if column is best[_name(column)]]
    scored = [column for column in own if player_in(column.title) != column.title]
    if len(own) > MOST_COMPARED:
        return own
    # What is said of several players is about them, while `Sam` and `Sam Lee` are two people.
    told = defaultdict(list)
    for column in own:
        for name in best.keys() - {_name(column)}:
            told[_about(column, name)].append(column)
    figures = {column for about, found in told.items() if about and len(found) > 1 for column in found}
    own = [column for column in own if column not in figures]
    scored = [column for column in scored if column not in figures]
    return scored if len(scored) > 1 else own


def _without_derived(reading: Reading, own: list[Profile]) -> list[Profile]:
    if not 2 < len(own) <= MOST_COMPARED:
        return own
    kept = [c for c in own if not any(c.adds_up(other) for other in own if other is not c)]
    kept = [c for c in kept if not (c is own[0] and c.counts_rows and len(c.values) > max(5, len(own)))]
    kept = [c for c in kept if not c.follows_from(kept, sum, max, min, len)]
    if not 1 < len(kept) < len(own):
        return own
    derived = titles(column for column in own if column not in kept)
    reading.notes.append(
        _("Worked out from other columns, and so not players: %(derived)s.") % {"derived": derived}
    )
    return kept


def _with_namesakes(
    reading: Reading, own: list[Profile], figures: list[Profile], named: set[str]
) -> list[Profile]:
    """Elo and Drew are players if they score as the others do. So is Ronda, unless she counts from 1."""
    found = set(own)
    for column in figures:
        if column in found or not column.is_numeric:
            continue
        is_a_round = column in reading.labels and set(column.values) == set(
            range(1, len(set(column.values)) + 1)
        )
        is_alike = not is_a_round and is_like(column, own) and not column.follows_from(own, sum, max, min)
        if loose(player_in(column.title)) in named or (is_alike and _is_a_given_name(column)):
            found.add(column)
            reading.doubt(Doubt.LIKE_A_PLAYER, [column], ask=False)
        elif is_alike and column not in reading.labels and not column.heading.role:
            is_near = own[0].index - 1 <= column.index <= own[-1].index + 1
            if is_near and not any(column.adds_up(each) for each in own[:MOST_COMPARED]):
                reading.doubt(Doubt.LIKE_A_PLAYER, [column], ask=_is_headed_like(column, own))
    return sorted(found, key=lambda column: column.index)


def _is_headed_like(column: Profile, own: list[Profile]) -> bool:
    """As `Tom Round` is beside `Ana Li` and `Ben Oke`, or `Cy` beside `Ana's score`."""
    first = column.heading.words[:1]
    lengths = {len(_name(each).split()) for each in own}
    return words.NOT_A_NAME.isdisjoint(first) and bool(first) and lengths == {len(column.heading.words)}


def _only_rises(column: Profile) -> bool:
    return [n for n in column.numbers if n is not None] == column.values and len(set(column.values)) > 3


def _pad_lines(reading: Reading, own: list[Profile]) -> Profile | None:
    """The column that names a score pad's lines, which differ within a match and may end in its total."""
    hands = [column for column in reading.having(Role.ID) if column.heading.has(words.HAND)]
    keys = [column for column in reading.having(Role.ID, Role.DATE, Role.GAME) if column not in hands]
    for column in reading.free + reading.having(Role.GROUP) + hands:
        if column in own or len(column.filled) <= len(column.cells) / 2 or column.heading.role is Role.WINNER:
            continue
        lines = [plain(cell).replace(" ", "").rstrip(":") for cell in column.cells[:100]]
        if total := next((row for row, line in enumerate(lines) if line in words.TOTAL), 0):
            is_one_match = all(len({*key.cells[: total + 1]} - {""}) <= 1 for key in keys)
            is_sum = all(sum(n or 0 for n in c.numbers[:total]) == (c.numbers[total] or 0) for c in own)
            is_a_line = column.is_text or any(key.cells[total] for key in keys)
            if is_one_match and is_a_line and (is_sum or column.heading.role is Role.CATEGORY):
                return column
        elif column.heading.role is Role.CATEGORY:
            rows = range(len(lines))
            runs = [list(run) for _, run in groupby(rows, lambda row: [fold(key.cells[row]) for key in keys])]
            is_dated_once = any(not key.cells[1] for key in keys if len(lines) > 1)
            if len(set(lines[:2])) == 2 and (is_dated_once or all(len(run) > 1 for run in runs[:-1] or runs)):
                return column
    return None

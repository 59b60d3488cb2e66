"""The reading in which a row is a match, and its cells name the players."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby, pairwise

from clubs.speech import gettext as _

from . import words
from .description import Doubt, Role
from .headings import LAST, Heading, parse, role_in
from .name_columns import find_names, is_a_place, is_headed_as_names, order_of, side_word
from .profiles import Profile
from .readings import Evidence, Reading, titles
from .text import fold, loose, plain
from .winners import HALF

_RESULTS = (Role.SCORE, Role.RANK, Role.RESULT, Role.SET, Role.WINNER, Role.LOSER)


@dataclass
class _Side:
    #: The word that its headings share.
    word: str
    names: list[Profile]

    @property
    def order(self) -> int:
        first = self.names[0].heading
        return {"won": 1, "lost": LAST}.get(self.word) or (first.order if first.side == self.word else 0)


def read_side_by_side(reading: Reading) -> Reading:
    names, in_order = find_names(reading)
    has_result = any(column.heading.role in _RESULTS for column in reading.free)
    if len(names) < 2 or not (has_result or in_order or any(column.is_text for column in names)):
        return reading
    sides = _form_sides(reading, names)
    if all(side.order for side in sides):
        sides.sort(key=lambda side: side.order)
    in_order = in_order or [side.word for side in sides] == ["won", "lost"]
    if in_order and _is_one_against_the_rest(reading, sides):
        reading.give(Role.LOSER, [column for side in sides[1:] for column in side.names])
        del sides[1:]
    elif in_order and (sides[0].order != 1 or not all(side.order for side in sides)):
        in_order = False
    for number, side in enumerate(sides, 1):
        reading.give(Role.PLACE if in_order else Role.PLAYER, side.names, number)
    if partners := [titles(side.names) for side in sides if len(side.names) > 1]:
        reading.notes.append(_("Read as partners: %(partners)s.") % {"partners": "; ".join(partners)})
    for role in Role.SCORE, Role.RANK, Role.RESULT, Role.SET, Role.ROLE, Role.TEAM:
        _give_to_sides(reading, role, sides)
    _find_result(reading, sides, in_order=in_order)
    if not reading.having(Role.PLACE):
        _find_roles(reading, sides)
    return reading


def _form_sides(reading: Reading, names: list[Profile]) -> list[_Side]:
    """Of the ways in which the headings could group the names, the one that fits the scores best."""
    scores = [c for c in reading.free if c.heading.hint is Role.SCORE and c.is_numeric]
    owned = [column for column in scores if column.heading.side] or scores
    stated = _grouped(names, _stated_words(names))
    is_stated = all(column.heading.role for column in names)
    ways = [stated]
    if {"ns", "ew"} <= {c.heading.side for c in reading.free if c.is_numeric}:  # Partners sit opposite.
        return _grouped(names, ["ns" if column.heading.order % 2 == 0 else "ew" for column in names])
    if not is_stated:
        ways.append(_grouped(names, ["".join(column.heading.words[:1]) for column in names]))
        if all(0 < len(column.heading.joined) <= 2 for column in names):
            initials = [column.heading.joined[0] for column in names]
            meant = {"w": "won", "l": "lost"} if set(initials) == {"w", "l"} else {}
            ways.insert(0, _grouped(names, [meant.get(initial, initial) for initial in initials]))

    def fit(sides: list[_Side]) -> tuple[bool, ...]:
        runs = len(
            list(groupby(names, lambda column: next(n for n, s in enumerate(sides) if column in s.names)))
        )
        is_even = len({len(side.names) for side in sides}) == 1
        has_scores = all(any(side.word in column.heading.words for column in owned) for side in sides)
        return (
            len(sides) > 1,
            has_scores,
            len(sides) == len(owned),
            is_even and len(sides) == runs < len(names),
        )

    sides = max(ways, key=fit)
    halves = _two_scores(reading)
    may_be_pairs = len(sides) == len(names) > 3 and len(names) % 2 == 0 and not any(map(is_a_place, names))
    if may_be_pairs and (halves or _is_won_by_halves(reading, names)):
        half = len(names) // 2
        sides = [_Side("#1", names[:half]), _Side("#2", names[half:])]
        is_said = any(column.heading.has(words.PAIR) for column in halves)
        is_between = any(names[half - 1].index < column.index < names[half].index for column in halves)
        reading.doubt(Doubt.SIDE, names, ask=not (is_between or is_said))
    elif sides is stated and reading.for_players is Evidence.HEADINGS:
        is_even = len({len(side.names) for side in sides}) == 1
        sideless = [column for column in names if column.title and not side_word(column)]
        reading.doubt(
            Doubt.SIDE, [c for c in sideless if not c.heading.role or (c.heading.member and not is_even)]
        )
    return sides


def _two_scores(reading: Reading) -> list[Profile]:
    """The columns of scores or sets, if they are those of exactly two sides."""
    scores = [c for c in reading.free if c.heading.role in (Role.SCORE, Role.SET) and not c.heading.is_place]
    sided = [column for column in scores if column.heading.side]
    if sided:
        return sided if len({column.heading.side for column in sided}) == 2 else []
    return scores if len(scores) == 2 and fold(scores[0].title) == fold(scores[1].title) else []


def _results(reading: Reading) -> list[Profile]:
    """The free columns that are headed as the result, or all of them if none is."""
    headed = [c for c in reading.free if c.heading.role in _RESULTS or c.heading.side in ("won", "lost")]
    return headed or reading.free


def _is_won_by_halves(reading: Reading, names: list[Profile]) -> bool:
    """Results such as `10-4`, winners such as `Team 1`, or always the first names or the last together."""
    winners = [column for column in _results(reading) if side_word(column) == "won"]
    winners = winners or [column for column in _results(reading) if side_word(column) == "lost"]
    if any(column.is_pairs for column in _results(reading) if column not in winners):
        return True
    for column in winners + reading.headed(Role.RESULT):
        if column.mostly(lambda cell: parse(cell).role and parse(cell).has(words.PAIR)):
            return True
        is_a_team = column.heading.has(words.PAIR) and not names[0].heading.has(words.PAIR)
        is_one_of_two = {*map(fold, column.filled)} <= {"1", "2", "a", "b", "w", "l"}
        if is_one_of_two and len(column.filled) > (0 if is_a_team else 2):
            return True
    seats = range(len(names))
    won = {
        tuple(at for at in seats if any(names[at].names[row] & column.names[row] for column in winners))
        for row in range(len(names[0].cells))
    } - {()}
    return bool(won) and won <= {tuple(seats[: len(seats) // 2]), tuple(seats[len(seats) // 2 :])}


def _stated_words(names: list[Profile]) -> list[str]:
    """A partner who has no side in their heading belongs to the name on the left."""
    times = Counter(fold(column.title) for column in names)
    seen: Counter[str] = Counter()
    opponents = sum(column.heading.side == "opponent" for column in names)
    is_us_and_them = opponents and (
        opponents * 2 == len(names) or any(c.heading.has(words.PARTNER) for c in names)
    )
    is_headed = any(column.heading.role for column in names)
    found: list[str] = []
    for column in names:
        heading, word = column.heading, side_word(column)
        seen[fold(column.title)] += 1
        if word == "opponent":
            word = word if is_us_and_them else f"{word} {column.index}"
        elif is_us_and_them:
            word = "own"
        elif found and not word and is_headed and (heading.has(words.PARTNER) or not heading.role):
            word = found[-1] if heading.has(words.PARTNER) or side_word(names[0]) else f"#{column.index}"
        elif times[fold(column.title)] > 1 and column.title and (not word or _is_of_any_side(column, names)):
            word = f"#{seen[fold(column.title)]}"  # `Player, Score, Player, Score`
        found.append(word or f"#{column.index}")
    return found


def _is_of_any_side(column: Profile, names: list[Profile]) -> bool:
    """A heading that repeats once for each side, as in `Attacker, Defender, Attacker, Defender`."""
    is_a_post = column.heading.order and column.heading.has(words.MEMBER)
    take_turns = all(fold(before.title) != fold(after.title) for before, after in pairwise(names))
    return column.heading.words[0] in words.PLAYER or bool(is_a_post and take_turns)


def _grouped(names: list[Profile], side_words: list[str]) -> list[_Side]:
    sides: dict[str, _Side] = {}
    for column, word in zip(names, side_words, strict=True):
        sides.setdefault(word, _Side(word, [])).names.append(column)
    return list(sides.values())


def _is_one_against_the_rest(reading: Reading, sides: list[_Side]) -> bool:
    """`Winner, Loser 1, Loser 2` names no partners, and `Winner, Player 2, Player 3` no second place."""
    others = [column for side in sides[1:] for column in side.names]
    if len(sides[0].names) > 1 or len(others) < 2 or any(c.heading.has(words.PARTNER) for c in others):
        return False
    if len([column for column in reading.free if column.heading.role is Role.SCORE]) > len(others):
        sides[1:] = [_Side(column.heading.side, [column]) for column in others]
        return False
    return all(column.heading.side == "lost" or not is_a_place(column) for column in others)


def _give_to_sides(reading: Reading, role: Role, sides: list[_Side]) -> None:
    side_words = {side.word for side in sides}
    has_teams = role is Role.TEAM and (len(sides) > 2 or len(sides[0].names) > 1)

    def is_a_sides(heading: Heading) -> bool:
        if heading.is_place and not (is_a_place(sides[0].names[0]) or "won" in side_words):
            return False
        if has_teams and heading.role is Role.PLAYER:  # `Team 1` beside `Team 1 player 1`
            return bool(heading.side) and heading.priority < 2
        is_understood = bool(heading.role) or side_words.issuperset(heading.unknown)
        return heading.hint is role and is_understood and (bool(heading.side) or role is not Role.SET)

    columns = [column for column in reading.free if is_a_sides(column.heading)]
    if has_teams and len(sides) == 2:
        columns = [column for column in columns if not column.is_numeric]
    if role is Role.RANK and len(figures := [c for c in columns if not c.is_text]) >= len(sides):
        columns = figures  # Beside a rank, a `Position` may be in words.
    bare = [c for c in columns if not (c.heading.side or c.heading.unknown or c.heading.member)]
    times = Counter(fold(column.title) for column in bare)
    if repeated := next((title for title, count in times.items() if count == len(sides)), ""):
        columns = [column for column in columns if column not in bare or fold(column.title) == repeated]
    else:
        is_the_players = (
            any(column.heading.side == "opponent" for column in columns) and sides[0].word == "own"
        )
        columns = [column for column in columns if column not in bare[is_the_players:]]
    owners = _owners(columns, sides)
    if role is Role.RANK and _are_ladder_ranks(reading, columns, sides):
        return
    for number, owned in owners.items():
        if number > len(sides) and (role is not Role.SCORE or owned[0].heading.order in (0, LAST)):
            continue
        best = max(owned, key=lambda column: (not column.heading.member, column.heading.priority))
        is_each_members = best.heading.member and len(owned) == len(sides[min(number, len(sides)) - 1].names)
        reading.give(role, owned if role is Role.SET or is_each_members else [best], number)


def _owners(columns: list[Profile], sides: list[_Side]) -> dict[int, list[Profile]]:
    """By the number of the side that each belongs to, which is past the last for one that fits none."""
    has_opponents = any(column.heading.side == "opponent" for column in columns)
    tests: list[Callable[[Profile, _Side], object]] = [
        lambda column, side: side.word in (column.heading.side, *column.heading.unknown),
        lambda column, side: side.order == column.heading.order > 0,
        lambda column, side: side.word == "own" and not column.heading.side and has_opponents,
        lambda column, side: (
            not column.heading.side and column.heading.member == side.names[0].heading.member != ()
        ),
        lambda column, side: len(side.word) == 1 and column.heading.side.startswith(side.word),
    ]
    owners: dict[int, list[Profile]] = defaultdict(list)
    for column in columns:
        fitting = (number for test in tests for number, side in enumerate(sides, 1) if test(column, side))
        owners[next(fitting, len(sides) + 1)].append(column)
    if len(sides) + 1 not in owners:
        return owners
    from_left = sorted(range(len(sides)), key=lambda at: sides[at].names[0].index)
    groups = _grouped(columns, [column.heading.side or f"#{column.index}" for column in columns])
    if len(groups) == len(sides):
        return {at + 1: group.names for at, group in zip(from_left, groups, strict=True)}
    return owners


def _are_ladder_ranks(reading: Reading, columns: list[Profile], sides: list[_Side]) -> bool:
    """Beside a result, a `White rank` of 12 or 3k is the player's standing, and no place in this match."""
    ranks = [
        rank for column in columns for cell, rank in zip(column.cells, column.numbers, strict=True) if cell
    ]
    has_result = is_a_place(sides[0].names[0]) or any(
        column.heading.role in _RESULTS and column.heading.role is not Role.RANK
        for column in reading.profiles
    )
    return has_result and sum(rank is None or rank > len(sides) for rank in ranks) > len(ranks) / 4


def _find_result(reading: Reading, sides: list[_Side], *, in_order: bool) -> None:
    reading.give(Role.SET, reading.headed(Role.SET))
    reading.give(Role.RESULT, (reading.headed(Role.RESULT) + reading.headed(Role.SCORE))[:1])
    names = [column for side in sides for column in side.names]
    placed = [column for column in reading.free if is_headed_as_names(column) and is_a_place(column)]
    winners = [column for column in placed if order_of(column) == 1]
    members = [column for column in winners if column.heading.member]
    reading.give(Role.WINNER, members or (reading.headed(Role.WINNER) + winners)[:1])
    if not (in_order or reading.having(*_RESULTS)):
        reading.give(Role.LOSER, [column for column in placed if order_of(column) == LAST])
    lone = [c for c in reading.having(Role.RESULT) if c.is_numeric and not reading.labels[c].side]
    is_alone = lone and lone == reading.having(*_RESULTS) and not in_order
    if is_alone and HALF not in lone[0].values and _find_margin(reading, sides, lone):
        return
    if in_order or reading.having(*_RESULTS):
        # One figure above 1 does not say who won.
        is_told = in_order or any(
            reading.labels[column].side or not column.is_numeric or column.values[-1] <= 1 or column in placed
            for column in reading.having(*_RESULTS)
        )
        reading.for_result = Evidence.HEADINGS if is_told else Evidence.NONE
        return
    reading.for_result = Evidence.CELLS
    figures = [c for c in reading.free if c.heading.role is Role.PLAYER and c.heading.side and c.is_numeric]
    figures = figures or [c for c in reading.unexplained if c.is_numeric and not c.counts_rows]
    figures = [
        column
        for column in figures
        if not any(column.adds_up(other) for other in figures[:20] if other is not column)
    ]
    side_words = {loose(word) for side in sides for word in (side.word, side.names[0].title)}
    side_words |= {word[:1] for word in side_words} | (words.DRAWN if len(sides) == 2 else set())
    echoes = [
        column
        for column in reading.unexplained
        if column.share_repeating(names) > 0.7 or (column.is_text and column.share_among(side_words) > 0.7)
    ]
    if pairs := [column for column in reading.free if column.is_pairs]:
        reading.infer(Role.SET if len(pairs) > 1 else Role.RESULT, pairs, _("the result"))
    elif len(figures) >= len(sides):
        for number, owned in _owners(figures, sides).items():
            reading.give(Role.SCORE, owned[:1] if number <= len(sides) else [], number)
        if len(reading.having(Role.SCORE)) < len(sides):
            for number, column in enumerate(figures[: len(sides)], 1):
                reading.give(Role.SCORE, [column], number)
        reading.notes.append(
            _("Taken for the scores, by the cells: %(columns)s.")
            % {"columns": titles(reading.having(Role.SCORE))}
        )
        # Figures that all come before the names may be the columns of two players.
        if (len(figures) > len(sides) or figures[-1].index < names[0].index) and not echoes:
            reading.doubt(Doubt.GUESSED, figures)
    if echoes:
        reading.infer(Role.WINNER, echoes[:1], _("the winner"))
        reading.doubt(Doubt.GUESSED, echoes, ask=len(echoes) > 1 or len(figures) > len(sides))
    numeric = [column for column in reading.free if column.is_numeric]
    margins = [column for column in numeric if column in figures or _is_headed_as_a_margin(column)]
    if not (reading.having(*_RESULTS) or _find_margin(reading, sides, margins)):
        reading.for_result = Evidence.GUESS
        reading.doubt(Doubt.GUESSED, names)
        for number, side in enumerate(sides, 1):
            reading.give(Role.PLACE, side.names, number)


def _find_margin(reading: Reading, sides: list[_Side], columns: list[Profile]) -> bool:
    """A duel's only result may be a difference. If none is negative, it may be the winner's."""
    headed = list(filter(_is_headed_as_a_margin, columns))
    margins = headed or [
        column for column in columns if 5 * bisect_left(column.values, 0) >= len(column.values)
    ]
    if len(sides) != 2 or len(margins) != 1:
        return False
    margin = margins[0]
    side = 2 if sides[1].word in (margin.heading.side, *margin.heading.unknown) else 1
    what = _("the first side's margin") if side == 1 else _("the second side's margin")
    reading.infer(Role.MARGIN, margins, what, side)
    if margin.values[0] < 0 and (headed or margin.heading.role):
        reading.for_result = Evidence.HEADINGS
    else:
        reading.for_result = Evidence.GUESS
        reading.doubt(Doubt.GUESSED, margins)
    return True


def _is_headed_as_a_margin(column: Profile) -> bool:
    is_a_margin = column.heading.has(words.MARGIN) or column.title in ("+/-", "±")
    return is_a_margin and not column.heading.has({"elo", "rating", "rank", "age", "time"})


def _find_roles(reading: Reading, sides: list[_Side]) -> None:
    """`Fox, Hound` are roles if the sheet speaks of them elsewhere too: `Fox score`, or Fox as the winner."""
    names = [column for side in sides for column in side.names]
    roles = [{plain(role_in(column.title)) for column in side.names} for side in sides]
    if any(len(own) > 1 for own in roles) or len(everyone := set[str]().union(*roles)) < len(sides):
        return
    if any(len(role) < 3 or (parse(role).side and role not in words.PARTS) for role in everyone):
        return
    spoken = {
        plain(cell)
        for column in reading.having(Role.WINNER, Role.LOSER, Role.RESULT)
        for cell in column.filled
    }
    spoken |= {" ".join(column.heading.unknown) for column in reading.having(Role.SCORE)}
    if everyone & spoken or everyone <= words.PARTS:
        reading.cast = names
        reading.notes.append(
            _("These headings were read as roles: %(columns)s.") % {"columns": titles(names)}
        )

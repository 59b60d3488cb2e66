"""What each column of a sheet holds, by its heading and by the cells below."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from . import words
from .dates import looks_like_a_date
from .numbers import is_blank, number
from .text import fold, plain, quote


class Role(StrEnum):
    """Where a role takes several columns, as players and their scores do, they pair up from the left."""

    IGNORE = "ignore"
    ID = "id"
    GROUP = "group"
    DATE = "date"
    TIME = "time"
    GAME = "game"
    VARIANT = "variant"
    UNRATED = "unrated"
    RATED = "rated"
    PLAYER = "player"
    PLAYER_ID = "player_id"
    SEAT = "seat"
    TEAM = "team"
    SCORE = "score"
    RANK = "rank"
    WINNER = "winner"
    RESULT = "result"
    DRAW = "draw"
    PLACE = "place"
    OWN_SCORE = "own_score"


class Layout(StrEnum):
    ROW_A_PLAYER = "a row for each player in a match"
    ROW_A_MATCH = "a row for each match, with its players side by side"
    FINISHING_ORDER = "a row for each match, with names in finishing order"
    COLUMN_A_PLAYER = "a row for each match, with a column for each player"


#: A role, the slot (first player, second player, ...) or 0 for none, and a priority among rival columns.
_Meaning = tuple[Role, int, int]
_LAST_SLOT = 999
_WHOLE_HEADINGS: list[tuple[frozenset[str], Role, int]] = [
    (words.DATE, Role.DATE, 2),
    (words.DAY, Role.DATE, 1),
    (words.TIME, Role.TIME, 1),
    (words.GAME, Role.GAME, 2),
    (words.MATCH | words.NUMBER, Role.ID, 1),
    (words.GROUP, Role.GROUP, 1),
    (words.VARIANT, Role.VARIANT, 1),
    (frozenset({"unrated", "friendly"}), Role.UNRATED, 1),
    (frozenset({"rated", "ranked"}), Role.RATED, 1),
    (frozenset({"playerid", "userid", "memberid"}), Role.PLAYER_ID, 1),
    (frozenset({"name", "username"}), Role.PLAYER, 1),
    (words.PLAYER, Role.PLAYER, 2),
    (words.SEAT, Role.SEAT, 1),
    (words.TEAM, Role.TEAM, 1),
    (words.TOTAL, Role.SCORE, 3),
    (words.SCORE, Role.SCORE, 2),
    (words.RANK, Role.RANK, 2),
    (words.POSITION, Role.RANK, 1),
    (words.WINNER, Role.WINNER, 1),
    (words.RESULT, Role.RESULT, 1),
    (words.DRAWN - {"d", "="} | {"isdraw"}, Role.DRAW, 1),
]
_SIDES = [words.WHITE | words.HOME, words.BLACK | words.AWAY | words.OPPONENT]
_ORDINAL_ENDINGS = frozenset({"st", "nd", "rd", "th", "er", "e", "eme", "o", "位", "着"})


def _words(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"(?<=\w) ?[(\[]\D*[)\]]", "", heading[:100]))
    return re.findall(r"[0-9]+|[^\W\d_]+|#", plain(spaced))


@lru_cache(maxsize=4096)
def meaning(heading: str) -> _Meaning | None:
    parts = _words(heading)
    joined = "".join(parts)
    for known, role, priority in _WHOLE_HEADINGS:
        if joined in known:
            return role, 0, priority
    for ending in words.NUMBER:
        stems = {joined.removesuffix(ending), joined.removeprefix(ending)} - {joined}
        if stems & (words.GAME | words.MATCH):
            return Role.ID, 0, 2
    if slotted := _slotted_meaning(parts):
        return slotted
    return (Role.DATE, 0, 0) if words.DATE.intersection(parts) else None


def _slotted_meaning(parts: list[str]) -> _Meaning | None:
    """Headings such as `Player 2`, `White score`, `p1_points`, `3rd` and `Loser`."""
    for at, part in enumerate(parts):
        rest = parts[:at] + parts[at + 1 :]
        is_place = False
        if part.isdigit():
            slot = int(part)
            is_place = not rest or bool(_ORDINAL_ENDINGS.intersection(rest))
            rest = [word for word in rest if word not in _ORDINAL_ENDINGS]
        elif ordinal := _index(part, words.ORDINALS) or _index("".join(parts), words.ORDINALS):
            slot, is_place = ordinal, not words.PLAYER.intersection(rest) or "name" in rest
            rest = [word for word in rest if word != "up"]
        elif part in words.WINNER | words.LOSER | {"last"} and "name" * (part == "last") not in rest:
            slot, is_place = 1 if part in words.WINNER else _LAST_SLOT, True
        elif side := _index(part, _SIDES) or _index(part, words.WINDS):
            slot = side
        elif rest and (letter := _index(part, [{"a", "one"}, {"b", "two"}, {"c", "three"}, {"d", "four"}])):
            slot = letter
        else:
            continue
        names = words.PLAYER | words.TEAM | {"p", "s", "seat", "#"}
        what = "".join(word for word in rest if word not in names)
        if what in words.SCORE | words.TOTAL or rest == ["s"]:
            return Role.SCORE, slot, 2 if what in words.SCORE else 1
        if what in words.RANK | words.POSITION:
            # `Place 1` holds the winner's name, while `Player 1 place` holds a number. The cells will tell.
            return Role.RANK, slot, 1
        if what in words.RESULT:
            return Role.RESULT, slot, 1
        if not what:
            is_team = bool(words.TEAM.intersection(rest))
            if is_team and len(rest) > 1:
                return Role.TEAM, slot, 1
            return Role.PLACE if is_place else Role.PLAYER, slot, 1 if is_team else 2
    return None


def _index(word: str, vocabularies: Sequence[frozenset[str] | set[str]]) -> int:
    return next((n for n, known in enumerate(vocabularies, 1) if word in known), 0)


def player_in(heading: str) -> str:
    """The name that heads a player's own column: `Ana`, or `Ana's score`."""
    name, _, last = heading.replace("_", " ").rpartition(" ")
    return re.sub(r"['’]s$", "", name) if name and plain(last).strip("()") in words.SCORE else heading


@dataclass
class Columns:
    headings: Sequence[str]
    #: For each role, its columns by slot. Slot 0 is for a role's only column.
    slots: dict[Role, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))
    notes: list[str] = field(default_factory=list)

    @classmethod
    def chosen(cls, headings: Sequence[str], roles: Sequence[str]) -> "Columns":
        columns = cls(headings)
        several = roles.count(Role.PLAYER) > 1 or Role.PLACE in roles
        for index, role in enumerate(map(Role, roles[: len(headings)])):
            in_slots = role in (Role.GROUP, Role.OWN_SCORE) or (
                several and role in (Role.PLAYER, Role.PLACE, Role.SCORE, Role.RANK, Role.TEAM)
            )
            if role is not Role.IGNORE:
                columns.slots[role][len(columns.slots[role]) + 1 if in_slots else 0] = index
        return columns

    def one(self, role: Role) -> int | None:
        return self.slots[role].get(0)

    def all(self, *roles: Role) -> list[int]:
        return [index for role in roles for _, index in sorted(self.slots[role].items())]

    def roles(self) -> list[Role]:
        by_index = {index: role for role, slots in self.slots.items() for index in slots.values()}
        return [by_index.get(index, Role.IGNORE) for index in range(len(self.headings))]

    @property
    def layout(self) -> Layout | None:
        has_result = bool(self.all(Role.SCORE, Role.RANK, Role.WINNER, Role.RESULT))
        if self.slots[Role.OWN_SCORE]:
            return Layout.COLUMN_A_PLAYER
        if len(self.slots[Role.PLACE]) > 1:
            return Layout.FINISHING_ORDER
        if len(self.slots[Role.PLAYER]) > 1 and has_result:
            return Layout.ROW_A_MATCH
        if self.one(Role.PLAYER) is not None and has_result and self.all(Role.ID, Role.DATE, Role.GROUP):
            return Layout.ROW_A_PLAYER
        return None


def recognise(headings: Sequence[str], below: Sequence[Sequence[str]]) -> Columns:
    """The columns that `headings` name, checked against a sample of the rows below."""
    cells = [
        [row[index] for row in below if index < len(row) and not is_blank(row[index])]
        for index in range(len(headings))
    ]
    columns = _by_heading(headings, cells)
    slots = columns.slots
    if columns.one(Role.DATE) is None:
        dated = (
            index for index, sample in enumerate(cells) if _mostly(list(map(looks_like_a_date, sample[:20])))
        )
        if (date := next(dated, None)) is not None:
            for taken in slots.values():
                if taken.get(0) == date:
                    del taken[0]
            slots[Role.DATE][0] = date
    _settle_names(columns, cells)
    if columns.layout is None:
        _find_own_columns(columns, cells)
    return columns


def _mostly(flags: Sequence[bool]) -> bool:
    return sum(flags) > len(flags) / 2


def _numeric(cells: Sequence[str]) -> bool:
    return _mostly([number(cell) is not None for cell in cells[:50]])


def _by_heading(headings: Sequence[str], cells: Sequence[Sequence[str]]) -> Columns:
    rivals: dict[tuple[Role, int], list[tuple[int, int]]] = defaultdict(list)
    meanings = [meaning(heading) for heading in headings]
    has_id = any(found and found[0] is Role.ID and found[2] > 1 for found in meanings)
    for index, found in enumerate(meanings):
        if found is None:
            continue
        role, slot, priority = found
        sample = cells[index][:50]
        if role is Role.GAME and not has_id and _mostly([_is_a_count(cell) for cell in sample]):
            role = Role.ID
        elif role is Role.RANK and slot and not _mostly([cell[0].isdigit() for cell in sample]):
            role = Role.PLACE
        elif (
            role is Role.PLAYER and not slot and len(sample) > 1 and _words(headings[index])[0].endswith("s")
        ):
            priority -= 2 * _numeric(sample)  # `Players` may count them.
        elif role is Role.DATE and priority < 2 and not _mostly(list(map(looks_like_a_date, sample))):
            role = Role.GROUP
        elif role is Role.TIME and _mostly(
            [bool(re.match(r"0?[0-5]:\d\d(?!.*m)", c.lower())) for c in sample]
        ):
            continue  # How long the match took, not when it began.
        elif role is Role.SEAT and sample and not _mostly([cell[0].isdigit() for cell in sample]):
            continue
        rivals[role, index + 1 if role is Role.GROUP else slot].append((-priority, index))
    columns = Columns(headings)
    for (role, slot), ranked in rivals.items():
        ranked.sort()
        indexes = [index for priority, index in ranked if priority == ranked[0][0]]
        repeated = len(indexes) > 1 and len({fold(headings[index]) for index in indexes}) == 1
        if repeated and not slot and role in (Role.PLAYER, Role.SCORE, Role.RANK):
            columns.slots[role].update(enumerate(indexes, 1))  # `Player, Score, Player, Score`
            continue
        columns.slots[role][slot] = indexes[0]
        if len(ranked) > 1 and role in (Role.SCORE, Role.RANK, Role.DATE, Role.PLAYER):
            used, other = (quote(headings[index]) for _, index in ranked[:2])
            columns.notes.append(f"The {role} was taken from the column {used}, not from {other}.")
    return columns


def _is_a_count(cell: str) -> bool:
    return bool(re.fullmatch(r"(?:g|game|#)? ?\d+(?:\.0*)?", cell, re.IGNORECASE))


def _settle_names(columns: Columns, cells: Sequence[Sequence[str]]) -> None:
    """Decide which columns name the players, where the headings alone allow several readings."""
    slots = columns.slots
    players, places = slots[Role.PLAYER], slots[Role.PLACE]
    if 0 in players and set(players) == {0, 2}:  # `Player, Opponent`
        players[1] = players.pop(0)
        if 0 in slots[Role.SCORE] and 2 in slots[Role.SCORE]:
            slots[Role.SCORE][1] = slots[Role.SCORE].pop(0)
    if len(players.keys() - {0}) > 1:
        players.pop(0, None)
        if 1 in places:
            slots[Role.WINNER].setdefault(0, places[1])
        if len(places) > 1 and _LAST_SLOT not in places and not columns.all(Role.SCORE, Role.RANK):
            players.clear()
        else:
            places.clear()
    elif 0 in players and len(places) < 2 and not (places and 0 in slots[Role.WINNER]):
        slots[Role.PLAYER] = {0: players[0]}
        places.clear()
    if places and 1 not in places and 0 in slots[Role.WINNER]:
        places[1] = slots[Role.WINNER].pop(0)
    if places and all(_numeric(cells[index]) for index in places.values()) and _LAST_SLOT not in places:
        places.clear()
    named = sorted((index, slot) for slot, index in (places or slots[Role.PLAYER]).items() if slot)
    if named and len(named) == len(slots[Role.SCORE]) and _same_heading(columns, Role.SCORE):
        # `White, Score, Black, Score`: each score belongs to the name beside it.
        scores = sorted(slots[Role.SCORE].values())
        slots[Role.SCORE] = {slot: index for (_, slot), index in zip(named, scores, strict=True)}
    if named and 0 in slots[Role.SCORE] and 0 not in slots[Role.RESULT]:
        slots[Role.RESULT][0] = slots[Role.SCORE].pop(0)


def _same_heading(columns: Columns, role: Role) -> bool:
    return len({fold(columns.headings[index]) for index in columns.all(role)}) == 1


def _find_own_columns(columns: Columns, cells: Sequence[Sequence[str]]) -> None:
    """Columns of numbers under headings that mean nothing else belong to the players so named."""
    headings = columns.headings
    if not columns.all(Role.DATE, Role.ID, Role.GAME, Role.GROUP) or columns.all(Role.SEAT, Role.RANK):
        return
    about_the_match = (Role.DATE, Role.TIME, Role.ID, Role.GROUP, Role.GAME, Role.VARIANT, Role.WINNER)
    kept = (*about_the_match, Role.UNRATED, Role.RATED)
    taken = set(columns.all(*kept))
    free = [
        index
        for index, heading in enumerate(headings)
        if heading and index not in taken and not _is_no_name(heading) and cells[index]
    ]
    own = [index for index in free if any(number(cell) is not None for cell in cells[index][:50])]
    text = [set(cells[index]) for index in free if index not in own]
    if len(own) < 2 or any(not _numeric(cells[index]) for index in columns.all(Role.PLAYER)):
        return
    # Names in cells betray another layout, under headings in a language that is not known here.
    if any(first & second for at, first in enumerate(text) for second in text[:at]):
        return
    rows = max(map(len, cells))
    if (
        len(own) <= 4
        and all(len(cells[index]) == rows for index in own)
        and any(2 < len(t) < rows for t in text)
    ):
        return
    columns.slots = defaultdict(dict, {role: columns.slots[role] for role in kept})
    columns.slots[Role.OWN_SCORE] = dict(enumerate(own, 1))
    columns.notes.clear()


def _is_no_name(heading: str) -> bool:
    found = meaning(heading)
    if found and not found[1]:
        return True
    parts = [word for word in _words(player_in(heading)) if len(word) > 1 or word == "#"]
    is_numbered_player = found is not None and found[0] is Role.PLAYER
    return not is_numbered_player and bool(words.NOT_A_NAME.intersection(parts) or (found and len(parts) > 1))

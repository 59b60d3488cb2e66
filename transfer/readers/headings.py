"""What a heading says, as a whole or part by part: `team1name`, `P1_Score`, `red_2`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import lru_cache

from . import words
from .description import Role
from .text import plain, vocabulary

LAST = 999
#: With a priority among rival columns.
_WHOLE_HEADINGS: list[tuple[frozenset[str], Role, int]] = [
    (words.DATE, Role.DATE, 2),
    (words.DAY, Role.DATE, 1),
    (words.TIME, Role.TIME, 1),
    (words.GAME, Role.GAME, 2),
    (words.MATCH | words.NUMBER, Role.ID, 1),
    (words.GROUP, Role.GROUP, 1),
    (words.VARIANT, Role.VARIANT, 1),
    (vocabulary("unrated friendly"), Role.UNRATED, 1),
    (vocabulary("rated ranked israted isranked valid isvalid"), Role.RATED, 1),
    (vocabulary("playerid userid memberid"), Role.PLAYER_ID, 1),
    (vocabulary("name username"), Role.PLAYER, 1),
    (words.PLAYER, Role.PLAYER, 2),
    (words.SURNAME, Role.SURNAME, 1),
    (words.SEAT, Role.SEAT, 1),
    (words.TEAM, Role.TEAM, 1),
    (vocabulary("role"), Role.ROLE, 2),
    (words.ROLE, Role.ROLE, 1),
    (vocabulary("startrating startingrating"), Role.START_RATING, 1),
    (words.TOTAL, Role.SCORE, 3),
    (words.SCORE, Role.SCORE, 2),
    (words.RANK, Role.RANK, 2),
    (words.POSITION, Role.RANK, 1),
    (words.WINNER, Role.WINNER, 1),
    (vocabulary("outcome"), Role.RESULT, 1),
    (words.RESULT, Role.RESULT, 2),
    (words.DRAWN - {"d", "="} | {"isdraw"}, Role.DRAW, 1),
    (vocabulary("tiebreak matchtiebreak mtb"), Role.SET, 1),
    (words.CATEGORY, Role.CATEGORY, 1),
]
#: What a column may tell of a side.
_FIGURES: list[tuple[frozenset[str], Role, int]] = [
    (words.SCORE, Role.SCORE, 2),
    (words.TOTAL | words.TALLY, Role.SCORE, 1),
    (words.RANK | words.POSITION, Role.RANK, 1),
    (words.RESULT | words.WINNER, Role.RESULT, 1),
    (words.ROLE, Role.ROLE, 1),
]
_INDEXES = [vocabulary(each) for each in ("a one", "b two", "c three", "d four", "e five", "f six")]
_SIDES = [words.WHITE | words.HOME, words.BLACK | words.AWAY | words.OPPONENT | {"opponents"}]
_ORDINAL_ENDINGS = vocabulary("st nd rd th er e eme o 位 着")
_PAIR = words.PAIR | {"t"}
_PLAYER = words.PLAYER | {"p", "seat"}
_FILLERS = vocabulary("s # of for the my your who what was")
_PARTS_OF_A_MATCH = words.SET | vocabulary("game g leg frame")
_KNOWN = frozenset().union(
    *(_PAIR, _PLAYER, words.WINNING, words.LOSING, words.COLOURS, words.PARTNER, words.MEMBER, words.SET),
    *(*_SIDES, *_INDEXES[:4], *words.WINDS, *words.ORDINALS, *(known for known, _, _ in _FIGURES)),
    vocabulary("w l elo rating my your"),
)
#: As a form asks: `What game did you play?`, `Did you win?`
_QUESTION = re.compile(r"(?:what|which) (game)(?: did \w+ play| was played)?|did you (win)")
_AFTER_A_NAME = re.compile(r"(.{2,}?)(score|points|punkte|faction)", re.IGNORECASE)


class _Telling(IntEnum):
    """How surely a word names the side and not one of its members, the surest first."""

    OUTCOME = auto()  # `Winner 2`
    TEAM = auto()  # `Player 2 team 1`
    COLOUR = auto()  # `Player 2 red`
    DIRECTION = auto()  # `Left 2`
    NUMBER = auto()  # `Player 2`
    POST = auto()  # `Defender`


@dataclass(frozen=True)
class Heading:
    words: tuple[str, ...]
    #: What the column holds, if every word is understood.
    role: Role | None = None
    priority: int = 0
    #: The word for whose column it is, such as "2", "red" or "won".
    side: str = ""
    #: Where that side comes among the others, or 0 if the word does not tell.
    order: int = 0
    #: Whether that order is the finishing order.
    is_place: bool = False
    #: The words that tell a side's members apart.
    member: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    #: What the understood words say that it holds.
    hint: Role | None = None

    @property
    def joined(self) -> str:
        return "".join(self.words)

    def has(self, known: Collection[str]) -> bool:
        return self.joined in known or any(word in known for word in self.words)


def _words(heading: str) -> list[str]:
    def unless_a_side(aside: re.Match[str]) -> str:
        inside = set(plain(aside[1]).split())
        return f" {aside[1]}" if inside & (words.COLOURS | words.MEMBER | words.PAIR) else ""

    text = re.sub(r"(?<=\w) ?[(\[](\D*)[)\]]", unless_a_side, heading[:100])
    text = re.sub(r"['’]s\b", "", text, flags=re.IGNORECASE)
    text = plain(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z][A-Z])(?=[A-Z][a-z])", " ", text).replace("°", "o"))
    return re.findall(r"[0-9]+|[^\W\d_]+|#", re.sub(r"runner[ _-]up", "runnerup", text))


def _split(word: str) -> list[str]:
    """The words that were run together. Short ones alone would spell too many names: Ed-win, A-b-e."""
    ways: dict[int, list[str]] = {0: []}
    for end in range(1, len(word) + 1):
        found = [[*way, word[start:end]] for start, way in ways.items() if word[start:end] in _KNOWN]
        if found:
            ways[end] = min(found, key=len)
    parts = ways.get(len(word), [])
    letters = sum(len(part) < 3 for part in parts)
    if parts and letters <= len(word) // 5:
        return parts
    named = _AFTER_A_NAME.fullmatch(word)
    return list(named.groups()) if named else [word]


@lru_cache(maxsize=4096)
def parse(heading: str) -> Heading:
    written = _words(heading)
    joined = "".join(written)
    if asked := _QUESTION.fullmatch(" ".join(written)):
        joined = asked[1] or asked[2]
    for known, role, priority in _WHOLE_HEADINGS:
        if joined in known:
            return Heading(tuple(written), role, priority, hint=role)
    if re.sub(r"^(?:is|was)|(?:at|on)$", "", joined) in words.CANCELLED:
        return Heading(tuple(written), Role.CANCELLED, 1, hint=Role.CANCELLED)
    if joined in words.LOSER:
        return Heading(tuple(written), Role.PLAYER, 2, "lost", LAST, is_place=True, hint=Role.PLAYER)
    for ending in words.NUMBER:
        if ({joined.removesuffix(ending), joined.removeprefix(ending)} - {joined}) & (
            words.GAME | words.MATCH
        ):
            return Heading(tuple(written), Role.ID, 2)
    found = _by_parts([part for word in written for part in _split(word)])
    if not found.role and (words.DATE.intersection(written) or joined.startswith("dateof")):
        return Heading(found.words, Role.DATE)
    return found


def meaning(heading: str) -> Role | None:
    return parse(heading).role


def parse_all(headings: Sequence[str]) -> list[Heading]:
    """Of a row of headings, whose sides start at 1 even if a program has written `player0`."""
    if any(parse(heading).role and parse(heading).side == "0" for heading in headings):
        headings = [re.sub(r"[0-9]{1,3}", lambda n: str(int(n[0]) + 1), heading) for heading in headings]
    return list(map(parse, headings))


def role_in(heading: str) -> str:
    """The role that heads a column of names: `Runner`, `Corp player` or `Fox 2`."""
    parts = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:100]))
    return " ".join(part for part in parts if plain(part) not in words.PLAYER)


def _by_parts(parts: list[str]) -> Heading:
    rest = list(parts)
    sets = [at for at, word in enumerate(rest[:-1]) if word in _PARTS_OF_A_MATCH and rest[at + 1].isdigit()]
    if sets:
        del rest[sets[0] : sets[0] + 2]
    found = replace(_take_side(rest), words=tuple(parts))
    member = [word for word in rest if _index(word) or word in words.PARTNER | words.MEMBER]
    said = [word for word in rest if word not in member and word not in _PAIR | _PLAYER | _FILLERS]
    whose = rest[:1] if not found.side and _is_about_a_role(rest, said) else []
    said = said[len(whose) :]
    figures = [(role, priority) for known, role, priority in _FIGURES if known & {"".join(said), *said}]
    if any("".join(said) in known for known, _, _ in _FIGURES):
        said = []
    unknown = (*whose, *(word for word in said if not any(word in known for known, _, _ in _FIGURES)))
    if sets and (found.side or parts[sets[0]] in words.SET):
        role, priority = Role.SET, 1
    elif figures or (found.side and rest == ["s"]):
        role, priority = figures[0] if figures else (Role.SCORE, 1)
    elif rest[1:] and rest[-1] in words.TEAM and rest[0] in _PLAYER and not member:
        role, priority = Role.TEAM, 1
    else:  # `Team 1` names the players only if no column does so better.
        role, priority = (
            Role.PLAYER,
            1 if _PAIR & {*rest} and not (member or {*rest} & _PLAYER - {"name"}) else 2,
        )
    is_whose = found.side or not all(map(_index, member)) or (rest[1:] and {"my", "your"} & {*rest})
    is_understood = not unknown and (is_whose or role is Role.SET)
    return replace(
        found,
        role=role if is_understood else None,
        priority=priority,
        member=tuple(member),
        unknown=unknown,
        hint=role,
    )


def _is_about_a_role(parts: list[str], said: list[str]) -> bool:
    """`Corp` holds roles, but `Corp score` and `Corp player` are about whoever had that one."""
    is_about = len(said) > 1 or not (words.PLAYER - {"name"}).isdisjoint(parts[1:])
    return is_about and parts[0] in words.ROLE


def _take_side(rest: list[str]) -> Heading:
    """Takes out of `rest` the word that best tells whose column it is."""
    found = [(*named, at) for at in range(len(rest)) if (named := _side_at(rest, at))]
    if not found:
        return Heading(())
    _, side, at = min(found, key=lambda each: each[0])
    is_ordinal = rest[at].isdigit() and _ORDINAL_ENDINGS.intersection(rest[at + 1 : at + 2])
    del rest[at : at + 1 + bool(is_ordinal)]
    return side


def _side_at(parts: list[str], at: int) -> tuple[_Telling, Heading] | None:
    word, others = parts[at], parts[:at] + parts[at + 1 :]
    if word.isdigit() or (_index(word) and others):
        is_ordinal = word.isdigit() and bool(_ORDINAL_ENDINGS.intersection(parts[at + 1 : at + 2]))
        name = str(_index(word)) if word.isdigit() else word
        side = Heading((), side=name, order=_index(word), is_place=is_ordinal or not others)
        return _Telling.TEAM if at and parts[at - 1] in _PAIR else _Telling.NUMBER, side
    if order := _among(word, words.ORDINALS):
        is_place = not words.PLAYER.intersection(others) or "name" in others
        return _Telling.NUMBER, Heading((), side=str(order), order=order, is_place=is_place)
    if word in words.WINNING | words.LOSING or (word == "last" and "name" not in others):
        name, order = ("won", 1) if word in words.WINNING else ("lost", LAST)
        return _Telling.NUMBER if at else _Telling.OUTCOME, Heading((), side=name, order=order, is_place=True)
    order = _among(word, _SIDES) or _among(word, words.WINDS)
    if not (order or word in words.COLOURS):
        return None
    side = Heading((), side="opponent" if word.removesuffix("s") in words.OPPONENT else word, order=order)
    if word in words.MEMBER:
        return _Telling.POST if order else _Telling.DIRECTION, side
    return _Telling.COLOUR, side


def _index(word: str) -> int:
    return int(word[:4]) if word.isdigit() else _among(word, _INDEXES)


def _among(word: str, vocabularies: Sequence[frozenset[str]]) -> int:
    return next((n for n, known in enumerate(vocabularies, 1) if word in known), 0)


_OF_A_PLAYER = words.SCORE | words.RANK | words.POSITION | words.RESULT | words.PROFIT


@lru_cache(maxsize=4096)
def player_in(heading: str) -> str:
    """The name that heads a player's own column: `Ana`, `Ana's score`, `points_Ana` or `Score [Ana]`."""
    parts = re.split(r"([ _.:()\[\]-]+)", heading.rstrip(")]"))
    if len(parts) > 2 and plain(parts[-1]) in _OF_A_PLAYER:
        return re.sub(r"['’]s$", "", "".join(parts[:-2]).replace("_", " "), flags=re.IGNORECASE) or heading
    if len(parts) > 2 and plain(parts[0]) in _OF_A_PLAYER:
        return "".join(parts[2:]).replace("_", " ") or heading
    named = _AFTER_A_NAME.fullmatch(heading)
    return named[1] if named and len(parts) == 1 else heading

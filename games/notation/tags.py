"""Reads what a record's tags say about the match."""

import re
from typing import NamedTuple

from games.engines import Engine, Setup, UnknownGame, Unreadable, all_engines, get_engine
from games.notation.problems import UnreadableRecord, quoted
from games.notation.scanning import unescape

PLAYER_TAG = re.compile(r"player([0-9]{1,4})")
DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_SCORES = re.compile(r"[+-]?[0-9]{1,9}(?:[\s,:]+[+-]?[0-9]{1,9})*")
_DASHED_SCORES = re.compile(r"[0-9]{1,9}(?:\s*-\s*[0-9]{1,9})+")


class Header(NamedTuple):
    engine: Engine
    setup: Setup
    players: tuple[str, ...]
    claimed: tuple[int, ...] | None


class _Tags:
    """A record's tags by lower-case name, each able to say where it stands."""

    def __init__(self, matches: list[re.Match[str]], start: int) -> None:
        self.start = start
        self.matches: dict[str, re.Match[str]] = {}
        for match in matches:
            name = match[1].lower()
            if name in self.matches:
                cause = f"the {quoted(match[1])} tag is there twice."
                raise UnreadableRecord("repeated-tag", cause, match.start(1))
            self.matches[name] = match

    def get(self, name: str) -> str:
        match = self.matches.get(name)
        return unescape(match[2].strip()) if match else ""

    def require(self, name: str) -> str:
        if value := self.get(name.lower()):
            return value
        state = "empty" if name.lower() in self.matches else "missing"
        raise self.error("missing-tag", f"the {name} tag is {state}.", name.lower())

    def error(self, code: str, cause: str, name: str) -> UnreadableRecord:
        match = self.matches.get(name)
        return UnreadableRecord(code, cause, match.start(1) if match else self.start)


def read_header(matches: list[re.Match[str]], start: int) -> Header:
    tags = _Tags(matches, start)
    engine = _engine(tags)
    variant = _variant(tags, engine)
    edition = _edition(tags, engine)
    players = _players(tags, engine)
    deal = {}
    for name in engine.deal_tags:
        try:
            deal[name] = engine.read_deal(name, tags.require(name), variant)
        except Unreadable as error:
            cause = str(error)
            raise tags.error("bad-deal", cause[:1].lower() + cause[1:], name.lower()) from None
    return Header(engine, Setup(variant, len(players), deal, edition), players, _claim(tags, len(players)))


def _engine(tags: _Tags) -> Engine:
    name = tags.require("Game")
    try:
        return get_engine(name if name.isascii() else name.translate(DASHES))
    except UnknownGame:
        known = ", ".join(engine.name for engine in all_engines())
        cause = f"the game {quoted(name)} is unknown. Records can be verified for: {known}."
        raise tags.error("unknown-game", cause, "game") from None


def _variant(tags: _Tags, engine: Engine) -> str:
    written = tags.get("variant") or engine.variants[0]
    if written in engine.variants:
        return written
    for variant in engine.variants:
        if variant.lower() == "-".join(written.lower().translate(DASHES).split()):
            return variant
    cause = f"{engine.name} has no variant {quoted(written)}. It has: {', '.join(engine.variants)}."
    raise tags.error("unknown-variant", cause, "variant")


def _edition(tags: _Tags, engine: Engine) -> int:
    written = tags.get("rules") or "1"
    for edition in engine.editions:
        if written == str(edition):
            return edition
    known = ", ".join(map(str, engine.editions))
    cause = f"{engine.name} has no edition {quoted(written)} of its rules. It has: {known}."
    raise tags.error("unknown-edition", cause, "rules")


def _players(tags: _Tags, engine: Engine) -> tuple[str, ...]:
    names = [name for name in tags.matches if name.startswith("player") and PLAYER_TAG.fullmatch(name)]
    players = tuple([tags.require(f"Player{number}") for number in range(1, len(names) + 1)])
    if len(players) not in engine.player_counts:
        counts = " or ".join(map(str, engine.player_counts))
        cause = f"{engine.name} is for {counts} players, and the Player tags name {len(players)}."
        raise tags.error("wrong-player-count", cause, names[-1] if names else "game")
    return players


def _claim(tags: _Tags, players: int) -> tuple[int, ...] | None:
    written = tags.get("result")
    if written in ("", "*"):  # The asterisk is PGN's "no result".
        return None
    text = written if written.isascii() else written.translate(DASHES)
    if _SCORES.fullmatch(text):
        scores = text.replace(",", " ").replace(":", " ").split()
    elif _DASHED_SCORES.fullmatch(text):
        scores = text.replace("-", " ").split()
    else:
        raise tags.error("bad-result", f"the result {quoted(written)} is not a list of scores.", "result")
    if len(scores) != players:
        cause = f"the result needs {players} scores, one for each player, and has {len(scores)}."
        raise tags.error("bad-result", cause, "result")
    return tuple(map(int, scores))

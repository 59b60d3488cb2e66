"""Parses the text of one record."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from games.notation.problems import (
    MAX_BYTES,
    MAX_MOVES,
    TOO_LARGE,
    TOO_MANY_MOVES,
    UnreadableRecord,
    quoted,
)
from games.notation.scanning import Outline, outline, plain, unescape, without_comments
from games.notation.tags import BadTag, read_claim, read_engine, read_players, read_setup
from games.notation.words import NO_MOVE, lexicon, without_number

_LEG_LINE = re.compile(r"\n[^\S\n]*(?i:leg|round)[^\S\n]*([0-9]{1,6})[.:]?(?!\S)")
_WORD = re.compile(r"\S+")


class WrittenMove(NamedTuple):
    leg: int
    number: int  # among the leg's written moves, from 1
    text: str  # as typed
    move: str | None  # in canonical notation; none if the word is no move
    start: int  # `record.text[start:end]` is `text`
    end: int
    comment: str  # what follows it in braces or after a semicolon


class Record:
    """A record whose tags and legs can be read. Single words of it may still be no moves.

    `legs` holds each written leg's moves in canonical notation, and `moves` the same with their places.
    """

    def __init__(self, text: str, first_line: int = 1, found: Outline | None = None) -> None:
        self.text = text
        self.first_line = first_line
        self._outline = found = _outline_of_one(text, found)
        self._values = tags = {name: unescape(match[2]) for name, match in found.tags.items()}
        try:
            self.engine = read_engine(tags)
            self.players = read_players(tags, self.engine)
            self.setup = read_setup(tags, self.engine, len(self.players))
            self.claimed = read_claim(tags, len(self.players))
        except BadTag as error:
            error.offset = (found.tags.get(error.name) or next(iter(found.tags.values()))).start(1)
            raise
        self._sections = self._split_legs(without_comments(found), found.moves_start - 1)
        read = lexicon(self.engine, self.setup.variant).__getitem__
        self.legs = [list(filter(None, map(read, section.split()))) for _, section in self._sections]
        if sum(map(len, self.legs)) > MAX_MOVES:
            cause = f"the record has more than {MAX_MOVES:,} moves, which is the limit."
            raise UnreadableRecord(TOO_MANY_MOVES, cause, _first_word(text))

    def _split_legs(self, moves: str, offset: int) -> list[tuple[int, str]]:
        """Each leg's text, with the offset where it starts."""
        legs = self.engine.legs(self.setup.players)
        lines = list(_LEG_LINE.finditer(moves))
        if not lines and legs == 1:
            return [(offset, moves)]
        ends = [line.start() for line in lines] + [len(moves)]
        if stray := _WORD.search(moves, 0, ends[0]):
            cause = f"{quoted(stray[0])} comes before the line “Leg 1”, which opens the first leg."
            raise UnreadableRecord("bad-leg", cause, offset + stray.start())
        for due, line in enumerate(lines, 1):
            if due > legs:
                cause = f"this match has only {legs} leg{'s' * (legs > 1)}."
                raise UnreadableRecord("bad-leg", cause, offset + line.start(1))
            if int(line[1]) != due:
                cause = f"leg {line[1]} is out of order: leg {due} comes next."
                raise UnreadableRecord("bad-leg", cause, offset + line.start(1))
        sections = [(offset + line.end(), moves[line.end() : ends[leg]]) for leg, line in enumerate(lines, 1)]
        return sections or [(offset, "")]

    @property
    def variant(self) -> str:
        return self.setup.variant

    @property
    def edition(self) -> int:
        return self.setup.edition

    @property
    def deal(self) -> Mapping[str, str]:
        """The tags that set the match up, in canonical form."""
        return self.setup.deal

    @cached_property
    def tags(self) -> dict[str, str]:
        """Every tag, under its name as typed."""
        return {match[1]: self._values[name] for name, match in self._outline.tags.items()}

    def tag(self, name: str) -> str:
        """A tag's value, whatever the letter case of its name; empty if it is absent."""
        return self._values.get(name.lower(), "")

    @cached_property
    def moves(self) -> list[list[WrittenMove]]:
        legs = []
        for leg, ((offset, section), moves) in enumerate(zip(self._sections, self.legs, strict=True), 1):
            words = [(without_number(word[0]), offset + word.end()) for word in _WORD.finditer(section)]
            words = [word for word in words if word[0]]
            limits = [end for _, end in words] + [offset + len(section)]
            written = []
            for number, ((text, end), move) in enumerate(zip(words, moves, strict=True), 1):
                comment = self._comments(end, limits[number])
                readable = None if move == NO_MOVE else move
                written.append(WrittenMove(leg, number, text, readable, end - len(text), end, comment))
            legs.append(written)
        return legs

    @cached_property
    def opening_comment(self) -> str:
        """The comments that come before the first move."""
        return self._comments(0, self.moves[0][0].start if self.moves[0] else len(self.text))

    def _comments(self, start: int, end: int) -> str:
        spans = self._outline.comments
        inside = spans[bisect_left(spans, (start, 0)) : bisect_left(spans, (end, 0))]
        texts = [self.text[first + 1 : last - (self.text[first] == "{")] for first, last in inside]
        return " ".join(" ".join(texts).split())

    def line_of(self, move: WrittenMove) -> int:
        return line_at(self.text, move.start, self.first_line)


def line_at(text: str, offset: int, first_line: int) -> int:
    return first_line + plain(text[: offset + 1]).count("\n", 0, offset)


def _first_word(text: str) -> int:
    return len(text) - len(text.lstrip())


def _outline_of_one(text: str, found: Outline | None) -> Outline:
    # No character takes more than four bytes, so most records need no encoding to be measured.
    if len(text) > MAX_BYTES // 4 and len(text[: MAX_BYTES + 1].encode(errors="replace")) > MAX_BYTES:
        cause = f"the record is over {MAX_BYTES // 1024} KB, which is the limit."
        raise UnreadableRecord(TOO_LARGE, cause, _first_word(text[:MAX_BYTES]))
    if "\0" in text:
        raise UnreadableRecord("not-text", "this is not plain text.", text.index("\0"))
    found = found or outline(plain(text))
    if found.fault:
        raise found.fault
    if not found.tags:
        if not plain(text).strip():
            raise UnreadableRecord("empty", "there is no record here, only empty text.")
        cause = 'the Game tag is missing. A record starts with tags, such as [Game "…"].'
        raise UnreadableRecord("missing-tag", cause, _first_word(text))
    if found.end < len(text):
        cause = "a second record starts here. Submit one record at a time, with all its tags first."
        raise UnreadableRecord("several-records", cause, found.text.index("[", found.end))
    return found

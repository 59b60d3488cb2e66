"""Parses what follows a game's tags into its main line, with the notes on each move."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from clubs.speech import gettext as _
from games.notation.pgn.results import NO_RESULT
from games.notation.problems import MAX_DEPTH, TOO_DEEP, UnreadableRecord
from games.notation.scanning import PGN_RESULT, Outline

GLYPHS = {
    **{"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13},
    **{"⩲": 14, "⩱": 15, "±": 16, "∓": 17, "+-": 18, "-+": 19},
    **{"+=": 14, "+/=": 14, "=+": 15, "=/+": 15, "+/-": 16, "-/+": 17, "+−": 18, "−+": 19},
}
"""The number of each sign that annotators use. PGN writes it after a dollar sign."""
_SIGNS = {number: sign for sign, number in reversed(GLYPHS.items())}

_ENDS = r"(?![^\s,(){};$])"
_TOKEN = re.compile(
    rf"""(?P<comment>\{{[^}}]*\}}|;[^\n]*)
    |(?P<escape>^%[^\n]*)
    |(?P<open>\() | (?P<close>\))
    |(?P<result>{PGN_RESULT}){_ENDS}
    |(?P<number>[0-9]{{1,4}})(?:[^\S\n]?[.…]+)
    |(?P<bare_number>[0-9]{{1,4}}){_ENDS}
    |(?P<nothing>[.…]+|(?:e\.[^\S\n]?p\.?|ep)[+\#]?{_ENDS}|[+\#]{_ENDS})
    |\$(?P<glyph>[0-9]{{1,3}}){_ENDS}
    |(?P<word>[^\s,(){{;](?:[^\s,(){{;$]|\$(?![0-9]{{1,3}}{_ENDS}))*(?:\([A-Z]\)[+\#!?]*)?)""",
    re.VERBOSE | re.MULTILINE,
)
_COMMENT = re.compile(r"\{[^}]*\}|;[^\n]*|\n%[^\n]*")
_FILE = re.compile("[a-h]")
_INNERMOST_VARIATION = re.compile(r"\((?![A-Z]\))[^()]*\)")  # but not the queen of e8(Q)
_USUAL_DEPTH = 6
_SUFFIX = re.compile(r"(?<=[^!?])[!?]{1,2}$")

Span = tuple[int, int]


class Glyph(NamedTuple):
    number: int

    @property
    def sign(self) -> str:
        return _SIGNS.get(self.number, f"${self.number}")


@dataclass
class Entry:
    """A word that stands where a move should, with what follows it."""

    word: str
    start: int
    number: int | None  # the last move number written before it
    label: Span | None = None  # where its own number stands, if it has one
    notes: "list[Note]" = field(default_factory=list)

    @property
    def has_suffix(self) -> bool:
        """Whether it ends in a sign such as !?, which is then its first note."""
        return self.word[-1] in "!?" and bool(_SUFFIX.search(self.word))

    @property
    def is_blank(self) -> bool:
        """Whether it is only question marks, which stand for a move that could not be read."""
        return not self.word.strip("?")


@dataclass
class Line:
    """The main line, or a variation."""

    opening: list[str] = field(default_factory=list)  # comments before its first move
    entries: list[Entry] = field(default_factory=list)
    result: Span | None = None


Note = str | Glyph | Line
"""A comment, a glyph or a variation."""


def main_words(found: Outline) -> list[str]:
    """A quick reading of the main line, with its numbers. Whatever is unusual stays in it, as no move."""
    text = found.text[found.moves_start : found.end]
    if "{" in text or ";" in text or "%" in text:
        text = _COMMENT.sub(" ", text)
    if "(" in text and _FILE.search(text, 0, text.index("(")):
        for _level in range(_USUAL_DEPTH):
            text = _INNERMOST_VARIATION.sub(" ", text)
    return text.replace(".", ". ").split()


def parse_movetext(found: Outline, result_tag: str) -> Line:
    """The main line. Its last word is its result if it repeats the tag, even if that is such as 0-0."""
    parser = _Parser()
    for start, end in found.comments:
        parser.comment(found.text[start:end])
    for token in _TOKEN.finditer(found.text, found.moves_start, found.end):
        parser.take(token)
    main = parser.finish()
    if main.entries and not main.result and (last := main.entries[-1]).word == result_tag:
        main.entries.pop()
        main.result = last.start, last.start + len(last.word)
    return main


@dataclass
class _OpenLine:
    line: Line
    start: int
    number: int | None = None
    label: Span | None = None  # of a number that no move has followed yet


class _Parser:
    def __init__(self) -> None:
        self.open = [_OpenLine(Line(), 0)]

    def take(self, token: re.Match[str]) -> None:
        current, kind = self.open[-1], token.lastgroup
        if kind == "bare_number":
            # One that is far from the count is a slip, as 44 is for e4.
            is_due = current.number is None or 0 <= int(token[0]) - current.number <= 2
            kind = "number" if is_due else "word"
        if kind == "word":
            self._word(token)
        elif kind == "number":
            current.number, current.label = int(token["number"] or token[0]), token.span()
        elif kind == "comment":
            self.comment(token[0])
        elif kind == "glyph" and current.line.entries:
            current.line.entries[-1].notes.append(Glyph(int(token["glyph"])))
        elif kind == "result" and not (current.line.result and token[0] == NO_RESULT):
            current.line.result = token.span()
        elif kind == "open":
            self._open_variation(token.start())
        elif kind == "close":
            if len(self.open) == 1:
                raise UnreadableRecord("bad-variation", _("a ) closes no variation."), token.start())
            _settle_question_marks(self.open.pop().line)

    def finish(self) -> Line:
        if len(self.open) > 1:
            cause = _("a variation opens with ( and is never closed.")
            raise UnreadableRecord("bad-variation", cause, self.open[1].start)
        _settle_question_marks(self.open[0].line)
        return self.open[0].line

    def comment(self, written: str) -> None:
        if written[0] == "%":
            return  # An escaped line is meant for some other program.
        line = self.open[-1].line
        if comment := " ".join((written[1:-1] if written[0] == "{" else written[1:]).split()):
            (line.entries[-1].notes if line.entries else line.opening).append(comment)

    def _word(self, token: re.Match[str]) -> None:
        current, word = self.open[-1], token[0]
        entries = current.line.entries
        if word in GLYPHS and word.strip("?") and entries:
            entries[-1].notes.append(Glyph(GLYPHS[word]))
            return
        entry = Entry(word, token.start(), current.number, current.label)
        if entry.has_suffix:
            entry.notes.append(Glyph(GLYPHS[word[len(word.rstrip("!?")) :]]))
        entries.append(entry)
        current.label = None

    def _open_variation(self, offset: int) -> None:
        if len(self.open) > MAX_DEPTH:
            cause = _("variations are nested more than %(limit)s deep, which is the limit.") % {
                "limit": MAX_DEPTH
            }
            raise UnreadableRecord(TOO_DEEP, cause, offset)
        # One that starts with another, as in "((d4) c4)", offers both in place of the same move.
        parent = next((each.line for each in reversed(self.open) if each.line.entries), None)
        if not parent:
            raise UnreadableRecord("bad-variation", _("a variation comes before any move."), offset)
        self.open.append(_OpenLine(Line(), offset))
        parent.entries[-1].notes.append(self.open[-1].line)


def _settle_question_marks(line: Line) -> None:
    """A lone ? is an opinion of the move before it if its number has both moves without it."""
    if not any(entry.is_blank for entry in line.entries):
        return
    kept: list[Entry] = []
    for number, group in groupby(line.entries, key=lambda entry: entry.number):
        entries = list(group)
        spare = len(entries) - 2 if number is not None and len(entries) <= 4 else 0
        for index, entry in enumerate(entries):
            if spare > 0 and index and entry.is_blank and entry.word in GLYPHS and not kept[-1].is_blank:
                kept[-1].notes += [Glyph(GLYPHS[entry.word]), *entry.notes]
                spare -= 1
            else:
                kept.append(entry)
    line.entries = kept

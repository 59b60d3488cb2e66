"""Finds a record's tags, comments and end, without knowing its game.

Every change made to the text here keeps its length, so offsets hold for the text as it was submitted.
"""

import re
from typing import NamedTuple

from games.notation.problems import UnreadableRecord, quoted

QUOTES = "\"'“”„‘’«»"
_PLAIN_TEXT = rf"[^\\\n{QUOTES}]*"
# A value runs to the quote before the bracket, so a nickname in quotes needs no escaping.
_VALUE = rf"{_PLAIN_TEXT}(?:(?:\\.|[{QUOTES}](?![^\S\n]*\])){_PLAIN_TEXT})*"
_TAG = re.compile(rf"\s*\[[^\S\n]*(\w[\w-]*)[^\S\n]*[{QUOTES}]({_VALUE})[{QUOTES}][^\S\n]*\]")
_TIDY_TAG = re.compile(r'\n?\[([A-Za-z0-9]+) "([^\]"\\\n]*)"\]')  # The usual case, read faster.
_NOT_A_TAG = re.compile(r"\s*(?:(\[[^\n]*)|[{;])")
_ESCAPE = re.compile(rf"\\(?:([\\{QUOTES}])|u(?![dD][89a-fA-F]|0000)([0-9a-fA-F]{{4}}))")

GAME_TAG = re.compile(rf"\[[^\S\n]*(?i:game)[^\S\n]*[{QUOTES}]")
_TAG_START = re.compile(r"\[[^\S\n]*[A-Za-z]")
_COMMENT_OR_BRACKET = re.compile(r"[{;\[]")
LONGEST_INDENT = 200

_ODD_SPACING = dict.fromkeys("\r\x85\u2028\u2029", "\n") | dict.fromkeys("\ufeff\u200b\x1a", " ")


class Outline(NamedTuple):
    text: str  # It may run on past `end`.
    tags: dict[str, re.Match[str]]  # by lower-case name; group 1 is the name, group 2 the value as written
    moves_start: int
    end: int
    comments: list[tuple[int, int]]
    fault: UnreadableRecord | None


def plain(text: str) -> str:
    """The text with every line ending as a line feed, and invisible marks as spaces."""
    text = text.replace("\r\n", " \n")
    for odd, usual in _ODD_SPACING.items():
        text = text.replace(odd, usual)
    return text


def unescape(value: str) -> str:
    """A tag's value as it is meant."""
    value = value.strip()
    return _ESCAPE.sub(_escaped, value) if "\\" in value else value


def _escaped(escape: re.Match[str]) -> str:
    return escape[1] or chr(int(escape[2], 16))


def outline(text: str, start: int = 0) -> Outline:
    """The outline of the record that starts at this offset of a `plain` text."""
    tags: dict[str, re.Match[str]] = {}
    comments: list[tuple[int, int]] = []
    fault = None
    position = start
    while True:
        if match := _TIDY_TAG.match(text, position) or _TAG.match(text, position):
            name = match[1].lower()
            if name not in tags:
                tags[name] = match
            elif name == "game":
                return Outline(text, tags, position, position, comments, fault)
            else:
                cause = f"the {quoted(match[1])} tag is there twice."
                fault = fault or UnreadableRecord("repeated-tag", cause, match.start(1))
            position = match.end()
        elif not (match := _NOT_A_TAG.match(text, position)):
            break
        elif match[1]:
            cause = 'a tag is written in brackets and quotes on one line, as in [Player1 "Ana"].'
            fault = fault or UnreadableRecord("bad-tag", cause, match.start(1))
            position = match.end()
        elif end := _comment_end(text, match.end() - 1):
            comments.append((match.end() - 1, end))
            position = end
        else:
            break

    moves_start = position
    while match := _COMMENT_OR_BRACKET.search(text, position):
        at = match.start()
        position = at + 1
        if match[0] == "[":
            if _starts_record(text, at):
                return Outline(text, tags, moves_start, at, comments, fault)
        elif end := _comment_end(text, at):
            comments.append((at, end))
            position = end
        else:
            fault = fault or UnreadableRecord(
                "unclosed-comment", "a comment opens with { and is never closed.", at
            )
            return Outline(text, tags, moves_start, next_record(text, at) or len(text), comments, fault)
    return Outline(text, tags, moves_start, len(text), comments, fault)


def next_record(text: str, start: int) -> int | None:
    """Where the next tag line after this offset starts, whatever comments may be open."""
    return next(
        (tag.start() for tag in _TAG_START.finditer(text, start) if _starts_record(text, tag.start())), None
    )


def _starts_record(text: str, bracket: int) -> bool:
    # Files joined end to end may lack a line break before the next `Game` tag.
    if GAME_TAG.match(text, bracket):
        return True
    _, line_break, indent = text[max(0, bracket - LONGEST_INDENT) : bracket].rpartition("\n")
    return bool(line_break and not indent.strip() and _TAG_START.match(text, bracket))


def _comment_end(text: str, start: int) -> int | None:
    if text[start] == ";":
        end = text.find("\n", start)
        return len(text) if end < 0 else end
    end = text.find("}", start)
    if end < 0:
        return None
    # A brace that closes a later record's comment does not close this one.
    reopened = text.rfind("{", start, end)
    return None if GAME_TAG.search(text, start, reopened) else end + 1


def without_comments(found: Outline) -> str:
    """The moves, with comments and commas blanked, after a line feed that stands at `moves_start - 1`."""
    text, parts = found.text, ["\n"]
    position = found.moves_start
    for start, end in found.comments:
        if start >= position:
            # What follows a comment over several lines still starts a line.
            blank = "\n" if "\n" in text[start:end] else " "
            parts += [text[position:start], blank.ljust(end - start)]
            position = end
    parts.append(text[position : found.end])
    return "".join(parts).replace(",", " ")

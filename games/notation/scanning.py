"""Finds a record's tags, comments and end, without knowing its game.

Every change made to the text here keeps its length, so offsets hold for the text as it was submitted.
"""

import re
from typing import NamedTuple

from games.notation.problems import UnreadableRecord

QUOTES = "\"'“”„‘’«»"
_PLAIN_TEXT = rf"[^\\\n{QUOTES}]*"
# A value runs to the quote before the bracket, so a nickname in quotes needs no escaping.
_VALUE = rf"{_PLAIN_TEXT}(?:(?:\\.|[{QUOTES}](?![^\S\n]*\])){_PLAIN_TEXT})*"
_TAG = re.compile(rf"\s*\[[^\S\n]*(\w[\w-]*)[^\S\n]*[{QUOTES}]({_VALUE})[{QUOTES}][^\S\n]*\]")
_NOT_A_TAG = re.compile(r"\s*(?:(\[[^\n]*)|[{;])")
_ESCAPE = re.compile(rf"\\(?:([\\{QUOTES}])|u(?![dD][89a-fA-F]|0000)([0-9a-fA-F]{{4}}))")

# Files joined end to end may lack a line break before the next `Game` tag.
_GAME_TAG = rf"\[(?i:game)[^\S\n]*[{QUOTES}]"
GAME_TAG = re.compile(_GAME_TAG)
NEXT_RECORD = re.compile(rf"\n[^\S\n]*\[[^\S\n]*[A-Za-z]|{_GAME_TAG}")
_COMMENT_OR_NEXT_RECORD = re.compile(rf"\{{|;|{NEXT_RECORD.pattern}")

_ODD_SPACING = re.compile("[\x85\u2028\u2029\ufeff\u200b\x1a]")


class Outline(NamedTuple):
    text: str
    tags: list[re.Match[str]]  # group 1 is the name, group 2 the value as written
    moves_start: int
    end: int
    comments: list[tuple[int, int]]
    fault: UnreadableRecord | None


def plain(text: str) -> str:
    """The text with every line ending as a line feed, and invisible marks as spaces."""
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    if text.isascii() and "\x1a" not in text:
        return text
    return _ODD_SPACING.sub(lambda match: "\n" if match[0].isspace() else " ", text)


def unescape(value: str) -> str:
    return _ESCAPE.sub(lambda match: match[1] or chr(int(match[2], 16)), value) if "\\" in value else value


def outline(text: str, start: int = 0) -> Outline:
    """The outline of the record that starts at this offset of a `plain` text."""
    tags = []
    comments = []
    fault = None
    has_game = False
    position = start
    while True:
        if match := _TAG.match(text, position):
            if match[1].lower() == "game":
                if has_game:
                    return Outline(text, tags, position, position, comments, fault)
                has_game = True
            tags.append(match)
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
    while (match := _COMMENT_OR_NEXT_RECORD.search(text, position)) and match[0] in "{;":
        if not (end := _comment_end(text, match.start())):
            cause = "a comment opens with { and is never closed."
            fault = fault or UnreadableRecord("unclosed-comment", cause, match.start())
            match = NEXT_RECORD.search(text, match.end())
            break
        comments.append((match.start(), end))
        position = end
    return Outline(text, tags, moves_start, match.start() if match else len(text), comments, fault)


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


def without_comments(text: str, found: Outline) -> str:
    """The moves, with comments and commas blanked, after a line feed that stands at `moves_start - 1`."""
    parts = ["\n"]
    position = found.moves_start
    for start, end in found.comments:
        if start >= position:
            # What follows a comment over several lines still starts a line.
            blank = "\n" if "\n" in text[start:end] else " "
            parts += [text[position:start], blank.ljust(end - start)]
            position = end
    parts.append(text[position : found.end])
    return "".join(parts).replace(",", " ")

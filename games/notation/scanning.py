"""Finds a record's tags, comments and end, without knowing its game.

Every change made to the text here keeps its length, so offsets hold for the text as it was submitted.
"""

import re
from collections.abc import Container
from typing import NamedTuple

from clubs.speech import gettext as _
from games.notation.problems import UnreadableRecord, quoted

QUOTES = "\"'“”„‘’«»"
_PLAIN_TEXT = rf"[^\\\n{QUOTES}]*"
# A value runs to the quote before the bracket, so a nickname in quotes needs no escaping.
_VALUE = rf"{_PLAIN_TEXT}(?:(?:\\.|[{QUOTES}](?![^\S\n]*\])){_PLAIN_TEXT})*"
_TAG = re.compile(rf"\s*\[[^\S\n]*(\w[\w-]*)[^\S\n]*[{QUOTES}]({_VALUE})[{QUOTES}][^\S\n]*\]")
_TIDY_TAG = re.compile(r'\n?\[([A-Za-z0-9]+) "([^\]"\\\n]*)"\]')  # The usual case, read faster.
_NOT_A_TAG = re.compile(r"\s*(?:(\[[^\n]*)|[{;]|(?<![^\n])%)")
_ESCAPE = re.compile(rf"\\(?:([\\{QUOTES}])|u(?![dD][89a-fA-F]|0000)([0-9a-fA-F]{{4}}))")

GAME_TAG = re.compile(rf"\[[^\S\n]*(?i:game)[^\S\n]*[{QUOTES}]")
FIRST_TAG = re.compile(rf"\[[^\S\n]*(?i:game|event)[^\S\n]*[{QUOTES}]")
"""What PGN and `.gamut` records usually start with."""
_PGN_TAG = re.compile(rf"\[[^\S\n]*(?i:game|event|white)[^\S\n]*[{QUOTES}]")
_TAG_START = re.compile(r"\[[^\S\n]*[A-Za-z]")
_TAG_WITH_QUOTE = re.compile(rf"\[[^\S\n]*[A-Za-z]\w{{0,40}}[^\S\n]*[{QUOTES}]")
_COMMENT_OR_BRACKET = re.compile(r"[{;\[]")
LONGEST_INDENT = 200

_HALF, _DASH = r"(?:1/2|½|0[.,]5)", "[-:−–—‐‑‒]"
PGN_RESULT = rf"(?:1\ ?{_DASH}\ ?0|0\ ?{_DASH}\ ?1|{_HALF}\ ?{_DASH}\ ?{_HALF}|1/2|½|\*)"
_ENDS_IN_RESULT = re.compile(rf"(?<!\S){PGN_RESULT}\s*\Z")
_LONGEST_RESULT = 12
# After a game's result, either of these is no part of it: text past an empty line, and a first move.
_NEW_START = r"[^\S\n]*+\n[^\S\n]*+[^\s\[{;%]|1\."
_PLAIN_PGN = re.compile(rf"(?:[^{{;\[\n]++|\{{[^{{}}]*+\}}|\n(?!{_NEW_START})(?:%[^\n]*+)?)*+")
"""Moves and simple comments, as far as something that may end the game."""
_DECISIVE_TAGS = ("white", "black", "result", "fen", "variant")

_ODD_SPACING = dict.fromkeys("\r\x85\u2028\u2029", "\n") | dict.fromkeys("\ufeff\u200b\x1a", " ")


class Outline(NamedTuple):
    text: str  # It may run on past `end`.
    tags: dict[str, re.Match[str]]  # by lower-case name; group 1 is the name, group 2 the value as written
    moves_start: int
    end: int
    comments: list[tuple[int, int]]  # in PGN, only those among the tags and before the first word
    fault: UnreadableRecord | None

    @property
    def is_pgn(self) -> bool:
        return _is_pgn(self.tags)


def _is_pgn(tags: Container[str]) -> bool:
    return "game" not in tags and "player1" not in tags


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


def outline(text: str) -> Outline:
    """The outline of the record that a `plain` text starts with."""
    head, is_whole = _head(text)
    if is_whole:
        return head
    return _with_pgn_moves(head) if head.is_pgn else _with_gamut_moves(head)


def _with_gamut_moves(head: Outline) -> Outline:
    text, position = head.text, head.moves_start
    while mark := _COMMENT_OR_BRACKET.search(text, position):
        at = mark.start()
        position = at + 1
        if mark[0] == "[":
            if _starts_record(text, at):
                return head._replace(end=at)
        elif end := _comment_end(text, at, GAME_TAG):
            head.comments.append((at, end))
            position = end
        else:
            return _unclosed(head, at, next_record(text, at))
    return head._replace(end=len(text))


def _with_pgn_moves(head: Outline) -> Outline:
    text, position = head.text, head.moves_start
    while (stretch := _PLAIN_PGN.match(text, position)) and (at := stretch.end()) < len(text):
        position = at + 1
        if text[at] == "[":
            if _starts_record(text, at) or _PGN_TAG.match(text, at):
                return head._replace(end=at)
        elif text[at] == "\n":
            before = text[max(0, at - LONGEST_INDENT) : at].rstrip()
            if _ENDS_IN_RESULT.search(before, max(0, len(before) - _LONGEST_RESULT)):
                return head._replace(end=position)
        elif end := _comment_end(text, at, _PGN_TAG):
            position = end
        else:
            following = _PGN_TAG.search(text, at)
            return _unclosed(
                head, at, next_record(text, at, whole_tag=True) or (following and following.start())
            )
    return head._replace(end=len(text))


def _unclosed(head: Outline, brace: int, end: int | None) -> Outline:
    fault = UnreadableRecord("unclosed-comment", _("a comment opens with { and is never closed."), brace)
    return head._replace(end=end or len(head.text), fault=head.fault or fault)


def _head(text: str) -> tuple[Outline, bool]:
    """The outline as far as the tags go, and whether the next record's tags follow at once."""
    tags: dict[str, re.Match[str]] = {}
    comments: list[tuple[int, int]] = []
    faults: list[UnreadableRecord] = []
    harmless: list[UnreadableRecord] = []
    position, is_whole = 0, False
    while not is_whole:
        if match := _TIDY_TAG.match(text, position) or _TAG.match(text, position):
            name = match[1].lower()
            if name not in tags:
                tags[name] = match
            elif name == "game" or (name == "event" and "white" in tags and _is_pgn(tags)):
                is_whole = True
                continue
            else:
                cause = _("the %(match)s tag is there twice.") % {"match": quoted(match[1])}
                faults.append(UnreadableRecord("repeated-tag", cause, match.start(1)))
                if name not in _DECISIVE_TAGS or match[2] == tags[name][2]:
                    harmless.append(faults[-1])
            position = match.end()
        elif not (match := _NOT_A_TAG.match(text, position)):
            break
        elif match[1]:
            example = "White" if tags and _is_pgn(tags) else "Player1"
            cause = _('a tag is written in brackets and quotes on one line, as in [%(example)s "Ana"].') % {
                "example": example
            }
            faults.append(UnreadableRecord("bad-tag", cause, match.start(1)))
            position = match.end()
        elif end := _comment_end(text, match.end() - 1, _PGN_TAG if _is_pgn(tags) else GAME_TAG):
            comments.append((match.end() - 1, end))
            position = end
        else:
            break
    if harmless and _is_pgn(tags):  # Chess programs write some tags twice.
        forgiven = set(harmless)
        faults = [fault for fault in faults if fault not in forgiven]
    return Outline(text, tags, position, position, comments, faults[0] if faults else None), is_whole


def next_record(text: str, start: int, *, whole_tag: bool = False) -> int | None:
    """Where the next tag line after this offset starts, whatever comments may be open."""
    tags = (_TAG_WITH_QUOTE if whole_tag else _TAG_START).finditer(text, start)
    return next((tag.start() for tag in tags if _starts_record(text, tag.start())), None)


def _starts_record(text: str, bracket: int) -> bool:
    # Files joined end to end may lack a line break before the next `Game` tag.
    if GAME_TAG.match(text, bracket):
        return True
    _, line_break, indent = text[max(0, bracket - LONGEST_INDENT) : bracket].rpartition("\n")
    return bool(line_break and not indent.strip() and _TAG_START.match(text, bracket))


def _comment_end(text: str, start: int, first_tag: re.Pattern[str]) -> int | None:
    if text[start] != "{":
        end = text.find("\n", start)
        return len(text) if end < 0 else end
    end = text.find("}", start)
    if end < 0:
        return None
    # A brace that closes a later record's comment does not close this one.
    reopened = text.rfind("{", start, end)
    runs_on = reopened > start and first_tag.search(text, start, reopened)
    return None if runs_on else end + 1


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

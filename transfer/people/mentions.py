"""Finds a person's names in free text, whatever their case, spacing or Unicode form."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from clubs import names
from games import notation

Span = tuple[int, int]

_SHORTEST_PART = 3
_UNSPACED_SCRIPTS = ("CJK", "HANGUL", "HIRAGANA", "KATAKANA", "KHMER", "LAO", "MYANMAR", "THAI")


class _Folding(dict[int, str]):
    """As `names.key`, but a character at a time, so that each place in the result has one in the text."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        # A record's tags escape their quotes with backslashes.
        key = " " if character.isspace() else "" if character == "\\" else names.key(character)
        self[code] = unicodedata.normalize("NFKD", key).replace("\u0307", "")  # İ in pieces is i too
        return self[code]


_FOLDING = _Folding()


def fold(text: str) -> str:
    return text.translate(_FOLDING)


def parts_of(name: str) -> set[str]:
    """What else a comment may call them: "Jo van Smith" gives Smith, since Jo is too short to be sure of."""
    words = re.findall(r"[^\s,.()\"“”]+", name)
    return {word for word in words if len(word) >= _SHORTEST_PART and not word.islower()} - {name}


class Mentions:
    """Of one person. A longer name among `others`, such as Ana Maria beside Ana, is someone else.

    `parts` count only where they are not in lower case, because Will is also a verb.
    """

    def __init__(self, own: Iterable[str], others: Iterable[str], parts: Iterable[str] = ()) -> None:
        self._own = _folded(own)
        self._parts = _folded(parts) - self._own
        self._any = _pattern(self._own | self._parts)
        longer = {name for name in _folded(others) if self._any.search(name)} - self._own
        self._parts -= longer
        self._patterns = [(name, _pattern([name])) for name in longer | self._own | self._parts]

    def spans(self, text: str) -> list[Span]:
        folded = fold(text)
        if not self._any.search(folded):
            return []
        places = [at for at, character in enumerate(text) for _piece in fold(character)]
        found = sorted(
            (match.start(), -match.end(), name)
            for name, pattern in self._patterns
            for match in pattern.finditer(folded)
            if not _splits_a_word(folded, match.start()) and not _splits_a_word(folded, match.end())
        )
        spans, reached = [], 0
        for start, negative_end, name in found:
            if start >= reached:
                reached = -negative_end
                first, last = places[start], places[reached - 1] + 1
                if name in self._own or (name in self._parts and not text[first:last].islower()):
                    spans.append((first, last))
        return spans

    def replace(self, value: Any, label: str) -> Any:
        """In a text, or in every text within a JSON value."""
        if isinstance(value, str):
            return _replaced(value, self.spans(value), label)
        if isinstance(value, list):
            return [self.replace(item, label) for item in value]
        if isinstance(value, dict):
            return {key: self.replace(item, label) for key, item in value.items()}
        return value

    def replace_in_record(self, text: str, label: str) -> str:
        """The game stays the same game, even if they were called Tiger, or b2."""
        if not self.spans(text) and "\\u" not in text:
            return text
        if record := notation.verify(text).record:
            numbers = [n for n, name in enumerate(record.players, 1) if _folded([name]) <= self._own]
            text = notation.rename_players(text, dict.fromkeys(numbers, label))
        spans, game = self.spans(text), _game(text)
        if game and _game(_replaced(text, spans, label)) != game:
            spans = [span for span in spans if _game(_replaced(text, [span], label)) == game]
        return _replaced(text, spans, label)


def _game(text: str) -> object:
    record = notation.verify(text).record
    return record and (record.engine.slug, record.setup, record.legs, record.claimed)


def _folded(texts: Iterable[str]) -> set[str]:
    return {" ".join(fold(text).split()) for text in texts} - {""}


def _pattern(folded_names: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(" +".join(map(re.escape, name.split())) for name in folded_names) or "(?!)")


def _splits_a_word(text: str, at: int) -> bool:
    return 0 < at < len(text) and _is_in_word(text[at - 1]) and _is_in_word(text[at])


def _is_in_word(character: str) -> bool:
    is_letter = unicodedata.category(character)[0] in "LMN"
    return is_letter and not unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)


def _replaced(text: str, spans: list[Span], label: str) -> str:
    for start, end in reversed(spans):
        text = text[:start] + label + text[end:]
    return text

"""The piece letters of each language, and the move that a word stands for in it."""

import re
from collections.abc import Sequence

from clubs.speech import gettext_noop
from games.engines import Unreadable
from games.engines._chess import NULL_MOVE, Chess
from games.notation.words import NO_MOVE

_ENGLISH_LETTERS = "KQRBN"
_NULL_MOVES = (NULL_MOVE, "Z0")
_NUMBER_OR_GLYPH = re.compile(r"[0-9]{0,4}\.|\$[0-9]{1,3}")
_WITH_A_PIECE = re.compile("[KQRBN][a-h]?[1-8]?x?[a-h][1-8]|=[QRBN]")
_REMEMBERED_WORDS = 10_000
_LONGEST_REMEMBERED_WORD = 12


class Language(dict[str, str]):
    """Maps a word to its move, to `NO_MOVE`, or to "" for a number or a glyph. It remembers the words met."""

    def __init__(self, name: str, letters: str) -> None:
        self.name = name
        self.letters = letters  # for the king, queen, rook, bishop and knight
        foreign = dict.fromkeys(_ENGLISH_LETTERS, NO_MOVE)
        self._to_english = str.maketrans(foreign | dict(zip(letters, _ENGLISH_LETTERS, strict=True)))
        self._from_english = str.maketrans(_ENGLISH_LETTERS, letters)

    def __missing__(self, word: str) -> str:
        move = "" if _NUMBER_OR_GLYPH.fullmatch(word) else self.read(word)
        if len(word) <= _LONGEST_REMEMBERED_WORD:
            if len(self) >= _REMEMBERED_WORDS:
                self.clear()
            self[word] = move
        return move

    def read(self, word: str) -> str:
        if word in _NULL_MOVES:
            return NULL_MOVE
        try:
            return Chess().read_move(word.translate(self._to_english), "standard")
        except Unreadable:
            return NO_MOVE

    def in_english(self, word: str) -> str:
        return word.translate(self._to_english)

    def spell(self, san: str) -> str:
        return san.translate(self._from_english)

    def spell_within(self, sentence: str) -> str:
        return _WITH_A_PIECE.sub(lambda found: self.spell(found[0]), sentence)


ENGLISH = Language(gettext_noop("English"), _ENGLISH_LETTERS)
FRENCH = Language(gettext_noop("French"), "RDTFC")
LANGUAGES = (
    ENGLISH,
    Language(gettext_noop("German"), "KDTLS"),
    FRENCH,
    Language(gettext_noop("Spanish"), "RDTAC"),
    Language(gettext_noop("Dutch"), "KDTLP"),
)


def language_of(words: Sequence[str]) -> Language:
    """The language that reads most of these words; of equals, the first."""
    return min(LANGUAGES, key=lambda language: [language[word] for word in words].count(NO_MOVE))

"""Turns the words of a record into an engine's moves."""

import re
from functools import cache

from clubs.speech import gettext as _
from games.engines import PASS, RESIGN, Engine, Unreadable
from games.notation.tags import DASHES

NO_MOVE = "\0"
"""Stands in a list of moves for a word that is none."""

_MOVE_NUMBER = re.compile(r"[0-9]*[.…]+")
_REMEMBERED_WORDS = 20_000
_LONGEST_REMEMBERED_WORD = 30


def without_number(word: str) -> str:
    number = _MOVE_NUMBER.match(word)
    return word[number.end() :] if number else word


def tidy(word: str) -> str:
    return word if word.isascii() else word.translate(DASHES).replace("×", "x")


def read_word(engine: Engine, variant: str, word: str) -> str:
    """The move that a word without its number stands for, or `Unreadable`."""
    text = tidy(word).lower()
    if text in (PASS, "-", "--"):
        return PASS
    if text == RESIGN:
        if not engine.allows_resigning:
            raise Unreadable(_("No one resigns in %(game)s.") % {"game": engine.name})
        return RESIGN
    return engine.read_move(tidy(word) if engine.keeps_case else text, variant)


class Lexicon(dict[str, str]):
    """Maps a word to its move, to `NO_MOVE`, or to "" for a move number. It remembers the words met."""

    def __init__(self, engine: Engine, variant: str) -> None:
        self.engine = engine
        self.variant = variant

    def __missing__(self, word: str) -> str:
        text = without_number(word)
        try:
            move = text and read_word(self.engine, self.variant, text)
        except Unreadable:
            return NO_MOVE
        if len(word) <= _LONGEST_REMEMBERED_WORD:
            if len(self) >= _REMEMBERED_WORDS:
                self.clear()
            self[word] = move
        return move


@cache
def lexicon(engine: Engine, variant: str) -> Lexicon:
    return Lexicon(engine, variant)

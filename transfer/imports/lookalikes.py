"""Names that probably belong to one person."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from transfer.readers.text import plain

_MOST_COMPARED = 500


class Lookalikes:
    def __init__(self, names: Iterable[str]) -> None:
        self._by_initial: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for shelf in _shelves(name):
            self._by_initial[shelf].append(name)

    def of(self, name: str) -> str:
        """The name most like this one, or nothing."""
        others = [other for shelf in _shelves(name) for other in self._by_initial[shelf][:_MOST_COMPARED]]
        likeness, best = max(((_likeness(name, other), other) for other in others), default=(0, ""))
        return best if likeness >= 0.8 else ""


@lru_cache(maxsize=8192)
def _words(name: str) -> list[str]:
    return re.findall(r"\w+", plain(name))


def _shelves(name: str) -> set[tuple[str, str]]:
    """Names are compared only if they share an initial and their digits: p001 is not a slip for p002."""
    return {(word[0], re.sub(r"\D", "", name)) for word in _words(name)}


def _likeness(name: str, other: str) -> float:
    short, long = sorted((_words(name), _words(other)), key=lambda words: len("".join(words)))
    if sorted(short) == sorted(long):  # Smith, Jo
        return 1
    if len(short) == len(long) > 1 and set(short) & set(long) and all(map(str.startswith, long, short)):
        return 0.9  # J. Smith
    if short == long[: len(short)]:  # Jo
        return 0.8
    matcher = SequenceMatcher(None, "".join(short), "".join(long))
    return matcher.ratio() if matcher.quick_ratio() >= 0.8 else 0

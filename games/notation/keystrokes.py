"""Whether one word is a slip of the finger for another."""

from functools import lru_cache
from operator import ne


def one_slip_apart(typed: str, meant: str) -> bool:
    """Whether a character is wrong, missing or extra, or two neighbours have changed places."""
    if len(typed) == len(meant):
        wrong = sum(map(ne, typed, meant))
        return wrong <= 1 or (wrong == 2 and meant in _transpositions(typed))
    shorter, longer = (typed, meant) if len(typed) < len(meant) else (meant, typed)
    return len(longer) == len(shorter) + 1 and shorter in _omissions(longer)


@lru_cache(maxsize=1024)
def _transpositions(word: str) -> set[str]:
    return {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)}


@lru_cache(maxsize=1024)
def _omissions(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word))}

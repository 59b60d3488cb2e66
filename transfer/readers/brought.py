"""The ratings that a file's players bring."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from clubs.speech import gettext as _
from ratings import skill

from .history import BadRow, FileSeat, Match
from .text import quote

Key = TypeVar("Key", bound=Hashable)


def start_rating(cell: str) -> float | None:
    try:
        rating = skill.read_rating(cell)
    except ValueError:
        raise BadRow(_("the start_rating %(cell)s is not a number") % {"cell": quote(cell)}) from None
    if rating and not skill.LOWEST_BROUGHT <= rating <= skill.HIGHEST_BROUGHT:
        raise BadRow(
            _("the start_rating %(cell)s is not between %(lowest_brought)s and %(highest_brought)s")
            % {
                "cell": quote(cell),
                "lowest_brought": skill.LOWEST_BROUGHT,
                "highest_brought": skill.HIGHEST_BROUGHT,
            }
        )
    return rating


def brought_ratings(
    matches: Iterable[Match], key: Callable[[Match, FileSeat], Key | None]
) -> dict[Key, tuple[float, Match]]:
    """By the `key` of a game and a player, each with the match that gives it.

    One that is given after the player's first rated match does not count: it may reflect their results.
    """
    brought: dict[Key, tuple[float, Match]] = {}
    started: set[Key] = set()
    for match in matches:
        for seat in match.seats:
            if (who := key(match, seat)) is not None and who not in started:
                if seat.start_rating is not None:
                    brought.setdefault(who, (seat.start_rating, match))
                if not match.unrated:
                    started.add(who)
    return brought

"""Which columns name the players, where a row is a match."""

from collections import Counter

from clubs.speech import gettext as _

from . import words
from .description import Doubt, Role
from .headings import LAST
from .profiles import Profile, pools
from .readings import Evidence, Reading, titles
from .text import fold, loose


def find_names(reading: Reading) -> tuple[list[Profile], bool]:
    """The columns that name the players, and whether they stand in finishing order."""
    headed = [column for column in reading.free if is_headed_as_names(column)]
    if texts := [column for column in headed if column.is_text]:
        # `Red` may hold the score of `Red 1` and `Red 2`. But `1st` beside `2nd` holds names, even 007.
        placed = {order_of(column) for column in texts if is_a_place(column)}
        headed = [
            column
            for column in headed
            if not column.is_numeric
            or (placed and column.heading.is_place and order_of(column) not in placed)
        ]
    places = [column for column in headed if is_a_place(column)]
    partners = [column for column in headed if column.heading.member and not side_word(column)]
    players = _without_rivals([column for column in headed if column not in places + partners])
    if all(column.is_numeric for column in places) and not any(c.heading.order == LAST for c in places):
        places = []
    orders = {order_of(column) for column in places}
    has_figures = any(c.heading.side and c.heading.role in (Role.SCORE, Role.RANK) for c in reading.free)
    if orders == {1} and players and all(column.heading.order > 1 for column in players):
        names, in_order = places + players, True  # `Winner, Player 2, Player 3`
    elif len(orders) > 1 and (len(players) < 2 or not (LAST in orders or has_figures)):
        names, in_order = _without_rivals(places), True
    else:
        names, in_order = players, False
    # `Red` or `Captain` may only say which of the players that was.
    ordered = [column for column in names if order_of(column)]
    names = [c for c in names + partners if c in ordered or c.share_repeating(ordered) < 0.9]
    candidates = [column for column in reading.unexplained if column.is_text]
    reading.for_players = Evidence.HEADINGS
    if len(names) < 2:
        # `Corp` may hold corporations, or the names that recur under `Runner`.
        parts = [] if names else [c for c in reading.headed(Role.ROLE) if c.is_text]
        found = pools(sorted(names + candidates + parts, key=lambda column: column.index))
        found = [pool for pool in found if not set(pool) <= set(parts)]
        if not found:
            return [], False
        reading.for_players, names = Evidence.CELLS, found[0]
    people = set[str]().union(*(column.everyone for column in names))
    for column in candidates:
        is_kin = column.share_among(people) >= 0.25 or _is_headed_alike(column, names, reading.for_players)
        if column not in names and is_kin and column.share_repeating(names) < 0.1:
            names.append(column)
    if reading.for_players is Evidence.CELLS:
        names.sort(key=lambda column: column.index)
        reading.notes.append(
            _("Taken for the players, by the cells: %(columns)s.") % {"columns": titles(names)}
        )
        reading.doubt(Doubt.NAMES, [c for c in candidates if c not in names and _may_be_a_seat(c, names)])
    return sorted(names, key=lambda column: column.index), in_order


def _is_headed_alike(column: Profile, names: list[Profile], evidence: Evidence) -> bool:
    """A short log may not repeat a name, but `L2` still goes with `L1`, as a merged heading's halves do."""
    if not column.title:
        return any(not name.title for name in names) and any(name.index + 1 == column.index for name in names)
    return evidence is Evidence.CELLS and any(
        column.heading.words[:1] == name.heading.words[:1] or max(len(column.title), len(name.title)) <= 2
        for name in names
    )


def _may_be_a_seat(column: Profile, names: list[Profile]) -> bool:
    sides = {loose(name.title) for name in names} | {word for name in names for word in name.heading.words}
    return column.share_repeating(names) < 0.5 and column.share_among(sides) < 0.5


def is_headed_as_names(column: Profile) -> bool:
    heading = column.heading
    if heading.role is Role.RANK:  # `Place 1` holds the winner's name, while `Rank 1` may hold a number.
        is_numbered = heading.side.isdigit() and not heading.has(words.PLAYER - {"name"})
        return is_numbered and not column.mostly(lambda cell: cell[0].isdigit())
    if heading.role is Role.TEAM:
        return not heading.side and column.is_text
    if heading.role is Role.WINNER:
        return True
    if heading.role is not Role.PLAYER:
        return False
    if not heading.side and column.is_marks:  # `Mate` may say how a game of chess ended.
        return False
    may_be_numbers = heading.side and ((heading.order and heading.priority > 1) or heading.has(words.TEAM))
    return not column.is_marks or not column.is_numeric if may_be_numbers else not column.is_numeric


def is_a_place(column: Profile) -> bool:
    return column.heading.is_place or column.heading.role in (Role.RANK, Role.WINNER)


def order_of(column: Profile) -> int:
    return 1 if column.heading.role is Role.WINNER else column.heading.order


def side_word(column: Profile) -> str:
    return "won" if column.heading.role is Role.WINNER else column.heading.side


def _without_rivals(columns: list[Profile]) -> list[Profile]:
    """Of `Team 1` and `Player 1`, or of `1st` and `Winner`, only one names the player."""
    times = Counter(fold(column.title) for column in columns)
    has_a_first = any(column.heading.order == 1 and column.heading.priority > 1 for column in columns)
    sided = {column.heading.side for column in columns} - {""}
    kept: list[Profile] = []
    for column in sorted(columns, key=_precedence):
        heading = column.heading
        rivals = [other for other in kept if order_of(other) == order_of(column)]
        if heading.member or times[fold(column.title)] > 1:
            is_kept = column.share_repeating(kept) < 0.9 or not heading.is_place or len(column.filled) < 3
        elif not side_word(column):
            is_kept = (heading.role is Role.PLAYER or sided == {"opponent"}) and not (
                has_a_first or (len(sided) > 1 and heading.priority < 2)
            )
            is_kept = is_kept and not any(not (other.heading.side or other.heading.member) for other in kept)
        elif heading.priority < 2 and heading.role is Role.PLAYER:
            is_kept = not any(
                side_word(other) == side_word(column) or other.heading.order for other in rivals
            )
            is_kept = is_kept or all(  # `Team 1, Partner 1`
                other.heading.has(words.PARTNER) and column.share_among(other.everyone) for other in rivals
            )
        else:
            is_kept = not (order_of(column) and any(not other.heading.member for other in rivals))
            is_kept = is_kept or (heading.side == "opponent" and column.share_repeating(kept) < 0.5)
        if is_kept:
            kept.append(column)
    return sorted(kept, key=lambda column: column.index)


def _precedence(column: Profile) -> tuple[bool, ...]:
    """`1st` comes before `Winner`, and that before `Winning team`. `First player` may say who began."""
    heading = column.heading
    return (
        not side_word(column),
        heading.priority < 2,
        heading.role is not Role.WINNER,
        heading.has({"first"}),
    )

"""What holds for a match from any file."""

import datetime as dt
from collections.abc import Sequence

from clubs import names
from clubs.speech import gettext as _

from . import limits
from .history import BadRow, FileSeat, Match
from .packed import Packed
from .text import fold, quote


def check_seats(seats: Sequence[FileSeat], *, advice: str = "") -> None:
    if len(seats) > limits.MAX_SEATS:
        raise BadRow(_("it is over the limit of %(limit)s players in a match") % {"limit": limits.MAX_SEATS})
    seen = set()
    for seat in seats:
        if len(seat.name) > names.MAX_LENGTH:
            raise BadRow(
                _("the name %(name)s is over the limit of %(limit)s characters")
                % {"name": quote(seat.name), "limit": names.MAX_LENGTH}
            )
        person = seat.player_id or fold(seat.name)
        if person and person in seen:
            raise BadRow(
                _("%(name)s is in two seats of one match%(advice)s")
                % {"name": quote(seat.name), "advice": advice}
            )
        seen.add(person)


def why_unrated(seats: Sequence[FileSeat]) -> str:
    """The reason that the seats alone give for leaving a match out of the ratings."""
    if len(seats) < 2:
        return "solo"
    if seats[0].team and has_teams(seats) and len({fold(seat.team) for seat in seats}) == 1:
        return "teams"  # with no one to play against
    return "anonymous" if sum(not seat.is_guest for seat in seats) < 2 else ""


def has_teams(seats: Sequence[FileSeat]) -> bool:
    """Teams whose members are ranked apart are only labels."""
    teams = [fold(seat.team) for seat in seats if seat.team]
    if len(set(teams)) == len(teams):
        return False
    return len({(fold(seat.team), seat.rank) for seat in seats if seat.team}) == len(set(teams))


def in_order_played(matches: Packed[Match]) -> Packed[Match]:
    """By date, then by time on days when every match has one, and otherwise as given."""
    moments, untimed = [], set()
    for match in matches:
        moments.append(dt.datetime.combine(match.date, match.time or dt.time.min))
        if match.time is None:
            untimed.add(match.date)
    for at, moment in enumerate(moments):
        if moment.date() in untimed:
            moments[at] = dt.datetime.combine(moment, dt.time.min)
    return matches.sorted_by(moments)

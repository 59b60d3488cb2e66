"""What mending offers."""

from typing import Any, NamedTuple

from clubs.speech import gettext as _

MAX_SUGGESTIONS = 3


class Suggestion(NamedTuple):
    """What to write in place of a written move. `replace_move` applies it.

    `text` is one whole move. Only in PGN may it be several, which puts in those that were left out, or none,
    which strikes out a pair of moves that was written twice.
    """

    leg: int
    move: int
    text: str
    replaces: str
    gives_claimed_result: bool
    message: str

    def as_json(self) -> dict[str, Any]:
        return self._asdict()


def did_you_mean(move: str, written: str, place: str) -> str:
    """`place` is empty for the move at which the record fails."""
    return (
        _("Did you mean %(move)s for %(written)s at %(place)s?")
        % {"move": move, "written": written, "place": place}
        if place
        else _("Did you mean %(move)s?") % {"move": move}
    )

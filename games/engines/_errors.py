"""What an engine can refuse."""

from clubs.speech import gettext as _


class UnknownGame(LookupError):
    """No engine has this slug or name."""


class Unreadable(ValueError):
    """Text that is no move or deal of the game, whatever the position. Its argument is a sentence."""


class IllegalMove(ValueError):
    """A readable move that the rules do not allow now.

    `rule` is the rule's code, and `reason` ends a sentence that starts with the move: "takes a filled spot".
    `at` names the places on the board that show why. When left-out passes leave open whose move it was,
    and the rest of the record does not tell, it is reported for the one whose refusal has the highest `fit`.
    """

    def __init__(self, rule: str, reason: str, at: tuple[str, ...] = (), fit: int = 0) -> None:
        self.rule = rule
        self.reason = reason
        self.at = at
        self.fit = fit

    def about(self, move: str) -> str:
        # Translators: "4@b2n takes a spot that is already filled." Each reason is a message of its own.
        return _("%(move)s %(reason)s.") % {"move": move, "reason": self.reason}

    def __str__(self) -> str:
        return self.about(_("The move"))

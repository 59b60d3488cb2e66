"""What can be wrong with a record."""

from typing import Any, NamedTuple

from clubs.speech import in_quotes

MAX_BYTES = 256 * 1024
MAX_MOVES = 5000
MAX_DEPTH = 50  # of variations within variations
TOO_DEEP = "too-deep"
TOO_LARGE = "too-large"
TOO_MANY_MOVES = "too-many-moves"


class Problem(NamedTuple):
    """Why a record is illegal or unreadable. `message` may name a player; store the other fields."""

    code: str  # the rule broken, or the kind of unreadable text
    message: str
    line: int
    leg: int | None = None
    move: int | None = None  # among the leg's written moves, from 1
    player: int | None = None  # only for an illegal move
    at: tuple[str, ...] = ()  # the places on the board that show why

    def as_json(self) -> dict[str, Any]:
        kind = "code" if self.player is None else "rule"
        fields = {"leg": self.leg, "move": self.move, "player": self.player, kind: self.code}
        fields |= {"line": self.line, "message": self.message}
        return {name: value for name, value in fields.items() if value is not None}


class UnreadableRecord(ValueError):
    """The parser's own error. `offset` is where in the text the trouble starts."""

    def __init__(self, code: str, cause: str, offset: int = 0) -> None:
        super().__init__(cause)
        self.code = code
        self.offset = offset


def quoted(text: str) -> str:
    """Someone's text, short and printable enough for a message."""
    shown = "".join(char if char.isprintable() else "\ufffd" for char in text[:40])
    return in_quotes(f"{shown}…" if len(text) > 40 else shown)

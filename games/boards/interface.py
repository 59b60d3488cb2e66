"""What a game provides in order to be seen and tapped."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Generic, TypeVar

from django.utils.translation import gettext as _

from games.engines import State

GameState = TypeVar("GameState", bound=State)


@dataclass(frozen=True)
class Scene(Generic[GameState]):
    """A position, and what a page wants to show about it."""

    state: GameState
    viewer: int | None = None
    """The player from whose seat it is seen. With none, it is seen as the notation names it."""
    last_move: str = ""
    """The move that led here."""
    bad_move: str = ""
    """A move that the player on turn wrote down and may not make."""
    bad_places: tuple[str, ...] = ()
    """The places that show why not: `IllegalMove.at`."""
    recording: bool = False
    """Whether the next move is to be tapped in."""
    hint: str = ""
    """A legal move to suggest to the player on turn."""
    waiting: int | None = None
    """The player whose own screen this is, while they may not move. Their hand alone is wanted."""


class Board(Generic[GameState]):
    """Draws one game. As it stands it is the plain board, with a button for each legal move.

    Markup goes into the page as it is. It may have no inline style or script. The classes `seat-1` to
    `seat-4` set `currentColor` to a player's colour.
    """

    turns_round: bool = False
    """Whether `draw` heeds `Scene.viewer`."""

    def draw(self, scene: Scene[GameState]) -> str:
        """The position, as a rule in one `<svg>` with a `viewBox`."""
        has_words = type(scene.state).__str__ is not object.__str__
        return f"<pre>{escape(str(scene.state))}</pre>" if has_words else ""

    def draw_hands(self, scene: Scene[GameState]) -> str:
        """Markup for the pieces that are not on the board."""
        return ""

    def taps(self, state: GameState, move: str) -> Sequence[str]:
        """What a player taps, in order, to make this legal move.

        Each is the `data-tap="…"` of something drawn, or else the label of a button that the page supplies.
        No move's taps may begin with all of another's. From the third on, a tap that leaves no choice is
        not asked for.
        """
        return (move,)

    def meant(self, state: GameState, taps: Sequence[str]) -> Sequence[str]:
        """The moves, as they would be typed, that a player may have meant by taps whose last is barred.

        The page gives the engine's reason against the one with the highest `IllegalMove.fit`.
        """
        return taps[-1:]

    def describe(self, before: GameState, move: str, after: GameState, names: Sequence[str]) -> str:
        """What a move did, in plain text. The page words passes and resignations, and adds the points."""
        return _("%(name)s played %(move)s.") % {"name": names[before.turn - 1], "move": move}

    def legend(self) -> Sequence[str]:
        """Sentences on what the drawing's signs mean, in plain text."""
        return ()

    def remark(self, state: GameState) -> str:
        """A short sentence on the position, such as "Check.", in plain text."""
        return ""

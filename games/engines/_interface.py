"""What every game provides."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from math import inf
from operator import add, neg
from random import Random
from types import MappingProxyType
from typing import Final, NamedTuple, Self

from clubs.speech import gettext as _

PASS: Final = "pass"
RESIGN: Final = "resign"


class Setup(NamedTuple):
    """All that is settled before a match's first move. `deal` holds record tags, such as `Layout`."""

    variant: str
    players: int
    deal: Mapping[str, str] = MappingProxyType({})
    edition: int = 1


class Seat(NamedTuple):
    """Where a player sits in one leg. `place` is empty in a game whose seats have no names."""

    player: int
    place: str = ""


class ScoreItem(NamedTuple):
    """One line of a player's score."""

    player: int
    label: str
    points: float


class Outcome(NamedTuple):
    """Scores and competition ranks (1, 1, 3), in player order."""

    scores: tuple[float, ...]
    ranks: tuple[int, ...]


class State(ABC):
    """One leg in play. It changes in place; `copy` it to keep a position."""

    turn: int
    """The player on turn."""

    resigned: int | None = None
    """The player who resigned, in a game that allows it."""

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether the leg has ended."""

    @abstractmethod
    def legal_moves(self) -> list[str]:
        """Each move open to the player on turn, once, in a fixed order; none when the leg is over.

        `PASS` is listed where it is allowed. `RESIGN` never is: see `Engine.allows_resigning`.
        """

    @abstractmethod
    def play(self, move: str) -> None:
        """Make a move from `legal_moves` or `Engine.read_move`, or raise `IllegalMove` and change nothing.

        `PASS` may be tried in any game, and any move may be tried after the end (rule `game-over`).
        """

    @abstractmethod
    def scores(self) -> tuple[float, ...]:
        """This leg's scores as they stand."""

    def name_move(self, move: str) -> str:
        """A move from `Engine.read_move` as `legal_moves` would list it, in a game where only the position
        can tell: in chess, g1f3 is Nf3. It may raise `IllegalMove`, as `play` would.
        """
        return move

    def score_items(self) -> list[ScoreItem]:
        """The lines that add up to `scores`."""
        return [ScoreItem(player, _("Points"), score) for player, score in enumerate(self.scores(), 1)]

    def playout_move(self, rng: Random) -> str:
        """A random legal move in a leg that is not over, for the games that the computer plays in thought.

        Override it to save listing every move. It may favour the moves that a sensible player would.
        """
        return rng.choice(self.legal_moves())

    def copy(self) -> Self:
        return copy.deepcopy(self)


class Engine(ABC):
    """A game. It holds no position, so one instance serves every match."""

    slug: str
    name: str
    player_counts: tuple[int, ...]
    other_names: tuple[str, ...] = ()
    """What clubs call it in other languages. A game that is added under one of them gets the engine."""
    variants: tuple[str, ...] = ("standard",)
    """The first is meant when a record names none."""
    editions: tuple[int, ...] = (1,)
    """Editions of the rulings, oldest first. `start` must go on playing each of them."""
    deal_tags: tuple[str, ...] = ()
    """The tags that a record needs to set a match up."""
    is_strict: bool = True
    """Whether every match must fit the engine. If not, the game is a club's own, which takes any name,
    scoring, variant and number of players: only a match with a record must fit."""
    lowest_wins: bool = False
    allows_resigning: bool = False
    """Whether the player on turn may play `RESIGN`."""
    record_format: str = "gamut"
    """The format of its records, which is also their files' extension. Chess has "pgn"."""
    keeps_case: bool = False
    """Whether `read_move` gets a word as it was typed, and not in lower case."""
    fractional_scores: bool = False
    """Whether a score may be such as 6.5."""
    declared_results: tuple[tuple[float, ...], ...] = ()
    """The scores with which players may end a match that the board has not ended, as by agreeing a draw."""
    computer_plays: bool = True
    """Whether the computer may play and give hints. It suits games in which random play says something."""

    @abstractmethod
    def start(self, setup: Setup, leg: int = 1) -> State:
        """The opening position of a leg. No leg depends on the play of another."""

    @abstractmethod
    def read_move(self, text: str, variant: str) -> str:
        """The canonical notation of a typed move, or `Unreadable`.

        Records hand over one word, in lower case unless `keeps_case`. They read `PASS` and `RESIGN`
        themselves.
        """

    def spellings(self, move: str, variant: str) -> Sequence[str]:
        """The ways to type a move, canonical first. Mending looks for slips in each of them."""
        return (move,)

    def deal(self, variant: str, rng: Random) -> dict[str, str]:
        """A random value for each of `deal_tags`."""
        return {}

    def read_deal(self, tag: str, text: str, variant: str) -> str:
        """The canonical form of one of `deal_tags`, or `Unreadable`."""
        return text

    def legs(self, players: int) -> int:
        """How many legs make a match."""
        return 1

    def seating(self, players: int, leg: int = 1) -> tuple[Seat, ...]:
        """Who sits where in a leg, in order of play: the first opens."""
        return tuple(Seat(player) for player in range(1, players + 1))

    def outcome(self, legs: Sequence[State]) -> Outcome:
        """The totals and ranks after these legs, finished or not. Whoever resigned ranks last."""
        scores = legs[0].scores()
        for leg in legs[1:]:
            scores = tuple(map(add, scores, leg.scores()))
        merits: list[float] = list(map(neg, scores) if self.lowest_wins else scores)
        for leg in legs:
            if leg.resigned:
                merits[leg.resigned - 1] = -inf
        best_first = sorted(merits, reverse=True)
        return Outcome(scores, tuple([best_first.index(merit) + 1 for merit in merits]))

    @property
    def translated_name(self) -> str:
        """For pages. Records keep `name`, and so does a club's game with a strict engine."""
        return _(self.name)

    def __repr__(self) -> str:
        return f"<Engine {self.slug}>"

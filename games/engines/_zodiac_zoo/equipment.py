"""The cards, chips and grid of each variant.

Cards are numbered in reading order, as the `Layout` tag lists them. An animal is the number of its
card, with two more for the pandas.
"""

from collections.abc import Iterable
from operator import itemgetter

from clubs.speech import gettext_noop

PANDA, BAD_PANDA = 13, 14
_ZODIAC = (
    gettext_noop("Rat"),
    gettext_noop("Ox"),
    gettext_noop("Tiger"),
    gettext_noop("Rabbit"),
    gettext_noop("Dragon"),
    gettext_noop("Snake"),
    gettext_noop("Horse"),
    gettext_noop("Goat"),
    gettext_noop("Monkey"),
    gettext_noop("Rooster"),
    gettext_noop("Dog"),
    gettext_noop("Pig"),
)
ANIMAL_NAMES = dict(enumerate(_ZODIAC, 1)) | {
    PANDA: gettext_noop("Panda"),
    BAD_PANDA: gettext_noop("Bad Panda"),
}
SYMBOLS = {animal: str(animal) for animal in ANIMAL_NAMES} | {PANDA: "P", BAD_PANDA: "B"}
ANIMALS_BY_SYMBOL = {symbol: animal for animal, symbol in SYMBOLS.items()}

# Each side with the step, in files and ranks, to the card across it, and that card's name for it.
_SIDES = (("n", 0, 1, "s"), ("e", 1, 0, "w"), ("s", 0, -1, "n"), ("w", -1, 0, "e"))


class Equipment:
    """What one variant is played with, and the tables that follow from its grid."""

    def __init__(self, size: int, pairs: int, pandas: Iterable[int], faces: int, chips_per_face: int) -> None:
        self.size = size
        self.deck = sorted(
            SYMBOLS[animal] for animal in [*range(1, pairs + 1), *range(1, pairs + 1), *pandas]
        )
        self.faces = range(1, faces + 1)
        self.chips_per_face = chips_per_face
        self.squares = [(file, rank) for rank in reversed(range(size)) for file in range(size)]
        self.card_names = [f"{'abcde'[file]}{rank + 1}" for file, rank in self.squares]

        self.spot_names: list[tuple[str, ...]] = []  # the written name first
        self.spot_cards: list[tuple[int, int]] = []  # an outer spot has its one card twice
        self._lay_spots()
        # From a value for each card, these pick one for each spot.
        self.of_first_card = itemgetter(*[first for first, _ in self.spot_cards])
        self.of_second_card = itemgetter(*[second for _, second in self.spot_cards])
        self.spots = {name: spot for spot, names in enumerate(self.spot_names) for name in names}
        self.card_spots = [tuple(self.spots[card + side] for side in "nesw") for card in self.card_names]
        self.bonuses = [int(first == second) for first, second in self.spot_cards]
        # From each spot, a tour of them all. Its stride leaves the card, and divides no grid's count.
        count = len(self.spot_cards)
        self.tours = [[(start + 7 * step) % count for step in range(count)] for start in range(count)]

        self.moves_by_spot = [
            {face: f"{face}@{names[0]}" for face in self.faces} for names in self.spot_names
        ]
        self.placements = {
            move: (face, spot, face + self.bonuses[spot])
            for spot, moves in enumerate(self.moves_by_spot)
            for face, move in moves.items()
        }

    def _lay_spots(self) -> None:
        cards = {square: card for card, square in enumerate(self.squares)}
        for (file, rank), card in cards.items():
            for side, files, ranks, far_side in _SIDES:
                name = self.card_names[card] + side
                neighbour = cards.get((file + files, rank + ranks))
                if neighbour is None:
                    self.spot_names.append((name,))
                    self.spot_cards.append((card, card))
                elif side in "ne":  # The southern or western card names an inner spot.
                    self.spot_names.append((name, self.card_names[neighbour] + far_side))
                    self.spot_cards.append((card, neighbour))


EQUIPMENT = {
    "standard": Equipment(size=5, pairs=12, pandas=[PANDA], faces=5, chips_per_face=6),
    "small": Equipment(size=4, pairs=8, pandas=[], faces=4, chips_per_face=5),
    "two-pandas": Equipment(size=4, pairs=7, pandas=[PANDA, BAD_PANDA], faces=4, chips_per_face=5),
}

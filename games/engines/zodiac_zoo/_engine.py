"""Zodiac Zoo's deal and notation."""

import re
from collections.abc import Sequence
from random import Random

from games.engines._errors import Unreadable
from games.engines._interface import PASS, RESIGN, Engine, Setup
from games.engines.zodiac_zoo._equipment import (
    ANIMAL_NAMES,
    ANIMALS_BY_SYMBOL,
    BAD_PANDA,
    EQUIPMENT,
    PANDA,
    SYMBOLS,
)
from games.engines.zodiac_zoo._state import ZooState

_MOVE = re.compile(r"([0-9]{1,3})@?([a-z][0-9]{1,3})([nesw])")
_PANDA_IN_TWO_WORDS = re.compile(r"(good|bad)[\s_-]+panda")
_ANIMALS_BY_WORD = (
    {symbol.lower(): animal for animal, symbol in SYMBOLS.items()}
    | {name.lower(): animal for animal, name in ANIMAL_NAMES.items()}
    | {"goodpanda": PANDA, "badpanda": BAD_PANDA}
)


class ZodiacZoo(Engine):
    slug = "zodiac-zoo"
    name = "Zodiac Zoo"
    player_counts = (2,)
    variants = tuple(EQUIPMENT)
    deal_tags = ("Layout",)
    allows_resigning = True

    def start(self, setup: Setup, leg: int = 1) -> ZooState:
        symbols = setup.deal["Layout"].replace("/", " ").split()
        return ZooState(EQUIPMENT[setup.variant], [ANIMALS_BY_SYMBOL[symbol] for symbol in symbols])

    def read_move(self, text: str, variant: str) -> str:
        text = text.lower()
        if text in (PASS, RESIGN):
            return text
        match = _MOVE.fullmatch(text)
        if not match:
            raise Unreadable("A move is a chip, a card and a side, such as 4@b2n.")
        face, card, side = match.groups()
        equipment = EQUIPMENT[variant]
        spot = equipment.spots.get(card + side)
        if spot is None:
            raise Unreadable(f"The {variant} grid has no card {card}.")
        return f"{int(face)}@{equipment.spot_names[spot][0]}"

    def spellings(self, move: str, variant: str) -> Sequence[str]:
        equipment = EQUIPMENT[variant]
        if move not in equipment.placements:
            return (move,)
        face, spot, _ = equipment.placements[move]
        return [f"{face}{sign}{name}" for sign in ("@", "") for name in equipment.spot_names[spot]]

    def deal(self, variant: str, rng: Random) -> dict[str, str]:
        equipment = EQUIPMENT[variant]
        return {"Layout": _write_layout(rng.sample(equipment.deck, len(equipment.deck)), equipment.size)}

    def read_deal(self, tag: str, text: str, variant: str) -> str:
        size, deck = EQUIPMENT[variant].size, EQUIPMENT[variant].deck
        text = text.lower().replace(",", " ")
        if "panda" in text:
            text = _PANDA_IN_TWO_WORDS.sub(r"\1panda", text)
        rows = [row.split() for row in text.split("/")]
        if list(map(len, rows)) != [size] * size:
            raise Unreadable(f"The {variant} layout needs {size} rows of {size} cards, with / between rows.")
        try:
            animals = [_ANIMALS_BY_WORD[word] for row in rows for word in row]
        except KeyError as error:
            raise Unreadable(f"The layout has “{error.args[0][:20]}”, which is no animal.") from None
        if sorted(animals) != deck:
            extra = next(animal for animal in animals if animals.count(animal) > deck.count(animal))
            short = next(animal for animal in deck if animals.count(animal) < deck.count(animal))
            raise Unreadable(
                f"The layout has {animals.count(extra)} of the {ANIMAL_NAMES[extra]} and "
                f"{animals.count(short)} of the {ANIMAL_NAMES[short]}; "
                f"the {variant} game has {deck.count(extra)} and {deck.count(short)}."
            )
        return _write_layout(animals, size)


def _write_layout(animals: list[int], size: int) -> str:
    symbols = [SYMBOLS[animal] for animal in animals]
    return " / ".join([" ".join(symbols[start : start + size]) for start in range(0, len(symbols), size)])

"""Zodiac Zoo's deal and notation."""

import re
from collections.abc import Sequence
from random import Random

from clubs.speech import gettext as _
from games.engines._errors import Unreadable
from games.engines._interface import PASS, RESIGN, Engine, Setup
from games.engines._setups import check_setup
from games.engines._zodiac_zoo.equipment import (
    ANIMAL_NAMES,
    ANIMALS_BY_SYMBOL,
    BAD_PANDA,
    EQUIPMENT,
    PANDA,
    SYMBOLS,
)
from games.engines._zodiac_zoo.state import ZooState

_MOVE = re.compile(r"([0-9]{1,3})@?([a-z][0-9]{1,3})([nesw])")
_PANDA_IN_TWO_WORDS = re.compile(r"(good|bad)[\s_-]+panda")
_SYMBOLS_BY_WORD = (
    {symbol.lower(): symbol for symbol in SYMBOLS.values()}
    | {name.lower(): SYMBOLS[animal] for animal, name in ANIMAL_NAMES.items()}
    | {"goodpanda": SYMBOLS[PANDA], "badpanda": SYMBOLS[BAD_PANDA], "/": "/"}
)


class ZodiacZoo(Engine):
    slug = "zodiac-zoo"
    name = "Zodiac Zoo"
    player_counts = (2,)
    variants = tuple(EQUIPMENT)
    deal_tags = ("Layout",)
    allows_resigning = True

    def start(self, setup: Setup, leg: int = 1) -> ZooState:
        check_setup(self, setup, leg)
        equipment = EQUIPMENT[setup.variant]
        symbols = setup.deal.get("Layout", "").replace("/", " ").split()
        if sorted(symbols) != equipment.deck:
            raise ValueError(f"The deal needs a {setup.variant} Layout, from `deal` or `read_deal`.")
        return ZooState(equipment, list(map(ANIMALS_BY_SYMBOL.__getitem__, symbols)))

    def read_move(self, text: str, variant: str) -> str:
        text = text.lower()
        if text in (PASS, RESIGN):
            return text
        match = _MOVE.fullmatch(text)
        if not match:
            raise Unreadable(_("A move is a chip, a card and a side, such as 4@b2n."))
        face, card, side = match.groups()
        equipment = EQUIPMENT[variant]
        spot = equipment.spots.get(card + side)
        if spot is None:
            raise Unreadable(
                _("The %(variant)s grid has no card %(card)s.") % {"variant": variant, "card": card}
            )
        return f"{int(face)}@{equipment.spot_names[spot][0]}"

    def spellings(self, move: str, variant: str) -> Sequence[str]:
        equipment = EQUIPMENT[variant]
        if move not in equipment.placements:
            return (move,)
        face, spot, _ = equipment.placements[move]
        return [f"{face}{sign}{name}" for sign in ("@", "") for name in equipment.spot_names[spot]]

    def deal(self, variant: str, rng: Random) -> dict[str, str]:
        size, deck = EQUIPMENT[variant].size, EQUIPMENT[variant].deck
        cards = rng.sample(deck, len(deck))
        return {"Layout": " / ".join(" ".join(cards[at : at + size]) for at in range(0, len(cards), size))}

    def read_deal(self, tag: str, text: str, variant: str) -> str:
        size, deck = EQUIPMENT[variant].size, EQUIPMENT[variant].deck
        text = text.lower().replace(",", " ").replace("/", " / ")
        if "panda" in text:
            text = _PANDA_IN_TWO_WORDS.sub(r"\1panda", text)
        try:
            symbols = [_SYMBOLS_BY_WORD[word] for word in text.split()]
        except KeyError as error:
            word = error.args[0][:20]
            raise Unreadable(
                _("The layout has %(word)s, which is no animal.") % {"word": repr(word)}
            ) from None
        cards = symbols.copy()
        del cards[size :: size + 1]
        if len(cards) != len(deck) or "/" in cards or symbols[size :: size + 1] != ["/"] * (size - 1):
            raise Unreadable(
                _("The %(variant)s layout needs %(size)s rows of %(size)s cards, with / between rows.")
                % {"variant": variant, "size": size}
            )
        if sorted(cards) != deck:
            extra = next(card for card in cards if cards.count(card) > deck.count(card))
            short = next(card for card in deck if cards.count(card) < deck.count(card))
            raise Unreadable(
                _(
                    "The layout has %(count)s of the %(animal)s and %(other_count)s of the "
                    "%(other_animal)s; the %(variant)s game has %(third_count)s and %(fourth_count)s."
                )
                % {
                    "count": cards.count(extra),
                    "animal": _(ANIMAL_NAMES[ANIMALS_BY_SYMBOL[extra]]),
                    "other_count": cards.count(short),
                    "other_animal": _(ANIMAL_NAMES[ANIMALS_BY_SYMBOL[short]]),
                    "variant": variant,
                    "third_count": deck.count(extra),
                    "fourth_count": deck.count(short),
                }
            )
        return " ".join(symbols)

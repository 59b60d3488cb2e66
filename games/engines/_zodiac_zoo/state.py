"""Zodiac Zoo's play and score."""

from collections.abc import Iterator
from operator import or_
from random import Random
from typing import NamedTuple, Self

from clubs.speech import gettext as _
from games.engines._errors import IllegalMove, Unreadable
from games.engines._interface import PASS, RESIGN, ScoreItem, State
from games.engines._zodiac_zoo.equipment import ANIMAL_NAMES, BAD_PANDA, PANDA, SYMBOLS, Equipment

PAIR_BONUS = 5


class Chip(NamedTuple):
    player: int
    face: int
    worth: int  # one more than the face on an outer spot


class Spot(NamedTuple):
    name: str  # as written: "c3n"
    cards: tuple[str, ...]  # the one or two cards that it touches
    chip: Chip | None
    barred_for: tuple[int, ...]  # the players whose next chip may not go on this empty spot


class Card(NamedTuple):
    name: str  # "c3"
    file: int  # from 0 at the left
    rank: int  # from 0 at the bottom
    animal: str  # "Tiger"
    symbol: str  # as in the layout: "3", "P" or "B"
    value: int  # a panda's follows its chips, and the bad panda's is negative
    spots: tuple[str, ...]  # north, east, south, west
    totals: tuple[int, int]  # the worth of each player's chips round it
    surrounded: bool
    winner: int | None  # none until it is surrounded, and none on a tie
    barred_for: tuple[int, ...]


class ZooState(State):
    """A game in play. `size`, `cards`, `spots` and `hand` describe it for a drawing."""

    def __init__(self, equipment: Equipment, animals: list[int]) -> None:
        self.turn = 1
        self.resigned = None
        self._equipment = equipment
        self._placements = equipment.placements
        self._animals = animals
        # Sets of animals are bit masks: those that each spot touches, and those barred to each player.
        bits = [1 << animal for animal in animals]
        self._touches = list(map(or_, equipment.of_first_card(bits), equipment.of_second_card(bits)))
        self._barred = [0, 0, 0]
        # The worth of the chip on each spot: positive for player 1, negative for player 2, 0 for none.
        self._bids = [0] * len(equipment.spot_cards)
        hand = [0] + [equipment.chips_per_face] * len(equipment.faces)
        self._hands = [[], hand, hand.copy()]  # by player, then by face

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._barred = self._barred.copy()
        twin._bids = self._bids.copy()
        twin._hands = [hand.copy() for hand in self._hands]
        return twin

    @property
    def is_over(self) -> bool:
        return self.resigned is not None or all(self._bids)

    def legal_moves(self) -> list[str]:
        if self.is_over:
            return []
        faces = [face for face, count in enumerate(self._hands[self.turn]) if count]
        moves = self._equipment.moves_by_spot
        return [moves[spot][face] for spot in self._open_spots() for face in faces] or [PASS]

    def playout_move(self, rng: Random) -> str:
        bids, touches, barred = self._bids, self._touches, self._barred[self.turn]
        hand = self._hands[self.turn]
        for spot in self._equipment.tours[int(rng.random() * len(bids))]:
            if not bids[spot] and not touches[spot] & barred:
                chip = rng.random() * sum(hand)
                for face in self._equipment.faces:
                    chip -= hand[face]
                    if chip < 0:
                        return self._equipment.moves_by_spot[spot][face]
        return PASS

    def play(self, move: str) -> None:
        try:
            face, spot, worth = self._placements[move]
        except KeyError:
            self._play_no_chip(move)
            return
        player = self.turn
        hand = self._hands[player]
        touched = self._touches[spot]
        if self._bids[spot] or not hand[face] or touched & self._barred[player] or self.resigned:
            raise self._refusal(face, spot)
        hand[face] -= 1
        self._bids[spot] = worth if player == 1 else -worth
        self._barred[player] = touched
        self.turn = 3 - player

    def _play_no_chip(self, move: str) -> None:
        face, _at, wanted = move.partition("@")
        if move not in (PASS, RESIGN) and not (face.isdecimal() and f"1@{wanted}" in self._placements):
            raise Unreadable(f"{move!r} is not a move as `read_move` gives it.")
        if self.is_over:
            raise _game_over()
        if move == RESIGN:
            self.resigned = self.turn
        elif move != PASS:
            raise IllegalMove("not-in-hand", _("uses a chip that the set does not have"))
        elif any(self._hands[self.turn]) and (spot := next(self._open_spots(), None)) is not None:
            name = self._equipment.spot_names[spot][0]
            raise IllegalMove(
                "pass-not-allowed",
                _("is not allowed, as a chip can go on %(name)s") % {"name": name},
                (name,),
            )
        else:
            self._barred[self.turn] = 0
            self.turn = 3 - self.turn

    def _open_spots(self) -> Iterator[int]:
        barred, touches = self._barred[self.turn], self._touches
        return (spot for spot, bid in enumerate(self._bids) if not bid and not touches[spot] & barred)

    def _refusal(self, face: int, spot: int) -> IllegalMove:
        if self.is_over:
            return _game_over()
        name = self._equipment.spot_names[spot][0]
        held = self._hands[self.turn][face] > 0
        if self._bids[spot]:
            return IllegalMove("occupied", _("takes a spot that is already filled"), (name,), fit=2 * held)
        if not held:
            return IllegalMove(
                "not-in-hand", _("needs a %(face)s, and they have none left") % {"face": face}, (name,)
            )
        animal = (self._touches[spot] & self._barred[self.turn]).bit_length() - 1
        cards = [self._equipment.card_names[card] for card, it in enumerate(self._animals) if it == animal]
        reason = _("touches the %(animal)s, as their last chip did") % {"animal": _(ANIMAL_NAMES[animal])}
        return IllegalMove("same-animal", reason, (name, *cards), fit=2 * held)

    def scores(self) -> tuple[int, ...]:
        scores = [0, 0, 0]
        for player, _card, points in self._winnings():
            scores[player] += points
        return scores[1], scores[2]

    def score_items(self) -> list[ScoreItem]:
        names = self._equipment.card_names
        items = []
        for player, card, points in self._winnings():
            value = self._value(card)
            animal = _(ANIMAL_NAMES[self._animals[card]])
            items.append(
                ScoreItem(
                    player, _("%(animal)s on %(card)s") % {"animal": animal, "card": names[card]}, value
                )
            )
            if points != value:
                items.append(
                    ScoreItem(player, _("Both %(animal)s cards") % {"animal": animal}, points - value)
                )
        return sorted(items, key=lambda item: item.player)

    def _winnings(self) -> Iterator[tuple[int, int, int]]:
        """Each card won, as player, card and points. The second of a pair brings the bonus."""
        bids = self._bids
        holders = [0] * (BAD_PANDA + 1)
        for card, (north, east, south, west) in enumerate(self._equipment.card_spots):
            lead = bids[north] + bids[east] + bids[south] + bids[west]
            if lead and bids[north] and bids[east] and bids[south] and bids[west]:
                player = 1 if lead > 0 else 2
                animal = self._animals[card]
                points = animal if animal < PANDA else self._value(card)
                yield player, card, points + PAIR_BONUS if holders[animal] == player else points
                holders[animal] = player

    def _value(self, card: int) -> int:
        animal = self._animals[card]
        if animal < PANDA:
            return animal
        total = sum([abs(self._bids[spot]) for spot in self._equipment.card_spots[card]])
        return total if animal == PANDA else -total

    @property
    def size(self) -> int:
        """Cards along each side of the grid."""
        return self._equipment.size

    def hand(self, player: int) -> dict[int, int]:
        """How many chips of each face the player holds."""
        return {face: self._hands[player][face] for face in self._equipment.faces}

    def cards(self) -> list[Card]:
        """The cards in reading order."""
        equipment = self._equipment
        winners = {card: player for player, card, _ in self._winnings()}
        cards = []
        for card, animal in enumerate(self._animals):
            bids = [self._bids[spot] for spot in equipment.card_spots[card]]
            cards.append(
                Card(
                    equipment.card_names[card],
                    *equipment.squares[card],
                    animal=ANIMAL_NAMES[animal],
                    symbol=SYMBOLS[animal],
                    value=self._value(card),
                    spots=tuple(equipment.spot_names[spot][0] for spot in equipment.card_spots[card]),
                    totals=(sum(bid for bid in bids if bid > 0), -sum(bid for bid in bids if bid < 0)),
                    surrounded=all(bids),
                    winner=winners.get(card),
                    barred_for=self._barred_for(1 << animal),
                )
            )
        return cards

    def spots(self) -> dict[str, Spot]:
        """Every spot, by its written name."""
        spots = {}
        for spot, (names, bid) in enumerate(zip(self._equipment.spot_names, self._bids, strict=True)):
            face = abs(bid) - self._equipment.bonuses[spot]
            spots[names[0]] = Spot(
                name=names[0],
                cards=tuple(name[:-1] for name in names),
                chip=Chip(1 if bid > 0 else 2, face, abs(bid)) if bid else None,
                barred_for=() if bid else self._barred_for(self._touches[spot]),
            )
        return spots

    def _barred_for(self, animals: int) -> tuple[int, ...]:
        return () if self.is_over else tuple(player for player in (1, 2) if self._barred[player] & animals)


def _game_over() -> IllegalMove:
    return IllegalMove("game-over", _("comes after the end of the game"))

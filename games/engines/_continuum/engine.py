"""Continuum's legs and seating."""

from collections.abc import Sequence
from functools import cache

from clubs.speech import gettext as _
from games.engines._continuum import moves
from games.engines._continuum.board import RED_AND_BLACK, SIDES
from games.engines._continuum.state import ContinuumState
from games.engines._errors import Unreadable
from games.engines._interface import PASS, RESIGN, Engine, Seat, Setup
from games.engines._setups import check_setup


class Continuum(Engine):
    slug = "continuum"
    name = "Continuum"
    player_counts = (3, 4)
    variants = tuple(RED_AND_BLACK)

    def legs(self, players: int) -> int:
        return players

    def seating(self, players: int, leg: int = 1) -> tuple[Seat, ...]:
        return _seating(players, leg)

    def start(self, setup: Setup, leg: int = 1) -> ContinuumState:
        check_setup(self, setup, leg)
        return ContinuumState(setup.variant, self.seating(setup.players, leg))

    def read_move(self, text: str, variant: str) -> str:
        text = text.lower()
        if text == RESIGN:
            raise Unreadable(_("No one resigns in Continuum."))
        return text if text == PASS else moves.canonical(text)

    def spellings(self, move: str, variant: str) -> Sequence[str]:
        return (move,) if move == PASS else moves.spellings(move)


@cache
def _seating(players: int, leg: int) -> tuple[Seat, ...]:
    order = [(leg - 1 + turn) % players + 1 for turn in range(players)]
    if players == len(SIDES):
        return tuple(Seat(player, SIDES[player - 1]) for player in order)
    return tuple(map(Seat, order, ("South", "West", "East")))

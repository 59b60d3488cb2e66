"""How strong the computer is, whether more time makes it stronger, and whether it keeps to its time.

Its clock here is CPU time, so that a busy machine changes little. The greedy player takes the move that
gives it the most points at once, and draws lots among equals. Seats rotate, and a shared win counts in part.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from games.computer import Level, choose_move
from games.computer.intervals import share_of
from games.engines import Engine, Setup, State, get_engine

Player = Callable[[Engine, State, Random], str]
Table = tuple[Engine, str, int]

SMALL_ZOO: Table = get_engine("zodiac-zoo"), "small", 2
CONTINUUM: Table = get_engine("continuum"), "standard", 3


def greedy(engine: Engine, state: State, rng: Random) -> str:
    def points(move: str) -> tuple[float, float]:
        after = state.copy()
        after.play(move)
        return after.scores()[state.turn - 1], rng.random()

    return max(state.legal_moves(), key=points)


def computer(seconds: float, level: Level = Level.HARD) -> Player:
    think = partial(choose_move, level=level, seconds=seconds, clock=time.process_time)
    return lambda engine, state, rng: think(engine, [state], seed=rng.getrandbits(32))


def contest(label: str, table: Table, player: Player, others: Player, legs_a_seat: int) -> None:
    engine, variant, players = table
    legs, wins = legs_a_seat * players, []
    for number in range(legs):
        rng, seat = Random(number), number % players + 1
        state = engine.start(Setup(variant, players, engine.deal(variant, rng), engine.editions[-1]))
        while not state.is_over:
            state.play((player if state.turn == seat else others)(engine, state, rng))
        ranks = engine.outcome([state]).ranks
        wins.append((ranks[seat - 1] == 1) / ranks.count(1))
    won = share_of(wins)
    print(f"{engine.name}, {label}: {won.value:.0%} of {legs} ({won.low:.0%} to {won.high:.0%})", flush=True)


def strength(legs: int) -> None:
    contest("0.2 s against greedy (target 90%)", SMALL_ZOO, computer(0.2), greedy, legs)
    contest("0.2 s against two greedy (target 60%)", CONTINUUM, computer(0.2), greedy, legs)


def more_time(legs: int) -> None:
    for less, more in ((0.003, 0.025), (0.025, 0.2)):
        for table in (SMALL_ZOO, CONTINUUM):
            contest(f"{more} s against {less} s", table, computer(more), computer(less), legs)


def levels(legs: int) -> None:
    easy, medium = computer(1, Level.EASY), computer(1, Level.MEDIUM)
    for table in (SMALL_ZOO, CONTINUUM):
        contest("greedy against easy", table, greedy, easy, legs)
        contest("medium against greedy", table, medium, greedy, legs)


class Heap(State):
    """A game without an end, which has as many moves as are asked for and no quick way to pick one."""

    def __init__(self, moves: int) -> None:
        self.turn = 1
        self._moves = moves
        self._points = [0, 0]

    @property
    def is_over(self) -> bool:
        return False

    def legal_moves(self) -> list[str]:
        return [str(move) for move in range(self._moves)]

    def play(self, move: str) -> None:
        self._points[self.turn - 1] += int(move) % 10
        self.turn = 3 - self.turn

    def scores(self) -> tuple[int, ...]:
        return tuple(self._points)


class Heaps(Engine):
    slug = name = "An endless game"
    player_counts = (2,)

    def start(self, setup: Setup, leg: int = 1) -> Heap:
        return Heap(int(setup.variant))

    def read_move(self, text: str, variant: str) -> str:
        return text


def timekeeping(legs: int) -> None:
    tables = [(SMALL_ZOO[0], "standard", 2), (CONTINUUM[0], "red-rim", 4)]
    for engine, variant, players in [*tables, *[(Heaps(), str(moves), 2) for moves in (2, 5000, 50_000)]]:
        state = engine.start(Setup(variant, players, engine.deal(variant, Random(1))))
        ratios = []
        for seed in range(5):
            started = time.process_time()
            computer(0.2)(engine, state, Random(seed))
            ratios.append((time.process_time() - started) / 0.2)
        print(
            f"{engine.name}, {len(state.legal_moves()):,} moves: "
            f"{median(ratios):.2f}× its 0.2 s, and at most {max(ratios):.2f}×"
        )


def main() -> None:
    parts = {part.__name__: part for part in (strength, more_time, levels, timekeeping)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--legs", type=int, default=20, help="in each seat, for each contest")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments.legs)


if __name__ == "__main__":
    main()

"""The least that another package has to write to add a game."""

from games.engines import PASS, Engine, IllegalMove, State, Unreadable


class NimState(State):
    """Take up to three of ten sticks, a point each. Whoever takes three misses their next turn."""

    def __init__(self):
        self.turn = 1
        self.taken = [0, 0]
        self.resting = set()

    @property
    def is_over(self):
        return sum(self.taken) == 10

    def legal_moves(self):
        if self.turn in self.resting and not self.is_over:
            return [PASS]
        return [f"take{count}" for count in (1, 2, 3) if sum(self.taken) + count <= 10]

    def play(self, move):
        if move not in self.legal_moves():
            raise IllegalMove("game-over" if self.is_over else "cannot-take", "is not open to them")
        if move == PASS:
            self.resting.remove(self.turn)
        else:
            self.taken[self.turn - 1] += int(move[-1])
            self.resting |= {self.turn} if move == "take3" else set()
        self.turn = 3 - self.turn

    def scores(self):
        return tuple(self.taken)


class Nim(Engine):
    slug = "lazy-nim"
    name = "Lazy Nim"
    player_counts = (2,)
    lowest_wins = True

    def start(self, setup, leg=1):
        return NimState()

    def read_move(self, text, variant):
        if text[:-1] != "take" or text[-1] not in "0123456789":
            raise Unreadable("A move is written as take2.")
        return text


class Impostor(Nim):
    name = "Continuum"


class OwnChess(Nim):
    """Played with counters."""

    slug = "chess"
    name = "Chess"

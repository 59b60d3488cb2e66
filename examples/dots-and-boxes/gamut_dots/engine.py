from games.engines import Engine, IllegalMove, Setup, State, Unreadable

FILES = "abcd"
DOTS = {f"{file}{rank + 1}": (x, rank) for x, file in enumerate(FILES) for rank in range(4)}
NAMES = {place: name for name, place in DOTS.items()}


def line(x: int, y: int, right: int, up: int) -> str:
    return f"{NAMES[x, y]}-{NAMES[x + right, y + up]}"


# Each box, by its lower left corner, with its four sides.
BOXES = {
    (x, y): (line(x, y, 1, 0), line(x, y, 0, 1), line(x, y + 1, 1, 0), line(x + 1, y, 0, 1))
    for x in range(3)
    for y in range(3)
}
LINES = sorted({side for sides in BOXES.values() for side in sides})


class Grid(State):
    def __init__(self) -> None:
        self.turn = 1
        self.drawn: set[str] = set()
        self.owners: dict[tuple[int, int], int] = {}

    @property
    def is_over(self) -> bool:
        return len(self.drawn) == len(LINES)

    def legal_moves(self) -> list[str]:
        return [move for move in LINES if move not in self.drawn]

    def play(self, move: str) -> None:
        if self.is_over:
            raise IllegalMove("game-over", "comes after the end of the game")
        if move in self.drawn:
            raise IllegalMove("drawn", "is a line that is already drawn", at=(move,))
        if move not in LINES:
            raise IllegalMove("pass-not-allowed", "is not allowed: a line must be drawn")
        self.drawn.add(move)
        closed = [box for box, sides in BOXES.items() if move in sides and self.drawn.issuperset(sides)]
        self.owners |= dict.fromkeys(closed, self.turn)
        if not closed:
            self.turn = 3 - self.turn

    def scores(self) -> tuple[int, ...]:
        return tuple(list(self.owners.values()).count(player) for player in (1, 2))


class DotsAndBoxes(Engine):
    """In turn, join two neighbouring dots. Whoever closes a box scores it, and moves again.

    A move names its two dots: a1-b1.
    """

    slug = "dots-and-boxes"
    name = "Dots and Boxes"
    player_counts = (2,)

    def start(self, setup: Setup, leg: int = 1) -> Grid:
        return Grid()

    def read_move(self, text: str, variant: str) -> str:
        move = "-".join(sorted(text.split("-")))
        if move not in LINES:
            raise Unreadable("A move is two neighbouring dots, such as a1-b1.")
        return move

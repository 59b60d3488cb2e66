"""Both games again, as slowly and plainly as their rules read, sharing nothing with the engines.

Each oracle's `options` maps every legal move to the function that makes it.
"""

from functools import partial
from itertools import combinations


class ZooOracle:
    """Cards stand on even coordinates, and spots between and round them."""

    def __init__(self, variant, layout):
        rows = [row.split() for row in layout.split("/")][::-1]
        self.cards = {(2 * x, 2 * y): card for y, row in enumerate(rows) for x, card in enumerate(row)}
        chips = [1, 2, 3, 4, 5] * 6 if variant == "standard" else [1, 2, 3, 4] * 5
        self.hands = {1: list(chips), 2: list(chips)}
        self.spots = {spot for card in self.cards for spot in self.around(card).values()}
        self.chips = {}
        self.last = {1: set(), 2: set()}
        self.turn = 1

    def around(self, place):
        x, y = place
        return {"n": (x, y + 1), "e": (x + 1, y), "s": (x, y - 1), "w": (x - 1, y)}

    def touching(self, spot):
        return sorted(place for place in self.around(spot).values() if place in self.cards)

    def name(self, spot):
        x, y = card = self.touching(spot)[0]
        side = next(side for side, place in self.around(card).items() if place == spot)
        return f"{'abcde'[x // 2]}{y // 2 + 1}{side}"

    def animals(self, spot):
        return {self.cards[card] for card in self.touching(spot)}

    def options(self):
        empty = self.spots - set(self.chips)
        if not empty:
            return {}
        return {
            f"{face}@{self.name(spot)}": partial(self.put, face, spot)
            for spot in empty
            if not self.animals(spot) & self.last[self.turn]
            for face in set(self.hands[self.turn])
        } or {"pass": partial(self.end_turn, set())}

    def put(self, face, spot):
        self.hands[self.turn].remove(face)
        self.chips[spot] = (self.turn, face + 1 if len(self.touching(spot)) == 1 else face)
        self.end_turn(self.animals(spot))

    def end_turn(self, animals):
        self.last[self.turn] = animals
        self.turn = 2 if self.turn == 1 else 1

    def score(self, player):
        score, won = 0, []
        for place, card in self.cards.items():
            chips = [self.chips.get(spot) for spot in self.around(place).values()]
            if None in chips:
                continue
            total = sum(worth for _, worth in chips)
            mine = sum(worth for owner, worth in chips if owner == player)
            if mine > total - mine:
                won.append(card)
                score += total if card == "P" else -total if card == "B" else int(card)
        return score + 5 * (len(won) - len(set(won)))


CORNERS = {"sw": (-1, -1), "nw": (-1, 1), "ne": (1, 1), "se": (1, -1)}
TOWARDS = {"South": (0, -1), "West": (-1, 0), "North": (0, 1), "East": (1, 0)}
BOARD = {(x, y) for x in range(11) for y in range(11)}


def moved(space, step, times=1):
    return space[0] + step[0] * times, space[1] + step[1] * times


class ContinuumOracle:
    """A piece is (block, corner, owner). A picture is an animal and the compass step that it faces."""

    def __init__(self, variant, players, leg):
        if players == 3:
            order = {1: [1, 2, 3], 2: [2, 3, 1], 3: [3, 1, 2]}[leg]
            self.sides = dict(zip(order, ["South", "West", "East"], strict=True))
        else:
            order = ([1, 2, 3, 4] * 2)[leg - 1 : leg + 3]
            self.sides = {1: "South", 2: "West", 3: "North", 4: "East"}
        self.order = order
        rim = {(x, y) for x, y in BOARD if x % 2 == y % 2 == 0}
        inner = {(x, y) for x, y in BOARD if x % 2 == y % 2 == 1}
        self.red, self.black = (inner, rim) if variant == "standard" else (rim, inner)
        self.hands = {p: [k + a + b for k in "HB" for a, b in combinations("lmtz", 2)] for p in order}
        self.captured = dict.fromkeys(order, 0)
        self.pieces = {}
        self.swappers = set()
        self.passes = 0

    @property
    def turn(self):
        return self.order[0]

    def picture(self, block, corner, player):
        towards = TOWARDS[self.sides[player]]
        for animal, (x, y) in [(block[1], CORNERS[corner]), (block[2], moved((0, 0), CORNERS[corner], -1))]:
            if x * towards[0] + y * towards[1] > 0:
                to_corner = (x - towards[0], y - towards[1])
                return animal, to_corner if block[0] == "H" else moved((0, 0), to_corner, -1)
        raise AssertionError("every side shows a picture")

    def shown(self, space, player):
        return self.picture(*self.pieces[space][:2], player) if space in self.pieces else None

    def body_space(self, head, picture, player):
        return moved(moved(head, TOWARDS[self.sides[player]], 3), picture[1], -1)

    def blocked(self, body, player):
        x, y = towards = TOWARDS[self.sides[player]]
        front = [moved(body, towards, distance) for distance in range(1, 11)]
        return any(s in self.pieces for s in [*front, moved(front[0], (y, x)), moved(front[0], (-y, -x))])

    def heads(self, player):
        for head in self.red & set(self.pieces):
            picture = self.shown(head, player)
            yield head, self.body_space(head, picture, player), picture

    def animals(self, player):
        return [
            (head, body, picture)
            for head, body, picture in self.heads(player)
            if self.shown(body, player) == picture and not self.blocked(body, player)
        ]

    def fitting(self, kind, picture=None):
        ways = [(block, corner) for block in self.hands[self.turn] if block[0] == kind for corner in CORNERS]
        return [way for way in ways if picture in (None, self.picture(*way, self.turn))]

    def options(self):
        me, moves = self.turn, []
        if self.passes == len(self.order):
            return {}
        for way in self.fitting("H"):
            picture = self.picture(*way, me)
            for space in self.red - set(self.pieces):
                body = self.body_space(space, picture, me)
                if body in BOARD and self.shown(body, me) in (None, picture) and not self.blocked(body, me):
                    moves.append([("@", space, *way)])
        for head, body, picture in self.heads(me):
            if body in self.black and body not in self.pieces and not self.blocked(body, me):
                for way in self.fitting("B", picture):
                    moves.append([("@", body, *way)])
                    if self.pieces[head][2] != me:
                        moves += [
                            [("@", body, *way), ("x", head, *new)] for new in self.fitting("H", picture)
                        ]
        if not moves:
            moves.append([])
        for head, body, picture in self.animals(me):
            if self.pieces[body][2] == me and self.pieces[head][2] != me:
                moves += [[("x", head, *way)] for way in self.fitting("H", picture)]
            for kind, space in (("H", head), ("B", body)):
                if self.pieces[space][2] == me and me not in self.swappers:
                    moves += [[("=", space, *way)] for way in self.fitting(kind, picture)]
        return {self.name(steps): partial(self.make, steps) for steps in moves}

    def name(self, steps):
        words = [f"{block}{sign}{'abcdefghijk'[x]}{y + 1}{corner}" for sign, (x, y), block, corner in steps]
        return "+".join(words) or "pass"

    def make(self, steps):
        me = self.turn
        for sign, space, block, corner in steps:
            if sign == "=":
                self.hands[me].append(self.pieces[space][0])
                self.swappers.add(me)
            else:
                self.swappers.clear()
            self.captured[me] += sign == "x"
            self.hands[me].remove(block)
            self.pieces[space] = (block, corner, me)
        self.passes = 0 if steps else self.passes + 1
        self.order = [*self.order[1:], me]

    def score(self, player):
        own = [
            [self.pieces[head][2], self.pieces[body][2]].count(player)
            for head, body, _ in self.animals(player)
        ]
        return (
            sum([0, 10, 20][count] for count in own)
            + 5 * self.captured[player]
            - 10 * len(self.hands[player])
        )

"""Find the schedules in `tournaments/pairing/designs.json`: `python scripts/find_designs.py [24x4 ...]`.

Players stand in rings, each a copy of an abelian group, with a few fixed players beside them. A base round
is developed by adding each element of the group to every player in a ring. If the base rounds use each
orbit of pairs at most once, no two players meet twice. That is an exact cover problem, and far smaller
than the whole schedule. Asking the base round for a further symmetry makes it smaller still.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product
from math import comb, prod
from pathlib import Path
from random import Random

OUTPUT = Path(__file__).resolve().parent.parent / "tournaments" / "pairing" / "designs.json"

Permutation = tuple[int, ...]
Table = frozenset[int]


@dataclass(frozen=True)
class Recipe:
    seats: int
    group: tuple[int, ...]
    """The orders of the cyclic groups whose product each ring is."""
    rings: int
    fixed: int
    base_rounds: int = 1
    still_rounds: int = 0
    """Further rounds that the group maps to themselves."""
    multiplier: int = 1
    """The further symmetry multiplies within each ring by this..."""
    rotates: bool = False
    """...and may move each ring, and each of three fixed players, on to the next."""

    @property
    def players(self) -> int:
        return self.rings * prod(self.group) + self.fixed

    @property
    def name(self) -> str:
        return f"{self.players}x{self.seats}"


RECIPES = [
    Recipe(3, (7,), rings=2, fixed=1),
    Recipe(3, (4,), rings=4, fixed=2, base_rounds=2),
    Recipe(3, (7,), rings=3, fixed=0, still_rounds=3),
    Recipe(3, (11,), rings=2, fixed=2),
    Recipe(3, (7,), rings=4, fixed=2, base_rounds=2),
    Recipe(3, (11,), rings=3, fixed=0, still_rounds=5),
    Recipe(3, (17,), rings=2, fixed=2),
    Recipe(3, (19,), rings=2, fixed=1, multiplier=7),
    Recipe(4, (7,), rings=3, fixed=3),
    Recipe(4, (3, 3), rings=3, fixed=1),
    Recipe(4, (11,), rings=3, fixed=3, rotates=True),
    Recipe(4, (13,), rings=3, fixed=1, multiplier=3, rotates=True),
    Recipe(4, (13,), rings=3, fixed=5, multiplier=3, rotates=True),
    Recipe(4, (15,), rings=3, fixed=3, rotates=True),
    Recipe(4, (17,), rings=3, fixed=1, rotates=True),
]


def symmetries(recipe: Recipe) -> tuple[list[Permutation], list[Permutation]]:
    """The group's shifts of the players, and the powers of the further symmetry."""
    elements = list(product(*map(range, recipe.group)))
    in_rings = recipe.rings * len(elements)

    def mapping(times: int, plus: tuple[int, ...], step: int) -> Permutation:
        moved = [
            elements.index(tuple((times * a + b) % n for a, b, n in zip(x, plus, recipe.group, strict=True)))
            for x in elements
        ]
        rings = [(ring + step) % recipe.rings * len(moved) + x for ring in range(recipe.rings) for x in moved]
        fixed = [(i + step) % 3 if i < 3 <= recipe.fixed else i for i in range(recipe.fixed)]
        return (*rings, *(in_rings + i for i in fixed))

    shifts = [mapping(1, element, 0) for element in elements]
    powers = {mapping(recipe.multiplier**power, elements[0], power * recipe.rotates) for power in range(3)}
    return shifts, sorted(powers)


def orbit(table: Iterable[int], permutations: list[Permutation]) -> set[Table]:
    return {frozenset(permutation[player] for player in table) for permutation in permutations}


def options(recipe: Recipe) -> Iterator[tuple[int, set[Table], list[int]]]:
    """Each set of tables that a base round may hold: the round, the tables, and the items they cover.

    The first items are the players of each base round, all to be covered. The rest are orbits of pairs.
    """
    shifts, powers = symmetries(recipe)
    group = [tuple(shift[player] for player in power) for shift in shifts for power in powers]
    kinds = [powers] * recipe.base_rounds + [group] * recipe.still_rounds
    item: dict[Table, int] = {}
    size: dict[int, int] = {}
    for pair in combinations(range(recipe.players), 2):
        if frozenset(pair) not in item:
            number = len(kinds) * recipe.players + len(size)
            item |= dict.fromkeys(pairs := orbit(pair, group), number)
            size[number] = len(pairs)
    for table in combinations(range(recipe.players), recipe.seats):
        used = {item[frozenset(pair)] for pair in combinations(table, 2)}
        for index, stabiliser in enumerate(kinds):
            tables = orbit(table, stabiliser)
            seated = set().union(*tables)
            meetings = len(group) // len(stabiliser) * len(tables) * comb(recipe.seats, 2)
            if (
                len(seated) == len(tables) * recipe.seats
                and meetings == sum(size[number] for number in used)
                and min(map(sorted, tables)) == list(table)
            ):
                yield index, tables, [*(index * recipe.players + player for player in seated), *used]


def exact_cover(rows: list[list[int]], required: int, patience: int) -> list[int] | None:
    """Rows that cover each item below `required` once and no item twice: Knuth's Algorithm X, on masks."""
    bits = [bytearray(len(rows) // 8 + 1) for _ in range(max(map(max, rows)) + 1)]
    for index, row in enumerate(rows):
        for item in row:
            bits[item][index // 8] |= 1 << index % 8
    covering = [int.from_bytes(column, "little") for column in bits]

    def extend(usable: int, uncovered: set[int]) -> list[int] | None:
        nonlocal patience
        if not uncovered:
            return []
        choices = min((usable & covering[item] for item in sorted(uncovered)), key=int.bit_count)
        while choices and patience > 0:
            patience -= 1
            index = choices.bit_length() - 1
            choices ^= 1 << index
            left = usable
            for item in rows[index]:
                left &= ~covering[item]
            if (rest := extend(left, uncovered.difference(rows[index]))) is not None:
                return [index, *rest]
        return None

    return extend((1 << len(rows)) - 1, set(range(required)))


def find(recipe: Recipe) -> list[str]:
    """The rounds of a design, each written as tables between commas."""
    candidates = list(options(recipe))
    kinds = recipe.base_rounds + recipe.still_rounds
    random = Random(recipe.name)
    chosen = None
    while chosen is None:
        random.shuffle(candidates)
        chosen = exact_cover([items for _, _, items in candidates], kinds * recipe.players, 50_000)
    rounds = set()
    for kind, shift in product(range(kinds), symmetries(recipe)[0]):
        tables = [table for row in chosen if candidates[row][0] == kind for table in candidates[row][1]]
        shifted = sorted(sorted(shift[player] for player in table) for table in tables)
        rounds.add(",".join(" ".join(map(str, table)) for table in shifted))
    return sorted(rounds)


def main(names: list[str]) -> None:
    for recipe in RECIPES:
        if recipe.name in names or not names:
            rounds = find(recipe)
            designs = json.loads(OUTPUT.read_bytes()) | {recipe.name: rounds}
            OUTPUT.write_text(json.dumps(designs, indent=1, sort_keys=True) + "\n", encoding="utf-8")
            print(f"{recipe.name}: {len(rounds)} rounds")


if __name__ == "__main__":
    main(sys.argv[1:])

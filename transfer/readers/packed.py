"""How a million rows or matches fit into memory: as objects, they take twenty times their file's size."""

import pickle
import zlib
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, pairwise
from operator import attrgetter, eq, itemgetter
from typing import Any, TypeVar, overload

Item = TypeVar("Item")

_ITEMS_A_BLOCK = 128
_ITEMS_A_PILE = 16_384


class Packed(Sequence[Item]):
    """A list that only grows, and keeps its items pickled and compressed, a block at a time.

    A loop over it gets copies, which it may change. An item that is got by its index must not be changed.
    """

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._blocks: list[bytes] = []
        self._starts = [0]  # of each block, and of the loose items
        self._loose: list[Item] = []
        self._opened: tuple[int, list[Item]] = -1, []
        self.extend(items)

    def append(self, item: Item) -> None:
        self._loose.append(item)
        if len(self._loose) >= _ITEMS_A_BLOCK:
            self._pack()

    def extend(self, items: Iterable[Item]) -> None:
        if isinstance(items, Packed):
            self._pack()
            items._pack()
            self._blocks += items._blocks
            self._starts += [self._starts[-1] + start for start in items._starts[1:]]
        else:
            for item in items:
                self.append(item)

    def __len__(self) -> int:
        return self._starts[-1] + len(self._loose)

    def __iter__(self) -> Iterator[Item]:
        self._pack()
        for block in self._blocks:
            yield from _unpack(block)

    def __reversed__(self) -> Iterator[Item]:
        self._pack()
        for block in reversed(self._blocks):
            yield from reversed(_unpack(block))

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        at = range(len(self))[index]
        self._pack()
        block = bisect_right(self._starts, at) - 1
        if self._opened[0] != block:
            self._opened = block, _unpack(self._blocks[block])
        return self._opened[1][at - self._starts[block]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Packed | list) and len(self) == len(other) and all(map(eq, self, other))

    def __repr__(self) -> str:
        return f"Packed({list(islice(self, _ITEMS_A_BLOCK))}{'…' * (len(self) > _ITEMS_A_BLOCK)})"

    def sorted_by(self, keys: Sequence[Any]) -> "Packed[Item]":
        """By a key for each item. The items are dealt into piles, and only one pile is unpacked at a time."""
        if all(before <= after for before, after in pairwise(keys)):
            return self
        places = array("L", [0]) * len(self)
        for place, at in enumerate(sorted(range(len(self)), key=keys.__getitem__)):
            places[at] = place
        piles = [Packed[tuple[int, Item]]() for _ in range(0, len(self), _ITEMS_A_PILE)]
        for place, item in zip(places, self, strict=True):
            piles[place // _ITEMS_A_PILE].append((place, item))
        return Packed(item for pile in piles for _place, item in sorted(pile, key=itemgetter(0)))

    def _pack(self) -> None:
        if self._loose:
            self._blocks.append(zlib.compress(pickle.dumps(self._loose), 1))
            self._starts.append(len(self))
            self._loose = []


def _unpack(block: bytes) -> list[Any]:
    items: list[Any] = pickle.loads(zlib.decompress(block))
    return items


class Packable:
    """For a dataclass with slots, which then pickles as its constructor's arguments, which is quicker."""

    __slots__ = ()

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        kind: type = type(self)
        return kind, _fields_of(kind)(self)


@cache
def _fields_of(kind: Any) -> Callable[[object], tuple[Any, ...]]:
    return attrgetter(*kind.__slots__)

"""Digests of a spreadsheet's rows, by which a later copy of it is known before it is understood."""

import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

from .tables import Grid, Row

_FROM_EACH_END, _MOST_TABLES = 16, 10


def mark(*texts: str) -> int:
    return zlib.crc32("\t".join(filter(None, texts)).casefold().encode(errors="replace"))


def _marks(rows: Iterable[Row]) -> Iterator[int]:
    return (mark(*cells) for _number, cells in rows if len(cells) - cells.count("") > 1)


def all_marks(tables: Sequence[Grid]) -> Iterator[int]:
    return chain.from_iterable(_marks(table.rows) for table in tables)


def some_marks(tables: Sequence[Grid]) -> list[int]:
    """From both ends, since a log may grow at either. Many logs share a title and headings, so not those."""
    kept = set()
    for table in tables[:_MOST_TABLES]:
        first = list(islice(_marks(table.rows), _FROM_EACH_END + 1))
        kept |= {*first, *islice(_marks(reversed(table.rows)), _FROM_EACH_END)} - {*first[:1]}
    return sorted(kept)


def is_later_copy(earlier: Collection[int], found: set[int]) -> bool:
    shared = len(found.intersection(earlier))
    return 3 * shared >= len(earlier) > 0 and shared >= min(2, len(earlier))

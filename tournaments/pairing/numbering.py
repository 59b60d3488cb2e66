"""Giving tables their numbers."""

from collections.abc import Iterable, Mapping

NamedTable = tuple[str, ...]


def number_tables(tables: Iterable[NamedTable], at_table: Mapping[str, int]) -> tuple[NamedTable, ...]:
    """Keep the order given, except to put players at the table that they need."""
    tables = list(tables)
    placed: dict[int, NamedTable] = {}
    others = []
    for table in tables:
        wanted = [at_table[player] for player in table if player in at_table]
        if wanted := [number for number in wanted if 1 <= number <= len(tables) and number not in placed]:
            placed[max(wanted, key=wanted.count)] = table
        else:
            others.append(table)
    for number in sorted(placed):
        others.insert(number - 1, placed[number])
    return tuple(others)

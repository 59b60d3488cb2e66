"""The JSON file that the `pair` command reads."""

import json
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from typing import Any
from unicodedata import normalize

from .model import Entrant, PairingError, Seating, Wishes

LARGEST_NUMBER = 10**15


@dataclass(frozen=True)
class Request:
    entrants: tuple[Entrant, ...]
    table_sizes: tuple[int, ...]
    rounds: int
    history: tuple[Seating, ...]
    wishes: Wishes
    seed: int
    written_ids: dict[str, str | int]
    """Each id as the file has it, so that a number comes back as a number."""


def read_request(content: bytes) -> Request:
    data = _object(
        _parse(content),
        "The file",
        required=("table_sizes", "players"),
        optional=("rounds", "seed", "history", "apart", "at_table", "first_round"),
    )
    players = _list(data["players"], '"players"')
    entrants = tuple(_entrant(player, f"Player {number}") for number, player in enumerate(players, 1))
    history = tuple(
        _seating(past, f"Round {number} of the history")
        for number, past in enumerate(_list(data.get("history", []), '"history"'), 1)
    )
    named = {entrant.id for entrant in entrants}.union(*(past.players for past in history))
    return Request(
        entrants=entrants,
        table_sizes=tuple(
            _whole(size, "A table size") for size in _list(data["table_sizes"], '"table_sizes"')
        ),
        rounds=_whole(data.get("rounds", len(history) + 1), '"rounds"'),
        history=history,
        wishes=_wishes(data, named),
        seed=_whole(data.get("seed", 0), '"seed"'),
        written_ids={entrant.id: player["id"] for entrant, player in zip(entrants, players, strict=True)},
    )


def _parse(content: bytes) -> object:
    if not content.strip():
        raise _refusal("The file is empty")
    try:
        try:
            text = content.decode(json.detect_encoding(content))
        except UnicodeDecodeError:
            text = content.decode("cp1252")
        return json.loads(text, object_pairs_hook=_without_duplicate_keys)
    except json.JSONDecodeError as error:
        raise _refusal(
            f"The file is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}"
        ) from error
    except PairingError:
        raise
    except (ValueError, RecursionError) as error:
        raise _refusal("The file is not JSON text that can be read") from error


def _without_duplicate_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data: dict[str, object] = {}
    for key, value in pairs:
        if key in data:
            raise _refusal(f"The key {_shown(key)} appears twice in one object")
        data[key] = value
    return data


def _entrant(value: object, where: str) -> Entrant:
    data = _object(value, where, required=("id", "points"), optional=("rating",))
    id_ = _id(data["id"], where)
    points = _number(data["points"], f"The points of {_shown(id_)}")
    rating = _number(data["rating"], f"The rating of {_shown(id_)}") if "rating" in data else None
    # 0.1 + 0.2 and 0.3 are the same score, however the program that wrote the file added up.
    return Entrant(id_, Fraction(points).limit_denominator(10**6), rating)


def _seating(value: object, where: str) -> Seating:
    data = _object(value, where, required=("tables",), optional=("byes",))
    tables = _list(data["tables"], f'{where}: "tables"')
    return Seating(
        tuple(_ids(table, f"{where}: table {number}") for number, table in enumerate(tables, 1)),
        _ids(data.get("byes", []), f'{where}: "byes"'),
    )


def _wishes(data: dict[str, Any], named: set[str]) -> Wishes:
    first_round = data.get("first_round", "rating")
    if first_round not in ("rating", "random"):
        raise _refusal(f'"first_round" must be "rating" or "random", not {_shown(first_round)}')
    at_table = _object(data.get("at_table", {}), '"at_table"')
    wishes = Wishes(
        apart=tuple(
            _ids(group, 'Each group in "apart"') for group in _list(data.get("apart", []), '"apart"')
        ),
        at_table={
            _id(id_, '"at_table"'): _whole(table, f"The table of {_shown(id_)}")
            for id_, table in at_table.items()
        },
        first_round=first_round,
    )
    if unknown := set(wishes.at_table).union(*wishes.apart) - named:
        raise _refusal(f"A wish names {_shown(min(unknown))}, who is neither a player nor in the history")
    return wishes


def _object(
    value: object, where: str, required: tuple[str, ...] = (), optional: tuple[str, ...] = ()
) -> dict[str, Any]:
    """An object's keys, without those that are null. Unknown keys pass, unless they look like slips."""
    if not isinstance(value, dict):
        having = f' with "{required[0]}" in it' if required else ""
        raise _refusal(f"{where} must be a JSON object{having}, not {_shown(value)}")
    known = required + optional
    missing = [key for key in known if key not in value]
    for key in value:
        if key not in known and (meant := get_close_matches(key.strip().lower(), missing, 1, cutoff=0.8)):
            raise _refusal(f'{where} has the key {_shown(key)}, which should probably be "{meant[0]}"')
    for key in required:
        if value.get(key) is None:
            raise _refusal(f'{where} has no "{key}"')
    return {key: item for key, item in value.items() if item is not None}


def _list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise _refusal(f"{what} must be a list, not {_shown(value)}")
    return value


def _ids(value: object, where: str) -> tuple[str, ...]:
    return tuple(_id(item, where) for item in _list(value, where))


def _id(value: object, where: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int) or not _is_text(str(value)):
        raise _refusal(f"{where} has the id {_shown(value)}, but an id is text or a whole number")
    return normalize("NFC", str(value))


def _is_text(text: str) -> bool:
    """JSON can spell half of a surrogate pair, which cannot be printed."""
    return bool(text.strip()) and not any("\ud800" <= character <= "\udfff" for character in text)


def _whole(value: object, what: str) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise _refusal(f"{what} must be a whole number, not {_shown(value)}")
    return value


def _number(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < LARGEST_NUMBER:
        raise _refusal(f"{what} must be a number such as 4.5, not {_shown(value)}")
    return value


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    return text if len(text) <= 40 else text[:39] + "…"


def _refusal(sentence: str) -> PairingError:
    return PairingError("bad_file", f"{sentence}.")

"""Writes records, and edits them without disturbing the rest of their text."""

import re
from collections.abc import Mapping, Sequence

from games.engines import Engine, Setup
from games.notation.records import Record
from games.notation.scanning import QUOTES, outline, plain

_NEEDS_BACKSLASH = re.compile(rf'["\\]|[{QUOTES}](?=\s*\])')
_NEEDS_CODE = re.compile("[\x01-\x1f\x7f-\x9f\u2028\u2029\ufeff\u200b]|^\\s|\\s$")
_TAG_NAME = re.compile(r"\w[\w-]*")
_MOVES_PER_LINE = 10


def write_record(
    engine: Engine,
    setup: Setup,
    players: Sequence[str],
    legs: Sequence[Sequence[str]],
    *,
    result: Sequence[int] | None = None,
    tags: Mapping[str, str] | None = None,
) -> str:
    """A record of these moves, given leg by leg. `tags` are further ones, such as `Date`."""
    header = {"Game": engine.name, "Variant": setup.variant, "Rules": str(setup.edition), **(tags or {})}
    header |= {f"Player{number}": name for number, name in enumerate(players, 1)}
    header |= setup.deal
    if result is not None:
        header["Result"] = " ".join(map(str, result))
    lines = []
    for name, value in header.items():
        if not _TAG_NAME.fullmatch(name):
            raise ValueError(f"{name!r} cannot be the name of a tag.")
        lines.append(f'[{name} "{_escape(value)}"]')
    size = setup.players
    for leg, moves in enumerate(legs, 1):
        lines += ["", f"Leg {leg}"] if engine.legs(size) > 1 else [""]
        rounds = [f"{at // size + 1}. {' '.join(moves[at : at + size])}" for at in range(0, len(moves), size)]
        per_line = _MOVES_PER_LINE // size if size <= 2 else 1
        lines += [" ".join(rounds[at : at + per_line]) for at in range(0, len(rounds), per_line)]
    return "\n".join(lines) + "\n"


def replace_move(text: str, leg: int, move: int, new: str) -> str:
    """The text with one written move changed; `ValueError` if it has no such move or `new` is no word."""
    legs = Record(text).moves
    if not (1 <= leg <= len(legs) and 1 <= move <= len(legs[leg - 1])):
        raise ValueError(f"The record has no move {move} in leg {leg}.")
    if not re.fullmatch(r"[^\s,;{}\[\]]+", new):
        raise ValueError("A move is a single word.")
    written = legs[leg - 1][move - 1]
    return text[: written.start] + new + text[written.end :]


def rename_players(text: str, names: Mapping[int, str]) -> str:
    """The text with new names in the tags of these player numbers. Comments and other tags stay."""
    tags = outline(plain(text)).tags
    edits = [(tags[f"player{number}"].span(2), name) for number, name in names.items()]
    for (start, end), name in sorted(edits, reverse=True):
        text = text[:start] + _escape(name) + text[end:]
    return text


def _escape(value: str) -> str:
    value = _NEEDS_BACKSLASH.sub(r"\\\g<0>", value.replace("\0", ""))
    return _NEEDS_CODE.sub(lambda match: f"\\u{ord(match[0]):04x}", value)

"""Writes records in their engine's format, and edits them without disturbing the rest of their text."""

import re
from collections.abc import Mapping, Sequence

from clubs.speech import gettext as _
from games.engines import Engine, Setup
from games.notation.formats import FORMATS, format_of, read_record
from games.notation.problems import UnreadableRecord
from games.notation.scanning import outline, plain

_TAG_NAME = re.compile(r"\w[\w-]*")


def write_record(
    engine: Engine,
    setup: Setup,
    players: Sequence[str],
    legs: Sequence[Sequence[str]],
    *,
    result: Sequence[float] | None = None,
    tags: Mapping[str, str] | None = None,
) -> str:
    """A record of these moves, given leg by leg. A move may have its `WrittenMove.notes` after a space.

    `result` is none for a game in progress, and may be one of `Engine.declared_results`. `tags` are
    further ones, such as `Date`; those that name the players, the deal or the result are overruled.
    """
    _check_names(tags or {})
    return FORMATS[engine.record_format].write(engine, setup, players, legs, result, tags or {})


def export_record(text: str, tags: Mapping[str, str] | None = None) -> str:
    """The record as other programs expect it, with these tags changed or added.

    PGN gets its seven tags, and English SAN however it was typed. Text that cannot be read stays as it is.
    """
    _check_names(tags or {})
    try:
        return read_record(text).exported(tags or {})
    except UnreadableRecord:
        return format_of(outline(plain(text))).with_tags(text, tags or {})


def replace_move(text: str, leg: int, move: int, new: str) -> str:
    """The text with one written move changed, as a `Suggestion` proposes, or `ValueError`.

    In PGN `new` is SAN, and is put into the record's language. It may be several moves, which puts in those
    that were left out, or empty, which strikes out this move and the next.
    """
    record = read_record(text)
    legs = record.moves
    if not (1 <= leg <= len(legs) and 1 <= move <= len(legs[leg - 1])):
        raise ValueError(_("The record has no move %(move)s in leg %(leg)s.") % {"move": move, "leg": leg})
    return record.with_move(legs[leg - 1][move - 1], new)


def replace_result(text: str, scores: Sequence[float]) -> str:
    """The text, claiming these scores; `ValueError` if it cannot be read."""
    return read_record(text).with_result(scores)


def rename_players(text: str, names: Mapping[int, str]) -> str:
    """The text with new names in the tags of these player numbers. Comments and other tags stay."""
    kind = format_of(outline(plain(text)))
    return kind.with_tags(text, {kind.player_tag(number): name for number, name in names.items()})


def _check_names(tags: Mapping[str, str]) -> None:
    for name in tags:
        if not _TAG_NAME.fullmatch(name):
            raise ValueError(f"{name!r} cannot be the name of a tag.")

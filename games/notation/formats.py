"""Tells a record's format by its content: with a `Game` or `Player1` tag it is `.gamut`, or else PGN."""

from clubs.speech import gettext as _
from games.notation.gamut import GamutRecord
from games.notation.pgn.record import PgnRecord
from games.notation.problems import MAX_BYTES, TOO_LARGE, UnreadableRecord
from games.notation.records import Record, first_word
from games.notation.scanning import Outline, outline, plain

FORMATS: dict[str, type[Record]] = {kind.format: kind for kind in (GamutRecord, PgnRecord)}


def format_of(found: Outline) -> type[Record]:
    return PgnRecord if found.is_pgn else GamutRecord


def read_record(text: str, first_line: int = 1, found: Outline | None = None) -> Record:
    """Exactly one record, read but not replayed, or `UnreadableRecord`."""
    found = _outline_of_text(text, found)
    if found.end < len(text) and found.tags:
        raise _second_record(found)
    record = format_of(found)(text, first_line, found)  # Text that has no tags may be no record at all.
    if found.end < len(text):
        raise _second_record(found)
    return record


def _second_record(found: Outline) -> UnreadableRecord:
    cause = _("a second record starts here. Submit one record at a time, with all its tags first.")
    return UnreadableRecord("several-records", cause, found.end + first_word(found.text[found.end :]))


def _outline_of_text(text: str, found: Outline | None) -> Outline:
    # No character takes more than four bytes, so most records need no encoding to be measured.
    if len(text) > MAX_BYTES // 4 and len(text[: MAX_BYTES + 1].encode(errors="replace")) > MAX_BYTES:
        cause = _("the record is over %(limit)s KB, which is the limit.") % {"limit": MAX_BYTES // 1024}
        raise UnreadableRecord(TOO_LARGE, cause, first_word(text[:MAX_BYTES]))
    if "\0" in text:
        raise UnreadableRecord("not-text", _("this is not plain text."), text.index("\0"))
    found = found or outline(plain(text))
    if found.fault:
        raise found.fault
    if not found.tags and not plain(text).strip():
        raise UnreadableRecord("empty", _("there is no record here, only empty text."))
    return found

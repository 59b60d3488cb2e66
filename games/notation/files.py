"""Reads records from bytes, in whatever encoding they were saved."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from games.notation.problems import MAX_BYTES
from games.notation.scanning import GAME_TAG, NEXT_RECORD, outline, plain
from games.notation.verdicts import Verdict, verify

_CHUNK = 64 * 1024
_OVERLAP = 200  # longer than the start of any tag line, which a chunk's end might cut
_UNDECODED = re.compile("[\udc80-\udcff]")
# Windows-1252's no-break space and curly quotes, as they stand in text that failed as UTF-8.
_UNDECODED_PUNCTUATION = {
    chr(0xDC00 + byte): bytes([byte]).decode("cp1252") for byte in b"\xa0\x84\x91\x92\x93\x94\xab\xbb"
}
_TEXT = re.compile(r"\S")


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252."""
    encoding, errors = _encoding(data[:_OVERLAP])
    return _repair(data.decode(encoding, errors))


def verify_file(file: IO[bytes]) -> Iterator[Verdict]:
    """The verdict on each record of an open binary file, in constant memory. An empty file has none."""
    for text, line in _Splitter(_chunks(file)):
        yield verify(_repair(text), line)


def _encoding(start: bytes) -> tuple[str, str]:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32", "replace"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16", "replace"
    # Without a mark, UTF-16 shows in the zero that fills every other byte of Latin text.
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) * 2 > len(high_bytes):
            return encoding, "replace"
    return "utf-8-sig", "surrogateescape"


def _repair(text: str) -> str:
    """Read as Windows-1252 what turned out not to be UTF-8."""
    if text.isascii() or not _UNDECODED.search(text):
        return text
    return text.encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def _chunks(file: IO[bytes]) -> Iterator[str]:
    data = file.read(_CHUNK)
    encoding, errors = _encoding(data[:_OVERLAP])
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    while data:
        yield decoder.decode(data)
        data = file.read(_CHUNK)
    yield decoder.decode(b"", final=True)


class _Splitter:
    """Cuts a stream of text into records, holding little more than the largest one allowed."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self._text = ""
        self._plain = ""  # the same text as the scanner needs it
        self._start = 0
        self._line = 1

    def __iter__(self) -> Iterator[tuple[str, int]]:
        while self._skip_to(_TEXT):
            while len(self._text) - self._start <= MAX_BYTES + _OVERLAP and self._read():
                pass
            found = outline(self._plain, self._start)
            yield self._text[self._start : found.end], self._line
            if found.end < len(self._text) or found.end - self._start <= MAX_BYTES:
                self._advance(found.end)
            else:  # The rest of a record that is too large is not worth holding.
                in_tags = found.moves_start > found.end - _OVERLAP
                self._advance(found.end - _OVERLAP)
                self._skip_to(GAME_TAG if in_tags else NEXT_RECORD)

    def _read(self) -> bool:
        chunk = next(self._chunks, None)
        if chunk is None:
            return False
        self._text = self._text[self._start :] + chunk
        for undecoded, character in _UNDECODED_PUNCTUATION.items():
            chunk = chunk.replace(undecoded, character)
        self._plain = self._plain[self._start :] + plain(chunk)
        self._start = 0
        return True

    def _advance(self, position: int) -> None:
        self._line += self._plain.count("\n", self._start, position)
        self._start = position

    def _skip_to(self, pattern: re.Pattern[str]) -> bool:
        while not (match := pattern.search(self._plain, self._start)):
            self._advance(max(self._start, len(self._plain) - _OVERLAP))
            if not self._read():
                self._advance(len(self._plain))
                return False
        self._advance(match.start())
        return True

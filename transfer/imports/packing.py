"""How a file waits in the database. A large one is compressed, as SQLite copies it at each change."""

import zlib

from transfer.readers import limits

#: A file that is stored in more bytes than this is read by a job.
SMALL_BYTES = 400_000
_MARK = b"\0zlib\0"


def pack(data: bytes) -> bytes:
    """What is large stays over `SMALL_BYTES`, and what is small stays as it is."""
    packed = _MARK + zlib.compress(data, 1)
    return packed if SMALL_BYTES < len(packed) < len(data) or data.startswith(_MARK) else data


def unpack(stored: bytes | memoryview) -> bytes:
    if stored[: len(_MARK)] != _MARK:
        return bytes(stored)
    return zlib.decompressobj().decompress(memoryview(stored)[len(_MARK) :], limits.MAX_BYTES + 1)

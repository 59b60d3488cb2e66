"""Giving memory back. Linux's C library keeps what is freed, where Python's own objects cannot reuse it."""

import ctypes
import sys

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def give_back() -> None:
    """Call this after a stage that may have freed much. For a million rows, that is about 100 MB."""
    if _trim:
        _trim(ctypes.c_size_t(0))

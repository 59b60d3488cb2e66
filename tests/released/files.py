"""What 1.0.0 stored and showed. `make.py` made these files, and `story.py` says what is in them."""

import gzip
import json
import math
from pathlib import Path

RELEASES = sorted(Path(__file__).parent.glob("*.*.*/"), key=lambda each: [*map(int, each.name.split("."))])
FOLDER = Path(__file__).with_name("1.0.0")
INSTALLATION, CLUB = FOLDER / "installation.backup", FOLDER / "club.backup"

# Sentences for people, which may be put better.
_PROSE = {"message", "why", "terms"}


def unpacked(name, release=FOLDER):
    return gzip.decompress((release / f"{name}.gz").read_bytes())


NOTES = json.loads((FOLDER / "notes.json").read_bytes())
SHOWN = json.loads(unpacked("shown.json"))


def differences(then, now, where=""):
    """Each value that 1.0.0 showed and that is now another, or missing. New fields make no difference."""
    if isinstance(then, dict) and isinstance(now, dict):
        found = [f"{where} {key}: gone" for key in then if key not in now]
        for key in then:
            if key in now and key not in _PROSE:
                found += differences(then[key], now[key], f"{where} {key}")
        return found
    if isinstance(then, list) and isinstance(now, list):
        if len(then) != len(now):
            return [f"{where}: {len(then)} rows, now {len(now)}"]
        pairs = enumerate(zip(then, now, strict=True))
        return [found for index, pair in pairs for found in differences(*pair, f"{where}[{index}]")]
    if where.endswith(" version"):  # programs wait for it to rise
        is_same = now >= then
    elif {type(then), type(now)} <= {int, float}:
        is_same = math.isclose(then, now, abs_tol=1e-6)
    else:
        is_same = (type(then), then) == (type(now), now)
    return [] if is_same else [f"{where}: {then!r}, now {now!r}"]

"""The conformance cases, and a record of each game to vary."""

import json
from pathlib import Path

CASES = {
    case["id"]: case
    for path in sorted((Path(__file__).parent / "conformance").glob("*.jsonl"))
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines())
}

ZOO = CASES["zoo-003-verified"]["record"]  # It ends "30. 5@e3w pass 31. pass 1@d4w".
ZOO_SCORES = (86, 114)
CONTINUUM = CASES["continuum-054-passes-left-out"]["record"]
CONTINUUM_SCORES = (30, 60, -25, 105)


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)

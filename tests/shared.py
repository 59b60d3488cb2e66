"""Reference data that lives beside the project and is not part of it."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared_file(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"needs the reference data in ../shared/{name}")
    return path

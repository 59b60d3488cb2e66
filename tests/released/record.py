"""Writes down this version's interfaces and migrations, in a folder of its number. Run it once, to release:

python -m tests.released.record
"""

import gzip
import hashlib
import io
import json
import os
from pathlib import Path

import django
from django.core.management import call_command

from config import __version__
from tests.released import surface


def migration_digests():
    root = Path(__file__).parents[2]
    return {
        path.relative_to(root).as_posix(): hashlib.sha256(path.read_text("utf-8").encode()).hexdigest()
        for path in sorted(root.glob("*/migrations/0*.py"))
    }


def record(folder):
    folder.mkdir()  # fails for a version that is already released
    call_command("spectacular", "--format", "openapi-json", stdout=(document := io.StringIO()))
    (folder / "openapi.json.gz").write_bytes(gzip.compress(document.getvalue().encode(), mtime=0))
    for name, value in {
        "commands": surface.of_commands(surface.parsers()).as_json(),
        "names": surface.of_names(surface.public_names()).as_json(),
        "migrations": migration_digests(),
    }.items():
        text = json.dumps(value, indent=1, ensure_ascii=False)
        (folder / f"{name}.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    record(Path(__file__).with_name(__version__))

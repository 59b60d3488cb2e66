import json
import shutil
import subprocess
import sys

import pytest

from games.models import Play, Record
from tests.processes import ROOT, shared_environment

EXAMPLE = ROOT / "examples" / "dots-and-boxes"


def run(*arguments, **options):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
def test_the_example_game_is_installed_and_a_record_of_it_is_rated(transactional_db, tmp_path, client):
    source, target = shutil.copytree(EXAMPLE, tmp_path / "source"), tmp_path / "installed"
    run("-m", "pip", "install", "--no-index", "--no-build-isolation", "--target", target, source)
    environment = {
        **shared_environment(),
        "PYTHONPATH": str(target),
        "DJANGO_SETTINGS_MODULE": "config.settings",
    }

    ratings = json.loads(run("-m", "tests.games.plugin_evening", env=environment, cwd=ROOT))
    assert [(line["player"], line["matches"]) for line in ratings] == [("Ben", 1), ("Ana", 1)]
    assert ratings[0]["rating"] > ratings[1]["rating"]
    record = Record.objects.get(in_recorder=False)
    assert (record.verdict, record.scores, record.match.verified) == ("verified", [0, 9], True)

    # This process lacks the package, as a server does once it is removed. The result stands.
    assert "is unknown" in client.get(record.get_absolute_url()).text
    assert "Ben" in client.get(record.match.get_absolute_url()).text
    assert "cannot play Dots and Boxes any more" in client.get(Play.objects.get().get_absolute_url()).text


def test_the_docs_show_that_very_example():
    page = (ROOT / "docs" / "engines.md").read_text()
    for name in ("pyproject.toml", "gamut_dots/engine.py", "gamut_dots/board.py"):
        assert (EXAMPLE / name).read_text() in page

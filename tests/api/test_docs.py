import re
import shlex
import shutil
import subprocess

import pytest

from tests.processes import MANAGE, ROOT, shared_environment
from tournaments.models import Event


@pytest.mark.slow
def test_the_commands_of_the_docs_run_a_whole_event(server, club, tmp_path):
    if not all(map(shutil.which, ["bash", "curl", "jq"])):
        pytest.skip("needs bash, curl and jq on PATH")
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / "docs/api.md").read_text(), re.DOTALL | re.MULTILINE)
    script = "\n".join([f'gamut() {{ {shlex.join(MANAGE)} "$@"; }}', *blocks])
    environment = {**shared_environment(), "SITE": server.url, "no_proxy": "127.0.0.1"}
    command = ["bash", "-euo", "pipefail", "-c", script]
    run = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=240)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout

    assert Event.objects.get().is_finished
    assert re.findall("Round .|Table .", run.stdout) == [
        line for number in "12" for line in (f"Round {number}", "Table 1", "Table 2")
    ]
    assert "1. Ana, 6" in run.stdout  # two wins, at 3 points each
    assert len(re.findall(r"is rated \d{4}", run.stdout)) == 7
    assert len((tmp_path / "standings.csv").read_text().splitlines()) == 8
    assert run.stdout.endswith("Ben resigned.\nconfirmed\ndone\n")
    games = [match.game.name for match in club.matches.confirmed()]
    assert games == ["Go", *["Continuum"] * 4, "Zodiac Zoo"]

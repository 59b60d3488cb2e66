import re

from django.core.management import get_commands

from tests.processes import ROOT, embedded_environment, gamut


def test_the_usage_and_the_docs_list_exactly_our_commands(tmp_path):
    ours = {name for name, app in get_commands().items() if (ROOT / app).is_dir()}
    usage = gamut(env=embedded_environment(tmp_path)).stdout
    assert set(re.findall(r"^  (\w+)  ", usage, re.M)) == ours
    assert set(re.findall(r"(?:^\| |, )`(\w+)", (ROOT / "docs/commands.md").read_text(), re.M)) == ours

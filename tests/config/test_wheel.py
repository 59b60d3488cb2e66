"""Gamut as installed from its wheel, away from the checkout."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack
from importlib import metadata

import pytest
import requests
import yaml
from django.conf import settings

from clubs import jobs
from clubs.models import Job
from tests.factories import play
from tests.processes import ROOT, Process, embedded_environment, serving, shared_environment, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    target = tmp_path_factory.mktemp("installed")
    offline = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", target, ROOT], check=True)
    return target


def test_the_gamut_command_serves_the_demo_with_its_static_files(installed, tmp_path):
    environment = embedded_environment(tmp_path, PYTHONPATH=str(installed))
    with serving("--demo", env=environment, command=[installed / "bin/gamut"], cwd=tmp_path) as server:
        browser = requests.Session()
        home = browser.get(re.search(r"http\S+/l/\w+", server.output)[0])
        assert (home.url, "Manage" in home.text) == (f"{server.url}/c/demo/", True)
        for path in [*re.findall(r'(?:href|src)="(/[^"]*)"', home.text), "/api/v1/schema/"]:
            assert browser.get(server.url + path).status_code == 200, path
    assert "Traceback" not in server.output
    assert [path.name for path in tmp_path.iterdir()] == ["demo"]


def test_the_gamut_command_names_the_installed_release(installed, tmp_path):
    [distribution] = metadata.distributions(name="gamut-club", path=[str(installed)])
    environment = embedded_environment(tmp_path, PYTHONPATH=str(installed))
    printed = subprocess.check_output([installed / "bin/gamut", "--version"], env=environment, text=True)
    assert printed == f"Gamut {distribution.version}\n"


def test_the_commands_of_the_image_and_the_compose_file_rate_a_match(
    installed, tmp_path, transactional_db, club
):
    """With PostgreSQL and Redis, all three services; without, the image's default command."""
    entry, default = (
        json.loads(re.search(rf"^{word} (.*)", (ROOT / "Dockerfile").read_text(), re.M)[1])
        for word in ("ENTRYPOINT", "CMD")
    )
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    assert services["web"]["command"] == default == ["serve", "--host", "0.0.0.0"]
    command = [installed / "bin" / entry[0]]
    options = {"env": {**shared_environment(), "PYTHONPATH": str(installed)}, "cwd": tmp_path}
    with ExitStack() as stack:
        stack.enter_context(serving(command=command, **options))  # on loopback alone
        for name in ("worker", "draws") if settings.REDIS_URL else ():
            worker = stack.enter_context(Process([*command, *services[name]["command"]], **options))
            stack.callback(lambda worker=worker: worker.poll() is None or pytest.fail(worker.output))
        play(club, {"Ana": 2, "Ben": 1})
        wait_until(lambda: not Job.objects.filter(state__in=jobs.UNFINISHED).exists(), "the jobs")
    assert Job.objects.filter(state="done").exists()
    assert not Job.objects.filter(state="failed").exists()

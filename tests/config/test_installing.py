"""What users install, in environments that hold nothing for the tests' sake. It needs a package index."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
import requests
import yaml

from tests.config.installations import Caller, Installation, install, matches_by_player, pip
from tests.faults.servers import Postgres, Redis
from tests.processes import ROOT
from tests.shared import SHARED

pytestmark = pytest.mark.slow

OUR_HISTORY = Path(__file__).with_name("history.csv")
REAL_HISTORY = SHARED / "data/histories/catan.csv"
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
RECORD = """\
[Game "Zodiac Zoo"]
[Variant "small"]
[Player1 "{winner}"]
[Player2 "{loser}"]
[Layout "{layout}"]

1. 4@b2n resign
"""
IMPORT_EVERYTHING = """
import importlib, importlib.metadata, importlib.util, django
django.setup()
assert not importlib.util.find_spec("pytest")
for file in importlib.metadata.files("gamut-club"):
    if file.suffix == ".py":
        print(importlib.import_module(".".join(file.with_suffix("").parts).removesuffix(".__init__")).__file__)
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--no-index", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def programs(wheel):
    """As in the Dockerfile, the pins choose versions and add no package."""
    return install(wheel.parent / "environment", "--constraint", ROOT / "requirements.txt", wheel)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def start_redis(stack):
    redis = Redis()
    stack.callback(redis.kill)
    return redis.start().wait().url


def start_postgres(stack):
    postgres = Postgres()
    stack.callback(postgres.remove)
    return postgres.start().wait().url


def import_and_serve(gamut, history, stack, workers):
    """Gives the site and its organiser, once every match of the history is rated."""
    gamut.run("import_results", history, "--club", "meeples", "--game", "Catan")
    processes = [stack.enter_context(gamut.start(*SERVICES[name]["command"])) for name in workers]
    server = stack.enter_context(gamut.serve())
    organiser = Caller(server.url, gamut.run("api_token", "--club", "meeples").strip(), [server, *processes])
    assert {row["name"]: row["matches"] for row in organiser.ratings("Catan")} == matches_by_player(history)
    return server.url, organiser


def draw_a_round(organiser, names):
    [game] = organiser.get("games/", q="Zodiac Zoo")["results"]
    settings = {"game": game["id"], "variant": "small", "table_sizes": [2], "planned_rounds": 2}
    event = f"events/{organiser.post('events/', name='Spring Open', **settings)['id']}/"
    organiser.post(event + "entrants/", names=names)
    job = organiser.post(event + "draw/")
    job = organiser.wait_for(f"jobs/{job['id']}/", lambda job: job["state"] in ("done", "failed"))
    assert job["state"] == "done", job
    organiser.post(f"rounds/{job['result']['round']}/publish/")
    return event, organiser.get(event + "tables/")["results"]


def record_and_confirm(site, organiser, table):
    """The first seat wins and sends the record, and the second confirms it."""
    winner, loser = (place["name"] for place in table["places"])
    sender, confirmer = (
        Caller(site, organiser.post(f"players/{place['player']}/link/")["secret"])
        for place in table["places"]
    )
    text = RECORD.format(winner=winner, loser=loser, layout=table["deal"]["Layout"])
    record = sender.post("records/", text=text, match=table["match"])
    assert record["verdict"] == "verified", record["message"]
    assert organiser.get(f"matches/{table['match']}/")["state"] != "confirmed"
    assert confirmer.post(f"reports/{record['report']}/confirm/")["state"] == "confirmed"
    return winner


@pytest.mark.parametrize("set_up", ["embedded", "PostgreSQL and Redis"])
def test_the_wheel_runs_a_clubs_evening(programs, tmp_path, stack, set_up):
    variables, workers = {}, []
    if set_up != "embedded":
        variables = {"DATABASE_URL": start_postgres(stack), "REDIS_URL": start_redis(stack)}
        workers = ["worker", "draws"]
    gamut = Installation([programs / "gamut"], tmp_path, **variables)
    history = REAL_HISTORY if REAL_HISTORY.exists() else OUR_HISTORY
    site, organiser = import_and_serve(gamut, history, stack, workers)
    names = [row["player"] for row in gamut.ratings("Catan")][:4]

    event, tables = draw_a_round(organiser, names)
    assert sorted(place["name"] for table in tables for place in table["places"]) == sorted(names)
    winners = {record_and_confirm(site, organiser, table) for table in tables}

    for rows, figure in [
        (organiser.get(event + "standings/")["results"], "points"),
        (organiser.ratings("Zodiac Zoo"), "rating"),
    ]:
        assert (len(rows), {row["name"] for row in rows[:2]}) == (4, winners)
        assert rows[1][figure] > rows[2][figure]
    assert (tmp_path / "gamut.sqlite3").exists() == (set_up == "embedded")


def test_every_module_of_the_wheel_finds_what_it_imports(programs, tmp_path):
    python = Installation([programs / "python"], tmp_path, DJANGO_SETTINGS_MODULE="config.settings")
    files = python.run("-c", IMPORT_EVERYTHING).splitlines()
    assert len(files) > 100
    assert all(Path(file).is_relative_to(programs.parent) for file in files)


def test_the_wheel_names_its_release_and_serves_the_demo_with_its_files(wheel, programs, tmp_path):
    gamut = Installation([programs / "gamut"], tmp_path)
    assert gamut.run("--version") == f"Gamut {wheel.name.split('-')[1]}\n"
    with gamut.serve("--demo") as server:
        browser = requests.Session()
        home = browser.get(re.search(r"http\S+/l/\w+", server.output)[0])
        assert (home.url, "Manage" in home.text) == (f"{server.url}/c/demo/", True)
        for path in [*re.findall(r'(?:href|src)="(/[^"]*)"', home.text), "/api/v1/schema/"]:
            assert browser.get(server.url + path).status_code == 200, path
        assert "Verwalten" in browser.get(home.url, headers={"Accept-Language": "de"}).text
    assert "Traceback" not in server.output
    assert [path.name for path in tmp_path.iterdir()] == ["demo"]


def test_a_checkout_needs_only_its_requirements_to_draw_through_a_worker(tmp_path, stack):
    programs = install(tmp_path / "environment", "--no-deps", "--requirement", ROOT / "requirements.txt")
    pip("--python", programs / "python", "check")
    gamut = Installation([programs / "python", ROOT / "manage.py"], tmp_path, REDIS_URL=start_redis(stack))
    _site, organiser = import_and_serve(gamut, OUR_HISTORY, stack, ["worker"])
    _event, tables = draw_a_round(organiser, ["Ana", "Łukasz"])  # which only the worker can do
    assert len(tables) == 1


def test_the_image_and_the_compose_file_serve_with_the_command_that_is_tested():
    entry, default = (
        json.loads(re.search(rf"^{word} (.*)", (ROOT / "Dockerfile").read_text(), re.M)[1])
        for word in ("ENTRYPOINT", "CMD")
    )
    assert entry == ["gamut"]
    assert SERVICES["web"]["command"] == default == ["serve", "--host", "0.0.0.0"]

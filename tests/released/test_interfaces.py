"""Programs written against a release keep working: nothing that they use has gone, and no more is asked."""

import json
from abc import abstractmethod

import pytest

from games.engines import Engine, State
from tests.released import files, record, surface
from tests.released.files import differences
from tests.released.surface import Surface
from transfer.backup.databases import known_migrations
from transfer.backup.file import Reader

each_release = pytest.mark.parametrize("release", files.RELEASES, ids=lambda folder: folder.name)


def released(name, release=files.FOLDER):
    return Surface(**json.loads((release / f"{name}.json").read_bytes()))


def released_document(release=files.FOLDER):
    return json.loads(files.unpacked("openapi.json", release))


@each_release
def test_the_api_keeps_its_operations_and_fields(client, db, release):
    today = client.get("/api/v1/schema/?format=json").json()
    assert surface.of_api(released_document(release)).broken_by(surface.of_api(today)) == []


@each_release
def test_the_commands_keep_their_flags(release):
    assert released("commands", release).broken_by(surface.of_commands(surface.parsers())) == []


@each_release
def test_the_public_names_keep_their_signatures(release):
    assert released("names", release).broken_by(surface.of_names(surface.public_names())) == []


def test_no_released_migration_is_edited_or_gone():
    then, now = json.loads((files.RELEASES[-1] / "migrations.json").read_bytes()), record.migration_digests()
    assert then
    assert {name: now.get(name) for name in then} == then


def test_the_released_migrations_still_give_the_released_columns():
    """Changing a model takes a new migration. An edit to a released one reaches nobody's database."""
    with files.INSTALLATION.open("rb") as file:
        backup = Reader(file)
        loader, steps = known_migrations(backup.migrations)
        models_then = loader.project_state(steps).apps
        for heading, _rows in backup.chunks():
            fields = models_then.get_model(heading.table)._meta.concrete_fields
            assert set(heading.columns) == {field.attname for field in fields}, heading.table


# Each check can fail, and lets through what is only added.

MATCHES = "/api/v1/clubs/{slug}/matches/"


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda paths, types: paths[MATCHES].pop("post"), "gone: POST /api/v1/clubs/*/matches/"),
        (lambda paths, types: paths[MATCHES]["get"]["parameters"].clear(), "query since"),
        (lambda paths, types: paths[MATCHES]["post"]["responses"].pop("201"), "gives 201"),
        (lambda paths, types: types["Seat"]["properties"].pop("team"), ".seats[].team"),
        (lambda paths, types: types["Seat"]["required"].remove("rank"), ".rank is always there"),
        (lambda paths, types: types["Seat"]["properties"]["rank"].update(type="string"), ".rank is integer"),
        (
            lambda paths, types: types["Match"]["properties"]["date"].update(nullable=True),
            ".date may be None",
        ),
        (lambda paths, types: types["NewSeatRequest"]["required"].append("team"), ".team is required"),
        (lambda paths, types: types["NewMatchRequest"]["required"].append("new"), ".new is required"),
        (
            lambda paths, types: types["ClockRequest"]["properties"]["action"]["enum"].remove("start"),
            "'start'",
        ),
        (lambda paths, types: paths.update({"/api/v1/new/": paths[MATCHES]}), None),
        (lambda paths, types: types["NewMatchRequest"]["properties"].update(new=types["MoveRequest"]), None),
    ],
)
def test_a_change_to_the_api_is_judged(change, complaint):
    later = released_document()
    change(later["paths"], later["components"]["schemas"])
    broken = surface.of_api(released_document()).broken_by(surface.of_api(later))
    assert any(complaint in line for line in broken) if complaint else not broken


def test_a_change_to_a_command_is_judged():
    parsers = surface.parsers()
    del parsers["pair"]
    parsers["restore"]._actions[:] = [each for each in parsers["restore"]._actions if each.dest != "slug"]
    parsers["backup"].add_argument("--key", required=True)
    parsers["verify"].add_argument("--optional")
    broken = released("commands").broken_by(surface.of_commands(parsers))
    assert "gone: pair" in broken
    assert [line for line in broken if not line.startswith("gone: pair")] == [
        "gone: restore --slug takes a value",
        "new: backup --key is required",
    ]


def test_a_change_to_a_public_name_is_judged():
    class LaterState(State):
        @abstractmethod
        def evaluate(self): ...

    class LaterEngine(Engine):
        def start(self, setup, clock, leg=1): ...

        def newly_offered(self, anything): ...

    names = surface.public_names() | {"games.engines.State": LaterState, "games.engines.Engine": LaterEngine}
    del names["games.engines.PASS"]
    assert released("names").broken_by(surface.of_names(names)) == [
        "gone: games.engines.Engine.start(leg) is argument 3",
        "gone: games.engines.PASS",
        "gone: games.engines.PASS = 'pass'",
        "new: games.engines.Engine.start(clock) is required",
        "new: games.engines.State.evaluate must be overridden",
    ]


def test_a_change_to_a_value_is_judged():
    then = {"rows": [{"rating": 1500.0, "void": False, "why": "Ahead"}], "version": 3}
    assert not differences(
        then, {"rows": [{"rating": 1500, "void": False, "why": "", "new": 1}], "version": 4}
    )
    assert differences(then, {"rows": [{"rating": 1500.01, "void": 0}], "version": 2}) == [
        " rows[0] why: gone",
        " rows[0] rating: 1500.0, now 1500.01",
        " rows[0] void: False, now 0",
        " version: 3, now 2",
    ]
    assert differences(then, {"rows": [], "version": 3}) == [" rows: 1 rows, now 0"]

import json

import pytest
from django.db import OperationalError
from django.test import Client
from django.test.client import MULTIPART_CONTENT

from api.parsing import MOST_BODY_BYTES
from clubs import limits
from tests.api.calling import error_of


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('{"name": ', (400, "parse-error")),
        (b'{"name": "\xff"}', (400, "parse-error")),
        ("[]", (400, "parse-error")),
        ("null", (400, "parse-error")),
        ('{"name": NaN}', (400, "parse-error")),
        ('{"name": 1e999}', (400, "parse-error")),
        pytest.param('{"name": ' + "9" * 5000 + "}", (400, "parse-error"), id="digits"),
        pytest.param("[" * 100_000, (400, "parse-error"), id="too deep to read"),
        pytest.param('{"name": ' + "[" * 50 + "]" * 50 + "}", (400, "parse-error"), id="deep"),
        pytest.param(json.dumps({"name": "x" * MOST_BODY_BYTES}), (413, "too-large"), id="large"),
        (r'{"name": "A\u0000"}', (400, "not-text")),
        (r'{"\ud800": 1}', (400, "not-text")),
        ('{"name": "Ana", "namesak": true}', (400, "invalid")),
        ('{"name": ["Ana"]}', (400, "invalid")),
        (r'{"name": "\u200b"}', (400, "no-name")),
    ],
)
def test_a_bad_body_is_refused_and_changes_nothing(api, club, body, expected):
    assert api.refused("post", "players/", body) == expected
    assert not club.players.exists()


@pytest.mark.parametrize(
    ("method", "path", "expected"),
    [
        ("get", "nothing/", (404, "not-found")),
        ("get", "players/%00/", (404, "not-found")),
        ("get", "players/a%0Ab/", (404, "not-found")),
        ("get", "players/nobody/", (404, "not-found")),
        ("put", "players/", (405, "method-not-allowed")),
        ("post", "/api/v1/schema/", (401, "no-token")),
        ("get", "/api/v1/schema/?format=xml", (400, "bad-format")),
        ("get", "players/?q=%00", (400, "not-text")),
        ("get", "players/?nme=Ana", (400, "invalid")),
        ("get", "players/?limit=501", (400, "invalid")),
        ("get", "players/?cursor=junk", (400, "invalid")),
        ("get", "matches/?since=2025-02-30", (400, "invalid")),
        ("post", "players/?name=Ana", (400, "invalid")),
        pytest.param("get", "players/?" + "q&" * 20_001, (400, "parse-error"), id="too many fields"),
    ],
)
def test_a_bad_address_gets_the_one_shape(api, method, path, expected):
    assert api.refused(method, path) == expected


def test_an_error_names_the_field_at_fault(api):
    error = api.send("post", "matches/", {"seats": [{"player": None}, {"player": None, "rank": 0}]}).json()
    assert error["field"] == "game"
    assert "seats.1.rank: " in error["message"]


def test_common_slips_are_told_how_to_mend_them(api):
    assert "slash" in api.send("get", "players").json()["message"]
    response = api.send("post", "players/", "name=Ana", content_type="application/x-www-form-urlencoded")
    assert error_of(response) == (415, "unsupported-media-type")
    assert "application/json" in response.json()["message"]
    response = Client().get(api.base, headers={"Authorization": f"Token {api.secret}"})
    assert (error_of(response), response["WWW-Authenticate"]) == ((401, "bad-token"), "Bearer")
    assert api.client.get(api.base + "?format=json", headers={"Accept": "text/html"}).json()["slug"]


def test_a_broken_form_is_refused(api):
    assert api.refused("post", "records/", "junk", content_type="multipart/form-data") == (400, "parse-error")
    form = {"file": "x" * 3 * 2**20}
    assert api.refused("post", "imports/", form, content_type=MULTIPART_CONTENT) == (413, "too-large")


def test_writes_are_limited_and_reads_are_not(api, monkeypatch):
    monkeypatch.setattr(limits, "STAFF_WRITES", limits.Limit("staff", 1, seconds=10**9))
    api.post("players/", name="Ana")
    response = api.send("post", "players/", {"name": "Ben"})
    assert error_of(response) == (429, "rate-limited")
    assert 0 < int(response["Retry-After"]) <= 60
    assert [player["name"] for player in api.all("players/")] == ["Ana"]


@pytest.mark.parametrize(
    ("fault", "expected"), [(OperationalError, (503, "unavailable")), (KeyError, (500, "server-error"))]
)
def test_a_fault_is_logged_and_tells_the_caller_nothing_of_it(api, monkeypatch, caplog, fault, expected):
    def fail(*arguments):
        raise fault("inner detail")

    monkeypatch.setattr("clubs.services.players.find_player", fail)
    response = api.send("post", "players/", {"name": "Ana"})
    assert error_of(response) == expected
    assert "inner detail" in caplog.text
    assert "inner detail" not in response.text

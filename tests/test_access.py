"""Walks every page as each kind of visitor. `tests/api` does the same for the API's routes."""

import re
from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from clubs.access import Role
from clubs.changes import raise_versions, whole_club
from tests.factories import client_for, make_club, staff
from tests.world import MARK, World, routes

PAGES = {route: view for route, view in routes() if not route.startswith("api/")}
RULES = {route: getattr(view, "access_rule", None) for route, view in PAGES.items()}
CLUB_PAGES = {route: rule for route, rule in RULES.items() if isinstance(rule, Role)}

_WRITE = re.compile(r'(INSERT|UPDATE|DELETE)[^"]*"(?!clubs_attempts|django_session)')


def fill(route, arguments):
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda name: arguments[name[1]], route)


def body(response):
    return response.getvalue().decode(errors="replace")


@contextmanager
def undone():
    """Yields the list of what was written, which is then rolled back."""
    writes = []
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        yield writes
        writes += [query["sql"] for query in queries if _WRITE.match(query["sql"])]
        transaction.set_rollback(True)


def visits(client, path):
    for method in (client.get, client.post):
        with undone() as writes:
            response = method(path)
            text = body(response)
        client.cookies.pop("messages", None)
        yield response, text, writes


def is_turned_away(response):
    return response.status_code in (403, 404) or response.get("Location", "").startswith("/sign-in/")


def test_every_page_states_its_rule():
    assert [route for route, rule in RULES.items() if rule is None] == []
    assert [route for route in RULES if route.startswith("c/") != (route in CLUB_PAGES)] == []


@pytest.mark.parametrize("who", ["outsider", "player", "scorer", "organiser", "owner"])
@pytest.mark.slow
def test_a_page_opens_to_its_role_and_to_no_lower_one(db, who):
    world = World(public=True)
    actor = getattr(world, who, None)
    client, role = (client_for(actor), actor.role) if actor else (Client(), Role.VISITOR)
    for route, rule in RULES.items():
        if route == "sign-out/":
            continue
        for response, text, writes in visits(client, fill(route, world.arguments)):
            assert response.status_code < 500, route
            assert not re.search(
                r"<script(?![^>]*(src=|application/json))|<style|<[^>]* (style|on\w+)=", text
            ), route
            assert "default-src 'self'" in response["Content-Security-Policy"], route
            if rule == "operator" or (rule != "open" and role < rule):
                assert (is_turned_away(response), writes) == (True, []), route
            elif (
                route in CLUB_PAGES and "secret" not in route and response.request["REQUEST_METHOD"] == "GET"
            ):
                assert not is_turned_away(response), route
            if role < Role.SCORER:
                assert not any(secret in text for secret in world.secrets), route
            if not actor:
                assert writes == [], route


@pytest.mark.parametrize("who", ["outsider", "organiser of another club"])
def test_a_private_club_looks_like_one_that_does_not_exist(db, who):
    world = World(public=False)
    client = Client() if who == "outsider" else client_for(staff(make_club("other"), Role.OWNER))
    for route in RULES.keys() - {"sign-out/"}:
        for response, text, writes in visits(client, fill(route, world.arguments)):
            assert (MARK in text, writes) == (False, []), route
            assert route not in CLUB_PAGES or response.status_code == 404, route


def test_another_clubs_ids_open_nothing_under_ones_own_club(db):
    world = World(public=False)
    client = client_for(staff(make_club("other"), Role.OWNER))
    arguments = {**world.arguments, "slug": "other"}
    as_filters = "&".join(f"{name}={row.pk}" for name, row in world.objects.items())
    for route in CLUB_PAGES:
        for response, text, writes in visits(client, f"{fill(route, arguments)}?{as_filters}"):
            assert MARK not in text, route
            if "_id>" in route:
                assert (response.status_code in (404, 405), writes) == (True, []), route


@pytest.mark.parametrize("who", ["outsider", "player", "scorer"])
@pytest.mark.slow
def test_no_page_changes_with_a_drafts_seating(db, who):
    world = World(public=True)
    client = client_for(getattr(world, who)) if who != "outsider" else Client()
    paths = [fill(route, world.draft_arguments) for route in CLUB_PAGES]

    def seen():
        varying = r'csrfmiddlewaretoken" value="\w+|once" value="\w+|data-(stamp|lasts)="[\w.-]+'
        return {path: re.sub(varying, "", body(client.get(path))) for path in paths}

    before = seen()
    world.draft.tables.all().delete()
    raise_versions(world.club.pk, [whole_club(world.club.pk)])  # or pages would show what they have kept
    after = seen()
    assert [path for path in paths if before[path] != after[path]] == []

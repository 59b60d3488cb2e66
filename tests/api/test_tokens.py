import re

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from clubs.access import Role
from clubs.models import Token
from tests.api.calling import Api
from tests.factories import client_for, staff

PAGE = "/c/meeples/tokens/"


def made_on_the_page(actor, **form):
    response = client_for(actor).post(PAGE, {"name": "Bot", **form})
    assert "no-store" in response["Cache-Control"]
    return Api(actor.club, re.search("gamut_[0-9a-f]{40}", response.text)[0])


def test_a_token_reads_or_has_its_makers_role(organiser, owner):
    tokens = [made_on_the_page(owner), *(made_on_the_page(who, may_write="on") for who in (organiser, owner))]
    assert [token.get("me/")["role"] for token in tokens] == ["reader", "organiser", "owner"]


def test_a_token_is_shown_once_and_stored_hashed(organiser):
    api = made_on_the_page(organiser, may_write="on")
    stored = [*Token.objects.values(), *organiser.club.audit_lines.values()]
    assert api.secret[6:] not in f"{stored} {client_for(organiser).get(PAGE).text} {api.get('tokens/')}"
    assert Api(organiser.club, Token.objects.get().digest).refused("get", "") == (401, "bad-token")


def test_the_audit_log_names_the_token(organiser):
    api = made_on_the_page(organiser, may_write="on")
    api.post("games/", name="Go")
    assert [(line["who"], line["code"]) for line in api.all("audit/")[:2]] == [
        ("Bot", "game.added"),
        (str(organiser.user), "token.created"),
    ]


def test_a_token_goes_with_its_makers_role(api, club):
    maker = staff(club, Role.ORGANISER)
    token = made_on_the_page(maker, may_write="on")
    [member] = api.all("members/", role="organiser")
    assert api.patch(f"members/{member['id']}/", role="scorer")["role"] == "scorer"
    assert token.refused("get", "") == (401, "bad-token")


def test_the_command_prints_only_a_token(transactional_db, club, capsys):
    for flags, role in ([], "owner"), (["--read-only"], "reader"):
        call_command("api_token", "--club", "meeples", *flags)
        assert Api(club, capsys.readouterr().out.removesuffix("\n")).get("me/")["role"] == role


@pytest.mark.slow
def test_a_token_is_made_tried_on_the_browsable_page_and_revoked(browse, server, organiser):
    page = browse(organiser)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(PAGE)
    page.get_by_label("What it is for").fill("The <b>club's</b> website")
    page.get_by_role("button", name="Make the token").click()
    secret = page.get_by_label("Your new token").input_value()
    expect(page.get_by_text("The <b>club's</b> website")).to_be_visible()
    page.shot("api-tokens")

    page.get_by_role("link", name="See what the API offers.").click()
    page.get_by_role("button", name="Authorize").click()
    page.locator(".auth-container input").fill(secret)
    page.get_by_role("button", name="Apply credentials").click()
    page.get_by_role("button", name="Close", exact=True).click()
    page.get_by_role("link", name="Clubs", exact=True).click()
    page.get_by_text("Get caller").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_placeholder("slug").fill("meeples")
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"reader"')
    page.shot("api-docs")
    assert all(url.startswith((server.url, "data:", "blob:")) for url in fetched)

    page.goto(PAGE)
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("No tokens yet.")).to_be_visible()
    assert Api(organiser.club, secret).refused("get", "") == (401, "bad-token")

"""A visitor learns a game from the real computer. Its moves vary, so these tests expect none by name."""

import pytest
from playwright.sync_api import expect

from games.models import Practice
from tests.browser.using import lose_next_reply, press, shows
from tests.games.practice.helpers import CONTINUUM, finished_record, position

pytestmark = pytest.mark.slow


def reaches(page, revision):
    expect(page.locator("#practice")).to_have_attribute("data-revision", str(revision))
    expect(page.locator("#turn")).to_contain_text("Your move")


def test_from_the_rules_to_a_game_with_a_hint_an_undo_and_a_second_tab(browse, club):
    page = browse(phone=True)
    page.goto("/rules/zodiac-zoo/")
    page.shot("practice-rules")
    press(page, "Play now")
    reaches(page, 0)
    page.wait_for_load_state()
    page.shot("practice-start")
    practice, other_tab = Practice.objects.get(), browse()

    lose_next_reply(page, "**/act/*")
    page.get_by_role("button", name="Chip 1").click()
    page.locator('.position [data-tap="a1n"]').click()
    reaches(page, 2)
    expect(page.locator("#told")).to_contain_text("a 1 on a1n")
    page.get_by_role("button", name="Chip 2").click()
    page.locator('.position [data-tap="a1n"]').click(force=True)
    expect(page.locator("#why")).to_contain_text("filled")
    page.shot("practice-barred")

    press(page, "Hint")
    shows(page, "Hint:")
    page.shot("practice-hint")
    practice.refresh_from_db()
    hint = practice.hint
    press(page, "Play it")
    reaches(page, 4)
    assert [step.move for step in position(practice).steps][::2] == ["1@a1n", hint]

    other_tab.route("**/?view=*", lambda route: None if route.request.method == "GET" else route.fallback())
    other_tab.goto(page.url)
    press(page, "Undo")
    reaches(page, 5)
    other_tab.get_by_label("Or type the move").fill("resign")
    press(other_tab, "Play")
    shows(other_tab, "The game has moved on")
    other_tab.shot("practice-overtaken")
    assert len(position(practice).steps) == 2

    page.get_by_label("Or type the move").fill("resign")
    press(page, "Play")
    shows(page, "The computer wins.")
    page.shot("practice-over")
    press(page, "Play again")
    reaches(page, 0)
    assert not club.matches.exists()


def test_a_replay_gives_a_hint_and_is_played_on_from(browse, club):
    record = finished_record(club, CONTINUUM)
    page = browse(phone=True)
    page.goto(f"{record.get_absolute_url()}?at=3")
    page.get_by_role("link", name="Next move").click()
    expect(page.locator("#learn [name=at]")).to_have_value("4")
    press(page, "Hint")
    shows(page, "Hint:")
    assert page.locator("#learn .mono").inner_text() in record.replay.positions[4].state.legal_moves()
    page.shot("replay-hint")
    press(page, "Play on from here")
    reaches(page, 0)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    page.shot("practice-played-on")
    assert (
        position(Practice.objects.get(pk=page.url.split("/")[-2])).totals == record.replay.positions[4].totals
    )

import pytest
from playwright.sync_api import expect

from games.models import Record
from games.services import recorder, records
from tests.browser.using import press, shows
from tests.factories import make_players
from tests.games.recorded import SHORT_GAME, SLIP, zoo_table

pytestmark = pytest.mark.slow


def test_a_slip_is_mended_and_the_game_replayed_and_another_is_recorded_by_keyboard(browse, club):
    match, ana, _ = zoo_table(club)
    address = records.submit_record(SHORT_GAME.replace("1@c3e", "1@c3ee"), actor=ana).get_absolute_url()
    page = browse(ana)
    page.goto(address)
    expect(page.locator(".reason")).to_contain_text("is no move")
    caption = page.locator("#caption")
    page.get_by_role("link", name="Preview 1@c3e").click()
    expect(caption).to_contain_text("Ana put a 1 on c3e")
    page.wait_for_load_state()
    page.keyboard.press("End")
    expect(caption).to_contain_text("Ben resigned")
    page.reload()
    shows(page, "Nothing is changed yet")
    page.get_by_role("button", name="Use 1@c3e").click()
    shows(page, "Move 3 is now 1@c3e")

    page.wait_for_load_state()
    page.keyboard.press("Home")
    expect(caption).to_contain_text("Before the first move")
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("the outer spot")
    page.get_by_role("link", name="Next move").click()
    expect(caption).to_contain_text("3@a2n")
    page.get_by_role("link", name="3@a1n").click()
    expect(page.locator(".scoreboard")).to_contain_text("Ana 8")
    page.locator('.chart [data-at="4"]').click()
    expect(caption).to_contain_text("1@d4n")
    page.reload()
    expect(caption).to_contain_text("1@d4n")

    record = recorder.start_recording(match, actor=ana)
    page.goto(f"/c/meeples/recorder/{record.pk}/")
    page.get_by_role("button", name="Chip 1").focus()
    for key in ("Enter", "Escape", "ArrowRight", "Enter", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#told")).to_contain_text("Ana put a 2 on a4n")
    expect(page.get_by_role("button", name="Chip 1")).to_be_focused()
    page.get_by_label("Or type the move").fill("1@a4n")
    page.keyboard.press("Enter")
    expect(page.get_by_text("takes a spot that is already filled")).to_be_visible()
    expect(page.get_by_label("Or type the move")).to_have_value("1@a4n")

    page.route("**/act/*", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Resign").click()
    expect(page.locator("#told")).to_contain_text("Ben resigned")
    assert Record.objects.get(pk=record.pk).replay.record.legs == [["2@a4n", "resign"]]


def test_on_a_phone_a_link_to_a_move_shows_its_board_and_the_buttons_keep_their_place(browse, club):
    _, ana, _ = zoo_table(club)
    page = browse(ana, phone=True)
    page.goto(records.submit_record(SLIP, actor=ana).get_absolute_url())
    back = page.get_by_role("link", name="Previous move")
    page.get_by_role("link", name="Link to this move").tap()
    for part in (".position", ".stepper", ".reason", ".moves [aria-current=true]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    place = back.bounding_box()
    back.tap()
    expect(page.locator(".reason")).to_have_count(0)
    assert back.bounding_box() == place


def test_a_file_with_a_misspelt_name_is_corrected_in_the_box(browse, club, organiser):
    make_players(club, "Ana", "Ben")
    page = browse(organiser, phone=True)
    page.goto("/c/meeples/records/new/")
    misspelt = SHORT_GAME.replace("Ben", "Bne")
    file = {"name": "game.gamut", "mimeType": "text/plain", "buffer": misspelt.encode()}
    page.get_by_label("Or choose a file").set_input_files(file)
    press(page, "Verify")
    shows(page, "Did you mean Ben?")
    expect(page.get_by_label("Paste the record")).to_have_value(misspelt)
    page.get_by_label("Paste the record").fill(SHORT_GAME)
    press(page, "Verify")
    shows(page, "Every move is legal")
    assert club.players.count() == 2

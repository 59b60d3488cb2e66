"""The recorder on a bad network, and while its match changes."""

import pytest
from playwright.sync_api import expect

from games.models import Move
from games.services import matches, recorder, records, reports
from tests.browser.using import comes_to_show, hold_next_request, lose_next_reply, press, shows
from tests.factories import as_player, places
from tests.games.recorded import zoo_table

pytestmark = pytest.mark.slow


@pytest.fixture
def record(club):
    match, ana, _ = zoo_table(club)
    return recorder.start_recording(match, actor=ana)


@pytest.fixture
def phone(record, browse):
    phone = browse(as_player(record.player), phone=True)
    phone.clock.install()
    phone.get_by_role("link", name="Zodiac Zoo: Ana, Ben").click()
    phone.wait_for_url("**/recorder/*/")
    return phone


def play(phone, move):
    phone.get_by_label("Or type the move").fill(move)
    press(phone, "Play")


def moves(record):
    return [*record.moves.order_by("revision").values_list("text", flat=True)]


def test_each_move_is_saved_once_through_a_lost_reply_a_hang_and_a_double_tap(record, phone):
    lose_next_reply(phone, "**/act/*")
    play(phone, "4@a2w")
    shows(phone, "Ben to play")
    expect(phone.get_by_label("Or type the move")).to_have_value("")

    hold_next_request(phone, "**/act/*")
    play(phone, "3@a2n")
    shows(phone, "Waiting for the server")
    phone.shot("recorder-waiting")
    phone.clock.fast_forward(15_000)
    shows(phone, "Ana to play")

    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 60)
    press(phone, "Undo")
    shows(phone, "Ben to play")
    press(phone, "Undo")
    play(phone, "2@a2n")
    shows(phone, "Ben put a 2 on a2n")
    assert moves(record) == ["4@a2w", "3@a2n", Move.UNDO, "2@a2n"]


def test_the_recorder_stops_for_a_result_a_void_and_a_discard(record, phone, organiser):
    reports.report_result(record.match, places(1, 2), actor=organiser)
    comes_to_show(phone, "This match has a result now")
    phone.shot("recorder-stopped")
    expect(phone.locator(".offered")).to_have_count(0)
    press(phone, "Carry on recording")
    play(phone, "4@a2w")
    shows(phone, "Ben to play")

    matches.void_match(record.match, "Wrong table", actor=organiser)
    comes_to_show(phone, "This match is void")
    expect(phone.get_by_label("Or type the move")).to_have_count(0)

    records.discard_record(record, actor=organiser)
    comes_to_show(phone, "someone has discarded the recording")

"""Riichi scores, typed on a phone and at the desk."""

import pytest
from playwright.sync_api import expect

from games.models import Match
from tests.browser.using import fill, fill_scores, press, shows
from tests.factories import as_player
from tests.tournaments.evenings import Evening, names
from tests.tournaments.room.reading import url

pytestmark = pytest.mark.slow


@pytest.fixture
def evening(transactional_db, organiser):
    evening = Evening(
        organiser, ["Ana", "Ben", "Cy", "Dai", "Eve", "Finn", "Gus", "Hana"], "Riichi", preset="riichi-ema"
    )
    evening.publish()
    return evening


def test_the_difference_shows_as_scores_are_typed_and_a_scorer_can_accept_it(evening, organiser, browse):
    first, second = map(names, evening.state.current.tables)
    phone = browse(as_player(evening[first[0]].player), phone=True)
    phone.get_by_text("Enter the result").click()
    line = phone.locator(".sum")
    expect(line).to_have_text("The scores must add up to 120000.")
    fill_scores(phone, dict(zip(first, ["61,300"], strict=False)))
    expect(line).to_contain_text("no comma for thousands")
    fill_scores(phone, dict(zip(first, ["61 300", 52000, 18200], strict=False)))
    expect(line).to_have_text("131500 so far, which leaves -11500 of 120000.")
    fill_scores(phone, {first[3]: "−12500"})
    phone.reload()
    expect(line).to_have_text("1000 too few: the scores add up to 119000, not 120000.")
    press(phone, "Report the result")
    refusal = phone.locator(".match-card [role=alert]")
    expect(refusal).to_contain_text("1000 too few")
    expect(line).to_contain_text("1000 too few")
    phone.shot("sum-refused")
    fill_scores(phone, {first[3]: "ー１１５００"})
    expect(line).to_contain_text("as they must")
    expect(refusal).to_have_count(0)
    press(phone, "Report the result")
    shows(phone, "Waiting for a tablemate")

    desk = browse(organiser)
    desk.goto(url("results", evening.event))
    fill_scores(desk, dict(zip(second, [30000, 30000, 30000, 31000], strict=True)))
    expect(desk.locator(".sum")).to_contain_text(["must add up", "1000 too many"])
    box = desk.locator("[data-enter-moves-on] input[type=text]").first
    box.focus()
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(box).to_be_focused()
    desk.shot("sum-desk")
    press(desk, "Save the results")
    expect(desk.locator(".results [role=alert]")).to_contain_text("1000 too many")
    fill(desk, {"Why another sum is accepted": "A stick from another set"})
    desk.shot("sum-desk-refused")
    press(desk, "Save the results")
    shows(desk, "1 result is saved")
    assert Match.objects.confirmed().get().sum_reason == "A stick from another set"

"""A table of four, and the scorers at the desk, on pages that follow each other."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from config.settings import LANGUAGE_COOKIE_NAME
from games.models import Report
from games.services import reports
from tests.browser.using import (
    comes_to_show,
    fill,
    fill_scores,
    hold_next_request,
    lose_next_reply,
    press,
    shows,
)
from tests.factories import as_player, link_for, scores
from tests.tournaments.evenings import Evening, names
from tests.tournaments.room.reading import url

pytestmark = pytest.mark.slow

SCORES = {"Ana": 60, "Ben": 50, "Cy": 40, "Dai": 30}


@pytest.fixture
def evening(transactional_db, organiser):
    """Drawn before the server starts, whose worker would race this process for the job."""
    evening = Evening(organiser, list(SCORES))
    evening.publish()
    return evening


def person(evening, name):
    return as_player(evening[name].player)


def report(evening, name):
    table = evening.table_of(name)
    return reports.report_result(
        table.match, scores(*map(SCORES.get, names(table))), actor=person(evening, name)
    )


def counted(evening):
    return {str(place.entrant): place.score for place in evening.table_of("Ana").seated}


def test_typing_outlasts_a_tablemates_report_a_reload_and_a_confirmation(evening, browse):
    phone = browse(person(evening, "Cy"), phone=True)
    phone.shot("me-table")
    phone.get_by_text("Enter the result").click()
    fill_scores(phone, {"Ana": 61})
    phone.shot("me-typing")
    anas = report(evening, "Ana")
    comes_to_show(phone, "Is this right?")
    expect(phone.get_by_label("Score of Ana")).to_be_focused()
    phone.reload()
    expect(phone.get_by_label("Score of Ana")).to_have_value("61")
    phone.shot("me-overtaken")
    with phone.expect_navigation():
        press(phone, "Clear what I typed")
    expect(phone.get_by_label("Score of Ana")).to_have_value("")

    phone.get_by_text("That is not right").click()
    fill(phone, {"What is wrong?": "Ana had 61"})
    reports.confirm_report(anas, actor=person(evening, "Ben"))
    comes_to_show(phone, "The result counts")
    phone.shot("me-counts")
    press(phone, "Dispute")
    shows(phone, "Cy objects to the result. Ana had 61")
    phone.shot("me-disputed")


def test_a_report_waits_for_the_network_and_is_filed_once_though_its_reply_is_lost(evening, browse):
    phone, other = (browse(person(evening, name), phone=True, dark=True) for name in ("Ana", "Ben"))
    other.get_by_text("Enter the result").click()
    fill_scores(other, {"Ana": 6})
    phone.get_by_text("Enter the result").click()
    fill_scores(phone, SCORES)
    phone.context.set_offline(True)
    press(phone, "Report the result")
    shows(phone, "Waiting for the server")
    comes_to_show(phone, "this page may be out of date")
    expect(phone.get_by_text("this page may be out of date")).to_be_in_viewport()
    phone.shot("me-offline")
    lose_next_reply(phone, "**/report/")
    phone.context.set_offline(False)
    shows(phone, "Waiting for a tablemate")
    phone.shot("me-reported")
    assert Report.objects.count() == 1

    # Ben changes his mind and confirms, so what he began to type is done with.
    comes_to_show(other, "Is this right?")
    press(other, "Confirm")
    shows(other, "The result counts")
    expect(other.get_by_label("Score of Ana")).to_be_hidden()
    assert counted(evening) == SCORES


def test_a_scorer_decides_only_the_dispute_that_they_were_shown(evening, browse, organiser):
    anas = report(evening, "Ana")
    reports.dispute_report(anas, "I had 55", actor=person(evening, "Ben"))
    desk, phone = browse(organiser), browse(person(evening, "Ben"), phone=True)
    desk.goto(url("desk", evening.event))
    desk.shot("desk-disputed")
    desk.route("**/poll?*", lambda route: route.fulfill(json={"stale": []}))
    desk.get_by_role("link", name="Decide").first.click()
    fill(desk, {"Reason for the decision": "The score sheet says 50"})
    reports.dispute_report(anas, "And I had 45", actor=person(evening, "Cy"))
    press(desk, "Confirm")
    shows(desk, "Look at it again before you decide")
    shows(desk, "And I had 45")
    desk.shot("match-disputed")
    expect(desk.get_by_label("Reason for the decision")).to_have_value("The score sheet says 50")
    press(desk, "Confirm")
    desk.wait_for_url(url("desk", evening.event))
    comes_to_show(phone, "A scorer decided this. The score sheet says 50")
    phone.shot("me-ruled")


def test_the_second_of_two_results_tabs_is_shown_the_first_and_asked(evening, browse, organiser):
    first, second = browse(organiser), browse(organiser)
    for tab in first, second:
        tab.goto(url("results", evening.event))
    fill_scores(second, SCORES)
    first.get_by_label("Place of Dai").select_option("Winner")
    press(first, "Save the results")
    shows(first, "1 result is saved")
    comes_to_show(second, "This result has come in meanwhile")
    second.shot("results-overtaken")
    press(second, "Save the results")
    shows(second, "This result came in meanwhile")
    second.shot("results-asked")
    assert counted(evening) == dict.fromkeys(SCORES)
    press(second, "Save the results")
    shows(second, "1 result is saved")
    assert counted(evening) == SCORES


def test_a_scorer_who_stops_trying_and_is_signed_out_meanwhile_still_has_what_they_typed(
    evening, browse, organiser
):
    desk = browse(organiser)
    desk.route("**/poll?*", lambda route: route.fulfill(json={"stale": []}))
    desk.goto(url("results", evening.event))
    fill_scores(desk, SCORES)
    hold_next_request(desk, "**/results/")
    press(desk, "Save the results")
    press(desk, "Stop trying")
    shows(desk, "It may have arrived all the same")
    Session.objects.all().delete()
    press(desk, "Save the results")
    shows(desk, "That was not saved. You are no longer signed in.")

    desk.goto(link_for(organiser))
    desk.goto(url("results", evening.event))
    press(desk, "Save the results")
    shows(desk, "1 result is saved")
    assert counted(evening) == SCORES


def test_an_open_page_keeps_its_language_when_another_tab_chooses_one(evening, browse, server):
    phone = browse(person(evening, "Cy"), phone=True)
    phone.context.add_cookies([{"name": LANGUAGE_COOKIE_NAME, "value": "de", "url": server.url}])
    report(evening, "Ana")
    comes_to_show(phone, "Is this right?")
    press(phone, "Confirm")
    shows(phone, "The result counts")
    phone.reload()
    shows(phone, "Das Ergebnis zählt")

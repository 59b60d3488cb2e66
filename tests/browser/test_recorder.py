"""Whole matches, tapped in on a phone."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from clubs.access import Actor
from games.models import Match, Record
from games.services.lineups import Lineup
from games.services.matches import open_matches
from tests.factories import as_player, make_game, make_players

# One round trip finds the middle of a tap's element, once a finger there would land on it.
WHERE = """name => {
    const element = document.querySelector(`.offered[data-tap="${name}"]`);
    element.scrollIntoView({block: "nearest"});
    const box = element.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
    if (!element.contains(document.elementFromPoint(x, y))) throw new Error(`${name} is covered`);
    return [x, y, Math.min(box.width, box.height)];
}"""

pytestmark = pytest.mark.slow


def offered(page, revision):
    """The legal moves with their taps, once the page shows this revision."""
    shown = f"document.querySelector('#recorder[data-revision=\"{revision}\"]')"
    listed = f"() => {shown} && (document.querySelector('#taps')?.textContent ?? '{{}}')"
    return json.loads(page.wait_for_function(listed).json_value())


def tap(page, *names):
    for name in names:
        x, y, size = page.evaluate(WHERE, name)
        assert size >= 44
        page.touchscreen.tap(x, y)


def tap_moves(page, revision, rng, most=1000):
    """Tap in random moves, and return them."""
    made = []
    while (moves := offered(page, revision + len(made))) and len(made) < most:
        if page.locator(".leg-end[open]").count():
            page.get_by_text("Go on to leg").tap()
        made.append(rng.choice(list(moves)))
        assert len(moves[made[-1]]) <= 3
        tap(page, *moves[made[-1]])
    return made


def hand_in(page, made):
    page.get_by_role("button", name="Hand in the result").tap()
    expect(page.get_by_text("Waiting for a tablemate")).to_be_visible()
    record = Record.objects.get()
    assert record.verdict == "verified"
    assert [step.move for step in record.replay.steps if step.move != "pass"] == [
        m for m in made if m != "pass"
    ]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    return record


def test_zodiac_zoo_from_the_cards_on_the_table_to_a_casual_match(browse, club):
    ana, _ = make_players(club, "Ana", "Ben")
    page, rng = browse(as_player(ana), phone=True), Random(3)
    page.goto("/c/meeples/recorder/")
    page.get_by_role("link", name="Zodiac Zoo, two-pandas").tap()
    page.get_by_label("Player 2").fill("ben")
    page.get_by_text("Or enter the cards on the table").tap()
    layout = "3 1 P 5 / 2 7 4 6 / B 5 1 3 / 6 4 7 2"
    page.get_by_label("Layout").fill(layout[:-8])
    expect(page.get_by_role("button", name="Rat")).to_be_disabled()
    for key in ("Ox", "Take the last card back", "Snake", "Rabbit", "Horse", "Ox"):
        page.get_by_role("button", name=key).tap()
    page.shot("recorder-deal")
    page.get_by_role("button", name="Start recording").tap()

    offered(page, 0)
    tap(page, "4", "a4n")
    offered(page, 1)
    page.get_by_role("button", name="Undo").tap()
    made = tap_moves(page, 2, rng, most=20)
    page.reload()
    page.shot("recorder-zoo")
    made += tap_moves(page, 22, rng)
    page.shot("recorder-zoo-over")
    record = hand_in(page, made)
    assert record.replay.record.deal == {"Layout": layout}
    assert record.match.state == Match.State.REPORTED


def test_continuum_for_a_table_with_a_second_phone(browse, club):
    players = make_players(club, "Ana", "Ben", "Zoë")
    [match] = open_matches(
        make_game(club, "Continuum"), [Lineup(players)], actor=Actor.system(club), scheduled=True
    )
    page, rng = browse(as_player(players[0]), phone=True), Random(5)
    page.goto(match.get_absolute_url())
    page.get_by_role("link", name="Record the game").tap()
    page.get_by_role("button", name="Start recording").tap()
    expect(page.get_by_text("Ana: South (opens), Ben: West, Zoë: East")).to_be_visible()
    page.shot("recorder-continuum-start")
    made = tap_moves(page, 0, rng, most=50)
    page.reload()
    expect(page.get_by_text("Leg 2 of 3")).to_be_visible()
    page.shot("recorder-continuum")

    second = browse(as_player(players[1]), phone=True, dark=True)
    second.goto(f"{match.get_absolute_url()}record/")
    made += tap_moves(second, len(made), rng, most=1)
    second.shot("recorder-continuum-dark")
    second.close()
    made += tap_moves(page, len(made), rng)  # the first phone catches up by itself
    assert hand_in(page, made).match == match

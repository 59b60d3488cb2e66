"""The board and the pieces are seen together, late in a game, from a small phone to a laptop."""

import os
from collections import Counter
from pathlib import Path

import pytest
from django.utils.text import slugify
from playwright.sync_api import expect

from games import notation
from games.boards.registry import board_of
from games.recording import Recording
from games.services import records
from tests.factories import as_player, make_game, make_players
from tests.games.distance import games as distance
from tests.games.recorded import whole_game

SCREENS = [(360, 640), (640, 360), (768, 1024), (1280, 800), (1366, 650)]
NAMES = ("Ana", "Benedikta", "Zoë", "Dmitri")
GAMES = [
    ("Zodiac Zoo", "standard", 2),
    ("Zodiac Zoo", "two-pandas", 2),
    ("Continuum", "standard", 4),
    ("Continuum", "red-rim", 3),
    ("Chess", "standard", 2),
]
SEED_WITH_EIGHT_CHOICES = 1
OFF_SCREEN = """selector => [...document.querySelectorAll(selector)].flatMap((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const fits = left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
    return fits ? [] : [`${element.getAttribute("class")} at ${[left, top, right, bottom].map(Math.round)}`];
})"""
PLAYING = ".scoreboard, .position > svg, .turn, .tray, .choice, #told p:first-child"
REPLAYING = ".scoreboard, .position > svg, .stepper, .caption, .hand"

pytestmark = pytest.mark.slow


def misfits(page, parts, name, *, scroll_to=None):
    """A small screen may be scrolled past the page's heading."""
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        if scroll_to and height < 800:
            page.locator(scroll_to).evaluate("element => element.scrollIntoView()")
        if folder := os.environ.get("GAMUT_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"fit-{name}-{width}.png"))
        faults = page.evaluate(OFF_SCREEN, parts)
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append("the page is too wide")
        board = page.locator(".position > svg:visible").bounding_box()
        if min(board["width"], board["height"]) < 330:
            faults.append("the board is too small")
        yield from (f"{name}, {width}×{height}: {fault}" for fault in faults)


def wound_back(text, until):
    recording = Recording(notation.verify(text))
    recording.undo()
    while not until(recording):
        recording.undo()
    return recording


def most_choices(recording):
    """The piece and the place that leave most ways to make a move, and how many."""
    board, state = board_of(recording.engine), recording.state
    return Counter(board.taps(state, move)[:2] for move in state.legal_moves()).most_common(1)[0]


def test_late_positions_fit_in_the_recorder_and_the_replay(browse, club):
    ana = as_player(make_players(club, *NAMES)[0])
    make_game(club, "Chess")
    page, faults = browse(ana), []

    def record(recording):
        page.goto(f"/c/meeples/recorder/{records.submit_record(recording.text(), actor=ana).pk}/")

    for game, variant, players in GAMES:
        name = f"{slugify(game)}-{variant}"
        text = whole_game(game, NAMES[:players], variant=variant, skills=[3] * players)
        at = len(notation.verify(text).steps) - 12
        page.emulate_media(color_scheme="light" if variant == "standard" else "dark")
        record(wound_back(text, lambda recording, at=at: len(recording.steps) <= at))
        page.locator(".offered").first.click()
        faults += misfits(page, PLAYING, name)
        page.goto(f"{records.submit_record(text, actor=ana).get_absolute_url()}?at={at}")
        faults += misfits(page, REPLAYING, f"{name}-replay", scroll_to="#replay")

    text = whole_game("Continuum", NAMES, seed=SEED_WITH_EIGHT_CHOICES)
    record(crowded := wound_back(text, lambda recording: most_choices(recording)[1] == 8))
    for name in most_choices(crowded)[0]:
        page.locator(f'[data-tap="{name}"]').click()
    expect(page.locator(".choice:visible")).to_have_count(8)
    faults += misfits(page, PLAYING, "choices")

    record(wound_back(text, lambda recording: not recording.positions[-1].step))
    faults += misfits(page, f"{PLAYING}, .leg-end summary", "leg-end")
    page.get_by_text("Go on to leg 4").click()
    expect(page.get_by_text("Clear the board for leg 4.")).to_be_visible()
    faults += misfits(page, f"{PLAYING}, #told", "leg-start")
    assert faults == []


def test_a_game_against_the_computer_fits_with_the_reason_for_a_barred_tap(browse, club, organiser):
    make_players(club, *NAMES)
    page, faults = browse(dark=True), []
    for game, players in (("Zodiac Zoo", 2), ("Continuum", 4)):
        record = records.submit_record(whole_game(game, NAMES[:players]), actor=organiser)
        at = len(record.replay.positions) - 18
        page.goto(f"{record.get_absolute_url()}?at={at}")
        page.get_by_role("button", name="Play on from here").click()
        page.locator(".tray .offered").first.click()
        faults += misfits(page, PLAYING, f"practice-{slugify(game)}")
        page.locator(".position .target:not(.offered)").first.click(force=True)
        expect(page.locator("#why")).to_contain_text("Barred")
        faults += misfits(page, f"{PLAYING}, #why", f"barred-{slugify(game)}")
    assert faults == []


def test_a_game_at_a_distance_fits_on_either_players_screen(browse, club):
    play, *actors = distance.begun(club, NAMES, "Continuum")
    distance.move(play, *[None] * 5)
    waiting, mover = browse(actors[0], dark=True), browse(actors[1])
    faults = []
    for name, page in (("waiting", waiting), ("to-move", mover)):
        page.goto(play.get_absolute_url())
        faults += misfits(page, PLAYING, f"distance-{name}")
    distance.offer(play, "take-back", actors[0])
    expect(mover.get_by_role("button", name="Agree")).to_be_visible()
    faults += misfits(mover, ".scoreboard, .position > svg, .notice:has(button), .tray", "distance-offer")
    assert faults == []

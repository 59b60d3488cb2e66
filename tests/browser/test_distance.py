"""Games at a distance, each player on a phone of their own."""

import json

import pytest
from playwright.sync_api import expect

from games.models import Play
from tests.browser.test_recorder import tap
from tests.browser.using import lose_next_reply, press, shows
from tests.factories import as_player, make_players
from tests.games.distance.games import begun, let_pass, moves_of, outcome

pytestmark = pytest.mark.slow


def play_move(page, revision, move=None):
    """Tap it in, once the page has come to this revision by itself. Without a move, the first will do."""
    shown = f"document.querySelector('#play[data-revision=\"{revision}\"]:has(.offered) #taps')?.textContent"
    moves = json.loads(page.wait_for_function(f"() => {shown}").json_value())
    tap(page, *moves[move or next(iter(moves))])
    expect(page.locator("#play")).to_have_attribute("data-revision", str(revision + 1))


def come_to(page, revision):
    expect(page.locator("#play")).to_have_attribute("data-revision", str(revision))


def ask(page, button):
    page.locator(".endings summary").tap()
    press(page, button)


def test_two_phones_from_the_invitation_to_checkmate(browse, club):
    ana, ben = (browse(as_player(player), phone=True) for player in make_players(club, "Ana", "Ben"))
    ana.goto("/c/meeples/me/")
    ben.goto("/c/meeples/me/")
    ana.get_by_role("link", name="Play at a distance").tap()
    ana.get_by_role("link", name="Chess").tap()
    ana.get_by_label("Opponent").fill("ben")
    ana.get_by_label("Order of play").select_option("first")
    press(ana, "Invite")
    shows(ana, "has yet to answer")
    shows(ben, "You are invited")
    ben.shot("distance-own-page")
    ben.get_by_role("link", name="You are invited").tap()
    ben.shot("distance-invitation")
    ben.set_viewport_size({"width": 640, "height": 360})  # so that he scrolls to the button
    press(ben, "Accept")
    shows(ben, "Ana to play")
    ben.wait_for_load_state()
    assert ben.evaluate("scrollY") == 0
    ben.set_viewport_size(ana.viewport_size)

    play_move(ana, 0, "e4")
    ask(ana, "Ask for a take-back")
    shows(ben, "Ana asks to take back")
    ben.shot("distance-take-back")
    press(ben, "Agree")
    lose_next_reply(ana, "**/act/*")
    play_move(ana, 2, "f3")
    play_move(ben, 3, "e5")
    come_to(ana, 4)
    ask(ana, "Offer a draw")
    shows(ben, "Ana offers a draw")
    press(ben, "Decline")
    shows(ana, "Ben has declined the draw")
    play_move(ana, 4, "g4")
    play_move(ben, 5, "Qh4#")

    shows(ana, "The game is over")
    ana.shot("distance-over")
    ana.get_by_role("link", name="See the result").tap()
    shows(ana, "verified")
    play = Play.objects.get()
    assert (moves_of(play), outcome(play)) == (["f3", "e5", "g4", "Qh4#"], ("confirmed", True, "", [2, 1]))


def test_a_late_player_is_claimed_against_while_their_page_is_open(browse, club):
    play, *actors = begun(club)
    ana, ben = phones = [browse(actor, phone=True) for actor in actors]
    for phone in phones:
        phone.goto(play.get_absolute_url())
    play_move(ana, 0)
    come_to(ben, 1)
    ben.shot("distance-your-move")
    assert ben.evaluate("document.documentElement.scrollWidth") == 360
    let_pass(play, days=3)
    ana.reload()
    ana.shot("distance-claim")
    press(ana, "Claim the game")
    shows(ben, "Ben lost on time")
    assert outcome(play) == ("confirmed", True, "", [1, 2])

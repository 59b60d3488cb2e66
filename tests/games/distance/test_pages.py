"""The pages, as a browser without scripts uses them."""

import re

import pytest
from django.test import Client

from games.models import Play
from tests.factories import as_player, client_for, make_players
from tests.games.distance.games import begun, first_move, invitation, let_pass, move, moves_of, now, outcome
from transfer.people.merging import merge_players

ME = "/c/meeples/me/"


def send(actor, play, **fields):
    fields = {"revision": now(play).revision or 0, **fields}
    return client_for(actor).post(f"{play.get_absolute_url()}act/", fields, follow=True)


def page_of(actor, play):
    return client_for(actor).get(play.get_absolute_url()).text


def test_an_invitation_by_name_shows_on_the_others_page_and_then_whose_move_it_is(club):
    ana, ben = map(as_player, make_players(club, "Ana", "<b>Ben"))
    address = "/c/meeples/plays/new/?game=chess"
    assert address.partition("?")[0] in client_for(ana).get(ME).text
    form = {"opponent1": "Bent", "order": "last", "days_a_move": 7, "unrated": ""}
    refused = client_for(ana).post(address, form).text
    assert "no player called “Bent”" in refused
    assert 'value="7"' in refused
    assert not club.games.filter(engine_slug="chess").exists()  # it joins the club with its first invitation
    waiting = client_for(ana).post(address, form | {"opponent1": "<b>ben"}, follow=True).text
    assert "&lt;b&gt;Ben has no private link yet" in waiting
    assert "You are invited" in client_for(ben).get(ME).text
    play = Play.objects.get()
    assert "After 7 days without a move" in page_of(ben, play)
    send(ben, play, action="accept")
    assert ["Your move" in client_for(each).get(ME).text for each in (ana, ben)] == [False, True]
    send(ben, play, move="e4")
    assert ["Your move" in client_for(each).get(ME).text for each in (ana, ben)] == [True, False]
    assert "<b>" not in page_of(ana, play) + client_for(ana).get(ME).text


def test_anyone_may_watch_a_game_but_not_an_invitation_and_only_the_mover_gets_moves(club, organiser):
    play, _ana, _ben = invitation(club, game="Chess")
    stranger = as_player(*make_players(club, "Cy"))
    assert ["Ben" in page_of(each, play) for each in (stranger, organiser)] == [False, True]
    play, ana, ben = begun(club)
    pages = [page_of(each, play) for each in (ana, ben, stranger, organiser)]
    pages.append(Client().get(play.get_absolute_url()).text)
    assert ['id="taps"' in page for page in pages] == [True, False, False, False, False]
    assert ['value="resign"' in page for page in pages] == [True, True, False, False, False]
    for actor in stranger, organiser:
        assert send(actor, play, move=first_move(play)).status_code == 403
    assert moves_of(play) == []


def test_a_refused_move_comes_back_with_its_cause_and_a_stale_one_is_not_made(club):
    play, ana, ben = begun(club, game="Chess")
    refused = send(ana, play, move="e5").text
    assert "Ana: e5" in refused
    assert 'value="e5"' in refused
    assert "It is Ana&#x27;s turn" in send(ben, play, move="e5").text
    move(play, "e4", "e5")
    assert "The game has moved on" in send(ana, play, move="d4", revision=0).text
    for nonsense in {"revision": "x", "move": "d4"}, {"offer": "gift"}, {"action": "win"}:
        assert 'role="alert"' in send(ana, play, **nonsense).text
    assert moves_of(play) == ["e4", "e5"]


def test_the_claim_is_offered_once_the_time_has_run_out(club):
    play, ana, ben = begun(club)
    assert "Claim the game" not in page_of(ben, play)
    let_pass(play, days=3)
    assert "You can still move" in page_of(ana, play)
    assert "Out of time" in client_for(ben).get(ME).text
    assert "Claim the game" in page_of(ben, play)
    assert "Ana lost on time" in send(ben, play, action="claim").text
    assert outcome(play) == ("confirmed", True, "", [2, 1])


def test_an_ending_that_leaves_no_board_is_still_explained(club):
    play, ana, ben = invitation(club)
    send(ben, play, action="decline")
    assert "Ben has declined" in client_for(ana).get(ME).text
    play, ana, ben = begun(club, game="Chess")
    assert "Ana resigned" in send(ana, play, action="resign").text
    play, ana, ben = begun(club)
    send(ana, play, offer="call-off")
    assert "has been called off" in send(ben, play, accept="call-off").text
    assert "has been called off" in send(ana, play, move="1@a1n").text


def test_a_yes_stays_in_its_place_so_that_a_double_tap_cannot_say_no(club):
    def answers(page):
        return re.findall(r"<button[^>]*?( disabled)?>(Accept|Agree|Decline)<", page)

    play, ana, ben, cy = invitation(club, names=("Ana", "Ben", "Cy"), game="Continuum")
    assert answers(page_of(ben, play)) == [("", "Accept"), ("", "Decline")]
    assert answers(send(ben, play, action="accept").text) == [(" disabled", "Accept"), ("", "Decline")]
    send(cy, play, action="accept")
    move(play)
    assert answers(send(ana, play, offer="take-back").text) == []
    agreed = send(ben, play, accept="take-back").text
    assert answers(agreed) == [(" disabled", "Agree"), ("", "Decline")]
    assert "Cy has yet to answer" in agreed


def test_the_end_says_who_has_won(club):
    play, ana, ben = begun(club, game="Chess")
    move(play, "f3", "e5", "g4")
    assert " win" not in page_of(ben, play)
    move(play, "Qh4")
    assert "You win!" in page_of(ben, play)
    assert "Ben wins." in page_of(ana, play)
    play, ana, _ben, cy = begun(club, names=("Ana", "Ben", "Cy"), game="Continuum")
    assert "Ana and Ben share first place." in send(cy, play, action="resign").text
    assert "You share first place." in page_of(ana, play)


@pytest.mark.parametrize("game", ["Chess", "Zodiac Zoo"])
def test_a_merged_player_has_their_new_name_before_the_next_move(club, organiser, game):
    play, ana, ben = begun(club, names=("Ana", "Zebedee"), game=game)
    move(play)
    merge_players(ben.player, *make_players(club, "Zeb"), actor=organiser)
    page = page_of(ana, play)
    assert "Zeb to play" in page
    assert "Zebedee" not in page


def test_the_match_names_the_computer_and_no_author_of_its_record(club):
    play, ana = begun(club, names=("Ana", None))
    send(ana, play, action="resign")
    page = Client().get(play.match.get_absolute_url()).text
    assert re.findall(r'class="member">(Guest|Computer)', page) == ["Computer"]
    assert "Record of a game at a distance" in page

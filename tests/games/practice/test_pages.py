import re

import pytest
from django.test import Client

from clubs import jobs, limits, sweeper
from games import thinker, thinking
from games.engines import _registry
from games.models import Practice
from tests.factories import as_player, client_for, let_computer_think, make_club, make_players, play
from tests.games.engines.nim import Nim
from tests.games.practice.helpers import finished_record, position
from tests.tournaments.evenings import Evening

START = "/c/meeples/practice/new/zodiac-zoo/"


def start(client, address=START, **choices):
    response = client.post(address, {"level": "easy", **choices})
    return Practice.objects.get(pk=response.url.split("/")[-2])


def act(client, practice, **fields):
    practice.refresh_from_db()
    sent = {"revision": practice.revision, **fields}
    return client.post(f"{practice.get_absolute_url()}act/", sent, follow=True).text


def clubs_offered(client, address):
    return set(re.findall(r'action="/c/([\w-]+)/practice/new/', client.get(address).text))


def test_the_rules_offer_a_game_in_a_club_that_the_reader_may_see(client, db):
    rules = "/rules/continuum/"
    member = client_for(as_player(*make_players(make_club("secret", is_public=False), "Ana")))
    assert clubs_offered(client, f"{rules}?club=secret") == set()
    assert client.post("/c/secret/practice/new/continuum/", {"level": "easy"}).status_code == 404
    make_club("first"), make_club("second")
    assert clubs_offered(client, rules) == clubs_offered(client, "/") == {"first"}
    assert clubs_offered(client, f"{rules}?club=second") == {"second"}
    assert clubs_offered(member, rules) == {"secret"}
    assert start(member, "/c/secret/practice/new/continuum/").by_member
    assert clubs_offered(client, "/rules/chess/") == set()


def test_the_front_page_invites_only_where_the_game_is_played(client, club):
    assert clubs_offered(client, "/c/meeples/") == set()
    play(club, {"Ana": 10, "Ben": 7})
    assert clubs_offered(client, "/c/meeples/") == set()
    finished_record(club)
    home = client.get("/c/meeples/").text
    assert ("Play Zodiac Zoo now" in home, "Play Continuum now" in home) == (True, False)


def test_the_front_page_takes_an_event_without_a_game(client, organiser):
    assert Evening(organiser, format="open").event.game is None
    finished_record(organiser.club)
    assert "Play Zodiac Zoo now" in client.get("/c/meeples/").text


def test_visitors_do_not_use_up_the_clubs_sign_ups_and_get_no_session(client, club, monkeypatch):
    monkeypatch.setattr(limits, "VISITOR_WRITES", None)
    practice = start(client)
    act(client, practice, move=position(practice).legal_moves()[0])
    assert len(position(practice).steps) == 1
    assert list(client.cookies) == ["csrftoken"]
    assert practice.pk in client.get("/c/meeples/practice/").text
    assert practice.pk not in Client().get("/c/meeples/practice/").text


def test_the_page_says_what_the_computer_is_doing(client, club, monkeypatch):
    def fail(question):
        raise thinker.NoAnswer

    practice = start(client, seat="2")
    assert "The computer is not running" in client.get(practice.get_absolute_url()).text
    sweeper.sweep()
    assert "Thinking…" in client.get(practice.get_absolute_url()).text
    monkeypatch.setattr(thinking.thinker, "ask", fail)
    jobs.run_next(jobs.THINKING)
    page = client.get(practice.get_absolute_url()).text
    assert ("could not find a move" in page, "Try again" in page, "Thinking…" in page) == (True, True, False)
    assert "Thinking…" in act(client, practice, action="retry")
    let_computer_think()
    assert "Your move" in client.get(practice.get_absolute_url()).text
    assert "The computer wins." in act(client, practice, move="resign")
    Practice.objects.all().delete()
    assert "cleared away" in client.get(f"/c/meeples/practice/{practice.pk}/").text


def test_a_plug_in_without_a_board_is_played_to_its_end(client, club, monkeypatch):
    engines = _registry._engines_by_key() | _registry._keys(Nim())
    monkeypatch.setattr(_registry, "_engines_by_key", lambda: engines)
    assert clubs_offered(client, "/rules/lazy-nim/") == {"meeples"}
    practice = start(client, "/c/meeples/practice/new/lazy-nim/")
    act(client, practice, action="hint")
    let_computer_think()
    assert re.search(r"Hint: .*take\d", client.get(practice.get_absolute_url()).text)
    while not position(practice).is_finished:
        act(client, practice, tapped="take1")
        let_computer_think()
    mine, theirs = position(practice).totals
    verdict = "You win!" if mine < theirs else "You share" if mine == theirs else "The computer wins."
    assert verdict in client.get(practice.get_absolute_url()).text


@pytest.mark.parametrize("choices", [{"level": "godlike"}, {"seat": "4"}, {"players": "2"}])
def test_a_bad_choice_comes_back_on_the_form(client, club, choices):
    page = client.post("/c/meeples/practice/new/continuum/", {"level": "easy", **choices})
    assert page.context["form"].errors
    assert not Practice.objects.exists()


def test_a_replay_shows_a_hint_at_the_stop_that_it_was_asked_for(client, club):
    record = finished_record(club)
    assert "Play on from here" not in client.get(record.get_absolute_url()).text
    assert "Play on from here" in client.get(f"{record.get_absolute_url()}frame/?at=5").text
    asked = {"at": 5, "level": "medium", "hint": "on"}
    address = client.post(f"/c/meeples/practice/from/{record.pk}/", asked).url.removesuffix("#replay")
    assert 'id="awaited-hint"' in client.get(address).text
    let_computer_think()
    page = client.get(address)
    assert 'id="awaited-hint"' not in page.text
    assert page.context["frame"].scene.hint in record.replay.positions[5].state.legal_moves()
    assert not client.get(address.replace("at=5", "at=6")).context["frame"].scene.hint

import re
from datetime import timedelta

import pytest
from django.test import Client

from clubs.models import Club, Link
from games.services.reports import report_result
from tests.factories import as_player, client_for, make_game, make_players, scores
from tests.tournaments.evenings import Evening, names
from tests.tournaments.room.reading import phone, read, url, words
from tournaments.services import entrants, events, rounds, tables


def test_my_page_follows_my_table_from_the_draw_to_the_result(organiser):
    evening = Evening(organiser)
    mine = phone(evening, "F")
    assert "You are checked in" in read(mine, url("me"))
    evening.publish("ABCD", "EFGH")
    assert "Round 1 of 3 Table 2 Seat 2" in read(mine, url("me"))

    report_result(evening.table_of("F").match, scores(1, 4, 3, 2), actor=as_player(evening["E"].player))
    assert "Is this right? Reported by E 1 F 4 2 G 3 3 H 2 4 E 1 Confirm" in read(mine, url("me"))
    theirs = read(phone(evening, "E"), url("me"))
    assert ("Waiting for a tablemate" in theirs, "Confirm" in theirs) == (True, False)
    assert "Reported by" not in read(phone(evening, "A"), url("me"))

    tables.confirm_undisputed(evening.event, actor=organiser)
    page = read(mine, url("me"))
    assert ("1 F 4 2 G 3" in page, "Is this right?" in page) == (True, False)


def test_conflicting_reports_offer_no_confirmation(organiser):
    evening = Evening(organiser, "ABCD")
    [table] = evening.publish().tables
    report_result(table.match, scores(4, 3, 2, 1), actor=as_player(evening["A"].player))
    report_result(table.match, scores(1, 2, 3, 4), actor=as_player(evening["B"].player))
    page = read(phone(evening, "C"), url("me"))
    assert (page.count("Disputed: a scorer will decide"), page.count("Reported by"), "Confirm" in page) == (
        1,
        2,
        False,
    )


def test_my_clock_includes_my_tables_extension(organiser):
    evening = Evening(organiser)
    round_ = evening.publish("ABCD", "EFGH").round
    rounds.set_clock(round_, "start", 30, actor=organiser)
    tables.extend_table(evening.table_of("A").table, 5, actor=organiser)
    for name, minutes in [("A", 35), ("E", 30)]:
        seconds = phone(evening, name).get(url("me")).text.split('data-seconds="')[1].split('"')[0]
        assert int(seconds) == pytest.approx(60 * minutes, abs=30)


def test_those_without_a_table_are_told_why(organiser):
    evening = Evening(organiser, "ABC", table_sizes=[2])
    round_ = evening.publish()
    loser, winner = names(round_.tables[0])
    tables.forfeit(evening.entry(loser), actor=organiser)
    evening.enter("Late")
    told = {
        str(round_.byes[0]): "You have a bye",
        loser: "You have forfeited",
        winner: "You win this round by forfeit",
        "Late": "You have no table this round",
    }
    for name, sentence in told.items():
        assert sentence in read(phone(evening, name), url("me"))


def test_a_player_checks_in_sits_out_and_leaves(organiser):
    evening = Evening(organiser, "", finalists=4)
    evening.enter("A", checked_in=False)
    mine, path = phone(evening, "A"), url("take_part", evening.event)
    assert mine.post(path, {"action": "join"}).status_code == 403
    entrants.open_check_in(evening.event, actor=organiser)
    for action in ("join", "skip:2", "skip:3", "play:2", "decline"):
        assert mine.post(path, {"action": action}).status_code == 302
    assert (evening["A"].status, evening["A"].skips, evening["A"].declined_final) == ("present", [3], True)
    for action in ("", "skip:", "skip:²", "skip:" + "9" * 5000, "withdraw:1"):
        assert mine.post(path, {"action": action}).status_code == 400
    mine.post(path, {"action": "withdraw"})
    assert "You have withdrawn" in read(mine, url("me"))


def test_sign_up_fills_the_places_and_then_the_waiting_list(organiser):
    Club.objects.update(is_public=False)
    evening = Evening(organiser, ["Secret Sam"], signup_open=True, capacity=2)
    path = url("signup", evening.event.signup_secret)
    pages = [words(Client().post(path, {"name": name}, follow=True).text) for name in ("B", "C", "D", "c")]
    assert "You are signed up." in pages[0]
    assert [page.split("You are number ")[1][0] for page in pages[1:]] == ["1", "2", "1"]
    assert "Places taken: 2 of 2. On the waiting list: 2." in pages[-1]
    assert ["on the list already" in page for page in pages] == [False, False, False, True]
    assert "Join the waiting list" not in pages[0]
    assert "Secret Sam" not in pages[-1]
    assert not Link.objects.exists()


def test_a_signed_in_phone_signs_up_as_its_player(organiser, club):
    evening = Evening(organiser, "", signup_open=True)
    mine = client_for(as_player(*make_players(club, "Ana")))
    mine.post(url("signup", evening.event.signup_secret), {"name": "Someone else"})
    assert [str(entrant) for entrant in evening.event.entrants.all()] == ["Ana"]


def test_a_closed_or_wrong_sign_up_link_enters_nobody(organiser, client):
    Club.objects.update(is_public=False)
    evening = Evening(organiser, "", signup_open=True)
    wrong, nowhere = (
        client.post(url("signup", "x", club=slug), {"name": "A"}) for slug in ("meeples", "nowhere")
    )
    shown, expected = (re.sub(r'token" value="\w+', "", each.text) for each in (wrong, nowhere))
    assert (wrong.status_code, shown) == (404, expected.replace("nowhere", "meeples"))
    assert wrong.get("Cache-Control") == nowhere.get("Cache-Control")
    events.edit_event(evening.event, actor=organiser, signup_open=False)
    assert "is closed" in client.post(url("signup", evening.event.signup_secret), {"name": "A"}).text
    assert not evening.event.entrants.exists()


def test_on_an_open_night_players_start_and_cancel_their_own_tables(organiser, club):
    evening = Evening(organiser, "ABCD", format="open")
    path, game = url("table_start", evening.event), f"{make_game(club, 'Azul').pk}:"

    def start(by, seated):
        seats = {f"seat{n}": evening[name].player_id for n, name in enumerate(seated, 1)}
        return phone(evening, by).post(path, {"game": game, **seats}, follow=True)

    assert "Table 1 Azul · Seat 2" in words(start("A", "BA").text)
    assert "Looking for a game: C, D" in read(phone(evening, "C"), url("event", evening.event))
    refused = start("C", "CA")
    assert "A is still playing" in refused.text
    assert f'value="{game}" selected' in refused.text
    assert "C is in two seats" in start("C", "CC").text

    cancel = url("table_cancel", evening.event.tables.get())
    assert [phone(evening, name).post(cancel).status_code for name in "CB"] == [403, 302]
    assert not evening.event.tables.exists()


def test_between_rounds_the_event_under_way_stays_first_on_a_phone(organiser):
    Evening(organiser, "ABCD", name="Earlier plan")
    evening = Evening(organiser, "ABCD", name="Under way")
    Evening(organiser, "ABCD", name="Later plan")
    evening.play()
    page = read(phone(evening, "A"), url("me"))
    assert page.index("Under way") < min(page.index("Earlier plan"), page.index("Later plan"))


def test_a_phone_leads_to_the_final_standings_on_the_night_that_its_event_ends(organiser):
    evening = Evening(organiser, "ABCD")
    evening.play()
    player = phone(evening, "A")
    assert "Final standings" not in player.get(url("me")).text
    events.finish_event(evening.event, actor=organiser)
    assert "Final standings" in player.get(url("me")).text
    organiser.club.events.update(date=organiser.club.today() - timedelta(days=2))
    assert "Final standings" not in player.get(url("me")).text

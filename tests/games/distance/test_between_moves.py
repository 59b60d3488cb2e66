"""What the desk, the organiser and time can do to a game while it is being played."""

import io

import pytest
from django.core.management import call_command

from clubs.models import Player
from games import notation
from games.distance import inviting, playing
from games.models import Match, Play, Record
from games.services import matches, recorder, reports
from tests.factories import as_player, client_for, let_computer_think, make_club, make_players, places
from tests.games.distance.games import (
    agree,
    begun,
    code_of,
    fixed_deal,
    invitation,
    let_pass,
    move,
    moves_of,
    now,
    offer,
    outcome,
)
from tests.tournaments.evenings import Evening
from tests.tournaments.leagues import PAST
from tests.transfer.histories import saved
from tournaments.services import fixtures, rounds, tables
from tournaments.services.dates import When, set_dates
from transfer.backup import file
from transfer.backup.moving import load_club
from transfer.backup.restoring import restore
from transfer.people.erasing import erase_player
from transfer.people.merging import merge_players, undo_merge


def players_at(match):
    return [as_player(seat.player) for seat in match.seats.all()]


def on_screen(table):
    first, *others = actors = players_at(table.match)
    play = inviting.invite_table(table.match, actor=first)
    with fixed_deal():
        for actor in others:
            inviting.accept(play, actor=actor)
    return now(play), *actors


@pytest.fixture
def evening(organiser):
    evening = Evening(organiser, "AB", "Chess", seed=1, table_sizes=[2])
    evening.publish("AB")
    return evening


def test_a_leagues_fixture_is_played_on_the_screen_and_counts_in_its_table(organiser):
    league = Evening(organiser, "ABC", "Chess", seed=1, preset="league")
    league.publish()
    table = league.state.tables[0]
    white, black = players_at(table.match)
    phone, address = client_for(white), f"{table.match.get_absolute_url()}play/"
    assert address in phone.get("/c/meeples/me/").text
    assert "It is played for Club night" in phone.post(address, {"days_a_move": 2}, follow=True).text
    play = inviting.invite_table(table.match, actor=black)  # both had the same idea
    inviting.accept(play, actor=black)
    move(play, "f3", "e5", "g4", "Qh4")
    assert (outcome(play), Play.objects.get().days_a_move) == (("confirmed", True, "", [2, 1]), 2)
    assert league.order[0] == black.player.name
    assert len(league.state.tables_out) == 2


def test_a_players_page_lists_a_table_on_the_screen_once(evening):
    play, white, _black = on_screen(evening.table_of("A"))
    assert 'class="member"' in client_for(white).get(play.match.get_absolute_url()).text
    own_page = client_for(white).get("/c/meeples/me/").text
    assert "Go to the game on the screen" in own_page
    assert 'class="member"' not in own_page.partition(f'id="card-{play.match_id}"')[2]


def test_a_table_needs_its_own_players_consent_and_no_other_recording(evening, club, organiser):
    match = evening.state.tables[0].match
    white, black = players_at(match)
    for outsider in organiser, as_player(*make_players(club, "Cy")):
        assert code_of(inviting.invite_table, match, actor=outsider) == "not-seated"
    play = inviting.invite_table(match, actor=white)
    recorder.start_recording(match, actor=black)
    assert code_of(inviting.accept, play, actor=black) == "other-recording"
    reports.report_result(match, places(1, 2), actor=black)
    assert now(play).state == "cancelled"
    assert code_of(inviting.invite_table, match, actor=white) == "not-open"


def test_a_round_taken_back_pauses_the_game_and_the_same_table_resumes_it_with_fresh_time(evening, organiser):
    play, white, black = on_screen(evening.state.tables[0])
    move(play, "e4")
    let_pass(play, days=3)
    rounds.take_back_round(evening.state.current.round, actor=organiser)
    assert code_of(playing.play_move, play, "e5", revision=1, actor=black) == "not-in-play"
    assert code_of(playing.claim, play, revision=1, actor=white) == "not-in-play"
    assert "Its moves are kept" in client_for(black).get(play.get_absolute_url()).text
    evening.publish("AB")
    assert code_of(playing.claim, play, revision=1, actor=white) == "in-time"
    move(play, "e5")
    playing.resign(play, actor=white)
    assert (moves_of(play), evening.order) == (["e4", "e5"], "BA")


def test_a_forfeit_that_is_undone_loses_no_move(evening, organiser):
    play, *_actors = on_screen(evening.state.tables[0])
    move(play, "e4")
    tables.forfeit(evening.entry("B"), actor=organiser)
    assert now(play).state == "paused"
    tables.undo_forfeit(evening.entry("B"), actor=organiser)
    move(play, "e5")
    assert evening.state.tables[0].match == play.match


def test_an_invitation_goes_with_its_table(evening, organiser):
    match = evening.state.tables[0].match
    white, black = players_at(match)
    play, phone = inviting.invite_table(match, actor=white), client_for(black)
    rounds.take_back_round(evening.state.current.round, actor=organiser)
    assert code_of(inviting.accept, play, actor=black) == "match-gone"
    assert (
        "taken back" in phone.post(f"{play.get_absolute_url()}act/", {"action": "accept"}, follow=True).text
    )


def test_a_scorers_result_stops_the_game_and_stands(evening, organiser):
    play, white, black = on_screen(evening.state.tables[0])
    move(play, "e4")
    reports.report_result(play.match, places(2, 1), actor=organiser)
    assert code_of(playing.resign, play, actor=black) == "not-in-play"
    assert (now(play).state, outcome(play)) == ("decided", ("confirmed", False, "", [2, 1]))
    assert "A scorer has entered" in client_for(white).get(play.get_absolute_url()).text
    assert moves_of(play) == ["e4"]


def test_a_fixture_that_is_settled_at_its_deadline_stops_the_game(organiser):
    league = Evening(organiser, "AB", "Chess", seed=1, preset="league")
    league.publish()
    play, *_actors = on_screen(league.state.tables[0])
    set_dates(league.event, {1: When(PAST, is_deadline=True)}, actor=organiser)
    fixtures.settle_all(league.event, actor=organiser)
    assert not now(play).is_going


def test_a_table_that_is_called_off_goes_on_in_the_recorder(evening):
    play, white, black = on_screen(evening.state.tables[0])
    move(play, "e4")
    offer(play, "call-off", white)
    agree(play, "call-off", black)
    record = recorder.start_recording(now(play).match, actor=white)
    assert [step.move for step in recorder.play_move(record, "e5", revision=1, actor=white).steps] == [
        "e4",
        "e5",
    ]


def test_a_void_match_waits_until_it_is_restored(club, organiser):
    play, ana, _ben = begun(club)
    matches.void_match(play.match, actor=organiser)
    assert code_of(playing.resign, play, actor=ana) == "not-in-play"
    matches.restore_match(play.match, actor=organiser)
    move(play)
    assert len(moves_of(play)) == 1


def test_a_merged_player_carries_on_and_undoing_it_hands_the_game_back(club, organiser):
    play, ana, ben = begun(club, game="Chess")
    [anna] = make_players(club, "Anna")
    merge = merge_players(ana.player, anna, actor=organiser)
    playing.play_move(play, "e4", revision=0, actor=as_player(anna))
    undo_merge(merge, actor=organiser)
    assert code_of(playing.resign, play, actor=as_player(anna)) == "not-seated"
    playing.resign(play, actor=ben)
    assert notation.verify(Record.objects.get().text).record.players == ("Ana", "Ben")
    assert outcome(play) == ("confirmed", True, "", [1, 2])


def test_a_game_begun_since_a_merge_stays_with_whoever_sits_in_it(club, organiser):
    play, _ana, ben = invitation(club)
    [benny] = make_players(club, "Benny")
    merge = merge_players(ben.player, benny, actor=organiser)
    inviting.accept(play, actor=as_player(benny))
    undo_merge(merge, actor=organiser)
    assert [str(each) for each in now(play).seated] == ["Ana", "Benny"]


def test_nobody_stays_invited_to_play_against_themselves(club, organiser):
    play, ana, ben = invitation(club)
    merge_players(ben.player, ana.player, actor=organiser)
    assert now(play).state == "cancelled"


def test_an_erased_player_resigns_and_leaves_no_name(club, organiser):
    going, _ana, zed = begun(club, names=("Ana", "Zebedee"))
    move(going, None, None)
    unmoved = begun(club, names=("Zebedee", "Ana", "Cy"), game="Continuum")[0]
    paused = begun(club, names=("Ana", "Zebedee"), game="Chess")[0]
    move(paused, "e4")
    matches.void_match(paused.match, actor=organiser)
    invited = invitation(club, names=("Zebedee", "Cy"))[0]
    erase_player(zed.player, actor=organiser)
    plays = going, unmoved, paused, invited
    assert [now(play).state for play in plays] == ["finished", "finished", "called-off", "cancelled"]
    assert (outcome(going)[3], outcome(unmoved)[3]) == ([1, 2], [3, 1, 1])
    assert not Record.objects.filter(text__icontains="Zebedee").exists()
    assert all("Zebedee" not in client_for(organiser).get(play.get_absolute_url()).text for play in plays)


@pytest.mark.parametrize("whole", [True, False], ids=["a backup", "a club's file"])
def test_a_game_and_its_offer_go_on_from_a_file(transactional_db, whole):
    club = make_club()
    play, ana, _ben = begun(club, game="Chess")
    move(play, "e4")
    offer(play, "draw", ana)
    let_pass(play, days=2)
    deadline = now(play).deadline
    with_computer = begun(club, names=(None, "Ana"))[0]
    reader = file.Reader(io.BytesIO(saved(None if whole else club)))
    call_command("flush", interactive=False, verbosity=0)
    restore(reader) if whole else load_club(reader, operator=None)
    assert now(play).deadline == deadline if whole else now(play).deadline > deadline
    agree(play, "draw", as_player(Player.objects.get(name="Ben")))
    assert (moves_of(play), outcome(play)) == (["e4"], ("confirmed", True, "", [1, 1]))
    let_computer_think()
    assert len(moves_of(with_computer)) == 1
    assert Match.objects.count() == 2

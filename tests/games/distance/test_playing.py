from functools import partial

import pytest

from clubs.services.players import rename_player
from games import notation
from games.distance import inviting, offers, playing
from games.endings import Ending, How
from games.models import Match, Move, Play, Record
from games.services import matches, recorder, records, reports
from ratings.selectors import Listing
from tests.factories import as_player, at_once, make_club, make_game, make_players, places, run_jobs
from tests.games.distance.games import (
    agree,
    begun,
    code_of,
    first_move,
    invitation,
    let_pass,
    move,
    moves_of,
    now,
    offer,
    outcome,
    play_out,
)

THREE = {"names": ("Ana", "Ben", "Cy"), "game": "Continuum"}


def test_nobody_is_seated_until_everyone_has_accepted(club, organiser):
    play, ana, ben, cy = invitation(club, **THREE)
    inviting.accept(play, actor=ben)
    assert code_of(inviting.accept, play, actor=organiser) == "not-seated"
    assert code_of(playing.play_move, play, "pass", revision=0, actor=ana) == "not-in-play"
    assert (Match.objects.count(), [str(each) for each in now(play).awaited]) == (0, ["Cy"])
    for _tap in range(2):
        inviting.accept(play, actor=cy)
    assert [str(seat) for seat in Match.objects.get().seats.all()] == ["Ana", "Ben", "Cy"]
    assert code_of(inviting.decline, play, actor=ben) == "has-begun"


@pytest.mark.parametrize("who", [0, 1])
def test_an_invitation_is_made_once_and_either_side_can_end_it(club, who):
    play, *actors = invitation(club)
    assert invitation(club)[0] == play
    for _tap in range(2):
        inviting.decline(play, actor=actors[who])
    assert code_of(inviting.accept, play, actor=actors[1]) == "not-invited"
    assert (now(play).declined_by, Match.objects.count()) == (who + 1, 0)
    assert invitation(club)[0] != play


def test_an_invitation_that_cannot_be_played_names_its_fault(club, organiser, monkeypatch):
    ana, ben, cy = make_players(club, "Ana", "Ben", "Cy")
    zoo, invite = make_game(club, "Zodiac Zoo"), partial(inviting.invite, actor=as_player(ana))
    assert (
        code_of(invite, zoo, [ben, cy]) == code_of(invite, zoo, [ana, ben], actor=organiser) == "not-seated"
    )
    assert code_of(invite, zoo, [ana, ana]) == "seated-twice"
    assert code_of(invite, zoo, [ana, ben, cy]) == "bad-seats"
    assert code_of(invite, zoo, [ana, ben], days_a_move=0) == "bad-days"
    assert code_of(invite, zoo, [ana, ben], variant="huge") == "bad-variant"
    assert code_of(invite, make_game(club, "Catan"), [ana, ben]) == "no-engine"
    assert code_of(invite, make_game(club, "Chess"), [ana, None]) == "no-computer"
    monkeypatch.setattr(inviting, "MOST_BEGUN", 1)
    invite(zoo, [ana, ben])
    assert code_of(invite, zoo, [ana, cy]) == "too-many-games"
    invite(zoo, [ben, ana], actor=as_player(ben))  # being invited uses up nothing


def test_the_last_move_gives_a_verified_rated_match_with_no_further_step(club, organiser):
    play, ana, _ben = begun(club)
    move(play, None, None)
    rename_player(ana.player, "Anna", actor=organiser)
    play_out(play)
    verdict = notation.verify(Record.objects.get().text)
    assert (verdict.status, verdict.record.players) == ("verified", ("Anna", "Ben"))
    assert outcome(play) == ("confirmed", True, "", list(verdict.ranks))
    assert [seat.score for seat in now(play).match.seats.all()] == list(verdict.scores)
    run_jobs()
    assert [entry.matches for entry in Listing(club, play.game).entries()] == [1, 1]


def test_each_moves_only_on_their_own_turn_and_a_repeat_is_made_once(club, organiser):
    play, ana, ben = begun(club)
    [cy] = make_players(club, "Cy")
    send = partial(playing.play_move, play, first_move(play), revision=0)
    assert code_of(send, actor=ben) == "not-your-turn"
    assert code_of(send, actor=as_player(cy)) == code_of(send, actor=organiser) == "not-seated"
    assert code_of(playing.play_move, play, "nonsense", revision=0, actor=ana) == "bad-move"
    send(actor=ana)
    assert code_of(send, actor=ben) == "record-changed"
    move(play)
    send(actor=ana)  # its answer was lost
    assert code_of(playing.play_move, play, first_move(play), revision=0, actor=ana) == "record-changed"
    assert len(moves_of(play)) == 2


def test_the_recorder_mending_and_reports_are_no_way_round(club, organiser):
    play, ana, _ben = begun(club)
    move(play)
    record, match, text = now(play).record, play.match, now(play).record.text
    for actor in ana, organiser:
        for attempt in (
            partial(recorder.start_recording, match),
            partial(recorder.play_move, record, "resign", revision=1),
            partial(recorder.undo_move, record, revision=1),
            partial(recorder.finish_recording, record, revision=1),
            partial(records.mend_record, record, f"{text} resign"),
            partial(records.accept_suggestion, record, 1, 1, "resign"),
            partial(records.discard_record, record),
        ):
            assert code_of(attempt, actor=actor) == "on-screen", attempt
    assert code_of(records.submit_record, f"{text} resign", match=match, actor=ana) == "on-screen"
    assert code_of(reports.report_result, match, places(1, 2), actor=ana) == "on-screen"
    assert code_of(matches.call_off, [match], actor=ana) == "on-screen"
    assert code_of(matches.edit_match, match, players=[ana.player, None], actor=organiser) == "fixed-match"
    assert (Record.objects.get().text, records.recordings_of(ana.player)) == (text, [])


@pytest.mark.parametrize("game", ["Zodiac Zoo", "Continuum", "Chess"])
@pytest.mark.parametrize("who", [0, 1], ids=["on turn", "off turn"])
def test_whoever_resigns_loses_a_verified_match(club, game, who):
    play, *actors = begun(club, game=game, names=("Ana", "Ben", "Cy")[: 3 if game == "Continuum" else 2])
    move(play, *[None] * len(actors))
    for _tap in range(2):
        playing.resign(play, actor=actors[who])
    ranks = [len(actors) if each == actors[who] else 1 for each in actors]
    assert outcome(play) == ("confirmed", True, "", ranks)
    assert notation.verify(Record.objects.get().exported_text).ranks == tuple(ranks)
    assert code_of(playing.resign, play, actor=actors[1 - who]) == "not-in-play"


def test_the_same_game_may_be_played_twice(club):
    for _game in range(2):
        play, ana, _ben = begun(club)
        move(play, *[None] * 12)
        playing.resign(play, actor=ana)
        assert outcome(play) == ("confirmed", True, "", [2, 1])


def test_chess_that_ends_before_a_move_counts_as_not_played(club):
    play, _ana, ben = begun(club, game="Chess")
    let_pass(play, days=3)
    playing.claim(play, revision=0, actor=ben)
    assert (outcome(play), Record.objects.count()) == (("confirmed", False, "not played", [2, 1]), 0)


@pytest.mark.parametrize("game", ["Zodiac Zoo", "Chess"])
def test_a_game_can_be_claimed_once_the_days_have_passed_and_until_the_move_comes(club, game):
    play, ana, ben = begun(club, game=game, days_a_move=2)
    let_pass(play, hours=47)
    assert code_of(playing.claim, play, revision=0, actor=ben) == "in-time"
    let_pass(play, hours=1)
    assert code_of(playing.claim, play, revision=0, actor=ana) == "your-turn"
    move(play)
    assert code_of(playing.claim, play, revision=0, actor=ben) == "record-changed"
    assert code_of(playing.claim, play, revision=1, actor=ana) == "in-time"
    let_pass(play, days=2)
    for _tap in range(2):
        playing.claim(play, revision=1, actor=ana)
    assert outcome(play) == ("confirmed", True, "", [1, 2])
    assert now(play).ending == Ending(How.TIME, 2)


def test_a_take_back_needs_all_the_others_and_goes_back_to_the_askers_move(club):
    play, ana, ben, cy = begun(club, **THREE)
    assert code_of(offer, play, "take-back", ana) == "nothing-to-undo"
    move(play, None, None, None, None)
    before = moves_of(play)
    offer(play, "take-back", ben)
    assert code_of(offer, play, "take-back", ana) == "offer-open"
    for actor in ben, ana, ana:
        agree(play, "take-back", actor)
    assert moves_of(play) == before
    for _tap in range(2):
        offers.accept_offer(play, "take-back", revision=4, actor=cy)
    offers.make_offer(play, "take-back", revision=4, actor=ben)  # a late repeat
    assert (moves_of(play), now(play).turn, now(play).offer) == (before[:1], 2, "")


@pytest.mark.parametrize("asker", [0, 1])
def test_a_take_back_lapses_with_anyones_move(club, asker):
    play, *actors = begun(club)
    move(play, None, None)
    offer(play, "take-back", actors[asker])
    move(play)
    other = actors[1 - asker]
    assert code_of(offers.accept_offer, play, "take-back", revision=2, actor=other) == "record-changed"
    assert code_of(agree, play, "take-back", other) == "no-offer"


def test_a_draw_stands_through_ones_own_move_and_is_declined_by_the_others(club):
    play, ana, ben = begun(club, game="Chess")
    assert code_of(offer, play, "draw", ana) == "no-moves"
    move(play, "e4")
    offer(play, "draw", ana)
    offers.decline_offer(play, "draw", revision=1, actor=ben)
    assert (code_of(offer, play, "draw", ana), code_of(agree, play, "draw", ben)) == ("declined", "no-offer")
    offer(play, "draw", ben)
    move(play, "e5")
    assert code_of(agree, play, "call-off", ana) == "no-offer"
    assert now(play).open_offer == "draw"
    move(play, "Nf3")
    assert now(play).open_offer == ""
    for actor in ben, ana, ana:
        offer(play, "draw", actor)
    assert outcome(play) == ("confirmed", True, "", [1, 1])
    assert '[Result "1/2-1/2"]' in Record.objects.get().text
    zoo, ana, _ben = begun(club)
    assert code_of(offer, zoo, "draw", ana) == "no-draws"


def test_checkmate_counts_at_once_and_its_move_can_be_sent_again(club):
    play, _ana, ben = begun(club, game="Chess")
    move(play, "f3", "e5", "g4", "Qh4")
    playing.play_move(play, "Qh4", revision=3, actor=ben)
    assert outcome(play) == ("confirmed", True, "", [2, 1])


def test_a_casual_game_that_all_call_off_is_void(club):
    play, ana, ben = begun(club)
    move(play)
    offer(play, "call-off", ana)
    assert outcome(play)[0] == "open"
    agree(play, "call-off", ben)
    assert (now(play).state, outcome(play)[0]) == ("called-off", "void")


def race(play, *calls):
    """Each call gets a row of its own. Returns which were not refused."""
    answers = at_once(*(partial(call, now(play)) for call in calls))
    assert all(answer is None or answer.status == 409 for answer in answers), answers
    return [answer is None for answer in answers]


def test_of_two_things_at_once_exactly_one_happens(transactional_db):
    club = make_club()
    play, ana, ben = invitation(club)
    assert race(play, *[partial(inviting.accept, actor=ben)] * 2) == [True, True]
    assert (Match.objects.count(), Record.objects.count()) == (1, 1)
    assert (
        race(play, *[partial(playing.play_move, move=first_move(play), revision=0, actor=ana)] * 2)
        == [True] * 2
    )
    assert Move.objects.count() == 1

    offer(play, "take-back", ana)
    moved, taken_back = race(
        play,
        partial(playing.play_move, move=first_move(play), revision=1, actor=ben),
        partial(offers.accept_offer, kind="take-back", revision=1, actor=ben),
    )
    assert (moved != taken_back, len(moves_of(play))) == (True, 2 if moved else 0)

    let_pass(play, days=3)
    moved, claimed = race(
        play,
        partial(playing.play_move, move=first_move(play), revision=2, actor=ana),
        partial(playing.claim, revision=2, actor=ben),
    )
    assert (moved != claimed, now(play).state) == (True, Play.State.PLAYING if moved else Play.State.FINISHED)

    play, ana, ben = begun(club, game="Continuum", names=("Ana", "Ben", "Cy"))[:3]
    resigned = race(play, partial(playing.resign, actor=ana), partial(playing.resign, actor=ben))
    assert outcome(play)[3] == [3 if each else 1 for each in resigned] + [1]
    assert sorted(resigned) == [False, True]

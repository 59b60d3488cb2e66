from unittest import mock

from clubs import jobs
from games import thinking
from games.distance import computer, playing
from games.models import Record
from games.services import matches
from games.thinker import NoAnswer
from ratings.selectors import Listing
from tests.factories import let_computer_think, run_jobs
from tests.games.distance.games import agree, begun, code_of, let_pass, move, moves_of, now, offer, outcome


def test_a_game_with_the_computer_is_verified_and_never_rated(club, organiser):
    play, _ana = begun(club, names=("Ana", None), level="easy")
    while now(play).is_going:
        move(play)
        let_computer_think()
    assert outcome(play)[:3] == ("confirmed", True, "computer")
    assert [str(seat) for seat in play.match.seats.all()] == ["Ana", "Computer"]
    assert code_of(matches.edit_match, play.match, unrated="", actor=organiser) == "fixed-match"
    run_jobs()
    assert not Listing(club, play.game).entries()


def test_it_fills_several_seats_agrees_to_anything_and_cannot_be_claimed_against(club):
    play, ana, ben = begun(club, names=("Ana", None, None, "Ben"), game="Continuum")
    move(play)
    let_pass(play, days=9)
    assert code_of(playing.claim, play, revision=1, actor=ana) == "in-time"
    let_computer_think()
    assert (len(moves_of(play)), now(play).on_turn.player) == (3, ben.player)
    offer(play, "take-back", ana)
    agree(play, "take-back", ben)
    assert moves_of(play) == []
    playing.resign(play, actor=ben)
    assert (outcome(play), Record.objects.get().verdict) == (
        ("confirmed", True, "computer", [1, 1, 1, 4]),
        "verified",
    )


def test_a_move_thought_of_for_a_position_that_has_gone_is_not_made(club):
    play, ana = begun(club, names=("Ana", None))
    move(play)

    def meanwhile(recording, *_level, **_seed):
        offer(play, "take-back", ana)
        return recording.legal_moves()[0]

    with mock.patch.object(thinking, "choose", meanwhile):
        let_computer_think()
    assert (moves_of(play), now(play).turn) == ([], 1)


def test_after_a_failure_it_can_be_asked_again(club):
    play, ana = begun(club, names=(None, "Ana"))
    with mock.patch.object(thinking.thinker, "ask", side_effect=NoAnswer("It stopped.")):
        jobs.run_next(jobs.THINKING)
    assert computer.progress(now(play)) == "failed"
    computer.ask_again(play, actor=ana)
    let_computer_think()
    assert (len(moves_of(play)), computer.progress(now(play))) == (1, None)


def test_its_move_leaves_a_take_back_open(club):
    play, ana, ben = begun(club, names=("Ana", None, "Ben"), game="Continuum")
    move(play)
    offer(play, "take-back", ana)
    let_computer_think()
    assert len(moves_of(play)) == 2
    agree(play, "take-back", ben)
    assert moves_of(play) == []

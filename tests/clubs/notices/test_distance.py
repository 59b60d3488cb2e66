"""What players are told of games at a distance."""

from clubs.models import Audience
from clubs.notices import kinds, outbox
from games.distance import inviting, playing
from tests.clubs.notices.mail_server import listen
from tests.factories import make_players
from tests.games.distance.games import begun, invitation, let_pass, move


def test_an_invitation_and_each_turn_are_told_but_not_to_a_player_at_the_board(club, smtp):
    listen(*make_players(club, "Ana", "Ben"))
    play, _ana, ben = invitation(club, game="Chess")
    assert subjects(smtp) == {"Ben": "Ana invites you to Chess"}
    inviting.accept(play, actor=ben)
    assert subjects(smtp) == {"Ana": "Your move: Chess with Ben"}
    move(play, "e4")
    [text] = smtp.texts().values()
    assert "Your move: Chess with Ana" in text
    assert play.get_absolute_url() in text

    move(play, "e5")
    assert subjects(smtp) == {}
    let_pass(play, minutes=6)
    for told in {"Ana": "Your move: Chess with Ben"}, {}:
        outbox.write_what_is_due()
        assert subjects(smtp) == told
    move(play, "Nf3")
    assert subjects(smtp) == {"Ben": "Your move: Chess with Ana"}


def test_what_is_no_longer_true_is_not_sent(club, smtp):
    listen(*make_players(club, "Ana", "Ben"))
    play, _ana, ben = invitation(club, game="Chess")
    inviting.accept(play, actor=ben)
    move(play, "e4")
    assert subjects(smtp) == {"Ben": "Your move: Chess with Ana"}


def test_the_end_is_told_to_all_but_whoever_ended_it(club, smtp):
    listen(*make_players(club, "Ana", "Ben"))
    play, ana, _ben = begun(club, game="Chess")
    move(play, "e4", "e5")
    smtp.texts()
    playing.resign(play, actor=ana)
    [(name, text)] = smtp.texts().items()
    assert name == "Ben"
    assert all(words in text for words in ("Game over: Chess with Ana", "Ana resigned", "You win!"))


def test_a_club_that_plays_no_such_game_is_not_asked_about_them(club):
    def is_offered():
        return "play.turn" in [kind.code for kind in kinds.on_offer(Audience.PLAYERS, club.pk)]

    assert not is_offered()
    invitation(club)
    assert is_offered()


def subjects(smtp):
    return {name: text.splitlines()[0].removeprefix("[Meeples] ") for name, text in smtp.texts().items()}

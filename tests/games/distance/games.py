"""Games at a distance, with fixed deals and moves."""

from datetime import timedelta
from random import Random
from unittest import mock

from django.db.models import F

from games.distance import holding, inviting, offers, playing
from games.models import Play
from games.services import recorder
from tests.factories import as_player, make_game, make_players
from tests.games.recorded import refusal_of


def invitation(club, names=("Ana", "Ben"), game="Zodiac Zoo", **terms):
    """The play, and an actor for each name. The first invites, and None is the computer."""
    people = dict(zip(filter(None, names), make_players(club, *filter(None, names)), strict=True))
    actors = [as_player(player) for player in people.values()]
    terms = {"variant": "small", **terms} if game == "Zodiac Zoo" else terms
    with fixed_deal():
        play = inviting.invite(make_game(club, game), [*map(people.get, names)], actor=actors[0], **terms)
    return play, *actors


def begun(*args, **kwargs):
    play, *actors = invitation(*args, **kwargs)
    with fixed_deal():
        for actor in actors:
            inviting.accept(play, actor=actor)
    return now(play), *actors


def fixed_deal():
    return mock.patch.object(recorder, "SystemRandom", return_value=Random(1))


def code_of(*args, **kwargs):
    return refusal_of(*args, **kwargs).code


def now(play):
    return Play.objects.whole().get(pk=play.pk)


def moves_of(play):
    return [step.move for step in holding.recording_of(now(play)).steps]


def first_move(play):
    return holding.recording_of(now(play)).legal_moves()[0]


def move(play, *moves):
    """Each by whoever is on turn. None is their first legal move."""
    for text in moves or [None]:
        play = now(play)
        actor = as_player(play.on_turn.player)
        playing.play_move(play, text or first_move(play), revision=play.revision, actor=actor)


def play_out(play):
    while now(play).is_going:
        move(play)


def offer(play, kind, actor):
    offers.make_offer(now(play), kind, revision=now(play).revision, actor=actor)


def agree(play, kind, actor):
    offers.accept_offer(now(play), kind, revision=now(play).revision, actor=actor)


def let_pass(play, **time):
    Play.objects.filter(pk=play.pk).update(since=F("since") - timedelta(**time))
    play.participants.update(moved_at=F("moved_at") - timedelta(**time))


def outcome(play):
    """The state of its match, whether that is verified, why it is unrated, and the ranks."""
    match = now(play).match
    return match.state, match.verified, match.unrated, [seat.rank for seat in match.seats.all()]

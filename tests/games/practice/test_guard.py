"""No help on a rated game in progress, however its position is reached."""

from random import Random

import pytest

from clubs.access import Actor
from games.distance import playing
from games.engines import IllegalMove
from games.models import Match, Practice
from games.practice import guard, services
from games.practice.positions import legs_of
from games.services import recorder, records
from games.services.lineups import Lineup
from games.services.matches import open_matches
from tests.factories import let_computer_think, make_club, make_game, make_players
from tests.games.distance import games as distance
from tests.games.practice.helpers import (
    CONTINUUM,
    NAMES,
    ZOO,
    continuum_after,
    finished_record,
    played_out,
    position,
    visitor,
)

DEAL = ZOO.deal("small", Random(3))


def record_at_the_table(club, engine, count, **options):
    """A recording on a shared phone, with its moves."""
    actor, rng, moves = Actor.system(club), Random(2), []
    players = make_players(club, *NAMES[: min(engine.player_counts)])
    record = recorder.start_casual_recording(make_game(club, engine.name), players, actor=actor, **options)
    for revision in range(count):
        moves.append(rng.choice(recorder.recording_of(record).legal_moves()))
        recorder.play_move(record, moves[-1], revision=revision, actor=actor)
    return record, moves


def reorderings(moves):
    """Each legal order in which one player has made two of their moves the other way round."""
    for index in range(len(moves) - 3):
        changed, recording = list(moves), continuum_after([[]])
        changed[index], changed[index + 3] = changed[index + 3], changed[index]
        try:
            for move in changed:
                recording.play(move)
        except IllegalMove:
            continue
        yield recording


def test_a_position_is_known_in_any_order_in_any_leg_and_in_what_follows_from_it(club):
    _record, moves = record_at_the_table(club, CONTINUUM, 7)
    assert guard.would_help(continuum_after([moves]))
    assert guard.would_help(continuum_after([moves[:3]]))
    assert {guard.would_help(each) for each in reorderings(moves)} == {True}
    first_leg = legs_of(finished_record(club, CONTINUUM).replay.positions)[0]
    in_leg_two = continuum_after([first_leg, moves])
    assert (in_leg_two.leg, guard.would_help(in_leg_two)) == (2, True)
    for _ in range(4):
        in_leg_two.play(in_leg_two.legal_moves()[0])
        assert guard.would_help(in_leg_two)


@pytest.mark.parametrize(("game", "names"), [(ZOO.name, NAMES[:2]), (CONTINUUM.name, NAMES)])
def test_a_game_at_a_distance_is_guarded_until_it_ends(club, game, names):
    play, ana, *_others = distance.begun(club, names, game)
    distance.move(play, *[None] * 4)
    copy = recorder.recording_of(distance.now(play).record)
    assert guard.would_help(copy)
    playing.resign(distance.now(play), actor=ana)
    assert not guard.would_help(copy)


def test_openings_and_other_games_stay_playable(club):
    _record, moves = record_at_the_table(club, CONTINUUM, 7)
    record_at_the_table(club, ZOO, 2, variant="small", deal=DEAL)
    branch = continuum_after([moves[:2]])
    assert not any(guard.would_help(continuum_after([moves[:count]])) for count in range(3))
    branch.play(branch.legal_moves()[0])
    assert not guard.would_help(branch)
    assert not guard.would_help(position(services.start(ZOO, by=visitor(club), variant="small")))


def test_an_unrated_game_may_be_helped(club):
    _record, moves = record_at_the_table(club, CONTINUUM, 5, unrated="friendly")
    assert not guard.would_help(continuum_after([moves]))


def test_a_copy_that_ends_in_a_resignation_gets_no_help_in_any_club_until_the_game_is_over(club):
    record, _moves = record_at_the_table(club, ZOO, 4, variant="small", deal=DEAL)
    recording, other = recorder.recording_of(record), make_club("other")
    recording.play("resign")
    copy = records.submit_record(recording.text(), actor=Actor.system(other))
    assert copy.verdict == "verified"
    for at in 0, 4:
        with pytest.raises(services.WouldHelp):
            services.play_on(copy, at, by=visitor(other), hint=True)
    with pytest.raises(services.Conflict, match="finished game"):
        services.play_on(record, 4, by=visitor(club))
    recorder.play_move(record, "resign", revision=4, actor=Actor.system(club))
    recorder.finish_recording(record, revision=5, actor=Actor.system(club))
    assert services.play_on(copy, 4, by=visitor(other), hint=True).awaits == "hint"


def test_replaying_up_to_the_position_gets_neither_the_reply_nor_a_hint(club):
    by = visitor(club)
    record, moves = record_at_the_table(club, CONTINUUM, 3)
    copy = records.submit_record(played_out(continuum_after([moves])), actor=Actor.system(make_club("other")))
    practice = services.play_on(copy, 2, by=by)
    services.play_move(practice, moves[2], revision=0, by=by)
    let_computer_think()
    assert (len(position(practice).steps), practice.withheld, services.progress(practice)) == (3, True, None)

    Practice.objects.update(seat=1)
    with pytest.raises(services.WouldHelp):
        services.ask_for_hint(Practice.objects.get(), revision=1, by=by)
    Practice.objects.update(seat=3)

    records.discard_record(record, actor=Actor.system(club))
    services.retry(practice, by=by)
    let_computer_think()
    assert len(position(practice).steps) == 5


def test_a_tables_deal_is_guarded_even_if_nobody_records_it(club):
    record = finished_record(club, variant="small", deal=DEAL)
    lineup = Lineup(make_players(club, "Dee", "Eli"))
    open_matches(make_game(club, ZOO.name), [lineup], actor=Actor.system(club), variant="small")
    services.play_on(record, 3, by=visitor(club))
    Match.objects.filter(state="open").update(deal=DEAL)
    with pytest.raises(services.WouldHelp):
        services.play_on(record, 3, by=visitor(club))

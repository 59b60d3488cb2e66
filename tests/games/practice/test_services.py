from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from clubs import jobs, sweeper
from clubs.errors import Refusal
from clubs.models import Job
from games import thinking
from games.engines import get_engine
from games.models import Practice
from games.practice import services
from tests.factories import as_player, at_once, let_computer_think, make_club, make_players
from tests.games.practice.helpers import CONTINUUM, ZOO, finished_record, move, position, visitor


def refusal_of(call, *arguments, **options):
    with pytest.raises(Refusal) as raised:
        call(*arguments, **options)
    return raised.value.code


def test_the_computer_plays_every_other_seat_through_every_leg(club):
    by = visitor(club)
    practice = services.start(CONTINUUM, by=by, seat=3)
    let_computer_think()
    assert [step.player for step in position(practice).steps] == [1, 2]
    while not position(practice).is_finished:
        move(practice, by)
        let_computer_think()
    assert (position(practice).leg, practice.awaits) == (3, "")
    assert not any(rows.exists() for rows in (club.matches, club.records, club.players, Job.objects))


def test_a_visitors_move_writes_only_its_game_its_count_and_a_job_that_gives_way(club):
    practice = services.start(ZOO, by=visitor(club))
    with CaptureQueriesContext(connection) as queries:
        move(practice, visitor(club))
    sql = " ".join(query["sql"] for query in queries)
    assert not any(table in sql for table in ("clubs_club", "clubs_auditline", "clubs_version"))
    member = services.Learner(as_player(*make_players(club, "Ana")))
    theirs = services.start(ZOO, by=member, seat=2)
    assert [job.payload["game"] for job in jobs.due(jobs.THINKING)] == [theirs.pk, practice.pk]


@pytest.mark.parametrize(
    ("game", "choices", "code"),
    [
        ("Chess", {}, "no-computer"),
        ("Zodiac Zoo", {"variant": "huge"}, "bad-variant"),
        ("Zodiac Zoo", {"players": 3}, "bad-seats"),
        ("Continuum", {"seat": 4}, "bad-seat"),
    ],
)
def test_a_game_that_cannot_be(club, game, choices, code):
    assert refusal_of(services.start, get_engine(game), by=visitor(club), **choices) == code


def test_a_repeat_is_made_once_and_another_tabs_move_is_refused(club):
    by = visitor(club)
    practice = services.start(ZOO, by=by)
    assert services.start(ZOO, by=by) == practice
    other = position(practice).legal_moves()[-1]
    first = move(practice, by)
    assert refusal_of(services.play_move, practice, other, revision=1, by=by) == "not-your-turn"
    let_computer_think()
    practice.refresh_from_db()
    services.play_move(practice, first, revision=0, by=by)
    assert refusal_of(services.play_move, practice, other, revision=0, by=by) == "game-changed"
    assert len(position(practice).steps) == 2
    assert refusal_of(services.play_move, practice, first, revision=2, by=by) == "occupied"
    assert refusal_of(services.play_move, practice, "hello", revision=2, by=by) == "bad-move"
    assert services.start(ZOO, by=by) != practice


def test_of_two_moves_at_once_one_is_made(transactional_db):
    by = visitor(make_club())
    practice = services.start(ZOO, by=by)
    moves = position(practice).legal_moves()[:2]
    tabs = [(Practice.objects.get(), each) for each in moves]
    results = at_once(*(lambda tab=tab: services.play_move(*tab, revision=0, by=by) for tab in tabs))
    assert [result.code for result in results if result] == ["game-changed"]
    assert [step.move for step in position(practice).steps] == [moves[results.index(None)]]


def test_undo_takes_back_a_whole_round_once_even_if_the_reply_was_not_seen(club):
    by = visitor(club)
    practice = services.start(CONTINUUM, by=by, seat=2)
    let_computer_think()
    opening = position(practice).steps
    assert refusal_of(services.undo, practice, revision=1, by=by) == "nothing-to-undo"
    move(practice, by)
    let_computer_think()
    second_round = position(practice).steps
    move(practice, by)
    seen = practice.revision
    let_computer_think()
    for _tap in range(2):
        services.undo(Practice.objects.get(), revision=seen, by=by)
    assert position(practice).steps == second_round
    assert refusal_of(services.undo, practice, revision=1, by=by) == "game-changed"
    services.undo(practice, revision=practice.revision, by=by)
    assert position(practice).steps == opening


@pytest.mark.parametrize("when", ["before it starts", "while it thinks"])
def test_a_job_does_nothing_after_an_undo(club, monkeypatch, when):
    by = visitor(club)
    practice = services.start(ZOO, by=by)
    move(practice, by)

    def change_of_mind(recording, *arguments, **options):
        services.undo(practice, revision=1, by=by)
        return recording and recording.legal_moves()[0]

    monkeypatch.setattr(thinking, "choose", change_of_mind)
    if when == "before it starts":
        change_of_mind(None)
    let_computer_think()
    assert (position(practice).steps, practice.revision, Job.objects.count()) == ([], 2, 0)


def test_a_hint_is_for_its_position_only(club, monkeypatch):
    by = visitor(club)
    practice = services.start(ZOO, by=by)
    services.ask_for_hint(practice, revision=0, by=by)
    let_computer_think()
    moves = position(practice).legal_moves()
    assert practice.hint in moves
    move(practice, by)
    let_computer_think()
    assert (position(practice).state.turn, practice.hint) == (1, "")

    services.ask_for_hint(practice, revision=2, by=by)
    monkeypatch.setattr(thinking, "choose", lambda *arguments, **options: move(practice, by))
    let_computer_think(1)
    assert (len(position(practice).steps), practice.hint, practice.awaits) == (3, "", "move")


def test_playing_on_keeps_the_records_moves_and_takes_the_seat_on_turn(club):
    by, record = visitor(club), finished_record(club, CONTINUUM)
    positions = record.replay.positions
    at = next(index for index, each in enumerate(positions) if each.leg == 2) + 1
    practice = services.play_on(record, at, by=by)
    assert practice.seat == 3
    assert position(practice).totals == positions[at].totals
    assert position(practice).legal_moves() == positions[at].state.legal_moves()
    assert refusal_of(services.undo, practice, revision=0, by=by) == "nothing-to-undo"
    move(practice, by)
    services.undo(practice, revision=1, by=by)
    assert position(practice).legal_moves() == positions[at].state.legal_moves()
    assert refusal_of(services.play_on, record, len(positions) - 1, by=by) == "game-over"
    assert refusal_of(services.play_on, record, -1, by=by) == "bad-position"


def test_a_visitor_pushes_out_only_their_own_games(club):
    theirs = services.start(ZOO, by=visitor(club, "another"))
    by = services.Learner(visitor(club).actor)
    played = services.start(ZOO, by=by)
    move(played, by)
    Practice.objects.update(acted_at=timezone.now() - timedelta(days=1))
    for _ in range(8):
        services.start(ZOO, by=by)
    assert by.games.count() == services.MOST_EACH
    assert {theirs, played} < set(Practice.objects.all())


def test_a_flood_of_visitors_spares_games_in_play_and_members_and_locks_nobody_out(club, monkeypatch):
    monkeypatch.setattr(services, "MOST_IN_A_CLUB", 4)
    members = services.start(ZOO, by=services.Learner(as_player(*make_players(club, "Ana"))))
    idle, in_play = (services.start(ZOO, by=visitor(club, name)) for name in ("idle", "in play"))
    for practice in idle, in_play:
        move(practice, visitor(club))
    Practice.objects.filter(pk=idle.pk).update(acted_at=timezone.now() - timedelta(hours=1))
    flood = [services.start(ZOO, by=visitor(club, str(number))) for number in range(9)]
    assert set(Practice.objects.all()) == {members, in_play, *flood[-3:]}
    let_computer_think()
    assert not Job.objects.filter(queue=jobs.THINKING).exists()


def test_games_are_cleared_away_after_two_days(club):
    old, new = (services.start(ZOO, by=visitor(club, name)) for name in "ab")
    for practice, hours in (old, 49), (new, 47):
        Practice.objects.filter(pk=practice.pk).update(acted_at=timezone.now() - timedelta(hours=hours))
    sweeper.tidy()
    assert list(Practice.objects.all()) == [new]

"""Lists come out right when workers die, overlap, or are overtaken by writers."""

import random
from collections import Counter
from contextlib import suppress

from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from clubs import jobs
from clubs.models import Job
from games.services.lineups import Lineup
from games.services.matches import open_matches, void_match
from games.services.reports import confirm_report, report_result
from ratings import jobs as rating_jobs
from ratings.models import HistoryLine, RatingList
from ratings.pending import PendingSteps
from ratings.services import rebuild_club
from tests.factories import as_player, at_once, make_club, make_game, make_players, play, run_jobs, scores
from tests.ratings.helpers import day, listing, play_days, story, system, table


def rebuilt(club):
    rebuild_club(club)
    run_jobs()
    return story(club)


def list_job(club):
    return Job(club=club, payload={"game_id": make_game(club).pk})


def once_after_computing(monkeypatch, interruption):
    rate, waiting = PendingSteps.rate, [interruption]

    def interrupted(*args, **kwargs):
        finished = rate(*args, **kwargs)
        if waiting:
            waiting.pop()()
        return finished

    monkeypatch.setattr(PendingSteps, "rate", interrupted)


def test_a_worker_that_was_overtaken_by_its_twin_saves_nothing(club, monkeypatch):
    play_days(club, random.Random(1), 3)
    play(club, {"Ana": 10, "Gil": 3}, day=day(9))
    once_after_computing(monkeypatch, lambda: rating_jobs.update_list(list_job(club)))
    run_jobs()
    assert table(club)["Gil"][2] == 1
    assert story(club) == rebuilt(club)


def test_work_on_a_match_that_was_voided_meanwhile_is_never_shown(club, monkeypatch):
    play_days(club, random.Random(1), 3)
    before, match = story(club), play(club, {"Ana": 10, "Gil": 3}, day=day(9))
    once_after_computing(monkeypatch, lambda: void_match(match, actor=system(club)))
    while jobs.run_next():
        assert story(club) == before


def test_a_worker_may_die_at_any_query(transactional_db, club, monkeypatch):
    monkeypatch.setattr(rating_jobs, "_IN_PLACE", 1)
    monkeypatch.setattr(rating_jobs, "_SLICE", 3)
    matches = play_days(club, random.Random(2), 5)
    old, job = table(club), list_job(club)
    void_match(matches[0], actor=system(club))

    class Death(BaseException):
        pass

    def mortal(execute, sql, *args):
        nonlocal life
        if "SAVEPOINT" not in sql and (life := life - 1) < 0:
            raise Death
        return execute(sql, *args)

    seen, outcome, tries = [], jobs.Again(), Counter()
    while outcome:
        revision = RatingList.objects.get(game__name="Catan").revision
        life = tries[revision]  # each try at a slice lives one query longer
        tries[revision] += 1
        with suppress(Death), connection.execute_wrapper(mortal):
            outcome = rating_jobs.update_list(job)
        seen.append(table(club))
    assert len(tries) == 3
    assert all(each in (old, seen[-1]) for each in seen)
    assert story(club) == rebuilt(club)


def test_a_new_latest_match_takes_the_same_queries_and_lines_however_long_the_history(club):
    counts = []
    for start, length in (0, 2), (10, 20):
        play_days(club, random.Random(3), length, start=start)
        lines = HistoryLine.objects.count()
        play(club, {"Ana": 10, "Ben": 3}, day=day(start + length))
        with CaptureQueriesContext(connection) as queries:
            run_jobs()
        counts.append((len(queries), HistoryLine.objects.count() - lines))
    assert counts[0] == counts[1]


def test_a_job_for_a_game_that_is_gone_does_nothing(club):
    play(club, {"Ana": 10, "Ben": 3})
    club.matches.all().delete()
    make_game(club).delete()
    run_jobs()
    assert table(club, None) == {}


def work_until_idle():
    while jobs.run_next():
        pass


def test_a_result_that_two_players_confirm_at_once_is_rated_once(transactional_db):
    club = make_club()
    players = make_players(club, "Ana", "Ben", "Cy")
    [match] = open_matches(make_game(club), [Lineup(players)], actor=system(club))
    report = report_result(match, scores(10, 7, 3), actor=as_player(players[0]))

    def confirm(player):
        confirm_report(type(report).objects.get(pk=report.pk), actor=as_player(player))
        work_until_idle()

    assert at_once(lambda: confirm(players[1]), lambda: confirm(players[2])) == [None, None]
    run_jobs()
    assert [row[2] for row in table(club).values()] == [1, 1, 1]


def test_a_players_matches_confirmed_at_once_all_count_even_with_a_task_delivered_twice(transactional_db):
    club = make_club()
    ana, *others = make_players(club, "Ana", "Ben", "Cy", "Dai", "Eve")
    matches = open_matches(make_game(club), [Lineup([ana, other]) for other in others], actor=system(club))

    def confirm(match):
        report_result(match, scores(10, 7), actor=system(club))
        job = list_job(club)  # each worker loads its own copy of the row
        while rating_jobs.update_list(job):  # past the lease, as if every one of them had been sent it
            pass

    assert at_once(*(lambda match=match: confirm(match) for match in matches)) == [None] * 4
    run_jobs()
    assert listing(club).last_step.matches == table(club)["Ana"][2] == 4
    assert story(club) == rebuilt(club)


def test_a_burst_of_results_is_rated_by_one_job_for_each_list_after_a_moment(club, settings):
    settings.JOB_GATHERING_SECONDS = 60
    for number in range(5):
        play(club, {"Ana": 2, f"P{number}": 1})
    assert (Job.objects.count(), jobs.run_next()) == (2, False)
    Job.objects.update(due_at=F("created_at"))
    run_jobs()
    assert HistoryLine.objects.filter(player__name="Ana", match__isnull=False).count() == 5

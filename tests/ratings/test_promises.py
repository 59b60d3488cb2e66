"""What members can rely on, whatever is entered and in whatever order."""

import random
from itertools import count

import pytest

from clubs import jobs
from games.services.lineups import Lineup
from games.services.matches import edit_match, open_matches, void_match
from games.services.reports import report_result
from ratings import jobs as rating_jobs
from ratings import skill
from ratings.models import Calculation, HistoryLine, RatingList, StaleMark
from ratings.services import choose_system, rebuild_club
from tests.factories import make_club, make_game, make_players, play, run_jobs, scores
from tests.ratings.helpers import NAMES, day, listing, play_days, random_results, story, system, table

pytestmark = pytest.mark.django_db


@pytest.fixture
def small_slices(monkeypatch):
    """So that a short history takes the paths that a long one does."""
    monkeypatch.setattr(rating_jobs, "_IN_PLACE", 4)
    monkeypatch.setattr(rating_jobs, "_SLICE", 5)
    monkeypatch.setattr(rating_jobs, "_SWEPT_AT_ONCE", 20)


def club_that_was_right_from_the_start(facts):
    club = make_club("right")
    for played_on, game, results in sorted(facts, key=lambda fact: fact[0]):
        play(club, results, game=game, day=played_on)
    run_jobs()
    return club


@pytest.mark.parametrize("seed", range(2))
def test_any_order_of_entry_and_any_corrections_give_the_ratings_of_the_final_facts(club, small_slices, seed):
    rng, actor, facts = random.Random(seed), system(club), {}
    spare = [day(3 * n + 1) for n in rng.sample(range(26), 26)]
    for n in range(26):
        played_on = spare.pop() if rng.random() < 0.2 else day(3 * n)
        game, results = rng.choice(["Catan"] * 4 + ["Hearts"]), random_results(rng)
        facts[play(club, results, game=game, day=played_on)] = played_on, game, results
        if rng.random() < 0.5:
            match = rng.choice(list(facts)[rng.choice([0, -3]) :])
            played_on, game, results = facts[match]
            match rng.choice(["correct", "void", "back-date", "re-attribute", "regame"]):
                case "correct":
                    results = {name: rng.randrange(2, 11) for name in results}
                    report_result(match, scores(*results.values()), actor=actor)
                case "back-date" if spare:
                    edit_match(match, actor=actor, day=(played_on := spare.pop()))
                case "re-attribute":
                    results = dict(
                        zip(rng.sample([*NAMES, "Gil"], len(results)), results.values(), strict=True)
                    )
                    edit_match(match, actor=actor, players=make_players(club, *results))
                case "regame":
                    edit_match(match, actor=actor, game=make_game(club, game := "Hearts"))
                case _:
                    void_match(match, actor=actor)
                    results = None
            facts[match] = played_on, game, results
            if not results:
                del facts[match]
        for _ in range(rng.choice([0, 1, 3, 30])):
            jobs.run_next()
    run_jobs()

    right = club_that_was_right_from_the_start(facts.values())
    assert listing(club, None).last_refit
    for game in "Catan", "Hearts", None:
        assert story(club, game) == story(right, game)
    assert Calculation.objects.filter(rating_list__club=club).count() == 3
    assert not StaleMark.objects.exists()


def test_voiding_two_of_nine_old_matches_gives_the_ratings_of_the_other_seven(club):
    rng = random.Random(1)
    facts = [(day(n), "Catan", random_results(rng)) for n in range(9)]
    matches = [play(club, results, day=played_on) for played_on, _, results in facts]
    run_jobs()
    for index in 5, 1:
        void_match(matches[index], actor=system(club))
        del facts[index]
    run_jobs()
    assert story(club) == story(club_that_was_right_from_the_start(facts))


def test_voiding_the_only_match_empties_the_lists(club):
    [match] = play_days(club, random.Random(1), 1)
    void_match(match, actor=system(club))
    run_jobs()
    assert table(club) == table(club, None) == {}


def test_a_players_two_matches_give_the_same_ratings_whichever_is_confirmed_first():
    stories = []
    for slug, order in ("one", [0, 1]), ("other", [1, 0]):
        club = make_club(slug)
        ana, ben, cy = make_players(club, "Ana", "Ben", "Cy")
        matches = open_matches(make_game(club), [Lineup([ana, ben]), Lineup([cy, ana])], actor=system(club))
        for index in order:
            report_result(matches[index], scores(10, 5), actor=system(club))
            run_jobs()
        stories.append(story(club))
    assert stories[0] == stories[1]
    assert stories[0][0]["Ana"][2] == 2


def test_a_new_match_moves_only_its_players_unless_a_refit_follows_and_rewrites_no_line(club):
    rng, refits = random.Random(2), []
    play_days(club, rng, 1)
    for number in range(2, 23):
        before, lines = (
            table(club),
            list(HistoryLine.objects.order_by("pk").values_list("pk", "mean", "variance")),
        )
        past = table(club, as_of=day(number - 2))
        results = random_results(rng)
        play(club, results, day=day(number - 1))
        run_jobs()

        assert (
            list(HistoryLine.objects.order_by("pk").values_list("pk", "mean", "variance"))[: len(lines)]
            == lines
        )
        assert table(club, as_of=day(number - 2)) == past
        moved = {name for name, row in table(club).items() if row != before.get(name)}
        if listing(club).last_step.settings:
            refits.append(number)
            for player in club.players.all():
                line, earlier = listing(club).history(player)[:2]
                assert line.is_refit
                assert line.mean_before == earlier.mean
        else:
            assert moved == set(results)
    assert refits == [12, 20]


def test_the_site_gives_the_ratings_that_the_backtest_ends_with(club, small_slices):
    matches = play_days(club, random.Random(3), 22)
    results = [
        skill.Result.of(
            m.date, [skill.Place(str(s), s.rank, s.number, float(s.score)) for s in m.seats.all()]
        )
        for m in matches
    ]
    skill.backtest(results, rater := skill.Rater())
    expected = {name: skill.rating(mean) for name, (mean, *_) in rater.skills.items()}
    assert {name: row[0] for name, row in table(club).items()} == expected


def test_readers_see_the_old_list_or_the_new_one_and_a_burst_of_corrections_is_one_rebuild(
    club, small_slices
):
    matches = play_days(club, random.Random(4), 22)
    old, calculations = story(club), set()
    for match in matches[:6]:
        void_match(match, actor=system(club))
    assert listing(club).is_being_updated()

    seen = []
    while jobs.run_next():
        seen.append(story(club))
        calculations.update(Calculation.objects.values_list("pk", flat=True))
    assert seen.count(old) >= 3
    assert all(each in (old, seen[-1]) for each in seen)
    assert seen[-1] != old
    assert len(calculations) == 2
    assert Calculation.objects.count() == 1
    assert not listing(club).is_being_updated()


def test_results_entered_during_a_rebuild_do_not_restart_it(club, small_slices):
    rng = random.Random(5)
    play_days(club, rng, 18)
    first, drafts = Calculation.objects.get().pk, set()
    rebuild_club(club)
    for number in count(18):
        jobs.run_next()
        rating_list = RatingList.objects.get(game__name="Catan")
        drafts |= {rating_list.draft_id} - {None}
        if rating_list.live_id != first:
            break
        if number % 4 == 0:
            play(club, random_results(rng), day=day(number))
    run_jobs()
    rebuilt = story(club)
    assert listing(club).last_step.matches == club.matches.count() > 18
    assert Calculation.objects.get(rating_list__game__name="Catan").pk in drafts
    assert len(drafts) == 1
    rebuild_club(club)
    run_jobs()
    assert story(club) == rebuilt


def test_a_club_can_choose_elo_for_a_game_and_go_back(club):
    play(club, {"Ana": 10, "Ben": 7}, day=day(0))
    run_jobs()
    ours = table(club)
    choose_system(make_game(club), "elo", actor=system(club))
    run_jobs()
    assert [row[:2] for row in table(club).values()] == [(1516, None), (1484, None)]
    assert table(club, None) == ours
    choose_system(make_game(club), "gamut", actor=system(club))
    run_jobs()
    assert table(club) == table(club, None) == ours
    assert club.audit_lines.filter(code="ratings.chosen").count() == 2

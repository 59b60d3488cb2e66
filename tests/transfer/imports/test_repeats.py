"""Edits that leave no row of a log as it was, or little of one row, and new logs that only look like them."""

import datetime as dt
from itertools import combinations
from random import Random

import pytest

from .helpers import LOG, bring, preview, results

NAMES = ["Ana", "Ben", "Cy", "Dai", "Eve"]
DAYS = [dt.date(2024, month, day) for month in range(1, 7) for day in (7, 10)]


def duels(days, seed=1, names=NAMES):
    rng = Random(seed)
    return "Date,Winner,Loser\n" + "".join(f"{day},{','.join(rng.sample(names, 2))}\n" for day in days)


def figures(club, data, **choices):
    counts = preview(club, data, **choices)["counts"]
    return counts["matches"], counts["known"], counts["changed"]


@pytest.mark.parametrize(
    "retype",
    [
        lambda day: day.replace(year=2023),
        lambda day: day + dt.timedelta(1),
        lambda day: f"{day:%Y-%d-%m}",
        lambda day: dt.date(2023, day.month, day.day + day.month),
    ],
    ids=["another year", "a day later", "day for month", "each its own way"],
)
def test_a_log_without_scores_is_asked_about_with_every_date_retyped(club, retype):
    bring(club, duels(DAYS))
    before, retyped = results(club), duels([*map(retype, DAYS), "2025-01-20"])
    assert figures(club, retyped) == (1, 0, 12)
    bring(club, retyped, changed="correct")
    assert (len(results(club)), figures(club, retyped)) == (len(before) + 1, (0, 13, 0))


@pytest.mark.parametrize("names", [NAMES, NAMES[:2]])
def test_the_same_people_s_next_season_and_their_other_game_are_new(club, names):
    bring(club, duels(DAYS, names=names))
    assert figures(club, duels([day.replace(year=2025) for day in DAYS], 2, names)) == (12, 0, 0)
    assert figures(club, duels(DAYS, 2, names), game="Go") == (12, 0, 0)


def test_a_league_s_next_season_is_new_though_the_favourites_mostly_win_again(club):
    def season(start, upsets):
        fixtures = enumerate(combinations("ABCDEFGH", 2))
        lines = (
            f"{start + dt.timedelta(n)},{','.join(pair[:: -1 if n in upsets else 1])}" for n, pair in fixtures
        )
        return "\n".join(["Date,Winner,Loser", *lines])

    bring(club, season(dt.date(2024, 1, 1), {3, 17}))
    assert figures(club, season(dt.date(2024, 9, 2), {8, 20, 25})) == (28, 0, 0)


def test_a_log_with_one_result_throughout_is_asked_about(club):
    log = "Date,Winner,Loser\n" + "".join(f"{day},Ana,Ben\n" for day in DAYS)
    bring(club, log)
    assert figures(club, log.replace("2024", "2025")) == figures(club, log, game="Go") == (0, 0, 12)
    assert figures(club, log + "2025-01-07,Ana,Ben\n") == (1, 12, 0)


@pytest.mark.parametrize("count", [3, 5, 9])
@pytest.mark.parametrize("days", [DAYS, DAYS[:1] * 9], ids=["many evenings", "one evening"])
@pytest.mark.parametrize("by", [-30, 400])
def test_a_few_bare_duels_are_asked_about_with_new_dates(club, count, days, by):
    bring(club, duels(days[:count]))
    assert figures(club, duels([day + dt.timedelta(by) for day in days[:count]])) == (0, 0, count)


@pytest.mark.parametrize(("names", "tables"), [(NAMES, 1), (NAMES, 4), (NAMES[:2], 3)])
def test_a_file_for_each_evening_raises_no_question(club, names, tables):
    for seed, day in enumerate(DAYS[:8]):
        counts = bring(club, duels([day] * tables, seed, names)).counts
        assert (counts["matches"], counts["changed"]) == (tables, 0)


@pytest.mark.parametrize("seats", [2, 3])
def test_nor_do_scores_that_recur_among_a_few_regulars(club, seats):
    rng = Random(seats)
    for day in DAYS[:8]:
        scores = [rng.sample([10, *rng.sample(range(6, 10), seats - 1)], seats) for _table in range(3)]
        rows = [",".join(map(str, [day, *each])) for each in scores]
        counts = bring(club, "\n".join([",".join(["Date", *NAMES[:seats]]), *rows])).counts
        assert (counts["matches"], counts["changed"]) == (3, 0)


@pytest.mark.parametrize(("answer", "games"), [("correct", {"Go"}), ("add", {"Go", "Catan"})])
@pytest.mark.parametrize("log", [LOG, duels(DAYS)], ids=["scores", "duels"])
def test_a_log_whose_rows_all_name_another_game_is_asked_about(club, log, answer, games):
    count = bring(club, log).counts["matches"]
    headings, *rows = log.splitlines()
    renamed = "\n".join([f"Game,{headings}", *(f"Go,{row}" for row in rows)])
    assert figures(club, renamed, game="") == (0, 0, count)
    bring(club, renamed, game="", changed=answer)
    assert {match.game.name for match in club.matches.all()} == games
    assert figures(club, renamed, game="") == (0, count, 0)


def test_a_file_that_is_brought_for_a_second_game_is_asked_about_once(club):
    bring(club, LOG)
    assert figures(club, LOG, game="Go") == (0, 0, 4)
    bring(club, LOG, game="Go", changed="add")
    grown = LOG + "2025-03-28,11,25,13\n2025-04-04,31,22,14\n2025-04-11,15,26,37\n"
    for game in "Catan", "Go":
        counts = bring(club, grown, game=game).counts
        assert (counts["matches"], counts["known"], counts["changed"]) == (3, 4, 0)
    assert figures(club, grown.replace("2025-", "2024-")) == (0, 0, 7)


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        (LOG.replace("2025-03-07,10,7,4", "2025-04-04,,1,2") + "2025-03-28,6,2,\n", (1, 3, 1)),
        (LOG.replace("2025-03-14,5,9,", "2025-04-04,1,2,3", 1), (0, 3, 1)),
        (LOG.replace("2025-03-21,3,,8", "2025-03-21,4,4,\n2025-04-04,9,,2"), (1, 3, 1)),
        (LOG.replace("2025-03-14,5,9,\n", "", 1) + "2025-03-28,6,2,\n", (1, 3, 0)),
    ],
    ids=["the first row", "a row in its place", "the last row", "a row deleted and another played"],
)
def test_a_rewritten_row_is_asked_about_though_it_is_dated_after_the_log_s_end(club, edited, expected):
    bring(club)
    assert figures(club, edited) == expected


def test_a_rewritten_row_that_is_moved_to_the_end_is_known_by_its_rare_players(club):
    bring(club, LOG + "2025-03-28,1,2,\n")
    moved = LOG.replace("2025-03-21,3,,8\n", "") + "2025-03-28,1,2,\n2025-04-04,4,6,\n2025-04-04,9,,2\n"
    assert [change["where"] for change in preview(club, moved)["changes"]] == ["Row 7"]


REWRITTEN = duels(DAYS[:5]) + "2024-05-01,Flo,Gus\n2024-05-01,Gus,Hal\n2024-05-08,Hal,Flo\n"


def test_a_last_row_that_has_gone_may_be_any_row_of_the_next_evening(club):
    bring(club, duels(DAYS[:6]))
    changes = preview(club, REWRITTEN)["changes"]
    assert [(change["where"], change["match"]) for change in changes] == [
        (row, club.matches.last().pk) for row in ("Row 7", "Row 8")
    ]
    assert bring(club, REWRITTEN).counts["matches"] == 1
    assert figures(club, REWRITTEN) == (0, 6, 2)


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (("correct", "correct"), ["Flo Gus", "Gus Hal", "Hal Flo"]),
        (("add", "correct"), ["Gus Hal", "Flo Gus", "Hal Flo"]),
        (("add", "add"), ["Dai Ana", "Flo Gus", "Gus Hal", "Hal Flo"]),
    ],
)
def test_one_of_the_rows_that_may_be_a_match_corrects_it(club, answers, expected):
    bring(club, duels(DAYS[:5]) + "2024-03-10,Dai,Ana\n")
    ids = [change["id"] for change in preview(club, REWRITTEN)["changes"]]
    bring(club, REWRITTEN, changes=dict(zip(ids, answers, strict=True)))
    assert results(club)[5:] == expected
    assert figures(club, REWRITTEN + "2024-05-15,Dai,Ana\n") == (1, 8, 0)


def test_a_row_that_is_put_in_does_not_hide_one_that_is_rewritten(club):
    bring(club)
    edited = LOG.replace("2025-03-07,10,7,4", "2025-03-07,,1,2\n2025-03-10,21,22,")
    assert figures(club, edited + "2025-03-28,6,2,\n") == (1, 3, 2)

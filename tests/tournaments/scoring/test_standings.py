from collections import defaultdict
from fractions import Fraction

import pytest

from tournaments.scoring import (
    Kind,
    Outcome,
    Placing,
    Rules,
    Run,
    Scheme,
    TieBreak,
    even_points,
    format_points,
    season_table,
    standings,
)

SCHEME = Scheme({size: even_points(size, Fraction(3)) for size in (4, 3, 2)})


def cards(*tables):
    """Each table is a string of players in finishing order."""
    result = defaultdict(list)
    for table in tables:
        for player, outcome in SCHEME.outcomes([Placing(p, rank) for rank, p in enumerate(table, 1)]).items():
            result[player].append(outcome)
    return dict(sorted(result.items()))


def order(rows):
    return "".join(row.player for row in rows)


@pytest.mark.parametrize(
    ("ranks", "points"),
    [
        ([1, 2, 3, 4], [3, 2, 1, 0]),
        ([1, 2, 3], [3, Fraction(3, 2), 0]),
        ([1, 1, 3, 4], [Fraction(5, 2), Fraction(5, 2), 1, 0]),
        ([2, 1, 2, 2], [1, 3, 1, 1]),
        ([1, 2, 3, 4, 5], [3, Fraction(9, 4), Fraction(3, 2), Fraction(3, 4), 0]),
    ],
)
def test_points_by_place(ranks, points):
    outcomes = SCHEME.outcomes([Placing(str(seat), rank) for seat, rank in enumerate(ranks)])
    assert [each.points for each in outcomes.values()] == points


def test_scores_as_points_and_shares_of_negative_scores():
    table = [Placing("a", 1, Fraction(50)), Placing("b", 2, Fraction(20)), Placing("c", 3, Fraction(-10))]
    outcomes = Scheme({}, by_score=True).outcomes(table).values()
    assert [(each.points, each.share) for each in outcomes] == [(50, 2), (20, 1), (-10, 0)]


def test_tenths_add_up_exactly():
    tenths = {"a": [Fraction(1, 10), Fraction(2, 10)], "b": [Fraction(3, 10), Fraction(0)]}
    rows = standings({p: [Outcome(Kind.BYE, x) for x in xs] for p, xs in tenths.items()}, Rules())
    assert [(row.rank, row.why) for row in rows] == [(1, None), (1, None)]


def test_head_to_head_decides_nothing_after_a_win_each():
    played = cards("ab", "ba", "ad", "bc", "cd")
    rows = standings(played, Rules([TieBreak.HEAD_TO_HEAD, TieBreak.BUCHHOLZ]))
    assert order(rows) == "bacd"
    assert rows[0].why == (TieBreak.BUCHHOLZ, 15, 12)
    assert rows[1].why == ("points", 6, 3)


def test_head_to_head_at_a_larger_table_is_who_finished_ahead():
    rows = standings(cards("xbay", "zwap", "zwqb"), Rules([TieBreak.HEAD_TO_HEAD]))
    tied = [row for row in rows if row.player in "ab"]
    assert (order(tied), tied[0].why) == ("ba", (TieBreak.HEAD_TO_HEAD, 1, 0))


def test_head_to_head_needs_all_the_tied_to_have_met():
    rows = standings(cards("ab", "bx", "cy"), Rules([TieBreak.HEAD_TO_HEAD]))
    assert [row.rank for row in rows] == [1, 1, 1, 4, 4]


def test_opposition_is_averaged_over_a_table():

    played = cards("abcd", "efg", "beag", "fcd")
    rules = Rules([TieBreak.BUCHHOLZ, TieBreak.BUCHHOLZ_CUT_1, TieBreak.SONNEBORN_BERGER, TieBreak.WINS])
    rows = {row.player: row for row in standings(played, rules)}
    assert {p: rows[p].points for p in "bcdeg"} == {"b": 5, "c": Fraction(5, 2), "d": 0, "e": 5, "g": 0}
    assert list(rows["a"].tiebreaks.values()) == [
        Fraction(5, 2) + Fraction(10, 3),
        Fraction(10, 3),
        Fraction(5, 2),
        1,
    ]


@pytest.mark.parametrize(("lowest", "expected"), [(False, "ac"), (True, "ca")])
def test_total_score_follows_the_game(lowest, expected):
    played = {
        p: [Outcome(Kind.PLAYED, Fraction(1), score=Fraction(score))] for p, score in {"a": 9, "c": 4}.items()
    }
    assert order(standings(played, Rules([TieBreak.SCORE], lowest_score_wins=lowest))) == expected


def test_a_penalty_costs_nobody_else():
    rows = standings(cards("ab"), Rules([TieBreak.BUCHHOLZ]), penalties={"a": Fraction(7, 2)})
    assert [(row.player, row.points, row.tiebreaks["BH"]) for row in rows] == [
        ("b", 0, 3),
        ("a", Fraction(-1, 2), 0),
    ]


@pytest.mark.parametrize(("carry", "expected"), [(False, "dbac"), (True, "bdac")])
def test_finalists_rank_above_the_rest(carry, expected):
    runs = {"d": Run(1, 1, Fraction(1)), "b": Run(1, 2, Fraction(0))}
    assert order(standings(cards("abcd"), Rules(carry_points=carry), runs=runs)) == expected


def test_a_season_counts_the_best_and_all_attendance():
    events = [{"a": 1, "b": 2, "c": 3}, {"a": 3, "b": 1, "c": 1}, {"a": 2, "c": 1}]
    rows = season_table(events, [Fraction(10), Fraction(5)], attendance=Fraction(1), best=2)
    assert [(row.player, row.rank, row.points) for row in rows] == [
        ("c", 1, 20.5),
        ("a", 2, 18),
        ("b", 3, 14.5),
    ]
    assert [result.dropped for result in rows[1].results] == [False, True, False]
    assert rows[2].results[2] is None


def test_format_points():
    assert [format_points(Fraction(x)) for x in ("10", "0", "2/3", "-1/1000", "-3/2")] == [
        "10",
        "0",
        "0.67",
        "0",
        "-1.5",
    ]

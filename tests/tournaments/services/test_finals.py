import pytest

from games.services.reports import report_result
from tests.factories import play, run_jobs, scores
from tests.tournaments.evenings import Evening, everyone, names, sizes
from tournaments import selectors
from tournaments.services import entrants, tables


@pytest.fixture
def qualified(organiser):
    """Eight players after one round at one table, in alphabetical order."""

    def build(**settings):
        evening = Evening(organiser, **{"table_sizes": [8], "planned_rounds": 1, "finalists": 3, **settings})
        evening.play()
        return evening

    return build


def test_finalists_rank_by_the_final(qualified):
    evening = qualified()
    [table] = evening.publish().tables
    assert (str(evening.state.current), names(table)) == ("Final", list("ABC"))
    evening.score(table, "BAC")
    assert evening.order == "BACDEFGH"
    assert evening.points["B"] == 6
    assert [row.why for row in evening.standings[1:4]] == [
        "Placed higher at their last table.",
        "Qualified for the final.",
        "More points: 4 to 3.",
    ]
    assert selectors.next_stage(evening.state) is None


def test_points_can_carry_into_the_final(qualified):
    evening = qualified(
        carry_points=True, points_by_place={"3": ["1/2", "1/4", "0"]}, final_seating="best_last"
    )
    [table] = evening.publish().tables
    assert names(table) == list("CBA")
    evening.score(table, "CBA")
    assert list(evening.points.items())[:3] == [("A", 7), ("B", 6.25), ("C", 5.5)]


def test_the_next_player_replaces_one_who_declines(qualified, organiser):
    evening = qualified()
    run_jobs()
    entrants.decline_final(evening["A"], actor=organiser)
    assert evening.state.draft.round.is_stale
    assert everyone(evening.play()) == "BCD"
    assert evening.order == "BCDAEFGH"


def test_a_tie_at_the_cut_can_break_by_rating(organiser):
    play(organiser.club, {"D": 9, "C": 5, "B": 1})
    run_jobs()
    evening = Evening(organiser, "ABCD", planned_rounds=1, finalists=2, cut_tie="rating", tiebreaks=[])
    [table] = evening.publish("ABCD").tables
    report_result(table.match, scores(9, 1, 1, 1), actor=organiser)
    assert selectors.cut(evening.state).tied
    assert everyone(evening.draw()) == "AD"


def test_a_top_cut_is_a_seeded_knockout(organiser):
    evening = Evening(organiser, "ABCDEF", preset="round_robin", finalists=4)
    evening.play(5)
    semis = evening.publish()
    assert sorted(names(table) for table in semis.tables) == [["A", "D"], ["B", "C"]]
    evening.score(evening.table_of("A"), "DA")
    evening.score(evening.table_of("B"))
    assert everyone(evening.play()) == "BD"
    assert evening.order == "BDACEF"


def test_a_knockout_at_tables_of_four(organiser):
    evening = Evening(organiser, "ABCDEFGHIJKLMNOP", game="Continuum", preset="knockout", advance=2)
    assert [sizes(evening.play()) for _ in range(3)] == [[4] * 4, [4] * 2, [4]]
    assert evening.order[:2] == "AB"
    assert set(evening.order[:4]) == set(everyone(evening.state.current))
    assert (selectors.next_stage(evening.state), selectors.total_rounds(evening.state)) == (None, 3)


def test_a_knockout_goes_on_through_byes_forfeits_and_corrections(organiser):
    evening = Evening(organiser, "ABCDEFG", preset="knockout", table_sizes=[2])
    first = evening.publish("AB", "CD", "EF")
    tables.forfeit(evening.entry("A"), actor=organiser)
    evening.score_all()
    assert everyone(evening.play()) == "BCEG"
    evening.score(first.tables[1], "DC")
    final = evening.play()
    assert (str(final), sizes(final), evening.order[0], evening.order[-1]) == ("Final", [2], "B", "A")

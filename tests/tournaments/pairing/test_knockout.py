from random import Random

import pytest

from tournaments.pairing import (
    PairingError,
    Seating,
    Wishes,
    draw_knockout,
    knockout_rounds,
    seat_final,
)

from .oracle import groups, meetings, seating

SEEDS = "ABCDEFGHIJKLMNOP"


def draw(players, *results, sizes=(2,), **options):
    return draw_knockout(list(SEEDS[:players]), table_sizes=sizes, results=results, **options)


def test_a_bracket_for_two_is_the_usual_one():
    assert draw(8) == seating("AH BG CF DE")
    assert draw(8, seating("AH BG CF DE")) == seating("AD BC")


def test_the_best_seeds_get_the_byes_and_only_in_the_first_round():
    assert draw(6) == seating("CF DE", "AB")
    assert draw(6, seating("FC ED", "AB")) == seating("AE BF")


def test_an_outsider_takes_over_the_path_of_the_seed_they_beat():
    assert draw(8, seating("HA BG CF DE")) == seating("DH BC")


def test_the_top_two_of_a_table_do_not_meet_again_at_once():
    first = draw(16, sizes=(4,), advance=2)
    assert first == seating("AHIP BGJO CFKN DELM")
    second = draw(16, first, sizes=(4,), advance=2)
    assert sorted(second.players) == list("ABCDEFGH")
    assert max(meetings([first, second]).values()) == 1


def test_thirteen_players_need_no_bye():
    first = draw(13, sizes=(4, 3), advance=2)
    assert ([len(table) for table in first.tables], first.byes) == ([3, 3, 3, 4], ())


@pytest.mark.parametrize(
    ("sizes", "advance"), [((2,), 1), ((3,), 1), ((3,), 2), ((4, 3), 1), ((4, 3), 2), ((4,), 3), ((8, 6), 3)]
)
def test_any_field_comes_down_to_one_final(sizes, advance):
    random = Random(advance)
    for players in range(2, 40):
        alive = seeds = [f"p{number}" for number in range(players)]
        results = []
        for _ in range(knockout_rounds(players, table_sizes=sizes, advance=advance)):
            drawn = draw_knockout(seeds, table_sizes=sizes, advance=advance, results=results)
            assert sorted(drawn.players) == sorted(alive)
            assert all(2 <= len(table) <= max(sizes) for table in drawn.tables)
            results.append(Seating(tuple(tuple(random.sample(t, len(t))) for t in drawn.tables), drawn.byes))
            alive = [*drawn.byes, *(player for table in results[-1].tables for player in table[:advance])]
        assert (len(drawn.tables), drawn.byes) == (1, ())
        if sizes == (2,):
            assert len(results) == (players - 1).bit_length()
        if sizes == (4, 3) and players > 2:
            assert all(len(table) >= 3 for result in results for table in result.tables)


def test_a_withdrawal_is_a_walkover():
    first = draw(8, absent=["A"])
    assert first == seating("BG CF DE", "H")
    assert draw(8, first, absent=["A"]) == seating("DH BC")


def test_the_bracket_survives_a_swap_and_renumbered_tables():
    assert groups(draw(8, seating("DE GA CF BH"))) == groups(seating("DG BC"))


def test_a_player_can_be_kept_at_a_table():
    assert draw(8, wishes=Wishes(at_table={"E": 1})) == seating("DE AH BG CF")


def test_the_best_seed_of_a_final_sits_first_or_last():
    finalists = list("ACDE")
    assert seat_final(finalists) == seating("ACDE")
    assert seat_final(finalists, best_first=False) == seating("EDCA")


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: draw(8, advance=2), "bad_advance"),
        (lambda: draw(8, advance=0), "bad_advance"),
        (lambda: draw(1), "too_few_players"),
        (lambda: draw(2, seating("AB")), "no_rounds_left"),
        (lambda: draw(2, absent="AB"), "no_players"),
        (lambda: draw(4, seating("AD", "BC")), "bad_history"),
        (lambda: seat_final(list(SEEDS)), "bad_table_sizes"),
    ],
)
def test_refusals(call, code):
    with pytest.raises(PairingError) as refusal:
        call()
    assert refusal.value.code == code

"""Worked positions, with values taken from the rules."""

import pytest

from games.engines import IllegalMove, ScoreItem, Setup, Unreadable, get_engine

ZOO = get_engine("Zodiac Zoo")
LAYOUT = "2 B 4 7 / P 6 5 1 / 5 3 6 7 / 3 4 2 1"
# Ana surrounds the Tiger on a1 with three chips to Ben's one, playing far away in between.
TIGER = "1@a1s 1@a1n 1@d4n 1@d1s 2@a1w 1@c4n 1@d4e 1@d1e 1@a1e"


def after(moves, layout=LAYOUT):
    state = ZOO.start(Setup("two-pandas", 2, {"Layout": layout}))
    for move in moves.split():
        state.play(ZOO.read_move(move, "two-pandas"))
    return state


def test_the_position_says_all_that_a_drawing_needs():
    state = after(TIGER)
    cards, spots = {card.name: card for card in state.cards()}, state.spots()
    tiger = cards["a1"]
    assert (tiger.file, tiger.rank, tiger.animal, tiger.value) == (0, 0, "Tiger", 3)
    assert (tiger.totals, tiger.surrounded, tiger.winner) == ((6, 1), True, 1)
    assert tiger.spots == ("a1n", "a1e", "a1s", "a1w")
    assert (cards["a2"].totals, cards["a2"].winner) == ((0, 1), None)
    assert spots["a1w"].chip == (1, 2, 3)
    assert spots["a1n"].cards == ("a1", "a2")
    assert {name for name, card in cards.items() if 1 in card.barred_for} == {"a1", "b2", "b1", "c4"}
    assert (spots["b2n"].barred_for, spots["d3e"].barred_for, spots["a4w"].barred_for) == ((1,), (2,), ())
    assert (state.size, len(spots), state.hand(1)) == (4, 40, {1: 1, 2: 4, 3: 5, 4: 5})
    assert state.score_items() == [ScoreItem(1, "Tiger on a1", 3)]


@pytest.mark.parametrize(("corner", "other", "score"), [("P", "B", 7), ("B", "P", -7)])
def test_a_panda_is_worth_all_four_chips_with_their_outer_points(corner, other, score):
    assert after(TIGER, f"2 {other} 4 7 / 3 6 5 1 / 5 3 6 7 / {corner} 4 2 1").scores() == (score, 0)


def test_whoever_resigns_ranks_second_though_ahead():
    state = after(f"{TIGER} 2@a4w resign")
    assert ZOO.outcome([state]) == ((3, 0), (2, 1))
    with pytest.raises(IllegalMove) as refusal:
        state.play("3@c3n")
    assert refusal.value.rule == "game-over"


def test_the_two_pandas_are_different_animals():
    assert "1@b4n" in after("1@a3w 1@d1s").legal_moves()


def test_a_barred_animal_is_shown_on_both_its_cards():
    with pytest.raises(IllegalMove) as refusal:
        after("1@a1s 1@d1s 1@b2n")
    assert (refusal.value.rule, refusal.value.at) == ("same-animal", ("b2n", "b2", "a1"))


@pytest.mark.parametrize("move", ["5@a1s", "0@a1s", "12@a1s"])
def test_a_chip_that_the_set_lacks_is_illegal_not_unreadable(move):
    with pytest.raises(IllegalMove) as refusal:
        after(move)
    assert refusal.value.rule == "not-in-hand"


@pytest.mark.parametrize(("typed", "written"), [("5@c4s", "5@c3n"), ("5D3W", "5@c3e"), ("1@a1w", "1@a1w")])
def test_the_southern_or_western_card_names_a_spot(typed, written):
    assert ZOO.read_move(typed, "standard") == written


def test_a_layout_may_name_its_animals():
    typed = "ox, Bad Panda, RABBIT, 7/Panda Snake Dragon Rat / 5 3 6 7 / 3 4 2 1"
    assert ZOO.read_deal("Layout", typed, "two-pandas") == LAYOUT


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        (LAYOUT.replace("B", "2"), "3 of the Ox and 0 of the Bad Panda"),
        (LAYOUT.replace("B", "Yak"), "no animal"),
        (LAYOUT.replace("7 / P", "/ 7 P"), "4 rows of 4"),
        (LAYOUT.replace("/", ""), "4 rows of 4"),
        (LAYOUT + " 1", "4 rows of 4"),
    ],
)
def test_a_wrong_layout_is_refused_with_the_cause(layout, cause):
    with pytest.raises(Unreadable, match=cause):
        ZOO.read_deal("Layout", layout, "two-pandas")


@pytest.mark.parametrize("layout", ["", LAYOUT.replace("B", "2"), LAYOUT.replace("P", "Panda")])
def test_a_game_starts_only_from_a_layout_that_was_read(layout):
    with pytest.raises(ValueError, match="needs a two-pandas Layout"):
        after("", layout)


@pytest.mark.parametrize("text", ["1@a2s", "1a1n", "hello"])
def test_text_that_was_not_read_first_breaks_no_rule(text):
    with pytest.raises(Unreadable):
        after("").play(text)

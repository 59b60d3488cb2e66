"""Worked positions, with values taken from the rules."""

from collections import Counter

import pytest

from games.engines import IllegalMove, Setup, Unreadable, get_engine

CONTINUUM = get_engine("Continuum")
# The lion of the rules' diagram, with West and East playing out of its way.
LION = "Hlz@f8sw Hlm@j10sw Hlm@b10nw Blt@g5se"


def after(moves, variant="standard"):
    state = CONTINUUM.start(Setup(variant, 3))
    for move in moves.split():
        state.play(CONTINUUM.read_move(move, variant))
    return state


def test_a_head_shows_each_side_what_the_rules_say():
    # West, a lion looking south; North, a zebra looking east; East, a zebra looking north.
    assert after("Hlz@f8sw").blocks()["f8"].faces == {
        "South": ("lion", "left"),
        "West": ("lion", "right"),
        "North": ("zebra", "left"),
        "East": ("zebra", "right"),
    }


def test_the_animal_in_the_diagram_scores_twenty():
    state = after(LION)
    assert state.animals(1) == [("lion", "left", "f8", "g5", (), 20)]
    assert [item[1:] for item in state.score_items() if item.player == 1] == [
        ("Lion on f8 and g5", 20),
        ("Pieces in hand: 10", -100),
    ]
    assert {"Hlz", "Blt"}.isdisjoint(state.hand(1))


@pytest.mark.parametrize("space", ["f4", "h4"])
def test_a_blocked_animal_counts_for_nothing(space):
    state = after(f"{LION} Hlt@{space}sw Hlt@b2sw")
    assert state.animals(1) == [("lion", "left", "f8", "g5", (space,), 0)]
    assert state.scores()[0] == -100
    with pytest.raises(IllegalMove) as refusal:
        state.play("Blz=g5se")
    assert refusal.value.rule == "bad-swap"


def test_a_swapped_piece_goes_back_to_hand():
    state = after(f"{LION} Hlt@j2sw Hlt@b2sw Blz=g5se")
    assert (state.blocks()["g5"].name, "Blt" in state.hand(1), state.scores()[0]) == ("Blz", True, -80)


def test_only_heads_are_captured():
    with pytest.raises(IllegalMove) as refusal:
        after(f"{LION} Blzxg5se")
    assert refusal.value.rule == "bad-capture"


@pytest.mark.parametrize(("variant", "red", "black"), [("standard", 25, 36), ("red-rim", 36, 25)])
def test_the_colours_of_the_board(variant, red, black):
    assert Counter(space.colour for space in after("", variant).spaces()) == {
        "red": red,
        "black": black,
        "": 60,
    }


def test_three_players_change_seats_and_four_pass_on_the_first_move():
    assert CONTINUUM.seating(3, 2) == ((2, "South"), (3, "West"), (1, "East"))
    assert CONTINUUM.seating(4, 3) == ((3, "North"), (4, "East"), (1, "South"), (2, "West"))


def test_the_alphabetical_spelling_is_written():
    assert CONTINUUM.read_move("btlG5NW+hmlXf8ne", "standard") == "Blt@g5se+Hlmxf8sw"


@pytest.mark.parametrize(
    "text", ["Hll@f8sw", "Hlz@l8sw", "Hlz@f12sw", "Hlz@f8s", "Hlz@f8sw+Hlmxf8sw", "Blt@g5se+", "resign"]
)
def test_words_that_are_no_moves(text):
    with pytest.raises(Unreadable):
        CONTINUUM.read_move(text, "standard")
    with pytest.raises(Unreadable):
        after("").play(text)

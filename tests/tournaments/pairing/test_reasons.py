from tournaments.pairing import Reason, Wishes, advise, explain, word_reason

from .oracle import seating

NAMES = {"A": "Ana", "B": "Ben {0}", "C": "Cy"}


def words(reasons):
    return [word_reason(reason, NAMES) for reason in reasons]


def test_a_clean_round_needs_no_explaining():
    assert explain(seating("CA DB"), table_sizes=(2,), history=[seating("AB CD")]) == ()


def test_every_repeat_bye_uneven_table_and_unmet_wish_is_put_in_words():
    reasons = explain(
        seating("ABC DE", "FG"),
        table_sizes=(4, 3),
        history=[seating("BA", "F"), seating("DG")],
        wishes=Wishes(apart=(("C", "A"), ("A", "D")), at_table={"D": 1, "A": 1}),
    )
    assert words(reasons) == [
        "Ana and Cy are both at table 1, though they were to be kept apart.",
        "D is at table 2, though they were to stay at table 1.",
        "Ana and Ben {0} meet again at table 1. They last met in round 1.",
        "Table 1 seats 3 players instead of 4.",
        "Table 2 seats 2, which is not one of the table sizes.",
        "F has a bye, and has had 1 already.",
        "G has a bye.",
    ]
    assert [reason.is_warning for reason in reasons] == [True, True, True, False, True, True, False]


def test_unfair_seats_are_named():
    assert words(explain(seating("AB"), table_sizes=(2,), history=[seating("AC"), seating("AD")])) == [
        "Ana has seat 1 for the third time running."
    ]
    assert words(explain(seating("ABC"), table_sizes=(3,), history=[seating("ADE"), seating("AFG")])) == [
        "Ana has seat 1 again: that makes 3 times, far more than another seat."
    ]


def test_a_return_game_of_a_double_round_robin_is_no_repeat():
    assert explain(seating("BA"), table_sizes=(2,), history=[seating("AB")], meetings_allowed=2) == ()


def test_advice_is_put_in_words():
    assert words(advise(17, table_sizes=(4,), rounds=6, swiss=False)) == [
        "These table sizes leave 1 of the players with a bye in every round.",
        "Some players will meet more than once, whatever the format. Repeat meetings: at least 8.",
    ]


def test_wording_can_be_translated():
    assert (
        word_reason(Reason("bye", ("A",)), NAMES, {"{a} has a bye.": "{a} setzt aus."}.get)
        == "Ana setzt aus."
    )

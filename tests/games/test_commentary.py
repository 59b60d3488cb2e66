"""What a move did and why a tap is barred. The sentences' facts are worked out from the rules."""

import pytest

from games import notation
from games.boards import Board
from games.commentary import what_happened, why_barred
from games.engines import Setup, get_engine
from games.services import records
from tests.factories import as_player, client_for, make_players
from tests.games.recorded import HEADING, SHORT_GAME, whole_game

NAMES = ("Ana", "Ben", "Cy")
CHESS = '[White "Ana"]\n[Black "Ben"]\n\n'
A_LION = ["Hlz@f8sw", "Hmt@d2sw", "Hmt@h10ne", "Blt@g5se"]


def continuum(moves):
    return notation.write_record(get_engine("Continuum"), Setup("standard", 3), NAMES, [moves])


def lines(text):
    verdict = notation.verify(text)
    assert not verdict.error
    return [what_happened(verdict.record, verdict.positions, at) for at in range(len(verdict.positions))]


def barred(text, *taps):
    verdict = notation.verify(text)
    return why_barred(verdict.record, verdict.positions[-1].state, taps)


def test_a_chip_is_told_with_the_lead_and_the_card_that_it_changes():
    said = lines(SHORT_GAME)
    assert said[:2] == ["", "Ana put a 4 on a2w, by the Goat. Ana now leads on the Goat."]
    assert "Ana wins the Goat, 7 to 6." in said[6]
    assert said[6].endswith("Points: Ana +8. Ana takes the lead.")
    assert said[8] == "Ben resigned."


def test_a_block_is_told_with_its_animal_and_its_points():
    said = lines(continuum(A_LION))
    assert said[1].startswith("Ana put a lion’s head on f8. Points: Ana +10.")
    # 10 for a block out of the hand, and 10 for each of her two in the lion.
    assert said[4].startswith("Ana completed a lion with a body on g5. Points: Ana +30.")


def test_a_pawn_taken_in_passing_is_told_on_its_own_square():
    assert lines(CHESS + "1. e4 a6 2. e5 d5 3. exd6")[-1] == (
        "Ana played exd6: the pawn from e5 to d6. It takes the pawn on d5."
    )


def test_a_board_that_says_nothing_of_its_own_gets_the_defaults(monkeypatch):
    monkeypatch.setattr("games.commentary.board_of", lambda engine: Board())
    assert lines(SHORT_GAME)[6].endswith("Points: Ana +8. Ana takes the lead.")
    assert lines(SHORT_GAME)[1] == "Ana played 4@a2w."
    assert "already filled" in barred(HEADING + "4@a2w", "1@a2w").reason


@pytest.mark.parametrize(
    ("text", "taps", "reason", "places"),
    [
        (HEADING + "4@a2w 3@d1e", ["1", "c4n"], "touches the Goat, as their last chip did", {"c4", "a2"}),
        (HEADING + "4@a2w 3@d1e", ["c4n"], "touches the Goat", {"c4n"}),
        (HEADING + "4@a2w", ["1", "a2w"], "already filled", {"a2w"}),
        (HEADING, ["a2w"], "Pick a piece first.", set()),
        (continuum([]), ["Hlz", "g5"], "puts a head off red", {"g5"}),
        (continuum([]), ["Blt"], "has no such head to complete", set()),
        (continuum(A_LION[:1]), ["Hlz", "f8"], "captures outside an unblocked animal", {"f8"}),
        (CHESS + "1. e4 e5", ["e4", "e5"], "Barred: e4e5", set()),
    ],
    ids=range(8),
)
def test_a_barred_tap_gets_the_rule_against_it(text, taps, reason, places):
    why = barred(text, *taps)
    assert reason in why.reason
    assert places <= set(why.places)


@pytest.mark.parametrize(("game", "players"), [("Zodiac Zoo", 2), ("Continuum", 3), ("Chess", 2)])
def test_every_move_of_a_whole_game_names_its_player(game, players):
    verdict = notation.verify(text := whole_game(game, NAMES[:players]))
    for position, line in zip(verdict.positions, lines(text), strict=True):
        assert line.startswith(NAMES[position.step.player - 1]) if position.step else not line


def test_a_legs_last_position_stays_up_and_its_total_leaves_out_the_next_legs_start(club):
    ana = as_player(make_players(club, *NAMES)[0])
    whole = whole_game("Continuum", NAMES)
    first_leg = whole[: whole.index("Leg 2")].replace("[Result", "[Old")
    record = records.submit_record(first_leg, actor=ana)
    page = client_for(ana).get(f"/c/meeples/recorder/{record.pk}/")
    end = notation.verify(whole).states[0]
    assert page.context["ended"].position.state.blocks() == end.blocks()
    assert tuple(seat.total for seat in page.context["ended"].standings) == end.scores()
    now = [(seat.in_leg, seat.earlier) for seat in page.context["frame"].standings]
    assert now == [(-120, score) for score in end.scores()]
    assert "all start at −120" in page.text

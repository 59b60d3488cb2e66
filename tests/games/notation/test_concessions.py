"""A `Termination` tag ends a match that a player has given up, where no move could say so."""

import pytest

from games import notation
from games.endings import Ending, How
from games.recording import Recording
from games.replay import Replay
from tests.games.recorded import SHORT_GAME, whole_game

UNFINISHED = SHORT_GAME.replace(" resign", "")  # Ben is on turn, and Ana has won a card


def ended(text, said):
    return notation.verify(f'[Termination "{said}"]\n{text}')


def test_off_turn_it_gives_the_scores_of_a_resignation_and_whoever_concedes_is_last():
    resigned = notation.verify(SHORT_GAME)
    assert resigned.scores[0] > resigned.scores[1]
    for said, ranks in [("Player1 resigned", (2, 1)), ("player2  LOST on time", (1, 2))]:
        verdict = ended(UNFINISHED, said)
        assert (verdict.status, verdict.scores, verdict.ranks) == ("verified", resigned.scores, ranks)
    assert verdict.message.endswith("Ben lost on time.")


@pytest.mark.parametrize("said", ["normal", "Player3 resigned", "Ana resigned"])
def test_any_other_termination_is_only_kept(said):
    assert ended(UNFINISHED, said).status == "incomplete"


def test_it_changes_no_finished_game_and_excuses_no_wrong_result():
    assert ended(SHORT_GAME, "Player1 resigned").ranks == (1, 2)
    assert ended(f'[Result "99 0"]\n{UNFINISHED}', "Player1 resigned").status == "mismatch"


def test_in_continuum_only_finished_legs_count():
    whole = notation.verify(whole_game("Continuum", ["Ana", "Ben", "Cy"]))
    first_leg = whole.states[0].scores()
    best, second, third = sorted((1, 2, 3), key=lambda player: -first_leg[player - 1])
    assert len(set(first_leg)) == 3
    opening_of_second = next(at for at, position in enumerate(whole.positions) if position.leg == 2)

    def conceded_at(position):
        recording = Recording(whole)
        del recording.positions[position + 1 :]
        recording.end(Ending(How.RESIGNATION, best))
        return notation.verify(recording.text())

    early, later = conceded_at(4), conceded_at(opening_of_second + 4)
    assert (early.status, early.scores, sorted(early.ranks)) == ("verified", (0, 0, 0), [1, 1, 3])
    assert (later.status, later.scores) == ("verified", first_leg)
    assert [later.ranks[player - 1] for player in (second, third, best)] == [1, 2, 3]
    assert [(len(each.legs), each.total) for each in Replay(later).accounts()] == [(1, s) for s in first_leg]

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engines import PASS, Setup
from games.notation import Status, random_record, verify, write_record
from tests.games.computer.tables import CONTINUUM, ZOO, after, opening, random_leg
from tests.processes import embedded_environment, gamut

NAMES = ["Ana", "Ben", "Zoë"]
SMALL = Setup("small", 2, {"Layout": "3 1 8 5 / 2 7 4 6 / 8 5 1 3 / 6 4 7 2"})
OPENINGS = [opening(CONTINUUM, players=3, leg=leg) for leg in (1, 2, 3)]
LEGS = [random_leg(state, seed=1) for state in OPENINGS]


def zoo(*moves):
    return write_record(ZOO, SMALL, NAMES[:2], [moves])


def continuum(*legs, **options):
    return write_record(CONTINUUM, Setup("standard", 3), NAMES, legs, **options)


@pytest.fixture
def suggest(tmp_path):
    def run(*records, flags=("--json",)):
        path, out, err, status = tmp_path / "games.gamut", StringIO(), StringIO(), 0
        path.write_text("\n".join(records), encoding="utf-8")
        try:
            call_command("suggest", path, "--work=300", *flags, stdout=out, stderr=err)
        except SystemExit as stop:
            status = stop.code
        lines = out.getvalue().splitlines()
        moves = [json.loads(line)["move"] for line in lines] if "--json" in flags else lines
        return moves, err.getvalue(), status

    return run


def test_each_record_gets_a_move_in_order(suggest):
    (first, second, third), errors, status = suggest(zoo("4@b2n"), continuum(LEGS[0][:4]), continuum())
    assert first in after(ZOO.start(SMALL), "4@b2n").legal_moves()
    assert second in after(OPENINGS[0], *LEGS[0][:4]).legal_moves()
    assert third in OPENINGS[0].legal_moves()
    assert (errors, status) == ("", 0)


def test_a_person_is_told_whose_move_it_is(suggest):
    (line,), _, _ = suggest(continuum(LEGS[0], LEGS[1][:1]), flags=())
    assert "record 1 (Continuum, leg 2): Zoë plays " in line


def test_no_pass_is_assumed_after_the_last_move(suggest):
    state = after(OPENINGS[0], *LEGS[0][:-3])
    assert state.legal_moves() == [PASS]
    assert suggest(continuum(LEGS[0][:-3]), continuum(*LEGS[:2], LEGS[2][:-1]))[0] == [PASS, PASS]


@pytest.mark.parametrize("legs", [[LEGS[0]], [LEGS[0][:-3], []], [LEGS[0], [], []]])
def test_after_a_leg_the_next_is_opened(suggest, legs):
    (line,), _, _ = suggest(continuum(*legs), flags=())
    assert "leg 2): Ben plays" in line
    assert line.split()[-1] in OPENINGS[1].legal_moves()


def test_passes_left_out_earlier_are_assumed(suggest):
    terse = [move for move in LEGS[0] if move != PASS]
    assert suggest(continuum(terse, LEGS[1][:5])) == suggest(continuum(LEGS[0], LEGS[1][:5]))


def test_a_claimed_result_says_that_the_closing_passes_were_made(suggest):
    record = continuum(*LEGS[:2], LEGS[2][:-3], result=verify(continuum(*LEGS)).scores)
    assert verify(record).status is Status.VERIFIED
    assert "finished" in suggest(record)[1]


@pytest.mark.parametrize(
    "record",
    [random_record(ZOO, NAMES[:2], seed=1), continuum(*LEGS), zoo("4@b2n", "resign")],
    ids=["one leg", "three legs", "resigned"],
)
def test_a_finished_record_is_passed_over_and_is_an_error_only_if_nothing_is_left(suggest, record):
    moves, errors, status = suggest(zoo("4@b2n"), record, zoo("4@b2n"))
    assert (len(moves), status) == (2, 0)
    assert "record 2: The match is finished" in errors
    assert suggest(record)[::2] == ([], 1)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (zoo("4@b2n", "3@b2n"), "already filled"),
        (zoo("4@b2n") + " hello", "is no move"),
        (continuum(LEGS[0][:3], LEGS[1][:3]), "Leg 1 is unfinished"),
        ('[White "Ana"]\n[Black "Ben"]\n\n1. e4 *\n', "does not play Chess"),
        ('[Game "Go"]\n[Player1 "Ana"]\n[Player2 "Ben"]\nd4\n', "Go"),
    ],
    ids=lambda text: text[:20],
)
def test_a_record_without_a_move_is_named_and_the_others_are_answered(suggest, record, cause):
    moves, errors, status = suggest(zoo("4@b2n"), record, zoo("4@b2n"))
    assert (len(moves), status) == (2, 1)
    assert "record 2: " in errors
    assert cause in errors


def test_an_empty_file(suggest):
    moves, errors, status = suggest("")
    assert (moves, status) == ([], 1)
    assert "holds no record" in errors


@pytest.mark.parametrize(
    "flag", ["--seconds=0", "--seconds=-1", "--seconds=nan", "--seconds=inf", "--work=0"]
)
def test_a_bound_must_be_one(suggest, flag):
    with pytest.raises(CommandError, match="must be a number above 0"):
        suggest(zoo(), flags=[flag])


@pytest.mark.slow
def test_the_command_needs_no_database(tmp_path):
    (path := tmp_path / "game.gamut").write_text(zoo("4@b2n"), encoding="utf-8")
    environment = embedded_environment(tmp_path, DATABASE_URL=f"sqlite:///{tmp_path}/absent/db")
    run = gamut("suggest", tmp_path / "lost", path, "--seconds", 0.05, "--seed", 1, "--json", env=environment)
    assert json.loads(run.stdout)["move"] in after(ZOO.start(SMALL), "4@b2n").legal_moves()
    assert (run.returncode, run.stderr) == (
        1,
        f"Cannot read {tmp_path / 'lost'}: No such file or directory.\n",
    )

from itertools import pairwise

import pytest

from games.notation import verify, write_record
from tests.games.notation.samples import CASES


def cases(wanted):
    return [pytest.param(case, id=name) for name, case in CASES.items() if wanted(case)]


@pytest.mark.parametrize("case", cases(bool))
def test_verdict(case):
    expected, found = dict(case["expect"]), verify(case["record"]).as_json()
    assert expected.pop("error", {}).items() <= found.get("error", {}).items()
    assert expected.items() <= found.items()


@pytest.mark.parametrize("case", cases(lambda case: "legal_move_counts" in case))
def test_move_counts(case):
    verdict = verify(case["record"])
    counts = [[] for _ in verdict.states]
    for before, after in pairwise(verdict.positions):
        if after.step and after.step.written:
            counts[after.leg - 1].append(len(before.state.legal_moves()))
    assert counts == case["legal_move_counts"]


@pytest.mark.parametrize("case", cases(lambda case: case["id"].endswith("second-swap")))
def test_a_second_swap_is_its_owners_with_the_passes_left_out_too(case):
    record = verify(case["record"]).record
    legs = [[move for move in moves if move != "pass"] for moves in record.legs]
    error = verify(write_record(record.engine, record.setup, record.players, legs)).error
    assert (error.player, error.code) == (case["expect"]["error"]["player"], "second-swap")

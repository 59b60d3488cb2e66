"""Files of many records, and the command that reads them."""

import io
import json
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
from django.core.management import call_command

from games.notation import MAX_BYTES, TOO_LARGE, Status, verify_file
from tests.games.notation.samples import CASES, CONTINUUM, ZOO, changed

ILLEGAL = changed(ZOO, "2@b2w", "2@b5e")


def read(text, encoding="utf-8"):
    verdicts = verify_file(io.BytesIO(text.encode(encoding)))
    return [(v.error.code, v.error.line) if v.error else v.status for v in verdicts]


def test_every_case_in_one_file():
    data = "\n".join(case["record"] for case in CASES.values()).replace("\n", "\r\n").encode("utf-16")
    statuses = [verdict.status for verdict in verify_file(io.BytesIO(data))]
    assert statuses == [case["expect"]["verdict"] for case in CASES.values()]


def test_lines_count_from_the_start_of_the_file():
    assert read("\n" + ZOO * 200 + ILLEGAL)[-1] == ("occupied", 1 + 14 * 200 + 8)


def test_a_second_game_tag_or_any_tag_after_moves_starts_the_next_record():
    tags_only = ZOO[: ZOO.index("1. ")]
    assert read(tags_only + ZOO.rstrip() + ZOO + '[Date "2026-03-14"]\n' + ZOO) == [
        Status.INCOMPLETE,
        *[Status.VERIFIED] * 3,
    ]


def test_an_unclosed_comment_spoils_only_its_own_record():
    assert read(ZOO + "{ oops\n" + ZOO + "{fine}\n" + ZOO) == [
        ("unclosed-comment", 15),
        *[Status.VERIFIED] * 2,
    ]


@pytest.mark.parametrize("padding", [3300, 3400, 3450, 70_000, MAX_BYTES - 700])
def test_long_comments_may_hold_tags(padding):
    assert read(ZOO + "{" + " " * padding + '\n[Note "x"]}\n' + ZOO) == [Status.VERIFIED] * 2


@pytest.mark.parametrize(
    "huge",
    [ZOO + "x" * 900_000, ZOO + "{" + "x\n" * 450_000 + "}", changed(ZOO, "Ana", "A" * 900_000)],
    ids=len,
)
def test_reading_goes_on_after_a_record_that_is_too_large(huge):
    lines = huge.count("\n") + 1
    assert read(huge + "\n" + ILLEGAL) == [(TOO_LARGE, 1), ("occupied", lines + 8)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("filler", ["4@b2n ", " ", "\n", "{"], ids=repr)
def test_memory_does_not_grow_with_a_huge_line(filler, encoding):
    def peak(size):
        file = io.BytesIO((ZOO + filler * (size // len(filler)) + "x").encode(encoding))
        tracemalloc.start()
        codes = [verdict.error.code for verdict in verify_file(file)]
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert codes == [TOO_LARGE]
        return most

    assert peak(5_000_000) < 1.2 * peak(500_000)


def test_a_verdict_comes_before_the_file_has_been_read():
    file = io.BytesIO(ZOO.encode() * 2000)
    assert next(verify_file(file)).status is Status.VERIFIED
    assert file.tell() < 100_000


@pytest.fixture
def run(tmp_path, capsys):
    def run(*texts, flags=()):
        paths = [tmp_path / f"{number}.gamut" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            if text is not None:
                path.write_text(text, encoding="utf-8")
        try:
            call_command("verify", *paths, *flags)
        except SystemExit as stop:
            return stop.code, *capsys.readouterr()
        return 0, *capsys.readouterr()

    return run


def test_json_has_a_line_for_each_record_with_suggestions(run):
    status, out, err = run(ZOO + changed(ZOO, "2@b2w", "2@b2q"), CONTINUUM, flags=["--json"])
    first, second, third = map(json.loads, out.splitlines())
    assert (status, err, third["verdict"]) == (1, "", "verified")
    assert {"verdict": "verified", "scores": [86, 114], "ranks": [2, 1]}.items() <= first.items()
    assert {"leg": 1, "move": 2, "text": "2@b2w"}.items() <= second["error"]["suggestions"][0].items()


def test_a_person_gets_sentences_without_control_characters(run):
    status, out, _ = run(changed(ZOO, "Ana", "An\x1ba"), ILLEGAL)
    assert status == 1
    assert "Every move is legal: An a 86, Ben 114." in out
    assert "Move 2, Ben: 2@b5e takes a spot that is already filled." in out
    assert out.endswith("1 verified, 1 illegal.\n")


@pytest.mark.parametrize(("text", "cause"), [(None, "No such file"), ("", "is empty")])
def test_a_missing_or_empty_file_is_named_and_the_rest_are_read(run, text, cause):
    status, out, err = run(text, ZOO, flags=["--json"])
    assert (status, json.loads(out.splitlines()[-1])["verdict"]) == (1, "verified")
    assert "0.gamut" in err
    assert cause in err


def test_the_command_reads_standard_input_and_makes_no_database(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMUT_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    command = [sys.executable, Path(__file__).parents[3] / "manage.py", "verify", "-", "--json"]
    done = subprocess.run(command, input=ZOO.encode(), capture_output=True, check=True)
    assert json.loads(done.stdout)["scores"] == [86, 114]
    assert not list(tmp_path.rglob("*.sqlite*"))

"""Another package's game, found by its entry point, gets all that the built-in ones do."""

import pytest

from config import demo
from games.engines import UnknownGame, _registry, all_engines, get_engine
from games.models import Match
from games.notation import Status, random_record, suggest, verify

ENTRY_POINTS = """
[gamut.engines]
absent = no_such_package:Engine
impostor = tests.games.engines.nim:Impostor
mistake = tests.games.engines.nim:NimState
nim = tests.games.engines.nim:Nim
"""
TAGS = '[Game "lazy nim"] [Player1 "Ana"] [Player2 "Ben"] [Result "4 6"]\n'


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    package = tmp_path / "nim-1.0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: nim\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text(ENTRY_POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    _registry._engines_by_key.cache_clear()
    yield package
    _registry._engines_by_key.cache_clear()


def test_broken_plug_ins_are_logged_and_leave_the_rest_alone(caplog):
    assert [engine.name for engine in all_engines()] == ["Zodiac Zoo", "Continuum", "Chess", "Lazy Nim"]
    for culprit in ("no_such_package", "Impostor", "NimState"):
        assert culprit in caplog.text


def test_an_unknown_game():
    with pytest.raises(UnknownGame, match="Shogi"):
        get_engine("Shogi")


def test_its_records_are_written_and_verified():
    assert verify(random_record(get_engine("lazy-nim"), ["Ana", "Ben"], seed=1)).status is Status.VERIFIED


def test_its_passes_are_assumed_and_its_lowest_score_wins():
    verdict = verify(TAGS + "take3 take2 take2 take1 take2")
    assert (verdict.status, verdict.ranks) == (Status.VERIFIED, (1, 2))
    assert [(step.player, step.move) for step in verdict.steps if not step.written] == [(1, "pass")]


def test_its_slips_are_mended():
    best = suggest(verify(TAGS + "take3 take2 take7 take1 take2"))[0]
    assert (best.move, best.text, best.gives_claimed_result) == (3, "take2", True)


def test_a_plug_in_called_chess_keeps_the_name_that_it_had_in_the_first_release(installed, db, client):
    (installed / "entry_points.txt").write_text("[gamut.engines]\nown = tests.games.engines.nim:OwnChess\n")
    assert [type(engine).__name__ for engine in all_engines()] == ["ZodiacZoo", "Continuum", "OwnChess"]
    assert verify(random_record(get_engine("Chess"), ["Ana", "Ben"], seed=1)).status is Status.VERIFIED
    assert "a plug-in has taken" in verify('[White "Ana"]\n[Black "Ben"]\n\n1. e4 e5 1-0').message
    assert "Played with counters" in client.get("/rules/chess/").text
    assert client.get("/rules/").status_code == 200


@pytest.mark.slow
def test_the_demo_does_without_chess_if_a_plug_in_has_its_name(installed, db):
    (installed / "entry_points.txt").write_text("[gamut.engines]\nown = tests.games.engines.nim:OwnChess\n")
    demo.prepare()
    played = set(Match.objects.values_list("game__name", flat=True))
    assert played == {"Zodiac Zoo", "Continuum", "Harbour Traders", "Hex"}

import json
import re
from dataclasses import astuple
from io import StringIO
from itertools import product

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils.html import strip_tags

from benchmarks.computer import Heaps
from games import playtests
from games.computer import playtest
from games.computer.intervals import mean_of, share_of
from games.computer.playtest import PlayedLeg, play_match, sum_up
from games.engines import _registry
from tests.api.calling import Api
from tests.factories import make_club, make_game, staff
from tests.games.computer.tables import CONTINUUM, DOTS, NIM, ZOO, opening, perfect_lead
from tests.games.computer.test_choosing import Gift


@pytest.fixture
def plug_ins(monkeypatch):
    monkeypatch.setattr(_registry, "BUILT_IN", (*_registry.BUILT_IN, NIM, DOTS))
    _registry._engines_by_key.cache_clear()
    yield
    _registry._engines_by_key.cache_clear()


def printed(*arguments):
    call_command("playtest", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),  # from Newcombe, Statistics in Medicine 17 (1998), 857–872
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_wilsons_interval(wins, games, low, high):
    share = share_of([1] * wins + [0] * (games - wins))
    assert astuple(share) == pytest.approx((wins / games, low, high), abs=5e-5)


@pytest.mark.parametrize(("size", "t"), [(2, 12.706), (6, 2.571), (10, 2.262), (30, 2.045)])
def test_students_interval(size, t):
    reach = t / (size - 1) ** 0.5  # the standard error of as many 4s as 6s
    assert astuple(mean_of([4, 6] * (size // 2))) == pytest.approx((5, 5 - reach, 5 + reach), abs=0.002)


def test_rotation_evens_out_a_seat_that_always_wins():
    # South scores 30, West 10 and East 5. South is player 1, then 2, then 3.
    legs = [PlayedLeg(Gift(scores, is_over=True), 20) for scores in [(30, 10, 5), (5, 30, 10), (10, 5, 30)]]
    found = sum_up(CONTINUUM, 3, [legs, legs])
    assert found.places == ["South", "West", "East"]
    assert [(seat.wins.value, seat.lead.value) for seat in found.leg.seats] == [
        (1, 22.5),
        (0, -7.5),
        (0, -15),
    ]
    assert [seat.wins.value for seat in found.unrotated.seats] == [1, 0, 0]
    assert [seat.wins.value for seat in found.match.seats] == pytest.approx([1 / 3] * 3)
    assert [
        (summary.count, summary.length.value, summary.margin.value, summary.ties.value)
        for summary in (found.leg, found.unrotated, found.match)
    ] == [(6, 20, 20, 0), (2, 60, 60, 0), (2, 60, 0, 1)]


def test_a_plug_in_played_perfectly_has_its_true_lead(plug_ins):
    (report,) = json.loads(printed("Lazy Nim", "--games=2", "--level=hard", "--json"))
    lead = perfect_lead(NIM, opening(NIM))
    assert [seat["lead"]["value"] for seat in report["match"]["seats"]] == [lead, -lead]
    assert (report["game"], report["level"], report["leg"]) == ("lazy-nim", "hard", None)


def test_the_seed_settles_the_report():
    first, again, other = (
        printed("zodiac-zoo", "--games=3", "--level=easy", f"--seed={n}") for n in (1, 1, 2)
    )
    assert first == again != other.replace("seed 2", "seed 1")
    assert re.findall(r"Length +([\d.]+)", first) == ["60.0", "40.0", "40.0"]  # a chip on each spot


def test_a_person_reads_of_legs_and_of_rotation():
    text = printed("continuum", "--variant=red-rim", "--players=3", "--games=2", "--level=easy")
    for words in (
        "red-rim, 3 players: level easy",
        "6 single legs",
        "Seat 2 West",
        "2 matches with rotation",
    ):
        assert words in text


def test_a_game_without_an_end_is_stopped(monkeypatch):
    monkeypatch.setattr(playtest, "LONGEST_LEG", 10)
    found = sum_up(Heaps(), 2, [play_match(Heaps(), "3", 2, work=7, seed=seed) for seed in "ab"])
    assert (found.unfinished_legs, found.match.length.value) == (2, 10)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["go"], "No engine plays “go”. Choose from zodiac-zoo, continuum."),
        (["chess"], "does not play Chess"),
        (["zodiac-zoo", "--variant=giant"], "standard, small, two-pandas, and not giant"),
        (["continuum", "--players=0"], "3, 4, and not 0"),
        (["continuum", "--games=1"], "2 or more"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        printed(*arguments)


def rules_page(client, engine):
    return " ".join(strip_tags(client.get(reverse("games:rules", args=[engine.slug])).text).split())


@pytest.mark.parametrize(
    ("change", "is_shown"),
    [
        (str, True),
        (lambda text: text.replace('"edition": 1', '"edition": 0'), False),
        (lambda text: text.replace('"seats"', '"chairs"'), False),
        (lambda text: text[:50], False),
    ],
    ids=["as printed", "older rules", "another shape", "cut short"],
)
def test_a_plug_in_brings_its_own_findings(db, client, plug_ins, tmp_path, monkeypatch, change, is_shown):
    assert "What the computer found" not in rules_page(client, NIM)
    monkeypatch.setattr(playtests, "findings_file", lambda engine: tmp_path / "playtest.json")
    (tmp_path / "playtest.json").write_text(change(printed(DOTS.slug, "--games=2", "--level=easy", "--json")))
    page = rules_page(client, DOTS)
    assert "join two neighbouring dots" in page
    assert ("Moves 24 (24 to 24)" in page) == is_shown


@pytest.mark.parametrize("engine", [ZOO, CONTINUUM], ids=repr)
def test_the_rules_page_has_findings_for_every_way_to_play(db, client, engine):
    reports, page = json.loads(playtests.findings_file(engine).read_text()), rules_page(client, engine)
    ways = [(report["variant"], report["players"]) for report in reports]
    assert ways == list(product(engine.variants, engine.player_counts))
    assert "What the computer found" in page
    for report, (variant, players) in zip(reports, ways, strict=True):
        section = page.partition(f"{variant} · {players} players")[2].partition("level:")[0]
        assert f"From {report['match']['count']} matches" in section
        for seat in (report["leg"] or report["match"])["seats"]:
            value, low, high = (round(100 * share) for share in seat["wins"].values())
            assert f"Seat {seat['seat']} {value}% ({low}–{high})" in section


def test_the_api_has_the_findings(db):
    club = make_club()
    api, reports = Api.of(staff(club)), json.loads(playtests.findings_file(CONTINUUM).read_text())
    shown = api.get(f"games/{make_game(club, 'Continuum').pk}/playtests/")["playtests"]
    kept = ("variant", "players", "level", "seed", "leg", "unrotated", "match")
    assert shown == [{name: report[name] for name in kept} for report in reports]
    assert api.get(f"games/{make_game(club, 'Catan').pk}/playtests/") == {"playtests": []}


def test_the_command_on_a_rules_page_gives_its_figures(db, client, plug_ins, tmp_path, monkeypatch):
    monkeypatch.setattr(playtests, "findings_file", lambda engine: tmp_path / "playtest.json")
    findings = printed(DOTS.slug, "--games=3", "--level=easy", "--seed=1234", "--json")
    (tmp_path / "playtest.json").write_text(findings)
    command = re.search(r"gamut playtest (.*? --seed \d+)", rules_page(client, DOTS))[1]
    assert printed(*command.split(), "--json") == findings

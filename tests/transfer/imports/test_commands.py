import io
import json

import pytest
from django.core.management import CommandError, call_command

from clubs.models import Club, Player
from games.models import Match
from tests.processes import MANAGE, Process, shared_environment, wait_until
from tests.shared import shared_file
from transfer.models import Import

from .helpers import LOG, results

pytestmark = pytest.mark.django_db


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text(LOG)
    return path


def test_it_creates_what_it_lacks_and_the_same_file_again_adds_nothing(log):
    command = ("import_results", log, "--club", "Meeples", "--game", "Catan")
    assert "Would import 4 matches, from 2025-03-07 to 2025-03-21." in run(*command, "--dry-run")
    assert not Club.objects.exists()
    first = run(*command)
    assert "Imported 4 matches" in first
    assert "new, and private. Serve it, sign in and open /c/meeples/" in first
    assert "private" not in run(*command)
    assert json.loads(run(*command, "--json"))["counts"]["known"] == 4
    assert Import.objects.count() == 1
    lines = run("export_results", "--club", "meeples", "--game", "catan").splitlines()
    assert (
        lines[0]
        == "game_id,date,player,seat,score,rank,game,variant,player_id,team,unrated,role,start_rating,outcome"
    )
    assert (len(lines), lines[1][:30]) == (10, "1,2025-03-07,Ana,,10,1,Catan,,")


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("Date,White,Black,Result,Referee|@,Ana,Ben,1-0,Zed", "Ana Ben Zed"),
        ("Date,1st,2nd,3rd,Host|@,Ana,Ben,Cy,Zed", "Ana Ben Cy Zed"),
        ("Date,Player,Score,Scorer|@,Ana,5,Zed|@,Ben,3,Yan", "Ana Ben Yan Zed"),
        ("Date,Ana,Host,Ben|@,5,4,3", "Ana Ben Host"),
    ],
)
def test_a_column_that_is_left_out_comes_with_the_flag_that_takes_it(log, text, players):
    log.write_text(text.replace("|", "\n").replace("@", "2025-03-14"))
    command = ("import_results", log, "--club", "meeples", "--game", "Catan")
    (question,) = [line for line in run(*command, "--dry-run").splitlines() if "To take it as" in line]
    run(*command, *question.split()[-2:])
    assert sorted(Player.objects.values_list("name", flat=True)) == players.split()


def test_a_changed_row_is_reported_and_corrected_on_request(log):
    command = ("import_results", log, "--club", "meeples", "--game", "Catan")
    run(*command)
    log.write_text(LOG.replace("3,,8", "9,,8"))
    assert "Row 5 has changed from 2025-03-21, Cy 8 > Ana 3 to 2025-03-21, Ana 9 > Cy 8." in run(*command)
    assert "Corrected: 1" in run(*command, "--changed", "correct")
    assert results(Club.objects.get())[-1] == "Ana Cy"


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        (LOG, [], "which game was played. Name it with --game"),
        ("date,1st,2nd\n01/02/2025,Ana,Ben", ["--game", "Go"], "2 January 2025. Say which with --date-order"),
        (LOG + "2025-03-28,1,two,3", ["--game", "Go"], "Row 6: the score “two”.*--skip-bad"),
        (LOG, ["--game", "Go", "--club", "no slug"], "slug"),
        (None, ["--game", "Go"], "Cannot read .*log.csv"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(log, text, flags, message):
    log.write_text(text) if text else log.unlink()
    with pytest.raises(CommandError, match=message):
        run("import_results", log, "--club", "meeples", *flags)
    assert not Club.objects.exists()


def test_exporting_names_what_is_missing(club):
    with pytest.raises(CommandError, match="no game “Go”"):
        run("export_results", "--club", club.slug, "--game", "Go")


@pytest.mark.parametrize("sample", [None, "data/bgstats/quirks.json"])
def test_an_export_gives_another_club_the_same_ratings(log, sample):
    run("import_results", shared_file(sample) if sample else log, "--club", "one", "--game", "Catan")
    log.write_text(run("export_results", "--club", "one"), "utf-8")
    run("import_results", log, "--club", "two")
    for game in (
        Club.objects.get(slug="one")
        .matches.rated()
        .values_list("game__name", flat=True)
        .order_by()
        .distinct()
    ):
        one, two = (
            json.loads(run("ratings", "--club", slug, "--game", game, "--json")) for slug in ("one", "two")
        )
        assert one
        assert one == two


@pytest.mark.slow
def test_a_killed_import_shows_nothing_and_the_same_file_imports_afterwards(transactional_db, log):
    log.write_text("date,unrated,1st,2nd\n" + "2025-03-07,friendly,Ana,Ben\n" * 3000)
    command = ["import_results", log, "--club", "meeples", "--game", "Catan"]
    with Process([*MANAGE, *command], env={**shared_environment(), "GAMUT_JOB_LEASE": "1"}):
        wait_until(Match.all_objects.exists, "the first rows")
    assert not Match.objects.exists()
    assert not Player.objects.exists()
    run(*command)
    assert (Match.objects.count(), Match.all_objects.count(), Player.objects.count()) == (3000, 3000, 2)


def test_one_duel_of_a_lowest_wins_game_comes_back_from_an_export_as_lowest_wins(log):
    log.write_text("Date,Ana,Ben\n2025-03-07,72,80")
    run("import_results", log, "--club", "one", "--game", "Golf", "--scoring", "lowest")
    log.write_text(run("export_results", "--club", "one"))
    run("import_results", log, "--club", "two")
    assert Club.objects.get(slug="two").games.get(name="Golf").scoring == "lowest"


def test_no_club_is_made_for_nothing_or_promised_under_a_bad_slug(log):
    with pytest.raises(CommandError, match="cannot be a club's slug"):
        run("import_results", log, "--club", "no slug", "--game", "Go", "--dry-run")
    log.write_text("date,1st,2nd\nsoon,Ana,Ben")
    assert "Imported 0 matches" in run("import_results", log, "--club", "one", "--game", "Go", "--skip-bad")
    assert not Club.objects.exists()

"""What the page, the command and the API show of a file that leaves something open."""

import re
import shlex
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from tests.factories import client_for

from .helpers import LOG, preview, results
from .test_pages import Wizard

WEATHER = "Date,Ana,Ben,Xq\n2025-03-07,10,7,8\n2025-03-14,5,9,6\n"
UNCLEAR = "Date,a,b,c,d\n2025-03-07,Ana,Ben,Cy,Dai\n2025-03-14,Cy,Ana,Ben,Dai\n"


def test_a_pasted_table(club, organiser):
    client, index = client_for(organiser), reverse("transfer:index", args=[club.slug])
    assert "one of the two" in client.post(index, {"pasted": " \r\n"}).text
    pasted = "\tLee, Ana\tRoe, Ben\r\n14.3.2025\t10,5\t7,5\r\n"
    assert "Lee, Ana 10.5 &gt; Roe, Ben 7.5" in client.post(index, {"pasted": pasted}, follow=True).text


@pytest.mark.parametrize(
    ("name", "encoding"), [("Jiří", "cp1250"), ("Győző", "cp1250"), ("Çağrı", "cp1254"), ("田中", "cp932")]
)
def test_names_are_shown_in_each_likely_encoding(club, organiser, name, encoding):
    wizard = Wizard(organiser, f"Date,Winner,Loser\n2025-03-07,{name},Ben\n".encode(encoding))
    assert re.search(f'name="spelling" value="{encoding}"[^>]*>{name}<', wizard.page.text)
    wizard.send(game="Go", spelling=encoding)
    wizard.send(start="")
    assert results(club) == [f"{name} Ben"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_no_encodings_are_offered_where_one_reading_is_likely(club, encoding):
    assert preview(club, LOG.replace("Ana", "Jürgen").encode(encoding))["encodings"] == []


def test_the_year_is_asked_for_beside_the_first_results(club, organiser):
    wizard = Wizard(organiser, "Date,Winner,Loser\n28 Dec,Ana,Ben\n4 Jan,Ben,Ana")
    assert "year" in [field.name for field in wizard.form.asked]
    assert "Ana &gt; Ben" in wizard.page.text
    assert "2025-01-04" in wizard.send(game="Go", year=2024)


def test_a_game_in_two_spellings_is_listed_once(club):
    log = "Date,Game,Winner,Loser\n2025-03-07,Catan,Ana,Ben\n2025-03-08,catan,Ana,Ben"
    assert [game["name"] for game in preview(club, log)["games"]] == ["Catan"]


def test_a_column_taken_for_a_player_can_be_unticked_and_ticked_again(club, organiser):
    wizard = Wizard(organiser, WEATHER)
    assert "Ana 10 &gt; Ben 7" in wizard.send(game="Go", **{"tick-3": None})
    assert "Ana 10 &gt; Xq 8 &gt; Ben 7" in wizard.send(**{"tick-3": "on"})


def test_a_page_that_showed_other_choices_imports_nothing(club, organiser):
    wizard = Wizard(organiser, LOG)
    before = wizard.form.seen
    wizard.send(game="Catan")
    assert "changed the preview" in wizard.send(seen=before, start="")
    assert results(club) == []


def test_the_command_prints_a_flag_that_can_be_pasted(club, tmp_path):
    file = tmp_path / "log.csv"
    file.write_text(UNCLEAR)
    command = ["import_results", str(file), "--club", club.slug, "--game", "Go"]
    with pytest.raises(CommandError) as refusal:
        call_command(*command)
    flag = shlex.split(
        next(line for line in str(refusal.value).splitlines() if line.startswith("  --columns"))
    )
    assert flag[1].count(",") == 4
    call_command(*command, flag[0], "date,place,place,place,place", stdout=StringIO())
    assert results(club)[0] == "Ana Ben Cy Dai"


def test_sides_are_chosen_above_the_columns(club, organiser):
    wizard = Wizard(organiser, UNCLEAR)
    chosen = {f"column-{at}": "place" for at in (1, 2, 3, 4)} | {"column-0": "date"}
    sides = {"side-0": 7, "side-1": 2, "side-2": 1, "side-3": 2, "side-4": 1}
    assert "Ben &amp; Dai &gt; Ana &amp; Cy" in wizard.send(game="Go", **chosen, **sides)
    assert "Ben &amp; Dai &gt;" not in wizard.send(guess="")


def test_a_column_unlike_the_players_is_doubted_and_can_be_agreed_to(club, organiser):
    rows = [
        f"2025-03-{day:02},{60 + day * 7 % 30},{61 + day * 11 % 30},{62 + day * 13 % 30},{day % 6}"
        for day in range(1, 13)
    ]
    wizard = Wizard(organiser, "\n".join(["Date,Ana,Ben,Cy,Temperature", *rows]))
    wizard.send(game="Go")
    assert [column.heading for column in wizard.form.table.doubted] == ["Temperature"]
    wizard.send(agree="", **{"tick-4": None})
    wizard.send(start="")
    assert results(club)[0] == "Cy Ben Ana"


def test_a_table_without_headings_keeps_its_first_match(club, organiser):
    wizard = Wizard(organiser, "Ana\tBen\t3\t1\nCy\tAna\t2\t0\n")
    assert "a number, or “none”" in wizard.send(heading_row="first")
    assert "Row 9 is empty" in wizard.send(heading_row="9")
    wizard.send(game="Go", heading_row="none", undated_on="2025-03-07")
    wizard.send(**{f"column-{at}": role for at, role in enumerate(["player", "player", "score", "score"])})
    wizard.send(start="")
    assert results(club) == ["Ana Ben", "Cy Ana"]


def test_a_question_about_sides_is_put_once_with_the_game_and_ends_when_they_are_given(club, organiser):
    log = "Date,Player 1,Player 2,Player 3,Player 4,Result\n2025-03-07,Ana,Ben,Cy,Di,10-4\n"
    wizard = Wizard(organiser, log.encode())
    assert wizard.page.text.count("whose side") == 1
    assert [field.name for field in wizard.form.asked] == ["game"]
    said = "date player:1 player:2 player:1 player:2 result"
    assert not any(preview(club, log, columns=said.split())["outline"]["doubts"])


def test_a_spread_date_sides_in_one_cell_and_a_margin_can_be_chosen(club, organiser):
    wizard = Wizard(organiser, "a,b,c,Who,By\n7,3,25,Ana-Ben,4\n14,3,25,Ana-Cy,-2\n")
    roles = ["day", "month", "year", "versus", "margin"]
    page = wizard.send(game="Go", **{f"column-{at}": role for at, role in enumerate(roles)})
    assert "Cy &gt; Ana" in page
    wizard.send(start="")
    assert (results(club), str(club.matches.last().date)) == (["Ana Ben", "Cy Ana"], "2025-03-14")

import pytest
from playwright.sync_api import expect

from tests.browser.using import press, shows
from tests.factories import make_players
from tests.transfer.imports.helpers import results

pytestmark = pytest.mark.slow

LOG = "Date,Game,Winner,Loser\n8 Jan,Settlers,Jiří,Dan Reid\n15 Jan,settlers,Dan Reid,Visitor\n"


def show(page, text):
    page.goto("/c/meeples/transfer/")
    file = {"name": "log.csv", "mimeType": "text/csv", "buffer": text.encode("cp1250")}
    page.get_by_label("File").set_input_files(file)
    press(page, "Preview")


def save(page):
    press(page, "Import")
    expect(page.get_by_role("heading", name="Imported", exact=True)).to_be_visible()


def test_the_first_time_is_asked_and_the_second_is_one_click(browse, club, organiser):
    make_players(club, "Dan Reed")
    page = browse(organiser)
    show(page, LOG)
    press(page, "Jiří")
    expect(page.get_by_role("button", name="Jiří")).to_have_attribute("aria-pressed", "true")
    page.locator("#import-asked [name=year]").fill("2024")
    page.keyboard.press("Enter")
    expect(page.locator("input[list=games][name^=games-]")).to_have_count(1)
    page.get_by_label("Settlers", exact=True).fill("Catan")
    page.keyboard.press("Enter")
    shows(page, "Catan · Row 2")
    page.get_by_label("Visitor", exact=True).fill("Guest")
    page.keyboard.press("Enter")
    shows(page, "Dan Reid > Guest")
    press(page, "Same person as Dan Reed?")
    shows(page, "Dan Reed > Guest")
    save(page)

    show(page, LOG + "22 Jan,Settlers,Visitor,Jiří\n")
    save(page)
    assert results(club) == ["Jiří Dan Reed", "Dan Reed Guest", "Guest Jiří"]
    assert {(match.game.name, match.date.year) for match in club.matches.all()} == {("Catan", 2024)}

    show(page, LOG + "29 Jan,Settlers,Ana,Ben\n29 Jan,Settlers,Cy,Ben\n")
    shows(page, "may be a match that the club already has")
    page.shot("import-rivals")
    press(page, "Correct all")
    expect(page.get_by_label("Row 5", exact=True)).to_have_value("add")
    save(page)
    assert results(club)[2:] == ["Ana Ben", "Cy Ben"]

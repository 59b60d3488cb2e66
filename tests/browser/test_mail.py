import pytest
from playwright.sync_api import expect

from tests.clubs.notices.mail_server import paths_in
from tests.factories import as_player, make_club, make_players
from tests.processes import wait_until


@pytest.mark.slow
def test_a_player_gives_an_address_on_a_phone_and_confirms_it_elsewhere(smtp, browse):
    phone, laptop = browse(as_player(*make_players(make_club(), "Ana")), phone=True), browse()
    phone.shot("mail-me")
    phone.get_by_role("link", name="Notices by e-mail").click()
    phone.shot("mail-empty")
    phone.get_by_label("E-mail address").fill("ana.with.a.rather.long.address@mail.example.org")
    phone.get_by_role("button", name="Send a link to confirm it").click()
    expect(phone.get_by_text("A mail has been sent")).to_be_visible()
    phone.shot("mail-sent")

    confirm, stop = paths_in(*wait_until(lambda: smtp.mails, "the mail"))
    laptop.goto(confirm)
    laptop.get_by_role("button", name="Yes, send them").click()
    expect(phone.get_by_text("This address is confirmed.")).to_be_visible()
    phone.get_by_label("Final standings").uncheck()
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_text("Your choice is saved.")).to_be_visible()
    expect(phone.get_by_label("Final standings")).not_to_be_checked()
    phone.shot("mail-confirmed")

    laptop.goto(stop)
    laptop.get_by_role("button", name="Stop all mail").click()
    expect(phone.get_by_text("was stopped")).to_be_visible()

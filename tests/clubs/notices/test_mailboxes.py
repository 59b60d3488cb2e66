"""Giving, confirming, stopping and losing an address."""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from clubs import sweeper
from clubs.access import Role
from clubs.errors import Refusal, TooMany
from clubs.models import Audience, Notice, Permit, Receiver
from clubs.notices.mailboxes import give_address
from clubs.services.clubs import edit_club, set_role
from clubs.services.links import revoke_player_link
from tests.api.calling import Api
from tests.api.test_access import IN_CLUB
from tests.clubs.notices.mail_server import listen, listen_at_desk, paths_in, text_of
from tests.factories import as_player, client_for, make_players, staff
from tests.pseudo import disguised
from tests.test_access import CLUB_PAGES, body, fill
from tests.tournaments.evenings import Evening
from tests.world import World
from transfer.people.erasing import erase_player
from transfer.people.merging import merge_players, undo_merge

PAGE = "/c/meeples/me/mail/"


@pytest.fixture
def ana(club):
    return as_player(*make_players(club, "Ana"))


def publish(organiser, **settings):
    Evening(organiser, ["Ana", "Ben"], table_sizes=[2], **settings).publish()


def test_an_address_hears_nothing_until_it_is_confirmed_nor_after_one_click(owner, ana, smtp, settings):
    settings.SITE_URL = "http://games.example.org"
    edit_club(actor=owner, is_public=False)
    phone, stranger = client_for(ana), Client(enforce_csrf_checks=True)
    assert "waiting to be sent" in phone.post(PAGE, {"address": " ana@example.org "}, follow=True).text
    [asking] = smtp.collect()
    assert "has been sent" in phone.get(PAGE).text
    assert "Ana" not in text_of(asking)
    confirm, _stop = paths_in(asking)
    assert stranger.get(confirm).status_code == 200
    publish(owner)
    assert smtp.collect() == []

    assert "is confirmed" in stranger.post(confirm).text
    assert stranger.get("/c/meeples/").status_code == 404
    publish(owner)
    [mail] = smtp.collect()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    stop = urlsplit(mail["List-Unsubscribe"].strip("<> "))
    assert (stop.netloc, paths_in(mail)) == ("games.example.org", ["/c/meeples/me/", stop.path])
    stranger.get(stop.path)
    assert Receiver.objects.get().state == "active"

    publish(owner)
    assert stranger.post(stop.path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    stranger.post(confirm)
    publish(owner)
    assert smtp.collect() == []
    assert "was stopped" in phone.get(PAGE).text


def test_a_link_confirms_only_the_address_that_it_was_sent_to_and_only_for_a_week(ana, smtp, client):
    links = []
    for address in "mine@example.org", "strangers@example.org":
        give_address(address, Audience.PLAYERS, actor=ana)
        links.append(paths_in(*smtp.collect())[0])
    assert client.post(links[0]).status_code == 404
    Receiver.objects.update(created_at=timezone.now() - timedelta(days=8))
    assert client.post(links[1]).status_code == 404
    sweeper.tidy()
    assert not Receiver.objects.exists()


def test_confirmations_are_limited_for_each_person_and_each_address(club, smtp, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2400, 1, 1, tzinfo=UTC))
    first, *others, last = map(as_player, make_players(club, *"ABCDE"))
    for actor, addresses in [(first, "abcde"), *((each, "z") for each in others)]:
        for name in addresses:
            give_address(f"{name}@example.org", Audience.PLAYERS, actor=actor)
    for actor, address in (first, "f@example.org"), (last, "Z@example.org"):
        with pytest.raises(TooMany):
            give_address(address, Audience.PLAYERS, actor=actor)
    assert Receiver.objects.get(player=first.player).address == "e@example.org"


def test_what_is_not_one_plain_address_is_refused(ana, smtp):
    for address in (
        "ana",
        "a@example.org, b@example.org",
        "a@example.org\nBcc: b@example.org",
        '"a b"@example.org',
    ):
        with pytest.raises(Refusal, match="not an e-mail address"):
            give_address(address, Audience.PLAYERS, actor=ana)


def test_names_stay_text_in_a_mails_headers(organiser, ana, smtp):
    listen(ana.player)
    publish(organiser, name="Cup 李雷 =?utf-8?q?=0ABcc:_x?=")
    [mail] = smtp.collect()
    assert mail["Subject"].strip() == "[Meeples] Cup 李雷 = ?utf-8?q?=0ABcc:_x?=: your place in Round 1"


def test_a_separate_worker_links_to_the_address_that_the_server_had(organiser, ana, smtp, settings):
    listen(ana.player)
    Permit.objects.update(site="http://club.example.org:81")
    publish(organiser)
    settings.REDIS_URL = "set"
    assert "http://club.example.org:81/c/meeples/me/" in smtp.texts()["Ana"]


def test_a_player_keeps_their_address_through_the_api_and_no_token_does(owner, ana, smtp):
    api = Api.of(ana)
    assert api.get("me/email/")["address"] is None
    assert api.post("me/email/", address="ana@example.org")["state"] == "unconfirmed"
    assert api.patch("me/email/", kinds=["event.finished"])["kinds"] == ["event.finished"]
    assert api.refused("patch", "me/email/", {"kinds": ["result.disputed"]}) == (400, "bad-kind")
    assert Api.of(owner).refused("get", "me/email/") == (409, "not-a-person")
    Permit.objects.all().delete()
    assert api.refused("post", "me/email/", {"address": "b@example.org"}) == (409, "notices-held")
    assert Api.of(owner).post("notices/allow/")["held"] is False
    api.delete("me/email/")
    assert not Receiver.objects.exists()


def test_a_merge_keeps_one_address_and_undoing_it_gives_each_back(organiser, smtp):
    ana, twin, third = make_players(organiser.club, "Ana", "Twin", "Third")
    listen(twin, third)
    merges = [merge_players(each, ana, actor=organiser) for each in (twin, third)]
    publish(organiser)
    assert list(smtp.texts()) == ["Twin"]
    for merge in merges:
        undo_merge(merge, actor=organiser)
    assert [each.player for each in Receiver.objects.order_by("address")] == [third, twin]


@pytest.mark.parametrize("end", [erase_player, revoke_player_link])
def test_every_address_goes_with_the_person_or_their_link(organiser, smtp, end):
    ana, twin = make_players(organiser.club, "Ana", "Twin")
    listen(ana, twin)
    merge_players(twin, ana, actor=organiser)
    publish(organiser)
    end(ana, actor=organiser)
    assert (Receiver.objects.count(), Notice.objects.count(), smtp.collect()) == (0, 0, [])


def test_the_desks_address_goes_with_the_role(owner, smtp):
    scorer = staff(owner.club, Role.SCORER)
    page = client_for(scorer).post("/c/meeples/mail/", {"address": "sam@example.org"}, follow=True)
    assert ("sam@example.org" in page.text, "A dispute for the desk" in page.text) == (True, True)
    set_role(scorer.user.memberships.get(), None, actor=owner)
    assert not Receiver.objects.exists()


def test_without_mail_no_page_speaks_of_it_and_nothing_is_written(owner, ana):
    listen(ana.player)
    publish(owner)
    assert not Notice.objects.exists()
    Permit.objects.all().delete()
    for actor, paths in (ana, ["me/", "me/mail/"]), (owner, ["", "mail/", "status/", "settings/"]):
        for path in paths:
            page = client_for(actor).get(f"/c/meeples/{path}", follow=True)
            assert (page.status_code, bool(re.search("(?i)mail|notices", page.text))) == (200, False), path
    assert Api.of(ana).refused("post", "me/email/", {"address": "a@example.org"}) == (409, "no-mail")


@pytest.mark.slow
def test_no_page_export_or_answer_shows_an_owner_anyone_elses_address(db, smtp):
    world = World(public=True)
    receiver = give_address("private@example.org", Audience.PLAYERS, actor=world.player)
    listen_at_desk(world.scorer)
    smtp.refusals[receiver.address] = f"450 {receiver.address} must wait"
    smtp.collect()
    page, api = client_for(world.owner), Api.of(world.owner)
    texts = [body(page.get(fill(route, world.arguments))) for route in CLUB_PAGES]
    texts += [
        body(api.send("get", fill(route, world.arguments))) for route, op in IN_CLUB if op.method == "get"
    ]
    assert any("did not take the address" in text for text in texts)
    assert not [text for text in texts if "@example.org" in text or receiver.secret in text]


def test_mail_is_in_the_language_that_its_reader_chose_last(ana, smtp, pseudo_language):
    phone = client_for(ana)
    phone.post(PAGE, {"address": "ana@example.org"}, headers={"Accept-Language": pseudo_language})
    [asking] = smtp.collect()
    assert asking["Content-Language"] == pseudo_language
    assert disguised("To stop all mail from") in text_of(asking)
    phone.post("/language/", {"language": "fr"})
    assert Receiver.objects.get().language == "fr"

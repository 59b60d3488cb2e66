import logging
from datetime import UTC, datetime
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from clubs import addresses, limits
from clubs.access import Role
from clubs.errors import Conflict, Refusal
from clubs.models import Club, Link, Membership, Token, User
from clubs.services import clubs, links
from config.logs import LinkHidingFormatter
from tests.factories import as_player, client_for, link_for, make_club, make_players, staff

PASSWORD = "four meeples walk"
ACCOUNT = {"username": "Olga", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def frozen_clock(monkeypatch):
    monkeypatch.setattr(limits, "timezone", SimpleNamespace(now=lambda: datetime(2030, 1, 1, tzinfo=UTC)))


def test_the_setup_link_makes_the_first_owner_and_club_once(db, client):
    path = links.setup_link().path
    client.post(path, {**ACCOUNT, "name": "Meeples", "slug": "Meeples", "time_zone": "Europe/Oslo"})
    membership = Membership.objects.get()
    assert (membership.user.username, membership.user.is_operator) == ("olga", True)
    assert (membership.club.slug, membership.role, membership.club.is_public) == (
        "meeples",
        Role.OWNER,
        False,
    )
    assert client.get("/c/meeples/settings/").status_code == 200
    assert Client().get(path).status_code == 404


def test_an_invitation_gives_its_role_once(club, owner, client):
    path = links.invite(Role.SCORER, actor=owner).path
    assert client.get(path).status_code == 200
    client.post(path, ACCOUNT)
    assert club.memberships.get(user__username="olga").role == Role.SCORER
    assert Client().post(path, {**ACCOUNT, "username": "eve"}).status_code == 404


def test_an_expired_invitation_is_dead(club, owner, client):
    path = links.invite(Role.OWNER, actor=owner).path
    Link.objects.update(expires_at=timezone.now())
    assert client.get(path).status_code == 404


def test_a_players_link_opens_a_private_club_until_it_is_revoked(db, client):
    club = make_club(is_public=False)
    [ana] = make_players(club, "Ana")
    assert client.get("/c/meeples/players/").status_code == 404
    path = link_for(as_player(ana))
    client.get(path)
    assert "Ana" in client.get("/c/meeples/players/").text
    links.revoke_player_link(ana, actor=staff(club))
    assert (client.get("/c/meeples/players/").status_code, client.get(path).status_code) == (404, 404)


def test_a_lost_password_is_replaced_through_the_command(owner, client):
    out = StringIO()
    call_command("recover", owner.user.username.upper(), stdout=out)
    client.post(out.getvalue().strip(), {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert Client().login(username=owner.user.username, password=PASSWORD)
    with pytest.raises(CommandError, match="no user “nobody”"):
        call_command("recover", "nobody")


def test_sign_in_is_limited_by_name_and_not_by_address(db, client, frozen_clock):
    for name in ("olga", "omar"):
        user = User(username=name)
        user.set_password(PASSWORD)
        user.save()
    for _ in range(limits.SIGN_IN.most):
        assert client.post("/sign-in/", {"username": "OLGA", "password": "guess"}).status_code == 200
    assert client.post("/sign-in/", {"username": "olga", "password": PASSWORD}).status_code == 429
    assert client.post("/sign-in/", {"username": "Omar", "password": PASSWORD}).status_code == 302


def test_one_link_is_limited_while_the_rest_of_the_room_gets_in(club, client, frozen_clock):
    ana, ben = (link_for(as_player(player)) for player in make_players(club, "Ana", "Ben"))
    statuses = [client.get(ana).status_code for _ in range(limits.LINK.most + 1)]
    assert (statuses[-2:], client.get(ben).status_code) == ([302, 429], 302)


def test_submissions_are_limited_for_each_player(club, frozen_clock, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_WRITES", limits.Limit("player", 2))
    ana, ben = (client_for(as_player(player)) for player in make_players(club, "Ana", "Ben"))
    statuses = [
        phone.post("/c/meeples/matches/new/", {"day": ""}).status_code for phone in (ana, ana, ana, ben)
    ]
    assert statuses == [200, 200, 429, 200]


@pytest.mark.parametrize(
    "change", [{"name": "\u200b"}, {"time_zone": "localtime"}, {"time_zone": "Mars/Base"}]
)
def test_a_club_needs_a_name_and_a_real_time_zone(owner, change):
    with pytest.raises(Refusal, match=r"name|time zone"):
        clubs.edit_club(actor=owner, **change)
    assert Club.objects.values_list("name", "time_zone").get() == ("Meeples", "UTC")


def test_a_club_keeps_an_owner(club, owner):
    with pytest.raises(Conflict, match="needs an owner"):
        clubs.set_role(club.memberships.get(), Role.SCORER, actor=owner)


def test_a_removed_member_loses_the_tokens_they_made(club, owner, organiser):
    token = Token.objects.create(
        club=club, name="bot", digest="0", role=Role.READER, created_by=organiser.user
    )
    clubs.set_role(club.memberships.get(user=organiser.user), None, actor=owner)
    token.refresh_from_db()
    assert token.revoked_at


def test_the_audit_log_says_from_what_to_what(club, owner):
    browser = client_for(owner)
    browser.post("/c/meeples/settings/", {"name": "Pawns", "time_zone": "UTC", "is_public": "on"})
    assert Club.objects.get().name == "Pawns"
    assert "Club name: <del>Meeples</del> → Pawns" in browser.get("/c/meeples/audit/").text


def test_private_links_stay_out_of_logs():
    record = logging.makeLogRecord({"msg": "Error: %s", "args": ("/l/0123abcd and /c/x/join/77ff00aa",)})
    assert LinkHidingFormatter().format(record) == "Error: /l/[hidden] and /c/x/join/[hidden]"


def test_links_carry_the_rooms_address_when_the_server_listens_to_all(monkeypatch):
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    adapters = [adapter("lo", "127.0.0.1"), adapter("docker0", "172.17.0.1"), adapter("eth0", "169.254.3.3")]
    adapters.append(adapter("wlan0", ("fe80::1", 0, 2), "192.168.1.20"))
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_listener", ("0.0.0.0", 8123))
    assert (addresses.site_address(), addresses.reaches_phones()) == ("http://192.168.1.20:8123", True)

from types import SimpleNamespace

import pytest
from django.http import HttpResponse
from django.test import Client

from clubs.models import Club
from clubs.services.links import revoke_player_link
from games.services.matches import Lineup, void_match
from games.services.reports import report_casual, report_result
from tests.factories import as_player, play, run_jobs, scores
from tests.tournaments.evenings import Evening
from tests.tournaments.room.reading import phone, poll, stamp_of, url
from tournaments.models import Event
from tournaments.services import entrants, events, rounds, tables
from tournaments.views.room import polling
from tournaments.views.room.loading import EVENT
from tournaments.views.room.polling import Watch


@pytest.fixture(autouse=True)
def _read_for_each_poll(monkeypatch):
    monkeypatch.setattr(polling, "_SECONDS_TRUSTED", 0)


@pytest.fixture
def evening(organiser):
    evening = Evening(organiser, round_minutes=30)
    evening.publish("ABCD", "EFGH")
    return evening


@pytest.mark.parametrize("page", ["event", "standings", "crosstable", "projector"])
def test_an_events_poll_costs_one_query_until_something_changes(
    evening, client, page, django_assert_num_queries
):
    path = url(page, evening.event)
    stamp = stamp_of(client.get(path))
    with django_assert_num_queries(1):
        assert poll(client, path, stamp).status_code == 204

    evening.score(evening.table_of("A"))
    changed = poll(client, path, stamp)
    assert changed.status_code == 200
    assert poll(client, path, stamp_of(changed)).status_code == 204


def test_polls_that_come_together_share_one_query(evening, client, monkeypatch, django_assert_num_queries):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(polling, "time", clock)
    monkeypatch.setattr(polling, "_SECONDS_TRUSTED", 1)
    monkeypatch.setattr(EVENT, "_rests_until", 0)
    path = url("standings", evening.event)
    stamp = stamp_of(client.get(path))
    with django_assert_num_queries(1):
        assert [poll(client, path, stamp).status_code for _ in range(3)] == [204] * 3
    evening.score(evening.table_of("A"))
    clock.monotonic = lambda: 1
    assert poll(client, path, stamp).status_code == 200


def test_a_private_clubs_poll_tells_an_outsider_nothing(evening):
    Club.objects.update(is_public=False)
    path = url("standings", evening.event)
    stamp = stamp_of(phone(evening, "A").get(path))
    nowhere = Client().get(url("standings", evening.event, club="nowhere"))
    for guess in ["", "1", f"{evening.event.pk}.{'0' * 32}", stamp[:-1], "é.\x00", stamp.upper()]:
        response = poll(Client(), path, guess)
        assert (response.status_code, response.text) == (404, nowhere.text.replace("nowhere", "meeples"))

    evening.score(evening.table_of("A"))
    assert poll(Client(), path, stamp).status_code == 404


def report(evening, by):
    report_result(evening.table_of(by).match, scores(4, 3, 2, 1), actor=as_player(evening[by].player))


def casual(evening, *names):
    players = [evening[name].player for name in names]
    report_casual(evening.event.game, Lineup(players), scores(2, 1), actor=as_player(players[0]))


CONCERNS_A = {
    "a tablemate reports": lambda e: report(e, "B"),
    "the desk enters the result": lambda e: e.score(e.table_of("A")),
    "the match is voided": lambda e: void_match(e.table_of("A").match, actor=e.actor),
    "the clock starts": lambda e: rounds.set_clock(e.state.current.round, "start", actor=e.actor),
    "the table is extended": lambda e: tables.extend_table(e.table_of("A").table, 5, actor=e.actor),
    "a tablemate forfeits": lambda e: tables.forfeit(e.entry("B"), actor=e.actor),
    "the round is taken back": lambda e: rounds.take_back_round(e.state.current.round, actor=e.actor),
    "the desk withdraws them": lambda e: entrants.withdraw(e["A"], actor=e.actor),
    "check-in opens": lambda e: entrants.open_check_in(e.event, actor=e.actor),
    "someone reports a casual match": lambda e: casual(e, "H", "A"),
    "their rating moves": lambda e: (play(e.actor.club, {"A": 2, "Z": 1}), run_jobs()),
    "their link is revoked": lambda e: revoke_player_link(e["A"].player, actor=e.actor),
}
DOES_NOT = {
    "another table reports": lambda e: report(e, "E"),
    "another table is rated": lambda e: (e.score(e.table_of("E")), run_jobs()),
    "another table is extended": lambda e: tables.extend_table(e.table_of("E").table, 5, actor=e.actor),
    "others report a casual match": lambda e: casual(e, "G", "H"),
    "someone arrives": lambda e: e.enter("Z"),
}


@pytest.mark.parametrize("change", [*CONCERNS_A, *DOES_NOT])
def test_a_phone_wakes_for_its_own_player_alone(evening, change):
    client = phone(evening, "A")
    stamp = stamp_of(client.get(url("me")))
    (CONCERNS_A | DOES_NOT)[change](evening)
    assert poll(client, url("me"), stamp).status_code == (200 if change in CONCERNS_A else 204)


def test_a_phone_wakes_for_a_published_round_and_not_for_its_draft(evening, organiser):
    evening.score_all()
    client = phone(evening, "A")
    events.edit_event(evening.event, actor=organiser, rated=False)
    stamp = stamp_of(client.get(url("me")))
    draft = evening.draw()
    assert poll(client, url("me"), stamp).status_code == 204
    rounds.publish_round(draft.round, actor=organiser)
    assert "Round 2 of 3" in poll(client, url("me"), stamp).text


@pytest.mark.parametrize(("busy", "next_status"), [("drawing", 204), ("changing", 204), ("no", 200)])
def test_polls_give_way_while_a_page_is_being_drawn_or_keeps_changing(evening, rf, busy, next_status):
    watch = Watch(lambda event_id: [Event.objects.filter(pk=event_id).values_list("version")])
    request = rf.get("/", headers={"Gamut-Seen": watch.stamp(evening.event.pk)})
    evening.score(evening.table_of("A"))
    statuses = []

    @watch.page
    def page(request):
        if busy == "drawing":
            statuses.append(page(request).status_code)
        elif busy == "changing":
            evening.score(evening.table_of("E"))
        return HttpResponse()

    assert page(request).status_code == 200
    assert (statuses or [page(request).status_code]) == [next_status]

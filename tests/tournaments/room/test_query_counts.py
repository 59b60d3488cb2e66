import re

import pytest
import segno
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Match, Seat
from games.services.reports import report_result
from tests.factories import as_player, client_for, make_club, scores, staff
from tests.live import FORM, REFRESH
from tests.tournaments.evenings import Evening
from tests.tournaments.room.reading import phone, url
from tournaments.selectors import shared
from tournaments.services import events, seasons


def counts(players):
    """The queries of every page, with nothing remembered from an earlier one."""
    organiser = staff(make_club(f"club-{players}"))
    season = seasons.create_season(actor=organiser, name="Winter")
    field = [f"P{n}" for n in range(players)]
    past, night = (Evening(organiser, field, "Continuum", season=season) for _ in range(2))
    opening = Evening(organiser, field, format="open", signup_open=True).event
    past.publish()
    Seat.objects.filter(match__table__event=past.event).update(rank=1, score=1)
    Match.objects.filter(table__event=past.event).update(state="confirmed")
    events.finish_event(past.event, actor=organiser)
    first, second, *_ = night.publish().tables
    report_result(second.match, scores(4, 3, 2, 1), actor=as_player(second.seated[0].entrant.player))

    def at(name, *things):
        return url(name, *things, club=organiser.club.slug)

    paths = {name: at(name) for name in ("home", "me", "events", "seasons")}
    paths |= {"season": at("season", season), "signup": at("signup", opening.signup_secret)}
    paths |= {"open": at("event", opening), "table_start": at("table_start", opening)}
    for name in ("event", "standings", "crosstable", "projector"):
        paths |= {name: at(name, night.event), f"past {name}": at(name, past.event)}
    sheets = ("tables", "cards", "scores", "standings", "slips")
    desk = client_for(organiser)
    playing, confirming = (client_for(as_player(table.seated[1].entrant.player)) for table in (first, second))
    visits = [(name, playing, path) for name, path in paths.items()]
    visits += [(f"print {sheet}", desk, at("print", night.event) + f"?sheet={sheet}") for sheet in sheets]
    found = {}
    for name, client, path in [*visits, ("confirming", confirming, at("me")), ("desk", desk, at("events"))]:
        shared._memo.cache_clear()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200, name
        found[name] = len(queries)
    return found


@pytest.mark.slow
def test_each_page_makes_as_many_queries_for_400_players_as_for_8(db, monkeypatch):
    code = segno.make_qr("")
    monkeypatch.setattr(segno, "make_qr", lambda *args, **kwargs: code)  # slow, and it makes no query
    assert counts(400) == counts(8)


def test_the_requests_of_a_full_room_stay_under_their_ceilings(organiser):
    evening = Evening(organiser)
    match = evening.publish("ABCD", "EFGH").tables[0].match
    reporter, confirmer, visitor = phone(evening, "A"), phone(evening, "B"), Client()
    standings, in_api = (
        url("standings", evening.event),
        f"/api/v1/clubs/meeples/events/{evening.event.pk}/standings/",
    )
    visitor.get(standings)
    typed = {"once": "k", "score0": 4, "score1": 3, "score2": 2, "score3": 1}

    def confirm():
        return confirmer.post(f"/c/meeples/reports/{report_ids[0]}/confirm/", {"once": "k"}, headers=FORM)

    report_ids = []
    for name, ceiling, request in [
        ("standings", 2, lambda: visitor.get(standings, headers=REFRESH)),
        ("standings in the API", 3, lambda: visitor.get(in_api)),
        ("a player's page", 22, lambda: reporter.get(url("me"))),
        ("a report", 16, lambda: reporter.post(f"{match.get_absolute_url()}report/", typed, headers=FORM)),
        ("its card", 6, lambda: confirmer.get(f"{match.get_absolute_url()}card/", headers=REFRESH)),
        ("a confirmation", 21, confirm),
        ("a player's ratings", 4, lambda: reporter.get("/c/meeples/ratings/own/", headers=REFRESH)),
    ]:
        report_ids[:] = match.reports.values_list("pk", flat=True)
        with CaptureQueriesContext(connection) as queries:
            assert request().status_code == 200, name
        # PostgreSQL takes the club's lock with a query, where SQLite takes it with the transaction.
        made = [
            query["sql"] for query in queries if not re.search("SAVEPOINT|FOR NO KEY UPDATE", query["sql"])
        ]
        assert len(made) <= ceiling, name
    assert Match.objects.get(pk=match.pk).is_confirmed


def test_a_seasons_table_makes_as_many_queries_for_four_events_as_for_one(organiser):
    season, counts = seasons.create_season(actor=organiser, name="Winter"), []
    for added in (1, 3):
        for _ in range(added):
            evening = Evening(organiser, "ABCD", season=season)
            evening.play()
            events.finish_event(evening.event, actor=organiser)
        for _cold_then_warm in range(2):
            with CaptureQueriesContext(connection) as queries:
                table = (
                    Client().get(f"/api/v1/clubs/meeples/seasons/{season.pk}/standings/").json()["results"]
                )
            counts.append(len(queries))
    assert len(table[0]["placings"]) == 4
    assert counts[0] == counts[2] > counts[1] == counts[3]

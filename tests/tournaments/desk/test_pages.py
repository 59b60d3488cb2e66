import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.access import Role
from clubs.models import Player
from games.models import Match
from games.services.records import heading_for, submit_record
from games.services.reports import report_result
from tests.factories import as_player, make_club, make_players, run_jobs, scores, staff
from tests.live import REFRESH, outdated
from tests.tournaments.desk.visiting import Desk
from tests.tournaments.evenings import Evening, everyone, names
from tests.tournaments.room.reading import words
from tournaments import drawing
from tournaments.formats import Draw
from tournaments.pairing import Seating
from tournaments.services import entrants


def test_the_desk_always_shows_the_next_step(desk, organiser):
    evening = Evening(organiser, "", format="rotation", planned_rounds=2)
    event = evening.event

    def shows(text):
        return text in desk.get("desk", event).text

    assert shows("Enter the players")
    desk.post("entrants", event, roster="A\nB\nC")
    assert shows("Check the players in")
    desk.post("check_in", event, action="all")
    assert shows("Draw round 1")
    assert "Drawing the tables" in desk.post("draw", event).text
    run_jobs()
    desk.post("entrants", event, roster="D", checked_in="on")
    assert shows("a new plan for the rounds left")
    draft = evening.draw()
    desk.post("swap", draft.round, entrant=[evening["A"].pk, evening["B"].pk])
    assert evening.state.draft.seating() != draft.seating()
    assert "1 table is still out" in desk.post("publish", draft.round).text
    assert "Resume" not in desk.post("clock", draft.round, action="start", minutes=5).text
    assert "Round 1: check the draft" in desk.post("take_back", draft.round).text
    evening.play()
    run_jobs()
    assert shows("meet again at table 1")
    evening.play()
    assert shows("Every result is in")
    assert "The event is finished" in desk.post("event_finish", event).text


def test_an_unchanged_desk_is_not_sent_again(desk, organiser):
    evening = Evening(organiser)
    page = desk.get("desk", evening.event)
    assert not outdated(page)
    evening.draw()
    assert outdated(page) == ["live"]


def test_the_desks_refresh_shows_a_new_address(desk, organiser, settings):
    path = desk.url("desk", Evening(organiser).event)
    organiser.club.link_address, settings.SITE_URL = "http://192.168.1.5:8000", "http://192.168.1.9:8000"
    organiser.club.save()
    refreshed = desk.client.get(path, headers=REFRESH).text
    assert ("data-lasts" in refreshed, "The address has changed" in refreshed) == (True, True)


def test_a_scorer_sees_nothing_of_a_draft(organiser):
    evening, scorer = Evening(organiser), Desk(staff(organiser.club, Role.SCORER))
    draft = evening.draw()
    assert "Table 1" not in scorer.get("desk", evening.event).text
    assert scorer.get("desk_table", draft.tables[0].table).status_code == 404
    assert scorer.post("entry_change", draft.entries[evening["A"].pk], action="forfeit").status_code == 404
    assert scorer.post("publish", draft.round).status_code == 403


def test_a_scorer_types_a_round_and_a_slip_costs_only_its_own_table(organiser):
    evening, scorer = Evening(organiser, "ABCDEF", table_sizes=[2]), Desk(staff(organiser.club, Role.SCORER))
    first, second, _ = (table.match.pk for table in evening.publish("AB", "CD", "EF").tables)
    typed = {f"{first}-score0": "3", f"{first}-score1": "7,5", f"{second}-score0": "41"}
    page = scorer.post("results", evening.event, **typed)
    assert "A score is missing" in page.text
    assert 'value="41"' in page.text
    assert [match.pk for match in Match.objects.confirmed()] == [first]
    page = scorer.post("results", evening.event, **{f"{second}-place1": "1"})
    assert [table.number for table, _ in page.context["rows"]] == [3]
    assert evening.order[:2] == "BD"


def test_a_table_is_extended_loses_a_player_and_is_adjudicated(desk, organiser):
    evening = Evening(organiser, "ABCD")
    table = evening.publish("ABCD").tables[0].table
    assert "+10 min" in desk.post("extend", table, minutes="10").text
    desk.post("entry_change", evening.entry("A"), action="no-show")
    assert "Put back" in desk.get("desk_table", table).text
    desk.post("desk_table", table, score0="1", score1="2", score2="3", reason="Time")
    assert (evening.order[:2], Match.objects.get().note) == ("DC", "Time")


def test_an_entrants_page_sets_wishes_absences_and_penalties(desk, organiser):
    evening = Evening(organiser)
    a = evening["A"]
    desk.post("entrant_change", a, action="apart", other=evening["B"].pk)
    desk.post("entrant_change", a, action="table", table="2")
    desk.post("entrant_change", evening["H"], action="skip", round="1")
    page = desk.post("entrant", a, points="1/2", reason="Late")
    assert "Apart from B" in page.text
    draft = evening.draw()
    assert (everyone(draft), "A" in names(draft.tables[1]), "B" in names(draft.tables[0])) == (
        "ABCDEFG",
        True,
        True,
    )
    assert evening.points["A"] == -0.5
    desk.post("penalty_lift", a.penalties.get())
    assert evening.points["A"] == 0
    assert desk.post("entrant_change", a, action="skip", round="²").status_code == 400


def queries_of_each_page(size, monkeypatch):
    actor = staff(make_club(f"club-{size}"))
    evening, desk = Evening(actor, "", game="Continuum", finalists=4), Desk(actor)
    players = Player.objects.bulk_create(
        Player(club=actor.club, name=f"P{n}", name_key=f"p{n}") for n in range(size)
    )
    ids = [entrant.pk for entrant in entrants.enter_players(evening.event, players, actor=actor)]
    seating = Seating(tuple(tuple(ids[start : start + 4]) for start in range(0, size, 4)))
    monkeypatch.setattr(drawing, "draw", lambda state, stage: Draw(seating))
    counts = []

    def visit(name, row):
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(name, row).status_code == 200
        counts.append((name, len(queries)))

    visit("desk", evening.event)
    evening.draw()
    visit("desk", evening.event)
    round_ = evening.publish()
    for table in round_.tables[: size // 40 + 1]:
        evening.score(table)
    for name in ("desk", "entrants", "results", "event_edit"):
        visit(name, evening.event)
    visit("entrant", evening["P1"])
    visit("reseat", round_.round)
    visit("desk_table", round_.tables[-1].table)
    return counts


def test_each_page_makes_as_many_queries_for_400_players_as_for_8(db, monkeypatch):
    assert queries_of_each_page(400, monkeypatch) == queries_of_each_page(8, monkeypatch)


def test_publishing_a_draft_that_was_replaced_says_so_and_leads_back(organiser):
    evening, desk = Evening(organiser), Desk(organiser)
    replaced = evening.draw().round
    evening.draw(again=True)
    came_from = "http://testserver" + desk.url("desk", evening.event)
    page = desk.client.post(desk.url("publish", replaced), headers={"Referer": came_from}).text
    assert "Someone may just have changed or removed it" in page
    assert f'href="{came_from}"' in page
    assert not evening.state.rounds


def test_someone_marked_as_having_left_by_mistake_can_be_given_their_win(organiser):
    evening, desk = Evening(organiser, "AB", table_sizes=[2]), Desk(organiser)
    [table] = evening.publish().tables
    desk.post("entry_change", evening.entry("A"), action="left")
    assert desk.url("desk_table", table.table) in desk.get("desk", evening.event).text
    assert "still places them last" in desk.post("entry_change", evening.entry("A"), action="stayed").text
    evening.score(table)
    assert evening.points == {"A": 1, "B": 0}


def test_the_desk_shows_a_record_that_needs_mending_until_its_table_has_a_result(organiser):
    evening, desk = Evening(organiser, "AB", "Zodiac Zoo"), Desk(organiser)
    [table] = evening.publish().tables
    record = submit_record(heading_for(table.match) + "\n1. 9@z9n", actor=organiser, match=table.match)
    assert record.get_absolute_url() in desk.get("desk", evening.event).text
    evening.score(table)
    assert record.get_absolute_url() not in desk.get("desk", evening.event).text


@pytest.mark.parametrize(("kept", "typed"), [("Li, Bo", "bo li"), ("Bo van Li", "Van Li, Bo")])
def test_a_regular_is_found_with_the_surname_first_or_last(desk, organiser, kept, typed):
    evening, [regular] = Evening(organiser, []), make_players(organiser.club, kept)
    desk.post("check_in", evening.event, action="name", name=typed)
    assert [entrant.player for entrant in evening.state.present] == [regular]


def test_an_arrival_is_one_person_and_a_newcomer_is_pointed_out(desk, organiser):
    evening = Evening(organiser, ["Ana"])
    assert "New to the club" not in desk.post("check_in", evening.event, action="name", name="ana").text
    assert (
        "New to the club: Li, Bo." in desk.post("check_in", evening.event, action="name", name="Li, Bo").text
    )
    assert [str(entrant) for entrant in evening.state.present] == ["Ana", "Li, Bo"]


def test_the_desk_shows_a_report_before_it_is_confirmed(desk, organiser):
    evening = Evening(organiser, "AB", table_sizes=[2])
    [table] = evening.publish("AB").tables
    report_result(table.match, scores(17, 42), actor=as_player(evening["A"].player))
    assert "#1 B 42 #2 A 17" in words(desk.get("desk", evening.event).text)
    assert evening.points == {"A": 0, "B": 0}


def test_an_events_log_names_people_and_covers_its_entrants_and_results(desk, organiser):
    Evening(organiser, ["Elsewhere"], name="Another night")
    evening = Evening(organiser, ["Ana", "Ben", "Cy"], table_sizes=[2], capacity=2)
    evening.play()
    entrants.withdraw(evening["Ben"], actor=organiser)
    log = words(desk.get("event_log", evening.event).text)
    for line in (
        "checked players in for Club night Players: Ana, Ben",
        "put players on the waiting list of Club night Players: Cy",
        "1. Ana (10)",
        "changed the entry of Ben",
        "gave free places to those waiting for Club night Players: Cy",
    ):
        assert line in log
    assert "Elsewhere" not in log
    found = desk.get("event_log", evening.event, q="CY").context["page"]
    assert [worded.line.code for worded in found] == ["entrant.admitted", "entrant.waiting"]


def test_the_desk_says_whether_phones_can_reach_it_and_when_their_codes_are_out_of_date(
    desk, organiser, settings
):
    event = Evening(organiser, "AB").event
    assert "Phones cannot reach this server" in desk.get("desk", event).text
    settings.SITE_URL = "http://laptop.test:8000"
    desk.get("print", event, sheet="slips")
    page = desk.get("desk", event).text
    assert "It should open http://laptop.test:8000" in page
    assert "notice warn" not in page.partition("<aside>")[2].partition("</aside>")[0]
    settings.SITE_URL = "http://moved.test:8000"
    assert "lead to http://laptop.test:8000" in desk.get("desk", event).text


def test_a_newcomer_who_differs_from_a_regular_only_in_accents_is_warned_of(desk, organiser):
    event = Evening(organiser, ["Émile"]).event
    assert "other accents" not in desk.post("check_in", event, action="name", name="Emil").text
    assert "already has Émile, with other" in desk.post("check_in", event, action="name", name="emile").text

import json
import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, models

from api.tokens.services import create_token
from clubs import audit
from clubs.access import Role
from clubs.errors import NotAllowed
from clubs.models import Job, Token
from clubs.services.players import add_namesake, find_player, rename_player
from games import notation
from games.models import Objection, Record, Seat
from games.results import Result
from games.services.lineups import Lineup
from games.services.matches import open_matches, void_match
from games.services.records import mend_record, submit_record
from games.services.reports import dispute_report, report_result
from tests.api.calling import Api
from tests.factories import (
    as_player,
    client_for,
    link_for,
    make_club,
    make_game,
    make_players,
    play,
    run_jobs,
    staff,
)
from tests.tournaments.evenings import Evening
from tests.transfer.histories import ratings_of, record_of
from tournaments.models import Penalty
from tournaments.services import entrants
from tournaments.services.events import edit_event
from tournaments.services.seasons import create_season
from transfer.imports import services as imports
from transfer.models import SourceId
from transfer.people import erasing
from transfer.people.erasing import erase_player, preview
from transfer.people.merging import merge_players
from transfer.people.prose import PROSE, Search
from transfer.people.redacting import Redactor

NAME = "Zébédée O'Quill"


def whole_database():
    """Every cell of every table, without accents, escapes or capitals."""
    cells = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            cells += [cell for row in cursor.fetchall() for cell in row]
    text = " ".join(str(bytes(cell) if isinstance(cell, memoryview) else cell) for cell in cells)
    text = text.replace("\\u00e9", "e").replace("\\xc3\\xa9", "e")
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()


@pytest.mark.django_db(transaction=True)
def test_the_name_is_nowhere_in_the_database_and_no_rating_moves(organiser, client):
    club = organiser.club
    person, duplicate = make_players(club, "Xantippe", "Z. Quillfeather")
    match = play(club, {"Z. Quillfeather": 3, "Ana": 2, "Ben": 1})
    merge_players(duplicate, person, actor=organiser)
    rename_player(person, NAME, actor=organiser)
    path = link_for(as_player(person))
    evening = Evening(organiser, [NAME, "Ana"], table_sizes=[2], name=f"{NAME}'s birthday")
    evening.play()
    entrants.give_penalty(evening["Ana"], 1, f"Shouted at {NAME.upper()}", actor=organiser)
    audit.save_changes(organiser, "event.edited", evening.event, {"name": f"The {NAME} Cup"})
    dispute_report(match.reports.get(), "Zébédée miscounted", actor=organiser)
    Seat.objects.filter(match=match).update(team="Team Xantippe")
    void_match(
        play(club, {"Ana": 1, "Ben": 2}), "z.  quillfeather played for Ben".ljust(300, "!"), actor=organiser
    )
    text = record_of("Xantippe", "Ana", tags={"Annotator": unicodedata.normalize("NFD", NAME)})
    text += "{ZÉBÉDÉE\nO’Quill missed a win} ; well played, Zébédée\n"
    record = submit_record(text.replace('Player1 "Xantippe"]', "Player1 Xantippe"), actor=organiser)
    mend_record(record, text, actor=organiser)
    submit_record(f"Notes by {NAME}, unreadable", actor=organiser)
    sheet = f"game_id,date,game,player,score,player_id\n1,2024-03-01,Azul,{NAME},9,xantippe@example.org\n"
    sheet += "1,2024-03-01,Azul,Ana,7,2\n"
    imports.start(imports.upload("Xantippe.csv", sheet.encode(), actor=organiser), actor=organiser)
    ratings, points = ratings_of(club), sorted(evening.points.values())
    assert SourceId.objects.exists()
    imports.upload("Xantippe.csv", sheet.replace("03-01", "03-02").encode(), actor=organiser)
    Token.objects.create(club=club, name="Xantippe's phone", digest="0", role=Role.READER)
    Job.objects.create(
        club=club, state="done", error=f"{NAME} twice", payload={"names": [NAME]}, result={"a": NAME}
    )
    words = ["zebedee", "quill", "xantippe"]
    assert all(word in whole_database() for word in words)

    erase_player(person, actor=organiser)

    assert ratings_of(club) == ratings
    assert not [word for word in words if word in whole_database()]
    assert sorted(evening.points.values()) == points
    assert person.entrants.get().status == "withdrawn"
    assert person.seats.count() == 4
    assert client.get(path).status_code == 404
    verdict = notation.verify(Record.objects.get(pk=record.pk).text)
    assert (verdict.status.value, verdict.fingerprint) == ("verified", record.fingerprint)
    assert verdict.record.players == (f"Former player {person.pk[:4]}", "Ana")
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        for file in database.parent.glob(f"{database.name}*"):
            assert b"antippe" not in file.read_bytes()


def test_every_text_column_is_searched_or_known_to_hold_no_ones_name():
    """A new column that people type into belongs in `PROSE`. Any other belongs here."""
    others = {
        # Erasing blanks or deletes these rows.
        "clubs.receipt": "request answer",
        "clubs.receiver": "channel address secret choices language",
        "clubs.notice": "kind facts lane error",
        "clubs.player": "name name_key plain_name",
        "ratings.historyline": "role",
        "ratings.milestone": "career",
        "ratings.startingrating": "federation_id",
        "transfer.chunk": "matches",
        "transfer.sourceid": "value",
        "transfer.upload": "name choices preview",
        # Names of other things, which `docs/people.md` says are kept.
        "clubs.club": "name slug time_zone language link_address",
        "clubs.user": "username password",
        "games.game": "name name_key plain_name engine_slug table_sizes",
        # Codes, ids and numbers.
        "clubs.auditline": "code subject_model subject_id",
        "clubs.job": "kind key queue language error_code",
        "clubs.link": "secret calendar_secret",
        "clubs.token": "digest",
        "clubs.permit": "site",
        "clubs.version": "value",
        "games.match": "variant import_key deal",
        "games.move": "text",
        "games.play": "variant ending_code",
        "games.practice": "starter engine_slug variant deal level origin legs hint last_action",
        "games.record": "error_code scores fingerprint",
        "games.report": "claim",
        "ratings.step": "settings",
        "tournaments.entrant": "skips half_byes",
        "tournaments.event": "variant signup_secret",
        "tournaments.penalty": "points",
        "tournaments.round": "seeds plan plan_key",
        "tournaments.roundgame": "variant",
        "tournaments.savedpreset": "settings",
        "tournaments.season": "points_by_placing attendance_points",
        "tournaments.stage": "format options",
        "tournaments.stoppedtable": "entrants deal",
        "tournaments.table": "part deal",
        "transfer.import": "counts filled event_rows aliased",
        "transfer.meaning": "name instead_of",
        "transfer.reading": "marks choices grew_from gone",
        "transfer.rowkey": "key",
        "transfer.merge": "moved entrants",
    }
    unknown = [
        str(field)
        for model in apps.get_models()
        if not model.__module__.startswith("django.")
        for field in model._meta.concrete_fields
        if isinstance(field, models.CharField | models.TextField | models.JSONField)
        and not (field.primary_key or field.choices)
        and field.name not in others.get(model._meta.label_lower, "").split()
        and field not in [prose.field for prose in PROSE]
    ]
    assert not unknown


def test_a_namesake_and_another_clubs_player_keep_their_name(organiser):
    club, other_club = organiser.club, make_club("other")
    [sam, ana], second = make_players(club, "Sam", "Ana"), add_namesake("Sam", actor=organiser)
    records = []
    for seed, player in enumerate([sam, second]):
        [match] = open_matches(make_game(club, "Zodiac Zoo"), [Lineup([player, ana])], actor=organiser)
        records.append(submit_record(record_of("Sam", "Ana", seed=seed), actor=organiser, match=match))
    records.append(submit_record(record_of("Sam", "Ana"), actor=staff(other_club)))

    erase_player(sam, actor=organiser)

    assert ["Sam" in Record.objects.get(pk=record.pk).text for record in records] == [False, True, True]
    assert find_player(club, "Sam") == second


def test_a_grown_bg_stats_file_does_not_bring_the_name_back(organiser):
    def load(plays):
        uuids = [f"{n:08d}-0000-4000-8000-000000000000" for n in range(9)]
        data = {
            "games": [{"id": 1, "uuid": uuids[0], "name": "Azul", "highestWins": True}],
            "players": [
                {"id": n, "uuid": uuids[n], "name": name} for n, name in [(1, "Xantippe"), (2, "Ana")]
            ],
            "plays": [
                {
                    "uuid": uuids[3 + day],
                    "gameRefId": 1,
                    "playDate": f"2024-01-0{day} 20:00:00",
                    "playerScores": [{"playerRefId": n, "score": str(n), "winner": n == 2} for n in (1, 2)],
                }
                for day in range(1, plays + 1)
            ],
        }
        imports.start(
            imports.upload("plays.json", json.dumps(data).encode(), actor=organiser), actor=organiser
        )
        run_jobs()

    load(1)
    erase_player(person := find_player(organiser.club, "Xantippe"), actor=organiser)
    load(2)
    assert person.seats.count() == 2
    assert "xantippe" not in whole_database()


def test_only_an_organiser_of_their_club_erases_and_twice_changes_nothing(organiser):
    [ana] = make_players(organiser.club, "Ana")
    for actor in staff(organiser.club, Role.SCORER), staff(make_club("other")), as_player(ana):
        with pytest.raises(NotAllowed):
            erase_player(ana, actor=actor)
    erase_player(ana, actor=organiser)
    erase_player(ana, actor=organiser)
    assert organiser.club.audit_lines.filter(code="player.erased").count() == 1


def penalise(evening, name, reason, actor):
    return entrants.give_penalty(evening[name], 1, reason, actor=actor)


def reasons():
    return sorted(re.sub(r"Former player \w{4}", "X", each.reason) for each in Penalty.objects.all())


def likely(player, actor):
    return {"".join(each.excerpts[0]): each.id for each in preview(player, actor=actor).likely}


def test_part_of_a_name_goes_from_whatever_concerns_them(organiser):
    season = create_season(name="The Quixley Shield", actor=organiser)
    everyone = ["Zébulon Quixley", "Ana"]
    evening = Evening(organiser, everyone, table_sizes=[2], name="Zebulon's do", season=season)
    edit_event(evening.event, actor=organiser, name="Zébulon's leaving night")
    penalise(evening, everyone[0], "Zebulon arrived late", organiser)
    penalise(evening, "Ana", "Rude to QUIXLEY", organiser)
    void_match(
        play(organiser.club, {"Ana": 1, "Ben": 2}), "Zébulon Quixley says Zebulon won", actor=organiser
    )
    person = find_player(organiser.club, everyone[0])
    assert not likely(person, organiser)

    erase_player(person, actor=organiser)

    assert reasons() == ["Rude to X", "X arrived late"]
    assert not [word for word in ("zebulon", "quixley") if word in whole_database()]


@pytest.fixture
def two_priyas(organiser):
    evening = Evening(organiser, ["Priya Nair", "Priya Shah", "Nair"], table_sizes=[3], name="Priya's night")
    penalise(evening, "Priya Nair", "Priya was late", organiser)
    penalise(evening, "Priya Nair", "priya left early", organiser)
    penalise(evening, "Priya Nair", "Rude to Nair and Priya Shah", organiser)
    penalise(evening, "Priya Shah", "Priya took a move back", organiser)
    create_token("Priya's phone", may_write=False, actor=organiser)
    return find_player(organiser.club, "Priya Nair")


def test_what_may_mean_someone_else_is_listed_and_goes_only_if_ticked(organiser, two_priyas):
    listed = likely(two_priyas, organiser)
    assert listed.keys() == {
        "Priya's night",
        "priya left early",
        "Rude to Nair and Priya Shah",
        "Priya took a move back",
        "Priya's phone",
    }
    browser, path = client_for(organiser), f"/c/meeples/players/{two_priyas.pk}/erase/"
    ticked = [listed["priya left early"], listed["Priya's phone"]]
    page = browser.post(path, {"name": "Priya", "also": ticked}).text
    assert set(re.findall(r'value="(\w+)" checked', page)) == set(ticked)
    assert "<mark>Priya</mark> was late" in page
    assert "Penalty: Priya Shah" in page
    assert "What erasing cannot reach" in page

    browser.post(path, {"name": "Priya Nair", "also": ticked})

    assert reasons() == [
        "Priya took a move back",
        "Rude to Nair and Priya Shah",
        "X left early",
        "X was late",
    ]
    assert (organiser.club.events.get().name, "Priya" in Token.objects.get().name) == ("Priya's night", False)


def test_the_api_lists_likely_mentions_and_erases_those_that_it_is_given(organiser, two_priyas):
    api, path = Api.of(organiser), f"players/{two_priyas.pk}/"
    [night] = [row for row in api.all(path + "likely-mentions/", limit=2) if row["where"] == "event"]
    assert night["excerpts"] == ["Priya's night"]
    assert api.post(path + "erase/", also=[night["id"]])["erased"]
    assert "Priya" not in organiser.club.events.get().name
    assert api.client.generic("POST", api.base + path + "erase/").status_code == 200  # it needs no body


def test_a_record_that_spells_the_name_in_escapes_loses_it(organiser):
    text = record_of("Zoë", "Ana")
    record = submit_record(text, actor=organiser)
    Record.objects.update(text=text.replace("ë", "\\u00eb"))
    assert notation.verify(Record.objects.get().text).record.players == ("Zoë", "Ana")
    erase_player(find_player(organiser.club, "Zoë"), actor=organiser)
    record.refresh_from_db()
    assert notation.verify(record.text).record.players[0].startswith("Former player")


def test_what_is_written_or_renamed_during_the_slow_search_goes_too(organiser, monkeypatch):
    match = play(organiser.club, {"Xantippe Quill": 2, "Ana": 1})
    person, search = find_player(organiser.club, "Xantippe Quill"), Search.cells
    meanwhile = [
        lambda: dispute_report(match.reports.get(), "Xantippe miscounted", actor=organiser),
        lambda: audit.log(organiser, "match.edited", match, after={"note": "Quill left"}),
    ]

    def slow_search(self):
        found = search(self)
        while meanwhile:
            meanwhile.pop()()
        return found

    monkeypatch.setattr(Search, "cells", slow_search)
    erase_player(person, actor=organiser)
    assert Objection.objects.get().text.endswith(" miscounted")
    assert not [word for word in ("xantippe", "quill") if word in whole_database()]

    [person] = make_players(organiser.club, "Old Name")
    meanwhile.append(lambda: rename_player(person, "Zebulon", actor=organiser))
    create_token("Zebulon's phone", may_write=False, actor=organiser)
    erase_player(person, actor=organiser)
    assert "zebulon" not in whole_database()


@pytest.mark.django_db(transaction=True)
def test_an_objection_that_waits_for_the_erasures_lock_loses_the_name(organiser, monkeypatch):
    report = play(organiser.club, {"Xantippe Quill": 2, "Ana": 1}).reports.get()
    rewrite, sent = Redactor.rewrite, []

    def object_to_it():
        try:
            dispute_report(report, "Xantippe miscounted", actor=organiser)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as tablemate:

        def rewrite_while_they_object(*arguments):
            if not sent:
                sent.append(tablemate.submit(object_to_it))
            return rewrite(*arguments)

        monkeypatch.setattr(Redactor, "rewrite", rewrite_while_they_object)
        # However slow this machine is, the pause lasts until the objection is in.
        monkeypatch.setattr(erasing, "time", SimpleNamespace(sleep=lambda seconds: sent[0].result()))
        erase_player(find_player(organiser.club, "Xantippe Quill"), actor=organiser)
    assert re.fullmatch(r"Former player \w{4} miscounted", Objection.objects.get().text)


def test_the_preview_of_an_audit_line_names_its_players(organiser):
    match = play(organiser.club, {"Ana": 2, "Xantippe Quill": 1})
    report_result(match, [Result(1, role="Xantippe's army"), Result(2)], actor=organiser)
    going = preview(find_player(organiser.club, "Xantippe Quill"), actor=organiser).going
    assert "1. Ana (Xantippe's army)" in ["".join(passage.excerpts[0]) for passage in going]


def test_the_page_lists_other_players_whose_names_hold_the_whole_name(organiser):
    ana, junior, twin, *_ = make_players(organiser.club, "Ana Li", "Ana Li Jr", "AnaLi", "Ana Lima", "Ana")
    page = client_for(organiser).get(f"/c/meeples/players/{ana.pk}/erase/")
    assert page.context["namesakes"] == [junior, twin]
    assert "which hold this one: Ana Li Jr, AnaLi." in page.text

import csv
import io
from datetime import UTC, date, datetime
from unittest.mock import patch

import openpyxl
import pytest
from django.urls import reverse

from clubs.access import Actor, Role
from clubs.errors import NotAllowed
from games.notation import verify_file
from games.services.matches import void_match
from games.services.records import submit_record
from games.services.reports import dispute_report
from ratings.selectors import Listing
from tests.factories import make_club, make_game, play, run_jobs, staff
from tests.tournaments.evenings import Evening
from tests.transfer.histories import record_of
from tournaments.services import events, seasons
from transfer.exports import files
from transfer.imports import services as imports
from transfer.results import result_rows


@pytest.fixture
def fetch(client):
    def get(name, *ids, **query):
        return client.get(reverse(f"transfer:export_{name}", args=["meeples", *ids]), query)

    return get


def table(response):
    return list(csv.reader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def imported(name, data):
    actor = staff(make_club("other"))
    imports.start(imports.upload(name, data, actor=actor), actor=actor)
    run_jobs()
    return actor.club


def without_ids(club):
    return [(*row[1:8], *row[9:]) for row in result_rows(club)]


@pytest.mark.parametrize("file_format", files.FORMATS)
def test_results_come_back_unchanged(club, fetch, file_format):
    play(club, {"=1+1": "10.5", "Jürgen": -2, "@home": 3, "'t Hart": 3}, day=date(2024, 2, 1))
    play(club, {"007": 1, 'Jo "Ace", Jr': 2}, game="-Azul", day=date(2024, 1, 2), unrated="friendly")
    data = fetch("results", format=file_format).getvalue()
    assert without_ids(imported(f"results.{file_format}", data)) == without_ids(club)


def test_a_name_is_never_a_formula(organiser, fetch):
    evening = Evening(organiser, ["=1+1", "Ben"], table_sizes=[2])
    evening.play()
    run_jobs()
    for name, *ids in ["results"], ["ratings"], ["standings", evening.event.pk]:
        sheet = openpyxl.load_workbook(io.BytesIO(fetch(name, *ids, format="xlsx").getvalue())).active
        assert [cell.data_type for row in sheet for cell in row if cell.value == "=1+1"] == ["s"]
        cells = [cell for row in table(fetch(name, *ids)) for cell in row]
        assert "'=1+1" in cells
        assert "=1+1" not in cells


def test_a_late_match_has_the_clubs_date(db, fetch):
    with patch("django.utils.timezone.now", return_value=datetime(2025, 3, 4, 5, tzinfo=UTC)):
        play(make_club(time_zone="America/Los_Angeles"), {"Ana": 2, "Ben": 1})
    run_jobs()
    assert table(fetch("results"))[1][1] == table(fetch("ratings"))[1][5] == "2025-03-03"


def test_a_rating_list_by_the_games_id_or_name(club, fetch):
    play(club, {"Ana": 1, "Ben": 2}, game="Azul", day=date(2024, 1, 1))
    play(club, {"Cy": 1, "Dai": 2})
    run_jobs()
    azul = make_game(club, "Azul")
    best = Listing(club, azul).entries()[0]
    rows = table(fetch("ratings", game=azul.pk))
    assert rows == table(fetch("ratings", game="AZUL"))
    assert [row[:2] for row in rows] == [["rank", "player"], ["1", "Ben"], ["2", "Ana"]]
    assert float(rows[1][2]) == pytest.approx(best.rating, abs=0.05)
    assert len(table(fetch("ratings"))) == 5
    assert len(table(fetch("ratings", game="", as_of="2024-01-01"))) == 3
    assert fetch("ratings", as_of="soon").status_code == 400
    assert fetch("ratings", game="Go").status_code == 404
    assert "csv or xlsx" in fetch("ratings", format="pdf").text


def test_standings_of_an_event_and_its_season(organiser, fetch):
    season = seasons.create_season(name="Spring", actor=organiser)
    settings = {"table_sizes": [2], "planned_rounds": 1, "tiebreaks": ["BH"], "date": date(2024, 5, 1)}
    evening = Evening(organiser, "AB", name='../"Café"; x=\\', season=season, **settings)
    evening.play()
    events.finish_event(evening.event, actor=organiser)

    response = fetch("standings", evening.event.pk)
    assert (
        response["Content-Disposition"] == "attachment; filename*=utf-8''caf%C3%A9-x-2024-05-01-standings.csv"
    )
    assert table(response) == [
        ["rank", "player", "points", "Buchholz"],
        ["1", "A", "1", "0"],
        ["2", "B", "0", "1"],
    ]
    assert table(fetch("season", season.pk))[1:] == [["1", "A", "10", "0", "10"], ["2", "B", "8", "0", "8"]]


def test_records_verify_and_import_again_with_their_dates(organiser, fetch):
    texts = [record_of("Ana", "Ben", seed=1, tags={"Date": "2024-01-02"}), record_of("Cy", "Ana", seed=2)]
    first, second = (submit_record(text, actor=organiser) for text in texts)
    organiser.club.matches.filter(pk=second.match_id).update(date=date(2023, 1, 1))
    dispute_report(first.report, actor=organiser)
    void_match(submit_record(record_of("Ana", "Ben", seed=3), actor=organiser).match, actor=organiser)
    submit_record(record_of("Ana", "Ben", seed=4) + " nonsense", actor=organiser)

    data = fetch("records").getvalue()

    assert [each.fingerprint for each in verify_file(io.BytesIO(data))] == [
        second.fingerprint,
        first.fingerprint,
    ]
    assert without_ids(imported("records.gamut", data)) == without_ids(organiser.club)
    assert fetch("records", game="Continuum").getvalue() == b""


def test_a_private_club_exports_nothing_to_outsiders(club):
    private = make_club("private", is_public=False)
    with pytest.raises(NotAllowed):
        files.results_file(actor=Actor(private, Role.VISITOR))
    with pytest.raises(NotAllowed):
        files.ratings_file(make_game(private), actor=staff(club))

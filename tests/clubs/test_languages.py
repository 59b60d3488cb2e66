"""Who is answered in which language. The words come from a catalogue that the tests make."""

from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import translation

from clubs import jobs, speech
from clubs.errors import Refusal
from clubs.services import clubs
from games.forms import ScoreField, SizesField
from games.models import Match
from games.services.records import submit_record
from ratings.forms import StartingRatingForm
from tests.factories import client_for, make_game, make_players, play, run_jobs
from tests.pseudo import disguised
from tests.transfer.imports.helpers import draft
from tournaments.formats.advice import on_tables
from tournaments.services import entrants, events
from tournaments.services.common import checked_points, split_points
from transfer.exports import files
from transfer.people.erasing import erase_player
from transfer.readers.text import quote

GERMAN = {"Accept-Language": "de-AT,de;q=0.9,en;q=0.5"}


@pytest.fixture
def event(owner):
    clubs.edit_club(actor=owner, is_public=True)
    made = events.create_event(actor=owner, name="Night", game=make_game(owner.club, "Zodiac Zoo"))
    entrants.enter_players(made, make_players(owner.club, "Ana", "Ben"), actor=owner)
    return made


def language_of(response):
    assert f'<html lang="{response["Content-Language"]}"' in response.text
    return response["Content-Language"]


@pytest.mark.parametrize(
    ("asked", "answered"),
    [("de-AT,en;q=0.5", "de"), ("en-US,fr;q=0.5", "en-gb"), ("sv,ja;q=0.5", "ja"), ("sv", "en-gb")],
)
def test_the_browser_chooses(db, asked, answered):
    response = Client().get("/", headers={"Accept-Language": asked})
    assert language_of(response) == answered
    assert "Accept-Language" in response["Vary"]


def test_a_readers_own_choice_comes_before_the_browsers(db):
    client = Client(headers=GERMAN)
    assert client.post("/language/", {"language": "fr", "next": "/sign-in/?a=1"}).url == "/sign-in/?a=1"
    assert language_of(client.get("/")) == "fr"
    assert client.post("/language/", {"language": "xx", "next": "//elsewhere.invalid/"}).url == "/"
    assert language_of(client.get("/")) == "fr"


@pytest.mark.parametrize(("of_the_page", "answered"), [("ja", "ja"), ("xx", "de")])
def test_a_pages_scripts_are_answered_in_its_language_if_that_is_on_offer(db, of_the_page, answered):
    response = Client().get("/sign-in/", headers={**GERMAN, "Gamut-Language": of_the_page})
    assert language_of(response) == answered


def test_what_a_room_reads_is_in_the_clubs_language(event, owner):
    client = client_for(owner)
    client.post(
        "/c/meeples/settings/", {"name": "Meeples", "time_zone": "UTC", "is_public": "on", "language": "es"}
    )
    page = event.get_absolute_url()
    spoken = [language_of(client.get(page + end, headers=GERMAN)) for end in ("", "projector/", "print/")]
    assert spoken == ["de", "es", "es"]
    assert client.get("/api/v1/clubs/meeples/").json()["language"] == "es"


def test_a_club_cannot_have_a_language_that_is_not_on_offer(owner):
    with pytest.raises(Refusal, match="language"):
        clubs.edit_club(actor=owner, language="tlh")


def test_a_kept_page_is_not_shown_to_a_reader_of_another_language(event, pseudo_language):
    address = event.get_absolute_url() + "standings/"

    def content(language):
        return Client().get(address, headers={"Accept-Language": language}).text.partition('id="live"')[2]

    pages = [content(language) for language in ("en", pseudo_language, "en", pseudo_language)]
    assert [">Standings<" in page for page in pages] == [True, False, True, False]


def test_a_job_speaks_the_language_of_whoever_started_it(club, monkeypatch):
    def refuse(job):
        raise Refusal("no", speech.with_decimal_mark(1.5))

    monkeypatch.setitem(jobs._handlers, "refusing", (refuse, jobs.DEFAULT))
    with translation.override("de"):
        jobs.enqueue("refusing", club.pk)
    jobs.enqueue("refusing", club.pk)
    while jobs.run_next():
        pass
    assert dict(club.jobs.filter(kind="refusing").values_list("language", "error")) == {
        "de": "1,5",
        "en-gb": "1.5",
    }


def test_a_stored_records_verdict_is_in_its_readers_language(owner, pseudo_language):
    text = '[White "Ana"]\n[Black "Ben"]\n\n1. e4 e5 2. Bc4 Nc6 3. Ba2 *'
    make_players(owner.club, "Ana", "Ben")
    address = submit_record(text, actor=owner).get_absolute_url()
    english, other = (
        client_for(owner).get(address, headers={"Accept-Language": code}).text
        for code in ("en", pseudo_language)
    )
    reason = "lands on White’s own pawn"
    assert f"White’s move 3, Ana: Ba2 {reason}." in english
    assert f"{disguised('White’s move 3')}, Ana: Ba2 {disguised(reason)}." in other


def test_a_refusals_sentence_is_translated_and_its_code_is_not(event, pseudo_language):
    english, other = (
        Client().get("/api/v1/clubs/meeples/events/none/", headers={"Accept-Language": code}).json()
        for code in ("en", pseudo_language)
    )
    assert other["code"] == english["code"]
    assert other["message"] != english["message"]


def test_a_file_is_the_same_in_every_language_and_its_refusal_is_not(owner, pseudo_language):
    play(owner.club, {"Ana": Decimal("2.5"), "Ben": 1})
    erase_player(owner.club.players.get(name="Ben"), actor=owner)
    run_jobs()

    def download(language, file_format):
        with translation.override(language):
            return files.results_file(None, file_format, actor=owner).response().getvalue()

    assert download(pseudo_language, "csv") == download("en-gb", "csv")
    with pytest.raises(Refusal) as refusal:
        download(pseudo_language, "doc")
    assert "must be" not in refusal.value.message


@pytest.mark.parametrize(
    ("language", "typed", "read"),
    [
        ("de", "2,5", "2.5"),
        ("de", "1,125", "1.125"),
        ("de", "1.125", "1.125"),  # as a form shows a stored score
        ("de", "25.000", None),
        ("fr", "25 000", "25000"),
        ("en-gb", "2,5", "2.5"),
        ("en-gb", "25,000", None),
    ],
)
def test_a_score_may_have_a_decimal_comma_but_is_never_misread_by_a_thousand(language, typed, read):
    with translation.override(language):
        if read:
            assert ScoreField().clean(typed) == Decimal(read)
        else:
            with pytest.raises(ValidationError):
                ScoreField().clean(typed)


def test_points_and_ratings_may_have_a_decimal_comma(club):
    with translation.override("de"):
        assert checked_points("0,5") == "0.5"
        assert StartingRatingForm.base_fields["rating"].clean("1850,5") == 1850.5
        with pytest.raises(Refusal):
            checked_points("30.000")


def test_figures_may_be_typed_on_a_japanese_keyboard():
    typed = ["４５０００", "－１０００", "ー1000", "▲１．５", "３½"]
    assert list(map(ScoreField().clean, typed)) == [45000, -1000, -1000, -1.5, 3.5]
    assert list(map(checked_points, split_points("４０　１０　ー１０　▲２０"))) == ["40", "10", "-10", "-20"]
    assert (SizesField().clean("４、３"), SizesField().clean("３～５")) == ([4, 3], [5, 4, 3])
    assert StartingRatingForm.base_fields["rating"].clean("１８５０．５") == 1850.5


def test_lists_and_ordinals_in_english():
    assert [speech.all_of("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert list(map(speech.ordinal, [1, 2, 3, 4, 11, 12, 21, 113])) == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "12th",
        "21st",
        "113th",
    ]


def test_figures_with_decimal_commas_are_parted_by_semicolons():
    with translation.override("de"):
        assert speech.numbers_in_a_row(map(speech.with_decimal_mark, [3, 1.5, 0])) == "3; 1,5; 0"


def test_a_list_inside_a_sentence_is_parted_as_the_language_does():
    with translation.override("ja"):
        assert on_tables(7, [4, 3]).message == "7人：4人卓×1、3人卓×1。"


def test_a_quoted_cell_and_a_matchs_title_follow_the_language(club):
    match = Match(game=make_game(club, "Go"), date=date(2025, 3, 4))
    with translation.override("de"):
        assert (quote("Ana"), str(match)) == ("„Ana“", "Go, 4. März 2025")


def test_a_preview_says_in_words_why_a_match_is_unrated(organiser):
    import_ = draft(organiser.club, "Date,Winner,Loser\n2025-03-07,Ana,Guest\n")
    page = client_for(organiser).get(import_.get_absolute_url()).text
    assert "too few named players (1)" in page
    assert '<span class="badge">too few named players</span>' in page

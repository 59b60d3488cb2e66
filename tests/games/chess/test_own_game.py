"""A club's Chess is its own game. Only a match with a record must fit the engine."""

from importlib import import_module

import pytest
from django.apps import apps
from django.utils import translation

from clubs import languages
from games.models import Game, Match
from games.services import recorder, records
from games.services.catalogue import edit_game, game_meant
from games.services.reports import report_result
from tests.api.calling import Api
from tests.factories import client_for, make_game, make_players, scores
from tests.games.chess.tables import chess_table, pgn, result_of
from tests.games.recorded import refusal_of
from tests.tournaments.evenings import Evening
from tests.tournaments.room.reading import read
from tests.transfer.imports.helpers import bring


@pytest.mark.slow
def test_a_club_without_chess_does_not_meet_it(organiser):
    make_game(organiser.club, "Catan")
    for page in "games/", "matches/new/", "recorder/", "records/new/":
        assert "chess" not in read(client_for(organiser), f"/c/meeples/{page}").lower()
    make_game(organiser.club, "Chess")
    assert "Chess" in read(client_for(organiser), "/c/meeples/recorder/")


def test_a_program_adds_renames_and_plays_it_as_it_always_could(organiser):
    api = Api.of(organiser)
    game = api.post("games/", name="CHESS", scoring="places", table_sizes=[4])
    assert (game["name"], game["scoring"], game["engine"]) == ("CHESS", "places", None)
    assert game["record_engine"] == {"slug": "chess", "variants": ["standard"], "player_counts": [2]}
    four = make_players(organiser.club, "Ana", "Ben", "Cy", "Dai")
    seats = [{"player": player.pk, "side": 1 + at % 2, "rank": 1 + at % 2} for at, player in enumerate(four)]
    match = api.post("matches/", game=game["id"], variant="Bughouse", seats=seats)
    assert (match["variant"], match["state"]) == ("Bughouse", "confirmed")
    assert api.post("matches/", game=game["id"], seats=seats[:2])["variant"] == ""
    event = api.post("events/", name="Bugs", game=game["id"], variant="Bughouse", table_sizes=[4])
    assert (event["variant"], event["table_sizes"]) == ("Bughouse", [4])

    renamed = api.patch(f"games/{game['id']}/", name="Schach", scoring="highest")
    assert (renamed["name"], renamed["scoring"]) == ("Schach", "highest")
    assert Match.objects.get(pk=api.post("records/", text=pgn())["match"]).game_id == game["id"]
    assert api.post("games/", name="Chess")["id"] != game["id"]


@pytest.mark.slow
def test_a_game_that_is_imported_or_renamed_as_chess_gains_records(organiser):
    rows = "".join(f"1,2025-01-05,chess,Four Player,{name},{rank}\n" for rank, name in enumerate("ABCD", 1))
    bring(organiser.club, "Match,Date,Game,Variant,Player,Rank\n" + rows, game="")
    match = Match.objects.get()
    assert (match.game.name, match.game.engine.slug, match.variant) == ("chess", "chess", "Four Player")

    edit_game(match.game, name="Four-handed", scoring="places", actor=organiser)
    other = make_game(organiser.club, "Blitz")
    assert not other.engine
    edit_game(other, name="Chess", scoring=other.scoring, actor=organiser)
    assert Game.objects.get(pk=other.pk).engine.slug == "chess"


@pytest.mark.parametrize("language", dict(languages.on_offer()))
def test_it_is_chess_under_its_name_in_any_language(organiser, language):
    with translation.override(language):
        game = make_game(organiser.club, translation.gettext("Chess"))
    make_players(organiser.club, "Ana", "Ben")
    assert records.submit_record(pgn(), actor=organiser).match.game == game


@pytest.mark.slow
def test_its_name_in_another_language_means_the_game_that_the_club_has(club):
    schach, rows = make_game(club, "Schach"), "2025-01-05,Chess,Ana,Ben\n2025-01-06,Echecs,Ben,Ana\n"
    bring(club, "Date,Game,Winner,Loser\n" + rows, game="")
    assert [match.game for match in Match.objects.all()] == [schach, schach]
    Game.objects.filter(pk=schach.pk).update(name="Blitz", name_key="blitz", plain_name="blitz")
    assert game_meant(club, "Ajedrez") is None


def test_a_first_record_names_the_game_in_the_clubs_language(organiser):
    organiser.club.language = "fr"
    organiser.club.save()
    make_players(organiser.club, "Ana", "Ben")
    assert records.submit_record(pgn(), actor=organiser).match.game.name == "Échecs"


def test_an_upgrade_gives_the_engine_to_chess_in_another_language(club):
    upgrade = import_module("games.migrations.0009_chess_gains_records").give_chess_its_engine
    schach, go = (Game.objects.create(club=club, name=name) for name in ("Schach", "Go"))
    upgrade(apps, None)
    later = Game.objects.create(club=club, name="Ajedrez")
    upgrade(apps, None)
    slugs = dict(club.games.values_list("pk", "engine_slug"))
    assert [slugs[game.pk] for game in (schach, go, later)] == ["chess", "", ""]


def test_a_table_says_white_and_black(organiser):
    night = Evening(organiser, "AB", game="Chess", table_sizes=[2])
    night.publish("AB")
    [table] = Api.of(organiser).all(f"events/{night.event.pk}/tables/")
    seats = table["legs"][0]["seats"]
    assert [(seat["place"], seat["seat_name"]) for seat in seats] == [("", "White"), ("", "Black")]
    assert "A (White, opens), B (Black)" in read(
        client_for(organiser), Match.objects.get().get_absolute_url()
    ).replace(" ,", ",")


def test_bughouse_is_offered_no_record_and_takes_none(club):
    match, ana, *_ = chess_table(club, "Ana", "Ben", "Cy", "Dai", variant="bughouse")
    assert "Record the game" not in read(client_for(ana), match.get_absolute_url())
    assert refusal_of(recorder.start_recording, match, actor=ana).code == "bad-seats"
    assert refusal_of(records.submit_record, pgn(), actor=ana, match=match).code == "other-players"


@pytest.mark.parametrize(
    ("scoring", "scores"), [("highest", [1, 0]), ("lowest", [None] * 2), ("places", [None] * 2)]
)
def test_blitz_takes_a_record_whose_winner_wins_under_any_scoring(organiser, scoring, scores):
    match, *_ = chess_table(organiser.club, variant="blitz", scoring=scoring)
    records.submit_record(pgn(), actor=organiser, match=match)
    assert result_of(match) == [("Ana", 1, scores[0]), ("Ben", 2, scores[1])]
    assert Match.objects.filter(verified=True, variant="blitz").exists()


def test_a_draw_shows_as_a_half_each(organiser):
    match, _ana, _ben = chess_table(organiser.club)
    report_result(match, scores("0.5", "0.5"), actor=organiser)
    for path in match.get_absolute_url(), "/c/meeples/matches/":
        assert read(client_for(organiser), path).count("½") == 2

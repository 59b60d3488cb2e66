import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import MULTIPART_CONTENT

from games import notation
from games.engines import get_engine
from tests.api.calling import Api
from tests.factories import as_player, make_game, make_players, play

ZOO = notation.random_record(get_engine("Zodiac Zoo"), ["Ana", "Ben"], seed=1)


@pytest.fixture
def phones(club):
    return [Api.of(as_player(player)) for player in make_players(club, "Ana", "Ben", "Cy")]


def seats_of(match):
    return [(seat["name"], seat["rank"], seat["score"]) for seat in match["seats"]]


def test_a_scorers_casual_match_counts_at_once(api):
    ana, ben = (api.post("players/", name=name)["id"] for name in ("Ana", "Ben"))
    golf = api.post("games/", name="Golf", scoring="lowest")
    seats = [{"player": ana, "score": 71.5}, {"player": None, "score": 90}, {"player": ben, "score": 68}]
    match = api.post("matches/", game=golf["id"], seats=seats, date="2020-02-29")
    assert (match["state"], match["date"], match["event"]) == ("confirmed", "2020-02-29", None)
    assert seats_of(match) == [("Ana", 2, 71.5), ("Guest", 3, 90), ("Ben", 1, 68)]
    assert api.all("matches/") == [match]


def test_a_players_report_waits_for_a_tablemate(club, phones):
    ana, ben, cy = phones
    seats = [{"player": ana.get("me/")["player"], "rank": 1}, {"player": ben.get("me/")["player"]}]
    match = ana.post("matches/", game=make_game(club).pk, seats=seats)
    [report] = ben.all(f"matches/{match['id']}/reports/", state="pending")
    confirm = f"reports/{report['id']}/confirm/"
    assert match["state"] == "reported"
    assert ana.refused("post", confirm) == (403, "own-report")
    assert cy.refused("post", confirm) == (403, "not-seated")
    assert ben.post(confirm)["state"] == "confirmed"
    assert seats_of(cy.get(f"matches/{match['id']}/")) == [("Ana", 1, None), ("Ben", 2, None)]


def test_a_dispute_goes_to_a_scorer_who_corrects_the_result(api, club, phones):
    match = f"matches/{play(club, {'Ana': 10, 'Ben': 7}).pk}/"
    [report] = api.all(match + "reports/")
    assert (
        phones[1].post(f"reports/{report['id']}/dispute/", reason="Miscounted")["objection"] == "Miscounted"
    )
    assert len(api.all("matches/", disputed=True)) == 1
    api.post(match + "reports/", results=[{"score": 6}, {"score": 7}], reason="Recounted")
    assert seats_of(api.get(match)) == [("Ana", 2, 6), ("Ben", 1, 7)]
    assert api.all("matches/", disputed=True) == []


def test_editing_voiding_and_restoring(api, club):
    match = f"matches/{play(club, {'Ana': 10, 'Ben': 7}).pk}/"
    players = [player.pk for player in make_players(club, "Cy", "Ana")]
    edited = api.patch(match, date="2021-01-01", unrated="friendly", players=players)
    assert (edited["date"], edited["unrated"]) == ("2021-01-01", "friendly")
    assert seats_of(edited) == [("Cy", 1, 10), ("Ana", 2, 7)]
    assert api.post(match + "void/", reason="Twice")["state"] == "void"
    assert api.post(match + "restore/")["state"] == "confirmed"


def test_a_record_comes_as_text_or_as_a_file_and_only_once(api, phones):
    file = SimpleUploadedFile("zoo.gamut", ZOO.encode("utf-16"))
    response = phones[0].send("post", "records/", {"text": file}, content_type=MULTIPART_CONTENT)
    record = response.json()
    assert (response.status_code, record["verdict"], record["problem"]) == (201, "verified", None)
    phones[1].post(f"reports/{record['report']}/confirm/")
    match = api.get(f"matches/{record['match']}/")
    assert match["verified"]
    assert tuple(seat["score"] for seat in match["seats"]) == notation.verify(ZOO).scores
    assert api.refused("post", "records/", {"text": ZOO}) == (409, "already-submitted")
    assert api.refused("post", "records/", {"text": ZOO + " " * notation.MAX_BYTES}) == (400, "too-large")


def test_a_faulty_record_is_kept_and_mended(api):
    record = api.post("records/", text=notation.replace_move(ZOO, 1, 3, "nonsense"))
    path = f"records/{record['id']}/"
    assert (record["verdict"], record["problem"]["move"], record["match"]) == ("unreadable", 3, None)
    assert api.refused("patch", path, {"text": ZOO, "revision": 7}) == (409, "record-changed")
    assert api.patch(path, text=ZOO, revision=0)["verdict"] == "verified"
    assert api.refused("delete", path) == (409, "record-verified")


def test_a_game_is_recorded_move_by_move(api, club):
    [zoo] = api.all("games/", q="zodiac")
    game = api.post("recordings/", game=zoo["id"], players=[p.pk for p in make_players(club, "Ana", "Ben")])
    path, opening = f"recordings/{game['id']}/", game["legal_moves"]
    assert api.post(path + "move/", move=opening[0], revision=0)["steps"][0]["move"] == opening[0]
    assert api.refused("post", path + "move/", {"move": opening[1], "revision": 0}) == (409, "record-changed")
    game = api.post(path + "undo/", revision=1)
    assert game["legal_moves"] == opening
    while not game["finished"]:
        game = api.post(path + "move/", move=game["legal_moves"][0], revision=game["revision"])
    record = api.post(path + "finish/", revision=game["revision"])
    assert (record["verdict"], record["scores"]) == ("verified", game["scores"])

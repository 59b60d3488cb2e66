from random import Random

from clubs import sweeper
from games.practice import services
from tests.api.calling import Api
from tests.factories import let_computer_think
from tests.games.practice.helpers import finished_record


def test_a_program_plays_a_game_by_its_hints(organiser, monkeypatch):
    monkeypatch.setattr(services, "SystemRandom", lambda: Random(7))
    api = Api.of(organiser)
    game = api.post("practice/", engine="zodiac-zoo", variant="small", seat=2, level="hard")
    path = f"practice/{game['id']}/"
    assert (game["awaits"]["what"], game["awaits"]["state"]) == ("move", "no-worker")
    assert api.refused("post", path + "move/", {"revision": 0, "move": "1@a1n"}) == (409, "not-your-turn")
    sweeper.sweep()
    assert api.post(path + "retry/")["awaits"]["state"] == "thinking"
    let_computer_think()
    while not (game := api.get(path))["finished"]:
        assert (game["turn"], game["ranks"], game["hint"], game["awaits"]) == (2, None, None, None)
        assert api.post(path + "hint/", revision=game["revision"])["awaits"]["what"] == "hint"
        let_computer_think()
        api.post(path + "move/", revision=game["revision"], move=api.get(path)["hint"])
        let_computer_think()
    assert game["ranks"][game["scores"].index(max(game["scores"]))] == 1
    assert Api(organiser.club).get(path) == game
    assert not api.post(path + "undo/", revision=game["revision"])["finished"]
    assert api.get("matches/")["results"] == api.get("jobs/")["results"] == []


def test_a_hint_on_a_finished_record(organiser):
    api, record = Api.of(organiser), finished_record(organiser.club)
    game = api.post("practice/from/", record=record.pk, at=3, hint=True)
    let_computer_think()
    assert (game["seat"], len(game["steps"])) == (2, 3)
    assert [line.split(" put ")[0] for line in game["told"]] == ["Player", "Computer"]
    assert api.get(f"practice/{game['id']}/")["hint"] in record.replay.positions[3].state.legal_moves()
    assert api.refused("post", "practice/from/", {"record": record.pk, "at": 999}) == (400, "bad-position")
    assert api.refused("post", "practice/", {"engine": "Catan"}) == (400, "no-engine")

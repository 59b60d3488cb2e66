"""Programs that play at a distance, each with a player's link."""

from tests.api.calling import Api
from tests.factories import as_player, make_game, make_players
from tests.games.distance.games import begun, fixed_deal, invitation, let_pass


def test_two_programs_play_a_whole_game(club):
    players = make_players(club, "Ana", "Ben")
    ana, ben = programs = [Api.of(as_player(player)) for player in players]
    game = make_game(club, "Zodiac Zoo").pk
    ana.post("plays/", game=game, variant="small", players=[player.pk for player in players])
    [invited] = ben.all("plays/", player=players[1].pk, state="invited")
    assert (invited["awaited"], invited["your_move"], invited["turn"]) == ([2], False, None)
    address = f"plays/{invited['id']}/"
    with fixed_deal():
        play = ben.post(f"{address}accept/")
    while play["state"] == "playing":
        mover = programs[play["turn"] - 1]
        assert mover.get(address)["your_move"]
        play = mover.post(
            f"{address}move/", move=play["position"]["legal_moves"][0], revision=play["revision"]
        )
    match = Api(club).get(f"matches/{play['match']}/")
    assert (play["state"], match["state"], match["verified"]) == ("finished", "confirmed", True)
    assert [seat["score"] for seat in match["seats"]] == play["position"]["scores"]


def test_offers_claims_and_refusals(club, api):
    play, *actors = begun(club, game="Chess")
    (ana, ben), address = map(Api.of, actors), f"plays/{play.pk}/"
    opening = {"move": "e4", "revision": 0}
    assert ben.refused("post", f"{address}move/", opening) == (409, "not-your-turn")
    assert api.refused("post", f"{address}move/", opening) == (403, "not-seated")
    ana.post(f"{address}move/", **opening)
    assert ana.post(f"{address}offer/", offer="draw", revision=1)["awaited"] == [2]
    assert ben.post(f"{address}offer/decline/", offer="draw", revision=1)["offer"] == ""
    ana.post(f"{address}offer/", offer="take-back", revision=1)
    assert ben.post(f"{address}offer/accept/", offer="take-back", revision=1)["position"]["steps"] == []
    told = ana.post(f"{address}move/", move="d4", revision=2)["position"]["told"]
    assert told == ["Ana played d4: the pawn from d2 to d4."]
    let_pass(play, days=3)
    assert ana.post(f"{address}claim/", revision=3)["ending"] == {"how": "time", "loser": 2}
    assert ben.refused("post", f"{address}resign/") == (409, "not-in-play")


def test_an_invitation_is_unknown_to_outsiders(club):
    play, _ana, ben = invitation(club)
    for outsider in Api(club), Api.of(as_player(*make_players(club, "Cy"))):
        assert outsider.all("plays/") == []
        assert outsider.refused("get", f"plays/{play.pk}/")[0] == 404
    assert Api.of(ben).post(f"plays/{play.pk}/decline/")["declined_by"] == 2


def test_an_engine_names_a_game_that_the_club_lacks(club):
    players = make_players(club, "Ana", "Ben")
    ana, ids = Api.of(as_player(players[0])), [player.pk for player in players]
    for faulty in {}, {"engine": "go"}, {"engine": "chess", "game": make_game(club).pk}:
        assert ana.refused("post", "plays/", {"players": ids, **faulty}) == (400, "invalid")
    assert ana.refused("post", "plays/", {"players": [ids[0], None], "engine": "chess"})[1] == "no-computer"
    assert not club.games.filter(engine_slug="chess").exists()
    assert ana.post("plays/", engine="chess", players=ids)["game"] == club.games.get(engine_slug="chess").pk

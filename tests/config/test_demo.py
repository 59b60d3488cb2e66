from config import demo
from games.models import Match, Play, Record
from tests.games.distance.games import move, outcome
from tournaments import selectors
from tournaments.models import Event
from tournaments.selectors import fixtures


def test_the_demo_has_a_past_and_an_evening_in_progress_and_is_made_once(db, client):
    organiser, player = demo.prepare()
    finished = Event.objects.exclude(finished_at=None)
    assert finished.filter(game__name="Continuum").exists()
    recorded = Match.objects.confirmed().exclude(game__engine_slug__in=["", "chess"])
    assert {match.verified for match in recorded} == {True}
    assert Match.objects.filter(table__event=finished.get(game__name="Chess"), verified=True).count() == 3
    tonight, league = Event.objects.filter(finished_at=None)
    assert tonight.game.name == "Zodiac Zoo"
    season = selectors.overview(league)
    assert [*map(len, season.stage.groups.values())] == [5, 6]
    assert (len(fixtures.overdue(season)), len(season.tables_out)) == (1, 11)
    assert Record.objects.filter(verdict="illegal").count() == 1
    assert "Chloé Martin" in client.get("/c/demo/ratings/").text
    assert "Play Continuum now" in client.get("/c/demo/").text

    waiting = {play.game.name: play for play in Play.objects.whole() if play.on_turn.player == player.player}
    assert sorted(waiting) == ["Chess", "Zodiac Zoo"]
    move(waiting["Chess"], "Nd5")
    assert outcome(waiting["Chess"]) == ("confirmed", True, "", [1, 2])

    matches = Match.objects.count()
    assert demo.prepare() == (organiser, player)
    assert Match.objects.count() == matches

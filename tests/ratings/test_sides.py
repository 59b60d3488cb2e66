"""Matches between sides in stored lists, and the switch for games from version 1.0.0."""

import random

import pytest
from django.urls import reverse

from clubs.access import Role
from clubs.errors import NotAllowed
from games.models import Game, Match, Seat
from games.results import LOST, WON, Result
from games.services.lineups import Lineup
from games.services.matches import edit_match, void_match
from games.services.reports import report_casual
from ratings import careers, sides
from ratings.models import Milestone
from ratings.services import rebuild_club
from tests.api.calling import Api
from tests.factories import client_for, make_club, make_game, make_players, places, play, run_jobs, staff
from tests.ratings.helpers import NAMES, day, listing, old_game, play_sides, story, system, table
from tests.ratings.test_pages import text
from tests.tournaments.evenings import Evening
from tests.transfer.imports.helpers import bring, export

DOUBLES = "game_id,date,player,team,rank,unrated\n" + "".join(
    f"{number},2024-03-0{number},{name},{team},{team},{unrated}\n"
    for number, unrated in ((1, ""), (2, "teams"))
    for name, team in zip(NAMES, "1122", strict=False)
)


def evening(club, count=14):
    """Singles and doubles by turns."""
    rng = random.Random(1)
    for number in range(count):
        a, b, c, d = rng.sample(NAMES, 4)
        play_sides(club, *((f"{a} {b}", f"{c} {d}") if number % 2 else (a, c)), day=day(number))
    run_jobs()


def test_members_move_with_their_side_and_a_guest_only_holds_a_place(club):
    play_sides(club, "Ana ?", "Ben Cy")
    run_jobs()
    ratings = {name: row[0] for name, row in table(club).items()}
    assert ratings.keys() == {"Ana", "Ben", "Cy"}
    assert ratings["Ana"] - 1500 == pytest.approx(1500 - ratings["Ben"])
    assert ratings["Ana"] > 1500 > ratings["Ben"] == ratings["Cy"]


@pytest.mark.parametrize(("ranks", "reason"), [((1, 1, 2), ""), ((1, 2, 3), "teams")])
def test_teams_by_label_are_rated_only_if_each_shares_a_place(club, ranks, reason):
    lineup = Lineup(make_players(club, "Ana", "Ben", "Cy"), teams="aab")
    report_casual(make_game(club), lineup, places(*ranks), actor=system(club))
    assert Match.objects.get().unrated == reason


def test_a_rated_match_that_turns_out_to_have_one_side_is_a_tie(club):
    lineup = Lineup(make_players(club, "Ana", "Ben"), teams=["us", "Us"])
    report_casual(make_game(club), lineup, places(1, 1), actor=system(club))
    run_jobs()
    assert [record.level for _, record in listing(club).career(lineup.players[0]).rivals()] == [1]


def test_an_old_game_moves_only_when_switched_and_then_as_was_shown(club):
    game, singles, new = old_game(club), make_club("singles"), make_club("new")
    for each in club, new:
        evening(each)
    for match in club.matches.rated().with_seats():
        play_sides(singles, *map(str, match.seats.all()), day=match.date)
    run_jobs()
    assert story(club) == story(singles)

    shown = {str(each.player): each.after for each in sides.effect(game, True, actor=system(club))}
    assert story(club) == story(singles)
    sides.rate_sides(game, True, actor=system(club))
    run_jobs()
    assert story(club) == story(new)
    assert shown == {name: row[0] for name, row in table(club).items()}
    assert not play_sides(club, "Ana Ben", "Cy Dai").unrated

    sides.rate_sides(game, False, actor=system(club))
    run_jobs()
    assert story(club) == story(singles)


def test_a_match_with_sides_that_version_1_rated_keeps_its_ratings(club):
    old_game(club)
    play(club, {"Ana": 2, "Ben": 2, "Cy": 1, "Dai": 1})
    run_jobs()
    before = story(club)
    for side, rank in (1, 1), (2, 3):
        Seat.objects.filter(rank=rank).update(side=side)
    rebuild_club(club)
    run_jobs()
    assert story(club) == before


def test_an_old_games_first_team_match_offers_the_switch(club, organiser, client):
    game, match = old_game(club), play_sides(club, "Ana Ben", "Cy Dai")
    path, staff_client = reverse("ratings:team_matches", args=[club.slug, game.pk]), client_for(organiser)
    for page in match, game:
        assert path in staff_client.get(page.get_absolute_url()).text
        assert path not in client.get(page.get_absolute_url()).text
    assert "One match already played would then count" in text(staff_client.get(path))
    assert Match.objects.get().unrated == "teams"
    for _twice in range(2):
        staff_client.post(path, {"rated": "yes"})
    run_jobs()
    assert "Catan ratings Player Expected Change Rating Ana 1.5 +" in text(
        client.get(match.get_absolute_url())
    )
    with pytest.raises(NotAllowed):
        sides.rate_sides(game, False, actor=staff(club, Role.SCORER))


def test_a_team_match_put_under_the_wrong_game_is_rated_as_the_right_one_says(club):
    old, new = old_game(club, "Old"), make_game(club)
    match = play_sides(club, "Ana Ben", "Cy Dai", game="Old")
    for game, reason in (new, ""), (old, "teams"):
        edit_match(match, actor=system(club), game=game, unrated=match.unrated)
        match.refresh_from_db()
        assert match.unrated == reason


def test_the_switch_promises_a_way_back_only_where_there_is_one(club, organiser):
    client = client_for(organiser)
    path = reverse("ratings:team_matches", args=[club.slug, make_game(club).pk])
    play_sides(club, "Ana Ben", "Cy Dai")
    assert "You can switch back at any time." in text(client.get(path))
    play_sides(club, "Ana Cy", "Ben Dai", unrated="teams")
    for query, warning in ("", "also leave out one that is rated now"), ("?stop", "also rate one that is"):
        page = text(client.get(path + query))
        assert (warning in page, "at any time" in page) == (True, False)


@pytest.mark.parametrize("settings", [{"format": "partners"}, {"in_pairs": True, "table_sizes": [2]}])
def test_an_event_with_sides_says_when_its_game_leaves_them_unrated(club, organiser, client, settings):
    game, path = old_game(club), Evening(organiser, "", **settings).event.get_absolute_url()
    assert "Team matches of Catan are not rated" in text(client.get(path))
    sides.rate_sides(game, True, actor=organiser)
    assert "The matches are rated." in text(client.get(path))


def test_choosing_rated_for_one_match_of_an_old_game_says_that_it_stays_unrated(club, organiser):
    game, match = old_game(club), play_sides(club, "Ana Ben", "Cy Dai")
    client, path = client_for(organiser), reverse("games:match_edit", args=[club.slug, match.pk])
    shown = {field.name: field.value() or "" for field in client.get(path).context["form"]}
    assert "stays unrated: teams." in text(client.post(path, shown | {"unrated": ""}, follow=True))
    Game.objects.filter(pk=game.pk).update(rates_sides=True)
    shown = {field.name: field.value() or "" for field in client.get(path).context["form"]}
    assert "unrated" not in text(client.post(path, shown | {"unrated": ""}, follow=True))


def test_a_job_works_out_the_effect_on_a_long_list_and_again_after_a_change(club, organiser, monkeypatch):
    game, api = old_game(club), Api.of(organiser)
    monkeypatch.setattr(sides, "_WHILE_WAITING", 0)
    for count in 1, 2:
        play_sides(club, "Ana Ben", "Cy Dai")
        assert api.get(f"games/{game.pk}/sides-effect/")["ratings"] is None
        run_jobs()
        effect = api.get(f"games/{game.pk}/sides-effect/")
        assert (effect["matches"], effect["ratings"][0]["matches_after"]) == (count, count)
    assert api.patch(f"games/{game.pk}/", rates_sides=True)["rates_sides"]
    run_jobs()
    assert {row["name"]: row["after"] for row in effect["ratings"]} == {
        n: r[0] for n, r in table(club).items()
    }


def test_a_files_sides_are_rated_unless_it_or_the_game_says_otherwise(club):
    old_game(club, "Old")
    for game, reasons in ("Old", ["teams", "teams"]), ("New", ["", "teams"]):
        bring(club, DOUBLES, game=game, changed="add")
        assert [match.unrated for match in Game.objects.get(name=game).matches.all()] == reasons
    sides.rate_sides(make_game(club, "Old"), True, actor=system(club))
    assert bring(club, DOUBLES, game="Old").counts["matches"] == 0


def test_an_export_gives_another_club_the_same_list(club):
    evening(club)
    play_sides(club, "Ana ?", "Ben Cy Dai", roles="vwxyz", day=day(20))
    bring(other := make_club("other"), export(club))
    assert table(other) == table(club)


def test_regrouping_a_match_or_changing_its_roles_rates_it_again(club):
    match = play(club, {"Ana": 2, "Ben": 2, "Cy": 1, "Dai": 1})
    run_jobs()
    edit_match(match, sides=[1, 1, 2, 2], actor=system(club))
    run_jobs()
    ana, ben = make_players(club, "Ana", "Ben")
    assert [pk for pk, _ in listing(club).career(ana).partners()] == [ben.pk]
    edit_match(match, roles=["Witch", "", "", ""], actor=system(club))
    run_jobs()
    assert [role for role, _ in listing(club).career(ana).roles()] == ["Witch"]


def test_a_players_records_stand_beside_what_was_expected(club, organiser, client):
    api, game = Api.of(organiser), make_game(club)
    api.patch(f"games/{game.pk}/", rating_system="elo")
    play_sides(club, "Ana Ben", "Cy Dai", roles=["Spy", "", "", ""])
    play_sides(club, "Cy Dai", "Ana Ben", roles=["", "", "Spy", ""])
    run_jobs()
    [ana] = make_players(club, "Ana")
    expected = (0.5 + 1 / (1 + 10 ** (-32 / 400))) / 2  # even, and then 1516 against 1484
    for what, count in ("partners", 1), ("rivals", 2), ("results-by-role", 1):
        rows = api.all(f"players/{ana.pk}/{what}/", game=game.pk)
        assert [(row["score"], row["expected_score"]) for row in rows] == [
            (0.5, pytest.approx(expected))
        ] * count
    shown = text(client.get(ana.get_absolute_url()))
    for part in "Ben 1/2 50% 52%", "Cy 1–0–1 50% 52%", "Spy 1/2 50% 52%", "those in the Catan list":
        assert part in shown


def test_an_order_that_is_not_known_is_not_shown_as_level(club):
    ana, ben, cy = make_players(club, "Ana", "Ben", "Cy")
    report_casual(make_game(club), Lineup([ana, ben, cy]), places(1, None, None), actor=system(club))
    run_jobs()
    record = dict(listing(club).career(ben).rivals())[cy.pk]
    assert (record.met, record.tied, record.unordered) == (1, 0, 1)


def test_a_record_read_from_milestones_is_the_one_read_from_every_line(club, monkeypatch):
    monkeypatch.setattr(careers, "_EVERY", 2)
    monkeypatch.setattr(careers, "_MOST_POINTS", 4)
    evening(club, 10)
    late = [play_sides(club, "Ana Ben", "Cy", "Dai", day=day(20 + number)) for number in range(4)]
    run_jobs()
    void_match(late[1], actor=system(club))
    run_jobs()

    def records():
        lists = listing(club), listing(club, as_of=day(8))
        return [each.career(player) for each in lists for player in club.players.all()]

    with_milestones = records()
    assert Milestone.objects.all().delete()[0] >= 6
    assert with_milestones == records()


def test_the_games_page_charts_roles_with_their_intervals(club, client, organiser):
    for number in range(20):
        winner, loser = NAMES[number % 5], NAMES[(number + 1) % 5]
        play_sides(club, winner, loser, roles=["<Witch>", "Giant"], day=day(number))
    Seat.objects.update(number=None)
    run_jobs()
    response = client.get(make_game(club).get_absolute_url())
    witch, giant = Api.of(organiser).get("ratings/summary/", game=make_game(club).pk)["role_advantages"]
    assert giant["low"] < giant["points"] < giant["high"] < 0 < witch["low"] < witch["points"] < witch["high"]
    assert (response.text.count("<circle"), "<Witch>" in response.text) == (2, False)


def test_a_cooperative_games_page_counts_its_wins_and_losses(club, client):
    game, together = make_game(club, "Hanabi"), Lineup(make_players(club, "Ana", "Ben"), sides=[1, 1])
    for outcome, shown in (WON, "1 won, 0 lost"), (LOST, "1 won, 1 lost"), (WON, "2 won, 1 lost 67%"):
        match = report_casual(game, together, [Result(outcome=outcome)] * 2, actor=system(club)).match
        assert shown in text(client.get(game.get_absolute_url()))
    void_match(match, actor=system(club))
    assert "1 won, 1 lost" in text(client.get(game.get_absolute_url()))


def test_chances_take_sides_and_find_the_fairest_teams(club, client, organiser):
    api, game, players = Api.of(organiser), make_game(club), make_players(club, "A & B", "Ben", "Cy", "Dai")
    for player, rating in zip(players, (1900, 1700, 1600, 1400), strict=True):
        api.post("starting-ratings/", game=game.pk, player=player.pk, rating=rating)
    api.patch(f"games/{game.pk}/", rating_system="elo")
    asked = {"game": game.pk, "player": [player.pk for player in players]}
    first = api.get("ratings/chances/", side=[1, 1, 2, 2], **asked)["results"][0]
    win = pytest.approx(1 / (1 + 10 ** (-300 / 400)))
    assert (first["win"], first["ahead_of"]) == (win, [None, None, win, win])
    a, b, c, d = (row["side"] for row in api.get("ratings/fairest-teams/", **asked)["results"])
    assert a == d != b == c

    typed = {"game": game.pk, "player1": "A & B & Ben", "player2": "cy, dai"}
    assert "A &amp; B 1900 Ben 1700 85%" in text(
        client.get(reverse("ratings:chances", args=[club.slug]), typed)
    )
    ticked = {"game": game.pk, "teams": 2, "present": asked["player"][:3], "others": "Dai", "show": ""}
    assert "A &amp; B 1900 Dai 1400 50%" in text(
        client.get(reverse("ratings:teams", args=[club.slug]), ticked)
    )


def test_chances_and_teams_take_guests_for_newcomers(club, client):
    play_sides(club, "Ana", "Ben")
    make_players(club, "Cy", "Dai")
    run_jobs()

    def shown(page, **typed):
        return client.get(reverse(page, args=[club.slug]), {"show": "", **typed}).context["table"]

    guests = shown("ratings:chances", player1="Ana & Guest", player2="guest")
    newcomers = shown("ratings:chances", player1="Ana & Cy", player2="Dai")
    assert [each.win for each in guests] == [each.win for each in newcomers]
    teams = shown("ratings:teams", teams=2, others="Guest\nAna\nGuest\nBen")
    assert list(map(str, teams)) == ["Ana & Ben", "Guest & Guest"]

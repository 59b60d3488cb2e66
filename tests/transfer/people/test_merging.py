from datetime import date

import pytest
from django.apps import apps
from django.urls import reverse

from clubs.access import Role
from clubs.errors import Conflict, NotAllowed, Refusal
from clubs.models import Player
from clubs.services.players import find_player, rename_player
from games.services.matches import void_match
from games.services.records import submit_record
from ratings.selectors import Listing
from tests.factories import as_player, client_for, link_for, make_club, make_players, play, run_jobs, staff
from tests.tournaments.evenings import Evening
from tests.transfer.histories import contents, ratings_of, record_of
from tournaments.services import entrants
from transfer.backup.tables import OF_A_CLUB
from transfer.imports import services as imports
from transfer.people.merging import LEFT_ALONE, REPOINTED, merge_players, undo_merge

HISTORY = [("J. Smith", "Ana", 3), ("Jo Smith", "Ben", 1), ("Ben", "J. Smith", 2), ("Jo Smith", "Ana", 4)]


def play_history(club, rename=lambda name: name):
    for winner, loser, day in HISTORY:
        play(club, {rename(winner): 2, rename(loser): 1}, day=date(2024, 1, day))


def by_name(club):
    run_jobs()
    return [(str(entry.player), entry.rating, entry.matches) for entry in Listing(club).entries()]


def rows():
    return contents(OF_A_CLUB, without=["clubs.auditline", "tournaments.event"])


def merged(actor, duplicate, into):
    return merge_players(*make_players(actor.club, duplicate, into), actor=actor)


def test_every_column_that_points_at_a_player_is_repointed_or_listed():
    columns = [
        f"{model._meta.label_lower}.{field.name}"
        for model in apps.get_models()
        for field in (*model._meta.concrete_fields, *model._meta.many_to_many)
        if field.related_model is Player
    ]
    assert sorted(columns) == sorted([*REPOINTED, *LEFT_ALONE])


def test_the_ratings_become_those_of_a_club_that_never_had_the_duplicate(organiser):
    play_history(organiser.club)
    play_history(tidy := make_club("tidy"), lambda name: name.replace("J. ", "Jo "))
    assert by_name(organiser.club) != by_name(tidy)
    merged(organiser, "J. Smith", "Jo Smith")
    assert by_name(organiser.club) == by_name(tidy)


def test_the_old_name_and_the_old_link_go_on_working(organiser, client):
    club = organiser.club
    duplicate, jo = make_players(club, "J. Smith", "Jo Smith")
    path = link_for(as_player(duplicate))
    merge_players(duplicate, jo, actor=organiser)

    sheet = b"game_id,date,game,player,score\n1,2024-03-01,Catan,j.  SMITH,9\n1,2024-03-01,Catan,Ana,7\n"
    imports.start(imports.upload("results.csv", sheet, actor=organiser), actor=organiser)
    run_jobs()

    assert jo.seats.count() == 1
    assert [str(player) for player in club.players.all()] == ["Ana", "Jo Smith"]
    assert client.get(path, follow=True).context["actor"].player == jo


def test_undoing_puts_back_every_row_and_rating(organiser):
    club = organiser.club
    play_history(club)
    duplicate = find_player(club, "J. Smith")
    submit_record(record_of("J. Smith", "Ana"), actor=as_player(duplicate))
    Evening(organiser, ["J. Smith", "Ana"], table_sizes=[2], planned_rounds=1).play()
    rename_player(duplicate, "Joanna S.", actor=organiser)
    ratings, before = ratings_of(club), rows()

    merge = merged(organiser, "Joanna S.", "Jo Smith")
    assert find_player(club, "J. Smith") == merge.into
    assert not duplicate.seats.exists()
    assert not duplicate.entrants.exists()
    assert ratings_of(club) != ratings
    undo_merge(merge, actor=organiser)

    assert (ratings_of(club), rows()) == (ratings, before)
    with pytest.raises(Conflict, match="has been undone"):
        undo_merge(merge, actor=organiser)


def test_after_undoing_later_matches_stay_except_in_the_aliass_own_event(organiser):
    evening = Evening(organiser, "AB", table_sizes=[2])
    merge = merged(organiser, "A", "Z")
    casual = play(organiser.club, {"A": 1, "B": 2})
    [table] = evening.play().tables
    undo_merge(merge, actor=organiser)
    assert sorted(map(str, casual.seats.all())) == ["B", "Z"]
    assert sorted(map(str, table.match.seats.all())) == ["A", "B"]


def test_a_chain_of_merges_is_undone_from_its_end(organiser):
    for name in "ABC":
        play(organiser.club, {name: 1, "Other": 2})
    before = rows()
    first, second = merged(organiser, "A", "B"), merged(organiser, "B", "C")
    assert find_player(organiser.club, "A") == second.into
    with pytest.raises(Conflict, match="B has since been merged into C"):
        undo_merge(first, actor=organiser)
    undo_merge(second, actor=organiser)
    undo_merge(first, actor=organiser)
    assert rows() == before


def test_two_who_have_sat_at_one_table_are_not_merged_even_if_it_is_void(organiser):
    void_match(play(organiser.club, {"Ana": 1, "Ben": 2}, day=date(2024, 1, 2)), actor=organiser)
    with pytest.raises(Conflict, match=r"Ana and Ben have sat at one table \(Catan, 2 January 2024\)"):
        merged(organiser, "Ana", "Ben")


def test_two_who_were_in_one_round_are_not_merged(organiser):
    Evening(organiser, "ABCD", table_sizes=[2]).publish("AB", "CD")
    with pytest.raises(Conflict, match="both had a place in Round 1 of Club night"):
        merged(organiser, "A", "C")


def test_two_entries_in_one_event_become_one_and_two_again(organiser):
    evening = Evening(organiser, "ABCD", table_sizes=[2], planned_rounds=2)
    evening.publish("AB", "CD")
    evening.score_all()
    entrants.withdraw(evening["A"], actor=organiser)
    evening.enter("Back")
    entrants.keep_apart(evening["Back"], evening["B"], actor=organiser)
    evening.play()
    entrants.give_penalty(evening["Back"], "1/4", actor=organiser)
    points, before = evening.points, rows()

    merge = merged(organiser, "Back", "A")

    assert evening.points["A"] == points["A"] + points["Back"]
    assert sorted(evening.points) == [*"ABCD"]
    assert evening["A"].status == "present"
    undo_merge(merge, actor=organiser)
    assert rows() == before


def test_someone_checked_in_twice_is_drawn_once(organiser):
    evening = Evening(organiser, "ABCDE", table_sizes=[2])
    assert evening.draw().byes
    merged(organiser, "E", "A")
    assert not evening.state.draft
    assert len(evening.draw().entries) == 4


def test_who_may_merge_whom(organiser):
    ana, ben, cy = make_players(organiser.club, "Ana", "Ben", "Cy")
    [stranger] = make_players(make_club("other"), "Ana")
    for pair, actor in [
        ((ana, ben), staff(organiser.club, Role.SCORER)),
        ((ana, stranger), organiser),
        ((stranger, ana), organiser),
    ]:
        with pytest.raises(NotAllowed):
            merge_players(*pair, actor=actor)
    with pytest.raises(Refusal, match="two different players"):
        merge_players(ana, ana, actor=organiser)
    merge = merge_players(ana, ben, actor=organiser)
    with pytest.raises(Conflict, match="has been merged"):
        merge_players(cy, ana, actor=organiser)
    with pytest.raises(NotAllowed):
        undo_merge(merge, actor=staff(stranger.club))
    url = reverse("transfer:merge", args=["meeples", ben.pk])
    assert client_for(organiser).post(url, {"duplicate": stranger.pk}).status_code == 404


def test_a_twin_without_the_accents_is_offered_first(organiser):
    zoe, twin, ana = make_players(organiser.club, "Zoé", "Zoe", "Ana")
    page = client_for(organiser).get(f"/c/meeples/players/{zoe.pk}/merge/").context["page"]
    assert list(page) == [twin, ana]

"""A file that comes again, the same, grown or changed."""

import datetime as dt
import json

import pytest

from clubs.access import Actor
from clubs.services.players import find_player, rename_player
from games.services.matches import void_match
from games.services.reports import report_result
from tests.factories import play, run_jobs, scores
from transfer.imports import services

from .helpers import LOG, bring, export, players, preview, results

ORIGINAL = ["Ana Ben Cy", "Ben Ana", "Ben Ana", "Cy Ana"]


def figures(counts):
    return counts["matches"], counts["known"], counts["changed"]


def test_only_what_is_new_is_added_and_equal_matches_all_stay(club):
    bring(club)
    assert figures(bring(club).counts) == (0, 4, 0)
    assert figures(bring(club, LOG + "2025-03-14,5,9,\n2025-03-28,1,2,3\n").counts) == (2, 4, 0)
    assert results(club) == ["Ana Ben Cy", *["Ben Ana"] * 3, "Cy Ana", "Cy Ben Ana"]


def test_a_sheet_s_ids_restart_in_every_file(club):
    bring(club, "id,date,1st,2nd\n1,2025-03-07,Ana,Ben")
    bring(club, "id,date,1st,2nd\n1,2025-03-14,Ben,Ana")
    assert results(club) == ["Ana Ben", "Ben Ana"]


def test_a_match_entered_by_hand_or_in_another_layout_is_known(club):
    play(club, {"Ben": 9, "Ana": 5}, day=dt.date(2025, 3, 14))
    assert figures(bring(club).counts) == (3, 1, 0)
    assert figures(bring(club, "date,1st,2nd,3rd\n2025-03-07,Ana,Ben,Cy").counts) == (0, 1, 0)


def test_an_old_file_brings_back_nothing_that_the_club_has_put_right(club, organiser):
    bring(club)
    first, second, *_ = club.matches.all()
    report_result(first, scores(1, 2, 3), actor=organiser)
    void_match(second, actor=organiser)
    rename_player(find_player(club, "Ben"), "Benedict", actor=organiser)
    club.players.filter(name="Cy").update(name="", name_key="", plain_name="", erased=True)
    before = export(club)
    assert figures(bring(club).counts) == (0, 4, 0)
    assert (export(club), players(club)) == (before, ["Former player", "Ana", "Benedict"])


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("10,7,4", "10,7,12", ["Cy Ana Ben", *ORIGINAL[1:]]),
        ("10,7,4", "10,7,", ["Ana Ben", *ORIGINAL[1:]]),
        ("3,,8", "3,8,", [*ORIGINAL[:3], "Ben Ana"]),
        ("2025-03-21", "2025-03-01", ["Cy Ana", *ORIGINAL[:3]]),
        ("5,9,\n2025-03-21", "9,5,\n2025-03-21", ["Ana Ben Cy", "Ben Ana", "Ana Ben", "Cy Ana"]),
    ],
)
def test_a_changed_row_is_offered_as_a_correction_that_can_be_undone(club, old, new, expected):
    bring(club)
    before, changed = export(club), LOG.replace(old, new)
    if new == "2025-03-01":
        changed += "2025-03-28,,,1\n"
    assert preview(club, changed)["counts"]["changed"] == 1
    ids = set(club.matches.values_list("pk", flat=True))
    correction = bring(club, changed, changed="correct")
    assert results(club)[:4] == expected
    assert ids <= set(club.matches.values_list("pk", flat=True))
    assert figures(preview(club, changed)["counts"])[::2] == (0, 0)
    services.undo(correction, actor=Actor.system(club))
    run_jobs()
    assert export(club) == before


def test_a_changed_row_is_left_alone_unless_it_is_chosen(club):
    bring(club)
    changed = LOG.replace("10,7,4", "10,7,12")
    assert figures(bring(club, changed).counts) == (0, 3, 1)
    assert results(club) == ORIGINAL
    bring(club, changed, changes={club.matches.first().pk: "add"})
    assert results(club) == [ORIGINAL[0], "Cy Ana Ben", *ORIGINAL[1:]]


def test_a_rolling_file_s_new_rows_are_not_taken_for_the_rows_that_it_dropped(club):
    bring(club, "date,1st,2nd\n2025-03-01,Ana,Ben\n2025-03-02,Cy,Ben")
    assert figures(bring(club, "date,1st,2nd\n2025-03-02,Cy,Ben\n2025-03-03,Ana,Ben").counts) == (1, 1, 0)


def test_a_club_s_own_export_can_be_edited_and_brought_back(club):
    play(club, {"Ana": 10, "Ben": 7})
    bring(club, export(club).replace(",10,1,", ",6,2,").replace(",7,2,", ",7,1,"), changed="correct")
    assert results(club) == ["Ben Ana"]


def bg_stats(plays, names=("Sam", "Sam")):
    people = [{"id": n, "uuid": f"player-uuid-{n}", "name": name} for n, name in enumerate(names)]
    logged = [
        {
            "uuid": uuid,
            "gameRefId": 1,
            "playDate": "2025-03-07 19:00:00",
            "playerScores": [
                {"playerRefId": n, "winner": n == winner} for n in sorted((0, 1), reverse=uuid > "a")
            ],
        }
        for uuid, winner in plays.items()
    ]
    return json.dumps({"players": people, "games": [{"id": 1, "name": "Azul"}], "plays": logged})


def test_plays_and_players_are_known_by_their_uuids(club):
    bring(club, bg_stats({"a": 0}))
    assert figures(bring(club, bg_stats({"b": 0}, names=("Samuel", "Sam"))).counts) == (1, 0, 0)
    assert results(club) == ["Sam Sam (2)"] * 2
    assert figures(bring(club, bg_stats({"a": 1, "b": 0}), changed="correct").counts) == (0, 1, 1)
    assert results(club) == ["Sam (2) Sam", "Sam Sam (2)"]


def test_a_voided_match_does_not_return_under_a_player_s_new_name(club, organiser):
    bring(club)
    void_match(club.matches.first(), actor=organiser)
    rename_player(find_player(club, "Ben"), "Benedict", actor=organiser)
    assert figures(bring(club, LOG.replace("Ben", "Benedict")).counts) == (0, 4, 0)


def test_a_name_respelt_in_every_row_does_not_double_the_history(club):
    bring(club)
    assert figures(bring(club, LOG.replace("Ana", "Anna") + "2025-03-28,1,2,3\n").counts) == (1, 0, 4)


def test_the_same_scores_won_the_other_way_round_are_corrections(club):
    bring(club)
    assert figures(bring(club, scoring="lowest", changed="correct").counts) == (0, 0, 4)
    assert results(club) == ["Cy Ben Ana", "Ana Ben", "Ana Ben", "Ana Cy"]


def test_another_table_s_log_of_the_same_days_is_new_unless_the_same_people_met(club):
    bring(club)
    assert figures(bring(club, "Date,Ana,Ben,Cy\n2025-03-07,,1,6\n2025-03-14,8,,2").counts) == (2, 0, 0)
    assert figures(bring(club, "Date,Ana,Ben,Cy\n2025-03-07,1,7,6\n2025-03-14,8,2,").counts) == (0, 0, 2)


def test_equal_matches_of_a_day_are_counted_together_wherever_they_stand_in_the_file(club):
    bring(club, "Date,Ana,Ben\n2025-03-14,5,9\n2025-03-07,5,9\n2025-03-14,7,6\n2025-03-14,5,9\n")
    keys = [key.split("#") for key in club.matches.order_by("sequence").values_list("import_key", flat=True)]
    assert [count for _digest, count in keys] == ["1", "1", "1", "2"]
    assert keys[1][0] == keys[3][0]

"""What is most likely read rightly goes in without stopping, but not without a word."""

import pytest

from .helpers import evenings, history, log, order, orders


def doubts(read):
    pairs = zip(read.outline.headings, read.outline.doubts, strict=True)
    return {heading: doubt for heading, doubt in pairs if doubt}


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Referee", "Zed Yan Zed"),
        ("Host", "Cy Ana Ben"),
        ("Location", "Cy Ana Ben"),
        ("Picked", "Ana Cy Cy"),
        ("Cake", "Ana Ana Ben"),
        ("Visiting", "Zed Yan Xi"),
    ],
)
def test_names_that_are_left_out_are_doubted(heading, cells):
    rows = map(",".join, zip(["Ana,Ben", "Ben,Cy", "Cy,Ana"], cells.split(), strict=True))
    read = history(log(f"Winner,Loser,{heading}", *rows))
    assert list(map(order, read.matches)) == ["Ana > Ben", "Ben > Cy", "Cy > Ana"]
    assert doubts(read) == {heading: "aside"}


@pytest.mark.parametrize(
    "text",
    [
        evenings("Player,Score,First player", "Ana,5,Ben|Ben,3,Ben", "Ana,7,Ana|Ben,1,Ana"),
        log("Ana,Ben,First player", "5,3,Ben", "7,1,Ana"),
    ],
)
def test_who_began_is_doubted_in_any_layout(text):
    read = history(text)
    assert list(map(order, read.matches)) == ["Ana > Ben"] * 2
    assert doubts(read) == {"First player": "aside"}


def test_words_that_recur_across_two_columns_but_never_play_stop_nothing():
    rows = ["Ana,Ben,Good,Bad", "Ben,Ana,Bad,Good"] * 3
    assert doubts(history(log("Winner,Loser,Light,Mood", *rows))) == {"Light": "aside", "Mood": "aside"}


def test_remarks_and_places_are_not_doubted():
    assert not doubts(history(log("Winner,Loser,Notes,Venue", "Ana,Ben,Close,Pub", "Ben,Ana,Rematch,Hall")))


@pytest.mark.parametrize("heading", ["Host", "Duration"])
def test_a_known_heading_among_the_players_stops_nothing(heading):
    read = history(log(f"Ana,{heading},Ben", "7,6,5", "4,8,6"))
    assert list(map(order, read.matches)) == ["Ana > Ben", "Ben > Ana"]
    assert doubts(read) == {heading: "like_a_player"}


@pytest.mark.parametrize(
    "rows",
    [
        ("5,7,,6", ",4,8,5", "9,,3,7", "6,5,,4", "4,,6,8"),
        ("5,7,6,10", ",4,8,11", "9,,3,10", "6,5,7,12", "4,8,6,11"),
        ("5,7,4,6.2", "6,4,8,5.7", "9,5,3,7.1"),
    ],
    ids=["never absent", "always best", "alone in its fractions"],
)
def test_a_column_that_is_a_little_unlike_the_players_is_doubted(rows):
    read = history(log("Ana,Ben,Cy,Luna", *rows))
    assert doubts(read) == {"Luna": "unlike"}
    assert all("Luna" in order(match) for match in read.matches)


@pytest.mark.parametrize("rows", ["@Ana,9|@Ben,7||@Cy,5", "@Ana,9||@Ben,7|@Cy,5"])
def test_a_stray_empty_row_cuts_nobody_off(rows):
    read = history(f"Date,Player,Score|{rows}".replace("|", "\n").replace("@", "2025-03-14,"))
    assert list(map(order, read.matches)) == ["Ana > Ben > Cy"]
    assert any("follows a gap, and goes on with the match above" in note for note in read.notes)


@pytest.mark.parametrize(("third", "is_noted"), [("Cy", True), ("Ana", False)])
def test_a_gap_is_noted_unless_a_name_comes_again(third, is_noted):
    text = f"Date,Player,Score|@Ana,9|@Ben,7||@{third},5|@Dov,3"
    read = history(text.replace("|", "\n").replace("@", "2025-03-14,"))
    assert len(read.matches) == 2
    assert ("Row 5 follows a gap, and starts another match." in read.notes) == is_noted


@pytest.mark.parametrize("games", [("Poker.", "Poker", "Poker"), ("Poker", "Poker.", "Poker")])
def test_a_full_stop_after_the_game_splits_no_match(games):
    (match,) = history(evenings("Game,Player,Score", "{},Ana,9|{},Ben,7|{},Cy,5".format(*games))).matches
    assert (match.game, order(match)) == ("Poker", "Ana > Ben > Cy")


def test_a_row_that_a_slip_parts_from_its_match_is_named():
    read = history(evenings("Game,Player,Score", "Poker,Ana,9|Pokr,Ben,7|Poker,Cy,5"))
    assert any(note.startswith("Row 3 is a match of one player.") for note in read.notes)


def test_so_is_one_whose_match_number_has_a_slip():
    rows = ["1,2025-03-07,Ana,9", "11,2025-03-07,Ben,7", "1,2025-03-07,Cy,5"]
    read = history("\n".join(["Match,Date,Player,Score", *rows]))
    assert "Row 3 is a match of one player. If it is not, check its match number." in read.notes


def test_sessions_part_an_evening_and_hours_played_do_not():
    text = evenings("session_id,player,net,hours_played", "a,Ana,5,4|a,Ben,-5,3.5|b,Cy,-2,1|b,Dov,2,2")
    assert orders(text) == ["Ana > Ben", "Dov > Cy"]


def test_places_in_words_do_not_hide_the_ranks_beside_them():
    headings = ",".join(f"Player{n}_Name,Player{n}_Rank,Player{n}_Position" for n in (1, 2, 3))
    text = log(f"Winner,{headings}", "Ana,Ana,1,Winner,Ben,3,Last,Cy,2,Runner-up")
    assert orders(text) == ["Ana > Cy > Ben"]

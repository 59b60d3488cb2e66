from functools import partial

import pytest
from django.urls import reverse
from django.utils import translation

from clubs import languages
from clubs.rosters import CATEGORIES, TEAM, Pairs, Wanted, read_roster
from ratings import starting
from tests.clubs.test_rosters import PAIRS, read
from tests.factories import client_for, make_players

COLUMNS = [TEAM, CATEGORIES, *starting.COLUMNS]


@pytest.mark.parametrize("language", dict(languages.on_offer()))
@pytest.mark.parametrize("name", ["Name", "Player"])
def test_the_headings_that_gamut_shows_are_read_back(language, name):
    with translation.override(language):
        headings = [translation.gettext(name), translation.gettext("Partner")]
        headings += [str(column.label) for column in COLUMNS]
    text = "\t".join(headings) + "\nAna Li\tBen Oke\tNorth\tU12\t1.850\t24100234"
    [pair] = read_roster(text, Wanted(COLUMNS, Pairs.EXPECTED)).listed
    assert [person.name for person in pair.people] == ["Ana Li", "Ben Oke"]
    assert [pair.shown(column) for column in COLUMNS] == [["North"], ["U12"], ["1850"], ["24100234"]]


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("Apellidos\tNombre\tJuvenil\nRuiz Díaz\tAna\tsí", "Ana Ruiz Díaz #Juvenil"),
        ("Nom;Prénom\nRoy;Léa", "Léa Roy"),
        ("姓\t名\n山田\t花子", "山田 花子"),
    ],
)
def test_a_name_in_two_columns_is_joined_in_its_usual_order(text, entry):
    assert read(text) == [entry]


def test_y_and_e_join_two_names_only_where_pairs_play():
    assert read("Ana Ruiz y Eva Paz\nZoe Gil e Inés Mur\nJohn E Smith", PAIRS) == [
        "Ana Ruiz & Eva Paz",
        "Zoe Gil & Inés Mur",
        "John E Smith",
    ]
    assert read("José Ortega y Gasset") == ["José Ortega y Gasset"]


def test_japanese_bullets_and_brackets_are_no_part_of_a_name():
    assert read("１．佐藤\n・田中\n⑤伊藤\n渡辺（初心者、学生）") == [
        "佐藤",
        "田中",
        "伊藤",
        "渡辺 #初心者 #学生",
    ]


def test_a_name_that_the_club_has_with_a_space_is_warned_of(organiser):
    make_players(organiser.club, "佐藤　太郎")
    add = partial(client_for(organiser).post, reverse("clubs:players_add", args=["meeples"]), follow=True)
    assert "already has" not in add({"roster": "佐藤 太郎\n田中"}).text
    assert "The club already has 佐藤 太郎, with other" in add({"roster": "佐藤太郎"}).text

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
    text = "\t".join(headings) + "\nAna Li\tBen Oke\tNorth\tU12\t１.８５０\t24100234"
    [pair] = read_roster(text, Wanted(COLUMNS, Pairs.EXPECTED)).listed
    assert [person.name for person in pair.people] == ["Ana Li", "Ben Oke"]
    assert [pair.shown(column) for column in COLUMNS] == [["North"], ["U12"], ["1850"], ["24100234"]]


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("Apellidos\tNombre\tJuvenil\nRuiz Díaz\tAna\tsí", "Ana Ruiz Díaz #Juvenil"),
        ("Nombre;Apellido 1;Apellido 2\nLuis;Ruiz;Díaz", "Luis Ruiz Díaz"),
        ("Primer apellido;Segundo apellido;Nombre\nRuiz;Díaz;Luis", "Luis Ruiz Díaz"),
        ("Nombre 1;Apellido 1;Nombre 2;Apellido 2\nLuis;Ruiz;Eva;Paz", "Luis Ruiz & Eva Paz"),
        ("Nombre;Pareja\nAna Ruiz;Eva Paz", "Ana Ruiz & Eva Paz"),
        ("Nom;Nombre\nLéa Roy;2", "Léa Roy"),
        ("名字\tお名前（漢字）\n山田\t花子", "山田 花子"),
        ("Nom;Prénom\nRoy;Léa", "Léa Roy"),
        ("姓\t名\n山田\t花子", "山田 花子"),
    ],
)
def test_names_in_several_columns_are_put_together_as_meant(text, entry):
    assert read(text) == [entry]


def test_y_and_e_join_two_names_only_where_pairs_play():
    assert read("Ana Ruiz y Eva Paz\nZoe Gil e Inés Mur\nJohn E Smith", PAIRS) == [
        "Ana Ruiz & Eva Paz",
        "Zoe Gil & Inés Mur",
        "John E Smith",
    ]
    assert read("José Ortega y Gasset") == ["José Ortega y Gasset"]
    assert read("José Ortega y Gasset", PAIRS, joined="name") == ["José Ortega y Gasset"]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("José Ortega y Gasset & Eva Paz", ["José Ortega y Gasset & Eva Paz"]),
        ("Player\tPartner\nJoão Costa e Silva\tEva Paz", ["João Costa e Silva & Eva Paz"]),
        ("Norte: Ana y Eva\nSur: Zoe e Inés", ["Ana & Eva @Norte", "Zoe & Inés @Sur"]),
    ],
)
def test_y_and_e_give_way_to_anything_else_that_parts_a_pair(text, entries):
    assert read(text, PAIRS) == entries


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

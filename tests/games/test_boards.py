import re
from xml.etree import ElementTree

import pytest

from games import notation
from games.boards import Scene, kits
from games.boards.registry import board_of
from games.engines import Setup, get_engine
from games.examples import EXAMPLES
from games.frames import Frame
from games.templatetags.boards import opening
from tests.games.recorded import whole_game
from tests.shared import shared_file

CONTINUUM = get_engine("continuum")


def titles(markup):
    return [title.text for title in ElementTree.fromstring(markup).iter("title")]


def pictures(element):
    """Each animal drawn in it, with the way that it faces."""
    return [
        (
            use.get("href").partition("#")[2],
            "right" if use.get("transform").startswith("matrix(-") else "left",
        )
        for use in element.iter("use")
    ]


@pytest.mark.parametrize(("game", "players"), [("Zodiac Zoo", "AB"), ("Continuum", "ABCD")])
def test_every_legal_move_has_up_to_three_taps_of_its_own_and_each_is_drawn(game, players):
    verdict = notation.verify(whole_game(game, players, seed=2))
    for position in verdict.positions[:60:3]:
        frame = Frame(verdict.record, position, recording=True, viewer=position.state.turn)
        paths = {tuple(taps) for taps in frame.taps.values()}
        assert len(paths) == len(position.state.legal_moves())
        assert not paths & {path[:depth] for path in paths for depth in range(len(path))}
        assert all(len(path) <= 3 for path in paths)
        assert frame.buttons in ([], ["pass"])


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_engine_agrees_with_each_worked_example(name):
    example = EXAMPLES[name]
    assert example.state.scores() == example.scores
    assert (example.refusal.rule if example.refusal else "") == example.broken_rule


def test_zodiac_zoo_shows_totals_winners_and_barred_spots():
    shown = titles(EXAMPLES["card"].drawing)
    assert "a2: Goat, worth 8. Chips: 7 against 6. Won by player 1." in shown
    assert "a2w: player 1's 4" in shown
    # Both Dragons, on b2 and d4, and both Horses, on b3 and c1. The spot between b2 and b3 is filled.
    barred = {title[:3] for title in titles(EXAMPLES["barred"].drawing) if title.endswith(": barred")}
    assert " ".join(sorted(barred)) == "a2e a3e b1e b1n b2e b3e b3n c1e c1n c1s c4e d3n d4e d4n"


def test_continuum_marks_the_animals_of_the_seat_in_view():
    assert "The lion on f8 and g5 scores 20." in titles(EXAMPLES["animal"].drawing)
    assert "The lion on f8 and g5 is blocked by f4." in titles(EXAMPLES["blocked"].drawing)
    assert not [title for title in titles(EXAMPLES["turned"].drawing) if title.startswith("The lion")]


@pytest.mark.parametrize(
    ("viewer", "place", "seen"),
    [
        (1, "0 -60", ("lion-head", "left")),
        (2, "-60 0", ("lion-head", "right")),
        (3, "0 60", ("zebra-head", "left")),
        (4, "60 0", ("zebra-head", "right")),
    ],
)
def test_continuum_turns_to_each_seat(viewer, place, seen):
    """The rules' example: on f8 a lion looks west for South and south for West, a zebra east and north."""
    state = CONTINUUM.start(Setup("standard", 4))
    state.play("Hlz@f8sw")
    drawing = ElementTree.fromstring(board_of(CONTINUUM).draw(Scene(state, viewer)))
    block = next(group for group in drawing if group.findtext("title", "").startswith("f8"))
    assert (block.get("transform"), len(set(pictures(block))), pictures(block)[-1]) == (
        f"translate({place})",
        4,
        seen,
    )


def test_a_folded_block_has_heads_looking_towards_their_corner_and_bodies_away():
    markup = kits.sheets_for(opening(CONTINUUM))[2].markup
    strips = {net.findtext(".//text"): pictures(net)[:4] for net in ElementTree.fromstring(markup)}
    assert len(strips) == 12
    # The zebra's corner is the middle fold, and the lion's is where the strip's ends meet.
    assert strips["Hlz"] == [
        ("lion-head", "left"),
        ("zebra-head", "right"),
        ("zebra-head", "left"),
        ("lion-head", "right"),
    ]
    assert [facing for _, facing in strips["Blz"]] == ["right", "left", "right", "left"]


@pytest.mark.parametrize(("variant", "cards", "chips"), [("standard", 25, 60), ("two-pandas", 16, 40)])
def test_a_printed_set_is_complete(client, db, variant, cards, chips):
    page = client.get("/rules/zodiac-zoo/kit/", {"variant": variant}).text
    assert (page.count("<use"), len(re.findall('class="seat-. chip"', page))) == (cards, chips)
    assert client.get("/rules/zodiac-zoo/kit/", {"variant": "huge"}).status_code == 404


@pytest.mark.parametrize(
    ("slug", "words"),
    [("zodiac-zoo", ["tape", "Cut out each card", "Cut along"]), ("continuum", ["tape", "Fold", "Glue"])],
)
def test_a_printed_set_has_its_instructions_on_the_sheets(client, db, slug, words):
    captions = re.findall("</strong> (.+?)</figcaption>", page := client.get(f"/rules/{slug}/kit/").text)
    assert len(captions) == page.count('class="sheet"')
    assert all(word in " ".join(captions) for word in words)


@pytest.mark.parametrize("slug", ["zodiac-zoo", "continuum"])
def test_a_rules_page_credits_the_diary_and_shows_its_examples(client, db, slug):
    assert f"/rules/{slug}/" in client.get("/rules/").text
    page = client.get(f"/rules/{slug}/").text
    assert "Sid Sackson collection, The Strong" in page
    assert all(example.drawing in page for example in EXAMPLES.values() if example.game == slug)
    assert client.get("/rules/catan/").status_code == 404


@pytest.mark.parametrize("slug", ["zodiac-zoo", "continuum"])
def test_a_rules_page_keeps_every_rulings_mark(client, db, slug):
    rulings = shared_file(f"rules/{slug}.md").read_text().count("**Ruling")
    assert client.get(f"/rules/{slug}/").text.count(">Ruling<") == rulings

"""What a player does, in the engines of an iPhone and of Firefox, over plain HTTP as in a club's room."""

from contextlib import ExitStack

import pytest

from games import notation
from games.boards.registry import board_of
from games.models import Record
from games.recording import Recording
from games.services import records
from tests.browser.webdriver import firefox, webkit
from tests.factories import as_player, link_for, make_game, make_players
from tests.games.recorded import whole_game
from tests.processes import wait_until
from tests.tournaments.evenings import Evening

pytestmark = pytest.mark.slow

NAMES = ("Ana", "Ben", "Cy", "Dai")
# A module cannot be run as a plain script.
CAUSE_AN_ERROR = """
    const {src} = document.querySelector("script[type=module][src*=forms]");
    document.head.append(Object.assign(document.createElement("script"), {src}));
"""


@pytest.fixture(params=[webkit, firefox], ids=lambda browser: browser.__name__)
def phone_of(request, server, tmp_path_factory):
    """Starts a browser, and opens a player's link in it. A script error fails the test."""
    phones = []

    def start(actor):
        phone = stack.enter_context(request.param(server, tmp_path_factory.mktemp("phone")))
        phones.append(phone)
        phone.open(link_for(actor))
        assert phone.run("return isSecureContext") is False
        return phone

    with ExitStack() as stack:
        yield start
        for phone in phones:
            assert phone.fault is None
            phone.run(CAUSE_AN_ERROR)
            wait_until(lambda phone=phone: phone.fault, "proof that an error would have been seen")


@pytest.fixture
def evening(transactional_db, organiser):
    """Drawn before the server starts, whose worker would race this process for the job."""
    evening = Evening(organiser, NAMES, seed=1)
    evening.publish()
    return evening


def test_a_result_is_reported_on_one_phone_and_confirmed_on_another(evening, phone_of):
    ana, ben = (phone_of(as_player(evening[name].player)) for name in ("Ana", "Ben"))
    for phone in (ana, ben):
        phone.shows("Table 1", within="h2")
    ben.run("window.hasNotReloaded = true")

    ana.tap(text="Enter the result")
    for name, score in {"Ana": "7", "Ben": "10", "Cy": "4", "Dai": "8.5"}.items():
        ana.type(f"[aria-label='Score of {name}']", score)
    ana.tap(text="Report the result")
    ana.shows("Waiting for a tablemate")

    ben.shows("Is this right?")
    ben.tap(text="Confirm")
    for phone in (ben, ana):
        phone.shows("The result counts")
    assert ben.run("return window.hasNotReloaded")

    ana.tap(text="Standings")
    ana.shows("Ben", within="table.standings")
    listed = ana.run("return [...document.querySelectorAll('.standings summary')].map(it => it.innerText)")
    assert [name.split()[0] for name in listed] == ["Ben", "Dai", "Ana", "Cy"]


def test_each_games_moves_are_tapped_taken_back_and_replayed(phone_of, club):
    ana = as_player(make_players(club, *NAMES)[0])
    make_game(club, "Chess")
    phone = phone_of(ana)

    def reaches(revision):
        phone.shows("", within=f"#recorder[data-revision='{revision}']:not(:has([data-sending]))")

    for game, players in [("Zodiac Zoo", 2), ("Continuum", 3), ("Chess", 2)]:
        recording = Recording(notation.verify(whole_game(game, NAMES[:players])))
        while len(recording.steps) > 4:
            recording.undo()
        record = records.submit_record(recording.text(), actor=ana)
        first, *_, last = recording.legal_moves()
        revision = record.revision
        phone.open(f"/c/meeples/recorder/{record.pk}/")

        tap_move(phone, recording, first)
        reaches(revision + 1)
        phone.tap(text="Undo")
        reaches(revision + 2)
        tap_move(phone, recording, last)
        reaches(revision + 3)
        recording.play(last)
        moves = [step.move for step in recording.steps]
        assert [step.move for step in Record.objects.get(pk=record.pk).replay.steps] == moves

        phone.open(record.get_absolute_url())
        phone.tap("[aria-label='Start']")
        phone.shows("Before the first move", within="#caption")
        for move in moves[:2]:
            phone.tap("[aria-label='Next move']")
            phone.shows(move, within="#caption")


def tap_move(phone, recording, move):
    for name in board_of(recording.engine).taps(recording.state, move):
        phone.tap(f".offered[data-tap='{name}']")

import re
from html import unescape
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.boards import Board
from games.boards.registry import board_of
from games.models import Record
from games.services import recorder, records
from tests.factories import as_player, client_for, make_players
from tests.games.recorded import HEADING, LAYOUT, SHORT_GAME, SLIP, whole_game, zoo_table
from tests.live import outdated

PARTIAL = {"Gamut-Live": "form"}


def words(response):
    assert response.status_code == 200
    return " ".join(re.sub("<[^>]+>", " ", response.text).split())


def test_a_file_is_verified_at_once_and_downloads_as_it_was(club):
    match, ana, _ = zoo_table(club)
    phone, address = client_for(ana), f"{match.get_absolute_url()}submit/"
    assert LAYOUT["Layout"] in phone.get(address).text
    assert "This table&#x27;s: Ana, Ben" in phone.post(address, {"text": SLIP.replace("Ben", "Cy")}).text
    upload = SimpleUploadedFile("game.gamut", (SHORT_GAME + "{très bien}").encode("utf-16"))
    page = words(phone.post(address, {"file": upload}, follow=True))
    assert "Every move is legal: Ana 8, Ben 0." in page
    assert "The final score Ana 8 Goat on a2 8 Ben 0" in page
    download = phone.get(f"{Record.objects.get().get_absolute_url()}download/")
    assert download.text == SHORT_GAME + "{très bien}"
    assert download["Content-Disposition"] == 'attachment; filename="zodiac-zoo-ana-ben.gamut"'


def test_any_move_has_an_address(club, client):
    _, ana, _ = zoo_table(club)
    address = records.submit_record(SHORT_GAME, actor=ana).get_absolute_url()
    first = words(client.get(f"{address}frame/?at=1"))
    assert "4@a2w · Ana put a 4 on a2w, by the Goat. Ana now leads on the Goat. the outer spot" in first
    assert words(client.get(f"{address}frame/?at=5")).startswith("Ana 0 Ben 0")
    assert words(client.get(f"{address}frame/?at=6")).startswith("Ana 8 Ben 0")
    for nonsense in ("", "99", "-1", "²", "9" * 5000):
        assert "Move 8, resign · Ben resigned." in words(
            client.get(address, {"at": nonsense, "view": nonsense})
        )


def test_an_illegal_record_opens_at_its_bad_move_and_only_its_players_may_mend_it(club, client):
    match, ana, ben = zoo_table(club)
    address = records.submit_record(SLIP, actor=ana, match=match).get_absolute_url()
    page = client.get(address)
    assert '<p class="reason">Move 3, Ana: 1@c4e touches the Goat' in page.text
    assert page.text.count('<rect class="fault"') == 2
    assert "Did you mean" not in page.text
    phone = client_for(ben)
    assert "Did you mean" in words(phone.get(address))
    assert Record.objects.get().text == SLIP

    overtaken = phone.post(f"{address}mend/", {"text": SHORT_GAME + "{typed}", "revision": 7})
    assert "Someone else has just changed" in overtaken.text
    assert "{typed}" in overtaken.text
    mended = phone.post(
        f"{address}mend/move/", {"leg": 1, "move": 3, "text": "1@c3e", "revision": 0}, follow=True
    )
    assert "The text as first submitted" in words(mended)
    assert client.get(f"{address}download/?first").text == SLIP


def test_a_suggested_mend_is_previewed_on_the_board_and_changes_nothing(club, client):
    match, ana, ben = zoo_table(club)
    record = records.submit_record(SLIP, actor=ana, match=match)
    phone, address = client_for(ben), record.get_absolute_url()
    link = unescape(re.search('href="([^"]+)">Preview 1@c3e', phone.get(address).text)[1])
    page = words(phone.get(link))
    assert "Move 3 would be 1@c3e instead of 1@c4e." in page
    assert "Every move is legal: Ana 8, Ben 0." in page
    assert "Ana put a 1 on c3e" in page
    assert "Ben resigned" in words(phone.get(link.replace("?", "frame/?at=8&")))
    assert Record.objects.values_list("text", "verdict").get() == (SLIP, "illegal")

    assert "would be" not in words(client.get(link))
    for nonsense in (link.replace("move=3", "move=99"), link.replace("leg=1", "leg=x"), f"{link}+%7B"):
        assert "would be" not in words(phone.get(nonsense))
    records.mend_record(record, SLIP + "{changed}", actor=ana)
    assert "would be" not in words(phone.get(link))


def test_a_mismatch_shows_the_sum_beside_the_claim(club):
    _, ana, _ = zoo_table(club)
    address = records.submit_record('[Result "9 0"]\n' + SHORT_GAME, actor=ana).get_absolute_url()
    phone = client_for(ana)
    assert "Written The engine's sum Ana 9 8 Ben 0 0" in words(phone.get(address))
    phone.post(f"{address}mend/scores/", {"revision": 0})
    assert Record.objects.get().verdict == "verified"


def test_an_unreadable_record_marks_its_line_and_its_text_stays_text(club, client):
    _, ana, _ = zoo_table(club)
    tag = "<script>alert(1)</script>"
    unreadable = records.submit_record(SHORT_GAME.replace("small", tag), actor=ana).get_absolute_url()
    assert '<li class="bad">[Variant &quot;&lt;script&gt;' in client.get(unreadable).text
    assert client.get(f"{unreadable}frame/").status_code == 404
    record = records.submit_record(
        HEADING.replace("Ben", tag) + f"{{{tag}}} 1@a1s {{{tag}}} {tag}", actor=ana
    )
    for at in range(3):
        assert tag not in client_for(ana).get(f"{record.get_absolute_url()}?at={at}").text


@pytest.mark.parametrize(("game", "players"), [("Zodiac Zoo", "AB"), ("Continuum", "ABC")])
def test_whatever_the_slip_the_page_shows_the_verdict(organiser, client, game, players):
    rng = Random(game)
    for seed in range(8):
        text = whole_game(game, players, seed).replace(" pass", "")
        at = rng.choice([found.start() + rng.randint(-1, 3) for found in re.finditer("@", text)])
        slip = text[:at] + rng.choice("123456abcdensw=x") + text[at + 1 :]
        record = records.submit_record(slip, actor=organiser)
        page = client.get(record.get_absolute_url())
        assert ('class="reason"' in page.text) == (record.verdict in ("illegal", "unreadable"))


def test_the_second_phone_is_told_and_shown_the_game_as_it_stands(club):
    match, ana, ben = zoo_table(club)
    anas, bens = client_for(ana), client_for(ben)
    address = anas.post(f"{match.get_absolute_url()}record/").url
    assert bens.get(f"{match.get_absolute_url()}record/").url == address
    bens_page = bens.get(address)
    assert not outdated(bens_page)

    anas.post(f"{address}act/", {"action": "play", "move": "4@a2w", "revision": 0})
    assert outdated(bens_page) == ["recorder"]
    late = words(
        bens.post(f"{address}act/", {"action": "play", "move": "1@a1s", "revision": 0}, headers=PARTIAL)
    )
    assert "Another phone got there first" in late
    assert "Ben to play" in late
    assert "Ana put a 4 on a2w" in late
    cys = client_for(as_player(make_players(club, "Cy")[0]))
    assert cys.post(f"{address}act/", {"action": "undo", "revision": 1}).status_code == 403

    bens.post(f"{address}act/", {"action": "play", "move": "resign", "revision": 1})
    assert "counts for nothing until it is handed in" in words(cys.get(address, follow=True))
    bens.post(f"{address}act/", {"action": "finish", "revision": 2})
    assert anas.get(address).url == match.get_absolute_url()


def test_a_casual_recording_keeps_what_was_typed_and_is_found_again(club):
    _, ana, ben = zoo_table(club)
    address, typed = (
        "/c/meeples/recorder/?game=zodiac-zoo&variant=small",
        {"player1": "Ana", "player2": "Ben", "answer": "another"},
    )
    refused = client_for(ana).post(address, {**typed, "deal_Layout": "1 2 3"})
    assert "needs 4 rows of 4 cards" in refused.text
    assert 'value="1 2 3"' in refused.text
    started = client_for(ana).post(address, typed).url
    assert started in client_for(ben).get("/c/meeples/recorder/").text


def test_a_table_shows_its_deal_as_a_board(club, client):
    match, _, _ = zoo_table(club)
    assert "a4: Tiger, worth 3." in client.get(match.get_absolute_url()).text


def test_a_game_without_a_board_is_recorded_with_buttons(club, monkeypatch):
    monkeypatch.setattr("games.boards.registry.is_built_in", lambda engine: False)
    monkeypatch.setattr("games.frames.board_of", board_of.__wrapped__)
    match, ana, _ = zoo_table(club)
    assert type(board_of.__wrapped__(match.game.engine)) is Board
    record = recorder.start_recording(match, actor=ana)
    page = client_for(ana).get(f"/c/meeples/recorder/{record.pk}/")
    assert len(re.findall('<button[^>]* data-tap="[1-4]@', page.text)) == 4 * 40
    recorder.play_move(record, "4@a2w", revision=0, actor=ana)
    assert "Move 1, 4@a2w · Ana" in words(client_for(ana).get(record.get_absolute_url()))

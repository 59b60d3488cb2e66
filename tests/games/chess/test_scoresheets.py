"""Typed scoresheets and pasted PGN: submitting, mending, replaying and downloading them."""

import io
from datetime import date

import chess.pgn
import pytest

from clubs.models import Player
from games import notation
from games.models import Match, Record
from games.services import records
from games.services.matches import void_match
from tests.api.calling import Api
from tests.factories import as_player, client_for, make_players
from tests.games.chess.tables import FOOLS_MATE, SPANISH, chess_table, pgn, result_of
from tests.games.recorded import refusal_of
from tests.tournaments.room.reading import read, words
from transfer.people.erasing import erase_player
from transfer.people.merging import merge_players

SUBMIT = "/c/meeples/records/new/"


def test_bare_moves_take_their_tables_players_and_day(organiser):
    match, *_ = chess_table(organiser.club)
    record = records.submit_record(f"{SPANISH} ½-½", actor=organiser, match=match)
    assert record.heading.tags == {"White": "Ana", "Black": "Ben", "Date": f"{match.date:%Y.%m.%d}"}
    assert result_of(match) == [("Ana", 1, 0.5), ("Ben", 1, 0.5)]
    assert "Ana · White ½ 1 Ben · Black ½" in read(client_for(organiser), match.get_absolute_url())


def test_bare_moves_without_a_table_ask_who_played(club):
    ana, _ = map(as_player, make_players(club, "Ana", "Ben"))
    phone, typed = client_for(ana), {"text": f"{FOOLS_MATE} 0-1"}
    assert "Who played?" in phone.post(SUBMIT, typed).text
    assert "Who played?" in phone.post(SUBMIT, typed | {"player1": "Ben", "player2": " "}).text
    assert not Record.objects.exists()
    phone.post(SUBMIT, typed | {"player1": "Ben", "player2": "Ana"})
    match = Match.objects.get()
    assert (match.game.name, match.variant, match.state) == ("Chess", "", "reported")
    assert [result.rank for result in match.reports.get().results] == [2, 1]


def test_the_colours_must_be_the_tables_in_either_order_of_names(organiser):
    match, *_ = chess_table(organiser.club, "Ana Reyes", "Ben Okafor")
    swapped = pgn(white="Okafor, Ben", black="Reyes, Ana")
    assert refusal_of(records.submit_record, swapped, actor=organiser, match=match).code == "other-players"
    records.submit_record(pgn(white="Reyes, Ana", black="Okafor, Ben"), actor=organiser, match=match)
    casual = records.submit_record(
        pgn(FOOLS_MATE, "0-1", "Okafor, Ben", "?", Date="1995.??.??"), actor=organiser
    )
    assert result_of(casual.match) == [("Ben Okafor", 2, 0), ("Guest", 1, 1)]
    assert (casual.match.date, Player.objects.count()) == (date(1995, 1, 1), 2)


def test_a_known_line_may_be_played_again_but_one_game_is_filed_once(organiser):
    records.submit_record(pgn(Date="2025.01.05"), actor=organiser)
    again = pgn(SPANISH.replace("O-O", "0-0"), Date="2025.01.05")
    assert refusal_of(records.submit_record, again, actor=organiser).code == "already-submitted"
    records.submit_record(pgn(white="Cy", Date="2025.01.05"), actor=organiser)
    records.submit_record(pgn(Date="2025.01.12"), actor=organiser)
    assert Match.objects.count() == 3


def test_a_scorer_puts_a_wrong_result_right_with_the_same_moves(organiser):
    match, *_ = chess_table(organiser.club)
    for result in "1-0", "0-1":
        records.submit_record(pgn(result=result), actor=organiser, match=match)
    assert result_of(match) == [("Ana", 2, 0), ("Ben", 1, 1)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "slip",
    [
        SPANISH.replace("Be7", "Be8"),
        SPANISH.replace("Bb5", "?"),
        SPANISH.replace("4. Ba4 Nf6", "4. Ba4 Nf6 Ba4 Nf6"),
    ],
)
def test_a_slip_is_mended_with_one_tap(club, slip):
    match, ana, _ = chess_table(club)
    record, phone = records.submit_record(f"{slip} 1-0", actor=ana, match=match), client_for(ana)
    offer = phone.get(record.get_absolute_url()).context["suggestions"][0]
    tap = {"revision": 0, "leg": offer.leg, "move": offer.move, "text": offer.text}
    page = phone.post(f"{record.get_absolute_url()}mend/move/", tap, follow=True).text
    record.refresh_from_db()
    assert [step.move for step in record.replay.steps] == [
        word for word in SPANISH.split() if "." not in word
    ]
    assert record.verdict == "verified"
    assert ("Black’s move 5 is now Be7." if "Be8" in slip else "White’s move") in words(page)


def test_a_missing_or_contradicted_result_is_settled_with_one_tap(organiser):
    desk = client_for(organiser)
    unfinished, mated = (
        records.submit_record(text, actor=organiser) for text in (pgn(result="*"), pgn(FOOLS_MATE))
    )
    assert "How did the game end? Ana – Ben 1–0 ½–½ 0–1" in read(desk, unfinished.get_absolute_url())
    assert "On the board Ana 1 0 Ben 0 1" in read(desk, mated.get_absolute_url())
    assert refusal_of(records.accept_scores, mated, actor=organiser, scores=(1, 0)).code == "bad-result"
    desk.post(f"{unfinished.get_absolute_url()}mend/scores/", {"revision": 0, "choice": 1})
    desk.post(f"{mated.get_absolute_url()}mend/scores/", {"revision": 0})
    assert [record.scores for record in Record.objects.filter(verdict="verified")] == [[0.5, 0.5], [0, 1]]


def test_the_replay_shows_comments_and_the_download_is_standard_pgn(organiser):
    typed = "{Board <1>} 1. e4 e5 2. Sf3!? {Dull <b> [%clk 0:03:00]} (2. f4 ef4) 2... Sc6 3. Lb5 Sf6 4. 0-0"
    record = records.submit_record(pgn(typed, Termination="time forfeit"), actor=organiser)
    desk, address = client_for(organiser), record.get_absolute_url()
    frame = desk.get(f"{address}frame/?at=3").text
    assert "Sf3!?</strong>" in frame
    assert "<q>Dull &lt;b&gt;</q>" in frame
    assert "(2. f4 exf4)" in words(frame)
    assert "Ben lost on time." in read(desk, address)

    download = desk.get(f"{address}download/")
    assert download["Content-Disposition"] == 'attachment; filename="chess-ana-ben.pgn"'
    game = chess.pgn.read_game(io.StringIO(download.text))
    assert (game.errors, game.headers["Result"], game.comments) == ([], "1-0", ["Board <1>"])
    assert " ".join(node.san() for node in game.mainline()) == "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O"
    assert [node.san() for node in game.next().next().variations] == ["Nf3", "f4"]


def test_the_api_gives_half_points_only_where_it_never_promised_whole_ones(organiser):
    api = Api.of(organiser)
    record = api.post("records/", text=pgn(SPANISH.replace("O-O", "0-0"), "*"))
    record = api.post(f"records/{record['id']}/accept-scores/", scores=[0.5, 0.5])
    assert (record["format"], record["scores"], record["exact_scores"]) == ("pgn", None, [0.5, 0.5])
    assert record["exported_text"].endswith(f"{SPANISH} 1/2-1/2\n")
    assert api.post("records/", text=pgn(FOOLS_MATE, "0-1"))["scores"] == [0, 1]


@pytest.mark.slow
@pytest.mark.parametrize("written", ["Ana White", "White, Ana"])
def test_erasing_leaves_the_game_and_nothing_that_tells_who_played(owner, written):
    match, ana, _ = chess_table(owner.club, "Ana White", "Ben")
    text = pgn(f"{SPANISH} {{Ana thinks}}", white=written, WhiteFideId="24100234", BlackElo="1500")
    record = records.submit_record(text, actor=owner, match=match)
    erase_player(ana.player, actor=owner)
    erased, label = Record.objects.get(), f"Former player {ana.player.pk[:4]}"
    assert erased.heading.tags == {
        "White": label,
        "Black": "Ben",
        "Result": "1-0",
        "WhiteFideId": "",
        "BlackElo": "1500",
    }
    assert "Ana" not in erased.text
    assert (erased.replay.status, erased.replay.fingerprint) == ("verified", record.fingerprint)


def test_a_record_under_a_merged_players_old_name_is_still_theirs_to_mend(organiser):
    match, duplicate, _ = chess_table(organiser.club, "A. Reyes", "Ben")
    record = records.submit_record(SPANISH, actor=duplicate, match=match)
    [ana] = make_players(organiser.club, "Ana Reyes")
    merge_players(duplicate.player, ana, actor=organiser)
    records.accept_scores(record, actor=as_player(ana), scores=(1, 0))
    assert (record.verdict, record.report.player) == ("verified", ana)


def test_a_mend_is_offered_and_announced_in_the_records_own_letters(club):
    match, ana, _ = chess_table(club)
    record = records.submit_record("1. e4 e5 2. Fc4 Cc6 3. Dh5 Cf5 4. Dxf7# 1-0", actor=ana, match=match)
    offers = client_for(ana).get(record.get_absolute_url()).context["suggestions"]
    [offer] = [each for each in offers if each.text == "Nf6"]
    assert offer.message.startswith("Did you mean Cf6?")
    tap = {"revision": 0, "leg": offer.leg, "move": offer.move, "text": offer.text}
    assert "Preview Cf6" in read(client_for(ana), record.get_absolute_url())
    preview = words(client_for(ana).get(record.get_absolute_url(), tap).text)
    assert "would be Cf6 instead of Cf5" in preview
    assert "Use Cf6" in preview
    page = client_for(ana).post(f"{record.get_absolute_url()}mend/move/", tap, follow=True).text
    assert "Black’s move 3 is now Cf6." in words(page)


@pytest.mark.parametrize(
    ("moves", "advice"),
    [
        ("1. Sf3 a6 2. d4 a5 3. Sd2", "Write Sbd2 or Sfd2."),
        ("1. a4 Sc6 2. a5 Sf6 3. a6 Sg8 4. axb7 Sf6 5. bxa8", "as in a8=D."),
        ("1. Sf3 Sc6 2. what", "like e4, Sf3, exd5, O-O or e8=D."),
    ],
)
def test_advice_on_how_to_write_a_move_has_the_records_own_letters(moves, advice):
    assert notation.verify(pgn(moves)).message.endswith(advice)


def test_nobody_is_asked_to_mend_the_record_of_a_void_match(organiser):
    match, ana, _ = chess_table(organiser.club)
    records.submit_record("1. e4 e4 1-0", actor=ana, match=match)
    assert "Records to mend" in read(client_for(ana), "/c/meeples/me/")
    void_match(match, actor=organiser)
    assert "Records to mend" not in read(client_for(ana), "/c/meeples/me/")

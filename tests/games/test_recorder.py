from random import Random

import pytest

from clubs.access import Actor
from clubs.errors import Conflict, NotAllowed
from clubs.models import AuditLine
from games import notation
from games.engines import PASS, get_engine
from games.models import Match, Record
from games.recording import Recording
from games.services import recorder, records
from games.services.matches import void_match
from games.services.reports import report_result
from tests.factories import as_player, at_once, make_club, make_game, make_players, scores
from tests.games.recorded import LAYOUT, refusal_of, zoo_table


def play(record, actor, *moves):
    for move in moves:
        recording = recorder.play_move(record, move, revision=record.revision, actor=actor)
    return recording


def play_out(record, actor):
    recording, rng = recorder.recording_of(record), Random(1)
    while not recording.is_finished:
        recording = play(record, actor, rng.choice(recording.legal_moves()))
    return recording


def test_a_finished_game_goes_to_its_table_and_waits_for_a_tablemate(club):
    match, ana, ben = zoo_table(club)
    record = recorder.start_recording(match, actor=ana)
    assert recorder.start_recording(match, actor=ben) == record
    lines = AuditLine.objects.count()
    recording = play_out(record, ben)
    assert AuditLine.objects.count() == lines
    assert (Record.objects.get().verdict, match.reports.count()) == ("incomplete", 0)

    recorder.finish_recording(record, revision=record.revision, actor=ana)
    record = Record.objects.get()
    assert (record.verdict, record.in_recorder, record.replay.record.deal) == ("verified", False, LAYOUT)
    assert record.match.state == Match.State.REPORTED
    assert tuple(result.score for result in record.report.results) == recording.totals
    assert (
        refusal_of(recorder.undo_move, record, revision=record.revision, actor=ana).code == "record-verified"
    )


def test_a_casual_game_becomes_a_match_only_when_handed_in(club, organiser):
    ana, ben = make_players(club, "Ana", "Ben")
    record = recorder.start_casual_recording(
        make_game(club, "Zodiac Zoo"), [ben, None], actor=as_player(ben), variant="small", unrated="friendly"
    )
    assert refusal_of(recorder.finish_recording, record, revision=0, actor=organiser).code == "not-finished"
    with pytest.raises(NotAllowed):
        play(record, as_player(ana), "resign")
    play(record, as_player(ben), "resign")
    assert not Match.objects.exists()
    recorder.finish_recording(record, revision=1, actor=organiser)
    match = Match.objects.confirmed().get()
    assert (match.variant, match.unrated, match.verified) == ("small", "friendly", True)
    assert [(seat.player, seat.rank) for seat in match.seats.all()] == [(ben, 2), (None, 1)]


def test_the_deal_is_drawn_or_entered_but_a_table_keeps_its_own(club):
    match, ana, ben = zoo_table(club)
    other = {"Layout": "1 1 2 2 / 3 3 4 4 / 5 5 6 6 / 7 7 8 8"}

    def deal_of(deal):
        players = [ana.player, ben.player]
        record = recorder.start_casual_recording(match.game, players, actor=ana, variant="small", deal=deal)
        return record.replay.record.deal

    assert deal_of(None) != deal_of(None)
    assert deal_of({"Layout": "rat rat ox ox/3 3 4 4/5 5 6 6/7 7 8 8"}) == other
    assert "3 of the Ox" in refusal_of(deal_of, {"Layout": "1 2 2 2 / 3 3 4 4 / 5 5 6 6 / 7 7 8 8"}).message
    assert refusal_of(recorder.start_recording, match, actor=ana, deal=other).code == "other-deal"


def test_only_a_playable_match_is_recorded_and_only_by_its_players(club, organiser):
    match, ana, ben = zoo_table(club)
    [cy] = make_players(club, "Cy")
    stranger = Actor.system(make_club("other"))
    assert refusal_of(recorder.start_recording, match, actor=as_player(cy)).code == "not-seated"
    assert refusal_of(recorder.start_recording, match, actor=stranger).code == "other-club"
    for game, players, code in [
        (make_game(club), [ana.player, ben.player], "no-engine"),
        (match.game, [ana.player], "bad-seats"),
        (match.game, [ana.player, ana.player], "seated-twice"),
        (match.game, [ben.player, cy], "not-seated"),
    ]:
        assert refusal_of(recorder.start_casual_recording, game, players, actor=ana).code == code
    void_match(match, actor=organiser)
    assert refusal_of(recorder.start_recording, match, actor=ana).code == "void"
    assert not Record.objects.exists()


def test_a_bad_move_is_refused_with_its_rule_and_changes_nothing(club):
    match, ana, _ = zoo_table(club)
    record = recorder.start_recording(match, actor=ana)
    assert refusal_of(recorder.undo_move, record, revision=0, actor=ana).code == "nothing-to-undo"
    play(record, ana, "4A4N", " 1@d1s ")
    refusal = refusal_of(play, record, ana, "2@d2e")
    assert (refusal.code, refusal.message[:30]) == ("same-animal", "Ana: 2@d2e touches the Tiger, ")
    for word in ("", "4@z9n", "1@a1s 2@b1s", "{", "\0"):
        assert refusal_of(play, record, ana, word).code == "bad-move"
    assert Record.objects.get().replay.record.legs == [["4@a4n", "1@d1s"]]


def test_two_phones_cannot_both_make_a_move(transactional_db):
    match, ana, ben = zoo_table(make_club())
    recorder.start_recording(match, actor=ana)
    outcomes = at_once(
        lambda: recorder.play_move(Record.objects.get(), "1@a1s", revision=0, actor=ana),
        lambda: recorder.play_move(Record.objects.get(), "2@d4n", revision=0, actor=ben),
    )
    assert {type(outcome) for outcome in outcomes} == {Recording, Conflict}
    record = Record.objects.get()
    assert (record.revision, len(record.replay.steps)) == (1, 1)


def test_a_table_that_gives_up_recording_reports_a_plain_result(club, organiser):
    match, ana, _ = zoo_table(club)
    play(recorder.start_recording(match, actor=ana), ana, "1@a1s")
    report_result(match, scores(30, 20), actor=organiser)
    assert (match.is_confirmed, match.verified) == (True, False)


def test_a_typed_record_is_carried_on_with_its_tags_and_comments(club):
    match, ana, _ = zoo_table(club)
    text = (
        f'[game "zodiac zoo"]\n[Variant "small"]\n[Site "The Crown"]\n[Player1 "ana"]\n[Player2 "Ben"]\n'
        f'[layout "{LAYOUT["Layout"]}"]\n1. 4a4n ; bold }}\n'
    )
    record = records.submit_record(text, actor=ana, match=match)
    play(record, ana, "1@d1s")
    parsed = Record.objects.get().replay.record
    assert (parsed.tag("Site"), parsed.moves[0][0].comment, record.first_text) == (
        "The Crown",
        "bold )",
        text,
    )
    second = records.submit_record(text + "2@d1s", actor=ana, match=match)
    assert refusal_of(play, second, ana, "1@b1s").code == "other-recording"


@pytest.mark.parametrize(("game", "players"), [("Zodiac Zoo", 2), ("Continuum", 3)])
def test_every_position_survives_a_reload_and_an_undo(game, players):
    """Only choices are asked for, even where a reader of the text would take the leg to be over."""
    engine, rng = get_engine(game), Random(4)
    text = notation.random_record(engine, "ABCD"[:players], seed=4)
    parsed = notation.verify(text).record
    recording = Recording(notation.verify(notation.write_record(engine, parsed.setup, parsed.players, [[]])))
    chosen = 0
    while not recording.is_finished:
        before, moves = recording.text(), recording.legal_moves()
        assert moves != [PASS]
        recording.play(move := rng.choice(moves))
        after = recording.text()
        recording = Recording(notation.verify(after))
        assert recording.text() == after
        recording.undo()
        assert (recording.text(), recording.legal_moves()) == (before, moves)
        recording.play(move)
        chosen += 1
    verdict = notation.verify(recording.text())
    assert (verdict.status, verdict.scores) == ("verified", recording.totals)
    assert len(verdict.steps) > chosen or players == 2

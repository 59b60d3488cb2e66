import datetime as dt

import pytest

from games.engines import get_engine
from games.notation import random_record, verify
from transfer.readers import UnreadableFile

from .helpers import history


def record(seed, date="2025-03-14"):
    return random_record(get_engine("Zodiac Zoo"), ["Ana", "Jürgen"], seed=seed, tags={"Date": date})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_each_record_becomes_a_match_with_the_engine_s_scores(encoding):
    later, earlier = record(1), record(2, "2025.03.01")
    matches = history(f"{later}\n{earlier}".encode(encoding)).matches
    assert [(match.date.day, match.game) for match in matches] == [(1, "Zodiac Zoo"), (14, "Zodiac Zoo")]
    assert [(seat.name, seat.seat, seat.score) for seat in matches[0].seats] == list(
        zip(["Ana", "Jürgen"], [1, 2], verify(earlier).scores, strict=True)
    )


def test_a_record_that_does_not_verify_is_a_fault():
    unfinished = record(2).rstrip().rsplit("\n", 2)[0]
    with pytest.raises(UnreadableFile, match=r"Record 2: incomplete\."):
        history(f"{record(1)}\n{unfinished}")


def test_a_repeated_record_counts_once():
    read = history(f"{record(1)}\n{record(1)}")
    assert (len(read.matches), [row.where for row in read.left_out]) == (1, ["Record 2"])


def test_an_undated_record_is_dated_today_unless_told_otherwise():
    assert history(record(1, "????.??.??")).notes == ["Records with no date, which were dated today: 1."]
    assert history(record(1, "????.??.??"), undated=dt.date(2020, 1, 1)).matches[0].date.year == 2020

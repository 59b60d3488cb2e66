"""Files of many `.gamut` records. Each is replayed, and the engine's scores are its result."""

import datetime as dt
import io
from dataclasses import replace
from decimal import Decimal

from games.notation import Status, Verdict, verify_file

from .checks import check_seats, in_order_played
from .dates import Dates
from .history import BadRow, History, LeftOut, Match, NotAMatch, Options, Seat
from .text import clean


def read_records(text: str, options: Options) -> History:
    # Only what is needed is kept of each verdict, for a replay takes far more memory than its text.
    found: list[tuple[str, str, list[Seat], tuple[str, str, str, str]]] = []
    left_out = []
    seen = set()
    for count, verdict in enumerate(verify_file(io.BytesIO(text.encode(errors="replace"))), 1):
        where = f"Record {count}"
        try:
            seats = _seats(verdict)
            if verdict.fingerprint in seen:
                raise NotAMatch("it repeats an earlier record's moves")
        except BadRow as error:
            left_out.append(LeftOut.because(where, error))
            continue
        seen.add(verdict.fingerprint)
        record = verdict.record
        assert record
        assert verdict.fingerprint
        date = clean(record.tag("Date"))
        facts = (record.engine.name, record.variant, record.text, verdict.fingerprint)
        found.append((where, "" if "?" in date else date, seats, facts))
    history = History("a file of records", left_out=left_out)
    if options.undated is None and (count := sum(not date for _, date, _, _ in found)):
        # A record need not have a date, and is then dated as it would be if a player submitted it.
        options = replace(options, undated=dt.datetime.now(options.time_zone).date())
        history.notes.append(f"Records with no date, which were dated today: {count:,}.")
    dates = Dates((date for _, date, _, _ in found), options)
    history.notes += dates.notes
    for where, date, seats, (game, variant, moves, fingerprint) in found:
        try:
            day, time = dates.read(date)
        except BadRow as error:
            left_out.append(LeftOut.because(where, error))
            continue
        history.matches.append(
            Match(where, day, seats, game, variant, time=time, record=moves, fingerprint=fingerprint)
        )
    history.matches = in_order_played(history.matches)
    return history


def _seats(verdict: Verdict) -> list[Seat]:
    if verdict.status is not Status.VERIFIED or not (verdict.record and verdict.scores and verdict.ranks):
        raise BadRow(f"{verdict.status}. {verdict.message.removesuffix('.')}")
    results = zip(verdict.record.players, verdict.ranks, verdict.scores, strict=True)
    seats = [Seat(clean(name), rank, Decimal(score), n) for n, (name, rank, score) in enumerate(results, 1)]
    check_seats(seats)
    return seats

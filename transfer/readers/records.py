"""Files of many records. Each `.gamut` one is replayed, and the engine's scores are its result."""

import datetime as dt
import io
from dataclasses import replace
from decimal import Decimal

from clubs.speech import gettext as _
from clubs.speech import grouped
from games.notation import Status, Verdict, verify_file

from .checks import check_seats, in_order_played
from .dates import Dates
from .history import BadRow, FileSeat, History, LeftOut, Match, NotAMatch, Options
from .pgn import Archive
from .text import clean

# Two tables can share a deal and its first few moves, so only a longer game is known by its moves alone.
_MOVES_THAT_IDENTIFY = 10


def read_records(text: str, options: Options, *, is_pgn: bool) -> History:
    """Either kind of file may hold some records of the other kind."""
    history = History(_("a PGN file") if is_pgn else _("a file of records"))
    archive = Archive(history, options)
    found: list[tuple[Match, str]] = []
    seen = set()
    for count, verdict in enumerate(verify_file(io.BytesIO(text.encode(errors="replace"))), 1):
        if verdict.tags.keys() >= {"white", "black"} or (is_pgn and verdict.format == "pgn"):
            archive.add(verdict)
            continue
        # Translators: must end with a space and the number, by which an import orders the rows
        where = _("Record %(count)s") % {"count": count}
        try:
            match, written_date = _undated_match(where, verdict)
            if match.uuid and match.uuid in seen:
                raise NotAMatch(_("it repeats an earlier record's moves"))
        except BadRow as error:
            history.left_out.append(LeftOut.because(where, error))
            continue
        seen.add(match.uuid)
        found.append((match, written_date))
    archive.finish()
    if options.undated is None and (undated := sum(not date for _, date in found)):
        # A record need not have a date, and is then dated as it would be if a player submitted it.
        options = replace(options, undated=dt.datetime.now(options.time_zone).date())
        history.notes.append(
            _("Records with no date, which were dated today: %(undated)s.") % {"undated": grouped(undated)}
        )
    dates = Dates((date for _, date in found), options)
    history.notes += dates.notes
    for match, written_date in found:
        try:
            match.date, match.time = dates.read(written_date)
            history.matches.append(match)
        except BadRow as error:
            history.left_out.append(LeftOut.because(match.where, error))
    history.matches = in_order_played(history.matches)
    return history


def _undated_match(where: str, verdict: Verdict) -> tuple[Match, str]:
    """The match, and its `Date` tag, which can be read only beside the file's other dates."""
    record, fingerprint = verdict.record, verdict.fingerprint
    if verdict.status is not Status.VERIFIED or not (
        record and fingerprint and verdict.scores and verdict.ranks
    ):
        raise BadRow(f"{verdict.status}. {verdict.message.removesuffix('.')}")
    results = zip(record.players, verdict.ranks, verdict.scores, strict=True)
    seats = [
        FileSeat(clean(name), rank, Decimal(score), n) for n, (name, rank, score) in enumerate(results, 1)
    ]
    check_seats(seats)
    match = Match(
        where, dt.date.min, seats, record.engine.name, record.variant, record=record.text.strip() + "\n"
    )
    match.fingerprint, match.edition = fingerprint, record.edition
    match.uuid = fingerprint if sum(map(len, record.legs)) >= _MOVES_THAT_IDENTIFY else ""
    date = clean(record.tag("Date"))
    return match, "" if "?" in date else date

"""Tells a file's format by its content, whatever its name says, and hands it to that format's reader."""

import re
from collections.abc import Iterable
from pathlib import Path

from clubs.speech import gettext as _
from clubs.speech import grouped, with_full_stop

from . import limits
from .attempts import attempt_tables
from .bgstats import read_bgstats
from .history import NO_DATE, History, LeftOut, Options, Outline, Spelling, UnreadableFile
from .marks import all_marks, some_marks
from .packed import Packed
from .records import read_records
from .sheets import read_tables
from .tables import Grid, csv_table
from .text import decode, spellings
from .trf import is_trf, read_event
from .turning import upright
from .workbooks import is_workbook, workbook_tables

_FAULTS_QUOTED = 5
_JSON = re.compile(r'\s*(\{|\[\s*[\[{"\]\d]|//)')
_RECORDS = re.compile(r"(?:^|[\r\n])[^\S\r\n]*\[\s*(game|player ?1)\s*[\"“”„']", re.IGNORECASE)
# In a spreadsheet's cell, a tag's quotes are doubled.
_PGN = re.compile(
    r"(?:^|[\r\n])[^\S\r\n]*\[\s*(event|site|date|white|black)\s*(?!\"\"[^\]])[\"“”„']", re.IGNORECASE
)


def load(path: Path) -> bytes:
    """A file's bytes, of which no more than the limit are ever read."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableFile(
            _("Cannot read %(path)s: %(cause)s.") % {"path": path, "cause": error.strerror}
        ) from None
    limits.check_size(len(data))
    return data


def read_path(path: Path, options: Options | None = None) -> History:
    return read(load(path), options)


def read(data: bytes, options: Options | None = None) -> History:
    """The matches in a CSV file, a workbook, a BG Stats export, or a file of records, PGN or TRF.

    Raises `UnreadableFile`, also for a single bad row unless `options.skip_bad` is set.
    """
    options = options or Options()
    content, notes = _open(data, options)
    del data  # Unless the caller keeps them, the bytes make room for what is read from them.
    if not isinstance(content, str):
        marks = some_marks(content)  # Reading may add years to the dates.
        history = read_tables(content, options)
        history.marks = marks
    elif _RECORDS.search(content[:10_000]) or _PGN.search(content[:10_000]):
        history = read_records(content, options, is_pgn=not _RECORDS.search(content[:10_000]))
    elif is_trf(content[:10_000]):
        history = read_event(content, options)
    else:
        history = read_bgstats(content, options)
    history.notes = list(dict.fromkeys(notes + history.notes))
    if not options.skip_bad:
        refuse_faults(history.left_out)
    if not (history.matches or history.event) and not any(row.is_fault for row in history.left_out):
        reasons = "".join(f" {with_full_stop(row)}" for row in history.left_out[:_FAULTS_QUOTED])
        raise UnreadableFile(_("The file holds no matches.") + reasons)
    return history


def refuse_faults(left_out: Iterable[LeftOut]) -> None:
    faults = Packed(row for row in left_out if row.is_fault)
    if faults:
        sentences = [with_full_stop(row) for row in faults[:_FAULTS_QUOTED]]
        if len(faults) > _FAULTS_QUOTED:
            sentences.append(
                _("%(count)s more cannot be read either.") % {"count": grouped(len(faults) - _FAULTS_QUOTED)}
            )
        undated = all(row.reason == _(NO_DATE) for row in faults)
        raise UnreadableFile(" ".join(sentences), option="undated" if undated else "skip_bad")


def _open(data: bytes, options: Options) -> tuple[list[Grid] | str, list[str]]:
    """A spreadsheet's tables, or the text of any other format."""
    limits.check_size(len(data))
    if is_workbook(data):
        return upright(workbook_tables(data))
    text, notes = decode(data, options.encoding)
    if (
        _JSON.match(text)
        or _RECORDS.search(text[:10_000])
        or _PGN.search(text[:10_000])
        or is_trf(text[:10_000])
    ):
        return text, notes
    tables, turning = upright([csv_table(text)])
    return tables, notes + turning


def attempt(data: bytes, options: Options) -> tuple[Outline | None, History | None]:
    """For a file that `read` refuses. Nothing if it is no spreadsheet, or cannot be opened."""
    try:
        tables, _ = _open(data, options)
        return (None, None) if isinstance(tables, str) else attempt_tables(tables, options)
    except UnreadableFile:
        return None, None


def marks_in(data: bytes, encoding: str) -> Iterable[int]:
    """Of all a spreadsheet's rows. None if it is no spreadsheet, or cannot be opened."""
    try:
        tables, _ = _open(data, Options(encoding=encoding))
    except UnreadableFile:
        return ()
    return () if isinstance(tables, str) else all_marks(tables)


def encodings(data: bytes, options: Options) -> list[Spelling]:
    return [] if is_workbook(data) else spellings(data, options.encoding)

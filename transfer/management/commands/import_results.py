import json
import shlex
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import IntegrityError, OperationalError
from rich.console import Console
from rich.progress import Progress

from clubs import disk, jobs
from clubs.access import Actor
from clubs.commands import DatabaseCommand
from clubs.errors import Refusal
from clubs.models import Club, Job
from clubs.services.clubs import create_club
from transfer import readers
from transfer.imports import packing, remembering, services
from transfer.imports.choices import Choices
from transfer.imports.planning import Plan, Undecided, read, reading
from transfer.imports.preview import describe
from transfer.models import Import
from transfer.readers.columns import Columns
from transfer.readers.description import DOUBTS, Doubt, Role
from transfer.readers.history import Spelling

_WAYS_OUT = {
    "game": "Name it with --game NAME.",
    "date_order": "Say which with --date-order dmy, mdy or ymd.",
    "year": "Give it with --year 2025: the first, if they run over New Year.",
    "undated": "Give such rows a date with --undated 2025-03-14 or --undated above, or use --skip-bad.",
    "decimal_mark": "Say which with --decimal-mark . or --decimal-mark ,",
    "encoding": "Name its encoding with --encoding, or save it as UTF-8.",
    "result_from": "Say which counts with --result-from scores or --result-from ranks.",
    "sheets": "Choose with --sheet NAME, once for each sheet.",
    "columns": "Say what each column holds with --columns, or use the page.",
    "skip_bad": "Mend the file, or leave such rows out with --skip-bad.",
}
_MOST_LINES = 20


class Command(DatabaseCommand):
    help = "Import results from a spreadsheet, BG Stats, .gamut records, PGN or TRF: all, or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path)
        add("--club", required=True, metavar="SLUG", help="created if there is none")
        add("--game", metavar="NAME", help="for a file that names no game")
        add("--date-order", choices=["dmy", "mdy", "ymd"], help="for dates such as 01/02/2025")
        add("--year", type=int, help="of the earliest date that has none, such as 8 Jan")
        add("--dry-run", action="store_true", help="say what would be imported, and change nothing")
        add("--json", action="store_true")
        add("--skip-bad", action="store_true", help="leave out the rows that cannot be read")
        add("--undated", metavar="DATE", help='the date of rows that have none, or "above"')
        add("--changed", choices=["leave", "correct", "add"], help="for rows that may be matches of the club")
        add("--sheet", dest="sheets", action="append", metavar="NAME", help="a workbook's sheet to read")
        add("--heading-row", metavar="NUMBER", help='the row of headings, or "none"')
        add(
            "--columns",
            type=lambda roles: roles.split(","),
            help=f"from the left, each of: {', '.join(Role)}; partners share a side's number, as in player:1",
        )
        add("--scoring", choices=["highest", "lowest", "places"], help="which number wins")
        add("--result-from", choices=["ranks", "scores"], help="where the two contradict each other")
        add("--decimal-mark", choices=[".", ","], metavar="MARK", help="for scores such as 1,234")
        add("--encoding", help="such as cp1250, if accents come out wrong")

    def run(self, *args: Any, **options: Any) -> None:
        console = Console(stderr=True)
        clubs = Club.objects.filter(slug=options["club"].lower())
        known = clubs.first()
        try:
            with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
                plan, encodings = self._import(known, options, progress)
        except Undecided as refusal:
            message = f"{refusal.message} {_WAYS_OUT.get(refusal.choice, '')}"
            raise Refusal(refusal.code, message.strip()) from None
        outline = plan.history.outline
        preview = describe(plan) | {
            "outline": outline and asdict(outline),
            "encodings": list(map(asdict, encodings)),
        }
        if options["json"]:
            self.stdout.write(json.dumps(preview))
            return
        lines = list(_report(preview, is_dry=options["dry_run"]))
        if not known and (club := clubs.first()):
            lines.append(
                f"The club is new, and private. Serve it, sign in and open {club.get_absolute_url()}. "
                "Its name, time zone and who may see it are under Manage."
            )
        self.stdout.write("\n".join(lines))

    def _import(
        self, known: Club | None, options: dict[str, Any], progress: Progress
    ) -> tuple[Plan, list[Spelling]]:
        task = progress.add_task("Reading", total=None)
        choices, slug = Choices.of(options), options["club"].lower()
        club = known or _unsaved_club(slug)
        with reading():
            data = readers.load(options["file"])
        given, choices = choices, remembering.recall(club, data, choices)
        stored, reading_options = packing.pack(data), choices.for_reading(club)
        del data
        history, encodings = _read(stored, reading_options)
        if recalled := [name for name, value in asdict(choices).items() if value != getattr(given, name)]:
            what = ", ".join(recalled).replace("_", " ")
            history.notes.append(f"As chosen for an earlier copy of this file: {what}.")
        if options["dry_run"] or not known:  # A file that is refused must not leave a new club behind.
            plan = Plan(club, history, choices)
            plan.check()
            if options["dry_run"] or plan.is_empty:
                return plan, encodings
            del plan
            club = _new_club(slug)
        plan, import_ = services.start_at_once(history, choices, actor=Actor.system(club))
        for share in _saving(import_) if import_ else ():
            progress.update(task, description="Saving", total=1, completed=share)
        progress.update(task, description="Rating", total=None)
        self._finish_jobs()
        return plan, encodings


def _read(stored: bytes, options: readers.Options) -> tuple[readers.History, list[Spelling]]:
    try:
        return read(stored, options), readers.encodings(packing.unpack(stored), options)
    except Undecided as refusal:
        if refusal.choice != "columns":
            raise
        code, message = refusal.code, refusal.message  # The refusal holds all that was read.
    outline, _history = readers.attempt(packing.unpack(stored), options)
    raise Refusal(code, "\n".join([message, *(_columns(asdict(outline)) if outline else ())]))


def _unsaved_club(slug: str) -> Club:
    try:
        Club._meta.get_field("slug").clean(slug, None)
    except ValidationError as error:
        raise Refusal("bad-club", f"“{slug}” cannot be a club's slug. {error.messages[0]}") from None
    return Club(slug=slug)


def _new_club(slug: str) -> Club:
    """Another command may be creating it at this very moment."""
    try:
        return create_club(slug)
    except (IntegrityError, Refusal):
        with suppress(Club.DoesNotExist):
            return Club.objects.get(slug=slug)
        raise


def _saving(import_: Import) -> Iterator[float]:
    """Work on the import's job beside any workers there are, and yield its progress until it ends."""
    while (job := Job.objects.get(pk=import_.job_id or "")).state in jobs.UNFINISHED:
        yield job.progress
        try:
            if not jobs.run_next():
                time.sleep(0.1)
        except (disk.Full, OperationalError) as error:
            if not disk.ran_out(error):
                raise
            message = "The disk is full. The import shows nothing yet, and is finished once there is room."
            raise CommandError(message) from error
    if job.state == Job.State.FAILED:
        raise Refusal(job.error_code, f"Nothing was imported. {job.error}")


def _report(preview: dict[str, Any], *, is_dry: bool) -> Iterator[str]:
    counts = preview["counts"]
    yield f"Read as {preview['layout']}."
    if event := preview["event"]:
        yield (
            f"{'A new event' if event['is_new'] else 'An event that the club has'}: “{event['name']}”, "
            f"{'finished' if event['is_finished'] else 'to be continued'}. Entrants: {event['entrants']:,}."
        )
    yield from (f"Note: {note}" for note in preview["notes"])
    for spelling in preview["encodings"]:
        how = "As it was read" if spelling["is_used"] else f"With --encoding {spelling['encoding']}"
        yield f"{how}: {', '.join(spelling['cells'])}"
    if preview["outline"] and any(preview["outline"]["doubts"]):
        yield from _columns(preview["outline"])
    elif preview["outline"] and Role.OWN_SCORE in preview["outline"]["roles"]:
        yield from _flag(preview["outline"])  # Only a person knows that each heading is somebody's name.
    yield from _some(
        [f"Left out. {row['where']}: {row['reason']}." for row in preview["left_out"]], counts["left_out"]
    )
    unverified = ["Not verified. {where}, {result}: {reason}".format(**row) for row in preview["unverified"]]
    yield from _some(unverified, counts["unverified"])
    for player in [player for player in preview["players"] if player["like"]][:_MOST_LINES]:
        yield f"“{player['name']}” is new, and may be the same person as “{player['like']}”."
    changes = [
        "{where} has changed from {before[date]}, {before[result]} to {after[date]}, {after[result]}.".format(
            **change
        )
        + (
            f" The club has it as {game}."
            if (game := change["before"]["game"]) != change["after"]["game"]
            else ""
        )
        for change in preview["changes"]
    ]
    yield from _some(changes, counts["changed"])
    if any(change["action"] == "leave" for change in preview["changes"]):
        yield "Changed rows are not imported. Use --changed correct, or --changed add for other matches."
    span = f", from {preview['first_date']} to {preview['last_date']}" if counts["matches"] else ""
    added = f"{counts['matches']:,} match{'es' * (counts['matches'] != 1)}"
    yield f"{'Would import' if is_dry else 'Imported'} {added}{span}."
    figures = {
        "Already in the club": counts["known"],
        "Of those, given a record": counts["records"],
        "Not verified": counts["unverified"],
        "Corrected": counts["corrected"],
        "New rounds": counts["rounds"],
        "New players": counts["players"],
        "New games": counts["games"],
        **{f"Unrated ({reason})": count for reason, count in preview["unrated"].items()},
    }
    yield from (f"{what}: {count:,}" for what, count in figures.items() if count)


def _flag(outline: dict[str, Any]) -> Iterator[str]:
    yield "The best guess at the columns. Correct it if need be, and add it to the command:"
    yield f"  --columns {shlex.quote(','.join(outline['columns']))}"


def _columns(outline: dict[str, Any]) -> Iterator[str]:
    yield from _flag(outline)
    described = zip(outline["columns"], outline["headings"], outline["doubts"], strict=True)
    for at, (word, heading, doubt) in enumerate(described):
        if doubt or at < _MOST_LINES:
            cells = ", ".join([row[at] for row in outline["rows"] if row[at]][:2])
            why = f" (it {DOUBTS[Doubt(doubt)]})" if doubt else ""
            yield f"  {at + 1:>3}  {word:<13} {heading or 'No heading'}: {cells}{why}"
    reading = Columns.described(outline["headings"], outline["columns"])
    left_out = [at for at in reading.all(Role.IGNORE) if outline["doubts"][at]] if reading.layout else []
    for at in left_out[:_MOST_LINES]:
        holds_names = outline["doubts"][at] in (Doubt.NAMES, Doubt.ASIDE)
        if holds_names or reading.naming is Role.OWN_SCORE:
            taken = reading.taking(at, holds_names=holds_names).description
            yield f"Should column {at + 1} count? To take it as {taken[at]}: --columns {','.join(taken)}"


def _some(lines: list[str], total: int) -> list[str]:
    return lines if total <= _MOST_LINES else [*lines[:_MOST_LINES], f"And {total - _MOST_LINES:,} more."]

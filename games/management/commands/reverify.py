import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from rich.console import Console
from rich.progress import track

from clubs.commands import DatabaseCommand, find_club
from games.models import Record


class Command(DatabaseCommand):
    help = "Lists the stored records whose verdict or scores would now differ. Changes nothing."
    finishes_jobs = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--club", metavar="SLUG", help="only this club's records")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def run(self, *args: Any, **options: Any) -> None:
        records = Record.objects.select_related("club").defer("first_text")
        if options["club"]:
            records = records.filter(club=find_club(options["club"]))
        count, console = records.count(), Console(stderr=True)
        quiet = options["json"] or not console.is_terminal
        replayed = track(
            records.iterator(200), "Replaying", count, console=console, disable=quiet, transient=True
        )
        differences = [difference for record in replayed if (difference := _difference(record))]
        if options["json"]:
            self.stdout.write(json.dumps({"records": count, "differences": differences}))
        else:
            for found in differences:
                self.stdout.write(
                    f"{found['path']}: was {_worded(found['stored'])}, now {_worded(found['now'])}.\n"
                    f"  {found['message']}"
                )
            self.stdout.write(f"Records replayed: {count}. Different now: {len(differences)}.")
        if differences:
            raise CommandError("Some records would now be judged differently. Nothing has been changed.")


def _difference(record: Record) -> dict[str, Any] | None:
    verdict = record.replay
    if record.in_recorder and not verdict.error:  # It has no verdict of its own until it is handed in.
        return None
    stored = {"verdict": record.verdict, "scores": record.scores}
    now = {"verdict": verdict.status.value, "scores": verdict.scores and list(verdict.scores)}
    if stored == now:
        return None
    return {
        "club": record.club.slug,
        "record": record.pk,
        "path": record.get_absolute_url(),
        "edition": record.edition,
        "stored": stored,
        "now": now,
        "message": verdict.message,
    }


def _worded(judgement: dict[str, Any]) -> str:
    return " ".join(map(str, [judgement["verdict"], *(judgement["scores"] or ())]))

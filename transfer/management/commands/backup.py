from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from clubs.commands import DatabaseCommand, find_club
from clubs.errors import Refusal
from transfer.backup.file import Reader
from transfer.backup.saving import replacing, save
from transfer.management.commands._progress import progress_bar


class Command(DatabaseCommand):
    help = "Saves the whole installation, as of one moment, to a file. The server can stay running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--club", metavar="SLUG", help="save only this club, without any credentials")

    def run(self, *, file: Path, club: str | None, **options: Any) -> None:
        club_id = find_club(club).pk if club else None
        try:
            _refuse_to_overwrite(file)
            with replacing(file.resolve()) as draft, draft.open("wb") as out, progress_bar("Saving") as show:
                rows = save(out, club_id, show)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Saved {rows:,} rows to {file}.")
        if not club:
            self.stdout.write("Keep it private: it holds everyone's private links and password hashes.")


def _refuse_to_overwrite(path: Path) -> None:
    """Only an earlier backup may go: a slip of the hand must not cost anyone their database."""
    if path.exists() and not path.is_file():
        raise CommandError(f"{path} is not a file. Name the file to write, such as gamut.backup.")
    if path.exists() and path.stat().st_size:
        with path.open("rb") as old:
            try:
                Reader(old)
            except Refusal as refusal:
                if refusal.code == "not-a-backup":
                    raise CommandError(f"{path} exists and is not a backup, so it was left alone.") from None

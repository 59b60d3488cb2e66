"""Writing backups."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict
from clubs.models import Batch
from transfer.backup import file as backup_file
from transfer.backup import tables
from transfer.backup.databases import applied_migrations, snapshot
from transfer.backup.file import CHUNK, CLUB, INSTALLATION, Heading, Progress, Row
from transfer.exports.download import Download


def save(file: IO[bytes], club_id: str | None = None, on_progress: Progress = lambda share: None) -> int:
    """Write the installation, or one club without any credentials. Returns the number of rows."""
    wanted = tables.of_club(club_id) if club_id else tables.of_installation()
    with snapshot():
        if club_id and Batch.objects.filter(club=club_id, published=False).exists():
            raise Conflict(
                "import-running", _("An import is being saved or undone. Wait for it, or stop it.")
            )
        total, done = sum(table.rows.count() for table in wanted), 0

        def rows(table: tables.SavedTable, columns: list[str]) -> Iterator[Row]:
            nonlocal done
            for row in table.rows.values_list(*columns).iterator(table.rows_at_once):
                yield row
                if (done := done + 1) % CHUNK == 0:
                    on_progress(done / total)

        def parts() -> Iterator[tuple[Heading, Iterator[Row]]]:
            for table in wanted:
                columns = [field.attname for field in table.fields]
                yield Heading(table.rows.model._meta.label_lower, columns), rows(table, columns)

        return backup_file.write(file, CLUB if club_id else INSTALLATION, applied_migrations(), parts())


def club_download(*, actor: Actor) -> Download:
    actor.require(Role.OWNER)
    club = actor.club
    download = Download.empty(f"{club.slug} {club.today()}", "backup")
    save(download.file, club.pk)
    with writing(actor, Role.OWNER):
        audit.log(actor, "club.downloaded", club)
    return download


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that only its owner can read. It takes the place of `path` once it is whole and on the disk."""
    handle, name = tempfile.mkstemp(prefix=".", suffix=".part", dir=path.parent)
    draft = Path(name)
    try:
        try:
            yield draft
            os.fsync(handle)
        finally:
            os.close(handle)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

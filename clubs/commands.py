"""The base of every command that needs the database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from clubs import jobs
from clubs.errors import Refusal
from clubs.models import Club

_MIGRATION_LOCK = 0x67616D7574


class DatabaseCommand(BaseCommand):
    """Creates or migrates the database, calls `run`, and exits with the sentence of any refusal."""

    requires_system_checks: list[str] = []
    finishes_jobs = True  # before `run`, so that it reads current figures, and after

    def run(self, *args: Any, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            prepare_database()
            self._finish_jobs()
            self.run(*args, **options)
            self._finish_jobs()
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        except OperationalError as error:
            raise _unusable(error) from error

    def _finish_jobs(self) -> None:
        if self.finishes_jobs and not settings.REDIS_URL:
            jobs.drain()


def find_club(slug: str) -> Club:
    if club := Club.objects.filter(slug=slug.lower()).first():
        return club
    known = ", ".join(Club.objects.values_list("slug", flat=True)[:20]) or _("none yet")
    raise Refusal(
        "no-club", _("There is no club “%(slug)s”. Clubs: %(known)s.") % {"slug": slug, "known": known}
    )


def prepare_database() -> None:
    try:
        if connection.vendor == "sqlite":
            settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(
            f"Cannot use {settings.DATA_DIR} ({error.strerror}). Set GAMUT_DATA_DIR."
        ) from error
    try:
        with _alone():
            _migrate()
    except DatabaseError as error:  # such as a damaged file, or an unknown option in DATABASE_URL
        raise _unusable(error) from error


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    unknown = loader.applied_migrations.keys() - loader.disk_migrations
    if any(app in loader.migrated_apps for app, _name in unknown):
        raise CommandError("This database was last used by a later Gamut. Upgrade, or restore a backup.")
    if executor.migration_plan(loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _unusable(error: DatabaseError) -> CommandError:
    return CommandError(f"The database cannot be used: {' '.join(str(error).split())}")


@contextmanager
def _alone() -> Iterator[None]:
    """Processes that start together migrate one at a time."""
    if connection.vendor == "sqlite":
        try:
            lock = sqlite3.connect(f"{connection.settings_dict['NAME']}.lock", timeout=600)
            lock.execute("BEGIN EXCLUSIVE")  # a file lock that works on every system
        except sqlite3.Error as error:
            raise OperationalError(error) from error
        with closing(lock):
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])

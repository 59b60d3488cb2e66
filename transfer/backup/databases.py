"""What backups need of a database: a snapshot, its migrations, and a scratch one to work in."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps.registry import Apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler

from transfer.backup.file import too_new
from transfer.backup.tables import APPS


@contextmanager
def snapshot() -> Iterator[None]:
    """A transaction that sees the database as of one moment, and holds up no writer."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.in_atomic_block:
        yield
    elif isinstance(database, SQLite):
        with database.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the lock that writers need
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), database.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def applied_migrations() -> list[str]:
    applied = MigrationRecorder(connection).applied_migrations()
    return sorted(f"{app}.{name}" for app, name in applied if app in APPS)


def known_migrations(names: list[str]) -> tuple[MigrationLoader, list[tuple[str, str]]]:
    """Step by step even if they have since been squashed: a file may stand between two of the steps."""
    loader = MigrationLoader(None, replace_migrations=False)
    known = {f"{app}.{name}": (app, name) for app, name in loader.disk_migrations}
    if not known.keys() >= set(names):
        raise too_new()
    return loader, [known[name] for name in names if not loader.disk_migrations[known[name]].replaces]


def create_tables(migrations: list[str]) -> Apps:
    """Give a new database the empty tables that these migrations lead to, and return their models."""
    loader, steps = known_migrations(migrations)
    models_then = loader.project_state(steps).apps
    with connection.schema_editor() as editor:
        for model in models_then.get_models():
            editor.create_model(model)
    recorder = MigrationRecorder(connection)
    for app, name in {earlier for step in steps for earlier in loader.graph.forwards_plan(step)}:
        recorder.record_applied(app, name)
    return models_then


def migrate_forward() -> None:
    executor = MigrationExecutor(connection)
    latest = [leaf for leaf in executor.loader.graph.leaf_nodes() if leaf[0] in APPS]
    if plan := executor.migration_plan(latest):
        executor.migrate(latest, plan)


@contextmanager
def scratch_database(copy_of: Path | None = None) -> Iterator[None]:
    """A throwaway SQLite database stands in as this thread's default, so no migration can miss it."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=settings.DATA_DIR) as folder:
        path = Path(folder, "scratch.sqlite3")
        if copy_of:
            copy_sqlite(copy_of, path)
        options = {"init_command": "PRAGMA synchronous=OFF; PRAGMA cache_size=-32000"}
        config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
        scratch = ConnectionHandler({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
        real, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], scratch
        try:
            yield
        finally:
            connections[DEFAULT_DB_ALIAS] = real
            scratch.close()


def copy_sqlite(source: Path, target: Path) -> None:
    """Unlike a copy of the file, this is consistent while others write, and includes the write-ahead log."""
    with closing(sqlite3.connect(source, timeout=20)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")  # so that it is one file

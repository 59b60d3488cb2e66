"""Importing this sets Django up on an installation of the benchmark's own, which is removed at exit.

It is on SQLite, or in a new database on the server that DATABASE_URL names.
"""

import atexit
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import django
import psycopg

_NAME = f"gamut_benchmark_{uuid.uuid4().hex[:8]}"


def _on_the_server(url: str, sql: str) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(sql)


def _set_up() -> None:
    folder = tempfile.mkdtemp(prefix=_NAME)
    atexit.register(shutil.rmtree, folder)
    os.environ.update(
        GAMUT_DATA_DIR=folder, GAMUT_REDIS_PREFIX=f"{_NAME}:", DJANGO_SETTINGS_MODULE="config.settings"
    )
    if url := os.environ.get("DATABASE_URL"):
        _on_the_server(url, f"CREATE DATABASE {_NAME}")
        atexit.register(_on_the_server, url, f"DROP DATABASE {_NAME} WITH (FORCE)")
        parts = urlsplit(url)
        os.environ["DATABASE_URL"] = f"{parts.scheme}://{parts.netloc}/{_NAME}?{parts.query}"
    django.setup()
    from clubs.commands import prepare_database

    prepare_database()


@contextmanager
def running(*arguments: str) -> Iterator["subprocess.Popen[bytes]"]:
    """One of Gamut's commands, as a process of this installation."""
    manage = Path(__file__).parents[1] / "manage.py"
    with subprocess.Popen([sys.executable, manage, *arguments], stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving() -> Iterator[tuple["subprocess.Popen[bytes]", int]]:
    """A web process that has begun to listen, and its port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with running("serve", "--port", str(port)) as process:
        while process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield process, port


_set_up()

"""Gamut as real processes."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection

ROOT = Path(__file__).resolve().parents[1]
MANAGE = [sys.executable, str(ROOT / "manage.py")]


def embedded_environment(data_dir, **extra):
    """For an installation of its own, on SQLite."""
    kept = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    return {**kept, "GAMUT_DATA_DIR": str(data_dir), **extra}


def shared_environment():
    """For processes that share this test run's database and broker."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        url = f"sqlite:///{name}"
    else:
        parts = urlsplit(settings.DATABASE_URL)
        url = f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}"
    return {**os.environ, "DATABASE_URL": url}


def gamut(*arguments, env):
    return subprocess.run(
        [*MANAGE, *map(str, arguments)], env=env, capture_output=True, text=True, timeout=300
    )


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=90, every=0.05):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(every)
    return value


class Process(subprocess.Popen):
    """A child whose output can be read while it runs, and which `with` kills."""

    def __init__(self, command, **options):
        handle, self._log = tempfile.mkstemp(dir=settings.DATA_DIR, suffix=".log")
        super().__init__(list(map(str, command)), stdout=handle, stderr=subprocess.STDOUT, **options)
        os.close(handle)

    @property
    def output(self):
        return Path(self._log).read_text()

    def __exit__(self, *exception):
        self.kill()
        self.wait()


@contextmanager
def serving(*flags, env, port=None, command=MANAGE, cwd=None):
    """`serve`, once it is ready. Its address is `.url`."""
    port = port or free_port()
    with Process([*command, "serve", "--port", port, *flags], env=env, cwd=cwd) as server:
        server.url = f"http://127.0.0.1:{port}"

        def is_ready():
            assert server.poll() is None, server.output
            try:
                return urllib.request.urlopen(f"{server.url}/healthz", timeout=5).status == 200
            except OSError:
                return False

        wait_until(is_ready, "the server")
        yield server


def workers(environment):
    """Whichever process runs the jobs in this test run's set-up. Leaving the block kills it."""
    return Process([*MANAGE, "worker"], env=environment) if settings.REDIS_URL else serving(env=environment)

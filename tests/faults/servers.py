"""PostgreSQL, Redis and Gamut's own processes, started by the tests so that they can be broken."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
import pytest
import redis
import requests

from tests.processes import MANAGE, Process, free_port, wait_until


class Service:
    """A process that can be killed and started again, as by a supervisor."""

    stop_signal = signal.SIGKILL

    def __init__(self, command, **options):
        self._command, self._options = command, options
        self.process = None

    def answers(self):
        return True

    def start(self):
        self.process = Process(self._command, **self._options)
        return self

    def wait(self):
        wait_until(lambda: self.process.poll() is not None or self.answers(), self._command[0])
        assert self.process.poll() is None, self.process.output
        return self

    def signal(self, number):
        self.process.send_signal(number)

    def kill(self):
        if self.process:
            self.signal(self.stop_signal)
            self.process.wait()


class Web(Service):
    def __init__(self, environment):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        super().__init__([*MANAGE, "serve", "--port", port], env=environment)

    def answers(self):
        try:
            return requests.get(f"{self.url}/healthz", timeout=5).ok
        except requests.RequestException:
            return False


class Worker(Service):
    def __init__(self, environment, *flags):
        super().__init__([*MANAGE, "worker", *flags], env=environment)


class Redis(Service):
    def __init__(self):
        if not shutil.which("redis-server"):
            pytest.skip("needs redis-server on PATH")
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self.client = redis.Redis.from_url(self.url)
        super().__init__(["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""])

    def answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False


class Postgres(Service):
    stop_signal = signal.SIGQUIT  # stops at once, so that the next start has to recover

    def __init__(self):
        path = os.pathsep.join([os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))])
        if not (initdb := shutil.which("initdb", path=path)):
            pytest.skip("needs PostgreSQL's initdb")
        self.folder = Path(tempfile.mkdtemp(prefix="gamut-postgres-"))
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            options["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        flags = ["--auth=trust", "--username=gamut", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([initdb, *flags, "data"], check=True, capture_output=True, **options)
        port = free_port()
        self.url = f"postgres://gamut@127.0.0.1:{port}/postgres"
        server = Path(initdb).resolve().with_name("postgres")
        super().__init__([server, "-D", "data", "-p", port, "-h", "127.0.0.1", "-k", ""], **options)

    def answers(self):
        try:
            return self.ask("SELECT 1")
        except psycopg.OperationalError:
            return False

    def ask(self, sql):
        with psycopg.connect(self.url) as connection:
            return connection.execute(sql).fetchone()[0]

    @contextmanager
    def holding_up(self, table):
        """Writes to the table wait for the block's end. It gives a function that waits for one to come."""
        held = f"SELECT count(*) FROM pg_locks WHERE relation = '{table}'::regclass AND NOT granted"
        with closing(psycopg.connect(self.url)) as connection:
            connection.execute(f"LOCK TABLE {table} IN SHARE MODE")
            yield lambda: wait_until(lambda: self.ask(held), f"a write to {table}")

    def remove(self):
        self.kill()
        shutil.rmtree(self.folder)

"""Today's Gamut, serving what 1.0.0 stored."""

import http.cookiejar
import re
import urllib.parse
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg

from tests.processes import gamut, serving
from tests.released import files
from tests.released.databases import new_environment
from tests.released.program import Program


@dataclass
class Installation:
    environment: dict
    site: str = ""

    def run(self, *arguments):
        done = gamut(*arguments, env=self.environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def program(self, club="meeples", secret=None):
        return Program(self.site, club, secret or files.NOTES["tokens"][club])


@contextmanager
def started(folder, prepare):
    """A new installation that serves whatever `prepare` has put into it."""
    with new_environment(folder) as environment:
        installation = Installation(environment)
        prepare(installation)
        with serving(env=environment) as server:
            installation.site = server.url
            yield installation
        assert "Traceback" not in server.output, server.output


def put_database_in_place(installation):
    if url := installation.environment.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            database.execute(files.unpacked("database.postgresql.sql"))
    else:
        path = Path(installation.environment["GAMUT_DATA_DIR"], "gamut.sqlite3")
        path.write_bytes(files.unpacked("database.sqlite3"))


class Visitor:
    """A browser without scripts. `open` and `submit` give the page's text, and fail at an error."""

    def __init__(self, site):
        self.site, self.cookies = site, http.cookiejar.CookieJar()
        self.opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(self.cookies))

    def open(self, path, data=None):
        with self.opener.open(self.site + path, data) as answer:
            self.path = urllib.parse.urlsplit(answer.url).path
            return answer.read().decode()

    def submit(self, path, **fields):
        """With the hidden fields that the page gives. The footer has a form of its own."""
        page = self.open(path).partition("<footer")[0]
        hidden = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page))
        return self.open(path, urllib.parse.urlencode(hidden | fields).encode())

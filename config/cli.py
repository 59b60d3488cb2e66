"""The `gamut` command, which `manage.py` runs too."""

import io
import os
import sys
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from config import __version__

# Django's own list would bury these among its forty.
_USAGE = """\
Usage: {program} COMMAND [--help]

Running a club:
  serve            serve the site; --demo shows an invented club
  worker           run jobs, where REDIS_URL is set
  import_results   bring in a spreadsheet, a BG Stats export or game records
  export_results   print a club's matches as CSV
  export_event     print an event as TRF, or its games as PGN
  ratings          print a rating list
  reverify         list the stored records that would now be judged differently
  backup           save the installation to a file
  restore          bring it back
  recover          print a link that sets a new password
  api_token        print a new API token

Without a database:
  verify           replay game records
  suggest          print the computer's move in unfinished records
  playtest         play a game against itself, and report how fair its seats are
  backtest         report how well the ratings would have predicted a history
  schedule         plan every round at once
  pair             draw one Swiss round
  standings        rank a tournament in FIDE's TRF format

`{program} help` lists Django's commands too."""


def _print_any_name() -> None:
    """Windows gives a file or a pipe a legacy encoding, which lacks most of the world's letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def main() -> None:
    _print_any_name()
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        os.environ["GAMUT_DEMO"] = "1"  # the settings choose the database before a command sees its flags
    try:
        import config.settings  # noqa: F401  (Django would bury a bad setting under a traceback)

        if sys.argv[1:] in ([], ["--help"], ["-h"]):
            print(_USAGE.format(program=Path(sys.argv[0]).name))
        elif sys.argv[1:] == ["--version"]:
            print(f"Gamut {__version__}")
        elif sys.argv[1] in ("verify", "suggest"):  # Loading the apps would be most of their start-up.
            load_command_class("games", sys.argv[1]).run_from_argv(sys.argv)
        else:
            execute_from_command_line()
        sys.stdout.flush()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as after `| head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)

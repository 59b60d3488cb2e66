"""The `gamut` command, which `manage.py` runs too."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        os.environ["GAMUT_DEMO"] = "1"  # the settings choose the database before a command sees its flags
    try:
        import config.settings  # noqa: F401  (Django would bury a bad setting under a traceback)

        execute_from_command_line()
        sys.stdout.flush()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as after `| head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)

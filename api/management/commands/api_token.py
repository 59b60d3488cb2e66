from argparse import ArgumentParser
from typing import Any

from api.tokens.services import create_token
from clubs.access import Actor
from clubs.commands import DatabaseCommand, find_club


class Command(DatabaseCommand):
    help = "Prints a new API token for a club. It may do all that an owner may, unless it is --read-only."
    finishes_jobs = False  # it is usually run beside the server

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--club", required=True, metavar="SLUG")
        parser.add_argument("--name", default="Script", help="what the audit log calls it")
        parser.add_argument("--read-only", action="store_true")

    def run(self, *, club: str, name: str, read_only: bool, **options: Any) -> None:
        self.stdout.write(create_token(name, may_write=not read_only, actor=Actor.system(find_club(club))))

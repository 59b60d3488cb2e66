from argparse import ArgumentParser
from typing import Any

from clubs import addresses
from clubs.commands import DatabaseCommand
from clubs.services import links


class Command(DatabaseCommand):
    help = "Prints a link that sets a new password. It works once, within a day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def run(self, *, username: str, **options: Any) -> None:
        self.stdout.write(addresses.site_address() + links.recovery_link(username).path)

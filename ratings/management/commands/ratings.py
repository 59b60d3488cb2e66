import json
from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from rich.console import Console
from rich.table import Table
from rich.text import Text

from clubs.commands import DatabaseCommand, find_club
from clubs.errors import Refusal
from clubs.models import Club
from games.models import Game
from games.services.catalogue import find_game
from ratings.selectors import Entry, Listing


class Command(DatabaseCommand):
    help = "Print the ratings of everyone who has a rated match, best first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--club", required=True, metavar="SLUG")
        parser.add_argument("--game", metavar="NAME", help="leave it out for the all-games list")
        parser.add_argument("--as-of", metavar="YYYY-MM-DD", help="the list at the end of that date")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def run(self, *args: Any, **options: Any) -> None:
        club = find_club(options["club"])
        game = None if options["game"] is None else _game(club, options["game"])
        listing = Listing(club, game, _date(options["as_of"]) if options["as_of"] else None)
        entries = listing.entries()
        if listing.is_being_updated():
            self.stderr.write(_("A worker has yet to rate the latest results."))
        if options["json"]:
            self.stdout.write(json.dumps([_as_json(entry) for entry in entries]))
        elif entries:
            console = Console()
            with console.capture() as printed:
                console.print(_table(entries))
            self.stdout.write(printed.get())
        else:
            self.stdout.write(_("No one has a rated match."))


def _game(club: Club, name: str) -> Game:
    if game := find_game(club, name):
        return game
    known = ", ".join(club.games.values_list("name", flat=True)[:20])
    message = _("%(club)s has no game “%(name)s”. Games: %(known)s.")
    raise Refusal("no-game", message % {"club": club, "name": name, "known": known})


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refusal("bad-date", _("“%(text)s” is not a date like 2025-03-31.") % {"text": text}) from None


def _as_json(entry: Entry) -> dict[str, object]:
    return {
        "player": str(entry.player),
        "rating": round(entry.rating, 1),
        "deviation": None if entry.deviation is None else round(entry.deviation, 1),
        "matches": entry.matches,
        "status": entry.status,
    }


def _table(entries: list[Entry]) -> Table:
    table = Table(_("Player"), box=None)
    for heading in _("Rating"), _("Deviation"), _("Matches"):
        table.add_column(heading, justify="right")
    table.add_column()
    for entry in entries:
        deviation = "" if entry.deviation is None else f"{entry.deviation:.0f}"
        status = "" if entry.status == "established" else entry.status
        table.add_row(Text(str(entry.player)), f"{entry.rating:.0f}", deviation, str(entry.matches), status)
    return table

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tournaments.pairing import PairingError, draw_swiss, explain, word_reason
from tournaments.pairing.request import read_request

from ._seating import seating_lines, working


class Command(BaseCommand):
    help = "Draw the next Swiss round from a JSON file of players, points and the rounds played."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a JSON file, as docs/seating.md describes")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            request = read_request(file.read_bytes())
            with working("Drawing", quiet=options["json"]):
                seating = draw_swiss(
                    request.entrants,
                    table_sizes=request.table_sizes,
                    rounds=request.rounds,
                    history=request.history,
                    wishes=request.wishes,
                    seed=request.seed,
                )
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except PairingError as error:
            raise CommandError(f"{file}: {error}") from error
        reasons = explain(
            seating, table_sizes=request.table_sizes, history=request.history, wishes=request.wishes
        )
        if options["json"]:
            drawn = {
                "tables": [[request.written_ids[player] for player in table] for table in seating.tables],
                "byes": [request.written_ids[player] for player in seating.byes],
                "reasons": [{"code": reason.code, "text": word_reason(reason, {})} for reason in reasons],
            }
            self.stdout.write(json.dumps(drawn))
            return
        self.stdout.write("\n".join(seating_lines(seating, len(request.history) + 1)))
        for reason in reasons:
            self.stdout.write(word_reason(reason, {}))

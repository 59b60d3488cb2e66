"""Prints the computer's move in unfinished records. It needs no database."""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from math import inf
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.computer import Level, NoMove, choose_move
from games.computer.records import Finished, legs_so_far
from games.notation import Verdict, verify_file

USUAL_SECONDS = 1


class Command(BaseCommand):
    help = "Print the computer's move for each unfinished record. Finished ones are passed over."
    requires_system_checks = []
    _has_answered = _has_failed = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a file of records; - is standard input")
        parser.add_argument("--seconds", type=float, help=f"of thought for each; {USUAL_SECONDS} by default")
        parser.add_argument("--work", type=int, help="moves to try in thought: a bound that is repeatable")
        parser.add_argument("--level", choices=[level.value for level in Level], default=Level.HARD)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--json", action="store_true", help="print a line of JSON for each record")

    def handle(self, *args: str, files: list[str], **options: Any) -> None:
        for bound in ("seconds", "work"):
            if options[bound] is not None and not 0 < options[bound] < inf:
                raise CommandError(f"--{bound} must be a number above 0.")
        if options["seconds"] is None and options["work"] is None:
            options["seconds"] = USUAL_SECONDS
        for name in files:
            for number, verdict in enumerate(self._verdicts(name), 1):
                try:
                    self._suggest(f"{name}, record {number}", verdict, options)
                except Finished as reason:
                    self.stderr.write(_printable(f"{name}, record {number}: {reason}"))
                except NoMove as refusal:
                    self._fail(f"{name}, record {number}: {refusal}")
        if self._has_failed or not self._has_answered:
            sys.exit(1)

    def _verdicts(self, name: str) -> Iterator[Verdict]:
        try:
            with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
                verdict = None
                for verdict in verify_file(file):
                    yield verdict
                if verdict is None:
                    self._fail(f"{name} is empty: it holds no record.")
        except OSError as error:
            self._fail(f"Cannot read {name}: {error.strerror}.")

    def _suggest(self, where: str, verdict: Verdict, options: dict[str, Any]) -> None:
        legs = legs_so_far(verdict)
        assert verdict.record
        engine, players, player = verdict.record.engine, verdict.record.players, legs[-1].turn
        thought = {name: options[name] for name in ("seconds", "work", "seed")}
        move = choose_move(engine, legs, level=Level(options["level"]), **thought)
        if options["json"]:
            self.stdout.write(json.dumps({"move": move}))
        else:
            leg = f", leg {len(legs)}" if engine.legs(len(players)) > 1 else ""
            self.stdout.write(_printable(f"{where} ({engine.name}{leg}): {players[player - 1]} plays {move}"))
        self.stdout.flush()
        self._has_answered = True

    def _fail(self, sentence: str) -> None:
        self._has_failed = True
        self.stderr.write(_printable(sentence))


def _printable(line: str) -> str:
    """A record is anyone's text, and its control characters must not reach the terminal."""
    return "".join(char if char.isprintable() else " " for char in line)

import json
from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tournaments.pairing import Entrant, PairingError, Schedule, plan_schedule, table_layout

from ._seating import seating_lines, working


class Command(BaseCommand):
    help = "Plan every round at once for players 1 to N, with as few repeat meetings as can be found."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N", help="from 2 to 2000")
        parser.add_argument(
            "--table-sizes", required=True, metavar="4,3", help="the sizes allowed, the preferred one first"
        )
        parser.add_argument("--rounds", type=int, required=True, metavar="R", help="from 1 to 50")
        parser.add_argument("--seed", type=int, default=0, metavar="S", help="another seed, another schedule")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, players: int, rounds: int, seed: int, **options: Any) -> None:
        table_sizes = _table_sizes(options["table_sizes"])
        try:
            table_layout(players, table_sizes)  # Refuses a huge number before any entrant is made.
            entrants = [Entrant(str(number)) for number in range(1, players + 1)]
            with working("Planning", quiet=options["json"]):
                schedule = plan_schedule(entrants, table_sizes=table_sizes, rounds=rounds, seed=seed)
        except PairingError as error:
            raise CommandError(error) from error
        if options["json"]:
            self.stdout.write(json.dumps(_as_json(schedule)))
            return
        for number, seating in enumerate(schedule.rounds, 1):
            in_order = replace(seating, byes=tuple(sorted(seating.byes, key=int)))
            self.stdout.write("\n".join(seating_lines(in_order, number)))
        self.stdout.write(_verdict(schedule))


def _table_sizes(text: str) -> list[int]:
    try:
        return [int(size) for size in text.replace(",", " ").split()]
    except ValueError:
        raise CommandError(
            f"Table sizes are whole numbers with commas between, as in 4,3, not “{text}”."
        ) from None


def _as_json(schedule: Schedule) -> dict[str, object]:
    rounds = [
        {
            "tables": [list(map(int, table)) for table in seating.tables],
            "byes": sorted(map(int, seating.byes)),
        }
        for seating in schedule.rounds
    ]
    return {"rounds": rounds, "repeats": schedule.repeats, "lower_bound": schedule.lower_bound}


def _verdict(schedule: Schedule) -> str:
    if not schedule.repeats:
        return "No two players meet twice."
    if schedule.repeats == schedule.lower_bound:
        return f"Repeat meetings: {schedule.repeats}, the fewest possible."
    return f"Repeat meetings: {schedule.repeats}, against a lower bound of {schedule.lower_bound}."

"""Plays a game against itself and reports how its seats fare. It needs no database."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from itertools import product
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import track

from games.computer import Level, NoMove
from games.computer.choosing import MOST_WORK, check_plays
from games.computer.intervals import Estimate
from games.computer.playtest import LONGEST_LEG, Findings, Summary, play_match, sum_up
from games.engines import Engine, UnknownGame, all_engines, get_engine

Choice = TypeVar("Choice")

# A clock would give other games on another machine, so hard too is bounded by work.
WORK = {**MOST_WORK, Level.HARD: 30_000}


class Command(BaseCommand):
    help = "Play a game against itself, and report each seat's share of wins, the length and the margins."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME", help="its name or slug, such as zodiac-zoo")
        parser.add_argument("--variant", help="each of them by default")
        parser.add_argument("--players", type=int, help="each number that the game allows by default")
        parser.add_argument("--games", type=int, default=30, help="matches for each; 30 by default")
        parser.add_argument("--level", choices=[level.value for level in Level], default=Level.MEDIUM)
        parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same report")
        parser.add_argument("--json", action="store_true", help="print the findings as JSON")

    def handle(self, *args: str, game: str, games: int, level: str, seed: int, **options: Any) -> None:
        engine = _engine(game)
        variants = _chosen(options["variant"], engine.variants, f"{engine.name}'s variants are")
        counts = _chosen(options["players"], engine.player_counts, f"{engine.name}'s numbers of players are")
        if games < 2:
            raise CommandError("--games must be 2 or more, as one game gives no interval.")
        reports = []
        for variant, players in product(variants, counts):
            title = f"{engine.name}, {variant}, {players} players"
            is_quiet = options["json"] or not sys.stderr.isatty()
            numbers = track(
                range(games), title, console=Console(stderr=True), transient=True, disable=is_quiet
            )
            matches = [
                play_match(engine, variant, players, work=WORK[Level(level)], seed=f"{seed} {number}")
                for number in numbers
            ]
            findings = sum_up(engine, players, matches)
            about = {"game": engine.slug, "edition": engine.editions[-1], "variant": variant}
            reports.append({**about, "players": players, "level": level, "seed": seed, **asdict(findings)})
            if not options["json"]:
                self._print(f"{title}: level {level}, seed {seed}", findings)
        if options["json"]:
            self.stdout.write(json.dumps(_rounded(reports), indent=1))
        else:
            self.stdout.write(
                "Seats are in order of play. A lead is in points, over the others' average.\n"
                "In brackets are 95% intervals."
            )

    def _print(self, title: str, findings: Findings) -> None:
        lines = [title]
        if findings.leg and findings.unrotated:
            lines += _lines("single legs", findings.leg, findings.places)
            lines += _lines("matches, if everyone kept their seat", findings.unrotated, findings.places)
            lines += _lines("matches with rotation, by seat in the first leg", findings.match, [])
        else:
            lines += _lines("games", findings.match, findings.places)
        if findings.unfinished_legs:
            lines.append(f"  Stopped after {LONGEST_LEG:,} turns, and scored: {findings.unfinished_legs:,}")
        self.stdout.write("\n".join(lines) + "\n\n")
        self.stdout.flush()


def _engine(name: str) -> Engine:
    try:
        engine = get_engine(name)
        check_plays(engine)
    except (UnknownGame, NoMove) as error:
        slugs = ", ".join(engine.slug for engine in all_engines() if engine.computer_plays)
        raise CommandError(f"{error} Choose from {slugs}.") from None
    return engine


def _chosen(choice: Choice | None, offered: Sequence[Choice], these_are: str) -> Sequence[Choice]:
    if choice is not None and choice not in offered:
        raise CommandError(f"{these_are} {', '.join(map(str, offered))}, and not {choice}.")
    return offered if choice is None else [choice]


def _lines(what: str, summary: Summary, places: Sequence[str]) -> list[str]:
    lines = [f"  {summary.count:,} {what}"]
    for seat in summary.seats:
        name = f"Seat {seat.seat} {places[seat.seat - 1] if places else ''}"
        lines.append(f"    {name:<14}wins {_shown(seat.wins, '.0%'):<21}lead {_shown(seat.lead, '+z.1f')}")
    return [
        *lines,
        f"    {'Shared wins':<14}{_shown(summary.ties, '.0%')}",
        f"    {'Length':<14}{_shown(summary.length, '.1f')} moves",
        f"    {'Margin':<14}{_shown(summary.margin, '.1f')} points",
    ]


def _shown(estimate: Estimate, style: str) -> str:
    return f"{estimate.value:{style}} ({estimate.low:{style}} to {estimate.high:{style}})"


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    return round(value, 4) if isinstance(value, float) else value

import json
from argparse import ArgumentParser
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain, combinations
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from rich.console import Console
from rich.progress import track

from games.results import UNORDERED
from ratings import skill
from transfer import readers
from transfer.cells import csv_lines
from transfer.readers.text import fold

Row = tuple[str, str, str, float]


class Command(BaseCommand):
    help = "Report how well the ratings would have predicted a history of results."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="results, in any form that import_results reads")
        parser.add_argument("--predictions", type=Path, metavar="OUT.csv", help="save each pair's chance")
        parser.add_argument("--date-order", choices=["dmy", "mdy"], help="how to read a date like 03/04/2025")
        parser.add_argument("--year", type=int, help="of the earliest date that has none, such as 8 Jan")
        # Never inferred: that would let later results decide how earlier ones are read.
        parser.add_argument(
            "--scoring", choices=["highest", "lowest", "places"], default="highest", help="what wins"
        )
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, file: Path, predictions: Path | None, **options: Any) -> None:
        if predictions and predictions.resolve() == file.resolve():
            raise CommandError(f"The predictions would overwrite {file}. Choose another name for them.")
        try:
            choices = readers.Options(
                date_order=options["date_order"], year=options["year"], scoring=options["scoring"]
            )
            history = readers.read_path(file, choices)
        except readers.UnreadableFile as error:
            advice = " Say which with --date-order." if error.option == "date_order" else ""
            raise CommandError(f"{error}{advice}") from error
        matches = [match for match in history.matches if _is_rated(match)]
        if not matches:
            raise CommandError(f"{file} holds no rated matches.")
        brought = {who: given[0] for who, given in readers.brought_ratings(history.matches, _entrant).items()}
        results = [_result(match, history.scoring.get(match.game, "highest"), brought) for match in matches]

        console = Console(stderr=True)
        hidden = options["json"] or not console.is_terminal
        work = skill.forecasts(results, skill.Rater())
        forecasts = list(track(work, "Predicting", len(results), console=console, disable=hidden))
        if predictions:
            _save(predictions, _rows(matches, results, forecasts))
        elo = skill.score(results, skill.forecasts(results, skill.Rater(skill.Elo())))
        self._report(len(matches), skill.score(results, forecasts), elo, as_json=options["json"])

    def _report(self, matches: int, ours: skill.Tally, elo: skill.Tally, *, as_json: bool) -> None:
        if as_json:
            losses = {"log_loss": ours.log_loss, "elo_log_loss": elo.log_loss, "coin_log_loss": skill.COIN}
            self.stdout.write(json.dumps({"matches": matches, "pairs": ours.pairs, **losses}))
            return
        self.stdout.write(
            f"Matches: {matches:,}. Pairs of opponents in the later half: {ours.pairs:,}.\n"
            f"The favourite finished ahead in {ours.share_called:.1%} of those pairs; "
            f"the ratings expected {ours.share_claimed:.1%}.\n"
            "Log-loss (lower is better):\n"
            f"  Gamut   {ours.log_loss:.4f}\n  Elo     {elo.log_loss:.4f}\n  A coin  {skill.COIN:.4f}"
        )


def _is_rated(match: readers.Match) -> bool:
    return not match.unrated and len(match.seats) > 1 and not all(seat.is_guest for seat in match.seats)


def _identity(seat: readers.FileSeat) -> tuple[str, str] | None:
    return None if seat.is_guest else (seat.player_id, "" if seat.player_id else fold(seat.name))


def _entrant(match: readers.Match, seat: readers.FileSeat) -> Hashable | None:
    return None if seat.is_guest else (fold(match.game), _identity(seat))


def _result(match: readers.Match, scoring: str, brought: Mapping[Hashable, float]) -> skill.Result:
    places = [
        skill.Place(
            _identity(seat),
            seat.rank,
            seat.seat,
            skill.higher_is_better(seat.score, scoring),
            seat.side or 0,
            fold(seat.role),
            brought.get(_entrant(match, seat)) if brought else None,
            seat.outcome == UNORDERED,
        )
        for seat in match.seats
    ]
    return skill.Result.of(match.date, places, fold(match.game))


def _rows(
    matches: Sequence[readers.Match], results: Sequence[skill.Result], forecasts: Sequence[skill.Forecast]
) -> Iterator[Row]:
    """Pairs come in the file's order, which unlike the finishing order is known beforehand."""
    for number, (match, result, forecast) in enumerate(zip(matches, results, forecasts, strict=True), 1):
        side_of = dict(zip(result.players, result.sides(), strict=True))
        named = [(s.name or s.player_id, side_of[_identity(s)]) for s in match.seats if not s.is_guest]
        for (name_a, a), (name_b, b) in combinations(named, 2):
            if a != b:
                yield match.id or match.uuid or str(number), name_a, name_b, round(forecast.chance(a, b), 9)


def _save(path: Path, rows: Iterator[Row]) -> None:
    try:
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(csv_lines(chain([("game_id", "player_a", "player_b", "p")], rows)))
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error

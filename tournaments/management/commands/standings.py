import json
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from django.core.management.base import BaseCommand, CommandError

from tournaments import formats, scoring
from tournaments.formats import Format
from tournaments.json_files import BadFile, is_json
from tournaments.models import Event, Stage
from tournaments.options import scoring as options
from tournaments.presets import PRESETS
from tournaments.scoring import TIEBREAKS, RankedRow, TieBreak, format_points, listed_codes
from tournaments.scoring.event_file import read_event
from tournaments.scoring.trf import TrfError, is_trf, read_trf
from tournaments.setups import Setup

_TRF_TIEBREAKS = ["BH-C1", "BH", "SB"]


class Ranking(NamedTuple):
    rows: list[RankedRow]
    #: For each row, the columns that say whose it is.
    labels: Mapping[str, Mapping[str, str | int]]


class Command(BaseCommand):
    help = "Print the standings of an event, from a JSON file or FIDE's TRF format, best first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a JSON or TRF file, as docs/standings.md describes")
        parser.add_argument(
            "--tiebreaks",
            help=f"in order, with commas between: any of {listed_codes(TIEBREAKS.values())} "
            f"(default: the preset's, or {','.join(_TRF_TIEBREAKS)} for TRF)",
        )
        parser.add_argument("--teams", action="store_true", help="rank the teams of a JSON file")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, file: Path, tiebreaks: str | None, teams: bool, **flags: Any) -> None:
        try:
            content = file.read_bytes()
            if is_trf(content):
                ranking = self._rank_trf(content, tiebreaks, teams)
            elif is_json(content):
                ranking = _rank_event(content, tiebreaks, teams)
            else:
                raise BadFile(
                    "This is neither JSON, which starts with {, nor TRF: "
                    "it has no player lines, which start with 001"
                )
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except (BadFile, TrfError) as error:
            raise CommandError(f"{file}: {error}") from error
        self.stdout.write(_as_json(ranking) if flags["json"] else _as_text(ranking))

    def _rank_trf(self, content: bytes, asked: str | None, teams: bool) -> Ranking:
        if teams:
            raise BadFile("This is a TRF file, and only a JSON file's teams can be ranked")
        suitable = [each for each in TIEBREAKS.values() if each.suits_trf]
        tiebreaks = _TRF_TIEBREAKS if asked is None else _tiebreaks(asked, suitable, "a TRF file")
        tournament = read_trf(content)
        for note in tournament.notes:
            self.stderr.write(f"Note: {note}")
        rules = replace(tournament.rules, tiebreaks=tiebreaks)
        return Ranking(
            scoring.standings(tournament.cards, rules, ratings=tournament.ratings),
            {start: {"start": int(start), "name": name} for start, name in tournament.names.items()},
        )


def _rank_event(content: bytes, asked: str | None, teams: bool) -> Ranking:
    stages = _stages_of_presets()
    event = read_event(content, {name: options.points_rule(each) for name, each in stages.items()})
    stage = stages[event.preset]
    cards, values = stage.priced(scoring.round_cards(event.entrants, event.rounds), event.ratings)
    rules = options.ranking_rules(stage, cards)
    if asked is not None and not teams:
        rules = replace(rules, tiebreaks=_tiebreaks(asked, TIEBREAKS.values(), "players"))
    rows = scoring.standings(cards, rules, ratings=event.ratings, own_values=values)
    if not teams:
        return Ranking(rows, {id_: {"id": written} for id_, written in event.entrants.items()})
    if not event.teams:
        raise BadFile('No entrant has a "team", so there are no teams to rank')
    members = defaultdict(list)
    for row in rows:
        if row.player in event.team_of:
            members[event.team_of[row.player]].append(row)
    suitable = [each for each in TIEBREAKS.values() if each.suits_teams]
    tiebreaks = (
        stage.option(options.TEAM_TIEBREAKS) if asked is None else _tiebreaks(asked, suitable, "teams")
    )
    return Ranking(
        scoring.team_standings(members, tiebreaks),
        {id_: {"id": written} for id_, written in event.teams.items()},
    )


def _stages_of_presets() -> dict[str, Format]:
    """Those that are one stage of rounds. A file says nothing of brackets or finals."""
    stages = {}
    for name, preset in PRESETS.items():
        blank = Setup(Event(), [Stage(number=1, format=formats.USUAL)])
        first, *later = blank.revised(preset.settings).filled().formats
        if first.has_rounds and not first.eliminates and not later:
            stages[name] = first
    return stages


def _tiebreaks(text: str, suitable: Collection[TieBreak], whom: str) -> list[str]:
    codes = text.upper().replace("/", "-").replace(",", " ").split()
    for code in codes:
        if TIEBREAKS.get(code) not in suitable:
            raise CommandError(
                f"“{code}” is not a tie-break for {whom}. Choose from {listed_codes(suitable)}."
            )
    return list(dict.fromkeys(codes))


def _as_json(ranking: Ranking) -> str:
    return json.dumps(
        [
            {
                **ranking.labels[row.player],
                "rank": row.rank,
                "points": float(row.points),
                **{code: None if value is None else float(value) for code, value in row.tiebreaks.items()},
            }
            for row in ranking.rows
        ]
    )


def _as_text(ranking: Ranking) -> str:
    if not ranking.rows:
        return "Nobody is entered."
    top = ranking.rows[0]
    labels = [*map(str.capitalize, ranking.labels[top.player])]
    lines = [["Rank", *labels, "Points", *top.figures]]
    for row in ranking.rows:
        figures = (
            "" if each is None else format_points(each) for each in (row.points, *row.tiebreaks.values())
        )
        lines.append([str(row.rank), *map(str, ranking.labels[row.player].values()), *figures])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    name = len(labels)  # the one column of text
    return "\n".join(
        "  ".join(
            cell.ljust(widths[n]) if n == name else cell.rjust(widths[n]) for n, cell in enumerate(line)
        )
        for line in lines
    )

"""The computer's findings on a game, read from what `playtest --json` printed."""

import inspect
import json
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django_stubs_ext import StrOrPromise

from games.computer import Level
from games.computer.intervals import Estimate
from games.computer.playtest import SeatSummary, Summary
from games.engines import Engine
from games.wording import LEVEL_NAMES

logger = logging.getLogger(__name__)

Json = dict[str, Any]


@dataclass(frozen=True)
class Playtest:
    variant: str
    players: int
    level: Level
    seed: int
    leg: Summary | None
    unrotated: Summary | None
    match: Summary

    @property
    def level_name(self) -> StrOrPromise:
        return LEVEL_NAMES[self.level]

    @property
    def summaries(self) -> list[Summary]:
        return [summary for summary in (self.leg, self.unrotated, self.match) if summary]

    @property
    def seats(self) -> list[tuple[SeatSummary, ...]]:
        """Each seat's part of each summary."""
        return list(zip(*[summary.seats for summary in self.summaries], strict=False))


def findings_file(engine: Engine) -> Path:
    """It is kept beside the engine, so that a plug-in can bring its own."""
    return Path(inspect.getfile(type(engine))).with_name("playtest.json")


def playtests_of(engine: Engine) -> list[Playtest]:
    """One for each variant and number of players that was tested under today's rules."""
    path, wanted = findings_file(engine), (engine.slug, engine.editions[-1])
    try:
        reports = json.loads(path.read_bytes())
        return [_playtest(report) for report in reports if (report["game"], report["edition"]) == wanted]
    except FileNotFoundError:
        return []
    except (OSError, ValueError, LookupError, TypeError) as error:  # The rules are worth showing without.
        logger.error("%s is not what `playtest --json` prints: %r", path, error)
        return []


def _playtest(report: Json) -> Playtest:
    return Playtest(
        variant=report["variant"],
        players=int(report["players"]),
        level=Level(report["level"]),
        seed=int(report["seed"]),
        leg=_summary(report["leg"]) if report["leg"] else None,
        unrotated=_summary(report["unrotated"]) if report["unrotated"] else None,
        match=_summary(report["match"]),
    )


def _summary(summary: Json) -> Summary:
    seats = [
        SeatSummary(number, _estimate(seat["wins"]), _estimate(seat["lead"]))
        for number, seat in enumerate(summary["seats"], 1)
    ]
    ties, length, margin = (_estimate(summary[name]) for name in ("ties", "length", "margin"))
    return Summary(int(summary["count"]), seats, ties, length, margin)


def _estimate(estimate: Json) -> Estimate:
    return Estimate(float(estimate["value"]), float(estimate["low"]), float(estimate["high"]))

"""The computer's findings, as a rules page shows them."""

import inspect
import json
import logging
from pathlib import Path
from typing import Any, NamedTuple

from django_stubs_ext import StrOrPromise

from games.engines import Engine
from games.wording import LEVEL_NAMES

logger = logging.getLogger(__name__)

Json = dict[str, Any]


class Playtest(NamedTuple):
    variant: str
    players: int
    level: StrOrPromise
    matches: int
    summaries: list[Json]  # of single legs and unrotated matches, if the game has legs, and of matches
    wins_by_seat: list[list[Json]]  # an estimate from each summary


def findings_file(engine: Engine) -> Path:
    """What `playtest --json` printed is kept beside the engine, so a plug-in can bring its own."""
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
    summaries = [report[kind] for kind in ("leg", "unrotated", "match") if report[kind]]
    wins = [[summary["seats"][seat]["wins"] for summary in summaries] for seat in range(report["players"])]
    level = LEVEL_NAMES[report["level"]]
    return Playtest(report["variant"], report["players"], level, report["match"]["count"], summaries, wins)

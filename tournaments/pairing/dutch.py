"""FIDE's Dutch system (C.04.3), by way of `gacrux`. Only `dutch_engine.py` knows that library."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from clubs.speech import gettext as _
from tournaments.scoring.trf_report import PlayerLine, Report, write_trf

from .model import PairingError, Seating

#: A larger field is paired in a process of its own, so that it slows no page of a server that runs its jobs.
MOST_IN_PROCESS = 40
MOST_SECONDS = 600
NO_LEGAL_ROUND = "no_legal_round"


def draw_dutch(report: Report, number: int) -> Seating:
    """Round `number`, by starting number, White first, in board order.

    Whoever has a cell for that round already is not paired.
    """
    waiting = [start for start, player in report.players.items() if len(player.cells) < number]
    if len(waiting) < 2:
        raise PairingError(
            "too_few_players", _("Round %(number)s has fewer than two players to pair.") % {"number": number}
        )
    starts = sorted(report.players)
    trf = write_trf(_closed_up(report, starts))
    if len(starts) > MOST_IN_PROCESS:
        boards = _pair_apart(trf, number)
    else:
        from . import dutch_engine  # which is slow to load

        boards = dutch_engine.pair(trf, number)
    if not boards:
        raise PairingError(
            NO_LEGAL_ROUND,
            _(
                "No pairing of round %(number)s obeys FIDE's rules: each would repeat a game or a "
                "bye, or give someone one colour too often."
            )
            % {"number": number},
        )
    named = [tuple(str(starts[each - 1]) for each in board if each) for board in boards]
    return Seating(
        tuple(board for board in named if len(board) == 2),
        tuple(board[0] for board in named if len(board) == 1),
    )


def _closed_up(report: Report, starts: list[int]) -> Report:
    """The engine needs numbers without gaps, and no names."""
    new = {0: 0} | {start: number for number, start in enumerate(starts, 1)}
    players = {
        new[start]: PlayerLine([cell._replace(opponent=new[cell.opponent]) for cell in player.cells])
        for start, player in report.players.items()
    }
    bans = [
        ban._replace(players=[new[each] for each in ban.players if each in report.players])
        for ban in report.bans
    ]
    return replace(report, players=players, bans=bans, heading={})


def _pair_apart(trf: str, number: int) -> list[tuple[int, int]]:
    # -P keeps this folder's modules from hiding others of the same name.
    command = [sys.executable, "-P", str(Path(__file__).with_name("dutch_engine.py")), str(number)]
    try:
        done = subprocess.run(
            command, input=trf, stdout=subprocess.PIPE, text=True, check=True, timeout=MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        message = _("Round %(number)s was not paired within %(limit)s minutes.") % {
            "number": number,
            "limit": MOST_SECONDS // 60,
        }
        raise PairingError("too_many_players", message) from None
    return [(white, black) for white, black in json.loads(done.stdout)]

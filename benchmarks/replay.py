"""Moves parsed and verified a second, beside python-chess reading and checking PGN; and streaming.

Every game is a different random one, in each variant by turns. Each side reads one file held in memory.
The two take turns in short slices of CPU time, so that a busy machine slows both alike.
"""

import io
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import chess
import chess.pgn

from games.engines import get_engine
from games.notation import Status, random_record, verify_file

SLICES = 25
CHESS_GAMES = 200
CHESS_PLIES = 80
# Each game with its number of records and its target, as a multiple of python-chess.
GAMES = [("Zodiac Zoo", 4000, 10), ("Continuum", 1000, 5)]
NAMES = ["Ana", "Ben", "Zoë", "Dai"]

VERIFY_AND_REPORT_USAGE = """
import resource, sys, time
from games.notation import verify_file
start = time.process_time()
with open(sys.argv[1], "rb") as file:
    for verdict in verify_file(file):
        verdict.as_json()
print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def chess_games(rng: Random) -> tuple[str, list[int]]:
    games, lengths = [], []
    for _ in range(CHESS_GAMES):
        board = chess.Board()
        while board.ply() < CHESS_PLIES and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
        games.append(str(chess.pgn.Game.from_board(board)))
        lengths.append(board.ply())
    return "\n\n".join(games), lengths


def records(game: str, count: int) -> bytes:
    engine = get_engine(game)
    kinds = [(variant, players) for variant in engine.variants for players in engine.player_counts]
    texts = []
    for seed in range(count):
        variant, players = kinds[seed % len(kinds)]
        texts.append(random_record(engine, NAMES[:players], seed=seed, variant=variant))
    return "\n".join(texts).encode()


def read_chess(pgn: str, lengths: list[int]) -> Iterator[int]:
    file = io.StringIO(pgn)
    for length in lengths:
        game = chess.pgn.read_game(file)
        assert game
        assert not game.errors
        yield length


def read_records(data: bytes) -> Iterator[int]:
    for verdict in verify_file(io.BytesIO(data)):
        assert verdict.status is Status.VERIFIED
        assert verdict.record
        yield sum(map(len, verdict.record.legs))


def moves_a_second(*readers: tuple[Iterator[int], int]) -> list[float]:
    moves, seconds = [0] * len(readers), [0.0] * len(readers)
    for _ in range(SLICES):
        for index, (reader, games) in enumerate(readers):
            start = time.process_time()
            moves[index] += sum(islice(reader, games // SLICES))
            seconds[index] += time.process_time() - start
    return [count / spent for count, spent in zip(moves, seconds, strict=True)]


def usage(data: bytes, copies: int) -> tuple[float, float]:
    """CPU seconds and peak megabytes of a fresh process that verifies a file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "records.gamut"
        with path.open("wb") as file:
            file.writelines([data] * copies)
        # The shell forks once more, so that the peak is not this process's, handed down.
        command = ["sh", "-c", '"$@"; :', "sh", sys.executable, "-c", VERIFY_AND_REPORT_USAGE, str(path)]
        seconds, kilobytes = subprocess.check_output(command, text=True).split()
    return float(seconds), int(kilobytes) / 1024


def main() -> None:
    pgn, lengths = chess_games(Random(1))
    everything = b""
    for game, count, target in GAMES:
        data = records(game, count)
        everything += data
        ours, peer = moves_a_second((read_records(data), count), (read_chess(pgn, lengths), CHESS_GAMES))
        print(
            f"{game:<11}{ours:>9,.0f} moves/s   python-chess {peer:>7,.0f} moves/s   "
            f"{ours / peer:.1f}× (target {target}×)"
        )
    total = sum(count for _, count, _ in GAMES)
    (time_1, peak_1), (time_10, peak_10) = usage(everything, 1), usage(everything, 10)
    print(f"{total:>6,} records  {time_1:5.2f} s  {peak_1:.1f} MB")
    print(f"{10 * total:>6,} records  {time_10:5.2f} s  {peak_10:.1f} MB")
    print(f"Time {time_10 / time_1:.1f}× (target 10×), memory {peak_10 / peak_1:.2f}× (target 1×)")


if __name__ == "__main__":
    main()

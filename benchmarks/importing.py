"""An import's rate beside a bare `bulk_create` of the same rows, its growth, and what a refusal costs.

The import is timed whole, from the file's bytes to the published matches; the ratings follow by jobs of their
own and are left out. Each figure is the CPU time of a process of its own, on a new SQLite database.
A PGN archive is timed with its preview and its ratings. With the argument `archive`, nothing else is.
"""

import datetime as dt
import io
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from random import Random

import django
import openpyxl
from openpyxl.xml.constants import SHEET_MAIN_NS

from transfer import readers

SMALL, LARGE, PLAYERS, SEATS, REPEATS = 10_000, 100_000, 200, 4, 3
ARCHIVE, DIFFERENT_GAMES = 9_000, 300


def matches(count: int, a_day: int = 20) -> Iterator[tuple[dt.date, list[tuple[int, int]]]]:
    """Each match's date, and its players with their scores, best first."""
    rng = Random(1)
    for number in range(count):
        scores = sorted(rng.sample(range(100), SEATS), reverse=True)
        day = dt.date(2000, 1, 1) + dt.timedelta(number // a_day)
        yield day, list(zip(rng.sample(range(PLAYERS), SEATS), scores, strict=True))


def as_csv(count: int) -> Iterator[str]:
    yield "game_id,date,player,seat,score,rank\n"
    for number, (day, seats) in enumerate(matches(count), 1):
        for rank, (player, score) in enumerate(seats, 1):
            yield f"{number},{day},Player {player},{rank},{score},{rank}\n"


def as_pgn(count: int) -> Iterator[str]:
    """Games of 80 half-moves, chosen at random. Each is played again by other people, to save making more."""
    from games.engines import Setup, get_engine
    from games.notation import write_record

    chess, setup, rng, texts = get_engine("chess"), Setup("standard", 2), Random(1), list[str]()
    while len(texts) < DIFFERENT_GAMES:
        state, moves = chess.start(setup), list[str]()
        while len(moves) < 80 and not state.is_over:
            moves.append(rng.choice(list(state.legal_moves())))
            state.play(moves[-1])
        if not state.is_over:
            result = rng.choice([(1, 0), (0, 1), (0.5, 0.5)])
            texts.append(write_record(chess, setup, ["WHITE", "BLACK"], [moves], result=result))
    for number, (day, ((white, _), (black, _), *_rest)) in enumerate(matches(count, a_day=4)):
        text = texts[number % len(texts)].replace("????.??.??", f"{day:%Y.%m.%d}")
        yield text.replace("WHITE", f"Player {white}").replace("BLACK", f"Player {black}") + "\n"


def time_archive(path: Path) -> list[float]:
    """As on the page: the seconds to the preview, to the published games, to their ratings, and once more."""
    from clubs import jobs
    from clubs.access import Actor
    from clubs.services.clubs import create_club
    from games.models import Match
    from transfer.imports import services

    actor, marks = Actor.system(create_club("bench")), [time.process_time()]
    import_ = services.upload(path.name, path.read_bytes(), actor=actor)
    jobs.drain()
    marks.append(time.process_time())
    services.start(import_, actor=actor)
    while not actor.club.imports.filter(state="done").exists():
        jobs.run_next()
    marks.append(time.process_time())
    jobs.drain()
    marks.append(time.process_time())
    assert Match.objects.filter(verified=True).count() == ARCHIVE
    services.upload(path.name, path.read_bytes(), actor=actor)
    jobs.drain()
    marks.append(time.process_time())
    return [*(later - earlier for earlier, later in pairwise(marks)), peak_megabytes()]


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def time_import(count: int) -> list[float]:
    """The seconds taken, and those of the longest transaction."""
    from django.db import transaction

    from clubs import jobs
    from clubs.access import Actor
    from clubs.services.clubs import create_club
    from games.models import Match
    from transfer.imports import services
    from transfer.imports.choices import Choices

    data = "".join(as_csv(count))
    actor, choices = Actor.system(create_club("bench")), Choices(game="Catan")
    began, held = [], [0.0]
    enter, leave = transaction.Atomic.__enter__, transaction.Atomic.__exit__

    def entering(block: transaction.Atomic) -> None:
        enter(block)
        began.append(time.process_time())

    def leaving(block: transaction.Atomic, *error: None) -> None:
        leave(block, *error)
        held.append(time.process_time() - began.pop())

    for name, timed in (("__enter__", entering), ("__exit__", leaving)):
        setattr(transaction.Atomic, name, timed)
    start = time.process_time()
    history = readers.read(data.encode(), choices.for_reading(actor.club))
    services.start_at_once(history, choices, actor=actor)
    del history
    while not actor.club.imports.filter(state="done").exists():
        jobs.run_next()
    seconds = time.process_time() - start
    assert Match.objects.count() == count
    return [seconds, max(held)]


def time_bulk_create(count: int) -> list[float]:
    from django.db import transaction

    from clubs.models import Player
    from clubs.services.clubs import create_club
    from games.models import Game, Match, Seat

    club = create_club("bench")
    game = Game.objects.create(club=club, name="Catan")
    players = [Player.objects.create(club=club, name=f"Player {number}").pk for number in range(PLAYERS)]
    played = list(matches(count))
    start = time.process_time()
    with transaction.atomic():
        saved = Match.objects.bulk_create(
            Match(club_id=club.pk, game_id=game.pk, date=day, sequence=number, state="confirmed")
            for number, (day, _) in enumerate(played)
        )
        Seat.objects.bulk_create(
            Seat(match_id=match.pk, position=rank, player_id=players[player], rank=rank, score=Decimal(score))
            for match, (_, seats) in zip(saved, played, strict=True)
            for rank, (player, score) in enumerate(seats, 1)
        )
    return [time.process_time() - start]


def time_refusal(path: Path) -> list[float]:
    """The seconds taken, and the process's peak memory in MB."""
    start = time.process_time()
    try:
        readers.read_path(path)
    except readers.UnreadableFile as error:
        if "limit" not in str(error):
            raise
        return [time.process_time() - start, peak_megabytes()]
    raise AssertionError(f"{path.name} was not refused")


def write_repeated(start: bytes, line: bytes, thousands: int) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        with path.open("wb") as file:
            file.write(start)
            file.writelines(line * 1000 for _ in range(thousands))

    return write


def write_workbook(*pieces: bytes, thousands: int) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        empty = io.BytesIO()
        openpyxl.Workbook().save(empty)
        with (
            zipfile.ZipFile(empty) as source,
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, True, 1) as book,
        ):
            for name in source.namelist():
                with book.open(name, "w") as part:
                    if name.endswith("sheet1.xml"):
                        part.write(f'<worksheet xmlns="{SHEET_MAIN_NS}"><sheetData>'.encode())
                        part.writelines(piece * 1000 for piece in pieces for _ in range(thousands))
                        part.write(b"</sheetData></worksheet>")
                    else:
                        part.write(source.read(name))

    return write


TOO_LARGE = {
    "a file of 60 MB": write_repeated(b"", b"x" * 1000, 60),
    "CSV of over a million rows": write_repeated(
        b"date,1st,2nd\n", "2025-03-14,Jürgen Weiß,Zoë Li\n".encode(), 1001
    ),
    "xlsx of over a million rows": write_workbook(b"<row><c><v>1</v></c></row>", thousands=1001),
    "xlsx that unpacks to 600 MB": write_workbook(b" " * 1000, thousands=600),
    "xlsx nested six million deep": write_workbook(b"<a>", b"</a>", thousands=6000),
    "xlsx of rows with one cell far right": write_workbook(
        b'<row><c r="BXX1"><v>1</v></c></row>', thousands=900
    ),
    "JSON nested 40 million deep": write_repeated(b"", b"[" * 1000, 40),
}


def measure(task: str, argument: object, folder: Path) -> list[float]:
    environment = {
        name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")
    }
    environment |= {"GAMUT_DATA_DIR": str(folder / "data"), "DJANGO_SETTINGS_MODULE": "config.settings"}
    command = [sys.executable, "-m", "benchmarks.importing", task, str(argument)]
    output = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout
    shutil.rmtree(folder / "data", ignore_errors=True)
    return list(map(float, json.loads(output)))


def report_archive(folder: Path) -> None:
    with (folder / "file").open("w") as file:
        file.writelines(as_pgn(ARCHIVE))
    previewed, saved, rated, again, memory = measure("archive", folder / "file", folder)
    print(
        f"{ARCHIVE:,} games of PGN: preview {previewed:.0f} s, saving {saved:.0f} s, ratings {rated:.0f} s; "
        f"{previewed + saved + rated:.0f} s in all (target: under 60 s), {memory:.0f} MB"
    )
    print(f"  the preview of the same file again: {again:.0f} s", flush=True)


def main(*, only_archive: bool) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        report_archive(folder)
        if only_archive:
            return
        runs = [
            (measure("bulk", SMALL, folder)[0], measure("import", SMALL, folder)[0]) for _ in range(REPEATS)
        ]
        bare, small = map(statistics.median, zip(*runs, strict=True))
        print(f"{SMALL:,} matches of {SEATS}: bulk_create {bare:.1f} s, import {small:.1f} s", flush=True)
        print(
            f"  the import's rate is {bare / small:.2f} of bulk_create's (target: 0.33 or more)", flush=True
        )
        large, longest = measure("import", LARGE, folder)
        print(f"{LARGE:,} matches: {large:.1f} s, and the longest transaction {longest:.2f} s")
        print(f"  {large / small:.1f}× the time of {SMALL:,} (target: 12× or less)", flush=True)
        for what, write in TOO_LARGE.items():
            write(folder / "file")
            seconds, memory = measure("refuse", folder / "file", folder)
            print(f"Refusing {what}: {seconds:.1f} s, {memory:.0f} MB (target: under 500 MB)")


def run_task(task: str, argument: str) -> list[float]:
    if task == "refuse":
        return time_refusal(Path(argument))
    django.setup()
    from clubs.commands import prepare_database

    prepare_database()
    if task == "archive":
        return time_archive(Path(argument))
    return (time_import if task == "import" else time_bulk_create)(int(argument))


if __name__ == "__main__":
    if sys.argv[2:]:
        print(json.dumps(run_task(*sys.argv[1:])))
    else:
        main(only_archive=sys.argv[1:] == ["archive"])

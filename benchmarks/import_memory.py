"""The most memory that a file at the limits takes: in a whole `serve` process, and in the command.

    python -m benchmarks.import_memory [ROWS] [--whole] [--shape NAME] [--only server|command]

The server takes the upload, previews it and plans the import. With `--whole` it also saves the matches,
previews the same file again, and rates them, which takes several times as long. The command does a dry run,
or with `--whole` all of it. Each figure is a process's peak so far, as Linux counts it. Times are CPU times.
"""

import argparse
import datetime as dt
import json
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from typing import Any

from django.core.files import File
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from benchmarks.installation import running, serving

# isort: split
from api.tokens.services import create_token
from benchmarks.importing import SEATS, as_csv
from clubs import jobs
from clubs.access import Actor
from clubs.models import Job, new_id
from clubs.services.clubs import create_club
from transfer.readers import limits

_START = dt.datetime(2000, 1, 1, tzinfo=dt.UTC)


def duels(rows: int) -> Iterator[str]:
    """As little as possible repeats: an id and a time for each, 3,000 players and 100,000 scores."""
    yield "game_id,Timestamp,Player 1,Player 2,Score 1,Score 2\n"
    rng = Random(1)
    for number in range(rows):
        moment = _START + dt.timedelta(minutes=7 * number)
        names, scores = rng.sample(range(3000), 2), rng.sample(range(100_000), 2)
        yield f"{number + 1},{moment:%Y-%m-%d %H:%M},P{names[0]},P{names[1]},{scores[0]},{scores[1]}\n"


def own_columns(rows: int) -> Iterator[str]:
    """As many cells as a file may have, and four seats in each row."""
    players = limits.MAX_CELLS // limits.MAX_ROWS - 1
    yield f"Date,{','.join(f'Member {chr(97 + n // 5)}{chr(117 + n % 5)}x score' for n in range(players))}\n"
    rng = Random(1)
    for number in range(rows):
        scores = {at: str(rng.randrange(100)) for at in rng.sample(range(players), SEATS)}
        day = _START.date() + dt.timedelta(number // 200)
        yield f"{day},{','.join(scores.get(at, '') for at in range(players))}\n"


SHAPES: dict[str, Callable[[int], Iterator[str]]] = {
    "duels": duels,
    "seats": lambda rows: as_csv(rows // SEATS),
    "columns": own_columns,
}


def _used(pid: int) -> str:
    peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return f"{int(peak) / 1024:.0f} MB, {sum(map(int, ticks)) / os.sysconf('SC_CLK_TCK'):.0f} s"


def _wait_until(is_done: Callable[[], object]) -> None:
    while not is_done():
        if failed := Job.objects.filter(state=Job.State.FAILED).first():
            raise SystemExit(failed.error)
        time.sleep(1)


def through_the_server(path: Path, *, whole: bool) -> None:
    club = create_club(new_id())
    token = create_token("Benchmark", may_write=True, actor=Actor.system(club))
    unfinished = Job.objects.filter(club=club, state__in=jobs.UNFINISHED)
    with serving() as (server, port):

        def post(route: str, fields: dict[str, Any]) -> Any:
            connection = HTTPConnection("127.0.0.1", port)
            headers = {"Authorization": f"Bearer {token}", "Content-Type": MULTIPART_CONTENT}
            body = encode_multipart(BOUNDARY, fields) if fields else None
            connection.request("POST", f"/api/v1/clubs/{club.slug}/{route}", body, headers)
            response = connection.getresponse()
            if response.status >= 300:
                raise SystemExit(response.read().decode())
            return json.load(response)

        def preview() -> str:
            with path.open("rb") as file:
                import_id: str = post("imports/", {"file": File(file), "game": "Catan"})["id"]
            _wait_until(lambda: not unfinished.filter(kind="import.preview").exists())
            return import_id

        import_id = preview()
        print(f"  the server, once it has the preview: {_used(server.pid)}", flush=True)
        post(f"imports/{import_id}/start/", {})
        _wait_until(club.imports.filter(state__in=["saving", "done"]).exists)
        matches = club.imports.get().counts["matches"]
        print(f"  once {matches:,} matches wait to be saved: {_used(server.pid)}", flush=True)
        if whole:
            _wait_until(club.imports.filter(state="done").exists)
            print(f"  once they are saved: {_used(server.pid)}", flush=True)
            counts = club.imports.values_list("upload__preview__counts", flat=True).get(pk=preview())
            print(f"  once the same file has {counts['known']:,} known: {_used(server.pid)}", flush=True)
            _wait_until(lambda: not unfinished.exists())
            print(f"  once they are rated: {_used(server.pid)}", flush=True)
    Job.objects.filter(club=club).delete()  # or the next process would take them up


def through_the_command(path: Path, *, whole: bool) -> None:
    flags = ["--club", new_id(), "--game", "Catan", *([] if whole else ["--dry-run"])]
    with running("import_results", str(path), *flags) as command:
        _pid, status, used = os.wait4(command.pid, 0)
    if status:
        raise SystemExit("The command failed.")
    print(f"  the command: {used.ru_maxrss / 1024:.0f} MB, {used.ru_utime + used.ru_stime:.0f} s", flush=True)


def main() -> None:
    ways = {"command": through_the_command, "server": through_the_server}
    parser = argparse.ArgumentParser()
    parser.add_argument("rows", type=int, nargs="?", default=limits.MAX_ROWS)
    parser.add_argument("--whole", action="store_true")
    parser.add_argument("--shape", choices=SHAPES)
    parser.add_argument("--only", choices=ways)
    options = parser.parse_args()
    for shape in [options.shape] if options.shape else SHAPES:
        with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
            file.writelines(SHAPES[shape](options.rows))
            file.flush()
            print(f"{options.rows:,} rows of {shape}, {file.tell() / 2**20:.0f} MB (target: under 500 MB)")
            for way in [options.only] if options.only else ways:
                ways[way](Path(file.name), whole=options.whole)


if __name__ == "__main__":
    main()

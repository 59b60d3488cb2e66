"""Backup and restore of a large club, as real commands, beside Django's `dumpdata` on the same database.

`python -m benchmarks.backup` takes a few minutes and needs a Unix system.
"""

import os
import random
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

SIZES = 10_000, 100_000
_MANAGE = Path(__file__).resolve().parents[1] / "manage.py"
# Ratings are rebuilt by jobs, which are measured elsewhere. Friendly matches give them no work.
_HEADINGS = "game_id,date,player,score,game,unrated\n"


def run(data_dir: Path, *arguments: object) -> tuple[float, float]:
    """The command's CPU seconds, and its peak memory in MB."""
    environment = {**os.environ, "GAMUT_DATA_DIR": str(data_dir), "DATABASE_URL": "", "REDIS_URL": ""}
    command = [sys.executable, _MANAGE, *arguments]
    child = subprocess.Popen([*map(str, command)], env=environment, stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def write_history(path: Path, matches: int) -> None:
    rng = random.Random(1)
    with path.open("w") as file:
        file.write(_HEADINGS)
        for match in range(matches):
            day = date(2010, 1, 1) + timedelta(days=match // 25)
            for player in rng.sample(range(matches // 20), 4):
                file.write(f"{match},{day},Player {player},{rng.randrange(100)},Catan,friendly\n")


def main() -> None:
    print("Target: memory that does not grow with the club. Four seats a match.")
    for matches in SIZES:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            old, whole, club = folder / "old", folder / "whole.backup", folder / "club.backup"
            write_history(folder / "history.csv", matches)
            run(old, "import_results", folder / "history.csv", "--club", "big")
            baseline = run(old, "dumpdata", "clubs", "games", "--format", "jsonl", "--all")
            figures = {
                "dumpdata": baseline,
                "backup": run(old, "backup", whole),
                "restore": run(folder / "new", "restore", whole),
                "backup --club": run(old, "backup", club, "--club", "big"),
                "restore a club": run(folder / "other", "restore", club),
            }
            print(f"{matches:,} matches, in a file of {whole.stat().st_size / 2**20:.1f} MB")
            for what, (seconds, memory) in figures.items():
                print(f"  {what:<15}{seconds:6.1f} s {seconds / baseline[0]:5.2f}× dumpdata {memory:5.0f} MB")


if __name__ == "__main__":
    main()

"""How rating throughput across many clubs grows from one worker to two.

DATABASE_URL=... REDIS_URL=... python -m benchmarks.workers
"""

import os
import time
from contextlib import ExitStack

from benchmarks import installation

# isort: split
from benchmarks.histories import Club as InventedClub
from benchmarks.ratings import store
from clubs import jobs
from clubs.models import Club, Job, Worker
from ratings.services import rebuild_club

CLUBS, MATCHES = 24, 400


def seconds_to_rebuild(workers: int) -> float:
    Worker.objects.all().delete()
    with ExitStack() as stack:
        for _ in range(workers):
            stack.enter_context(installation.running("worker"))
        while Worker.objects.count() < workers:
            time.sleep(0.1)
        start = time.monotonic()
        for club in Club.objects.all():
            rebuild_club(club)
        while Job.objects.filter(state__in=jobs.UNFINISHED).exists():
            time.sleep(0.2)
        return time.monotonic() - start


def main() -> None:
    if not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
        raise SystemExit("Separate workers need DATABASE_URL and REDIS_URL.")
    for number in range(CLUBS):
        store(f"club-{number}", InventedClub(MATCHES, 20, (4,), 50).history(seed=number))
    seconds_to_rebuild(2)  # so that both timed runs also replace earlier lists
    one, two = seconds_to_rebuild(1), seconds_to_rebuild(2)
    total = CLUBS * MATCHES
    print(f"{CLUBS} clubs of {MATCHES} matches, on {os.cpu_count()} cores that PostgreSQL shares")
    print(f"One worker: {total / one:.0f} matches a second. Two: {total / two:.0f}, or {one / two:.2f}×")


if __name__ == "__main__":
    main()

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from clubs.commands import DatabaseCommand
from config import workers
from config.celery import app


class Command(DatabaseCommand):
    help = "Runs one Celery worker process. Start as many as you need."
    finishes_jobs = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--draws", action="store_true", help="take draws only, so that none ever waits")

    def run(self, *, draws: bool, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without it, `serve` runs the jobs itself.")
        queues = "draws" if draws else "default,draws"
        if not draws:
            workers.start_side_threads()
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.worker_main(["--quiet", "worker", "--pool=solo", f"--queues={queues}", *alone])

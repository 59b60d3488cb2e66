from celery.signals import worker_ready
from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import sweeper

        worker_ready.connect(sweeper.start)

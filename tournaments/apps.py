from django.apps import AppConfig
from django.db.models.signals import post_save


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from clubs import audit
        from games.signals import match_changed
        from tournaments import wording
        from tournaments.services import tables

        match_changed.connect(tables.note_match_change)
        post_save.connect(tables.note_player_change, sender="clubs.Player")
        audit.WORDING |= wording.AUDIT

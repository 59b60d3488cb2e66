from django.apps import AppConfig
from django.db.models.signals import post_save


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from clubs import audit, changes, sweeper
        from games import consequences, wording
        from games.models import Game, Match, Record
        from games.practice.services import clear_old
        from games.services.catalogue import stock_new_club

        post_save.connect(stock_new_club, sender="clubs.Club")
        changes.noted.connect(changes.tell_whole_club, sender=Game)
        changes.noted.connect(consequences.of_match, sender=Match)
        changes.noted.connect(consequences.of_record, sender=Record)
        sweeper.tidying.connect(clear_old)
        audit.WORDING |= wording.AUDIT
        audit.WORDING_WITHOUT_SUBJECT |= wording.AUDIT_WITHOUT_SUBJECT
        self._connect_distance()

    def _connect_distance(self) -> None:
        from clubs import audit
        from games.distance import computer, consequences, notices, wording  # noqa: F401

        consequences.connect()
        audit.WORDING |= wording.AUDIT

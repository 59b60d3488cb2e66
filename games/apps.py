from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from clubs import audit
        from games.services.catalogue import stock_new_club

        post_save.connect(stock_new_club, sender="clubs.Club")
        audit.WORDING |= {
            "game.added": _("added the game"),
            "game.edited": _("changed the game"),
            "match.confirmed": _("confirmed the result of"),
            "match.corrected": _("corrected the result of"),
            "match.edited": _("changed the match"),
            "match.restored": _("restored"),
            "match.voided": _("voided"),
            "record.discarded": _("discarded a record"),
            "record.mended": _("mended"),
            "record.started": _("started"),
            "record.submitted": _("submitted"),
            "report.disputed": _("disputed a report on"),
            "report.filed": _("reported on"),
            "report.withdrawn": _("withdrew a report on"),
        }

from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import pre_migrate
from django.utils.translation import gettext_lazy as _


class TransferConfig(AppConfig):
    name = "transfer"

    def ready(self) -> None:
        from clubs import audit
        from games.signals import match_changed
        from transfer.backup import copies

        import_module("transfer.imports.jobs")
        import_module("transfer.people.erasing")
        pre_migrate.connect(copies.before_migration, sender=self)
        match_changed.connect(copies.note_match_change)
        audit.WORDING |= {
            "club.downloaded": _("downloaded the club"),
            "club.loaded": _("loaded from a file the club"),
            "club.replaced": _("replaced with a file the club"),
            "player.erased": _("erased"),
            "player.merged": _("merged a duplicate into"),
            "player.unmerged": _("undid a merge into"),
            "import.finished": _("imported"),
            "import.undone": _("undid the import of"),
        }

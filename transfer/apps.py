from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TransferConfig(AppConfig):
    name = "transfer"

    def ready(self) -> None:
        from clubs import audit

        import_module("transfer.imports.jobs")
        audit.WORDING |= {
            "import.finished": _("imported"),
            "import.undone": _("undid the import of"),
        }

from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class ApiConfig(AppConfig):
    name = "api"

    def ready(self) -> None:
        from api.models import forget_names
        from clubs import audit

        post_save.connect(forget_names, sender="clubs.Player")
        audit.WORDING |= {
            "token.created": _("made the API token"),
            "token.revoked": _("revoked the API token"),
        }

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from clubs import audit
        from games.signals import results_changed
        from ratings.jobs import on_results_changed

        results_changed.connect(on_results_changed)
        audit.WORDING |= {"ratings.chosen": _("changed the rating system of")}

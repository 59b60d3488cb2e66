from datetime import date
from importlib import import_module

from celery.signals import worker_ready
from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils import formats, translation
from django.utils.module_loading import autodiscover_modules


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import changes, receipts, speech, sweeper
        from clubs.notices import outbox

        speech.translate_with(translation, formats.get_format, _date_in_words)
        autodiscover_modules("notices")  # each app's kinds
        for channel in "mail", "webhooks":
            import_module(f"clubs.notices.channels.{channel}")
        worker_ready.connect(sweeper.start)
        post_save.connect(receipts.forget_names, sender="clubs.Player")
        changes.noted.connect(outbox.write_what_follows)
        for name in "Club", "Membership", "Player", "User":
            changes.noted.connect(changes.tell_whole_club, sender=self.get_model(name))


def _date_in_words(day: date) -> str:
    # Translators: a date with its month in full, in Django's format letters: 5 January 2025
    return formats.date_format(day, translation.pgettext("date format", "j F Y"))

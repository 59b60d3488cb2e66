import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("gamut")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # or the server's threads would bind to an unconfigured app

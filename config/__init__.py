from config.celery import app as celery_app

__all__ = ["celery_app"]
__version__ = "1.1.0"

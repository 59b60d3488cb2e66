"""The product's settings, with a folder, a database and Redis keys that belong to this run alone."""

import atexit
import os
import shutil
import tempfile
import uuid

RUN = uuid.uuid4().hex[:12]
os.environ["GAMUT_DATA_DIR"] = tempfile.mkdtemp(prefix="gamut-test-")
os.environ["GAMUT_REDIS_PREFIX"] = f"gamut-test-{RUN}:"
for name in ("GAMUT_URL", "GAMUT_DEBUG", "GAMUT_DEMO", "GAMUT_WEBHOOK_NETWORKS", "EMAIL_URL", "EMAIL_FROM"):
    os.environ.pop(name, None)
atexit.register(shutil.rmtree, os.environ["GAMUT_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

# A file and not memory, so that threads and server processes share it.
_on_sqlite = "sqlite" in DATABASES["default"]["ENGINE"]
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3") if _on_sqlite else f"gamut_test_{RUN}"}
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
JOB_GATHERING_SECONDS = 0  # so that a test can run a job at once

"""Reads the environment for the settings. A bad value stops the start with a sentence."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


def url(name: str, *schemes: str) -> str:
    value = os.environ.get(name, "").strip()
    if not value:
        return ""
    with suppress(ValueError):
        parts = urlsplit(value)
        if parts.scheme in schemes and parts.port != 0 and (parts.hostname or parts.path.startswith("/")):
            return value
    raise ImproperlyConfigured(f"{name} must be a valid address that starts with {schemes[0]}://.")


def site_url() -> str:
    value = url("GAMUT_URL", "https", "http").rstrip("/")
    parts = urlsplit(value)
    if parts.path or parts.query or parts.fragment:
        raise ImproperlyConfigured("GAMUT_URL must be a site's root, such as https://games.example.org.")
    return value


def seconds(name: str, default: float) -> float:
    with suppress(ValueError):
        if 0 < (value := float(os.environ.get(name) or default)) < 86400:
            return value
    raise ImproperlyConfigured(f"{name} must be a number of seconds, above zero and under a day.")


def database(address: str, sqlite_file: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": sqlite_file}
    if address:
        config = environ.Env.db_url_config(address)
    if "sqlite" in config["ENGINE"]:
        # Writers queue for the lock instead of failing, and a commit survives a power cut.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        options = {"connect_timeout": 5}
    options |= config.get("OPTIONS", {})
    return {**config, "OPTIONS": options, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def given_secret_key() -> str:
    key = os.environ.get("GAMUT_SECRET_KEY", "")
    if 0 < len(key) < 50:
        raise ImproperlyConfigured("GAMUT_SECRET_KEY must have at least 50 characters.")
    return key


def stored_secret_key(data_dir: Path) -> str:
    """The installation's key, made on first use. Processes that start at once agree on one."""
    path = data_dir / "secret-key"
    try:
        if not path.exists():
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=data_dir, delete=False) as draft:
                draft.write(secrets.token_urlsafe(48))
            try:
                os.link(draft.name, path)
            except FileExistsError:
                pass
            except OSError:  # a memory stick's file system has no links
                Path(draft.name).replace(path)
            Path(draft.name).unlink(missing_ok=True)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Gamut cannot keep its secret key in {data_dir} ({error.strerror}). Set GAMUT_DATA_DIR."
        ) from error

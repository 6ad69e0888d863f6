"""Reads the settings that come from the environment."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package.
_INSTALLED = (_PACKAGE / "templates").is_dir()
ASSETS = _PACKAGE if _INSTALLED else _PACKAGE.parent
CATALOGUES = _PACKAGE.parent / "game" / "locale"


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str, *, default: bool) -> bool:
    value = text(name, "on" if default else "off").lower()
    if value in ("on", "1", "true", "yes"):
        return True
    if value in ("off", "0", "false", "no"):
        return False
    raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}")


def number(name: str, *, default: int, least: int = 0) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit()):
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}")
    if int(value) < least:
        raise ImproperlyConfigured(f"{name} must be at least {least}")
    return int(value)


def folder(name: str, *, default: Path) -> Path:
    return Path(text(name) or default).expanduser().resolve()


def data_dir() -> Path:
    default = user_data_path("spiderpasianssi") if _INSTALLED else ASSETS / "var"
    path = folder("SPIDER_DATA_DIR", default=default)
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def generated_secret(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linking is atomic, so processes that start together end up with the same key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db.sqlite3"}
    if url := text("DATABASE_URL"):
        config = dict(dj_database_url.parse(url))
    if config["ENGINE"].endswith("sqlite3"):
        # Without IMMEDIATE, a transaction that reads and then writes fails at once as locked.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 4,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
        return config | {"OPTIONS": options}
    # Under ASGI each request has a thread of its own, so connections are pooled, not kept.
    # Left to itself, the pool waits ever longer between attempts, and is slow to see a recovery.
    pool = {"min_size": 1, "max_size": 12, "reconnect_timeout": 3}
    pooled = {"connect_timeout": 3, "pool": pool}
    return config | {
        "ENGINE": "game.runtime.postgres",
        "OPTIONS": pooled | config.get("OPTIONS", {}),
    }

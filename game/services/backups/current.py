"""Which database this site has."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import DEFAULT_DB_ALIAS, connection, connections

from game.services.backups.contract import Database
from game.services.backups.postgres import Postgres
from game.services.backups.sqlite import Sqlite


def current_database() -> Database:
    if connection.vendor == "sqlite":
        return Sqlite(Path(connection.settings_dict["NAME"]))
    return Postgres(connection.get_connection_params(), settings.BACKUP_DIR)


def disconnect(alias: str = DEFAULT_DB_ALIAS) -> None:
    """A pool would keep its connections open, and a restore would take them for a running site."""
    link = connections[alias]
    link.close()
    if link.vendor == "postgresql":
        link.close_pool()  # type: ignore[attr-defined]


@contextmanager
def standing_in(name: str) -> Iterator[str]:
    """Makes another database the default one. Yields an alias for the site's own."""
    alias, own = f"replaced by {name}", connection.settings_dict["NAME"]
    disconnect()
    connections[alias] = connection.copy(alias)
    _use(name)
    try:
        yield alias
    finally:
        disconnect(alias)
        del connections[alias]
        disconnect()
        _use(own)


def _use(name: str) -> None:
    connection.settings_dict["NAME"] = name
    ContentType.objects.clear_cache()

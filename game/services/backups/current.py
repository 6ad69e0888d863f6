"""Which database this site has."""

from pathlib import Path

from django.conf import settings
from django.db import connection

from game.services.backups.contract import Database
from game.services.backups.postgres import Postgres
from game.services.backups.sqlite import Sqlite


def current_database() -> Database:
    if connection.vendor == "sqlite":
        return Sqlite(Path(connection.settings_dict["NAME"]))
    return Postgres(connection.get_connection_params(), settings.BACKUP_DIR)


def disconnect() -> None:
    """A pool would keep its connections open, and a restore would take them for a running site."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]

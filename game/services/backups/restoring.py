"""Putting a backup in the database's place. Whatever can refuse comes before the first change."""

import logging
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError
from django.db.migrations.loader import MigrationLoader

from game.runtime import redis_link
from game.runtime.outage import Unavailable
from game.services.backups.contract import Database
from game.services.backups.current import current_database, disconnect, standing_in
from game.services.backups.files import BackupError
from game.store.current import current_store

# By the file's first bytes.
_KINDS = {b"SQLite format 3\0": (".sqlite3", "SQLite"), b"PGDMP": (".dump", "PostgreSQL")}

logger = logging.getLogger(__name__)


def restore(file: Path, amend: Callable[[str | None], list[str]]) -> list[str]:
    """Returns what to tell the operator, first where the replaced data went.

    `amend` has the loaded backup as its default database, and the alias of the present one if
    there is any. So the site never runs on a backup that has not been amended.
    """
    database = current_database()
    _check_kind(file, database)
    _check_migrations(database.prove(file))
    with database.staged(file) as staged:
        _check_unused(database)
        exists = database.exists()
        with standing_in(staged.name) as present:
            told = amend(present if exists else None)
        _check_unused(database)
        if settings.REDIS_URL:
            _empty_redis(keeping=exists)
        return [staged.swap(), *told]


def _check_unused(database: Database) -> None:
    disconnect()
    if database.is_in_use():
        raise BackupError("The database is in use. Stop the site and its workers first.")


def _check_kind(file: Path, database: Database) -> None:
    with file.open("rb") as opened:
        head = opened.read(16)
    if not head:
        raise BackupError("The file is empty.")
    for magic, (suffix, name) in _KINDS.items():
        if head.startswith(magic):
            if suffix != database.suffix:
                raise BackupError(f"The file is from {name}, which this site does not use.")
            return
    raise BackupError("The file is not a backup. If it is compressed, unpack it first.")


def _check_migrations(applied: set[str]) -> None:
    known = {name for app, name in MigrationLoader(None).disk_migrations if app == "game"}
    if not applied:
        raise BackupError("The file has none of the site's tables.")
    if unknown := applied - known:
        raise BackupError(f"The file is from a later version, with {min(unknown)}. Upgrade first.")


def _empty_redis(*, keeping: bool) -> None:
    """Its games are newer than the backup, so they go with the database that is replaced."""
    redis_link.call("PING")
    try:
        if keeping:
            current_store().checkpoint()
    except (DatabaseError, Unavailable) as error:
        logger.warning("The old database could not take the last moves from Redis: %s", error)
    disconnect()
    cursor = None
    while cursor != 0:
        ours = ("MATCH", f"{redis_link.PREFIX}*", "COUNT", 1000)
        cursor, keys = redis_link.call("SCAN", cursor or 0, *ours)
        if keys:
            redis_link.call("UNLINK", *keys)

import sqlite3

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, OperationalError, connection
from filelock import FileLock

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def migrate() -> None:
    """Brings the database up to date, so that any command can be the first one run."""
    try:
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"The database is not answering: {error}") from None
    except DatabaseError as error:
        if getattr(error.__cause__, "sqlite_errorcode", None) not in _DAMAGE:
            raise
        raise CommandError(
            f"The database is damaged: {error}. `spiderpasianssi restore FILE` puts a backup in"
            f" its place. Look for one in {settings.BACKUP_DIR}."
        ) from None
    connection.close()

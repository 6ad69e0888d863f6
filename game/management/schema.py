from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from filelock import FileLock


def migrate() -> None:
    """Brings the database up to date, so that any command can be the first one run."""
    try:
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"The database is not answering: {error}") from None
    connection.close()

"""Taking a backup. It never migrates, so it also serves just before an upgrade."""

import datetime
import logging
from pathlib import Path

from django.db import DatabaseError
from django.utils import timezone

from game.models import LastBackup
from game.services.backups import files
from game.services.backups.current import current_database, disconnect
from game.services.backups.files import BackupError

# Few play then, and the clocks never change at this time.
NIGHTLY_AT = datetime.time(4, 30)

logger = logging.getLogger(__name__)


def take(folder: Path, keep_days: int | None = None) -> Path:
    database = current_database()
    with files.drafting(folder) as draft:
        database.dump(draft)
        if not database.prove(draft):
            raise BackupError("The database has none of the site's tables.")
        files.publish(draft, path := files.unused_name(folder, "spider", database.suffix))
        if keep_days:
            files.rotate(path, keep_days)
    _note(timezone.now())
    return path


def take_if_due(folder: Path, keep_days: int | None) -> datetime.datetime:
    """Returns the newest backup's time. The files decide, so restarting takes no extra ones."""
    now = timezone.localtime()
    due = datetime.datetime.combine(now.date(), NIGHTLY_AT, now.tzinfo)
    if due > now:
        due -= datetime.timedelta(days=1)
    found = files.backups_in(folder, current_database().suffix).values()
    if newest := max((at for at in found if due <= at <= now), default=None):
        # A restore brings back an older note.
        _note(newest)
        return newest
    logger.info("Backed up to %s", take(folder, keep_days))
    return now


def _note(at: datetime.datetime) -> None:
    try:
        LastBackup.objects.get_or_create(pk=1, defaults={"at": at})
        LastBackup.objects.filter(at__lt=at).update(at=at)
    except DatabaseError as error:
        logger.warning("The backup is good, but the dashboard was not told of it: %s", error)
    finally:
        disconnect()

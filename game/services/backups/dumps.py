"""Taking a backup. It never migrates, so it also serves just before an upgrade."""

import datetime
import logging
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from game.models import Erasure, LastBackup
from game.services.backups import deletions, files
from game.services.backups.current import current_database
from game.services.backups.files import BackupError

# Few play then, and the clocks never change at this time.
NIGHTLY_AT = datetime.time(4, 30)
LOOK_SECONDS = 600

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
    if keep_days:
        # A day early, or it could outlast its time until the next night.
        database.expire_replaced(timezone.now() - datetime.timedelta(days=keep_days - 1))
    _complete_deletions(folder)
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


def _complete_deletions(folder: Path) -> None:
    """With those that an earlier release made, or that could not be recorded at the time."""
    marks = deletions.read(settings.BACKUP_DIR)
    try:
        marks |= dict(Erasure.objects.values_list("mark", "at"))
    except DatabaseError as error:
        logger.warning("The backup is good, but its record of deletions may lack some: %s", error)
    for backups in {folder, settings.BACKUP_DIR}:
        deletions.add(backups, marks)
        deletions.expire(backups)


def _note(at: datetime.datetime) -> None:
    try:
        LastBackup.objects.get_or_create(pk=1, defaults={"at": at})
        LastBackup.objects.filter(at__lt=at).update(at=at)
    except DatabaseError as error:
        logger.warning("The backup is good, but the dashboard was not told of it: %s", error)

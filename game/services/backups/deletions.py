"""The record of players' deletions. It lies with the backups, so that it outlives the database.

Each deletion is an empty file, named by its mark and dated by its time. Writers therefore need no
lock, a power cut tears nothing, and two records are joined by copying one into the other.
"""

import logging
import os
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from game.services.backups import files

# The 1 is the version of the format.
FOLDER = "deletions-1"
# As the privacy page says. By then the cookie has expired in every browser.
KEPT_FOR = timedelta(days=400)
_MARK = re.compile("[0-9a-f]{32}")

logger = logging.getLogger(__name__)


def record(marks: Iterable[str]) -> None:
    """A failure does not stop the deletion, and the next backup makes up for it."""
    try:
        add(settings.BACKUP_DIR, dict.fromkeys(marks, timezone.now()))
    except OSError as error:
        logger.error("A deletion could not be recorded with the backups: %s", error)


def add(backups: Path, marks: Mapping[str, datetime]) -> None:
    folder = backups / FOLDER
    for each in (backups, folder):
        each.mkdir(mode=0o700, parents=True, exist_ok=True)
    for mark, at in marks.items():
        if not (path := folder / mark).exists():
            path.touch(mode=0o600)
            os.utime(path, (at.timestamp(), at.timestamp()))
    files.flush(folder)
    files.flush(backups)


def read(backups: Path) -> dict[str, datetime]:
    folder = backups / FOLDER
    return {
        path.name: datetime.fromtimestamp(path.stat().st_mtime, UTC)
        for path in (folder.iterdir() if folder.exists() else ())
        if _MARK.fullmatch(path.name)
    }


def expire(backups: Path) -> None:
    for mark, at in read(backups).items():
        if at < timezone.now() - KEPT_FOR:
            (backups / FOLDER / mark).unlink(missing_ok=True)

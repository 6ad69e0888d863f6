"""How backups are named, written and rotated."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone
from filelock import FileLock

STAMP = "%Y%m%d-%H%M%SZ"


class BackupError(Exception):
    """Why a backup or a restore stopped, in words for the operator."""


def unused_name(folder: Path, prefix: str, suffix: str) -> Path:
    moment = timezone.now()
    while (path := folder / f"{prefix}-{moment:{STAMP}}{suffix}").exists():
        moment += timedelta(seconds=1)
    return path


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """An empty private file. It has one name, so the next run clears what a killed one left."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / ".draft-lock"):
        _clear_draft(folder)
        try:
            (draft := folder / ".draft").touch(mode=0o600)
            yield draft
        finally:
            _clear_draft(folder)


def publish(draft: Path, path: Path) -> None:
    """Even after a power cut, the name is either the whole new file or what it was."""
    flush(draft)
    draft.replace(path)
    flush(path.parent)


def backups_in(folder: Path, suffix: str, prefix: str = "spider") -> dict[Path, datetime]:
    """Only those that this program has named."""
    found = {}
    for path in folder.glob(f"{prefix}-*{suffix}"):
        with suppress(ValueError):
            found[path] = datetime.strptime(path.stem, f"{prefix}-{STAMP}").replace(tzinfo=UTC)
    return found


def expire_replaced(folder: Path, suffix: str, before: datetime) -> None:
    for path, at in backups_in(folder, suffix, "replaced").items():
        if at < before:
            Path(f"{path}-wal").unlink(missing_ok=True)
            path.unlink(missing_ok=True)


def rotate(newest: Path, days: int) -> None:
    """Counts the days that have a backup, so neither a pause nor a busy day uses them up."""
    found = backups_in(newest.parent, newest.suffix)
    dates = {path: timezone.localdate(at) for path, at in found.items() if at <= found[newest]}
    kept = sorted(set(dates.values()))[-days:]
    for path, date in dates.items():
        if date not in kept:
            path.unlink(missing_ok=True)


def _clear_draft(folder: Path) -> None:
    for ending in ("", "-wal", "-shm", "-journal"):
        (folder / f".draft{ending}").unlink(missing_ok=True)


def flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

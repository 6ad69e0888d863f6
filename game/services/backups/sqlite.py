"""A backup of SQLite is a database file that needs no other beside it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game.services.backups import files, seal
from game.services.backups.contract import Swap
from game.services.backups.files import BackupError


class Sqlite:
    suffix = ".sqlite3"

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()

    def dump(self, draft: Path) -> None:
        with _opened(self._path, "mode=rw") as database:
            database.execute("VACUUM INTO ?", [str(draft)])
        seal.put_on(draft)

    def prove(self, file: Path) -> set[str]:
        if _log_of(file).exists() and _log_of(file).stat().st_size:
            raise BackupError(
                f"{_log_of(file)} holds changes that the file lacks. Stop whatever uses it, or"
                " make a whole file of the two with sqlite3's .backup."
            )
        if seal.is_broken(file):
            raise BackupError("The file is damaged: it has changed since the backup was taken.")
        with _opened(file, "immutable=1") as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise BackupError(f"The file is damaged: {verdict}")
            if not database.execute("PRAGMA table_info(django_migrations)").fetchall():
                return set()
            rows = database.execute("SELECT name FROM django_migrations WHERE app = 'game'")
            return {name for (name,) in rows}

    @contextmanager
    def staged(self, file: Path) -> Iterator[Swap]:
        with files.drafting(self._path.parent) as draft:
            shutil.copyfile(file, draft)
            yield lambda: self._swap(draft)

    def is_in_use(self) -> bool:
        if not self._path.exists():
            return False
        with closing(sqlite3.connect(self._path, timeout=1)) as database:
            try:
                # Every open connection holds a shared lock, also when it is idle.
                database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
            except sqlite3.DatabaseError as error:
                return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        return False

    def _swap(self, draft: Path) -> str:
        """The old file is kept unread, since damage is the usual reason to restore."""
        kept = files.unused_name(self._path.parent, "replaced", self.suffix)
        if existed := self._path.exists():
            kept.hardlink_to(self._path)
        # SQLite would apply the old log to the new file.
        if _log_of(self._path).exists():
            _log_of(self._path).rename(_log_of(kept))
        Path(f"{self._path}-shm").unlink(missing_ok=True)
        files.publish(draft, self._path)
        return f"What it replaced is in {kept}" if existed else "There was nothing to replace."


def _log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


@contextmanager
def _opened(path: Path, how: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True)) as database:
            yield database
    except sqlite3.Error as error:
        raise BackupError(f"SQLite, reading {path}: {error}") from None

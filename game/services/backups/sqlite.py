"""A backup of SQLite is a database file that needs no other beside it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from game.services.backups import checksum, files
from game.services.backups.contract import SECRET_TABLES, Staged
from game.services.backups.files import BackupError


class Sqlite:
    suffix = ".sqlite3"

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()

    def dump(self, draft: Path) -> None:
        with _opened(self._path, "mode=rw") as database:
            database.execute("VACUUM INTO ?", [str(draft)])
        with _opened(draft, "mode=rw") as copy:
            # Overwritten, and not left readable in free pages or in a journal.
            copy.executescript("PRAGMA secure_delete=ON; PRAGMA journal_mode=OFF")
            for table in SECRET_TABLES:
                if copy.execute(f"PRAGMA table_info({table})").fetchall():
                    copy.executescript(f"DELETE FROM {table}")
        checksum.put_on(draft)

    def prove(self, file: Path) -> set[str]:
        if _log_of(file).exists() and _log_of(file).stat().st_size:
            raise BackupError(
                f"{_log_of(file)} holds changes that the file lacks. Stop whatever uses it, or"
                " make a whole file of the two with sqlite3's .backup."
            )
        if checksum.is_broken(file):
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
    def staged(self, file: Path) -> Iterator[Staged]:
        with files.drafting(self._path.parent) as draft:
            shutil.copyfile(file, draft)
            yield Staged(str(draft), lambda: self._swap(draft))

    def expire_replaced(self, before: datetime) -> None:
        files.expire_replaced(self._path.parent, self.suffix, before)

    def exists(self) -> bool:
        return self._path.exists()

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
        kept = files.unused_name(self._path.parent, "replaced", self.suffix)
        if existed := self._path.exists():
            kept.hardlink_to(self._path)
        # SQLite would apply the old log to the new file.
        if _log_of(self._path).exists():
            _log_of(self._path).rename(_log_of(kept))
        Path(f"{self._path}-shm").unlink(missing_ok=True)
        files.publish(draft, self._path)
        if existed:
            # Damage is the usual reason to restore, and such a file stays as it is.
            with suppress(BackupError, OSError):
                self._make_backup_of(kept, draft)
        return f"What it replaced is in {kept}" if existed else "There was nothing to replace."

    def _make_backup_of(self, kept: Path, draft: Path) -> None:
        with _opened(kept, "mode=rw") as old:
            if old.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return
        draft.touch(mode=0o600)
        Sqlite(kept).dump(draft)
        self.prove(draft)
        files.publish(draft, kept)


def _log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


@contextmanager
def _opened(path: Path, how: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True)) as database:
            yield database
    except sqlite3.Error as error:
        raise BackupError(f"SQLite, reading {path}: {error}") from None

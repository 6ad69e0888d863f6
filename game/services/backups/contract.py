"""What backing up and restoring need of a kind of database."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Protocol

# Their rows would let a reader log in, so a backup holds these tables empty.
SECRET_TABLES = (
    "django_session",
    "otp_totp_totpdevice",
    "otp_static_statictoken",
    "otp_static_staticdevice",
    "axes_accessattempt",
)


class Staged(NamedTuple):
    # What Django connects to it by.
    name: str
    # Puts it in place, and returns a sentence on where the old database went.
    swap: Callable[[], str]


class Database(Protocol):
    suffix: str

    def dump(self, draft: Path) -> None:
        """Writes one moment of the database, while the site may be open."""

    def prove(self, file: Path) -> set[str]:
        """Reads the whole file, and returns the names of the game's migrations in it."""

    def staged(self, file: Path) -> AbstractContextManager[Staged]:
        """Loads the file beside the database, which stays as it is until the swap."""

    def expire_replaced(self, before: datetime) -> None:
        """Deletes what restores replaced before then."""

    def exists(self) -> bool: ...

    def is_in_use(self) -> bool:
        """Whether any other connection is open."""

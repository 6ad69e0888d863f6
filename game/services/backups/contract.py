"""What backing up and restoring need of a kind of database."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

# Puts the staged database in place, and returns a sentence on where the old one went.
Swap = Callable[[], str]


class Database(Protocol):
    suffix: str

    def dump(self, draft: Path) -> None:
        """Writes one moment of the database, while the site may be open."""

    def prove(self, file: Path) -> set[str]:
        """Reads the whole file, and returns the names of the game's migrations in it."""

    def staged(self, file: Path) -> AbstractContextManager[Swap]:
        """Loads the file beside the database, which stays as it is until the swap."""

    def is_in_use(self) -> bool:
        """Whether any other connection is open."""

"""What every store promises. One test suite holds both to it.

A store is synchronous. What lies on a move's path also has a form for the event loop, with an `a`
before its name. Any call may raise `Unavailable`, or the database's own error.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from game.engine.moves import PACKED_WIDTH
from game.store.record import Change, SavedGame

# A player's key and a game's id.
Owned = tuple[str, str]


class Store(Protocol):
    def add(self, game: SavedGame) -> bool:
        """Stores a new game, as the one that its player last played unless that is `NEVER`.

        False if there is no such player.
        """

    def load(self, player: str, game_id: str) -> SavedGame | None:
        """The game, if it is this player's."""

    async def aload(self, player: str, game_id: str) -> SavedGame | None: ...

    def last_played(self, player: str) -> str | None:
        """The id of the game that the player last played."""

    async def alast_played(self, player: str) -> str | None: ...

    def replace(self, change: Change) -> bool:
        """Stores the new game if the old one is still current and can go on, atomically.

        The moves may differ in any way. A finished game is in SQL when this returns.
        """

    async def areplace(self, change: Change) -> bool: ...

    def peek(self, games: Sequence[Owned]) -> dict[str, SavedGame]:
        """Those of the games that may be newer than their rows, by id. It writes nothing."""

    def save(self, games: Sequence[Owned]) -> None:
        """Brings these games' rows up to date."""

    def checkpoint(self) -> int:
        """Brings all rows up to date, and returns how many were behind."""

    def checkpoint_share(self) -> int:
        """The same for the games that no worker has just taken, and returns their number."""

    def closing(self, player: str) -> AbstractContextManager[None]:
        """Goes around the transaction that takes a player's games away from their key.

        Inside it SQL has all that was ever confirmed, and no live copy takes another change.
        """

    def ping(self) -> None:
        """Raises unless a new game could be served."""


def is_open_to(change: Change) -> bool:
    """Whether the old game can still change. Raises `ValueError` for what no store could keep."""
    old, new, packed, _ = change
    if (old.id, old.player, old.deal, old.kind) != (new.id, new.player, new.deal, new.kind):
        raise ValueError("a change cannot make it another game")
    if len(packed) != new.plies * PACKED_WIDTH:
        raise ValueError("the record counts other moves than these")
    if new.revision <= old.revision or new.assisted < old.assisted:
        raise ValueError("a change raises the revision, and keeps the coach's mark")
    return old.can_go_on

"""What every store promises. One test suite holds both to it."""

from typing import Protocol

from game.store.record import Record, SavedGame


class Unavailable(Exception):
    """Redis or the database did not answer. A write may or may not have happened."""


class Store(Protocol):
    async def add(self, game: SavedGame) -> None:
        """Stores a new game, as the one that its player last played unless that is `NEVER`."""

    async def load(self, player: str, game_id: str) -> SavedGame | None:
        """The game, if it is this player's."""

    async def last_played(self, player: str) -> str | None:
        """The id of the game that the player last played."""

    async def replace(self, old: Record, new: Record, packed: str) -> bool:
        """Stores `new` if `old` is still current, atomically.

        `packed` is the stored list of moves, or that list cut and with one move added.
        A finished game is in SQL when this returns.
        """

    async def checkpoint(self) -> int:
        """Brings SQL up to date, and returns how many games were behind."""

    async def drop(self, player: str, game_ids: list[str]) -> None:
        """Forgets the live copies of games that are no longer this player's in SQL."""

    async def count(self, name: str, seconds: int) -> int:
        """Adds one to a counter that lasts so long from its first use, and returns it."""

    async def hold(self, name: str, holder: str, count: int, seconds: int) -> int:
        """Sets, for so long, how many one process holds, and returns how many all hold."""

    async def ping(self) -> None:
        """Raises `Unavailable` unless a new game could be served."""

    async def close(self) -> None: ...

"""The embedded store: every move goes straight to SQL."""

from game.store import rows
from game.store.record import Record, SavedGame
from game.store.threads import in_sql


class SqlStore:
    async def add(self, game: SavedGame) -> None:
        await in_sql(rows.insert, game)

    async def load(self, player: str, game_id: str) -> SavedGame | None:
        return await in_sql(rows.read, player, game_id)

    async def last_played(self, player: str) -> str | None:
        return await in_sql(rows.last_played, player)

    async def replace(self, old: Record, new: Record, packed: str) -> bool:
        return await in_sql(rows.replace, old, new, packed)

    async def checkpoint(self) -> int:
        return 0

    async def ping(self) -> None:
        await in_sql(rows.ping)

    async def close(self) -> None:
        """The threads own the connections, and outlive the store."""

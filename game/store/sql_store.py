"""The embedded store: every move goes straight to SQL."""

from django.core.cache.backends.locmem import LocMemCache

from game.runtime.batcher import Batcher
from game.runtime.threads import in_sql
from game.store import rows
from game.store.record import Record, SavedGame


class SqlStore:
    def __init__(self) -> None:
        # There is one web process, so its memory is shared by all.
        self._counters = LocMemCache("counters", {"OPTIONS": {"MAX_ENTRIES": 100_000}})
        self._changes = Batcher(_replace_all)

    async def add(self, game: SavedGame) -> None:
        await in_sql(rows.insert, game)

    async def load(self, player: str, game_id: str) -> SavedGame | None:
        return await in_sql(rows.read, player, game_id)

    async def last_played(self, player: str) -> str | None:
        return await in_sql(rows.last_played, player)

    async def replace(self, old: Record, new: Record, packed: str) -> bool:
        change = rows.Change(old, new, packed)
        if new.finished:
            # An ending writes other tables too, and its failure must not be anybody else's.
            return await in_sql(rows.replace, change)
        return await self._changes.submit(change)

    async def checkpoint(self) -> int:
        return 0

    async def drop(self, player: str, game_ids: list[str]) -> None:
        """There are no copies."""

    async def count(self, name: str, seconds: int) -> int:
        return 1 if self._counters.add(name, 1, seconds) else self._counters.incr(name)

    async def hold(self, name: str, holder: str, count: int, seconds: int) -> int:
        return count

    async def ping(self) -> None:
        await in_sql(rows.ping)

    async def close(self) -> None:
        self._counters.clear()


async def _replace_all(changes: list[rows.Change]) -> list[bool]:
    return await in_sql(rows.replace_all, changes)

"""The embedded store: every move goes straight to SQL."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from game.runtime.batcher import Batcher
from game.runtime.loops import PerLoop
from game.runtime.threads import in_sql
from game.store import rows
from game.store.contract import Owned, is_open_to
from game.store.record import Change, SavedGame

_batcher = PerLoop[Batcher[Change, bool]](
    lambda: Batcher(lambda changes: in_sql(rows.replace_all, changes))
)


class SqlStore:
    add = staticmethod(rows.insert)
    load = staticmethod(rows.read)
    last_played = staticmethod(rows.last_played)
    ping = staticmethod(rows.ping)

    async def aload(self, player: str, game_id: str) -> SavedGame | None:
        return await in_sql(rows.read, player, game_id)

    async def alast_played(self, player: str) -> str | None:
        return await in_sql(rows.last_played, player)

    def replace(self, change: Change) -> bool:
        return is_open_to(change) and rows.replace(change)

    async def areplace(self, change: Change) -> bool:
        if change.new.finished:
            # An ending writes other tables too, and its failure must not be anybody else's.
            return await in_sql(self.replace, change)
        return is_open_to(change) and await _batcher().submit(change)

    def peek(self, games: Sequence[Owned]) -> dict[str, SavedGame]:
        return {}

    def save(self, games: Sequence[Owned]) -> None:
        """The rows are all there is."""

    def checkpoint(self) -> int:
        return 0

    def checkpoint_share(self) -> int:
        return 0

    def closing(self, player: str) -> AbstractContextManager[None]:
        """Each write checks whose the row is."""
        return nullcontext()

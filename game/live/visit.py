"""What one socket has, and where its commands cross to the synchronous use cases."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

from game.live.feeds.feed import Watcher
from game.models import Kind
from game.runtime.outage import Unavailable
from game.runtime.refusal import Refusal
from game.runtime.threads import in_sql
from game.services import opening
from game.services.advice.coach import Coach
from game.services.advice.hints import Hinter
from game.services.dailies import schedule
from game.services.offline.seals import Seals
from game.services.play.livegame import LiveGame
from game.services.play.seat import Seat

P = ParamSpec("P")
T = TypeVar("T")


class Visit:
    __slots__ = ("coach", "hinter", "seals", "seat", "watcher")

    def __init__(self, player: str, address: str, send: Callable[[str], Awaitable[None]]) -> None:
        self.seat = Seat(player, address)
        self.watcher = Watcher(self.seat, send)
        self.coach = Coach(self.seat)
        self.hinter = Hinter()
        self.seals = Seals()

    async def run(self, use_case: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return await in_sql(use_case, *args, **kwargs)
        except schedule.NotDrawn as daily:
            # No thread and no connection is held while the solver looks for a deal.
            await schedule.solve_for(daily.date, daily.suits)
            return await in_sql(use_case, *args, **kwargs)

    async def open(
        self,
        use_case: opening.Opener[P],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> LiveGame:
        """Sits down at the game that a function of `opening` gives."""
        return await self.seat.take(await self.run(use_case, self.seat, *args, **kwargs))

    async def arrive(self, wish: opening.Wish) -> LiveGame:
        """A game that is in Redis opens without SQL, and so also while the database is down."""
        if game := await self.seat.open(wish.game):
            return game
        if wish.names_a_place:
            with suppress(Refusal):
                return await self.open(opening.arrive, wish)
        if wish.suits:
            return await self._open_with_suits(wish.suits)
        return await self.open_last(wish.kind)

    async def _open_with_suits(self, suits: int) -> LiveGame:
        game = await self.seat.open_last()
        if game and opening.is_of_kind(game.record, Kind.CASUAL) and game.line.deal.suits == suits:
            return game
        return await self.open(opening.open_with_suits, suits)

    async def open_last(self, kind: str | None = None) -> LiveGame:
        game = await self.seat.open_last()
        if game and opening.is_of_kind(game.record, kind):
            return game
        return await self.open(opening.open_last, kind)

    async def note(self) -> None:
        """Play does not wait for SQL, so this comes after the greeting and may fail."""
        with suppress(Unavailable):
            await self.run(opening.note_visit, self.seat.player)

    async def leave(self) -> None:
        self.watcher.leave()
        with suppress(Refusal, Unavailable):
            await self.seat.leave()

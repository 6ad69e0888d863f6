"""What one socket has, and where its commands cross to the synchronous use cases."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from game.live import replies
from game.live.feeds.feed import Watcher
from game.live.game_state import GameState
from game.runtime.outage import Unavailable
from game.runtime.refusal import Refusal
from game.runtime.threads import in_sql
from game.services.advice.coach import Coach
from game.services.advice.hints import Hinter
from game.services.dailies import schedule
from game.services.games import opening
from game.services.play.livegame import LiveGame
from game.services.play.seat import Seat

P = ParamSpec("P")
T = TypeVar("T")


class Connection:
    __slots__ = ("coach", "has_engine", "hinter", "seat", "watcher")

    def __init__(
        self,
        player: str,
        address: str,
        send: Callable[[str], Awaitable[None]],
        *,
        has_engine: bool = False,
    ) -> None:
        self.has_engine = has_engine
        self.seat = Seat(player, address)
        self.watcher = Watcher(self.seat, send, partial(_state, self.seat, has_engine))
        self.coach = Coach(self.seat)
        self.hinter = Hinter()

    def table(self, game: LiveGame) -> GameState:
        return GameState.of(game, with_legal=not self.has_engine)

    async def state(self, game: LiveGame) -> replies.State:
        return await _state(self.seat, self.has_engine, game)

    async def unsealed(self, game: LiveGame) -> replies.Unsealed:
        sealed = not await self.seat.seals.is_open(game.record)
        return replies.unsealed(game, sealed=sealed, with_legal=not self.has_engine)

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
            try:
                return await self.open(opening.arrive, wish)
            except Refusal as refusal:
                # A daily that is still being drawn is worth another try, and no other game will do.
                if refusal.code == "busy":
                    raise
        if wish.suits:
            return await self._open_with_suits(wish.suits)
        return await self.open_last(for_front_page=wish.kind is not None)

    async def _open_with_suits(self, suits: int) -> LiveGame:
        game = await self.seat.open_last()
        if game and game.record.purpose.front_page and game.line.deal.suits == suits:
            return game
        return await self.open(opening.open_with_suits, suits)

    async def open_last(self, *, for_front_page: bool = False) -> LiveGame:
        game = await self.seat.open_last()
        if game and (game.record.purpose.front_page or not for_front_page):
            return game
        return await self.open(opening.open_last, for_front_page=for_front_page)

    async def note(self) -> None:
        """Play does not wait for SQL, so this comes after the greeting and may fail."""
        with suppress(Unavailable):
            await self.run(opening.note_visit, self.seat.player)

    async def leave(self) -> None:
        self.watcher.leave()
        with suppress(Refusal, Unavailable):
            await self.seat.leave()


async def _state(seat: Seat, has_engine: bool, game: LiveGame) -> replies.State:
    """It is no method, since a watcher that pointed back at its owner would make a cycle."""
    if has_engine:
        return replies.state_with_cards(game, sealed=not await seat.seals.is_open(game.record))
    return replies.state(game)

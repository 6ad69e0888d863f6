import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from django.template.loader import render_to_string
from django.utils import timezone

from game.live import replies
from game.live.feeds.feed import Feed, Watcher, run_beside
from game.live.replies import Message
from game.models import Phase
from game.runtime import news
from game.runtime.outage import Unavailable
from game.runtime.threads import in_sql
from game.services.races import lobby, running, standings

# The loop's timer and the wall clock may differ by a hair.
_MARGIN = timedelta(milliseconds=5)


class RaceFeed(Feed):
    """Who is in a race and how far they are. At the start it hands each their game."""

    pace = 0.5

    def __init__(self, code: str) -> None:
        super().__init__(news.race_topic(code))
        self._code = code
        self._seated: set[Watcher] = set()
        self._alarm: asyncio.TimerHandle | None = None

    async def tend(self) -> None:
        await in_sql(_tend, self._code, {watcher.seat.player for watcher in self.watchers})

    async def look(self) -> Message:
        found = await in_sql(standings.read, self._code)
        race, starts_in = found.race, None
        if race.phase is Phase.RUNNING:
            run_beside(self._seat_everyone())
        elif race.phase is Phase.COUNTDOWN and race.starts_at:
            starts_in = race.starts_at - timezone.now()
            self._alarm = self._alarm or asyncio.get_running_loop().call_later(
                (starts_in + _MARGIN).total_seconds(), lambda: run_beside(self._begin())
            )
        return replies.Race(
            code=race.code,
            suits=race.suits,
            difficulty=race.difficulty,
            status=race.phase,
            starts_in_ms=None if starts_in is None else starts_in // timedelta(milliseconds=1),
            closes_in_ms=_ms_until(found.closes_at),
            racers=found.racers,
            rematch=race.rematch_id,
            html=render_to_string("race/standings.html", {"standings": found}).strip(),
        )

    async def add(self, watcher: Watcher) -> Message:
        await super().add(watcher)
        # The latest message is from before the command that is being answered.
        await self.tend()
        return await self.look()

    def remove(self, watcher: Watcher) -> None:
        super().remove(watcher)
        self._seated.discard(watcher)
        run_beside(self._see_out(watcher.seat.player))

    async def _begin(self) -> None:
        await self._seat_everyone()
        self.changed.set()

    async def _seat_everyone(self) -> None:
        waiting = self.watchers - self._seated
        self._seated |= waiting
        await asyncio.gather(*map(self._seat, waiting))

    async def _seat(self, watcher: Watcher) -> None:
        is_seated = False
        with self._surviving():
            if game := await in_sql(running.take_seat, watcher.seat.player, self._code):
                state = await watcher.state(await watcher.seat.take(game))
                await watcher.send(replies.encode(state))
                is_seated = True
        if not is_seated:
            self._seated.discard(watcher)

    async def _see_out(self, player: str) -> None:
        if all(watcher.seat.player != player for watcher in self.watchers):
            with suppress(Unavailable):
                await in_sql(lobby.step_out, self._code, player)


def _ms_until(moment: datetime | None) -> int | None:
    if moment is None:
        return None
    return max(0, (moment - timezone.now()) // timedelta(milliseconds=1))


def _tend(code: str, present: set[str]) -> None:
    lobby.keep_present(code, present)
    running.advance(code)

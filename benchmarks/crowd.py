"""Bots that move at a player's pace, and the search for the most that a site holds."""

import asyncio
import gc
import statistics
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple

from benchmarks.bots import Bot
from tests.support.games import WIN_ROUTE

TARGET_MS = 100
# On average.
MOVE_EVERY_SECONDS = 3
# Moves come in bursts with thought between, which is when the page ticks.
_QUICKEST = 0.5
RUN_SECONDS = 30
# Long enough for each of the worker's frequent jobs to take a turn.
TRIAL_SECONDS = 15
# The search's first steps, and how near to a failed size it goes.
_GROWTH = 1.5
_PRECISION = 0.1


class Run(NamedTuple):
    players: int
    seconds: int
    times_ms: list[float]
    shares: dict[str, float]

    @property
    def p99(self) -> float:
        return statistics.quantiles(self.times_ms, n=100)[-1]

    @property
    def held(self) -> bool:
        return self.p99 < TARGET_MS

    def __str__(self) -> str:
        shares = ", ".join(f"{part} {share:.0%}" for part, share in self.shares.items())
        return (
            f"{self.players} players, {self.seconds} s:"
            f" median {statistics.median(self.times_ms):.1f}, p99 {self.p99:.1f},"
            f" slowest {max(self.times_ms):.0f} ms; of a core: {shares}"
        )


class Crowd:
    """Its bots stay seated from one run to the next, and go on with their games."""

    def __init__(
        self, new_bot: Callable[[int], Bot], cpu_by_part: Callable[[], dict[str, float]]
    ) -> None:
        self._new_bot, self._cpu_by_part = new_bot, cpu_by_part
        self._known: list[Bot] = []
        self.bots: list[Bot] = []

    async def resize(self, players: int) -> None:
        async def join(bot: Bot) -> None:
            is_new = not bot.game
            await bot.arrive()
            if is_new:
                await bot.skip_to(bot.rng.randrange(len(WIN_ROUTE)))

        self._known += map(self._new_bot, range(len(self._known), players))
        await hang_up(self.bots[players:])
        await for_each(self._known[len(self.bots) : players], join, at_once=20)
        self.bots = self._known[:players]

    async def run(self, seconds: int = RUN_SECONDS) -> Run:
        """It also prints the result."""
        times: list[float] = []

        async def keep_pace(bot: Bot) -> None:
            due = began + bot.rng.uniform(0, MOVE_EVERY_SECONDS)
            while due < began + seconds:
                await asyncio.sleep(due - time.monotonic())
                await bot.play()
                # From when the move was due, so that a slow reply cannot hide the next one's wait.
                times.append((time.monotonic() - due) * 1000)
                await bot.follow_up()
                due += bot.rng.expovariate(1 / (MOVE_EVERY_SECONDS - _QUICKEST)) + _QUICKEST

        # The bots' own collections, and their tasks' start, would pass for the server's delays.
        gc.collect()
        gc.disable()
        spent, began = self._cpu_by_part(), time.monotonic() + len(self.bots) / 10_000
        await asyncio.gather(
            *map(keep_pace, self.bots), *(bot.keep_time(seconds) for bot in self.bots)
        )
        took = time.monotonic() - began
        shares = {part: (now - spent[part]) / took for part, now in self._cpu_by_part().items()}
        gc.enable()
        run = Run(len(self.bots), seconds, times, shares)
        print(run, flush=True)
        return run


async def most_held(crowd: Crowd, guess: int) -> int:
    """Short trials narrow it down, and the answer has held for a whole run."""

    async def holds(players: int, seconds: int) -> bool:
        await crowd.resize(players)
        return (await crowd.run(seconds)).held

    held, failed = 0, guess
    while await holds(failed, TRIAL_SECONDS):
        held, failed = failed, round(failed * _GROWTH)
    while failed - held > max(_PRECISION * failed, 10):
        between = (held + failed) // 2
        held, failed = (between, failed) if await holds(between, TRIAL_SECONDS) else (held, between)
    while held and not await holds(held, RUN_SECONDS):
        held = int(held * (1 - _PRECISION))
    return held


async def for_each(
    items: Iterable[Any], work: Callable[[Any], Awaitable[Any]], at_once: int = 10**6
) -> None:
    turns = asyncio.Semaphore(at_once)

    async def in_turn(item: Any) -> None:
        async with turns:
            await work(item)

    await asyncio.gather(*map(in_turn, items))


async def hang_up(bots: list[Bot]) -> None:
    await for_each(bots, lambda bot: bot.socket.close(), at_once=50)

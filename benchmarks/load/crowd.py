"""Bots that move at a player's pace, and the search for the most that a site holds."""

import asyncio
import gc
import statistics
import time
from collections.abc import Mapping
from typing import NamedTuple

from benchmarks.load.bots import Bot, for_each, hang_up
from benchmarks.load.pastimes import Pastimes
from benchmarks.load.stage import Stage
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
    others_ms: Mapping[str, list[float]]

    @property
    def held(self) -> bool:
        return _p99(self.times_ms) < TARGET_MS

    def __str__(self) -> str:
        shares = ", ".join(f"{part} {share:.0%}" for part, share in self.shares.items())
        others = (f"\n  {len(ms)} × {name}: {spread(ms)}" for name, ms in self.others_ms.items())
        return (
            f"{self.players} players, {self.seconds} s: {spread(self.times_ms)},"
            f" slowest {max(self.times_ms):.0f} ms; of a core: {shares}{''.join(others)}"
        )


class Crowd:
    """Its bots stay seated from one run to the next, and go on with their games."""

    def __init__(self, stage: Stage, pastimes: Pastimes | None = None) -> None:
        self._stage, self._pastimes = stage, pastimes
        self._known: list[Bot] = []
        self.bots: list[Bot] = []

    async def resize(self, players: int) -> None:
        async def join(bot: Bot) -> None:
            is_new = not bot.game
            await bot.arrive()
            if is_new:
                await bot.skip_to(bot.rng.randrange(len(WIN_ROUTE)))

        self._known += map(self._stage.new_bot, range(len(self._known), players))
        await hang_up(self.bots[players:])
        await for_each(self._known[len(self.bots) : players], join, at_once=20)
        self.bots = self._known[:players]

    async def run(self, seconds: int = RUN_SECONDS) -> Run:
        """It also prints the result."""
        times: list[float] = []
        pastimes = self._pastimes

        async def keep_pace(bot: Bot) -> None:
            due = began + bot.rng.uniform(0, MOVE_EVERY_SECONDS)
            while due < began + seconds:
                await asyncio.sleep(due - time.monotonic())
                await bot.play()
                # From when the move was due, so that a slow reply cannot hide the next one's wait.
                times.append((time.monotonic() - due) * 1000)
                # Like the page, it makes its next move without waiting for these.
                beside.create_task(bot.follow_up())
                if pastimes and (errand := pastimes.after_move(bot)):
                    beside.create_task(errand)
                due += pause(bot)

        if pastimes:
            await pastimes.prepare(self.bots)
        # The bots' own collections, and their tasks' start, would pass for the server's delays.
        gc.collect()
        gc.disable()
        spent, began = self._stage.cpu_by_part(), time.monotonic() + len(self.bots) / 10_000
        async with asyncio.TaskGroup() as beside:
            for errand in pastimes.errands(self.bots, began + seconds) if pastimes else ():
                beside.create_task(errand)
            await asyncio.gather(
                *map(keep_pace, self.bots), *(bot.keep_time(seconds) for bot in self.bots)
            )
            took, used = time.monotonic() - began, self._stage.cpu_by_part()
        gc.enable()
        shares = {part: (used[part] - spent[part]) / took for part in used}
        run = Run(len(self.bots), seconds, times, shares, pastimes.times_ms if pastimes else {})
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


def pause(bot: Bot) -> float:
    return _QUICKEST + bot.rng.expovariate(1 / (MOVE_EVERY_SECONDS - _QUICKEST))


def spread(times_ms: list[float]) -> str:
    return f"median {statistics.median(times_ms):.1f}, p99 {_p99(times_ms):.1f} ms"


def _p99(times_ms: list[float]) -> float:
    return sorted(times_ms)[int(0.99 * len(times_ms))]

"""Bots at play on a cluster, the faults that befall it, and what came of them."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from random import Random
from typing import Self

from redis import Redis

from benchmarks.faults.actor import Actor, Stage
from benchmarks.faults.audit import audit, audit_groups, audit_races
from benchmarks.faults.bot import Bot
from benchmarks.faults.cluster import Cluster, health_of
from benchmarks.faults.kinds import PARTITIONS, STORES, Fault, broken, partition, victim_of
from benchmarks.faults.ledger import Ledger
from benchmarks.faults.stored import Database
from tests.support.servers import Site

PAIR = "two at once"
# Within the 30 commands a second that a socket is allowed.
FASTEST_PACE = 0.04
# Whatever has not happened by then counts as never happening.
_PATIENCE_SECONDS = 90

Troupe = Callable[[Stage, Database, int, Random], Sequence[Actor]]


class Stuck(Exception):
    """Something did not recover, so the trial cannot go on."""


class Trial:
    def __init__(
        self, cluster: Cluster, troupe: Troupe, bots: int, rng: Random, pace: float = FASTEST_PACE
    ) -> None:
        self._cluster = cluster
        self._rng = rng
        database = self.database = Database(cluster.postgres.url)
        self._earlier = {*database.games(), *database.races(), *database.groups()}
        self.bots = troupe(Stage(cluster.sites, database.routes(), pace), database, bots, rng)
        self.players = [bot for bot in self.bots if isinstance(bot, Bot)]
        self._lies: list[str] = []
        # For each kind of fault, the seconds from its repair until...
        self.until_playing: dict[str, list[float]] = defaultdict(list)
        self.until_healthy: dict[str, list[float]] = defaultdict(list)

    async def __aenter__(self) -> Self:
        # A form that waits for a hung store must not hold up the repair.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(len(self.bots) + 4))
        self._playing = [asyncio.create_task(bot.play()) for bot in self.bots]
        await self._recover("start")
        return self

    async def __aexit__(self, *error: object) -> None:
        for task in self._playing:
            task.cancel()
        await asyncio.wait(self._playing)

    @property
    def ledgers(self) -> list[Ledger]:
        return [ledger for bot in self.bots for ledger in bot.ledgers]

    async def inflict(self, fault: Fault, seconds: float) -> float:
        """Breaks things for at least so long and repairs them. Returns the wait for the bots."""
        await asyncio.sleep(self._rng.random())
        for bot in self.bots:
            bot.link.doomed = "sockets" in fault
        if kinds := [kind for kind in fault if kind != "sockets"]:
            async with AsyncExitStack() as repairs:
                truths = await self._break(kinds, repairs)
                # A hung store therefore hangs until the site's deadline has passed.
                await asyncio.gather(asyncio.sleep(seconds), self._check_health(truths, kinds))
        await self._until("the cuts", lambda: not any(bot.link.doomed for bot in self.bots))
        return await self._recover(PAIR if len(fault) > 1 else fault[0])

    async def wipe_redis(self) -> None:
        # Anywhere in the two seconds between a game's checkpoints.
        await asyncio.sleep(2 * self._rng.random())
        with Redis.from_url(self._cluster.redis.url) as redis:
            # The bots stand still meanwhile, since they share this thread.
            redis.flushall()
        for bot in self.players:
            bot.wiped_at = time.time()
        await self._recover("wipe")
        for bot in self.players:
            bot.wiped_at = None

    async def see_wins(self) -> None:
        await self._until("a win for all", lambda: all(bot.has_won for bot in self.players))

    async def finish(self) -> list[str]:
        """Stops the bots, lets the workers catch up, and returns all that went wrong."""
        for bot in self.bots:
            bot.stopping = True
        await self._until("the last answers", lambda: all(task.done() for task in self._playing))
        with Redis.from_url(self._cluster.redis.url) as redis:
            await self._until("the last checkpoint", lambda: not redis.exists("spider:1:behind"))
        games, races, groups = self.database.games(), self.database.races(), self.database.groups()
        erased = [game for bot in self.bots for game in bot.erased]
        for stored in (games, races, groups):
            for key in (*self._earlier, *erased):
                stored.pop(key, None)
        return [
            *self._lies,
            *(f"{game}: it was not deleted" for game in self.database.still_personal(erased)),
            *audit(self.ledgers, games),
            *audit_races([race for bot in self.bots for race in bot.races], races),
            *audit_groups([group for bot in self.bots for group in bot.groups], groups),
        ]

    async def _break(self, kinds: list[str], repairs: AsyncExitStack) -> dict[Site, int]:
        """Returns what /healthz should say on each site that can be asked."""
        if kinds[0] in PARTITIONS:
            return repairs.enter_context(partition(kinds[0], self._cluster, self._rng))
        victims = {kind: victim_of(kind, self._cluster, self._rng) for kind in kinds}
        for kind, victim in victims.items():
            await repairs.enter_async_context(broken(kind, victim))
        truth = 503 if any(kind in STORES for kind in kinds) else 200
        return {site: truth for site in self._cluster.sites if site not in victims.values()}

    async def _check_health(self, truths: dict[Site, int], kinds: list[str]) -> None:
        said = await asyncio.gather(*(asyncio.to_thread(health_of, site) for site in truths))
        for status, truth in zip(said, truths.values(), strict=True):
            if status != truth:
                self._lies.append(f"/healthz said {status} during: {', '.join(kinds)}")

    async def _recover(self, kind: str) -> float:
        since, sites = time.time(), self._cluster.sites
        checks: dict[str, Callable[[], bool]] = {
            "play": lambda: all(bot.sent_at > since for bot in self.bots),
            "health": lambda: all(health_of(site) == 200 for site in sites),
            "checkpoints": partial(self.database.has_checkpoint_since, since),
        }
        waits: list[Awaitable[float]] = [
            self._until(f"{name} after {kind}", check) for name, check in checks.items()
        ]
        playing, healthy, _ = await asyncio.gather(*waits)
        self.until_playing[kind].append(playing)
        self.until_healthy[kind].append(healthy)
        return playing

    async def _until(self, what: str, check: Callable[[], bool]) -> float:
        """Raises `Wronged` as soon as a bot does."""
        began = time.monotonic()
        while True:
            done = await asyncio.to_thread(check)
            for task in self._playing:
                if task.done():
                    task.result()
            if done:
                return time.monotonic() - began
            if time.monotonic() - began > _PATIENCE_SECONDS:
                raise Stuck(f"gave up waiting for {what}")
            await asyncio.sleep(0.1)

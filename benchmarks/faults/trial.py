"""Bots at play on a cluster, the faults that befall it, and what came of them."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random
from typing import Self

from redis import Redis

from benchmarks.faults.audit import audit
from benchmarks.faults.bot import Bot
from benchmarks.faults.cluster import Cluster, health_of
from benchmarks.faults.ledger import Ledger
from benchmarks.faults.stored import Database
from tests.support.servers import Server

KINDS = ("web", "redis", "postgres", "worker", "sockets")
# Whatever has not happened by then counts as never happening.
_PATIENCE_SECONDS = 90


class Stuck(Exception):
    """Something did not recover, or a bot was wronged, so the trial cannot go on."""


def schedule(faults: int, rng: Random) -> list[str]:
    """Every kind equally often, in a random order."""
    kinds = [KINDS[number % len(KINDS)] for number in range(faults)]
    rng.shuffle(kinds)
    return kinds


class Trial:
    def __init__(self, cluster: Cluster, bots: int, rng: Random) -> None:
        self._cluster = cluster
        self._rng = rng
        self.database = Database(cluster.postgres.url)
        self._earlier = set(self.database.games())
        ports, routes = [site.port for site in cluster.sites], self.database.routes()
        casual = [f"deal={code}" for code in self.database.casual_deals()]
        queries = ["daily=1" if number % 2 else rng.choice(casual) for number in range(bots)]
        self.bots = [Bot(ports, query, routes, rng.getrandbits(32)) for query in queries]
        self._lies: list[str] = []
        # For each kind of fault, the seconds from its repair until...
        self.until_playing: dict[str, list[float]] = defaultdict(list)
        self.until_healthy: dict[str, list[float]] = defaultdict(list)

    async def __aenter__(self) -> Self:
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

    async def inflict(self, kind: str, seconds: float) -> None:
        """Breaks one thing for at least so long, repairs it, and waits for everyone."""
        cluster = self._cluster
        await asyncio.sleep(self._rng.random())
        if kind == "sockets":
            for bot in self.bots:
                bot.link.doomed = True
            await self._until("the cuts", lambda: not any(bot.link.doomed for bot in self.bots))
        else:
            others = {"redis": cluster.redis, "postgres": cluster.postgres}
            victim: Server = (
                self._rng.choice(cluster.sites)
                if kind == "web"
                else others.get(kind, cluster.worker)
            )
            await asyncio.to_thread(victim.stop if kind == "postgres" else victim.kill)
            truth = 503 if kind in others else 200
            await asyncio.gather(asyncio.sleep(seconds), self._check_health(kind, victim, truth))
            await asyncio.to_thread(victim.start)
        await self._recover(kind)

    async def wipe_redis(self) -> None:
        # Anywhere in the worker's round of two seconds.
        await asyncio.sleep(2 * self._rng.random())
        with Redis.from_url(self._cluster.redis.url) as redis:
            # The bots stand still meanwhile, since they share this thread.
            redis.flushall()
        for bot in self.bots:
            bot.wiped_at = time.time()
        await self._recover("wipe")
        for bot in self.bots:
            bot.wiped_at = None

    async def see_wins(self) -> None:
        await self._until("a win for all", lambda: all(bot.ledgers[0].won for bot in self.bots))

    async def finish(self) -> list[str]:
        """Stops the bots, lets the worker catch up, and returns all that went wrong."""
        for bot in self.bots:
            bot.stopping = True
        await self._until("the last answers", lambda: all(task.done() for task in self._playing))
        with Redis.from_url(self._cluster.redis.url) as redis:
            await self._until("the last checkpoint", lambda: not redis.exists("spider:1:behind"))
        own = {id_: row for id_, row in self.database.games().items() if id_ not in self._earlier}
        return self._lies + audit(self.ledgers, own)

    async def _check_health(self, kind: str, victim: Server, truth: int) -> None:
        alive = [site for site in self._cluster.sites if site is not victim]
        for status in await asyncio.gather(*(asyncio.to_thread(health_of, s) for s in alive)):
            if status != truth:
                self._lies.append(f"/healthz said {status} during a fault of the kind {kind}")

    async def _recover(self, kind: str) -> None:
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

    async def _until(self, what: str, check: Callable[[], bool]) -> float:
        began = time.monotonic()
        while True:
            done = await asyncio.to_thread(check)
            for task in self._playing:
                if task.done():
                    task.result()
            if problems := [problem for bot in self.bots for problem in bot.problems]:
                raise Stuck("\n".join(problems))
            if done:
                return time.monotonic() - began
            if time.monotonic() - began > _PATIENCE_SECONDS:
                raise Stuck(f"gave up waiting for {what}")
            await asyncio.sleep(0.1)

"""Bots play real games over real sockets on loopback, against one web process.

python -m benchmarks.load [--embedded] [--only cpu|crowd|memory] [--players N]
"""

import argparse
import asyncio
import gc
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import ExitStack
from typing import Any

import psutil
import redis

from benchmarks.bots import Bot
from benchmarks.sites import median_and_p99
from tests.support.games import WIN, WIN_ROUTE
from tests.support.servers import PostgresServer, RedisServer, Server, Site, is_listening

BUSY_SOCKETS = 200
ROUNDS = 3
MOVE_EVERY_SECONDS = 3
CROWD_SECONDS = 30
USUAL_GAMES = 200
# Longer than a finished game stays in Redis.
SETTLE_SECONDS = 15


class BaselineServer(Server):
    def __init__(self, redis_url: str) -> None:
        Server.__init__(self)
        self._env = {"REDIS_URL": redis_url}

    def launch(self) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", "daphne", "-v", "0", "-p", str(self.port)]
        return subprocess.Popen([*command, "benchmarks.baseline:application"], env=self._env)

    def is_ready(self) -> bool:
        return bool(is_listening(self.port))


class Load:
    def __init__(self, site: Site, stores: dict[str, Server], redis_url: str, players: int) -> None:
        self.site, self.stores, self.redis_url, self.players = site, stores, redis_url, players
        self.deal = site.import_deal(WIN["deal"])

    async def cpu(self) -> None:
        """The two take turns, so that both meet the same machine."""
        with BaselineServer(self.redis_url) as baseline:
            bots = await self.seat(BUSY_SOCKETS)
            echoes = [Bot(baseline.port, "", seed) for seed in range(BUSY_SOCKETS)]
            await for_each(echoes, Bot.open)

            async def echo(bot: Bot) -> None:
                await bot.socket.send('{"id":1,"do":"move","game":"k3Zp9","version":1,"move":"d"}')
                await bot.socket.recv()

            moves = (len(WIN_ROUTE) - 2) // ROUNDS
            ours = theirs = 0.0
            for _ in range(ROUNDS):
                theirs += await cpu_seconds(baseline, echoes, echo, moves)
                ours += await cpu_seconds(self.site, bots, Bot.play, moves)
            await hang_up(bots + echoes)
        each = 1e6 / (ROUNDS * moves * BUSY_SOCKETS)
        print(
            f"CPU: a move {ours * each:.0f} µs,"
            f" baseline {theirs * each:.0f} µs, ×{ours / theirs:.2f}"
        )

    async def crowd(self) -> None:
        await hang_up(await self.seat(20))
        before = memory(self.site)
        bots = await self.seat(self.players)

        async def reach_mid_game(bot: Bot) -> None:
            for _ in range(bot.rng.randrange(len(WIN_ROUTE))):
                await bot.play()

        async def keep_pace(bot: Bot) -> None:
            due = time.monotonic() + bot.rng.uniform(0, MOVE_EVERY_SECONDS)
            for _ in range(CROWD_SECONDS // MOVE_EVERY_SECONDS):
                await asyncio.sleep(due - time.monotonic())
                await bot.play()
                # From when the move was due, so that a slow reply cannot hide the next one's wait.
                times.append((time.monotonic() - due) * 1000)
                due += MOVE_EVERY_SECONDS

        times: list[float] = []
        await for_each(bots, reach_mid_game, at_once=50)
        # The bots' own collections would pass for the server's delays.
        gc.disable()
        spent = self.cpu_by_part()
        await for_each(bots, keep_pace)
        gc.enable()
        shares = [
            f"{part} {(seconds - spent[part]) / CROWD_SECONDS:.0%}"
            for part, seconds in self.cpu_by_part().items()
        ]
        each = (memory(self.site) - before) / len(bots) / 1000
        print(f"{len(bots)} players: {median_and_p99(times)}, {each:.0f} kB each")
        print("share of a core:", ", ".join(shares))

        plies, began = [bot.game["ply"] for bot in bots], time.monotonic()
        self.site.kill()
        await asyncio.gather(asyncio.to_thread(self.site.start), for_each(bots, Bot.arrive))
        kept = sum(ply == bot.game["ply"] for ply, bot in zip(plies, bots, strict=True))
        print(
            f"after kill -9: all back in {time.monotonic() - began:.1f} s, {kept} where they were"
        )
        await hang_up(bots)

    async def memory(self) -> None:
        async def visit(seed: int) -> None:
            bot = Bot(self.site.port, self.deal, seed)
            await bot.arrive()
            for _ in WIN_ROUTE:
                await bot.play()
            await bot.socket.close()

        played = 0
        for games in (USUAL_GAMES, 10 * USUAL_GAMES):
            await for_each(range(played, games), visit, at_once=50)
            played = games
            await asyncio.sleep(SETTLE_SECONDS)
            web, worker = process(self.site), self.worker()
            info: Any = redis.Redis.from_url(self.redis_url).info("memory")
            print(
                f"after {games} games: web {web.memory_info().rss / 1e6:.1f} MB,"
                f" worker {worker.memory_info().rss / 1e6:.1f} MB,"
                f" Redis {info['used_memory'] / 1e6:.2f} MB"
            )

    def worker(self) -> psutil.Process:
        return next(child for child in process(self.site).children() if "worker" in child.cmdline())

    def cpu_by_part(self) -> dict[str, float]:
        parts = {"web": cpu_used(process(self.site)), "worker": cpu_used(self.worker())}
        for name, store in self.stores.items():
            # PostgreSQL works in child processes, and some of them have already ended.
            family = [process(store), *process(store).children()]
            parts[name] = sum(sum(member.cpu_times()[:4]) for member in family)
        return parts

    async def seat(self, count: int) -> list[Bot]:
        bots = [Bot(self.site.port, self.deal, seed) for seed in range(count)]
        await for_each(bots, Bot.arrive, at_once=20)
        return bots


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


async def cpu_seconds(
    server: Server, bots: list[Bot], step: Callable[[Bot], Awaitable[Any]], steps: int
) -> float:
    async def repeat(bot: Bot) -> None:
        for _ in range(steps):
            await step(bot)

    before = cpu_used(process(server))
    await for_each(bots, repeat)
    return cpu_used(process(server)) - before


def process(server: Any) -> psutil.Process:
    return psutil.Process(server.process.pid)


def cpu_used(running: psutil.Process) -> float:
    times = running.cpu_times()
    return times.user + times.system


def memory(server: Server) -> int:
    return process(server).memory_info().rss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embedded", action="store_true", help="SQLite alone")
    parser.add_argument("--only", choices=("cpu", "crowd", "memory"))
    parser.add_argument("--players", type=int, default=2000)
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for name in [arguments.only] if arguments.only else ("cpu", "crowd", "memory"):
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            durable = ("--appendonly", "yes", "--appendfsync", "always")
            store = stack.enter_context(RedisServer(folder, *durable))
            env = {"SPIDER_RATE_LIMITS": "off"}
            stores: dict[str, Server] = {}
            if not arguments.embedded:
                database = stack.enter_context(PostgresServer())
                stores = {"Redis": store, "PostgreSQL": database}
                env |= {"REDIS_URL": store.url, "DATABASE_URL": database.url}
            site = stack.enter_context(Site(folder, **env))
            asyncio.run(getattr(Load(site, stores, store.url, arguments.players), name)())


if __name__ == "__main__":
    main()

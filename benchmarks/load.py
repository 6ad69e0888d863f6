"""Bots play real games over real sockets on loopback, against one web process.

python -m benchmarks.load [--embedded] [--players N]
                          [--only cpu|costs|crowd|memory|runs|most]
"""

import argparse
import asyncio
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import psutil
import redis

from benchmarks.bots import Bot
from benchmarks.crowd import TARGET_MS, Crowd, for_each, hang_up, most_held
from tests.support.games import WIN, WIN_ROUTE
from tests.support.servers import PostgresServer, RedisServer, Server, Site, is_listening

BUSY_SOCKETS = 200
ROUNDS = 3
RUNS = 6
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
        self.new_bot = partial(Bot, site.port, site.import_deal(WIN["deal"]))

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
                ours += await cpu_seconds(self.site, bots, lambda bot: bot.play(), moves)
            await hang_up(bots + echoes)
        each = 1e6 / (ROUNDS * moves * BUSY_SOCKETS)
        print(
            f"CPU: a move {ours * each:.0f} µs,"
            f" baseline {theirs * each:.0f} µs, ×{ours / theirs:.2f}"
        )

    async def costs(self) -> None:
        """One thing at a time, as in a crowd, where the rare ones seldom share any work."""
        bots = [self.new_bot(seed) for seed in range(BUSY_SOCKETS)]

        async def cost(name: str, step: Callable[[Bot], Awaitable[Any]]) -> None:
            spent = self.cpu_by_part()
            await for_each(bots, step, at_once=1)
            used = {part: now - spent[part] for part, now in self.cpu_by_part().items()}
            each = (f"{part} {used[part] / len(bots) * 1000:.2f}" for part in ("web", *self.stores))
            print(f"{name}, ms of CPU:", ", ".join(each))

        async def play(bot: Bot) -> None:
            await bot.play()
            await bot.follow_up()

        await hang_up(await self.seat(20))
        await cost("a newcomer's greeting", Bot.arrive)
        await cost("a move", play)
        await for_each(bots, lambda bot: bot.skip_to(len(WIN_ROUTE) // 2), at_once=20)
        await hang_up(bots)
        await cost("a greeting in mid-game", Bot.arrive)
        await for_each(bots, lambda bot: bot.skip_to(len(WIN_ROUTE) - 1), at_once=20)
        await cost("a win", play)
        await cost("a new game", play)
        await hang_up(bots)

    async def runs(self) -> None:
        crowd = Crowd(self.new_bot, self.cpu_by_part)
        await crowd.resize(self.players)
        held = sum([(await crowd.run()).held for _ in range(RUNS)])
        print(f"p99 under {TARGET_MS} ms in {held} runs of {RUNS}")
        await hang_up(crowd.bots)

    async def most(self) -> None:
        crowd = Crowd(self.new_bot, self.cpu_by_part)
        print(f"p99 under {TARGET_MS} ms with up to {await most_held(crowd, self.players)} players")
        await hang_up(crowd.bots)

    async def crowd(self) -> None:
        await hang_up(await self.seat(20))
        before = memory(self.site)
        crowd = Crowd(self.new_bot, self.cpu_by_part)
        await crowd.resize(self.players)
        await crowd.run()
        bots = crowd.bots
        print(f"memory: {(memory(self.site) - before) / len(bots) / 1000:.0f} kB a player")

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
            bot = self.new_bot(seed)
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
        return parts | {"bots": time.process_time()}

    async def seat(self, count: int) -> list[Bot]:
        bots = [self.new_bot(seed) for seed in range(count)]
        await for_each(bots, Bot.arrive, at_once=20)
        return bots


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
    parser.add_argument("--only", choices=("cpu", "costs", "crowd", "memory", "runs", "most"))
    parser.add_argument("--players", type=int, default=2000, help="for `most`, the first guess")
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for name in [arguments.only] if arguments.only else ("cpu", "costs", "crowd", "memory"):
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

"""Memory: its growth over many games, and the peak of a default site with all its processes."""

import asyncio
from contextlib import suppress
from typing import Any

import psutil
import redis

from benchmarks.load.bots import for_each, hang_up
from benchmarks.load.crowd import Crowd
from benchmarks.load.hinting import wait_for_expert
from benchmarks.load.pastimes import review
from benchmarks.load.stage import Stage
from game.engine.deal import SUIT_COUNTS
from tests.support.games import WIN_ROUTE

_USUAL_GAMES = 200
# Longer than a finished game stays in Redis.
_SETTLE_SECONDS = 15
_COACHED = 8


async def watch_growth(stage: Stage) -> None:
    async def visit(seed: int) -> None:
        bot = stage.new_bot(seed)
        await bot.arrive()
        for _ in WIN_ROUTE:
            await bot.play()
        await bot.socket.close()

    played = 0
    for games in (_USUAL_GAMES, 10 * _USUAL_GAMES):
        await for_each(range(played, games), visit, at_once=50)
        played = games
        await asyncio.sleep(_SETTLE_SECONDS)
        sizes = {"web": stage.web.memory_info().rss, "worker": stage.worker.memory_info().rss}
        if stage.redis:
            info: Any = redis.Redis.from_url(stage.redis.url).info("memory")
            sizes["Redis"] = info["used_memory"]
        print(f"after {games} games:", *(f"{part} {n / 1e6:.1f} MB" for part, n in sizes.items()))


async def watch_peak(stage: Stage, players: int) -> None:
    """From a first start, through a crowd, hints, reviews and the coach's hardest searches."""
    using, peak = asyncio.create_task(_use_everything(stage, players)), list[int]()
    while not using.done():
        with suppress(psutil.NoSuchProcess):
            family = [stage.web, *stage.web.children(recursive=True)]
            # Proportional, so that a library that all of them share counts once.
            peak = max(peak, [each.memory_full_info().pss for each in family], key=sum)
        await asyncio.sleep(0.5)
    using.result()
    print(f"peak {sum(peak) / 1e9:.2f} GB, in MB:", *(size // 10**6 for size in peak))


async def _use_everything(stage: Stage, players: int) -> None:
    crowd = Crowd(stage)
    await crowd.resize(players)
    await wait_for_expert(crowd.bots[0])
    askers = [stage.new_bot(players + number) for number in range(_COACHED)]
    for at, bot in enumerate(askers):
        await bot.arrive()
        await bot.shuffle(SUIT_COUNTS[-1 - at % 2])
        # Dealing all of the stock at once makes a table that is hard to decide.
        await bot.send("d d d d d")
    await asyncio.gather(crowd.run(), *(review(bot, bot.game["id"]) for bot in askers))
    for do in ("coach", "retrace"):
        questions = (
            bot.ask(do, game=bot.game["id"], version=bot.game["version"]) for bot in askers
        )
        # Those that are told to come back later have still kept every solver busy.
        await asyncio.gather(*questions, return_exceptions=True)
    await hang_up(crowd.bots + askers)

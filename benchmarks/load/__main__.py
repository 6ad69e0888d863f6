"""Bots play real games over real sockets on loopback, against one web process."""

import argparse
import asyncio
import resource
import tempfile
import time
from collections.abc import Awaitable, Callable
from typing import Any

import uvloop

from benchmarks.load import ceiling, hinting, memory, release
from benchmarks.load.bots import Bot, for_each, hang_up
from benchmarks.load.crowd import TARGET_MS, Crowd, most_held
from benchmarks.load.pastimes import Pastimes, review
from benchmarks.load.stage import Stage, staged
from tests.support.games import WIN_ROUTE
from tests.support.servers import free_port

_RUNS = 3
_COSTED = 200
# Each part, with its usual number of players.
_PLAYERS = {"crowd": 1000, "runs": 1000, "most": 1000, "cpu": 1500, "hints": 600, "redis": 1000}
_PLAYERS |= {"peak": 600, "costs": _COSTED, "memory": 0}


async def full_crowd(stage: Stage, options: argparse.Namespace) -> Crowd:
    """On a site that has a year of history, and whose solvers are up."""
    stage.site.stop()
    memberships = stage.site.shell("from benchmarks.load.history import seed; seed()")
    stage.site.start()
    await (bot := stage.new_bot(-1)).arrive()
    await hinting.wait_for_expert(bot)
    await bot.skip_to(len(WIN_ROUTE))
    await review(bot, bot.game["id"])
    await hang_up([bot])
    pastimes = Pastimes(stage.new_bot, memberships, options.full_group)
    return Crowd(stage, None if options.table_only else pastimes)


async def play_in_crowd(stage: Stage, options: argparse.Namespace) -> None:
    crowd = await full_crowd(stage, options)
    before = stage.web.memory_info().rss
    if options.only == "most":
        most = await most_held(crowd, options.players)
        print(f"p99 under {TARGET_MS} ms with up to {most} players")
    else:
        await crowd.resize(options.players)
        runs = [await crowd.run() for _ in range(_RUNS if options.only == "runs" else 1)]
        print(f"p99 under {TARGET_MS} ms in {sum(run.held for run in runs)} of {len(runs)} runs")
    grown = stage.web.memory_info().rss - before
    print(f"memory: {grown / len(crowd.bots) / 1000:.0f} kB a player")
    await come_back(stage, crowd.bots)
    await hang_up(crowd.bots)


async def come_back(stage: Stage, bots: list[Bot]) -> None:
    plies, began = [bot.game["ply"] for bot in bots], time.monotonic()
    stage.site.kill()
    await asyncio.gather(asyncio.to_thread(stage.site.start), for_each(bots, Bot.arrive))
    kept = sum(ply == bot.game["ply"] for ply, bot in zip(plies, bots, strict=True))
    print(f"after kill -9: all back in {time.monotonic() - began:.1f} s, {kept} where they were")


async def cost_each_step(stage: Stage, players: int) -> None:
    """One thing at a time, as in a crowd, where the rare ones seldom share any work."""
    bots = [stage.new_bot(seed) for seed in range(players)]

    async def cost(name: str, step: Callable[[Bot], Awaitable[Any]]) -> None:
        spent = stage.cpu_by_part()
        await for_each(bots, step, at_once=1)
        used = {part: now - spent[part] for part, now in stage.cpu_by_part().items()}
        print(f"{name}, ms of CPU:", *(f"{p} {s / players * 1000:.2f}" for p, s in used.items()))

    async def play(bot: Bot) -> None:
        await bot.play()
        await bot.follow_up()

    await cost("a newcomer's greeting", Bot.arrive_as_newcomer)
    await cost("a move", play)
    await for_each(bots, lambda bot: bot.skip_to(len(WIN_ROUTE) // 2), at_once=20)
    await hang_up(bots)
    await cost("a greeting in mid-game", Bot.arrive)
    await for_each(bots, lambda bot: bot.skip_to(len(WIN_ROUTE) - 1), at_once=20)
    await cost("a win", play)
    await cost("a new game", play)
    await hang_up(bots)


def run(options: argparse.Namespace) -> None:
    embedded, players = options.embedded, options.players
    match options.only:
        case "cpu":
            with (
                staged(embedded, SPIDER_SOLVERS="0") as ours,
                release.released_stage(embedded) as theirs,
            ):
                uvloop.run(release.compare(ours, theirs, players))
        case "hints":
            with staged(embedded, "--metrics", f"127.0.0.1:{(port := free_port())}") as stage:
                uvloop.run(hinting.press_hints(stage, players, port))
        case "peak":
            defaults = {"SPIDER_BANK_SIZE": "", "SPIDER_SOLVERS": ""}
            with (
                tempfile.TemporaryDirectory() as cache,
                staged(True, NUMBA_CACHE_DIR=cache, **defaults) as stage,
            ):
                uvloop.run(memory.watch_peak(stage, players))
        case "redis":
            with staged(False, SPIDER_SOLVERS="0") as stage:
                uvloop.run(ceiling.find_ceiling(stage, players))
        case "costs":
            with staged(embedded, SPIDER_SOLVERS="0") as stage:
                uvloop.run(cost_each_step(stage, players))
        case "memory":
            with staged(embedded, SPIDER_SOLVERS="0") as stage:
                uvloop.run(memory.watch_growth(stage))
        case _:
            with staged(embedded) as stage:
                uvloop.run(play_in_crowd(stage, options))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--embedded", action="store_true", help="SQLite alone")
    parser.add_argument("--only", choices=_PLAYERS, default="crowd")
    parser.add_argument("--players", type=int, help="for `most`, the first guess")
    parser.add_argument(
        "--table-only", action="store_true", help="no hints, reviews, puzzles or group pages"
    )
    parser.add_argument("--full-group", action="store_true", help="all 200 have its page open")
    options = parser.parse_args()
    options.players = options.players or _PLAYERS[options.only]
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    run(options)


if __name__ == "__main__":
    main()

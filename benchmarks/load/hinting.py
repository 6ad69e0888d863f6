"""A crowd of whom a third play by Vihje alone, on shuffles with one, two and four suits."""

import asyncio
import time
from urllib.request import urlopen

from prometheus_client.parser import text_string_to_metric_families

from benchmarks.load.bots import Bot, for_each, hang_up
from benchmarks.load.crowd import MOVE_EVERY_SECONDS, Crowd, pause, spread
from benchmarks.load.stage import Stage
from game.engine.deal import SUIT_COUNTS, parse_deal
from game.engine.moves import format_route
from game.engine.position import opening
from game.solver.expert.player import QUICK, play_out

_SECONDS, _START_SECONDS = 60, 180


async def press_hints(stage: Stage, players: int, metrics_port: int) -> None:
    crowd, times = Crowd(stage), list[float]()
    await crowd.resize(players - players // 3)
    pressers = [stage.new_bot(number) for number in range(len(crowd.bots), players)]
    suits = {bot: SUIT_COUNTS[at % len(SUIT_COUNTS)] for at, bot in enumerate(pressers)}

    async def follow_hint(bot: Bot) -> None:
        began = time.monotonic()
        move = await bot.hint()
        times.append((time.monotonic() - began) * 1000)
        if move:
            await bot.send(move)
        if not move or bot.game["status"] == "won":
            await bot.shuffle(suits[bot])

    async def sit_down(bot: Bot) -> None:
        await bot.arrive()
        # Somewhere in its game, or all would be at their openings.
        deal = parse_deal(await bot.shuffle(suits[bot]))
        route = play_out(opening(deal), deal.suits, QUICK).route
        await bot.send(format_route(route[: bot.rng.randrange(len(route))]))

    async def keep_pressing(bot: Bot, end: float) -> None:
        due = time.monotonic() + bot.rng.uniform(0, MOVE_EVERY_SECONDS)
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            await follow_hint(bot)
            due += pause(bot)

    await wait_for_expert(crowd.bots[0])
    await for_each(pressers, sit_down, at_once=2)
    before, end = _hints_given(metrics_port), time.monotonic() + _SECONDS
    await asyncio.gather(crowd.run(_SECONDS), *(keep_pressing(bot, end) for bot in pressers))
    given = {source: now - before[source] for source, now in _hints_given(metrics_port).items()}
    print(
        f"{len(times)} hints, {spread(times)}: {given['fallback']:.0f} fell back, so the expert"
        f" answered {1 - given['fallback'] / len(times):.1%}. It saw no way on in"
        f" {given['light']:.0f}."
    )
    await hang_up(crowd.bots + pressers)


async def wait_for_expert(bot: Bot) -> None:
    """Until a hint comes at once, and not after the wait for a process that is starting."""
    async with asyncio.timeout(_START_SECONDS):
        while True:
            began = time.monotonic()
            await bot.hint()
            if time.monotonic() - began < 0.5:
                return


def _hints_given(port: int) -> dict[str, float]:
    with urlopen(f"http://127.0.0.1:{port}/metrics") as answer:
        families = text_string_to_metric_families(answer.read().decode())
    samples = (sample for family in families for sample in family.samples)
    return {s.labels["source"]: s.value for s in samples if s.name == "spider_hints_total"}

"""How many players one Redis carries: a crowd's calls are recorded, and replayed many at once."""

import asyncio
import codecs
import re
import time
from typing import Any

import hiredis

from benchmarks.load.bots import hang_up
from benchmarks.load.crowd import RUN_SECONDS, Crowd
from benchmarks.load.stage import Stage, process
from game.runtime.redis_link import PREFIX

# Each copy of the crowd stands for a web process and its share of the workers.
_COPIES = 20
# A process sends the calls that arrive while it waits as one pipeline.
_PIPELINES = (1, 4, 16)
_WORD = re.compile(rb'"((?:[^"\\]|\\.)*)"')
_OF_CONNECTIONS = (b"CLIENT", b"HELLO", b"SELECT", b"SUBSCRIBE", b"UNSUBSCRIBE")

Call = tuple[bytes, ...]


async def find_ceiling(stage: Stage, players: int) -> None:
    assert stage.redis, "this needs Redis"
    port, calls = stage.redis.port, list[Call]()
    recording = asyncio.create_task(_record(port, calls))
    crowd = Crowd(stage)
    await crowd.resize(players)
    seating = len(calls)
    await crowd.run()
    recording.cancel()
    await hang_up(crowd.bots)
    stage.site.stop()
    print(f"{(len(calls) - seating) / RUN_SECONDS / players:.2f} calls a second for a player")

    for size in _PIPELINES:
        prefixes = [f"copy{size}.{number}:".encode() for number in range(_COPIES)]
        await _replay(port, [_pipelines(calls[:seating], prefix, 100) for prefix in prefixes])
        copies = [_pipelines(calls[seating:], prefix, size) for prefix in prefixes]
        began, spent = time.monotonic(), sum(process(stage.redis).cpu_times()[:2])
        stored = await _replay(port, copies)
        took = time.monotonic() - began
        share = (sum(process(stage.redis).cpu_times()[:2]) - spent) / took
        print(
            f"pipelines of {size}: {_COPIES * players * RUN_SECONDS / took:,.0f} players,"
            f" {_COPIES * (len(calls) - seating) / took:,.0f} calls a second,"
            f" {share:.0%} of a core, {stored:.1%} of changes stored"
        )


async def _record(port: int, calls: list[Call]) -> None:
    """redis-py's own monitor joins a call's arguments, past telling apart."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**24)
    writer.write(b"MONITOR\r\n")
    try:
        async for line in reader:
            origin, _, words = line.partition(b"] ")
            call = tuple(codecs.escape_decode(word)[0] for word in _WORD.findall(words))
            if call and not origin.endswith(b"lua") and call[0] not in _OF_CONNECTIONS:
                calls.append(call)
    finally:
        writer.close()


def _pipelines(calls: list[Call], prefix: bytes, size: int) -> list[tuple[bytes, list[bool]]]:
    """The bytes of each, and which of its calls change a game."""
    pack: Any = hiredis.pack_command
    own = [tuple(word.replace(PREFIX.encode(), prefix) for word in call) for call in calls]
    return [
        (b"".join(map(pack, some)), [b"record" in call for call in some])
        for some in (own[at : at + size] for at in range(0, len(own), size))
    ]


async def _replay(port: int, copies: list[list[tuple[bytes, list[bool]]]]) -> float:
    """Returns the share of changes that Redis took, as a refused one would cost it less."""
    stored: list[bool] = []

    async def send(pipelines: list[tuple[bytes, list[bool]]]) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        replies = hiredis.Reader()
        for pipeline, changes in pipelines:
            writer.write(pipeline)
            for is_change in changes:
                while (reply := replies.gets()) is False:
                    replies.feed(await reader.read(2**20))
                if is_change:
                    stored.append(reply == 1)
        writer.close()

    await asyncio.gather(*map(send, copies))
    return sum(stored) / len(stored)

"""The connections to Redis: one that joins the event loop's calls, and a pool for threads."""

import asyncio
import hashlib
import time
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import redis
import redis.asyncio
from django.conf import settings
from redis.asyncio.retry import Retry as AsyncRetry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError
from redis.retry import Retry

from game.runtime.batcher import Batcher
from game.runtime.outage import Unavailable

# The 1 is the version of the format.
PREFIX = "spider:1:"
TIMEOUT_SECONDS = 3
_SILENCE_SECONDS = 1

Argument = str | bytes | int


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()

    def run(self, keys: tuple[str, ...], *arguments: Argument) -> Any:
        return call("EVAL", self.source, len(keys), *keys, *arguments)

    async def arun(self, keys: tuple[str, ...], *arguments: Argument) -> Any:
        try:
            return await acall("EVALSHA", self.sha, len(keys), *keys, *arguments)
        except Unavailable as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        return await acall("EVAL", self.source, len(keys), *keys, *arguments)


@cache
def pool(url: str) -> redis.ConnectionPool:
    # Nothing is retried, here or below: the first try may have been carried out.
    return redis.ConnectionPool.from_url(
        url,
        decode_responses=True,
        protocol=2,
        retry=Retry(NoBackoff(), 0),
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
    )


class _Silence:
    """After one thread has waited Redis out, those that queued behind it do not wait again."""

    until = 0.0


def call(*command: Argument) -> Any:
    if time.monotonic() < _Silence.until:
        raise Unavailable("Redis: it has just timed out")
    client: Any = redis.Redis(connection_pool=pool(settings.REDIS_URL))
    try:
        return client.execute_command(*command)
    except RedisError as error:
        if isinstance(error, redis.TimeoutError):
            _Silence.until = time.monotonic() + _SILENCE_SECONDS
        raise Unavailable(f"Redis: {error!r}") from error


async def acall(*command: Argument) -> Any:
    loop = asyncio.get_running_loop()
    if loop not in _links:
        _links[loop] = _Link(settings.REDIS_URL)
    result = await _links[loop].commands.submit(command)
    if isinstance(result, Exception):
        raise Unavailable(f"Redis: {result!r}") from result
    return result


async def close() -> None:
    if link := _links.pop(asyncio.get_running_loop(), None):
        await link.redis.aclose()


class _Link:
    """Sends the calls that arrive together as one pipeline."""

    def __init__(self, url: str) -> None:
        # A whole batch has one timeout. The library's own would cost a task for each write.
        connections = redis.asyncio.BlockingConnectionPool.from_url(
            url,
            decode_responses=True,
            protocol=2,
            retry=AsyncRetry(NoBackoff(), 0),
            socket_timeout=None,
        )
        self.redis = redis.asyncio.Redis.from_pool(connections)
        self.commands = Batcher(self._send)

    async def _send(self, commands: list[tuple[Argument, ...]]) -> list[Any]:
        pipeline = self.redis.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await pipeline.execute(raise_on_error=False)
        except (RedisError, OSError) as error:
            raise Unavailable(f"Redis: {error!r}") from error


# Connections belong to the event loop that opened them.
_links: WeakKeyDictionary[asyncio.AbstractEventLoop, _Link] = WeakKeyDictionary()

"""The connections to Redis: one that joins the event loop's calls, and a pool for threads."""

import asyncio
import hashlib
import time
from functools import cache
from typing import Any

import hiredis
import redis
import redis.asyncio
from django.conf import settings
from redis.asyncio.retry import Retry as AsyncRetry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError, ResponseError
from redis.retry import Retry

from game.runtime.batcher import Batcher
from game.runtime.loops import PerLoop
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


@cache
def _client(url: str) -> Any:
    """Making one costs more than a call through it."""
    return redis.Redis(connection_pool=pool(url))


class _Silence:
    """After one thread has waited Redis out, those that queued behind it do not wait again."""

    until = 0.0


def call(*command: Argument) -> Any:
    if time.monotonic() < _Silence.until:
        raise Unavailable("Redis: it has just timed out")
    try:
        return _client(settings.REDIS_URL).execute_command(*command)
    except RedisError as error:
        if isinstance(error, redis.TimeoutError):
            _Silence.until = time.monotonic() + _SILENCE_SECONDS
        raise Unavailable(f"Redis: {error!r}") from error


async def acall(*command: Argument) -> Any:
    result = await _link().commands.submit(command)
    if isinstance(result, Exception):
        raise Unavailable(f"Redis: {result!r}") from result
    return result


async def close() -> None:
    if link := _link.made.pop(asyncio.get_running_loop(), None):
        await link.connection.disconnect()


class _Link:
    """Sends the calls that arrive together as one pipeline.

    It keeps its connection: borrowing one for each batch would cost more than the batch does.
    """

    def __init__(self, url: str) -> None:
        # A whole batch has one timeout. The library's own would cost a task for each write.
        self._pool = redis.asyncio.ConnectionPool.from_url(
            url,
            decode_responses=True,
            protocol=2,
            retry=AsyncRetry(NoBackoff(), 0),
            socket_timeout=None,
        )
        self._parser: Any = redis.asyncio.Redis(connection_pool=self._pool)
        self.connection: Any = self._pool.make_connection()  # type: ignore[no-untyped-call]
        self.commands = Batcher(self._send)

    async def _send(self, commands: list[tuple[Argument, ...]]) -> list[Any]:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._pool.ensure_connection(self.connection)
                packed = b"".join(map(hiredis.pack_command, commands))  # type: ignore[arg-type]
                await self.connection.send_packed_command(packed, check_health=False)
                return [await self._reply_to(command[0]) for command in commands]
        except (RedisError, OSError) as error:
            raise Unavailable(f"Redis: {error!r}") from error

    async def _reply_to(self, name: Argument) -> Any:
        """Any other failure closes the connection, so no reply is left for the next batch."""
        try:
            return await self._parser.parse_response(self.connection, name)
        except ResponseError as error:
            return error


_link = PerLoop(lambda: _Link(settings.REDIS_URL))

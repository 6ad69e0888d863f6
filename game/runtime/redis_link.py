"""The connection to Redis."""

import asyncio
import hashlib
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError

from game.runtime.batcher import Batcher
from game.store.contract import Unavailable

TIMEOUT_SECONDS = 3

Argument = str | bytes | int


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class RedisLink:
    """Sends the calls that arrive together as one pipeline."""

    def __init__(self, url: str) -> None:
        # A whole batch has one timeout. The library's own would cost a task for each write.
        pool = BlockingConnectionPool.from_url(
            url, decode_responses=True, protocol=2, retry=Retry(NoBackoff(), 0), socket_timeout=None
        )
        self._redis = Redis.from_pool(pool)
        self._commands = Batcher(self._send)

    async def call(self, *command: Argument) -> Any:
        result = await self._commands.submit(command)
        if isinstance(result, Exception):
            raise Unavailable(f"Redis: {result!r}") from result
        return result

    async def run(self, script: Script, keys: tuple[str, ...], *arguments: Argument) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except Unavailable as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        return await self.call("EVAL", script.source, len(keys), *keys, *arguments)

    async def close(self) -> None:
        await self._redis.aclose()

    async def _send(self, commands: list[tuple[Argument, ...]]) -> list[Any]:
        # Nothing is retried here: the first try may have been carried out.
        pipeline = self._redis.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await pipeline.execute(raise_on_error=False)
        except (RedisError, OSError) as error:
            return [error] * len(commands)

"""The connection to Redis."""

import asyncio
import hashlib
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError

from game.store.contract import Unavailable

TIMEOUT_SECONDS = 3

Argument = str | bytes | int


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class RedisLink:
    """Sends the calls that arrive together as one pipeline, which saves most of their cost."""

    def __init__(self, url: str) -> None:
        # A whole batch has one timeout. The library's own would cost a task for each write.
        pool = BlockingConnectionPool.from_url(
            url, decode_responses=True, protocol=2, retry=Retry(NoBackoff(), 0), socket_timeout=None
        )
        self._redis = Redis.from_pool(pool)
        self._waiting: list[tuple[tuple[Argument, ...], asyncio.Future[Any]]] = []
        self._sender: asyncio.Task[None] | None = None

    async def call(self, *command: Argument) -> Any:
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append((command, reply))
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_waiting())
        result = await reply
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

    async def _send_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            # Nothing is retried here: the first try may have been carried out.
            pipeline = self._redis.pipeline(transaction=False)
            for command, _ in batch:
                pipeline.execute_command(*command)
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    results = await pipeline.execute(raise_on_error=False)
            except (RedisError, OSError) as error:
                results = [error] * len(batch)
            for (_, reply), result in zip(batch, results, strict=True):
                if not reply.cancelled():
                    reply.set_result(result)

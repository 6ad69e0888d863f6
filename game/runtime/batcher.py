"""Joins the calls that arrive together, which saves most of their cost."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from game.runtime.outage import Unavailable

Call = TypeVar("Call")
Result = TypeVar("Result")


class Batcher(Generic[Call, Result]):
    """One batch is under way at a time. A lone call leaves at once, and waits for no others."""

    def __init__(self, send: Callable[[list[Call]], Awaitable[Sequence[Result]]]) -> None:
        self._send = send
        self._waiting: list[tuple[Call, asyncio.Future[Result]]] = []
        self._sender: asyncio.Task[None] | None = None

    def submit(self, call: Call) -> Awaitable[Result]:
        """Its own result, or whatever its whole batch raised."""
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append((call, reply))
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_waiting())
        return reply

    async def _send_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                results = await self._send([call for call, _ in batch])
                for (_, reply), result in zip(batch, results, strict=True):
                    if not reply.done():
                        reply.set_result(result)
            except Exception as error:
                # Those in line have waited as long already, and would wait as long again.
                if isinstance(error, Unavailable):
                    batch, self._waiting = batch + self._waiting, []
                for _, reply in batch:
                    if not reply.done():
                        reply.set_exception(error)

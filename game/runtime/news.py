"""Word over the channel layer that something which people watch has changed.

The word carries nothing but a topic, and watchers also look by themselves now and then, so a lost
one costs only a few seconds.
"""

import asyncio
import datetime
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from channels.layers import get_channel_layer
from django.db import transaction

from game.runtime.loops import PerLoop

_GATHER_SECONDS = 0.25

logger = logging.getLogger(__name__)


def daily_topic(date: datetime.date, suits: int) -> str:
    return f"daily.{date}.{suits}"


def race_topic(code: str) -> str:
    return f"race.{code}"


def announce(*topics: str) -> None:
    """For synchronous code. The word goes when its transaction has been committed."""

    def hand_over() -> None:
        for loop, each in list(channel.made.items()):
            for topic in topics:
                # The loop may have been closed, as the process is stopping.
                with suppress(RuntimeError):
                    loop.call_soon_threadsafe(each.announce, topic)

    transaction.on_commit(hand_over)


class NewsChannel:
    """A process's one connection to the channel layer."""

    def __init__(self) -> None:
        layer = get_channel_layer()
        assert layer
        self._layer = layer
        self._unsent: set[str] = set()
        self._sender: asyncio.Task[None] | None = None
        self._listeners: dict[str, Callable[[], None]] = {}
        self._channel = ""
        self._opening = asyncio.Lock()
        self._receiver: asyncio.Task[None] | None = None

    def announce(self, topic: str) -> None:
        """Returns at once. Words that come close together go as one."""
        self._unsent.add(topic)
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send())

    async def listen(self, topic: str, listener: Callable[[], None]) -> bool:
        """False if the layer is down, and this must be tried again."""
        self._listeners[topic] = listener
        return await _if_possible(self._join(topic))

    async def stop_listening(self, topic: str) -> None:
        del self._listeners[topic]
        if self._channel:
            await _if_possible(self._layer.group_discard(topic, self._channel))

    async def _join(self, topic: str) -> None:
        async with self._opening:
            if not self._channel:
                self._channel = await self._layer.new_channel()
                self._receiver = asyncio.create_task(self._receive())
        await self._layer.group_add(topic, self._channel)

    async def _send(self) -> None:
        while self._unsent:
            topics, self._unsent = self._unsent, set()
            for topic in topics:
                await _if_possible(self._layer.group_send(topic, {"type": "news", "topic": topic}))
            await asyncio.sleep(_GATHER_SECONDS)

    async def _receive(self) -> None:
        while True:
            try:
                topic = (await self._layer.receive(self._channel))["topic"]
            except Exception as error:
                logger.warning("The channel layer is not answering: %r", error)
                await asyncio.sleep(1)
            else:
                self._listeners.get(topic, lambda: None)()


# Call it once at start-up, so that threads have one to hand their words to.
channel = PerLoop(NewsChannel)


async def _if_possible(call: Awaitable[None]) -> bool:
    try:
        await asyncio.wait_for(call, 3)
    except Exception as error:
        logger.warning("The channel layer is not answering: %r", error)
        return False
    return True

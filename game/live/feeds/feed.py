"""Pushes to those who are looking. A process builds each message once for each language."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress

from django.utils import translation

from game.live.replies import Message, encode
from game.runtime.news import channel
from game.runtime.outage import Unavailable
from game.services.play.livegame import LiveGame
from game.services.play.seat import Seat

logger = logging.getLogger(__name__)
# The event loop holds tasks only weakly.
_beside: set[asyncio.Task[None]] = set()


def run_beside(work: Coroutine[None, None, None]) -> None:
    task = asyncio.create_task(work)
    _beside.add(task)
    task.add_done_callback(_beside.discard)


class Watcher:
    """A socket, which watches at most one feed of each class."""

    __slots__ = ("_feeds", "language", "seat", "send", "state")

    def __init__(
        self,
        seat: Seat,
        send: Callable[[str], Awaitable[None]],
        state: Callable[[LiveGame], Awaitable[Message]],
    ) -> None:
        self.seat = seat
        self.send = send
        self.state = state
        self.language = translation.get_language()
        self._feeds: dict[type, Feed] = {}

    async def watch(self, feed: "Feed") -> Message:
        """Returns how things stand; what changes is then pushed."""
        feed = _running.setdefault(feed.topic, feed)
        if self._feeds.get(type(feed)) is not feed:
            self.leave(type(feed))
        self._feeds[type(feed)] = feed
        return await feed.add(self)

    def leave(self, kind: type | None = None) -> None:
        for watched in [kind] if kind else list(self._feeds):
            if feed := self._feeds.pop(watched, None):
                feed.remove(self)


class Feed(ABC):
    # The least time between pushes, and the most between looks when no word comes.
    pace = 1.0
    patience = 4.0

    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.watchers: set[Watcher] = set()
        self._latest: dict[str, Message] = {}
        self.changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @abstractmethod
    async def look(self) -> Message:
        """How things stand now, in the active language."""

    async def tend(self) -> None:  # noqa: B027
        """What must be done before a look, however many languages it is taken in."""

    async def add(self, watcher: Watcher) -> Message:
        self.watchers.add(watcher)
        self._task = self._task or asyncio.create_task(self._run())
        if message := self._latest.get(watcher.language):
            return message
        return self._latest.setdefault(watcher.language, await self.look())

    def remove(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)

    async def _run(self) -> None:
        try:
            # A watcher may come while the last one's leaving is being dealt with.
            while self.watchers:
                listening = False
                while self.watchers:
                    with self._surviving():
                        listening = listening or await channel().listen(
                            self.topic, self.changed.set
                        )
                    with suppress(TimeoutError):
                        patience = self.patience if listening else self.pace
                        await asyncio.wait_for(self.changed.wait(), patience)
                    self.changed.clear()
                    await self._push()
                    await asyncio.sleep(self.pace)
                with self._surviving():
                    await channel().stop_listening(self.topic)
        finally:
            del _running[self.topic]

    async def _push(self) -> None:
        languages = {watcher.language for watcher in self.watchers}
        # One that nobody reads would be out of date for its next reader.
        self._latest = {each: said for each, said in self._latest.items() if each in languages}
        with self._surviving():
            await self.tend()
        for language in languages:
            with self._surviving(), translation.override(language):
                await self._tell(language, await self.look())

    async def _tell(self, language: str, message: Message) -> None:
        if message != self._latest.get(language):
            self._latest[language], text = message, encode(message)
            for watcher in [each for each in self.watchers if each.language == language]:
                with self._surviving():
                    await watcher.send(text)

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """One failure must not end the feed for all its watchers."""
        try:
            yield
        except Unavailable as error:
            logger.warning("The feed %s is waiting for a store: %s", self.topic, error)
        except Exception:
            logger.exception("The feed %s failed, and goes on", self.topic)


_running: dict[str, Feed] = {}

"""One socket, from its handshake to its close."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from game.engine.errors import Malformed
from game.live import commands, replies
from game.live.answers import answer
from game.live.connection import Connection
from game.live.feeds.feed import run_beside
from game.live.handshake import Handshake
from game.live.ratelimit import RateLimit
from game.live.replies import Message
from game.models.erasure import owner_mark
from game.runtime import limits, messages, metrics
from game.runtime.outage import Unavailable
from game.runtime.refusal import Refusal
from game.services import enrolment
from game.services.backups import epoch
from game.services.play.livegame import LiveGame
from game.services.players import forwarding, identity

CLOSE_LIMITED = 4429
CLOSE_UNAVAILABLE = 4503

logger = logging.getLogger(__name__)

Receive = Callable[[], Awaitable[Any]]


class GameConsumer(AsyncWebsocketConsumer):
    _known_epoch: str | UnsetType = UNSET

    async def __call__(self, scope: Any, receive: Receive, send: Any) -> None:
        """In place of Channels' own loop, which for every message makes two tasks and visits a
        thread that all sockets share. Pushes come through `feeds`, not a channel of the socket's.
        """
        self.scope, self.base_send = scope, partial(_unless_closed, send)
        await receive()
        handshake = Handshake(scope)
        if fault := handshake.fault:
            logger.warning("A socket was refused: %s", fault)
            await self.close()
            return
        # Each socket is a task, and the language is kept in the task's own context.
        translation.activate(handshake.language)
        # A page that began as a guest stays one, even if cookies are allowed later.
        cookie = None if handshake.guest_token else handshake.cookie_token
        token = cookie or handshake.guest_token or identity.new_token()
        self._connection = self._connection_of(handshake, token)
        self._limit = RateLimit()
        self._with_legal = not handshake.has_engine
        await self.accept()
        metrics.SOCKETS.inc()
        try:
            if await self._greet(handshake, token, guest=None if cookie else token):
                await self._listen(receive)
        finally:
            metrics.SOCKETS.dec()
            await self._leave()

    def _connection_of(self, handshake: Handshake, token: str) -> Connection:
        player = identity.player_key(token)
        return Connection(player, handshake.address, self.send, has_engine=handshake.has_engine)

    async def _greet(self, handshake: Handshake, token: str, guest: str | None) -> bool:
        try:
            await limits.open_socket(self._connection.seat.address)
            game = await self._arrive(handshake, token)
        except (Refusal, Unavailable) as error:
            await self._send(_refused(error))
            await self.close(CLOSE_LIMITED if isinstance(error, Refusal) else CLOSE_UNAVAILABLE)
            return False
        greeting = replace(
            await self._connection.state(game),
            protocol=replies.PROTOCOL_VERSION,
            saved=guest is None,
            guest=guest or UNSET,
            owner=owner_mark(self._connection.seat.player),
            epoch=await self._epoch(),
        )
        await self._send(greeting)
        if handshake.wants_unsealing:
            await self._send(await self._connection.unsealed(game))
        run_beside(self._connection.note())
        return True

    async def _epoch(self) -> str | UnsetType:
        """Read once, since a restore stops the site, and a greeting must not need the database."""
        if GameConsumer._known_epoch is UNSET:
            with suppress(Unavailable):
                GameConsumer._known_epoch = await self._connection.run(epoch.current)
        return GameConsumer._known_epoch

    async def _arrive(self, handshake: Handshake, token: str) -> LiveGame:
        """Only a token that has no games is looked up in SQL, in case a merge has moved them."""
        try:
            return await self._connection.arrive(handshake.wish)
        except Refusal as refusal:
            if refusal.reason != enrolment.MERGED:
                raise
        token = await self._connection.run(forwarding.follow, token)
        self._connection = self._connection_of(handshake, token)
        return await self._connection.arrive(handshake.wish)

    async def _listen(self, receive: Receive) -> None:
        while (message := await receive())["type"] == "websocket.receive":
            began = time.perf_counter()
            frame = message.get("text")
            frame = message.get("bytes") or b"" if frame is None else frame
            await self._reply(frame, self._answer(frame))
            metrics.COMMAND_SECONDS.observe(time.perf_counter() - began)
            if self._limit.flooded:
                metrics.CUT_OFF.labels("flooding").inc()
                await self.close(CLOSE_LIMITED)
                return

    async def _leave(self) -> None:
        await limits.close_socket(self._connection.seat.address)
        await self._connection.leave()
        # The connection points back here, and its game would wait for a full garbage collection.
        del self._connection

    async def _answer(self, frame: str | bytes) -> Message | None:
        if settings.RATE_LIMITS and not self._limit.allows():
            raise Refusal("rate_limited", messages.RATE_LIMITED)
        if commands.is_too_long(frame):
            raise Refusal("limit", messages.TOO_LONG)
        reply = await answer(self._connection, commands.parse(frame))
        if isinstance(reply, Message):
            return reply
        # A search outlives its socket, so that reconnecting cannot begin a second one.
        run_beside(self._reply(frame, reply))
        return None

    async def _reply(self, frame: str | bytes, answering: Awaitable[Message | None]) -> None:
        try:
            reply = await answering
        except (Refusal, Unavailable) as error:
            reply = _refused(error, self._with_legal)
        except Malformed as error:
            reply = replace(_refused(Refusal("malformed", messages.MALFORMED)), detail=str(error))
        if reply is not None:
            await self._send(replace(reply, id=commands.id_of(frame)))

    async def _send(self, message: Message) -> None:
        await self.send(replies.encode(message))


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


async def _unless_closed(send: Callable[[Any], Awaitable[None]], message: Any) -> None:
    """A socket may close while its reply is being made, and the word of that comes later."""
    with suppress(Disconnected):
        await send(message)


def _refused(error: Refusal | Unavailable, with_legal: bool = True) -> replies.Error:
    if isinstance(error, Unavailable):
        logger.warning("A store is not answering: %s", error)
        error = Refusal("unavailable", messages.UNAVAILABLE)
    metrics.REFUSALS.labels(error.code).inc()
    return replies.error(error, with_legal=with_legal)

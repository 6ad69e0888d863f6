"""One socket, from its handshake to its close."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from game.engine.errors import Malformed
from game.live import commands, replies
from game.live.answers import answer
from game.live.feeds.feed import Watcher, run_beside
from game.live.handshake import Handshake
from game.live.ratelimit import RateLimit
from game.live.replies import Message
from game.runtime import limits, messages, metrics
from game.runtime.refusal import Refusal
from game.services import opening
from game.services.health import Unavailable
from game.services.play.seat import Seat
from game.services.players import identity

CLOSE_LIMITED = 4429
CLOSE_UNAVAILABLE = 4503

logger = logging.getLogger(__name__)

Receive = Callable[[], Awaitable[Any]]


class GameConsumer(AsyncWebsocketConsumer):
    async def __call__(self, scope: Any, receive: Receive, send: Any) -> None:
        """In place of Channels' own loop, which for every message makes two tasks and visits a
        thread that all sockets share. Pushes come through `feeds`, not a channel of the socket's.
        """
        self.scope, self.base_send = scope, send
        await receive()
        handshake = Handshake(scope)
        if not handshake.is_from_this_site:
            await self.close()
            return
        # A page that began as a guest stays one, even if cookies are allowed later.
        cookie = None if handshake.guest_token else handshake.cookie_token
        token = cookie or handshake.guest_token or identity.new_token()
        self._seat = Seat(identity.player_key(token), address=handshake.address)
        self._watcher = Watcher(self._seat, self.send)
        self._limit = RateLimit()
        await self.accept()
        metrics.SOCKETS.inc()
        try:
            if await self._greet(handshake.wish, guest=None if cookie else token):
                await self._listen(receive)
        finally:
            metrics.SOCKETS.dec()
            await self._leave()

    async def _greet(self, wish: opening.Wish, guest: str | None) -> bool:
        try:
            await limits.open_socket(self._seat.address)
            game = await opening.arrive(self._seat, wish)
        except (Refusal, Unavailable) as error:
            await self._send(_refused(error))
            await self.close(CLOSE_LIMITED if isinstance(error, Refusal) else CLOSE_UNAVAILABLE)
            return False
        greeting = {"protocol": replies.PROTOCOL_VERSION, "saved": guest is None}
        await self._send(replies.state(game) | greeting | ({"guest": guest} if guest else {}))
        run_beside(opening.note_visit(self._seat))
        return True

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
        self._watcher.leave()
        await limits.close_socket(self._seat.address)
        with suppress(Unavailable):
            await opening.leave(self._seat)

    async def _answer(self, frame: str | bytes) -> Message | None:
        if settings.RATE_LIMITS and not self._limit.allows():
            raise Refusal("rate_limited", messages.RATE_LIMITED)
        if commands.is_too_long(frame):
            raise Refusal("limit", messages.TOO_LONG)
        reply = await answer(self._seat, self._watcher, commands.parse(frame))
        if isinstance(reply, dict):
            return reply
        # A search outlives its socket, so that reconnecting cannot begin a second one.
        run_beside(self._reply(frame, reply))
        return None

    async def _reply(self, frame: str | bytes, answering: Awaitable[Message | None]) -> None:
        try:
            reply = await answering
        except (Refusal, Unavailable) as error:
            reply = _refused(error)
        except Malformed as error:
            reply = _refused(Refusal("malformed", messages.MALFORMED)) | {"detail": str(error)}
        if reply is not None:
            await self._send(reply | {"id": commands.id_of(frame)})

    async def _send(self, message: Message) -> None:
        await self.send(replies.encode(message))


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


def _refused(error: Refusal | Unavailable) -> Message:
    if isinstance(error, Unavailable):
        logger.warning("A store is not answering: %s", error)
        error = Refusal("unavailable", messages.UNAVAILABLE)
    metrics.REFUSALS.labels(error.code).inc()
    return replies.error(error)

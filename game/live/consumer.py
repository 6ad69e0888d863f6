"""One socket, from its handshake to its close."""

import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from game.engine.errors import Malformed
from game.live import commands, replies
from game.live.answers import answer
from game.live.feeds import Watcher, run_beside
from game.live.handshake import Handshake
from game.live.ratelimit import RateLimit
from game.live.replies import Message
from game.services import games, identity, messages
from game.services.health import Unavailable
from game.services.refusal import Refusal
from game.services.seat import Seat

CLOSE_FLOODED = 4429
CLOSE_UNAVAILABLE = 4503

logger = logging.getLogger(__name__)


class GameConsumer(AsyncWebsocketConsumer):
    # The process has one channel for all its sockets (see `feeds`), so a move never waits on it.
    channel_layer_alias = "none"

    async def dispatch(self, message: Any) -> None:
        # Channels would first visit a thread that all sockets share, to tidy SQL connections.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        handshake = Handshake(self.scope)
        if not handshake.is_from_this_site:
            await self.close()
            raise StopConsumer
        # A page that began as a guest stays one, even if cookies are allowed later.
        cookie = None if handshake.guest_token else handshake.cookie_token
        token = cookie or handshake.guest_token or identity.new_token()
        self._seat = Seat(identity.player_key(token), address=handshake.address)
        self._watcher = Watcher(self._seat, self.send)
        self._limit = RateLimit()
        await self.accept()
        try:
            game = await games.arrive(self._seat, handshake.wish)
        except Unavailable as error:
            await self._send(_unavailable(error))
            await self.close(CLOSE_UNAVAILABLE)
            raise StopConsumer from None
        greeting = {"protocol": replies.PROTOCOL_VERSION, "saved": cookie is not None}
        await self._send(replies.state(game) | greeting | ({} if cookie else {"guest": token}))
        run_beside(games.note_visit(self._seat))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        frame = (bytes_data or b"") if text_data is None else text_data
        await self._reply(frame, self._answer(frame))
        if self._limit.flooded:
            await self.close(CLOSE_FLOODED)
            await self.disconnect(CLOSE_FLOODED)
            raise StopConsumer

    async def disconnect(self, code: int) -> None:
        self._watcher.leave()
        with suppress(Unavailable):
            await games.leave(self._seat)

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
        except Refusal as refusal:
            reply = replies.error(refusal)
        except Malformed as error:
            reply = replies.error(Refusal("malformed", messages.MALFORMED)) | {"detail": str(error)}
        except Unavailable as error:
            reply = _unavailable(error)
        if reply is not None:
            await self._send(reply | {"id": commands.id_of(frame)})

    async def _send(self, message: Message) -> None:
        await self.send(replies.encode(message))


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


def _unavailable(error: Unavailable) -> Message:
    logger.warning("A store is not answering: %s", error)
    return replies.error(Refusal("unavailable", messages.UNAVAILABLE))

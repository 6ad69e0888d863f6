"""A bot's socket, which reconnects and resends as static/js/live/ does."""

import asyncio
import json
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from benchmarks.bots import FIRST_RETRY, LAST_RETRY
from game.services.players.identity import COOKIE_NAME, new_token

Message = dict[str, Any]

_REPLY_SECONDS, _GREETING_SECONDS = 7, 12
_LOST = (OSError, WebSocketException)


class Link:
    def __init__(self, ports: list[int], rng: Random) -> None:
        self._ports = ports
        self._rng = rng
        self._socket: ClientConnection | None = None
        self._token = ""
        self._wait = FIRST_RETRY
        self.query = ""
        # The next command's socket breaks before its reply is read.
        self.doomed = False

    async def arrive(self, query: str) -> Message:
        """As a new player. Returns the greeting."""
        self.drop()
        self._token, self.query = new_token(), query
        return await self._reconnect()

    async def ask(self, command: Message) -> tuple[Message, bool]:
        """The reply, and whether the command had to be sent again."""
        resent = False
        while (reply := await self._try(command)) is None:
            self.drop()
            await self._reconnect()
            resent = True
        self._wait = FIRST_RETRY
        return reply, resent

    def drop(self) -> None:
        if self._socket:
            self._socket.transport.abort()

    async def _try(self, command: Message) -> Message | None:
        assert self._socket
        doomed, self.doomed = self.doomed, False
        try:
            async with asyncio.timeout(_REPLY_SECONDS):
                await self._socket.send(json.dumps({"id": 1} | command))
                # Half of the cuts come at once, and half when the reply is already on its way.
                if doomed and self._rng.random() < 0.5:
                    return None
                reply: Message = json.loads(await self._socket.recv())
        except _LOST:
            return None
        return None if doomed or reply.get("code") == "unavailable" else reply

    async def _reconnect(self) -> Message:
        while True:
            await asyncio.sleep(self._wait * self._rng.uniform(0.5, 1))
            self._wait = min(2 * self._wait, LAST_RETRY)
            if (greeting := await self._connect()).get("type") == "state":
                return greeting
            self.drop()

    async def _connect(self) -> Message:
        host = f"127.0.0.1:{self._rng.choice(self._ports)}"
        try:
            async with asyncio.timeout(_GREETING_SECONDS):
                self._socket = await connect(
                    f"ws://{host}/ws/game/?{self.query}",
                    origin=Origin(f"http://{host}"),
                    additional_headers={"Cookie": f"{COOKIE_NAME}={self._token}"},
                    ping_interval=None,
                    proxy=None,
                )
                greeting: Message = json.loads(await self._socket.recv())
        except _LOST:
            return {}
        return greeting

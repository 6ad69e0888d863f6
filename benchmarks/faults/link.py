"""A bot's way to the site. It reconnects and resends as static/js/sync/ does."""

import asyncio
import itertools
import json
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from benchmarks.load.bots import FIRST_RETRY, LAST_RETRY
from game.services.players.identity import COOKIE_NAME, new_token
from tests.faults.visits import Page, visit
from tests.support.servers import Site

Message = dict[str, Any]

_REPLY_SECONDS, _GREETING_SECONDS = 7, 12
_LOST = (OSError, WebSocketException)


class Link:
    def __init__(self, sites: list[Site], rng: Random) -> None:
        self._sites = sites
        self._rng = rng
        self._socket: ClientConnection | None = None
        self._ids = itertools.count(1)
        self._wait = FIRST_RETRY
        self.token = new_token()
        self.query = ""
        # A race that is joined again on each new socket.
        self.race = ""
        # The next command's or form's connection breaks before its reply is read.
        self.doomed = False

    async def arrive(self, query: str) -> Message:
        """On a new socket. Returns the greeting."""
        self.query = query
        return await self._reconnect()

    async def knock(self) -> Message:
        """The greeting or the refusal that a new socket gets, once the site is up."""
        while True:
            self.drop()
            if (answer := await self._connect()) and answer.get("code") != "unavailable":
                return answer
            await self._pause()

    async def ask(self, command: Message) -> tuple[Message, bool]:
        """The reply, and whether the command had to be sent again."""
        resent = False
        while (reply := await self.attempt(command)) is None:
            resent = True
        return reply, resent

    async def attempt(self, command: Message) -> Message | None:
        """None, and a new socket, if the command may or may not have been carried out."""
        if (reply := await self.send(command)) is None:
            await self._reconnect()
        else:
            self._wait = FIRST_RETRY
        return reply

    async def post(self, path: str, form: dict[str, str], token: str) -> tuple[Page, bool]:
        """The answer, and whether the form had to be sent again."""
        resent = False
        while True:
            doomed, self.doomed = self.doomed, False
            site, cookie = self._rng.choice(self._sites), f"{COOKIE_NAME}={token}"
            with suppress(OSError, HTTPException):
                page = await asyncio.to_thread(visit, site, path, cookie=cookie, form=form)
                if page.status != HTTPStatus.SERVICE_UNAVAILABLE and not doomed:
                    self._wait = FIRST_RETRY
                    return page, resent
            resent = True
            await self._pause()

    def drop(self) -> None:
        if self._socket:
            self._socket.transport.abort()

    async def send(self, command: Message) -> Message | None:
        """Once, and with no new socket if it fails."""
        assert self._socket
        doomed, self.doomed = self.doomed, False
        command_id = next(self._ids)
        reply: Message = {}
        try:
            async with asyncio.timeout(_REPLY_SECONDS):
                await self._socket.send(json.dumps({"id": command_id} | command))
                # Half of the cuts come at once, and half when the reply is already on its way.
                if doomed and self._rng.random() < 0.5:
                    return None
                while reply.get("id") != command_id:
                    reply = json.loads(await self._socket.recv())
        except _LOST:
            return None
        return None if doomed or reply.get("code") == "unavailable" else reply

    async def _pause(self) -> None:
        await asyncio.sleep(self._wait * self._rng.uniform(0.5, 1))
        self._wait = min(2 * self._wait, LAST_RETRY)

    async def _reconnect(self) -> Message:
        while True:
            self.drop()
            await self._pause()
            greeting = await self._connect()
            if greeting.get("type") == "state" and (
                not self.race or await self.send({"do": "join", "race": self.race})
            ):
                return greeting

    async def _connect(self) -> Message:
        host = self._rng.choice(self._sites).url.removeprefix("http://")
        try:
            async with asyncio.timeout(_GREETING_SECONDS):
                self._socket = await connect(
                    f"ws://{host}/ws/game/?{self.query}",
                    origin=Origin(f"http://{host}"),
                    additional_headers={"Cookie": f"{COOKIE_NAME}={self.token}"},
                    ping_interval=None,
                    proxy=None,
                )
                greeting: Message = json.loads(await self._socket.recv())
        except _LOST:
            return {}
        return greeting

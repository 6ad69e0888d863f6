"""Players on real sockets, who win a known deal over and over."""

import asyncio
import time
from random import Random
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from game.services.players.identity import COOKIE_NAME, new_token
from tests.support.games import WIN_ROUTE

# The browser's own waits between attempts to reconnect.
FIRST_RETRY, LAST_RETRY = 0.3, 5.0


class Bot:
    socket: ClientConnection

    def __init__(self, port: int, deal: str, seed: int) -> None:
        self._port = port
        self._query = f"deal={deal}"
        self._cookie = {"Cookie": f"{COOKIE_NAME}={new_token()}"}
        self.rng = Random(seed)
        self.game: dict[str, Any] = {}

    async def open(self) -> None:
        host = f"127.0.0.1:{self._port}"
        self.socket = await connect(
            f"ws://{host}/ws/game/?{self._query}",
            origin=f"http://{host}",  # type: ignore[arg-type]
            additional_headers=self._cookie,
            ping_interval=None,
            compression=None,
            proxy=None,
        )

    async def arrive(self) -> None:
        """Connects and is greeted, trying as the browser does for up to a minute."""
        wait = FIRST_RETRY
        async with asyncio.timeout(60):
            while True:
                try:
                    await self.open()
                    self.game = msgspec.json.decode(await self.socket.recv())["game"]
                except (OSError, WebSocketException, KeyError):
                    await asyncio.sleep(wait * self.rng.uniform(0.5, 1))
                    wait = min(2 * wait, LAST_RETRY)
                else:
                    self._query = f"game={self.game['id']}"
                    return

    async def play(self) -> float:
        """Makes the next move, or after a win begins again. Returns the round trip in ms."""
        game = self.game
        command = {"id": 1, "do": "restart", "game": game["id"], "version": game["version"]}
        if game["status"] != "won":
            command |= {"do": "move", "move": WIN_ROUTE[game["ply"]]}
        began = time.perf_counter()
        await self.socket.send(msgspec.json.encode(command), text=True)
        reply = msgspec.json.decode(await self.socket.recv())
        if reply["type"] != "state":
            raise RuntimeError(reply)
        self.game = reply["game"]
        self._query = f"game={self.game['id']}"
        return (time.perf_counter() - began) * 1000

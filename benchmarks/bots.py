"""Players on real sockets, who win a known deal over and over."""

import asyncio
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
    """It sends each move as a plain command, and nothing else."""

    socket: ClientConnection
    _asks_for = ""

    def __init__(self, port: int, deal: str, seed: int) -> None:
        self._port = port
        self._query = f"deal={deal}"
        self._cookie = {"Cookie": f"{COOKIE_NAME}={new_token()}"}
        self._turn = asyncio.Lock()
        self.rng = Random(seed)
        self.game: dict[str, Any] = {}

    async def open(self) -> None:
        host = f"127.0.0.1:{self._port}"
        self.socket = await connect(
            f"ws://{host}/ws/game/?{self._query}{self._asks_for}",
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
                    await self._be_greeted(await self._receive())
                except (OSError, WebSocketException, KeyError):
                    await asyncio.sleep(wait * self.rng.uniform(0.5, 1))
                    wait = min(2 * wait, LAST_RETRY)
                else:
                    return

    async def ask(self, do: str, **fields: Any) -> dict[str, Any]:
        async with self._turn:
            await self.socket.send(msgspec.json.encode({"id": 1, "do": do, **fields}), text=True)
            reply = await self._receive()
        if reply["type"] == "error":
            raise RuntimeError(reply)
        return reply

    async def play(self) -> None:
        """Makes the next move, or after a win begins again."""
        game = self.game
        at = {"game": game["id"], "version": game["version"]}
        if game["status"] == "won":
            self._take(await self.ask("restart", **at))
        else:
            self._take(await self.ask("move", move=WIN_ROUTE[game["ply"]], **at))

    async def skip_to(self, ply: int) -> None:
        """In one batch, which keeps a benchmark's set-up short."""
        game = self.game
        at = {"game": game["id"], "version": game["version"]}
        moves = " ".join(WIN_ROUTE[game["ply"] : ply])
        self._take(await self.ask("catch_up", batch=f"skip{ply}", commands=moves, **at))

    async def follow_up(self) -> None:
        """What is asked after a move, while the player is looking at the table."""

    async def keep_time(self, seconds: float) -> None:
        """What is sent meanwhile, whether the player moves or not."""

    async def _be_greeted(self, greeting: dict[str, Any]) -> None:
        self._take(greeting)

    async def _receive(self) -> dict[str, Any]:
        return msgspec.json.decode(await self.socket.recv(), type=dict)

    def _take(self, reply: dict[str, Any]) -> None:
        self.game = reply["game"]
        self._query = f"game={self.game['id']}"

"""Players on real sockets, who win a known deal over and over."""

import asyncio
import secrets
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
TICK_SECONDS = 5
_KINDS = [(suits, grade) for suits in (1, 2, 4) for grade in ("easy", "medium", "hard")]


class Bot:
    """It asks all that the page does in a casual game, but for the page's own files."""

    socket: ClientConnection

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
            f"ws://{host}/ws/game/?{self._query}&unseal=2",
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
        self._heard_at = time.monotonic()
        if reply["type"] == "error":
            raise RuntimeError(reply)
        return reply

    async def play(self) -> None:
        """Makes the next move, or after a win begins again."""
        game = self.game
        batch: dict[str, Any] = {"ms": 3000 * game["ply"], "left_ms": 0, "ago_ms": 0}
        if game["status"] == "won":
            await self._restock([])
            batch |= {"game": secrets.token_hex(6), "version": -1, "commands": "", "ms": 0}
            batch |= {"base": {}, "deal": game["deal"], "owner": self._owner}
        else:
            batch |= {"game": game["id"], "version": game["version"], "offset": game["ply"]}
            batch |= {"commands": WIN_ROUTE[game["ply"]]}
        self._take(await self.ask("catch_up", batch=batch["game"], **batch))

    async def skip_to(self, ply: int) -> None:
        """In one batch, which keeps a benchmark's set-up short."""
        game = self.game
        at = {"game": game["id"], "version": game["version"]}
        moves = " ".join(WIN_ROUTE[game["ply"] : ply])
        self._take(await self.ask("catch_up", batch=f"skip{ply}", commands=moves, **at))

    async def follow_up(self) -> None:
        game = self.game
        if game["status"] == "won":
            await self._fetch(f"/peli/{game['id']}/tulos/")
        elif game["ply"] == 0:
            await self._tick()
            await self._restock(_KINDS[:1])
        elif game["stock"] == 0 and any(column["hidden"] for column in game["columns"]):
            await self.ask("outlook", game=game["id"], version=game["version"])

    async def keep_time(self, seconds: float) -> None:
        """Ticks whenever the player has been quiet for a while."""
        end, self._heard_at = time.monotonic() + seconds, time.monotonic()
        while (due := self._heard_at + TICK_SECONDS) < end:
            await asyncio.sleep(due - time.monotonic())
            if time.monotonic() >= self._heard_at + TICK_SECONDS:
                await self._tick()

    async def _be_greeted(self, greeting: dict[str, Any]) -> None:
        is_new = not self.game
        self._owner = greeting["owner"]
        self._take(greeting)
        if is_new:
            await self.ask("options")
            await self._restock(_KINDS)

    async def _tick(self) -> None:
        await self.ask("tick", game=self.game["id"], hidden=False)

    async def _restock(self, kinds: list[tuple[int, str]]) -> None:
        wanted = [{"suits": suits, "difficulty": grade, "count": 1} for suits, grade in kinds]
        await self.ask("spares", wanted=wanted, held=[self.game["deal"]])

    async def _fetch(self, path: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        headers = {"Host": f"127.0.0.1:{self._port}", "Accept-Encoding": "gzip", **self._cookie}
        lines = [f"GET {path} HTTP/1.1", *map(": ".join, headers.items()), "Connection: close"]
        writer.write("\r\n".join([*lines, "", ""]).encode())
        response = await reader.read()
        writer.close()
        if not response.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(response[:100])

    async def _receive(self) -> dict[str, Any]:
        return msgspec.json.decode(await self.socket.recv(), type=dict)

    def _take(self, reply: dict[str, Any]) -> None:
        self.game = reply["game"]
        self._query = f"game={self.game['id']}"

"""A bot that asks of the server all that the page does during a casual game."""

import asyncio
import secrets
import time
from typing import Any

from benchmarks.bots import Bot
from tests.support.games import WIN_ROUTE

TICK_SECONDS = 5
_KINDS = [(suits, grade) for suits in (1, 2, 4) for grade in ("easy", "medium", "hard")]


class BrowserBot(Bot):
    """Its greeting follows the page's own load, which it leaves out."""

    _asks_for = "&unseal=1"

    async def play(self) -> None:
        game = self.game
        batch: dict[str, Any] = {"ms": 3000 * game["ply"], "left_ms": 0, "ago_ms": 0}
        if game["status"] == "won":
            batch |= {"game": secrets.token_hex(6), "version": -1, "commands": "", "ms": 0}
            batch |= {"base": {}, "deal": game["deal"], "owner": self._owner}
        else:
            batch |= {"game": game["id"], "version": game["version"], "offset": game["ply"]}
            batch |= {"commands": WIN_ROUTE[game["ply"]]}
        self._take(await self.ask("catch_up", batch=batch["game"], **batch))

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
        began = time.monotonic() + self.rng.uniform(0, TICK_SECONDS)
        for tick in range(int(seconds // TICK_SECONDS)):
            await asyncio.sleep(began + tick * TICK_SECONDS - time.monotonic())
            await self._tick()

    async def _be_greeted(self, greeting: dict[str, Any]) -> None:
        is_new = not self.game
        self._owner = greeting["owner"]
        self._take(await self._receive())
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

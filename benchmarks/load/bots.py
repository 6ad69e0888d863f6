"""Players on real sockets, who win a known deal over and over."""

import asyncio
import gzip
import itertools
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable
from random import Random
from typing import Any
from urllib.parse import urlencode

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from game.engine.cards import parse_card
from game.engine.deadend import find_progress
from game.engine.sketch import byte_of
from game.services.players.identity import COOKIE_NAME
from tests.support.games import WIN_ROUTE

# The browser's own waits between attempts to reconnect.
FIRST_RETRY, LAST_RETRY = 0.3, 5.0
TICK_SECONDS = 5
_KINDS = [(suits, grade) for suits in (1, 2, 4) for grade in ("easy", "medium", "hard")]

_CSRF = "b" * 32


def token_of(number: int) -> str:
    """The same in every run, so that a history can be made for its player."""
    return f"1.{number:043}"


class Bot:
    """It asks all that the page does in a casual game, but for the page's own files."""

    socket: ClientConnection

    def __init__(self, port: int, deal: str, seed: int) -> None:
        self._port = port
        self._query = f"deal={deal}"
        self._cookie = {"Cookie": f"{COOKIE_NAME}={token_of(seed)}; csrftoken={_CSRF}"}
        self._ids = itertools.count()
        self._replies: dict[int, dict[str, Any]] = {}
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
                    self._be_greeted(await self._receive())
                except (OSError, WebSocketException, KeyError):
                    await asyncio.sleep(wait * self.rng.uniform(0.5, 1))
                    wait = min(2 * wait, LAST_RETRY)
                else:
                    return

    async def arrive_as_newcomer(self) -> None:
        await self.arrive()
        await self.ask("options")
        await self._restock(_KINDS)

    async def ask(self, do: str, **fields: Any) -> dict[str, Any]:
        asked = next(self._ids)
        await self.socket.send(msgspec.json.encode({"id": asked, "do": do, **fields}), text=True)
        while asked not in self._replies:
            # One reads at a time, and only for one reply, so a move never waits behind a hint.
            async with self._turn:
                if asked not in self._replies:
                    reply = await self._receive()
                    self._replies[reply["id"]] = reply
        reply = self._replies.pop(asked)
        self._heard_at = time.monotonic()
        # The next move may overtake a question.
        if reply["type"] == "error" and (do == "catch_up" or reply["code"] != "stale"):
            raise RuntimeError(reply)
        return reply

    async def play(self) -> None:
        """Makes the next move, or after a win begins again."""
        if self.game["status"] != "won":
            await self.send(WIN_ROUTE[self.game["ply"]])
            return
        await self._restock([])
        game = secrets.token_hex(6)
        new = {"version": -1, "base": {}, "deal": self.game["deal"], "owner": self._owner}
        self._take(await self.ask("catch_up", game=game, batch=game, commands="", ms=0, **new))

    async def send(self, commands: str) -> None:
        game = self.game
        at = {"game": game["id"], "version": game["version"], "offset": game["ply"]}
        timing = {"ms": 3000 * game["ply"], "left_ms": 0, "ago_ms": 0}
        self._take(await self.ask("catch_up", batch=game["id"], commands=commands, **at, **timing))

    async def skip_to(self, ply: int) -> None:
        """In one batch, which keeps a benchmark's set-up short."""
        if moves := WIN_ROUTE[self.game["ply"] : ply]:
            await self.send(" ".join(moves))

    async def shuffle(self, suits: int) -> str:
        """Begins a game, and returns its cards."""
        self._take(reply := await self.ask("new", suits=suits))
        return str(reply["cards"])

    async def hint(self) -> str | None:
        reply = await self.ask("hint", game=self.game["id"], version=self.game["version"])
        return reply.get("move")

    async def follow_up(self) -> None:
        game = self.game
        if game["status"] == "won":
            await self.fetch(f"/peli/{game['id']}/tulos/")
        elif game["ply"] == 0:
            await self._tick()
            await self._restock(_KINDS[:1])
        elif game["stock"] == 0 and _may_be_stuck(game["columns"]):
            await self.ask("outlook", game=game["id"], version=game["version"])

    async def keep_time(self, seconds: float) -> None:
        """Ticks whenever the player has been quiet for a while."""
        end, self._heard_at = time.monotonic() + seconds, time.monotonic()
        while (due := self._heard_at + TICK_SECONDS) < end:
            await asyncio.sleep(due - time.monotonic())
            if time.monotonic() >= self._heard_at + TICK_SECONDS:
                await self._tick()

    async def fetch(self, path: str, form: dict[str, str] | None = None) -> str:
        """With a form, it is a POST."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        headers = {"Host": f"127.0.0.1:{self._port}", "Accept-Encoding": "gzip", **self._cookie}
        body = urlencode(form or {})
        if form is not None:
            headers |= {"X-CSRFToken": _CSRF, "Content-Length": str(len(body))}
            headers |= {"Content-Type": "application/x-www-form-urlencoded"}
        request = f"{'GET' if form is None else 'POST'} {path} HTTP/1.0"
        writer.write("\r\n".join([request, *map(": ".join, headers.items()), "", body]).encode())
        head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not head or int(head.split()[1]) >= 400:
            raise RuntimeError(path, head[:100])
        return (gzip.decompress(content) if b"gzip" in head else content).decode()

    def _be_greeted(self, greeting: dict[str, Any]) -> None:
        self._owner = greeting["owner"]
        self._take(greeting)

    async def _tick(self) -> None:
        await self.ask("tick", game=self.game["id"], hidden=False)

    async def _restock(self, kinds: list[tuple[int, str]]) -> None:
        wanted = [{"suits": suits, "difficulty": grade, "count": 1} for suits, grade in kinds]
        await self.ask("spares", wanted=wanted, held=[self.game["deal"]])

    async def _receive(self) -> dict[str, Any]:
        return msgspec.json.decode(await self.socket.recv(), type=dict)

    def _take(self, reply: dict[str, Any]) -> None:
        self.game = reply["game"]
        self._query = f"game={self.game['id']}"


def _may_be_stuck(columns: list[dict[str, Any]]) -> bool:
    """As `static/js/sync/outlook.js` decides, for a game that is won by gathering."""
    sketch = tuple(
        bytes(column["hidden"]) + bytes(byte_of(parse_card(name, 0)) for name in column["cards"])
        for column in columns
    )
    return any(column["hidden"] for column in columns) and len(find_progress(sketch).route) != 1


async def for_each(
    items: Iterable[Any], work: Callable[[Any], Awaitable[Any]], at_once: int = 10**6
) -> None:
    turns = asyncio.Semaphore(at_once)

    async def in_turn(item: Any) -> None:
        async with turns:
            await work(item)

    await asyncio.gather(*map(in_turn, items))


async def hang_up(bots: list[Bot]) -> None:
    await for_each(bots, lambda bot: bot.socket.close(), at_once=50)

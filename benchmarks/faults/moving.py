"""A player who moves to another device, or deletes everything, just as another tab wins."""

import asyncio
import re
import time
from http import HTTPStatus

from benchmarks.faults.actor import Stage, Wronged
from benchmarks.faults.ledger import Step, line_after
from benchmarks.faults.link import Message
from benchmarks.faults.offline import OfflineBot
from game.services.players.identity import new_token

# Keeps the bot within an address's limits on transfer codes.
_REST_SECONDS = 7
# The win and the form are sent up to so long apart, in either order.
_SPREAD_SECONDS = 0.06


class Mover(OfflineBot):
    def __init__(self, stage: Stage, seed: int, query: str) -> None:
        super().__init__(stage, seed, query)
        self._rested_at = 0.0
        self.transfers = self.deletions = 0

    def _play_on(self) -> int:
        """It holds the winning move back."""
        stretch = super()._play_on()
        if self._wins(self._outbox):
            self._outbox.pop()
        return stretch

    async def _step(self) -> None:
        last = self._stage.routes[self._game["deal"]][-1]
        if not self._wins([last]):
            await super()._step()
            return
        self._outbox = [last]
        if time.time() < self._rested_at:
            await self._win()
        elif self.transfers > self.deletions and self._rng.random() < 0.5:
            await self._delete()
        else:
            await self._transfer()

    async def _transfer(self) -> None:
        self._rested_at = time.time() + _REST_SECONDS
        old, new = self.link.token, new_token()
        page, _ = await self.link.post("/omat-tiedot/siirtokoodi/", {}, new)
        [code] = re.findall(r'data-part="code">([^<]+)', page.text)
        await asyncio.gather(self._win(), self._post_soon("/siirto/", old, koodi=code))
        self.link.token, game = new, self.ledgers[-1].game
        greeting = await self.link.arrive(f"game={game}")
        if (greeting["game"]["id"], greeting["game"]["status"]) != (game, "won"):
            raise Wronged(f"{game}: the other device has not got the win")
        self._owner = greeting["owner"]
        self.transfers += 1

    async def _delete(self) -> None:
        games = [ledger.game for ledger in self.ledgers]
        deleting = asyncio.create_task(self._post_soon("/omat-tiedot/poista/", self.link.token))
        await asyncio.sleep(self._rng.uniform(0, _SPREAD_SECONDS))
        await self.link.send(self._catch_up())
        await deleting
        if (greeting := await self.link.knock()).get("reason") != "erased":
            raise Wronged(f"{games[-1]}: a deleted player was greeted with {greeting}")
        self.ledgers, self._outbox, self.link.token = [], [], new_token()
        self.erased += games
        self.deletions += 1

    async def _win(self) -> None:
        await asyncio.sleep(self._rng.uniform(0, _SPREAD_SECONDS))
        sent_at, ledger = time.time(), self.ledgers[-1]
        reply: Message | None = None
        while reply is None or reply.get("code") == "not_found":
            if reply:
                # Only a new socket follows a merged key.
                await self.link.arrive(self.link.query)
            reply = await self.link.attempt(self._catch_up())
        if not reply.get("in_step"):
            raise Wronged(f"{ledger.game}: the win was answered {reply}")
        ledger.steps.append(Step(self._outbox.pop(), time.time()))
        self._game, self.sent_at = reply["game"], sent_at
        self._check(self._game, may_jump=True)

    async def _post_soon(self, path: str, token: str, **form: str) -> None:
        await asyncio.sleep(self._rng.uniform(0, _SPREAD_SECONDS))
        page, _ = await self.link.post(path, form, token)
        if page.status not in (HTTPStatus.OK, HTTPStatus.FOUND):
            raise Wronged(f"{path} answered {page.status}")
        self.forms += 1

    def _wins(self, commands: list[str]) -> bool:
        played = [step.move for step in self.ledgers[-1].steps]
        return line_after(played + commands) == self._stage.routes[self._game["deal"]]

"""A player whose browser plays ahead and sends batches, and begins games by itself."""

import asyncio
import time

from benchmarks.faults.actor import Stage, Wronged
from benchmarks.faults.bot import Bot
from benchmarks.faults.ledger import UNDO, Ledger, Step, line_after
from benchmarks.faults.link import Message

_LONGEST_STRETCH = 6


class OfflineBot(Bot):
    def __init__(self, stage: Stage, seed: int, query: str) -> None:
        super().__init__(stage, seed, query)
        self._owner = self._batch = ""
        self._outbox: list[str] = []

    async def _find_game(self) -> None:
        self._batch = self._new_code(12)
        if self.ledgers:
            # The server first hears of this game in a batch.
            self._game = {"deal": self._game["deal"]}
            self.ledgers.append(Ledger(self._new_code(12), 0, ranked=False))
            await self._step()
            self.link.query = f"game={self.ledgers[-1].game}"
        else:
            greeting = await self.link.arrive(self._query)
            self._owner = greeting["owner"]
            self._begin(greeting["game"], ranked=False)

    async def _step(self) -> None:
        sent_at, stretch = time.time(), self._play_on()
        while self._outbox:
            if reply := await self.link.attempt(self._catch_up()):
                self._take(reply)
            else:
                # So the batch that is sent again is longer than the one that may have arrived.
                self._play_on()
                self.resent += 1
        self.sent_at = sent_at
        await asyncio.sleep(self._stage.pace * stretch / 2)

    def _play_on(self) -> int:
        played = [step.move for step in self.ledgers[-1].steps]
        route = self._stage.routes[self._game["deal"]]
        stretch = self._rng.randint(1, _LONGEST_STRETCH)
        for _ in range(stretch):
            line = line_after(played + self._outbox)
            if line == route:
                break
            # A move that is taken back and made again shows in the count of undos.
            going_back = line and self._rng.random() < 0.1
            self._outbox.append(UNDO if going_back else route[len(line)])
        return stretch

    def _catch_up(self) -> Message:
        ledger = self.ledgers[-1]
        line = ledger.line
        # Every move is the route's, so the moves past the cursor are too.
        moves = self._stage.routes[self._game["deal"]][: self._game.get("plies", 0)]
        return {
            "do": "catch_up",
            "game": ledger.game,
            "version": self._game.get("version"),
            "batch": self._batch,
            "offset": len(ledger.steps),
            "commands": " ".join(self._outbox),
            "base": {"moves": " ".join(moves), "ply": len(line), "undos": ledger.undos},
            "deal": self._game["deal"],
            "owner": self._owner,
        }

    def _take(self, reply: Message) -> None:
        ledger = self.ledgers[-1]
        before = len(ledger.steps)
        count = reply.get("count", 0) - before
        if not (reply.get("in_step") and 0 < count <= len(self._outbox)):
            raise Wronged(f"{ledger.game}: {self._outbox} after {before} was answered {reply}")
        taken, self._outbox = self._outbox[:count], self._outbox[count:]
        self.resent_and_found_applied += bool(self._outbox)
        ledger.steps += [Step(move, time.time(), int(at == 0)) for at, move in enumerate(taken)]
        self._game = reply["game"]
        self._check(self._game, may_jump=not before)

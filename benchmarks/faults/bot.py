"""A player who wins game after game, with detours, and writes down every answer."""

import asyncio
import time
from collections.abc import Mapping
from random import Random

from benchmarks.faults.ledger import UNDO, Ledger, Step
from benchmarks.faults.link import Link, Message

# Within the 30 commands a second that a socket is allowed.
_THINKING_SECONDS = (0.02, 0.06)
_DETOURS = 0.08


class Bot:
    def __init__(
        self, ports: list[int], query: str, routes: Mapping[str, list[str]], seed: int
    ) -> None:
        self._query = query
        self._routes = routes
        self._rng = Random(seed)
        self._game: Message = {}
        self.link = Link(ports, Random(self._rng.random()))
        self.ledgers: list[Ledger] = []
        self.problems: list[str] = []
        self.stopping = False
        # When the latest move that has been answered was first sent.
        self.sent_at = 0.0
        self.resent = self.resent_and_found_applied = 0
        # Only after Redis has been wiped may a game go back.
        self.wiped_at: float | None = None
        self.checkpoint_ages: list[float] = []

    async def play(self) -> None:
        """Until told to stop, and then only with no command in doubt; or until it is wronged."""
        try:
            await self._arrive()
            while not (self.stopping or self.problems):
                await asyncio.sleep(self._rng.uniform(*_THINKING_SECONDS))
                if not self.ledgers[-1].won:
                    await self._step()
                elif self._rng.random() < 0.5:
                    await self._restart()
                else:
                    await self._arrive()
        finally:
            self.link.drop()

    async def _arrive(self) -> None:
        game = (await self.link.arrive(self._query))["game"]
        self._begin(game, ranked=game["kind"] == "daily")

    async def _restart(self) -> None:
        won = self.ledgers[-1]
        reply, _ = await self.link.ask({"do": "restart", "game": won.game, "version": won.version})
        if reply["type"] == "state" and reply["game"]["id"] != won.game:
            self._begin(reply["game"], ranked=False)
        else:
            self.problems.append(f"{won.game}: no new game after a win: {reply}")

    def _begin(self, game: Message, *, ranked: bool) -> None:
        self._game = game
        self.link.query = f"game={game['id']}"
        self.ledgers.append(Ledger(game["id"], game["version"], ranked))

    def _choose(self, line: list[str]) -> str:
        route = self._routes[self._game["deal"]]
        if line != route[: len(line)]:
            return UNDO
        if self._rng.random() < _DETOURS:
            return str(self._rng.choice(self._game["legal"]))
        return route[len(line)]

    async def _step(self) -> None:
        ledger = self.ledgers[-1]
        move = self._choose(ledger.line)
        command = {"do": UNDO} if move == UNDO else {"do": "move", "move": move}
        sent_at = time.time()
        reply, resent = await self.link.ask(
            command | {"game": ledger.game, "version": ledger.version}
        )
        game = self._game = reply.get("game", {})
        stale = reply.get("code") == "stale"
        ledger.steps.append(Step(move, time.time()))
        if stale and self.wiped_at and game["version"] > ledger.version:
            # The step just written down was never answered, so it is no loss.
            lost = ledger.rewind(game["version"], game["ply"], game["undos"])[:-1]
            self.checkpoint_ages.append(max(0, self.wiped_at - lost[0].answered_at) if lost else 0)
        elif reply["type"] == "state" or (stale and resent):
            self.sent_at = sent_at
            self.resent += resent
            self.resent_and_found_applied += stale
        else:
            self.problems.append(f"{ledger.game}: {move} was refused as {reply['code']}")
            return
        if self.wiped_at and reply["type"] == "state":
            # A game that is back from its checkpoint jumps to a new version with its next change.
            ledger.first_version += max(0, game["version"] - ledger.version)
        ledger.won = game["status"] == "won"
        told = (game["id"], game["version"], game["ply"], game["undos"])
        if told != (counted := (ledger.game, ledger.version, len(ledger.line), ledger.undos)):
            self.problems.append(f"{ledger.game}: told {told} after {move}, but counted {counted}")

"""A player who wins game after game, with detours, and writes down every answer."""

import time

from benchmarks.faults.actor import Actor, Stage, Wronged
from benchmarks.faults.ledger import UNDO, Ledger, Step
from benchmarks.faults.link import Message
from game.services.players.identity import new_token

_DETOURS = 0.08


class Bot(Actor):
    def __init__(self, stage: Stage, seed: int, query: str) -> None:
        super().__init__(stage, seed)
        self._query = query
        self._game: Message = {}
        # Only after Redis has been wiped may a game go back.
        self.wiped_at: float | None = None
        self.checkpoint_ages: list[float] = []

    @property
    def has_won(self) -> bool:
        return bool(self.erased) or any(ledger.won for ledger in self.ledgers)

    async def _turn(self) -> None:
        if self.ledgers and not self.ledgers[-1].won:
            await self._step()
        else:
            await self._find_game()

    async def _find_game(self) -> None:
        if self.ledgers and self._rng.random() < 0.5:
            await self._restart()
        else:
            self.link.token = new_token()
            game = (await self.link.arrive(self._query))["game"]
            self._begin(game, ranked=game["kind"] == "daily")

    async def _restart(self) -> None:
        won = self.ledgers[-1]
        reply, _ = await self.link.ask({"do": "restart", "game": won.game, "version": won.version})
        if reply["type"] != "state" or reply["game"]["id"] == won.game:
            raise Wronged(f"{won.game}: no new game after a win: {reply}")
        self._begin(reply["game"], ranked=False)

    def _begin(self, game: Message, *, ranked: bool) -> None:
        self._game = game
        self.link.query = f"game={game['id']}"
        self.ledgers.append(Ledger(game["id"], game["version"], ranked))

    def _choose(self, line: list[str]) -> str:
        route = self._stage.routes[self._game["deal"]]
        if line != route[: len(line)]:
            return UNDO
        if self._rng.random() < _DETOURS:
            return str(self._rng.choice(self._game["legal"]))
        return route[len(line)]

    async def _step(self) -> None:
        ledger = self.ledgers[-1]
        move = self._choose(ledger.line)
        command = {"do": UNDO} if move == UNDO else {"do": "move", "move": move}
        reply, resent = await self._ask(command | {"game": ledger.game, "version": ledger.version})
        game = self._game = reply.get("game", {})
        stale = reply.get("code") == "stale"
        ledger.steps.append(Step(move, time.time()))
        if stale and self.wiped_at and game["version"] > ledger.version:
            # The step just written down was never answered, so it is no loss.
            lost = ledger.rewind(game["version"], game["ply"], game["undos"])[:-1]
            self.checkpoint_ages.append(max(0, self.wiped_at - lost[0].answered_at) if lost else 0)
        elif reply["type"] == "state" or (stale and resent):
            self.resent_and_found_applied += stale
        else:
            raise Wronged(f"{ledger.game}: {move} was refused as {reply['code']}")
        self._check(game, may_jump=len(ledger.steps) == 1 or bool(self.wiped_at and not stale))

    def _check(self, game: Message, *, may_jump: bool) -> None:
        """A game that has come from SQL jumps to a new version with its next change.

        That happens after a wipe, and to a game whose dealing Redis missed.
        """
        ledger = self.ledgers[-1]
        if may_jump:
            ledger.first_version += max(0, game["version"] - ledger.version)
        ledger.won = game["status"] == "won"
        told = (game["id"], game["version"], game["ply"], game["undos"])
        if told != (counted := (ledger.game, ledger.version, len(ledger.line), ledger.undos)):
            raise Wronged(f"{ledger.game}: told {told}, but counted {counted}")

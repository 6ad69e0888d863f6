"""A group's members, who race again and again: by the group's button, and by rematch in turn."""

import asyncio
import time

from benchmarks.faults.actor import Stage, Wronged
from benchmarks.faults.bot import Bot
from benchmarks.faults.ledger import GroupLedger, RaceLedger, Win
from benchmarks.faults.link import Message
from game.services.players.identity import player_key

_WAITING_SECONDS = 0.5


class Racer(Bot):
    """The first of the party keeps the ledgers of its group and its races."""

    def __init__(self, stage: Stage, seed: int, query: str, party: list["Racer"]) -> None:
        super().__init__(stage, seed, query)
        self._party = party
        self._is_member = False
        self._entered = 0

    async def _find_game(self) -> None:
        played = len(self.ledgers)
        if not self._is_member:
            await self._join_group()
        elif self._entered > played:
            await self._wait_for_start()
        elif all(racer._wins >= played for racer in self._party):
            await self._enter_race()
        else:
            await self._look()

    async def _step(self) -> None:
        await super()._step()
        if (ledger := self.ledgers[-1]).won:
            self._party[0].races[-1].wins[ledger.game] = Win(self.sent_at, time.time())

    @property
    def _wins(self) -> int:
        return sum(ledger.won for ledger in self.ledgers)

    async def _join_group(self) -> None:
        groups, token = self._party[0].groups, self.link.token
        if not all(racer._is_member for racer in self._party[: self._party.index(self)]):
            return
        if groups:
            await self._post(f"/porukka/{groups[0].code}/", token)
        else:
            groups.append(
                GroupLedger(await self._post("/porukka/", token, id=self._new_code()), "", {})
            )
        groups[0].members[player_key(token)] = ""
        self._is_member = True
        await self.link.arrive(self._query)

    async def _enter_race(self) -> None:
        keeper, token = self._party[0], self.link.token
        if self._entered % 2:
            code = await self._post(f"/kisa/{self.link.race}/revanssi/", token)
        else:
            settings = f"/porukka/{keeper.groups[0].code}/asetukset/"
            code = await self._post(settings, token, deed="race", suits="1")
        if len(keeper.races) == self._entered:
            keeper.races.append(RaceLedger(code, racers=0))
        race = keeper.races[self._entered]
        if code != race.code:
            raise Wronged(f"{race.code}: one of the party was led to {code}")
        race.racers += 1
        self._entered += 1
        self.link.race = code

    async def _wait_for_start(self) -> None:
        race = await self._look()
        if race["status"] == "running":
            game = (await self.link.arrive(f"race={race['code']}"))["game"]
            if game["race"] != race["code"]:
                raise Wronged(f"{race['code']}: a racer was given no game")
            self._begin(game, ranked=False)
        elif race["status"] == "lobby" and self._may_start(race):
            reply, _ = await self._ask({"do": "start", "race": race["code"]})
            # Somebody's socket may have broken meanwhile, and the host with it.
            if reply.get("code") not in (race["code"], "illegal"):
                raise Wronged(f"{race['code']}: the start was answered {reply}")

    def _may_start(self, race: Message) -> bool:
        is_host = any(racer["host"] and racer["id"] == race["you"] for racer in race["racers"])
        all_in = all(racer._entered == self._entered for racer in self._party)
        return is_host and all_in and all(racer["connected"] for racer in race["racers"])

    async def _look(self) -> Message:
        await asyncio.sleep(_WAITING_SECONDS)
        reply, _ = await self._ask({"do": "join", "race": self.link.race})
        if reply["type"] != "race":
            raise Wronged(f"{self.link.race}: a racer was turned away: {reply}")
        return reply

"""Friends who found group after group, through the pages' forms."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.faults.actor import Actor, Stage
from benchmarks.faults.ledger import GroupLedger
from game.services.players.identity import new_token, player_key

_FRIENDS = 6
# As many as a player may be in.
_GROUPS_TOGETHER = 10
# Keeps the bot within an address's limits on new groups and reports.
_REST_SECONDS = 0.8
_REPORTED = 0.4


class Friends(Actor):
    def __init__(self, stage: Stage, seed: int) -> None:
        super().__init__(stage, seed)
        self._deeds = self._live()

    async def _turn(self) -> None:
        await anext(self._deeds)
        await asyncio.sleep(_REST_SECONDS)

    async def _live(self) -> AsyncIterator[None]:
        while True:
            tokens = [new_token() for _ in range(_FRIENDS)]
            for _ in range(_GROUPS_TOGETHER):
                async for _ in self._keep_group(*self._rng.sample(tokens, _FRIENDS)):
                    yield

    async def _keep_group(self, founder: str, *others: str) -> AsyncIterator[None]:
        """Pauses after each form. Each leaves a mark of its own on the group as it ends up."""
        code = await self._post(
            "/porukka/", founder, name="Kerho", nickname="Eka", id=self._new_code()
        )
        group = GroupLedger(code, "Kerho", {player_key(founder): "Eka"})
        self.groups.append(group)
        yield
        for number, token in enumerate(others):
            await self._post(f"/porukka/{code}/", token, nickname=f"Jäsen {number}")
            group.members[player_key(token)] = f"Jäsen {number}"
            yield
        settings = f"/porukka/{code}/asetukset/"
        await self._post(settings, founder, deed="rename", name="Seura")
        group.name = "Seura"
        yield
        for number, token in enumerate(others[:2]):
            await self._post(settings, token, deed="nickname", nickname=f"Uusi {number}")
            group.members[player_key(token)] = f"Uusi {number}"
            yield
        if self._rng.random() < _REPORTED:
            await self._post(settings, others[0], deed="report", reason="Nimi")
            group.reports += 1
            yield
        leaver = self._rng.choice([founder, others[-1]])
        await self._post(settings, leaver, deed="leave")
        del group.members[player_key(leaver)]
        yield

"""What every kind of bot has in common."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from benchmarks.faults.ledger import GroupLedger, Ledger, RaceLedger
from benchmarks.faults.link import Link, Message
from tests.support.servers import Site


@dataclass(frozen=True)
class Stage:
    sites: list[Site]
    # A winning route for each deal's code.
    routes: Mapping[str, list[str]]
    # The mean seconds between a bot's commands.
    pace: float


class Wronged(Exception):
    """An answer contradicts what the bot has been told before."""


class Actor(ABC):
    def __init__(self, stage: Stage, seed: int) -> None:
        self._stage = stage
        self._rng = Random(seed)
        self.link = Link(stage.sites, Random(self._rng.random()))
        self.ledgers: list[Ledger] = []
        self.races: list[RaceLedger] = []
        self.groups: list[GroupLedger] = []
        # The games of players who have deleted their data.
        self.erased: list[str] = []
        self.stopping = False
        # When the latest thing that has been answered was first sent.
        self.sent_at = 0.0
        self.forms = self.resent = self.resent_and_found_applied = 0

    async def play(self) -> None:
        """Until told to stop, and then only with no command in doubt. Raises `Wronged`."""
        try:
            while not self.stopping:
                await self._turn()
                await asyncio.sleep(self._stage.pace * self._rng.uniform(0.5, 1.5))
        finally:
            self.link.drop()

    @abstractmethod
    async def _turn(self) -> None:
        """Does one thing, and writes down its answer."""

    def _new_code(self, length: int = 8) -> str:
        """One that will do for a group or, with twelve characters, for a game."""
        return "".join(self._rng.choices("23456789ABCDEFGH", k=length))

    async def _ask(self, command: Message) -> tuple[Message, bool]:
        sent_at = time.time()
        reply, resent = await self.link.ask(command)
        self.sent_at = sent_at
        self.resent += resent
        return reply, resent

    async def _post(self, path: str, token: str, **form: str) -> str:
        """The last part of the address that the form leads to."""
        sent_at = time.time()
        page, resent = await self.link.post(path, form, token)
        if not page.location:
            raise Wronged(f"{path} answered {page.status} to {form}")
        self.sent_at = sent_at
        self.resent += resent
        self.forms += 1
        return str(page.location).rstrip("/").rpartition("/")[2]

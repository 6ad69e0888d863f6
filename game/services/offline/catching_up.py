"""Taking in a batch: once, through the engine, and without overwriting play from elsewhere."""

import asyncio
import hashlib
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from game.models import Kind
from game.models.codes import GAME_ID_LENGTH
from game.runtime import limits, messages
from game.runtime.outage import Unavailable
from game.runtime.refusal import Refusal
from game.runtime.threads import in_sql
from game.services.offline import beginning, receipts
from game.services.offline.seals import Seals
from game.services.offline.timing import LONGEST_MS, Timing, timed
from game.services.play.actions import Forbidden
from game.services.play.batch import (
    MAX_COMMANDS,
    Base,
    Folded,
    as_one_change,
    fold,
    is_move,
    rebased,
)
from game.services.play.livegame import LiveGame, replayed
from game.services.play.refusals import GameRefusal, refusal_of
from game.services.play.seat import TRIES, Seat
from game.store.record import SavedGame, now_ms
from game.store.rows import fresh_record

# A batch this short costs no more than a few ordinary commands, which the socket's limit covers.
_FREE_STEPS = 20


class Batch(NamedTuple):
    id: str
    game: str
    version: int | None
    # How many commands with this id came before these.
    offset: int
    commands: list[str]
    timing: Timing | None
    # The rest are needed only when the server's game is not at `version`.
    base: Base | None
    deal: str
    owner: str

    @property
    def end(self) -> int:
        return self.offset + len(self.commands)

    @property
    def only_seen(self) -> bool:
        """A page of suits deals without being asked, and gives such a game no time of play."""
        untouched = not self.commands and self.base == Base()
        return untouched and self.timing is not None and self.timing.ago_ms > LONGEST_MS

    @property
    def twin(self) -> str:
        """The id of the second game, should one be needed. A resent batch finds the same one."""
        return hashlib.sha256(f"{self.game} {self.id}".encode()).hexdigest()[:GAME_ID_LENGTH]


class CaughtUp(NamedTuple):
    game: LiveGame
    # The browser may forget the batch's commands up to this one.
    commands: int
    # The game is what those commands made it, with nothing from elsewhere.
    in_step: bool


async def catch_up(seat: Seat, seals: Seals, batch: Batch) -> CaughtUp:
    """Raises `Refusal`, `Malformed` or `Unavailable`."""
    if len(batch.commands) > MAX_COMMANDS:
        raise Refusal("limit", messages.BATCH_TOO_LONG)
    steps = len(batch.commands) + (batch.base.moves.count(" ") if batch.base else 0)
    if steps > _FREE_STEPS:
        await asyncio.to_thread(limits.spend, limits.CAUGHT_UP, seat.address, steps)
    return await _CatchingUp(seat, seals, batch).run()


class _CatchingUp:
    """Each step gives None when another write came first, and all is then decided anew."""

    def __init__(self, seat: Seat, seals: Seals, batch: Batch) -> None:
        self._seat, self._seals, self._batch = seat, seals, batch

    async def run(self) -> CaughtUp:
        held = self._seat.game
        if held and self._fits(held) and self._batch.commands and not self._receipt(held):
            # As in `Seat.act`, only a write can confirm the held game.
            with suppress(Forbidden):
                if done := await self._go_on(held):
                    return done
        try:
            for _ in range(TRIES):
                if done := await self._attempt():
                    return done
        except Forbidden as forbidden:
            raise refusal_of(forbidden, None) from None
        raise Unavailable(f"the game {self._batch.game} keeps changing")

    async def _attempt(self) -> CaughtUp | None:
        batch, seat = self._batch, self._seat
        twin = await seat.load(batch.twin) if batch.base else None
        game = twin or await seat.load(batch.game)
        if game and (known := self._receipt(game)):
            return known
        if game and self._fits(game):
            return await self._go_on(game)
        if batch.base is None:
            raise GameRefusal("stale", messages.STALE, game)
        if game is None:
            return await self._begin(batch.base, batch.game, batch.twin)
        await self._seals.require_open(game.record)
        return await self._reconcile(game, batch.base)

    def _fits(self, game: LiveGame) -> bool:
        record, batch = game.record, self._batch
        return (record.id, record.version) == (batch.game, batch.version) and not record.finished

    def _receipt(self, game: LiveGame) -> CaughtUp | None:
        """The answer again, if the batch or its beginning has been here before."""
        receipt, batch = receipts.find(game, self._batch.id), self._batch
        if receipt and (receipt.commands > batch.offset or receipt.commands == batch.end):
            return CaughtUp(game, receipt.commands, receipt.version == game.record.version)
        return None

    async def _go_on(self, game: LiveGame) -> CaughtUp | None:
        batch = self._batch
        if batch.timing:
            await self._seals.require_open(game.record)
        sealed = batch.timing is None and game.record.kind is not Kind.CASUAL
        return await self._store(game, await fold(game, batch.commands, now_ms(), sealed=sealed))

    async def _reconcile(self, game: LiveGame, base: Base) -> CaughtUp | None:
        record, batch = game.record, self._batch
        folded = await self._fold(game, base)
        # Redis has lost the moves that led to the base, so the browser's are the newer ones.
        behind = record.restored and record.version < (batch.version or 0)
        if not record.finished and (folded.passed or behind):
            return await self._store(game, folded)
        moves = folded.game.line.packed
        if not any(map(is_move, batch.commands)) or game.line.packed.startswith(moves):
            return CaughtUp(game, batch.end, in_step=False)
        if record.id == batch.twin:
            raise GameRefusal("illegal", messages.STALE, game)
        return await self._begin(base, batch.twin, deal_code=record.deal)

    async def _begin(self, base: Base, *ids: str, deal_code: str = "") -> CaughtUp | None:
        """Under the first of `ids` that is no other player's."""
        batch, seat = self._batch, self._seat
        deal = await in_sql(beginning.open_deal, deal_code or batch.deal, batch.owner)
        # A batch that is refused must not leave an empty game behind.
        await self._fold(replayed(SavedGame(fresh_record(seat.player, deal), deal.cards, "")), base)
        for game_id in ids:
            await in_sql(beginning.begin, seat, deal, game_id, only_seen=batch.only_seen)
            if await seat.load(game_id):
                return None
        raise Refusal("illegal", messages.NO_GAME)

    async def _fold(self, game: LiveGame, base: Base) -> Folded:
        now = now_ms()
        start = await rebased(game, base, now)
        return await fold(start, self._batch.commands, now, sealed=False, stored=game.line.packed)

    async def _store(self, old: LiveGame, folded: Folded) -> CaughtUp | None:
        batch = self._batch
        new = as_one_change(old, folded.game)
        if batch.only_seen:
            new = LiveGame(replace(new.record, played_at=old.record.played_at), new.line)
        elif batch.timing:
            new = timed(old.record, new, batch.timing, now_ms())
        new = receipts.signed(new, batch.id, batch.end)
        return CaughtUp(new, batch.end, True) if await self._seat.replace(old, new) else None

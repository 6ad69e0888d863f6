"""Taking in what a browser has played: once, and without overwriting play from elsewhere."""

import asyncio
import hashlib
from contextlib import suppress
from datetime import timedelta
from typing import Any, NamedTuple

import msgspec
from django.db import IntegrityError
from django.utils import timezone

from game.engine.deal import parse_deal
from game.engine.kinds import Kind
from game.models import Deal, KeptBatch, Shelf
from game.models.codes import GAME_ID_LENGTH
from game.runtime import limits, messages
from game.runtime.refusal import Refusal
from game.runtime.threads import in_sql
from game.services import enrolment
from game.services.dailies import helps
from game.services.deals import bank, lookup
from game.services.games import opening
from game.services.play.actions import Forbidden
from game.services.play.base import Base
from game.services.play.batch import Batch, is_move, parse_command
from game.services.play.clock import LONGEST_MS
from game.services.play.livegame import LiveGame, play_out
from game.services.play.refusals import GameRefusal, NoGame, Stale, refusal_of
from game.services.play.seat import Seat
from game.store.record import NEVER, SavedGame, now_ms
from game.store.rows import fresh_record

MAX_COMMANDS = 6000
# A batch this short costs no more than a few ordinary commands, which the socket's limit covers.
_FREE_STEPS = 20


class CaughtUp(NamedTuple):
    game: LiveGame
    # The browser may forget the batch's commands up to this one.
    commands: int
    # The game is what those commands made it, with nothing from elsewhere.
    in_step: bool
    # They wait for the contest to close.
    kept: bool = False


class _Parted(Refusal):
    """The browser's line cannot go into the server's game."""

    def __init__(self, deal: str, **like: Any) -> None:
        super().__init__("illegal", messages.STALE)
        # What a second game has in common with the first.
        self.deal, self.like = deal, like


class CatchingUp(NamedTuple):
    seat: Seat
    batch: Batch
    game: str
    version: int | None = None
    # The rest are needed only when the server's game is not at `version`.
    base: Base | None = None
    deal: str = ""
    cards: str = ""
    owner: str = ""

    async def run(self) -> CaughtUp:
        """Raises `Refusal`, `Malformed` or `Unavailable`."""
        seat, batch, base = self.seat, self.batch, self.base
        if len(batch.commands) > MAX_COMMANDS:
            raise Refusal("limit", messages.BATCH_TOO_LONG)
        steps = len(batch.commands) + (base.moves.count(" ") if base else 0)
        if steps > _FREE_STEPS:
            await asyncio.to_thread(limits.spend, limits.CAUGHT_UP, seat.address, steps)
        has_parted = base and await seat.load(self._twin)
        try:
            return await self._store(self._twin if has_parted else self.game)
        except NoGame:
            if base is None:
                raise Stale(None) from None
            like = {} if base.start_ply is None else {"kind": Kind.PRACTICE}
            return await self._begin(self.deal, like, self.game, self._twin)
        except _Parted as parted:
            return await self._begin(parted.deal, parted.like, self._twin)

    @property
    def _twin(self) -> str:
        """The id of the second game, should one be needed. A resent batch finds the same one."""
        return hashlib.sha256(f"{self.game} {self.batch.id}".encode()).hexdigest()[:GAME_ID_LENGTH]

    @property
    def _only_seen(self) -> bool:
        """A page of suits deals without being asked, and gives such a game no time of play."""
        timing = self.batch.timing
        untouched = not self.batch.commands and self.base == Base()
        return untouched and timing is not None and timing.ago_ms > LONGEST_MS

    async def _store(self, game_id: str) -> CaughtUp:
        game = await self.seat.change(game_id, self._decide)
        if receipt := self.batch.receipt_in(game):
            return CaughtUp(game, receipt.commands, receipt.version == game.record.version)
        return CaughtUp(game, self.batch.end, in_step=False)

    async def _decide(self, game: LiveGame) -> LiveGame:
        record, batch = game.record, self.batch
        if batch.receipt_in(game):
            return game
        if batch.timing:
            await self.seat.seals.require_open(record)
        if (record.id, record.version) == (self.game, self.version) and not record.finished:
            return await batch.play(game)
        if self.base is None:
            raise Stale(game)
        try:
            await self.seat.seals.require_open(record)
        except Refusal:
            raise _Parted(record.deal) from None
        return await self._reconcile(game, self.base)

    async def _reconcile(self, game: LiveGame, base: Base) -> LiveGame:
        record, batch, stored = game.record, self.batch, game.line.packed
        played, passed = await batch.fold(await base.in_place_of(game), passing=stored)
        adds = not stored.startswith(played.line.packed)
        # The moves that led to the base were lost, so the browser's are the newer ones.
        behind = record.restored and record.version < (self.version or 0)
        if (passed or behind) and (not record.finished or (adds and record.can_go_on)):
            changed = batch.as_one_change(game, played)
            if self._only_seen:
                unplayed = msgspec.structs.replace(changed.record, played_at=record.played_at)
                return LiveGame(unplayed, changed.line)
            return changed
        if not adds or (batch.commands and not any(map(is_move, batch.commands))):
            return game
        if record.id == self._twin:
            raise GameRefusal("illegal", messages.STALE, game)
        if record.purpose.counted:
            raise _Parted(record.deal)
        raise _Parted(record.deal, kind=record.kind, origin=record.origin)

    async def _begin(self, code: str, like: dict[str, Any], *ids: str) -> CaughtUp:
        """Under the first of `ids` that is no other player's."""
        seat, base = self.seat, self.base
        assert base
        deal = await in_sql(self._find_deal, code)
        if deal.is_contested:
            return await self._keep(deal, base)
        # A batch that is refused must not leave an empty game behind.
        fresh = SavedGame(fresh_record(seat.player, deal, **like), deal.cards, "")
        try:
            await self.batch.fold(await base.in_place_of(await play_out(fresh)))
        except Forbidden as forbidden:
            raise refusal_of(forbidden, None) from None
        for game_id in ids:
            await in_sql(self._add, deal, id=game_id, **like)
            with suppress(NoGame):
                return await self._store(game_id)
        raise Refusal("illegal", messages.NO_GAME)

    def _find_deal(self, code: str) -> Deal:
        enrolment.refuse_erased(self.owner)
        deal = lookup.find(code)
        if deal is None and self.cards:
            # A restore has lost it. It gets a new code, since a browser may not choose one.
            limits.spend(limits.NEW_GAMES, self.seat.address)
            lost = parse_deal(self.cards)
            # Its game may be of any age.
            since = timezone.now() - timedelta(milliseconds=LONGEST_MS)
            fields = {"suits": lost.suits, "created_at": since}
            deal = lookup.find(Deal.objects.get_or_create(fields, cards=str(lost))[0].code)
        if deal is None:
            raise Refusal("not_found", messages.NO_DEAL, reason="no_deal")
        return deal

    def _add(self, deal: Deal, **fields: Any) -> None:
        """Does nothing if the id is taken, as when two tabs send the same batch."""
        first = not deal.games.filter(player=self.seat.player).exists()
        earliest = max(round(deal.created_at.timestamp() * 1000), now_ms() - LONGEST_MS)
        played_at = NEVER if self._only_seen else earliest
        if (self.version or 0) > 0:
            # Versions of a lost game may still be about, and the new ones must pass them.
            fields |= {"restored": True, "revision": now_ms()}
        with suppress(IntegrityError):
            opening.begin(self.seat, deal, played_at=played_at, **fields)
            if first and deal.shelf == Shelf.POOL:
                bank.count_drawn(deal)

    async def _keep(self, deal: Deal, base: Base) -> CaughtUp:
        """Nothing is played yet, since any answer would tell a guesser about the hidden cards."""
        seat, batch = self.seat, self.batch
        if batch.timing or seat.game is None:
            raise Refusal("coach_closed", messages.SEALED)
        for word in (*base.moves.split(), *batch.commands):
            parse_command(word)
        fields = {"base": msgspec.to_builtins(base), "commands": " ".join(batch.commands)}
        await in_sql(self._store_kept, fields | {"deal": deal, "kept_at": timezone.now()})
        return CaughtUp(seat.game, batch.end, in_step=False, kept=True)

    def _store_kept(self, fields: dict[str, Any]) -> None:
        seat = self.seat
        limits.spend(limits.NEW_GAMES, seat.address)
        with enrolment.as_player(seat.player, seat.address) as player, suppress(IntegrityError):
            KeptBatch.objects.update_or_create(fields, id=self._twin, player=player)
        helps.note_elsewhere(seat.player, fields["deal"].code)

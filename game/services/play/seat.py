"""A player's place at the table, for as long as one socket is open."""

from contextlib import suppress

from game.models import Status
from game.models.codes import is_game_id
from game.runtime import messages, news
from game.runtime.refusal import Refusal
from game.services.advice.known_win import KnownWin
from game.services.play.actions import Action
from game.services.play.livegame import LiveGame, play_out
from game.store import current_store
from game.store.record import now_ms

# Each lost race means that another tab's write won, so a few tries are plenty.
_TRIES = 8


class Seat:
    """Holds the open game in memory, so that a move needs one call to the store.

    The held game may be out of date. Only the store's compare-and-replace can confirm it;
    every other outcome is decided on a fresh copy.
    """

    __slots__ = ("address", "game", "known_win", "player", "store")

    def __init__(self, player: str, game: LiveGame | None = None, address: str = "") -> None:
        self.address = address
        self.player = player
        self.store = current_store()
        self.game = game
        self.known_win: KnownWin | None = None

    async def open(self, game_id: str | None) -> LiveGame | None:
        """A fresh copy of the player's game, unless there is none or it was given up."""
        game = await self._load(game_id) if game_id else None
        if game is None or game.record.status is Status.GIVEN_UP:
            return None
        self.game = game
        return game

    async def open_last(self) -> LiveGame | None:
        return await self.open(await self.store.last_played(self.player))

    async def act(self, game_id: str, version: int | None, action: Action) -> LiveGame:
        """Applies `action` to that version of the game (None for any), and stores the result."""
        held = self.game
        if held and held.record.id == game_id and version in (None, held.record.version):
            try:
                changed = action(held, now_ms())
            except Refusal:
                changed = held
            if changed is not held and await self._replace(held, changed):
                return changed
        for _ in range(_TRIES):
            game = await self._current(game_id, version)
            changed = action(game, now_ms())
            if changed is game or await self._replace(game, changed):
                return changed
        raise Refusal("stale", messages.STALE, self.game)

    async def act_aside(self, game_id: str, action: Action, held: LiveGame | None = None) -> None:
        """Acts on another of the player's games, if it is still there, without opening it."""
        with suppress(Refusal):
            await Seat(self.player, held).act(game_id, None, action)

    async def _current(self, game_id: str, version: int | None) -> LiveGame:
        game = await self._load(game_id)
        if game is None:
            raise Refusal("not_found", messages.NO_GAME)
        if game.record.status is Status.GIVEN_UP:
            successor = await self.open_last()
            if successor is None:
                raise Refusal("not_found", messages.NO_GAME)
            raise Refusal("stale", messages.STALE, successor)
        self.game = game
        if version not in (None, game.record.version):
            raise Refusal("stale", messages.STALE, game)
        return game

    async def _load(self, game_id: str) -> LiveGame | None:
        saved = await self.store.load(self.player, game_id) if is_game_id(game_id) else None
        return await play_out(saved, self.game) if saved else None

    async def _replace(self, old: LiveGame, new: LiveGame) -> bool:
        stored = await self.store.replace(old.record, new.record, new.line.packed)
        if stored:
            self.game = new
            news.announce_game(new.record, new.line.deal.suits)
        return stored

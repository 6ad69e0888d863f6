"""A player's place at the table, for as long as one socket is open."""

from game.models import Kind, Status
from game.models.codes import is_game_id
from game.runtime import messages, news
from game.runtime.outage import Unavailable
from game.runtime.refusal import Refusal
from game.services.play import actions
from game.services.play.actions import Action, Forbidden
from game.services.play.livegame import LiveGame, play_out
from game.services.play.refusals import GameRefusal, attempt
from game.store.current import current_store
from game.store.record import SavedGame, now_ms

# Each lost race means that another tab's write won, so a few tries are plenty.
TRIES = 8


class Seat:
    """Holds the open game in memory, so that a move needs one call to the store.

    The held game may be out of date. Only the store's compare-and-replace can confirm it;
    every other outcome is decided on a fresh copy.
    """

    __slots__ = ("_store", "address", "game", "player")

    def __init__(self, player: str, address: str = "") -> None:
        self.address = address
        self.player = player
        self.game: LiveGame | None = None
        self._store = current_store()

    async def take(self, saved: SavedGame) -> LiveGame:
        self.game = await play_out(saved, self.game)
        return self.game

    async def open(self, game_id: str | None) -> LiveGame | None:
        """A fresh copy of the player's game, unless there is none or it was given up."""
        game = await self.load(game_id) if game_id else None
        if game is None or game.record.status is Status.GIVEN_UP:
            return None
        self.game = game
        return game

    async def open_last(self) -> LiveGame | None:
        return await self.open(await self._store.alast_played(self.player))

    async def act(self, game_id: str, version: int | None, action: Action) -> LiveGame:
        """Applies `action` to that version of the game (None for any), and stores the result."""
        held = self.game
        if held and held.record.id == game_id and version in (None, held.record.version):
            try:
                changed = action(held, now_ms())
            except Forbidden:
                changed = held
            if changed is not held and await self.replace(held, changed):
                return changed
        for _ in range(TRIES):
            game = await self._current(game_id, version)
            changed = attempt(action, game, now_ms())
            if changed is game or await self.replace(game, changed):
                return changed
        raise Unavailable(f"the game {game_id} takes no change")

    async def leave(self) -> None:
        """Raises `Refusal` if the game is no longer there."""
        game = self.game
        if game and actions.stop_clock(game, now_ms()) is not game:
            await self.act(game.record.id, None, actions.stop_clock)

    async def _current(self, game_id: str, version: int | None) -> LiveGame:
        game = await self.load(game_id)
        if game is None:
            raise Refusal("not_found", messages.NO_GAME)
        if game.record.status is Status.GIVEN_UP:
            successor = await self.open_last()
            if successor is None:
                raise Refusal("not_found", messages.NO_GAME)
            raise GameRefusal("stale", messages.STALE, successor)
        self.game = game
        if version is None or version == game.record.version:
            return game
        if version > game.record.version and game.record.restored:
            # The client has seen a version that was lost, and may ignore a lower one.
            game = await self.act(game_id, None, actions.renumber)
        raise GameRefusal("stale", messages.STALE, game)

    async def load(self, game_id: str) -> LiveGame | None:
        saved = await self._store.aload(self.player, game_id) if is_game_id(game_id) else None
        return await play_out(saved, self.game) if saved else None

    async def replace(self, old: LiveGame, new: LiveGame) -> bool:
        stored = await self._store.areplace(old.change_to(new))
        if stored:
            self.game = new
            if topic := topic_of(new):
                news.wire().announce(topic)
        return stored


def topic_of(game: LiveGame) -> str | None:
    """Where others may be watching for this game's latest change."""
    record = game.record
    if record.race and record.kind is Kind.RACE:
        return news.race_topic(record.race)
    if record.day and record.kind is Kind.DAILY and record.status is Status.WON:
        return news.daily_topic(record.day, game.line.deal.suits)
    return None

"""A player's place at the table. Every change to a game is stored by `Seat.change`."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from game.engine.states import Status
from game.models.codes import is_game_id
from game.runtime import news
from game.runtime.outage import Unavailable
from game.runtime.refusal import Refusal
from game.services.play import actions
from game.services.play.actions import Action, Forbidden
from game.services.play.livegame import LiveGame, play_out
from game.services.play.refusals import NoGame, Stale, refusal_of
from game.services.play.seals import Seals
from game.store.current import current_store
from game.store.record import Change, SavedGame, now_ms

T = TypeVar("T")
# Gives the next game, or the same one if nothing changes. It may be asked more than once.
Decision = Callable[[LiveGame], Awaitable[LiveGame]]

# Each lost race means that another tab's write won, so a few tries are plenty.
_TRIES = 8


class Seat:
    """Holds the open game in memory, so that a move needs one call to the store."""

    __slots__ = ("_store", "address", "game", "player", "seals")

    def __init__(self, player: str, address: str = "") -> None:
        self.address = address
        self.player = player
        self.game: LiveGame | None = None
        self.seals = Seals()
        self._store = current_store()

    async def take(self, saved: SavedGame) -> LiveGame:
        self.game = await play_out(saved, self.game)
        return self.game

    async def load(self, game_id: str) -> LiveGame | None:
        saved = await self._read(game_id) if is_game_id(game_id) else None
        return await play_out(saved, self.game) if saved else None

    async def open(self, game_id: str | None) -> LiveGame | None:
        """A fresh copy of the player's game, unless there is none or it was given up."""
        game = await self.load(game_id) if game_id else None
        if game is None or game.record.status is Status.GIVEN_UP:
            return None
        self.game = game
        return game

    async def open_last(self) -> LiveGame | None:
        return await self.open(await self._store.alast_played(self.player))

    async def change(self, game_id: str, decide: Decision) -> LiveGame:
        """Stores what `decide` makes of the current game. Raises `Refusal` or `Unavailable`.

        The held game may be out of date. Only the store's compare-and-replace can confirm it, so
        every other outcome is decided again on a fresh copy.
        """
        held = self.game if self.game and self.game.record.id == game_id else None
        for _ in range(_TRIES):
            game = held or await self.load(game_id)
            if game is None:
                raise NoGame
            self.game = game
            try:
                changed = await decide(game)
            except Forbidden as forbidden:
                if not held:
                    raise refusal_of(forbidden, game) from None
                changed = game
            except Refusal:
                if not held:
                    raise
                changed = game
            if changed is game and not held:
                return game
            if changed is not game and await self._write(game.change_to(changed)):
                self.game = changed
                if topic := _topic_of(changed):
                    self._announce(topic)
                return changed
            held = None
        raise Unavailable(f"the game {game_id} takes no change")

    async def change_version(self, game_id: str, version: int | None, decide: Decision) -> LiveGame:
        """The same for that version only, or for any. A refusal shows the game to go on with."""
        try:
            return await self.change(game_id, lambda game: decide(at_version(game, version)))
        except Stale as stale:
            game = stale.game
        assert game
        if game.record.status is Status.GIVEN_UP:
            successor = await self.open_last()
            raise Stale(successor) if successor else NoGame()
        if version and version > game.record.version:
            # The client has seen a version that was lost, and may ignore a lower one.
            game = await self.act(game_id, None, actions.renumber)
        raise Stale(game)

    async def act(self, game_id: str, version: int | None, action: Action) -> LiveGame:
        return await self.change_version(game_id, version, _decision(action))

    async def leave(self) -> None:
        """Raises `Refusal` if the game is no longer there."""
        game = self.game
        if game and actions.stop_clock(game, now_ms()) is not game:
            await self.act(game.record.id, None, actions.stop_clock)

    def _read(self, game_id: str) -> Awaitable[SavedGame | None]:
        return self._store.aload(self.player, game_id)

    def _write(self, change: Change) -> Awaitable[bool]:
        return self._store.areplace(change)

    def _announce(self, topic: str) -> None:
        news.channel().announce(topic)


class _BlockingSeat(Seat):
    """It waits for the store in its own thread, so its coroutines need no event loop."""

    async def _read(self, game_id: str) -> SavedGame | None:
        return self._store.load(self.player, game_id)

    async def _write(self, change: Change) -> bool:
        return self._store.replace(change)

    def _announce(self, topic: str) -> None:
        news.announce(topic)


def act_now(
    player: str, game_id: str, action: Action, held: LiveGame | None = None
) -> LiveGame | None:
    """For synchronous code. None if the game is no longer there."""
    seat = _BlockingSeat(player)
    seat.game = held
    try:
        return _run(seat.change(game_id, _decision(action)))
    except NoGame:
        return None


def at_version(game: LiveGame, version: int | None) -> LiveGame:
    if game.record.status is Status.GIVEN_UP or version not in (None, game.record.version):
        raise Stale(game)
    return game


def _decision(action: Action) -> Decision:
    async def decide(game: LiveGame) -> LiveGame:
        return action(game, now_ms())

    return decide


def _run(steps: Coroutine[Any, None, T]) -> T:
    try:
        while True:
            steps.send(None)
    except StopIteration as done:
        result: T = done.value
        return result


def _topic_of(game: LiveGame) -> str | None:
    """Where others may be watching for this game's latest change."""
    record = game.record
    if not record.purpose.contest:
        return None
    if record.race:
        return news.race_topic(record.race)
    if record.day and record.status is Status.WON:
        return news.daily_topic(record.day, game.line.deal.suits)
    return None

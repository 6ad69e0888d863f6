"""Simple players for a demonstration site. Every move goes through the same actions as a person's.

A bot follows a deal's winning route with detours. One that is to lose leaves the route, moves at
random for a while, and stops.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random

from game.engine.errors import Illegal
from game.engine.moves import STOCK_DEAL, Move, TableMove
from game.services.play import actions
from game.services.play.livegame import LiveGame

_COLUMNS = range(10)


class Bot:
    def __init__(self, game: LiveGame, rng: Random, ms_a_move: int) -> None:
        self.game, self.now = game, game.record.played_at
        self._rng, self._pace = rng, ms_a_move
        self._undoes, self._asks = rng.random() < 0.6, rng.random() < 0.3
        self._sloppiness = rng.uniform(0, 0.4)

    def do(self, action: actions.Action) -> None:
        self.now += round(self._pace * self._rng.uniform(0.5, 1.5))
        self.game = action(self.game, self.now)

    def follow(self, route: Sequence[Move]) -> None:
        for move in route:
            if self._rng.random() < self._sloppiness:
                self._take_a_detour()
            if self._asks and self._rng.random() < 0.03:
                self.do(actions.count_hint)
            self._play(move)

    def get_lost(self, route: Sequence[Move]) -> None:
        self.follow(route[: 1 + int(self._rng.random() ** 2 * 0.7 * len(route))])
        for _ in range(self._rng.randrange(40)):
            with suppress(actions.Forbidden):
                self._play(STOCK_DEAL if self._rng.random() < 0.05 else self._any_move())

    def _take_a_detour(self) -> None:
        """A card there and back, or there and undone."""
        line = self.game.line
        for _ in range(10):
            there = self._any_move()
            back = TableMove(there.target, there.source, 1)
            with suppress(Illegal):
                moved = line.play(there)
                if self._undoes and not moved.position.won and self._rng.random() < 0.2:
                    self._play(there)
                    self.do(actions.undo)
                    return
                if moved.play(back).position.columns == line.position.columns:
                    self._play(there)
                    self._play(back)
                    return

    def _any_move(self) -> TableMove:
        source, target = self._rng.sample(_COLUMNS, 2)
        return TableMove(source, target, 1)

    def _play(self, move: Move) -> None:
        self.do(partial(actions.move, move))
